//! Iterative deepening (Korf's IDA*, 1985) over pattern databases.
//!
//! A board is looked up through several symmetries, and so is its inverse, which is as far from the goal.
//! Words are found in lexicographic order, so what is found never depends on the tables.

mod walk;

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};

use itertools::Itertools;
use rayon::prelude::*;

use self::walk::Walk;
use super::alphabet::Letter;
use super::canonical::{Canonical, LetterSet, letter_set};
use super::hashed::HashedTable;
use super::pattern::{Entry, EntryReader, Pattern, Plan, Planner, Symmetry};
use crate::base::board::Colour;
use crate::base::budget::Clock;
use crate::{Limit, Perm};

/// A round is split into subtrees of about this many nodes, but never into more than the second figure.
const SUBTREE_NODES: f64 = 4000.0;
const MAX_SUBTREES: f64 = 2000.0;

/// Each part of a round has at least this many prefixes, so that the parts are nearly equal.
const PREFIXES_PER_PART: usize = 4;

/// The most letters that begin a subtree. Where words hardly branch, as with two swaps, more would not split a round.
const MAX_PREFIX: usize = 32;

/// The deepest search. It bounds the memory of a path.
pub(crate) const MAX_DEPTH: usize = 10_000;
pub(crate) const DEPTH_CAP: Limit = Limit::Cap("the cap of 10,000 moves on a proof");

/// The tables for solving boards of one space exactly.
#[derive(Debug)]
pub(crate) struct Ida {
    planner: Arc<Planner>,
    canonical: Canonical,
    patterns: Vec<Pattern>,
    views: Vec<View>,
    /// A further bound, where patterns cannot use the memory.
    pub hashed: Option<HashedTable>,
    /// The views through which the inverse is looked up too. They come first.
    inverse_views: usize,
    /// The set of all letters, if the views' idle letters make it up. Otherwise a set that none do.
    every_letter: Option<LetterSet>,
    /// The image of each cell under each letter, if inverses are looked up.
    images: Vec<[u8; 256]>,
}

/// One pattern, seen through a symmetry.
#[derive(Debug)]
struct View {
    pattern: usize,
    reader: EntryReader,
    /// The letters that do nothing to the goal in this view. A word that has no letter to spare here cannot
    /// end in one; if it has none to spare for the inverse, it cannot begin with one.
    idle: LetterSet,
}

/// The words that one round looks for.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Wanted {
    pub length: usize,
    /// The words are dealt by their first letters into `parts` runs, of which this one is searched.
    pub part: usize,
    pub parts: usize,
    /// The round ends once it has this many.
    pub most: usize,
    /// Whether shorter words may exist, so that those which pass through a board twice must be left out.
    pub may_loop: bool,
}

/// What a round found.
#[derive(Debug, Default)]
pub(crate) struct Round {
    /// Canonical words, in lexicographic order.
    pub words: Vec<Vec<Letter>>,
    pub nodes: u64,
    /// Whether it gave up before it had either enough words or all of them.
    pub overran: bool,
}

impl Ida {
    /// Builds the patterns. Fails with [`Limit::Work`] if one turns out larger than `most` bytes, which is rare.
    pub fn new(planner: Arc<Planner>, plans: &[Plan], most: usize, clock: Clock) -> Result<Self, Limit> {
        let (alphabet, symmetries) = (planner.space.alphabet(), &planner.symmetries);
        let (mut patterns, mut views, mut inverse_views) = (Vec::new(), Vec::new(), 0);
        for plan in plans {
            let pattern = Pattern::new(&planner, plan, most, clock)?;
            for &frame in &plan.views {
                let reader = pattern.reader(symmetries, frame);
                let goal = pattern.entry(symmetries, &reader, &Perm::identity(alphabet.degree()));
                let idle = letter_set(alphabet, |letter| pattern.offset_after(symmetries, goal, letter) == 0);
                views.push(View { pattern: patterns.len(), reader, idle });
            }
            inverse_views += plan.inverse_views;
            patterns.push(pattern);
        }
        let idle = views.iter().fold(0, |set, view| set | view.idle);
        let images = alphabet.perms().iter().filter(|_| inverse_views > 0);
        Ok(Self {
            canonical: Canonical::new(alphabet),
            every_letter: (idle.count_ones() as usize == alphabet.len()).then_some(idle),
            images: images.map(|perm| std::array::from_fn(|cell| perm.image(cell as u32) as u8)).collect(),
            planner,
            patterns,
            views,
            hashed: None,
            inverse_views,
        })
    }

    /// Prepares to search from the board that the member `assignment` solves.
    pub fn start<'a>(&'a self, board: &'a [Colour], assignment: &'a Perm) -> Start<'a> {
        let entry = |view: &View| {
            self.patterns[view.pattern].entry(&self.planner.symmetries, &view.reader, assignment)
        };
        Start { ida: self, board, assignment, entries: self.views.iter().map(entry).collect() }
    }
}

/// A board with its entry in every view.
pub(crate) struct Start<'a> {
    ida: &'a Ida,
    board: &'a [Colour],
    assignment: &'a Perm,
    entries: Vec<Entry>,
}

