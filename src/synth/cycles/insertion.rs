//! Finishing a rough word by inserting 3-cycles where they cancel most.
//!
//! This is the fewest-moves solvers' insertion technique. With work to spare it is a beam search over
//! words; with too little, each scan of the one word places many 3-cycles.

use hashbrown::{HashMap, HashSet};
use itertools::Itertools;
use rayon::prelude::*;

use super::contexts::obstacles;
use super::factors::Opening;
use super::residual::Residual;
use super::scan::{Scan, Site, keep_best};
use super::{Cycles, NO_SETUP, respelled};
use crate::base::budget::Clock;
use crate::base::meter::Meter;
use crate::limits::MAX_LISTED_STEPS;
use crate::search::alphabet::Letter;
use crate::search::space::Space;
use crate::synth::model::Model;
use crate::synth::task::{Task, expression};
use crate::{Expression, Limit, Perm, Point, SparsePerm};

/// The share of the work after the beam that goes to annealing.
const ANNEALING_SHARE: f64 = 0.85;

/// Another skeleton is repaired only while there is work left for this many repairs.
const SPARE_REPAIRS: f64 = 20.0;

/// The children of one word in the beam.
const BRANCHING: usize = 6;

/// The widest beam, whatever the memory.
const MAX_WIDTH: usize = 1 << 13;

/// A scan places at most this share of the 3-cycles that are needed, since later ones find more to cancel;
/// or the second share, once it is as narrow as it can be.
const MAX_BATCH_SHARES: [f32; 2] = [0.2, 0.5];

/// The least and the greatest breadth of a scan. It shrinks when even the largest batch is too slow.
const BREADTHS: [usize; 2] = [1 << 7, 1 << 14];

/// The prices that one scan looks up, for each letter of the word.
const PRICED_PER_LETTER: usize = 120;

/// The parts into which the scan of a lone word is split, to share among threads.
const PARTS: usize = 4;

/// The most work that one pass over the expected word may take. Past it 3-cycles are only appended.
const MAX_PASS_WORK: f32 = 3e8;

/// Roughly the nanoseconds to make a proposal, and to prepare a scan for each letter and cell.
const PROPOSING_WORK: f64 = 300.0;
const PREPARING_WORK: f64 = 60.0;

/// The ways to set up a 3-cycle that are compared for their cancellation, and the letters looked at.
const ROUTES: usize = 12;
const NEIGHBOURHOOD: usize = 16;

pub(in crate::synth) struct Insertion<'a> {
    cycles: &'a Cycles,
    model: &'a Model,
    task: &'a Task,
    /// The label that starts in each cell.
    labels: Vec<Point>,
    /// Words for the states of the frame that have been met.
    repairs: HashMap<SparsePerm, Option<Vec<Letter>>>,
}

/// A word, and what a scan of it found.
struct ScannedWord {
    word: Vec<Letter>,
    solved: bool,
    /// The 3-cycles that it needs, and its expected final length.
    needed: f32,
    estimate: f32,
    hash: u64,
    sites: Vec<Site>,
    work: f64,
}

impl<'a> Insertion<'a> {
    pub fn new(cycles: &'a Cycles, model: &'a Model, task: &'a Task) -> Self {
        let labels = task.assignment.images().iter().map(|&home| cycles.potential.label(home)).collect();
        Self { cycles, model, task, labels, repairs: HashMap::new() }
    }

    pub fn anneals_most(&self) -> bool {
        self.cycles.anneals_most()
    }

    /// The letters that insertion is expected to add, to solve a packed board.
    pub fn estimate(&self, space: &Space, board: &[u8]) -> f32 {
        let outlook = &self.cycles.outlook;
        let labels = (0..self.labels.len())
            .map(|cell| outlook.label_of_shade(cell, space.shade(board, cell)))
            .collect_vec();
        Residual::new(self.cycles, outlook, &labels, self.ending(&[])).estimate().1
    }

    /// The strand that ends in each cell.
    fn ending(&self, word: &[Letter]) -> Vec<Point> {
        self.cycles.alphabet.applied(word, &(0..self.labels.len() as Point).collect_vec())
    }

