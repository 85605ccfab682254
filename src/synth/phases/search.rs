//! The search through openings, depth by depth, in every view of the target at once.

use itertools::Itertools;
use rayon::prelude::*;

use super::phase::{NO_LETTER, Phase, PhaseValues, WordNode, path};
use super::powers::{MovePower, members};
use super::{LetterSymmetry, Phases, Suffix};
use crate::base::meter::Meter;
use crate::synth::engine::Engine;
use crate::synth::portfolio::Method;
use crate::synth::task::{Candidate, Task};
use crate::{Limit, Metric, Progress};

/// Roughly the nanoseconds that a node takes, and the nodes that an opening is worth before its ending.
const NODE_WORK: f64 = 150.0;
const OPENING_NODES: usize = 8;

/// The subtrees that are searched side by side under one bound, and the nodes that make one worth splitting.
const BATCH: usize = 64;
const SUBTREE_NODES: usize = 500;

/// The nodes that are expanded together: enough to hide the wait for memory.
const PARENTS: usize = 24;

/// The nodes after which a subtree or an ending is given up. Only a freak comes near.
const MAX_NODES: usize = 1 << 16;

/// The work that a search may take beyond its share while there is no word at all.
const FIRST_WORD_WORK: f64 = 4e8;

/// The target or its inverse, relabelled by a symmetry, less a suffix. Each view has other openings, and with
/// more views shorter openings suffice, which leave more room for an ending.
struct TargetView<'a> {
    symmetry: &'a LetterSymmetry,
    is_inverse: bool,
    /// Letters that are to come after the ending, and their cost.
    suffix: Vec<usize>,
    cost: usize,
    /// The home of the piece in each cell, once the suffix is allowed for.
    board: Vec<u8>,
}

/// The openings of one view that begin with these letters and go on from `root`.
struct Subtree {
    view: usize,
    word: Vec<usize>,
    root: WordNode,
}

pub(in crate::synth) struct PhaseSearch<'a> {
    phases: &'a Phases,
    engine: &'a Engine,
    task: &'a Task,
    views: Vec<TargetView<'a>>,
    /// The cost of the openings being tried with their suffixes, and their subtrees that are still to be searched.
    depth: usize,
    pending: Vec<Subtree>,
    /// A subtree with more than this left is split, once it is known how large they grow.
    split: Option<usize>,
    /// The most nodes in the openings of a subtree so far.
    largest: usize,
    is_exhaustive: bool,
}

impl<'a> PhaseSearch<'a> {
    pub fn new(phases: &'a Phases, engine: &'a Engine, task: &'a Task) -> Self {
        let may_invert = engine.model.is_distinct() && engine.space.alphabet().metric() != Metric::Forward;
        let mut views = Vec::new();
        for symmetry in &phases.symmetries {
            let target = task.assignment.conjugate(&symmetry.cells);
            let inverse = may_invert.then(|| (true, target.inverse()));
            for (is_inverse, target) in [(false, target)].into_iter().chain(inverse) {
                for Suffix { letters, cost, inverse } in &phases.suffixes {
                    let board = (&target * inverse).images().iter().map(|&home| home as u8).collect();
                    views.push(TargetView {
                        symmetry,
                        is_inverse,
                        suffix: letters.clone(),
                        cost: *cost,
                        board,
                    });
                }
            }
        }
        let is_exhaustive = phases.is_exhaustive && task.slack == 0;
        let mut search = Self {
            phases,
            engine,
            task,
            views,
            depth: 0,
            pending: Vec::new(),
            split: None,
            largest: 0,
            is_exhaustive,
        };
        search.plant();
        search
    }

    /// No word is shorter than both this and the best that was known or found.
    pub fn bound(&self) -> usize {
        if self.is_exhaustive { self.depth.min(self.phases.longest_ending + 1) } else { 0 }
    }

    /// Begins the openings of the present depth.
    fn plant(&mut self) {
        for (view, TargetView { board, cost, .. }) in self.views.iter().enumerate().rev() {
            if let Some(left) = self.depth.checked_sub(*cost)
                && let Some(values) = self.phases.first.values(board)
                && self.phases.first.distance(&values) <= left
            {
                self.pending.push(Subtree { view, word: Vec::new(), root: WordNode::root(values, left) });
            }
        }
    }

    fn next_batch(&mut self) -> Vec<Subtree> {
        let (mut batch, mut children) = (Vec::new(), Vec::new());
        while batch.len() < BATCH
            && let Some(subtree) = self.pending.pop()
        {
            if self.split.is_none_or(|split| usize::from(subtree.root.left) <= split) {
                batch.push(subtree);
                continue;
            }
            let mut tree = vec![subtree.root];
            self.phases.first.expand(&mut tree, 0..1, &mut children);
            for &root in &tree[1..] {
                let word = [&subtree.word[..], &[root.letter.into()]].concat();
                self.pending.push(Subtree { view: subtree.view, word, root });
            }
        }
        batch
    }

    /// The word for the target that a word of one view stands for.
    fn candidate(&self, view: &TargetView, word: &[usize]) -> Candidate {
        let alphabet = self.engine.space.alphabet();
        let mut syllables = word
            .iter()
            .map(|&letter| self.phases.first.letters[view.symmetry.source(letter)].syllable)
            .collect_vec();
        if view.is_inverse {
            syllables = syllables.into_iter().rev().map(|(index, power)| (index, -power)).collect();
        }
        let whole =
            Candidate::from_syllables(alphabet, syllables.into_iter().map(|(at, power)| (at, power.into())));
        self.engine.trimmed(self.task, whole)
    }
}

