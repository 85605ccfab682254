//! Solving with 3-cycles: find short ones, close them under conjugation, and spend them where they cost
//! least.

mod anneal;
mod bases;
mod contexts;
mod distances;
mod factors;
mod frame;
mod insertion;
mod patches;
mod refine;
mod residual;
mod scan;
mod sweep;
mod triples;

use std::sync::Arc;

use itertools::Itertools;
use rand::RngExt;
use rand::seq::SliceRandom;
use rayon::prelude::*;

use self::anneal::Annealer;
use self::bases::Base;
use self::contexts::Contexts;
use self::distances::HomeDistances;
pub(super) use self::factors::Opening;
use self::frame::{CycleClasses, Frame};
pub(super) use self::insertion::Insertion;
use self::patches::Patches;
use self::residual::Potential;
use self::triples::Triples;
use super::engine::Engine;
use super::model::Pieces;
use crate::base::Rng;
use crate::base::budget::Clock;
use crate::search::alphabet::{Alphabet, Letter};
use crate::{Limit, Point};

/// A 3-cycle is dear if it is this many times as long as the shortest in any orbit.
const DEAR: f64 = 2.5;

/// On fewer cells than the first a beam gets all the way, and on fewer than the second it gets most of the way.
const MIN_ANNEALED_CELLS: usize = 24;
const MIN_MOSTLY_ANNEALED_CELLS: usize = 64;

/// The most commuting neighbours that are shuffled together.
const MAX_SHUFFLED: usize = 16;

/// What stops a method that finds no way to set a 3-cycle up. The race goes on without it.
const NO_SETUP: Limit = Limit::Cap("the cap on the length of a set-up");

/// Three cells: the piece in each goes to the next.
type Triple = [Point; 3];

/// The 3-cycles of a puzzle, and the means to solve whatever they cannot reach.
#[derive(Debug)]
pub(super) struct Cycles {
    alphabet: Arc<Alphabet>,
    pieces: Arc<Pieces>,
    bases: Vec<Base>,
    /// For each orbit that has 3-cycles, what each of them costs.
    triples: Vec<Option<Triples>>,
    /// The cells and index of each base that is written out, in the order of the trie.
    written: Vec<(Triple, u32)>,
    contexts: Contexts,
    frame: Frame,
    annealer: Option<Annealer>,
    /// The progress of insertion, which tells identical pieces apart where that is simpler.
    potential: Potential,
    /// The progress of a beam search, which never does.
    outlook: Potential,
}

impl Cycles {
    /// Fails if no 3-cycle is found. With `commutators`, each is written as one.
    pub fn new(
        engine: &Engine,
        alphabet: Arc<Alphabet>,
        commutators: bool,
        clock: Clock,
    ) -> Result<Option<Self>, Limit> {
        let (pieces, scale) = (engine.model.pieces.clone(), engine.scale);
        let mut found = bases::commutators(&alphabet, &pieces, scale, commutators, clock)?;
        // 3-cycles in an orbit of k pieces generate a group of order at least 3^(k/3).
        let is_possible = |orbit: &std::ops::Range<Point>| {
            let count = orbit.len() / pieces.orientations(orbit.start).count();
            count >= 3 && engine.group.order().ln() + 1e-6 >= count as f64 / 3.0 * 3f64.ln()
        };
        let wanted = found
            .iter()
            .zip(&pieces.orbits)
            .map(|(found, orbit)| found.is_empty() && is_possible(orbit))
            .collect();
        refine::refine(&alphabet, &pieces, wanted, &mut found, scale, commutators, clock)?;
        if !commutators {
            drop_dear(&mut found);
        }
        let classes = CycleClasses::new(&alphabet, &pieces, &mut found);
        if found.iter().all(Vec::is_empty) {
            return Ok(None);
        }

        let found: Vec<_> =
            found.into_par_iter().map(|found| bases::variants(&alphabet, found, commutators)).collect();
        let firsts: Vec<_> =
            found.iter().scan(0, |next, found| Some(std::mem::replace(next, *next + found.len()))).collect();
        let orbits = found.iter().filter(|found| !found.is_empty()).count();
        let table = |(orbit, found): (usize, &Vec<Base>)| {
            let cells = pieces.orbits[orbit].clone();
            let build = || {
                Triples::new(
                    &alphabet,
                    &pieces,
                    cells,
                    found,
                    firsts[orbit],
                    2 * scale.pattern / orbits,
                    clock,
                )
            };
            (!found.is_empty()).then(build).transpose()
        };
        let mut triples: Vec<_> = found.par_iter().enumerate().map(table).collect::<Result<_, _>>()?;
        let bases: Vec<_> = found.into_iter().flatten().collect();

        // Identical pieces are put to use where any two of an orbit can be exchanged freely.
        let goal = &engine.model.goal;
        let is_free = |orbit: usize| {
            classes.is_whole(orbit)
                && pieces.twin[pieces.orbits[orbit].start as usize] == pieces.orbits[orbit].start
        };
        let potential =
            Potential::new(pieces.clone(), goal, &triples, |orbit| !commutators && is_free(orbit));
        let outlook = Potential::new(pieces.clone(), goal, &triples, |_| true);
        let frame =
            Frame::new(&alphabet, pieces.clone(), classes, |orbit| potential.is_coloured(orbit), clock)?;
        let written = (0u32..).zip(&bases).filter(|(_, base)| !commutators && !base.word.is_empty());
        let written = written.sorted_unstable_by_key(|&(_, base)| (base.length, &base.word));
        let written = written.dedup_by(|a, b| a.1.word == b.1.word).collect_vec();
        let contexts = Contexts::new(written.iter().map(|(_, base)| &base.word[..]));
        let written = written.iter().map(|&(index, base)| (base.cells, index)).collect();
        let patches = if commutators || goal.len() < MIN_ANNEALED_CELLS {
            None
        } else {
            Patches::new(&alphabet, &pieces, &frame, &bases, clock)?
        };
        let mut annealer = None;
        if let Some(patches) = patches
            && let Some(distances) = HomeDistances::new(&alphabet, &pieces, &potential, clock)?.map(Arc::new)
        {
            for (orbit, table) in triples.iter_mut().enumerate() {
                if let Some(table) = table.as_mut().filter(|_| !potential.is_coloured(orbit)) {
                    table.guide_by(&distances);
                }
            }
            annealer = Some(Annealer { patches, distances, pieces: pieces.clone() });
        }
        Ok(Some(Self {
            alphabet,
            pieces,
            bases,
            triples,
            written,
            contexts,
            frame,
            annealer,
            potential,
            outlook,
        }))
    }