    fn residual(&self, ending: Vec<Point>) -> Residual<'a> {
        Residual::new(self.cycles, &self.cycles.potential, &self.labels, ending)
    }

    fn is_solved(&self, residual: &Residual) -> bool {
        residual.misplaced().map(|cell| self.model.weight(cell as usize)).sum::<usize>() <= self.task.slack
    }

    /// What is left of the assignment after a word.
    fn remainder(&self, word: &[Letter]) -> Perm {
        Perm::from_bijection(self.cycles.alphabet.applied(word, self.task.assignment.images()))
    }

    /// The word followed by letters that solve the frame, each the least harmful of its kind.
    fn repair(&mut self, mut word: Vec<Letter>, meter: &mut Meter, thrifty: bool) -> Option<Vec<Letter>> {
        let Cycles { alphabet, frame, .. } = self.cycles;
        let image = frame.image(&self.remainder(&word).into());
        if image.is_identity() {
            return Some(word);
        } else if !self.repairs.contains_key(&image) {
            if thrifty && meter.allowance() <= SPARE_REPAIRS * frame.work() {
                return None;
            }
            self.repairs.insert(image.clone(), frame.solve(alphabet, &image, &meter.clock.subproblem()));
            meter.spend(frame.work()).ok()?;
        }
        let mut ending = self.ending(&word);
        for &letter in self.repairs[&image].as_ref()? {
            let harm =
                |&letter: &Letter| self.residual(alphabet.applied(&[letter], &ending)).estimate().1 as i64;
            let options = frame.equivalents(letter).take(1 + (1 << 22) / ending.len()).collect_vec();
            let letter = if options.len() > 1 { options.iter().copied().min_by_key(harm)? } else { letter };
            alphabet.apply(letter, &mut ending, &mut Vec::new());
            word.push(letter);
            meter.spend(15.0 * (options.len() * ending.len()) as f64).ok()?;
        }
        Some(alphabet.reduce(word))
    }

    /// A word that solves the task, made from one of the skeletons. The likeliest come first.
    pub fn finish(
        &mut self,
        skeletons: Vec<Vec<Letter>>,
        meter: &mut Meter,
        seed: u64,
    ) -> Result<Option<Expression>, Limit> {
        let (alphabet, total) = (&*self.cycles.alphabet, meter.allowance());
        let mut words = Vec::new();
        for skeleton in skeletons {
            if words.is_empty() || meter.allowance() > 0.95 * total {
                words.extend(self.repair(skeleton, meter, !words.is_empty()));
            }
        }
        meter.clock.check()?;
        let estimate = |word: &Vec<Letter>| word.len() as f32 + self.residual(self.ending(word)).estimate().1;
        let ranked = words
            .into_iter()
            .map(|word| (estimate(&word), word))
            .sorted_by(|a, b| a.0.total_cmp(&b.0))
            .collect_vec();
        let Some((expected, first)) = ranked.first() else { return Ok(None) };

        let support = alphabet.perms().iter().map(|perm| perm.pairs().len()).sum::<usize>() / alphabet.len();
        if expected * support as f32 > MAX_PASS_WORK
            || self.cycles.bases.iter().any(|base| base.word.is_empty())
        {
            let opening =
                Opening { setup: Vec::new(), bare: first.clone(), remainder: self.remainder(first) };
            return Ok(self
                .cycles
                .factorise(vec![opening], 1, meter.clock)?
                .map(|product| product.into_expression(alphabet)));
        }
        let mut words = ranked.into_iter().map(|(_, word)| word).collect_vec();
        if let Some(annealer) = &self.cycles.annealer {
            words = meter.part(ANNEALING_SHARE, |meter| {
                let is_solved = |word: &[Letter]| self.is_solved(&self.residual(self.ending(word)));
                annealer.anneal(alphabet, &self.labels, &words, is_solved, meter, seed)
            })?;
        }
        Ok(self.search(words, meter, seed)?.map(|word| expression(alphabet, &word)))
    }

    /// The shortest word that solves the task from one of these.
    fn search(
        &mut self,
        mut words: Vec<Vec<Letter>>,
        meter: &mut Meter,
        seed: u64,
    ) -> Result<Option<Vec<Letter>>, Limit> {
        let mut best = words.last().filter(|word| self.is_solved(&self.residual(self.ending(word)))).cloned();
        let (mut reserves, mut batch, mut breadth) = (words.split_off(1), 1, BREADTHS[1]);
        for step in 0u64.. {
            let lone = words.len() == 1;
            let examine = |(at, word): (usize, Vec<Letter>)| {
                self.examine(word, batch, breadth, lone, seed << 48 ^ step << 24 ^ at as u64)
            };
            let mut nodes: Vec<ScannedWord> = words.into_par_iter().enumerate().map(examine).collect();
            let work: f64 = nodes.iter().map(|node| node.work).sum();
            let each = work / nodes.len().max(1) as f64;
            if let Err(limit) = meter.spend(work) {
                return best.map(Some).ok_or(limit);
            }
            best = nodes
                .extract_if(.., |node| node.solved)
                .map(|node| node.word)
                .chain(best)
                .min_by_key(Vec::len);
            nodes.retain(|node| {
                best.as_ref().is_none_or(|best| node.word.len() < best.len()) && !node.sites.is_empty()
            });
            let Some(leader) = nodes.iter().min_by(|a, b| a.estimate.total_cmp(&b.estimate)) else { break };
            if leader.word.len() > MAX_LISTED_STEPS {
                return Err(Limit::Cap("the cap on the length of a word that is written out"));
            }

            // Scans grow dearer as the word grows.
            let growth = (1.0 + f64::from(leader.estimate) / (leader.word.len() as f64 + 20.0)) / 2.0;
            let scans = meter.allowance() / (each * growth * f64::from(leader.needed + 1.0));
            let widest =
                MAX_WIDTH.min(meter.clock.memory() / 32 / (leader.word.len() + 64 * BRANCHING)).max(1);
            let width = (scans as usize).clamp(1, widest);
            let placed = batch;
            let share = MAX_BATCH_SHARES[usize::from(breadth == BREADTHS[0])];
            let (wanted, most) = ((1.0 / scans) as f32, (leader.needed * share).max(1.0));
            batch = wanted.min(most).ceil().max(1.0) as usize;
            breadth = if wanted > most { breadth / 2 } else { breadth * 2 }.clamp(BREADTHS[0], BREADTHS[1]);
            words = if width == 1 {
                vec![self.place_many(leader, placed, meter.clock)?]
            } else {
                self.children(&nodes, width, meter.clock)?
            };
            words.extend(reserves.drain(..).take(width / 2));
        }
        Ok(best)
    }

    fn examine(&self, word: Vec<Letter>, batch: usize, breadth: usize, lone: bool, seed: u64) -> ScannedWord {
        let mut rng = crate::base::rng(seed);
        let word = respelled(&self.cycles.alphabet, &word, &mut rng);
        let residual = self.residual(self.ending(&word));
        let solved = self.is_solved(&residual);
        let (needed, cost) = residual.estimate();
        let proposals = if solved { Vec::new() } else { residual.proposals(&mut rng) };
        let stride = (proposals.len() + self.labels.len() / 8).div_ceil(PRICED_PER_LETTER).max(1);
        let scan = Scan {
            cycles: self.cycles,
            word: &word,
            obstacles: &obstacles(&self.cycles.alphabet, &word),
            residual: &residual,
            proposals: &proposals,
            stride,
            breadth,
            keep: BRANCHING.max(4 * batch),
        };
        let (places, parts) = (if solved { 0 } else { word.len() + 1 }, if lone { PARTS } else { 1 });
        let found: Vec<_> = (0..parts)
            .into_par_iter()
            .map(|part| scan.run(places * part / parts..places * (part + 1) / parts))
            .collect();
        let work = found.iter().map(|part| part.1).sum::<f64>()
            + PROPOSING_WORK * proposals.len() as f64
            + PREPARING_WORK * (word.len() + self.labels.len()) as f64;
        let mut sites = found.into_iter().flat_map(|part| part.0).collect();
        keep_best(&mut sites, scan.keep);
        ScannedWord {
            estimate: word.len() as f32 + cost,
            word,
            solved,
            needed,
            hash: residual.hash(),
            sites,
            work,
        }
    }

    /// The letters for a site, by the set-up that cancels most with its neighbours.
    fn letters(&self, word: &[Letter], site: &Site, clock: Clock) -> Result<Vec<Letter>, Limit> {
        let Cycles { alphabet, bases, .. } = self.cycles;
        let routes = match (site.base, self.cycles.table(site.cells[0])) {
            (None, Some(table)) => table.routes(alphabet, bases, site.cells, 0, ROUTES, clock)?,
            (base, _) => base.map(|base| (Vec::new(), base)).into_iter().collect(),
        };
        let (before, after) = (
            &word[site.at.saturating_sub(NEIGHBOURHOOD)..site.at],
            &word[site.at..word.len().min(site.at + NEIGHBOURHOOD)],
        );
        let spelled = routes.iter().map(|(setup, base)| {
            setup
                .iter()
                .chain(&bases[*base as usize].word)
                .copied()
                .chain(alphabet.inverse_word(setup))
                .collect_vec()
        });
        let length = |letters: &Vec<Letter>| {
            if routes.len() > 1 {
                alphabet.reduce(before.iter().chain(letters).chain(after).copied()).len()
            } else {
                0
            }
        };
        spelled.min_by_key(length).ok_or(NO_SETUP)
    }

    /// The word with these sites filled.
    fn place(&self, word: &[Letter], sites: &[&Site], clock: Clock) -> Result<Vec<Letter>, Limit> {
        let (mut longer, mut copied) = (Vec::new(), 0);
        for site in sites.iter().sorted_by_key(|site| site.at) {
            longer.extend(&word[std::mem::replace(&mut copied, site.at)..site.at]);
            longer.extend(self.letters(word, site, clock)?);
        }
        Ok(self.cycles.alphabet.reduce(longer.iter().chain(&word[copied..]).copied()))
    }

    /// Fills up to `most` sites that leave each other's pieces and letters alone.
    fn place_many(&self, node: &ScannedWord, most: usize, clock: Clock) -> Result<Vec<Letter>, Limit> {
        let mut residual = self.residual(self.ending(&node.word));
        let (mut chosen, mut used, mut disturbed) = (Vec::new(), HashSet::new(), HashSet::new());
        for site in &node.sites {
            let pieces = site.strands.map(|strand| self.cycles.pieces.piece_of[strand as usize]);
            let is_free = !pieces.iter().any(|piece| used.contains(piece))
                && !(site.at - site.reach..=site.at).any(|at| site.reach > 0 && disturbed.contains(&at));
            if chosen.len() < most
                && is_free
                && residual.gain(site.strands).is_some_and(|gain| gain >= site.gain - 1e-3)
            {
                residual.cycle(site.strands);
                used.extend(pieces);
                disturbed.extend(site.at - site.reach..=site.at);
                chosen.push(site);
            }
        }
        self.place(&node.word, &chosen, clock)
    }

    /// The most promising words that one more 3-cycle makes, no two leaving the same board.
    fn children(&self, nodes: &[ScannedWord], width: usize, clock: Clock) -> Result<Vec<Vec<Letter>>, Limit> {
        let nodes =
            nodes.iter().sorted_by(|a, b| a.estimate.total_cmp(&b.estimate)).unique_by(|node| node.hash);
        let options = nodes.flat_map(|node| {
            node.sites.iter().take(BRANCHING).map(move |site| (node.estimate + site.score, node, site))
        });
        let chosen = options.sorted_by(|a, b| a.0.total_cmp(&b.0)).take(width).collect_vec();
        chosen.into_par_iter().map(|(_, node, site)| self.place(&node.word, &[site], clock)).collect()
    }
}