impl Method for PhaseSearch<'_> {
    fn attempt(&mut self, meter: &mut Meter, known: usize, _seed: u64) -> Result<Option<Candidate>, Limit> {
        let (mut best, mut bound, mut spent) = (None::<Candidate>, known, 0.0);
        while self.depth < bound.min(usize::from(u8::MAX))
            && (meter.allowance() > 0.0 || (bound == usize::MAX && spent < FIRST_WORD_WORK))
        {
            let batch = self.next_batch();
            let search = |subtree: Subtree| {
                let mut walk = OpeningWalk { search: self, subtree: &subtree, bound, best: None, nodes: 0 };
                (
                    walk.run(),
                    walk.nodes,
                    walk.best.map(|word| self.candidate(&self.views[subtree.view], &word)),
                )
            };
            let results: Vec<_> = batch.into_par_iter().map(search).collect();
            let mut work = 0.0;
            for (openings, nodes, found) in results {
                self.largest = self.largest.max(openings);
                self.is_exhaustive &= nodes < MAX_NODES;
                work += NODE_WORK * nodes as f64;
                if let Some(found) = found.filter(|found| found.length() < bound) {
                    bound = found.length();
                    meter.clock.report(Progress::Best(bound as u64));
                    best = Some(found);
                }
            }
            if self.pending.is_empty() {
                if self.split.is_none() && self.largest > SUBTREE_NODES {
                    self.split = Some(self.depth);
                }
                self.depth += 1;
                self.plant();
            }
            spent += work;
            if let Err(limit) = meter.spend(work) {
                return best.map(Some).ok_or(limit);
            }
        }
        Ok(best)
    }
}

/// A walk through one subtree.
struct OpeningWalk<'a> {
    search: &'a PhaseSearch<'a>,
    subtree: &'a Subtree,
    /// The cost that a word must be below.
    bound: usize,
    best: Option<Vec<usize>>,
    nodes: usize,
}

impl OpeningWalk<'_> {
    /// Returns the number of nodes in the first phase.
    fn run(&mut self) -> usize {
        let Phases { first, inside, .. } = self.search.phases;
        let tree = grown(first, self.subtree.root);
        self.nodes += tree.len();
        for (at, node) in tree.iter().enumerate() {
            // An opening that ends with a letter of the subgroup was tried without it.
            let is_new = node.letter == NO_LETTER || inside >> node.letter & 1 == 0;
            if node.left == 0 && is_new && self.nodes < MAX_NODES {
                self.finish([&self.subtree.word[..], &path(&tree, at)].concat());
            }
        }
        tree.len()
    }

    /// Looks for an ending to this opening.
    fn finish(&mut self, mut word: Vec<usize>) {
        let PhaseSearch { phases, engine, views, depth, .. } = self.search;
        let Some(most) = self.bound.checked_sub(depth + 1) else { return };
        self.nodes += OPENING_NODES;
        let view = &views[self.subtree.view];
        let board = moved(&view.board, &phases.first.letters, &word);
        let Some(values) = phases.second.values(&board) else { return };
        let Some(ending) = ending(&phases.second, values, most.min(phases.longest_ending), &mut self.nodes)
        else {
            return;
        };
        // The coordinates vouch only for a board that is in the subgroup, and its orbits may not ensure that.
        let goal = &engine.model.goal;
        let end = moved(&board, &phases.second.letters, &ending);
        if end.iter().zip(goal).all(|(&home, &colour)| goal[usize::from(home)] == colour) {
            self.bound = depth + ending.iter().map(|&letter| phases.second.costs[letter]).sum::<usize>();
            let inside = members(phases.inside).collect_vec();
            word.extend(ending.iter().map(|&at| inside[at]).chain(view.suffix.iter().copied()));
            self.best = Some(word);
        }
    }
}

fn moved(board: &[u8], letters: &[MovePower], word: &[usize]) -> Vec<u8> {
    let (mut board, mut next) = (board.to_vec(), board.to_vec());
    for &letter in word {
        for (&image, &piece) in letters[letter].perm.images().iter().zip(&board) {
            next[image as usize] = piece;
        }
        std::mem::swap(&mut board, &mut next);
    }
    board
}

/// Every word from the root on that the tables do not rule out, breadth first, up to about [`MAX_NODES`].
fn grown(phase: &Phase, root: WordNode) -> Vec<WordNode> {
    let (mut tree, mut children, mut next) = (vec![root], Vec::new(), 0);
    while next < tree.len() && tree.len() < MAX_NODES {
        let end = tree.len().min(next + PARENTS);
        phase.expand(&mut tree, next..end, &mut children);
        next = end;
    }
    tree
}

/// A cheapest word that solves these values, if it costs at most `most`. Adds to `nodes` those that it visits.
pub(super) fn ending(
    phase: &Phase,
    values: PhaseValues,
    most: usize,
    nodes: &mut usize,
) -> Option<Vec<usize>> {
    for cost in phase.distance(&values)..=most {
        let tree = grown(phase, WordNode::root(values, cost));
        *nodes += tree.len();
        if let Some(at) = tree.iter().position(|node| node.values == PhaseValues::default()) {
            return Some(path(&tree, at));
        } else if *nodes >= MAX_NODES {
            break;
        }
    }
    None
}
