//! Walking along a word in search of the best places for 3-cycles.

use std::ops::Range;

use hashbrown::HashSet;
use itertools::Itertools;

use super::contexts::Obstacle;
use super::residual::Residual;
use super::{Cycles, Triple, canonical};
use crate::Point;
use crate::search::alphabet::Letter;

/// Roughly the nanoseconds to take a step in the trie, to judge one base, and to price one proposal.
const MATCH_WORK: f64 = 30.0;
const BASE_WORK: f64 = 5.0;
const PROPOSAL_WORK: f64 = 6.0;

/// A 3-cycle at a place in a word.
#[derive(Clone, Copy, Debug)]
pub(super) struct Site {
    /// The letters that it adds, less its gain.
    pub score: f32,
    pub gain: f32,
    /// The letters before it, and how many of those it may disturb.
    pub at: usize,
    pub reach: usize,
    pub strands: Triple,
    pub cells: Triple,
    /// The base to insert, unless a set-up is still to be found.
    pub base: Option<u32>,
}

pub(super) struct Scan<'a> {
    pub cycles: &'a Cycles,
    pub word: &'a [Letter],
    pub obstacles: &'a [Obstacle],
    pub residual: &'a Residual<'a>,
    pub proposals: &'a [(Triple, f32)],
    /// The proposals are priced at every `stride`th place, counting back from the last.
    pub stride: usize,
    /// The most bases that are judged for one way of cancelling. Each place takes a different part.
    pub breadth: usize,
    /// How many sites are wanted.
    pub keep: usize,
}

impl Scan<'_> {
    /// The best sites at these places, best first and no two on the same strands, and the work done.
    pub fn run(&self, places: Range<usize>) -> (Vec<Site>, f64) {
        let alphabet = &*self.cycles.alphabet;
        let mut strands =
            alphabet.applied(&self.word[..places.start], &(0..alphabet.degree() as Point).collect_vec());
        let mut cells = vec![0; strands.len()];
        let best_gain = self.proposals.iter().map(|proposal| proposal.1).fold(0.0, f32::max);
        let (mut sites, mut bar, mut lifted, mut work) = (Vec::new(), f32::INFINITY, Vec::new(), 0.0);
        let mut cheapest = vec![(usize::MAX, 0, [0; 3]); self.proposals.len()];
        for at in places {
            self.cycles.contexts.matches(&self.obstacles[..at], &mut |found| {
                work += MATCH_WORK;
                if found.cost as f32 - best_gain >= bar {
                    return;
                }
                let mut parts = self.cycles.written[found.entries].chunks(self.breadth);
                let entries = parts.nth(at % parts.len()).unwrap_or_default();
                work += BASE_WORK * entries.len() as f64;
                for &(cells, base) in entries {
                    let strands = cells.map(|cell| strands[cell as usize]);
                    if let Some(gain) =
                        self.residual.gain(strands).filter(|gain| found.cost as f32 - gain < bar)
                    {
                        sites.push(Site {
                            score: found.cost as f32 - gain,
                            gain,
                            at,
                            reach: found.reach,
                            strands,
                            cells,
                            base: Some(base),
                        });
                        if sites.len() >= 2 * self.keep + 16 {
                            bar = bar.min(keep_best(&mut sites, self.keep));
                        }
                    }
                }
            });
            if (self.word.len() - at).is_multiple_of(self.stride) {
                for (cell, &strand) in (0..).zip(&strands) {
                    cells[strand as usize] = cell;
                }
                for ((triple, _), cheapest) in self.proposals.iter().zip(&mut cheapest) {
                    let triple = triple.map(|strand| cells[strand as usize]);
                    let cost = self.cycles.table(triple[0]).map_or(usize::MAX, |table| table.cost(triple));
                    if cost <= cheapest.0 {
                        *cheapest = (cost, at, triple);
                    }
                }
                work += PROPOSAL_WORK * self.proposals.len() as f64 + cells.len() as f64;
            }
            if let Some(&letter) = self.word.get(at) {
                alphabet.apply(letter, &mut strands, &mut lifted);
                work += MATCH_WORK + 3.0 * lifted.len() as f64;
            }
        }
        let priced = self.proposals.iter().zip(cheapest).filter(|(_, cheapest)| cheapest.0 < usize::MAX);
        sites.extend(priced.map(|(&(strands, gain), (cost, at, cells))| Site {
            score: cost as f32 - gain,
            gain,
            at,
            reach: 0,
            strands,
            cells,
            base: None,
        }));
        keep_best(&mut sites, self.keep);
        (sites, work)
    }
}

/// Leaves the best `keep` sites on different strands, in order. Returns the score that another must beat.
pub(super) fn keep_best(sites: &mut Vec<Site>, keep: usize) -> f32 {
    sites.sort_by(|a, b| a.score.total_cmp(&b.score));
    let mut seen = HashSet::with_capacity(keep);
    sites.retain(|site| seen.len() < keep && seen.insert(canonical(site.strands)));
    sites.get(keep - 1).map_or(f32::INFINITY, |site| site.score)
}
