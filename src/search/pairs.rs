//! Energies that are sums over the pairs of cells.

use itertools::{Itertools, iproduct, izip};
use rand::RngExt;
use rayon::prelude::*;

use super::energy::Energy;
use super::heat::{PROBABILITY_BYTES, spread, surprises};
use super::space::{Direction, Space};
use crate::base::budget::Clock;
use crate::perm::kernel::LANES;
use crate::{Point, SparsePerm};

/// The most bytes in the table of changes.
const MAX_BYTES: usize = 1 << 26;

/// The most that the relation between two pieces counts for, as a natural logarithm.
const MAX_SURPRISE: f32 = 6.0;

/// Roughly the nanoseconds to fit one pair of one board, and the times that each term is fitted.
const FITTING_WORK: f64 = 1.5;
const FITS_PER_TERM: usize = 12_000;

/// The share of its error that the first board of a fit corrects. It falls evenly to nothing.
const LEARNING_RATE: f32 = 0.05;

/// The fits that are made apart and added, and the letters of a scramble from one board of a fit to the next.
const FITS: u64 = 2;
const SAMPLE_SPACING: usize = 3;

/// The most letters that are drawn in search of one that leads to a new board.
const MAX_DRAWS: usize = 8;

/// The terms of an energy: one for each ordered pair of cells and each pair of shades in them.
pub(crate) struct PairTerms<'a> {
    space: &'a Space,
    cells: usize,
    shades: usize,
}

/// How likely each pair of cells is to hold each pair of shades, after a scramble that moves each piece `warmth`
/// times on average.
pub(crate) struct PairHeat {
    probabilities: Vec<f32>,
    warmth: f64,
}

impl<'a> PairTerms<'a> {
    /// There are none if they would take too much memory.
    pub fn new(space: &'a Space, memory: usize) -> Option<Self> {
        let (cells, shades) = (space.goal().len(), space.shades());
        let terms = cells.saturating_mul(shades).saturating_pow(2);
        let bytes = (terms / 2).saturating_mul(space.alphabet().len().next_multiple_of(LANES));
        let fits = bytes <= MAX_BYTES && bytes + terms * PROBABILITY_BYTES <= memory;
        (fits && cells >= 2).then_some(Self { space, cells, shades })
    }

    /// The number of terms for each pair of cells.
    fn block(&self) -> usize {
        self.shades * self.shades
    }

    fn row(&self, [a, b]: [Point; 2]) -> usize {
        a as usize * self.cells + b as usize
    }

    fn pairs(&self) -> impl Iterator<Item = [Point; 2]> + use<> {
        iproduct!(0..self.cells as Point, 0..self.cells as Point).map(Into::into)
    }

    /// The goal itself.
    pub fn cold(&self) -> PairHeat {
        let shade = |cell: Point| self.space.shade_of(self.space.goal()[cell as usize]);
        let mut probabilities = vec![0.0; self.cells * self.cells * self.block()];
        for (row, [a, b]) in probabilities.chunks_mut(self.block()).zip(self.pairs()) {
            row[shade(a) * self.shades + shade(b)] = 1.0;
        }
        PairHeat { probabilities, warmth: 0.0 }
    }

    /// Scrambles further, unless that would take more than this work or the clock stops it.
    pub fn warmed(&self, heat: PairHeat, warmth: f64, work: f64, clock: Clock) -> Option<PairHeat> {
        let exits = |pair| {
            let mut exits = Vec::new();
            self.space.alphabet().for_each_exit(pair, |_, images| exits.push(self.row(images) as u32));
            exits
        };
        let exits = self.pairs().map(exits).collect_vec();
        let probabilities =
            spread(self.space, heat.probabilities, &exits, warmth - heat.warmth, work, clock)?;
        Some(PairHeat { probabilities, warmth })
    }

    /// The surprise of each pair. That of each cell alone is part of that of all its pairs, so only `own_share` of
    /// it is kept: the rest rewards pieces that are right relative to each other, wherever they are. With too little
    /// a beam assembles the pieces in the wrong place; with too much it breaks up what it has assembled.
    pub fn surprise(&self, heat: &PairHeat, own_share: f32) -> Option<Energy> {
        let (surprises, shades) = (surprises(heat.probabilities.clone()), self.shades);
        let at = |pair, first: usize, second: usize| {
            surprises[self.row(pair) * self.block() + first * shades + second]
        };
        let mut terms = Vec::with_capacity(surprises.len());
        for [a, b] in self.pairs() {
            terms.extend(iproduct!(0..shades, 0..shades).map(|(first, second)| {
                let alone = at([a, a], first, first) + at([b, b], second, second);
                (at([a, b], first, second) - alone).clamp(-MAX_SURPRISE, MAX_SURPRISE)
                    + own_share * alone.min(4.0 * MAX_SURPRISE)
            }));
        }
        self.energy(&terms)
    }

