//! One chain of [annealing](super::anneal): a word, and the patches that are offered to it letter by letter.

use std::ops::Range;

use rand::Rng as _;

use super::anneal::{Annealer, Schedule};
use super::contexts::Obstacle;
use super::distances::MAX_ENTRIES;
use crate::base::Rng;
use crate::base::budget::Clock;
use crate::search::alphabet::{Alphabet, Letter};
use crate::{Limit, Point};

/// How far a letter is looked for, past letters that commute with it.
const WINDOW: usize = 32;

/// Roughly the nanoseconds to pass a letter, beside one for each cell that it moves, to take a step in the trie,
/// and to price one patch.
const LETTER_WORK: f64 = 80.0;
const MATCH_WORK: f64 = 40.0;
const PATCH_WORK: f64 = 9.0;

/// The most patches that are priced for one way of cancelling, if they add 0, 2, 4 or 6 letters.
const SAMPLES: [usize; 4] = [16, 16, 6, 1];

/// The most that chance adds to the cost of each way of cancelling. It breaks ties.
const NOISE: f32 = 0.3;

/// How often the word is respelled, which merges powers and makes half turns the other way.
const SWEEPS_PER_RESPELLING: usize = 8;

/// The letters between two looks at the clock.
const LETTERS_PER_CHECK: usize = 1 << 12;

/// The path through one cell at the cursor: where it comes from, where it goes, and how far apart those are.
/// One end is the row of a piece and the other the column of a last cell, so their sum is an entry of the distances.
#[derive(Clone, Copy)]
struct StrandEnds(u64);

impl StrandEnds {
    const BITS: u32 = MAX_ENTRIES.ilog2();

    #[inline]
    fn new(annealer: &Annealer, from: u32, to: u32) -> Self {
        let distance = annealer.distances.at(from + to);
        Self(u64::from(from) | u64::from(to) << Self::BITS | u64::from(distance) << (2 * Self::BITS))
    }

    #[inline]
    fn from(self) -> u32 {
        self.0 as u32 % (1 << Self::BITS)
    }

    #[inline]
    fn to(self) -> u32 {
        (self.0 >> Self::BITS) as u32 % (1 << Self::BITS)
    }

    #[inline]
    fn distance(self) -> usize {
        (self.0 >> (2 * Self::BITS)) as usize
    }
}

/// A cursor that passes through the word, and then through its inverse, which is the way back.
#[derive(Clone)]
pub(super) struct Sweep<'a> {
    alphabet: &'a Alphabet,
    annealer: &'a Annealer,
    inverses: Vec<Letter>,
    strands: Vec<StrandEnds>,
    /// The letters on either side, the nearest last.
    behind: Vec<Obstacle>,
    ahead: Vec<Letter>,
    lifted: Vec<StrandEnds>,
    rng: Rng,
    work: f64,
}

impl<'a> Sweep<'a> {
    /// A cursor at the start of the word, where the pieces are these.
    pub fn new(annealer: &'a Annealer, alphabet: &'a Alphabet, labels: &[Point], word: &[Letter]) -> Self {
        let cells: Vec<_> = (0..labels.len() as Point).collect();
        let ends = alphabet.applied(&alphabet.inverse_word(word).collect::<Vec<_>>(), &cells);
        let strand = |(&label, end): (&Point, Point)| {
            StrandEnds::new(annealer, annealer.distances.row(label), annealer.distances.column(end))
        };
        Self {
            alphabet,
            annealer,
            inverses: alphabet.letters().map(|letter| alphabet.inverse(letter)).collect(),
            strands: labels.iter().zip(ends).map(strand).collect(),
            behind: Vec::new(),
            ahead: word.iter().rev().copied().collect(),
            lifted: Vec::new(),
            rng: crate::base::rng(0),
            work: 0.0,
        }
    }

    /// The word, after an even number of sweeps.
    pub fn word(&self) -> Vec<Letter> {
        self.alphabet.reduce(self.ahead.iter().rev().copied())
    }

    pub fn energy(&self, schedule: &Schedule) -> f32 {
        let pieces = self
            .strands
            .iter()
            .zip(0..)
            .filter(|&(_, cell)| self.annealer.pieces.piece_of[cell as usize] == cell);
        self.ahead.len() as f32 + pieces.map(|(strand, _)| schedule.prices[strand.distance()]).sum::<f32>()
    }

    /// Makes this many sweeps, and returns the work done.
    pub fn run(&mut self, sweeps: usize, schedule: &Schedule, rng: Rng, clock: Clock) -> Result<f64, Limit> {
        (self.rng, self.work) = (rng, 0.0);
        for sweep in 0..sweeps {
            if sweep % SWEEPS_PER_RESPELLING == 0 {
                self.ahead = super::respelled(self.alphabet, &self.ahead, &mut self.rng);
            }
            self.sweep(schedule, clock)?;
        }
        Ok(self.work)
    }