    /// Whether annealing does most of the work, after a brief beam.
    pub fn anneals_most(&self) -> bool {
        self.annealer.is_some() && self.alphabet.degree() >= MIN_MOSTLY_ANNEALED_CELLS
    }

    /// Whether the beam does most of the work, and a word can be finished with about this much.
    pub fn follows_a_beam(&self, work: f64) -> bool {
        !self.anneals_most() && self.frame.work() <= work
    }

    /// The table for the orbit of a cell, if it has 3-cycles.
    #[inline]
    fn table(&self, cell: Point) -> Option<&Triples> {
        self.triples[self.pieces.orbit_of[cell as usize] as usize].as_ref()
    }
}

/// Leaves orbits with dear 3-cycles to the frame. There the other orbits are ignored, and shorter ones turn up.
fn drop_dear(found: &mut [Vec<Base>]) {
    let shortest = |found: &[Base]| found.iter().map(|base| base.length).min();
    let least = found.iter().filter_map(|found| shortest(found)).min().unwrap_or(0);
    let is_dear =
        |found: &&mut Vec<Base>| shortest(found).is_some_and(|length| length as f64 >= DEAR * least as f64);
    found.iter_mut().filter(is_dear).for_each(Vec::clear);
}

/// The word with commuting neighbours shuffled and half turns made either way, which opens new places.
fn respelled(alphabet: &Alphabet, word: &[Letter], rng: &mut Rng) -> Vec<Letter> {
    let relations = alphabet.relations();
    let mut syllables = relations.reduce_short(word.iter().map(|&letter| alphabet.syllable(letter)));
    let mut rest = &mut syllables[..];
    while !rest.is_empty() {
        let commutes =
            |&end: &usize| rest[..end].iter().all(|earlier| relations.commute(earlier.0, rest[end].0));
        let (block, later) =
            rest.split_at_mut((1..rest.len()).take(MAX_SHUFFLED).take_while(commutes).count() + 1);
        block.shuffle(rng);
        let halves = block.iter_mut().filter(|(index, power)| 2 * power == relations.short_order(*index));
        halves.for_each(|(_, power)| *power *= if rng.random() { 1 } else { -1 });
        rest = later;
    }
    alphabet.spell(&syllables)
}

/// The same 3-cycle, starting from its least cell.
#[inline]
fn canonical([a, b, c]: Triple) -> Triple {
    if a < b && a < c {
        [a, b, c]
    } else if b < c {
        [b, c, a]
    } else {
        [c, a, b]
    }
}
