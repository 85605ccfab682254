//! Beam search toward the goal. Where it stalls, insertion of 3-cycles takes over from its best boards.

use itertools::Itertools;
use rayon::prelude::*;

use super::cycles::{Cycles, Insertion};
use super::engine::Engine;
use super::portfolio::Method;
use super::task::{Candidate, Task, syllables};
use crate::Limit;
use crate::base::meter::Meter;
use crate::search::alphabet::Letter;
use crate::search::ball::Ball;
use crate::search::beam::Beam;
use crate::search::energy::Energy;

/// The share of an attempt that goes to the beam when insertion is expected to follow: the first, or the second
/// if annealing does most of the work.
const BEAM_SHARES: [f64; 2] = [0.55, 0.15];

/// The layers without a new least energy after which the beam has stalled, beside a share of its depth.
/// With few letters it takes more layers to get anywhere, so the second figure is divided among them.
const PATIENCE: [usize; 2] = [12, 150];

/// A beam gives up once its word is this many times as long as insertion is expected to need.
const OVERSHOOT: f32 = 2.0;

/// Insertion's cost is estimated at about this many layers each time that the depth doubles.
const ESTIMATES: usize = 64;

/// The most boards that are handed over to insertion, and the most of a layer considered for that.
const SKELETONS: usize = 64;

pub(super) struct Descent<'a> {
    engine: &'a Engine,
    task: &'a Task,
    energy: Option<&'a Energy>,
    home: &'a Ball,
    insertion: Option<Insertion<'a>>,
    /// How deep the last beam went, and whether it arrived.
    depth: usize,
    arrived: bool,
    /// What insertion last cost, as a multiple of its estimate.
    markup: f32,
}

/// A layer's board that insertion might finish, with the estimated length of the whole.
struct Skeleton {
    estimate: f32,
    depth: usize,
    index: usize,
}

enum BeamEnd {
    Arrived(Vec<Letter>),
    /// The skeletons, and the length and estimate of the first.
    Stalled(Vec<Vec<Letter>>, Option<(f32, f32)>),
}

impl<'a> Descent<'a> {
    pub fn new(
        engine: &'a Engine,
        task: &'a Task,
        energy: Option<&'a Energy>,
        home: &'a Ball,
        cycles: Option<&'a Cycles>,
    ) -> Self {
        // A beam takes about twice as many letters as there must be.
        let depth = (2.0 * engine.least_length()) as usize;
        let insertion = cycles.map(|cycles| Insertion::new(cycles, &engine.model, task));
        Self { engine, task, energy, home, insertion, depth, arrived: false, markup: 1.0 }
    }

