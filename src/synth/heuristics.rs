//! The energies and 3-cycles that guide a descent. With ample tables the energy of pairs is chosen by trial.

use rayon::prelude::*;

use super::cycles::Cycles;
use super::descent::Descent;
use super::engine::{Engine, Scale};
use super::portfolio::Method;
use crate::base::budget::Clock;
use crate::base::meter::Meter;
use crate::search::energy::Energy;
use crate::search::gates::Gates;
use crate::search::pairs::PairTerms;
use crate::{Limit, Point};

/// The scramble behind an energy moves each piece at least this often.
const COOL: f64 = 3.0;

/// The scramble for single cells moves each piece the square of its orbit's radius over this many times.
const DIFFUSION: f64 = 13.0;

/// The lengths of that scramble that are tried. After a shorter one, far pieces would feel no pull.
const SINGLES_COOLINGS: usize = 2;

/// The lengths of scramble that are tried for pairs, and the longest that is fitted, as multiples of the least length
/// of a typical word. Sliding rows want a short one, and pancakes a long one.
const SCRAMBLES: [f64; 5] = [0.25, 0.5, 1.0, 2.0, 4.0];
const FITTED_SCRAMBLE: f64 = 3.0;

/// The shares of the surprise of single cells that are tried for pairs. The last serves where there is no trial.
const OWN_SHARES: [f32; 2] = [0.1, 0.35];

/// The random boards on which an energy is tried, and the work for each.
const TRIALS: u64 = 12;
const TRIAL_WORK: f64 = 8e6;

/// An energy is dropped if on trial it is worth less than this share of another.
const LEAST_WORTH: f64 = 0.85;

#[derive(Debug)]
pub(super) struct Heuristics {
    pub energies: Vec<Energy>,
    pub cycles: Option<Cycles>,
    /// Whether the energy of gates is enough to reach the goal. It is then the only one.
    pub is_gated: bool,
}

impl Heuristics {
    pub fn new(engine: &Engine, clock: Clock) -> Result<Self, Limit> {
        // The two energies and the 3-cycles are held together, so an energy gets a third of the memory.
        let is_gated = Gates::new(&engine.space).is_some_and(|gates| gates.is_decisive(&engine.space));
        let terms = PairTerms::new(&engine.space, clock.memory() / 3).filter(|_| !is_gated);
        let energies =
            || [terms.as_ref().and_then(|terms| pairs(engine, terms, clock)), simple(engine, clock)];
        let (energies, cycles) =
            rayon::join(energies, || Cycles::new(engine, engine.steps.clone(), false, clock));
        let mut heuristics =
            Self { energies: energies.into_iter().flatten().collect(), cycles: cycles?, is_gated };
        let is_beam_chief = heuristics.cycles.as_ref().is_none_or(|cycles| cycles.follows_a_beam(TRIAL_WORK));
        if let Some(terms) = terms.filter(|_| is_beam_chief && engine.scale.work > Scale::QUICK.work) {
            heuristics.choose_energies(engine, &terms, clock)?;
        }
        Ok(heuristics)
    }

    /// Keeps the best energy of pairs and the simple one, or one of them if it is much the better.
    fn choose_energies(&mut self, engine: &Engine, terms: &PairTerms, clock: Clock) -> Result<(), Limit> {
        let mut kept = Vec::new();
        for energy in std::mem::take(&mut self.energies) {
            kept.push((self.worth(engine, &energy, clock)?, energy));
        }
        if kept.iter().any(|(worth, _)| *worth > 0.0) && matches!(kept[0].1, Energy::Pairs(_)) {
            let mut offer = |energy: Option<Energy>| {
                let Some(energy) = energy else { return Ok(()) };
                let worth = self.worth(engine, &energy, clock)?;
                if worth > kept[0].0 {
                    kept[0] = (worth, energy);
                }
                clock.check()
            };
            let mut heat = terms.cold();
            for scramble in SCRAMBLES {
                let Some(warmer) =
                    terms.warmed(heat, scramble * warmth(engine), engine.scale.work / 4.0, clock)
                else {
                    break;
                };
                heat = warmer;
                for own_share in OWN_SHARES {
                    offer(terms.surprise(&heat, own_share))?;
                }
            }
            let longest = (FITTED_SCRAMBLE * engine.least_length()) as usize;
            offer(terms.fitted(longest, engine.scale.work, clock))?;
        }
        let best = kept.iter().map(|kept| kept.0).fold(0.0, f64::max);
        self.energies =
            kept.into_iter().filter(|kept| kept.0 >= LEAST_WORTH * best).map(|kept| kept.1).collect();
        Ok(())
    }