impl Start<'_> {
    /// No word for the board is shorter.
    pub fn lower_bound(&self) -> usize {
        let bound = |(view, &entry): (&View, &Entry)| {
            let pattern = &self.ida.patterns[view.pattern];
            pattern.distances.bound(pattern.offset(entry), 0)
        };
        let hashed =
            self.ida.hashed.as_ref().map(|table| table.bound(table.entry(&table.cells(self.assignment))));
        self.ida.views.iter().zip(&self.entries).map(bound).chain(hashed).max().unwrap_or(0)
    }

    /// Runs a round that is expected to visit about `expected` boards, and gives up past `cap`. Whether it
    /// does, and its count of nodes, do not depend on the threads.
    pub fn search(&self, wanted: Wanted, expected: f64, cap: f64, clock: Clock) -> Result<Round, Limit> {
        let (prefixes, cap) = (self.subtrees(wanted, expected), cap as u64);
        // Threads take subtrees in order, so that little is spent past the one that completes the answer.
        let (next, last) = (AtomicUsize::new(0), AtomicUsize::new(usize::MAX));
        let (found, visited) = (AtomicUsize::new(0), AtomicU64::new(0));
        let work = |_| {
            let (mut walk, mut rounds) = (Walk::new(self, wanted, cap, clock), Vec::new());
            loop {
                let task = next.fetch_add(1, Relaxed);
                let is_needless = || task > last.load(Relaxed);
                let Some(prefix) = prefixes.get(task).filter(|_| !is_needless()) else { return Ok(rounds) };
                let round = walk.run(prefix, &is_needless)?;
                let words = found.fetch_add(round.words.len(), Relaxed) + round.words.len();
                let nodes = visited.fetch_add(round.nodes, Relaxed) + round.nodes;
                if round.words.len() >= wanted.most || round.overran {
                    last.fetch_min(task, Relaxed);
                } else if words >= wanted.most || nodes > cap {
                    last.fetch_min(next.load(Relaxed), Relaxed);
                }
                rounds.push((task, round));
            }
        };
        let threads = rayon::current_num_threads().min(prefixes.len());
        let rounds: Vec<Vec<_>> = (0..threads).into_par_iter().map(work).collect::<Result<_, _>>()?;
        let mut total = Round::default();
        for (_, round) in rounds.into_iter().flatten().sorted_by_key(|round| round.0) {
            total.nodes += round.nodes;
            total.words.extend(round.words);
            total.overran = total.words.len() < wanted.most && (round.overran || total.nodes > cap);
            if total.overran || total.words.len() >= wanted.most {
                break;
            }
        }
        total.words.truncate(wanted.most);
        Ok(total)
    }

    /// The first letters of the subtrees into which a round is split, in order.
    fn subtrees(&self, wanted: Wanted, expected: f64) -> Vec<Vec<Letter>> {
        // A symmetry of the board turns a word into another, so the first word of all does not begin with letters
        // that such a symmetry lowers.
        let symmetries = &self.ida.planner.symmetries;
        let fixes = |&symmetry: &Symmetry| {
            self.assignment.conjugate(symmetries.on_cells(symmetry)) == *self.assignment
        };
        let wants_first = wanted.most == 1 && !wanted.may_loop;
        let fixing = symmetries.all().skip(1).filter(|symmetry| wants_first && fixes(symmetry)).collect_vec();
        let is_least = |prefix: &Vec<Letter>| {
            let image = |symmetry| prefix.iter().map(move |&letter| symmetries.on_letter(symmetry, letter));
            fixing.iter().all(|&symmetry| image(symmetry).ge(prefix.iter().copied()))
        };
        let extended = |prefixes: Vec<Vec<Letter>>| {
            prefixes
                .iter()
                .flat_map(|prefix| self.ida.canonical.extensions(prefix))
                .filter(is_least)
                .collect_vec()
        };
        let longest = wanted.length.min(MAX_PREFIX);
        let can_grow =
            |prefixes: &[Vec<Letter>]| prefixes.first().is_some_and(|prefix| prefix.len() < longest);
        let mut prefixes = vec![Vec::new()];
        while wanted.parts > 1 && prefixes.len() < PREFIXES_PER_PART * wanted.parts && can_grow(&prefixes) {
            prefixes = extended(prefixes);
        }
        let start = |part: usize| (prefixes.len() as u64 * part as u64 / wanted.parts as u64) as usize;
        let mut prefixes = prefixes[start(wanted.part)..start(wanted.part + 1)].to_vec();

        // With no round before this one to go by, the nodes are judged by how far it lies past the first bound.
        let (growth, slack) = (self.ida.planner.growth(), wanted.length.saturating_sub(self.lower_bound()));
        let expected = if expected > 0.0 { expected } else { growth.powi(slack as i32) };
        let enough = (expected / SUBTREE_NODES).min(MAX_SUBTREES);
        while prefixes.len() as f64 * growth.sqrt() < enough && can_grow(&prefixes) {
            prefixes = extended(prefixes);
        }
        prefixes
    }
}