    fn descend(
        &mut self,
        energy: &Energy,
        meter: &mut Meter,
        known: usize,
        seed: u64,
    ) -> Result<BeamEnd, Limit> {
        let space = &*self.engine.space;
        let mut beam = Beam::new(space, energy, space.pack(&self.task.board), seed);
        let (work, widest) =
            (Beam::work(space, energy), Beam::capacity(space, 2 * self.depth, meter.clock.memory() / 2));
        let mut skeletons: Vec<Skeleton> = Vec::new();
        let (mut least, mut improved) = (i32::MAX, 0);
        let patience = PATIENCE[0] + PATIENCE[1] / space.alphabet().len() + energy.plateau();
        let (mut deepest, mut next_estimate) = (known, 0);
        while beam.depth() < deepest && beam.depth() <= improved + patience + improved / 4 {
            if let Some(word) = self.arrival(&beam) {
                (self.depth, self.arrived) = (beam.depth(), true);
                return Ok(BeamEnd::Arrived(word));
            }
            let leaders = (0..beam.len())
                .k_smallest_by_key((beam.len() / 32).clamp(1, SKELETONS), |&index| beam.energy(index))
                .collect_vec();
            if beam.energy(leaders[0]) < least {
                (least, improved) = (beam.energy(leaders[0]), beam.depth());
            }
            let depth = beam.depth();
            if let Some(insertion) = self.insertion.as_ref().filter(|_| depth == next_estimate) {
                next_estimate += 1 + depth / ESTIMATES;
                let estimate =
                    |index| depth as f32 + self.markup * insertion.estimate(space, beam.board(index));
                skeletons.extend(leaders.iter().map(|&index| Skeleton {
                    estimate: estimate(index),
                    depth,
                    index,
                }));
                skeletons.sort_by(|a, b| a.estimate.total_cmp(&b.estimate));
                skeletons.truncate(SKELETONS);
                deepest = known.min((OVERSHOOT * skeletons[0].estimate) as usize + patience);
                // Even the narrowest beam is dear on a large board, and goes on only while insertion gains.
                if work * depth as f64 > self.engine.scale.work / 2.0 && meter.allowance() == 0.0 {
                    deepest = deepest.min(skeletons[0].depth * 5 / 4 + patience);
                }
            }
            let layers = self.depth.saturating_sub(beam.depth()).max(2 + self.depth / 8);
            let width = ((meter.allowance() / (work * layers as f64)) as usize).clamp(1, widest);
            if !beam.advance(width) {
                break;
            }
            meter.spend(work * beam.len() as f64)?;
        }
        // A beam that once arrived was cut short by a better word, and may yet arrive sooner.
        if self.arrived && beam.depth() >= known {
            self.depth = known;
        } else {
            let useful = skeletons
                .first()
                .map_or(improved, |best| (best.depth + improved.min(3 * best.depth + patience)) / 2);
            // A beam that has run out of work creeps on at width 1, and so overstates the depth.
            (self.depth, self.arrived) = ((useful + useful / 8 + 2).min(2 * self.depth + 2), false);
        }
        let words = skeletons.iter().map(|skeleton| beam.word(skeleton.depth, skeleton.index)).collect();
        Ok(BeamEnd::Stalled(words, skeletons.first().map(|best| (best.depth as f32, best.estimate))))
    }

    /// The shortest way to finish from the newest layer, if any of it is near enough to the goal.
    fn arrival(&self, beam: &Beam) -> Option<Vec<Letter>> {
        let boards = || (0..beam.len()).into_par_iter().with_min_len(1024);
        if self.task.slack > 0
            && let Some(index) =
                boards().find_first(|&index| self.engine.misses(beam.board(index)) <= self.task.slack)
        {
            return Some(beam.word(beam.depth(), index));
        }
        let (near, index) =
            boards().filter_map(|index| Some((self.home.find(beam.board(index))?, index))).min()?;
        let mut word = [beam.word(beam.depth(), index), self.home.word(near)].concat();
        self.engine.trim(self.task, self.engine.space.alphabet(), &mut word);
        Some(word)
    }
}

impl Method for Descent<'_> {
    fn attempt(&mut self, meter: &mut Meter, known: usize, seed: u64) -> Result<Option<Candidate>, Limit> {
        let alphabet = self.engine.space.alphabet();
        let share = match &self.insertion {
            Some(insertion) if !self.arrived => BEAM_SHARES[usize::from(insertion.anneals_most())],
            _ => 1.0,
        };
        let ending = match self.energy {
            Some(energy) => meter.part(share, |meter| self.descend(energy, meter, known, seed))?,
            None => BeamEnd::Stalled(vec![Vec::new()], None),
        };
        match (ending, &mut self.insertion) {
            (BeamEnd::Arrived(word), _) => Ok(Some(Candidate::from_letters(alphabet, alphabet, &word))),
            (BeamEnd::Stalled(skeletons, forecast), Some(insertion)) => {
                let steps = &self.engine.steps;
                let respell = |word: &Vec<Letter>| {
                    Candidate::from_syllables(steps, syllables(alphabet, word)).letters(steps, usize::MAX)
                };
                let word = insertion.finish(skeletons.iter().filter_map(respell).collect(), meter, seed)?;
                let found = word.map(|word| Candidate::from_expression(alphabet, &word));
                if let Some((found, (depth, estimate))) = found.as_ref().zip(forecast) {
                    let error = (found.length() as f32 - depth) / (estimate - depth).max(1.0);
                    self.markup = (self.markup * error).clamp(0.5, 4.0);
                }
                Ok(found)
            }
            (BeamEnd::Stalled(..), None) => Ok(None),
        }
    }
}