    /// The terms whose sum best tells the length of a scramble of up to `longest` letters, by stochastic gradient
    /// descent on the squared error. There are none if this work is too little to fit them all.
    pub fn fitted(&self, longest: usize, work: f64, clock: Clock) -> Option<Energy> {
        let boards = FITS_PER_TERM * self.block();
        if boards as f64 * FITTING_WORK * (self.cells * (self.cells - 1) / 2 + 50) as f64 > work {
            return None;
        }
        let scrambles = boards / FITS as usize * SAMPLE_SPACING / longest.max(1);
        let fits = (0..FITS).into_par_iter().map(|seed| self.fit(longest, scrambles, seed, clock));
        let fits: Vec<_> = fits.collect::<Option<_>>()?;
        let mut terms = vec![0.0; fits[0].len()];
        for ([a, b], first, second) in iproduct!(self.pairs(), 0..self.shades, 0..self.shades) {
            let own = self.row([a, b]) * self.block() + first * self.shades + second;
            let mirrored = self.row([b, a]) * self.block() + second * self.shades + first;
            terms[own] = fits.iter().map(|fit| fit[own] + fit[mirrored]).sum();
        }
        self.energy(&terms)
    }

    /// Fits the terms of the pairs whose cells are in order.
    fn fit(&self, longest: usize, scrambles: usize, seed: u64, clock: Clock) -> Option<Vec<f32>> {
        let (space, mut rng) = (self.space, crate::base::rng(seed));
        let mut terms = vec![0.0; self.cells * self.cells * self.block()];
        let (mut present, goal) = (Vec::new(), space.pack(space.goal()));
        for scramble in 0..scrambles {
            clock.check().ok()?;
            let rate = LEARNING_RATE * (1.0 - scramble as f32 / scrambles as f32);
            let (mut board, mut before, mut next) = (goal.clone(), goal.clone(), goal.clone());
            for length in 1..=longest {
                // A scramble that turned back would be longer than it is.
                for _ in 0..MAX_DRAWS {
                    let letter = rng.random_range(space.alphabet().letters());
                    space.apply(Direction::Backward, letter, &board, &mut next);
                    if next != before && next != board {
                        break;
                    }
                }
                std::mem::swap(&mut before, &mut board);
                std::mem::swap(&mut board, &mut next);
                if (scramble + length) % SAMPLE_SPACING != 0 {
                    continue;
                }
                present.clear();
                for (a, &first) in board[..self.cells].iter().enumerate() {
                    let start = (a * self.cells * self.block() + usize::from(first) * self.shades) as u32;
                    let later = (a as u32 + 1..).zip(&board[a + 1..self.cells]);
                    present.extend(
                        later.map(|(b, &second)| start + b * self.block() as u32 + u32::from(second)),
                    );
                }
                let mut sums = [0.0; 4];
                for terms_at in present.chunks(sums.len()) {
                    sums.iter_mut().zip(terms_at).for_each(|(sum, &term)| *sum += terms[term as usize]);
                }
                let error = length as f32 - longest as f32 - sums.iter().sum::<f32>();
                let change = rate * error / present.len() as f32;
                for &term in &present {
                    terms[term as usize] += change;
                }
            }
        }
        Some(terms)
    }

    /// The change that each letter makes to each term, after they are rounded to levels from 0 to 127.
    fn energy(&self, terms: &[f32]) -> Option<Energy> {
        let (low, high) = terms.iter().copied().minmax().into_option().filter(|(low, high)| low < high)?;
        let levels = terms.iter().map(|term| ((term - low) / (high - low) * 127.0 + 0.5) as i8).collect_vec();
        let (pairs, block) = (self.pairs().filter(|[a, b]| a < b).collect_vec(), self.block());
        let changes = |letters: &[SparsePerm]| {
            let mut table = vec![[0; LANES]; pairs.len() * block];
            table.par_chunks_mut(block).zip(&pairs).for_each(|(rows, &pair)| {
                let before = &levels[self.row(pair) * block..][..block];
                for (lane, perm) in letters.iter().enumerate() {
                    let after = &levels[self.row(pair.map(|cell| perm.image(cell))) * block..][..block];
                    for (row, old, new) in izip!(&mut *rows, before, after) {
                        row[lane] = new - old;
                    }
                }
            });
            table
        };
        Some(Energy::Pairs(self.space.alphabet().perms().chunks(LANES).map(changes).collect()))
    }
}