    /// Passes through the word and turns round.
    fn sweep(&mut self, schedule: &Schedule, clock: Clock) -> Result<(), Limit> {
        for visit in 1..=self.ahead.len().max(self.alphabet.len()) {
            self.advance();
            if let Some(patch) = self.choose(schedule) {
                self.insert(patch);
            }
            if visit % LETTERS_PER_CHECK == 0 {
                clock.check()?;
            }
        }
        self.ahead.extend(self.behind.drain(..).map(|obstacle| obstacle.inverse));
        for strand in &mut self.strands {
            *strand = StrandEnds::new(self.annealer, strand.to(), strand.from());
        }
        self.work += 2.0 * self.strands.len() as f64;
        clock.check()
    }

    /// Passes any one of the next letters that commute with each other.
    fn advance(&mut self) {
        let Some(front) = self.ahead.len().checked_sub(1) else { return };
        let mut first = front;
        while first > front.saturating_sub(WINDOW / 4)
            && self.ahead[first..].iter().all(|&other| self.alphabet.commute(other, self.ahead[first - 1]))
        {
            first -= 1;
        }
        let letter = self.ahead.swap_remove(first + below(&mut self.rng, front + 1 - first));
        self.alphabet.apply(letter, &mut self.strands, &mut self.lifted);
        self.work += LETTER_WORK + 1.5 * self.lifted.len() as f64;
        self.push(letter);
    }

    /// Writes a letter behind the cursor, or cancels its inverse there.
    fn push(&mut self, letter: Letter) {
        let stops =
            |other: &Obstacle| other.inverse == letter || !self.alphabet.commute(letter, other.inverse);
        let depth = self.behind.iter().rev().take(WINDOW).position(stops);
        match depth.map(|depth| self.behind.len() - 1 - depth).filter(|&at| self.behind[at].inverse == letter)
        {
            Some(at) => {
                self.behind.remove(at);
                for at in at..self.behind.len() {
                    self.behind[at] =
                        Obstacle::new(self.alphabet, &self.behind[..at], self.behind[at].inverse);
                }
            }
            None => {
                self.behind.push(Obstacle::new(self.alphabet, &self.behind, self.inverses[letter as usize]))
            }
        }
    }

    /// The best of a sample of the patches that could go at the cursor, if Metropolis's rule accepts it.
    fn choose(&mut self, schedule: &Schedule) -> Option<usize> {
        let Self { annealer: Annealer { patches, distances, .. }, strands, rng, work, .. } = self;
        let (mut bar, mut chosen) = (-schedule.temperature * uniform(rng).ln(), None);
        let mut consider = |entries: Range<usize>, cost: isize| {
            let count = entries.len().min(SAMPLES.get(cost.max(0) as usize / 2).copied().unwrap_or(0));
            let start = entries.start + below(rng, entries.len());
            *work += MATCH_WORK + PATCH_WORK * count as f64;
            let cost = cost as f32 + NOISE * uniform(rng);
            for patch in start..start + count {
                let patch = if patch < entries.end { patch } else { patch - entries.len() };
                let pairs = patches.pairs(patch);
                let price = |&(from, _): &(Point, Point)| schedule.prices[strands[from as usize].distance()];
                let mut rise = cost - pairs.iter().map(price).sum::<f32>();
                if rise >= bar {
                    continue;
                }
                for &(from, to) in pairs {
                    let entry = strands[from as usize].from() + strands[to as usize].to();
                    rise += schedule.prices[usize::from(distances.at(entry))];
                }
                if rise < bar {
                    (bar, chosen) = (rise, Some(patch));
                }
            }
        };
        patches.contexts.matches_last(&self.behind, &mut |found| consider(found.entries, found.cost));
        consider(0..patches.shortest, patches.word(0).len() as isize);
        chosen
    }

    /// Puts a patch behind the cursor.
    fn insert(&mut self, patch: usize) {
        let Annealer { patches, pieces, .. } = self.annealer;
        let turned = || {
            let pairs = patches.pairs(patch).iter();
            pairs.flat_map(|&(from, to)| pieces.orientations(from).zip(pieces.orientations(to)))
        };
        self.lifted.clear();
        self.lifted.extend(turned().map(|(from, _)| self.strands[from as usize]));
        for ((_, to), lifted) in turned().zip(&self.lifted) {
            let strand = &mut self.strands[to as usize];
            *strand = StrandEnds::new(self.annealer, lifted.from(), strand.to());
        }
        for &letter in patches.word(patch) {
            self.push(letter);
        }
        self.work += LETTER_WORK;
    }
}

/// A number strictly between 0 and 1.
fn uniform(rng: &mut Rng) -> f32 {
    ((rng.next_u32() >> 9) as f32 + 0.5) / (1 << 23) as f32
}

fn below(rng: &mut Rng, count: usize) -> usize {
    ((u64::from(rng.next_u32()) * count as u64) >> 32) as usize
}