    /// The sum of one over the length of each word that brief descents find for random boards.
    fn worth(&self, engine: &Engine, energy: &Energy, clock: Clock) -> Result<f64, Limit> {
        let (home, silent) = (engine.home(clock)?, clock.subproblem());
        let trial = |seed| {
            let (task, mut meter) = (engine.trial(seed), Meter::fixed(TRIAL_WORK, silent.untimed()));
            let mut descent = Descent::new(engine, &task, Some(energy), home, self.cycles.as_ref());
            let word = descent.attempt(&mut meter, usize::MAX, seed).ok().flatten();
            word.map_or(0.0, |word| 1.0 / word.length().max(1) as f64)
        };
        let worths: Vec<f64> = (0..TRIALS).into_par_iter().map(trial).collect();
        clock.check().map(|()| worths.iter().sum())
    }
}

/// How often a typical shortest word moves each piece.
fn warmth(engine: &Engine) -> f64 {
    engine.least_length() * engine.space.alphabet().reach()
}

/// This warmth and ever less, since a shorter scramble is cheaper to work out.
fn cooling(warmth: f64) -> impl Iterator<Item = f64> {
    std::iter::successors(Some(warmth), |warmth| Some(warmth / 2.0).filter(|&half| half >= COOL))
}

/// The energy of pairs that suits most puzzles.
fn pairs(engine: &Engine, terms: &PairTerms, clock: Clock) -> Option<Energy> {
    let heat = cooling(warmth(engine))
        .find_map(|warmth| terms.warmed(terms.cold(), warmth, engine.scale.work, clock));
    terms.surprise(&heat?, OWN_SHARES[1])
}

/// An energy that is quick to read: that of gates, or else of single cells.
fn simple(engine: &Engine, clock: Clock) -> Option<Energy> {
    let (space, work, memory) = (&*engine.space, engine.scale.work, clock.memory() / 3);
    Energy::gates(space).or_else(|| {
        // Single cells forget soon, but the scramble must last until pieces have diffused some way across their orbits.
        let radius = |orbit: &Vec<Point>| space.alphabet().spread(orbit[0]).last().map_or(0, |far| far.1);
        let radius = f64::from(space.orbits().iter().map(radius).max().unwrap_or(0));
        let mut warmths = cooling(COOL.max(radius * radius / DIFFUSION)).take(SINGLES_COOLINGS);
        let singles = warmths.find_map(|warmth| Energy::singles(space, warmth, work, memory, clock));
        singles.or_else(|| Energy::spectral(space, work, memory, clock))
    })
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;
    use crate::{Budget, Metric, Perm, SparsePerm};

    fn engine(moves: Vec<Vec<Point>>, work: f64, clock: Clock) -> Engine {
        let goal = (0..moves[0].len() as Point).collect_vec();
        let moves =
            moves.into_iter().map(|images| SparsePerm::from(Perm::from_bijection(images))).collect_vec();
        Engine::new(&moves, &goal, Metric::Step, Scale { work, ball: 1 << 20, ..Scale::QUICK }, clock)
            .unwrap()
    }

    fn flip(count: Point, cells: Point) -> Vec<Point> {
        (0..count).rev().chain(count..cells).collect()
    }

    /// How many times as much the best energy is worth when it is chosen by trial.
    fn gain(moves: Vec<Vec<Point>>) -> f64 {
        let budget = Budget::new();
        let clock = budget.untimed();
        let [usual, chosen] = [Scale::QUICK.work, Scale::AMPLE.work].map(|work| {
            let engine = engine(moves.clone(), work, clock);
            let heuristics = Heuristics::new(&engine, clock).unwrap();
            let worths =
                heuristics.energies.iter().map(|energy| heuristics.worth(&engine, energy, clock).unwrap());
            worths.fold(0.0, f64::max)
        });
        chosen / usual
    }

    #[test]
    fn trials_find_a_better_energy_for_pancakes() {
        let gain = gain((2..=24).map(|count| flip(count, 24)).collect());
        assert!(gain > 1.05, "{gain}");
    }

    #[test]
    fn a_fitted_energy_is_better_still_for_a_ring_with_one_flip() {
        let gain = gain(vec![(1..18).chain([0]).collect(), flip(4, 18)]);
        assert!(gain > 1.15, "{gain}");
    }
}
