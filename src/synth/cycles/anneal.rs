//! Simulated annealing of a rough word, by inserting [patches](super::patches).
//!
//! A patch moves a few pieces onto each other's strands. It may add letters, or none if half of it cancels with
//! the letters before it, or it may take some away. The energy is the length plus a price on each piece that ends
//! in the wrong cell. The price starts low and rises, so that the cheap gains are taken first.

use std::sync::Arc;

use rayon::prelude::*;

use super::distances::HomeDistances;
use super::patches::Patches;
use super::sweep::Sweep;
use crate::base::meter::Meter;
use crate::search::alphabet::{Alphabet, Letter};
use crate::synth::model::Pieces;
use crate::{Limit, Point};

/// At the first sweep and at the last, in [repair lengths](Patches::repair_length): the price of a misplaced piece,
/// and the temperature. The last price is about what insertion would charge.
const MISS_PRICES: [f32; 2] = [0.17, 0.65];
const TEMPERATURES: [f32; 2] = [0.085, 0.11];

/// The price of each further step between a piece and its home, in lengths of the shortest patch.
const STEP_PRICES: [f32; 2] = [0.07, 0.16];

/// The fewest pairs of sweeps, however little work is left: they cost less than the insertions that they save. And
/// the pairs past which another chain gains more than a slower schedule.
const MIN_PAIRS: f64 = 8.0;
const AMPLE_PAIRS: f64 = 200.0;

/// The most chains, about how often they are compared, and the share of them that survives each time.
const MAX_CHAINS: usize = 256;
const STAGES: f64 = 64.0;
const SURVIVORS: f64 = 0.8;

/// The stages by which the prices go back when the word is found to solve the board.
const SETBACK: f64 = 3.0;

#[derive(Debug)]
pub(super) struct Annealer {
    pub patches: Patches,
    pub pieces: Arc<Pieces>,
    pub distances: Arc<HomeDistances>,
}

/// The settings of one sweep.
pub(super) struct Schedule {
    pub temperature: f32,
    /// The price of a piece that ends at each distance from home.
    pub prices: [f32; 256],
}

impl Annealer {
    /// `progress` runs from 0 to 1.
    fn schedule(&self, progress: f64) -> Schedule {
        let between =
            |[first, last]: [f32; 2], unit: usize| unit as f32 * first * (last / first).powf(progress as f32);
        let repair = self.patches.repair_length;
        let miss = between(MISS_PRICES, repair);
        let step = between(STEP_PRICES, self.patches.word(0).len());
        let price = |distance: usize| if distance == 0 { 0.0 } else { miss + step * (distance - 1) as f32 };
        Schedule { temperature: between(TEMPERATURES, repair), prices: std::array::from_fn(price) }
    }

    /// Words that do the same to the frame as these and leave less to do, the best first. `labels` are the
    /// pieces at the start. The last is the shortest that was seen to be `is_solved`, if any was.
    ///
    /// Work to spare goes to more chains, which start from further words. After each stage the best replace the worst.
    pub fn anneal(
        &self,
        alphabet: &Alphabet,
        labels: &[Point],
        words: &[Vec<Letter>],
        is_solved: impl Fn(&[Letter]) -> bool,
        meter: &mut Meter,
        seed: u64,
    ) -> Result<Vec<Vec<Letter>>, Limit> {
        let mut unused = words.iter().map(|word| Sweep::new(self, alphabet, labels, word));
        let (mut chains, clock) = (Vec::from_iter(unused.next()), meter.clock);
        // Under a deadline a chain for each thread costs nothing.
        let threads = if clock.remaining().is_some() { rayon::current_num_threads() } else { 1 };
        // Sweeps come in pairs, there and back. `each` is the work of a pair.
        let (mut pairs, mut spent, mut each) = (0.0, 0.0, 0.0);
        let (mut solved, mut setback): (Option<Vec<Letter>>, f64) = (None, 0.0);
        for stage in 0u64.. {
            let left = meter.allowance();
            if pairs >= MIN_PAIRS && left <= each * chains.len() as f64 {
                break;
            } else if stage > 0 {
                let affordable = ((spent + left) / (each * AMPLE_PAIRS)) as usize;
                let count = (affordable / threads).clamp(1, MAX_CHAINS.div_ceil(threads)) * threads;
                if stage == 1 {
                    chains.extend(unused.by_ref().take(count - 1));
                } else {
                    chains.truncate((count as f64 * SURVIVORS).ceil() as usize);
                }
                chains = chains.iter().cycle().take(count).cloned().collect();
            }
            let progress = f64::min(spent / (spent + left + 1.0), pairs / MIN_PAIRS);
            let schedule = self.schedule((progress - setback).max(0.0));
            let share = left.min((spent + left) / STAGES) / chains.len() as f64;
            let count = if stage == 0 { 1 } else { ((share / each) as usize).clamp(1, 2 * pairs as usize) };
            let run = |(at, chain): (usize, &mut Sweep)| {
                chain.run(2 * count, &schedule, crate::base::rng(seed << 40 ^ stage << 16 ^ at as u64), clock)
            };
            let works = chains.par_iter_mut().enumerate().with_max_len(1).map(run);
            let work: f64 = works.collect::<Result<Vec<_>, _>>()?.iter().sum();
            meter.spend(work)?;
            (pairs, spent, each) = (pairs + count as f64, spent + work, work / (count * chains.len()) as f64);
            chains.sort_by_cached_key(|chain| (f64::from(chain.energy(&schedule)) * 16.0) as u64);
            let word = chains[0].word();
            if is_solved(&word) {
                // Lower prices may trade pieces that need not be home for letters.
                setback += SETBACK / STAGES;
                solved = solved.into_iter().chain([word]).min_by_key(Vec::len);
            }
        }
        Ok(chains.iter().map(Sweep::word).chain(solved).collect())
    }
}
