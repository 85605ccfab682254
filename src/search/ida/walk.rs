//! The depth-first search of one subtree.
//!
//! Nearly every look-up misses the cache, so boards are expanded some dozens at a time. All their children
//! meet one table before any meets the next: one pass fetches the entries, and a second reads them.

use super::{Ida, Round, Start, Wanted};
use crate::base::budget::Clock;
use crate::search::alphabet::Letter;
use crate::search::canonical::{LetterSet, WordEnd};
use crate::search::hashed::BaseCells;
use crate::search::pattern::Entry;
use crate::{Limit, Metric};

/// The children in a batch: their entries must all fit the nearest cache. A deep search has smaller batches, so
/// that those along one path have at most the second figure.
const BATCH: usize = 384;
const PATH_CHILDREN: usize = 1 << 14;

/// The nodes between two looks at the clock.
const NODES_PER_CHECK: u64 = 1 << 13;

/// Moving this many cells takes about as long as a node.
const CELLS_PER_NODE: usize = 32;

/// A board's entry in one view.
#[derive(Clone, Copy)]
struct Probe {
    entry: Entry,
    view: u8,
    pattern: u8,
    /// The most that the view can say of a child.
    ceiling: u8,
}

#[derive(Clone, Copy, Default)]
struct IdaNode {
    /// Its place in the level above.
    parent: u32,
    end: WordEnd,
    /// The letters with which no word from here can begin.
    barred: LetterSet,
}

/// The boards at one depth that passed every look-up, from one batch of parents.
#[derive(Default)]
struct DepthLevel {
    nodes: Vec<IdaNode>,
    /// Each node's probes, those likeliest to rule out a child first.
    probes: Vec<Probe>,
    /// Each node's inverse: the cell in which each piece is.
    inverses: Vec<u8>,
    /// Each node as the hashed table sees it, if there is one.
    bases: Vec<BaseCells>,
    /// The first node that has not been expanded.
    next: usize,
}

/// A board that has yet to pass its look-ups.
#[derive(Clone, Copy)]
struct Child {
    parent: u32,
    letter: Letter,
    /// The letters ruled out at one end of the rest of the word: first the far end, and then the near.
    barred: LetterSet,
    /// The look-up in hand: where its entry is, and its view. For an inverse, where that is stored.
    offset: u64,
    source: u32,
}

pub(super) struct Walk<'a> {
    start: &'a Start<'a>,
    wanted: Wanted,
    /// The nodes after which it gives up.
    cap: u64,
    clock: Clock<'a>,
    levels: Vec<DepthLevel>,
    batch: Batch<'a>,
    unchecked: u64,
}

struct Batch<'a> {
    ida: &'a Ida,
    children: Vec<Child>,
    passed: Vec<Child>,
    inverses: Vec<u8>,
    /// The bytes of an inverse, or 0 if none is looked up.
    cells: usize,
    /// How much one letter can raise a distance.
    rise: usize,
}

impl<'a> Walk<'a> {
    pub fn new(start: &'a Start<'a>, wanted: Wanted, cap: u64, clock: Clock<'a>) -> Self {
        let ida = start.ida;
        let rise = if ida.planner.space.alphabet().metric() == Metric::Forward { u8::MAX.into() } else { 1 };
        let cells = if ida.inverse_views > 0 { start.board.len() } else { 0 };
        let mut root = DepthLevel { nodes: vec![IdaNode::default()], ..DepthLevel::default() };
        for (view, &entry) in start.entries.iter().enumerate() {
            let pattern = ida.views[view].pattern;
            let ceiling = ida.patterns[pattern].distances.horizon() as u8;
            root.probes.push(Probe { entry, view: view as u8, pattern: pattern as u8, ceiling });
        }
        if cells > 0 {
            root.inverses.extend(start.assignment.inverse().images().iter().map(|&cell| cell as u8));
        }
        root.bases.extend(ida.hashed.as_ref().map(|table| table.cells(start.assignment)));
        let mut levels = vec![root];
        levels.resize_with(wanted.length + 1, DepthLevel::default);
        let batch =
            Batch { ida, children: Vec::new(), passed: Vec::new(), inverses: Vec::new(), cells, rise };
        Self { start, wanted, cap, clock, levels, batch, unchecked: 0 }
    }

    /// Searches the words that begin with `prefix`.
    pub fn run(&mut self, prefix: &[Letter], is_needless: &dyn Fn() -> bool) -> Result<Round, Limit> {
        let (mut round, mut depth) = (Round::default(), 0);
        self.levels[0].next = 0;
        while round.words.len() < self.wanted.most {
            let level = &mut self.levels[depth];
            let mut nodes = 0;
            if level.next == level.nodes.len() {
                let Some(above) = depth.checked_sub(1) else { break };
                depth = above;
            } else if depth == self.wanted.length {
                let leaf = level.next;
                level.next += 1;
                round.words.extend(Some(self.word(depth, leaf)).filter(|word| self.solves(word)));
                nodes = 1 + depth * self.start.board.len() / CELLS_PER_NODE;
            } else {
                nodes = self.expand(depth, prefix.get(depth).copied());
                depth += 1;
            }
            round.nodes += nodes as u64;
            self.unchecked += nodes as u64;
            round.overran = round.nodes > self.cap;
            if round.overran {
                break;
            } else if self.unchecked >= NODES_PER_CHECK {
                self.unchecked = 0;
                self.clock.check()?;
                if is_needless() {
                    break;
                }
            }
        }
        Ok(round)
    }

    /// Fills the next level from a batch of this one, and returns the work in nodes.
    fn expand(&mut self, depth: usize, forced: Option<Letter>) -> usize {
        let (batch, left) = (&mut self.batch, self.wanted.length - depth - 1);
        let level = &mut self.levels[depth];
        batch.children.clear();
        let size = BATCH.min(1 + PATH_CHILDREN / self.wanted.length);
        while batch.children.len() < size
            && let Some(node) = level.nodes.get(level.next)
        {
            let parent = level.next as u32;
            batch.ida.canonical.for_each_next(node.end, node.barred, |letter| {
                batch.children.push(Child { parent, letter, barred: 0, offset: 0, source: 0 });
            });
            level.next += 1;
        }
        if let Some(letter) = forced {
            batch.children.retain(|child| child.letter == letter);
        }
        let mut nodes = batch.children.len();
        batch.look_up_hashed(level, left);
        batch.look_up(level, left);
        batch.look_up_inverses(level, left);
        if self.wanted.may_loop {
            let mut children = std::mem::take(&mut self.batch.children);
            children.retain(|child| !self.closes_loop(depth, child, &mut nodes));
            self.batch.children = children;
        }
        let [level, below, ..] = &mut self.levels[depth..] else { unreachable!("a leaf is not expanded") };
        self.batch.enter(level, below, left);
        nodes + below.probes.len() / 2
    }

    fn word(&self, depth: usize, mut index: usize) -> Vec<Letter> {
        let mut word = vec![0; depth];
        for (letter, level) in word.iter_mut().zip(&self.levels[1..=depth]).rev() {
            (*letter, index) = (level.nodes[index].end.last, level.nodes[index].parent as usize);
        }
        word
    }

    /// A word is replayed on the whole board, since the patterns may not cover it.
    fn solves(&self, word: &[Letter]) -> bool {
        let Start { ida, board, .. } = self.start;
        let space = &ida.planner.space;
        space.alphabet().applied(word, board) == space.goal() && ida.canonical.is_least(word)
    }

    /// Whether the child's board is on the path to it. It can be only where its first probe finds the same row.
    fn closes_loop(&self, depth: usize, child: &Child, nodes: &mut usize) -> bool {
        let Start { ida, board, .. } = self.start;
        let (views, mut index) = (ida.views.len(), child.parent as usize);
        if let Some(probe) = self.levels[depth].probes.get(index * views) {
            let pattern = &ida.patterns[usize::from(probe.pattern)];
            let row = pattern.after(&ida.planner.symmetries, probe.entry, child.letter).row;
            let is_alike = self.levels[..=depth].iter().rev().any(|level| {
                let probes = &level.probes[index * views..][..views];
                index = level.nodes[index].parent as usize;
                probes.iter().any(|other| other.view == probe.view && other.entry.row == row)
            });
            if !is_alike {
                return false;
            }
        }
        *nodes += 1 + 2 * depth * board.len() / CELLS_PER_NODE;
        let (alphabet, mut word) = (ida.planner.space.alphabet(), self.word(depth, child.parent as usize));
        word.push(child.letter);
        let (end, mut board, mut lifted) = (alphabet.applied(&word, board), board.to_vec(), Vec::new());
        word.iter().any(|&letter| {
            let is_same = board == end;
            alphabet.apply(letter, &mut board, &mut lifted);
            is_same
        })
    }
}

impl Batch<'_> {
    /// Keeps the children that the hashed table does not put more than `left` letters from the goal.
    fn look_up_hashed(&mut self, parents: &DepthLevel, left: usize) {
        let Some(table) = self.ida.hashed.as_ref().filter(|table| table.horizon() > left) else { return };
        for child in &mut self.children {
            child.offset =
                table.entry(&table.after(parents.bases[child.parent as usize], child.letter)) as u64;
        }
        keep(&mut self.children, |child| table.bound(child.offset as usize) <= left);
    }

    /// The same for each view of a pattern.
    fn look_up(&mut self, parents: &DepthLevel, left: usize) {
        let Ida { patterns, views, planner, every_letter, .. } = self.ida;
        // A view that has no letter to spare matters too, if several such can bar every last letter.
        let every_letter = every_letter.filter(|_| left > 0);
        let telling = if every_letter.is_some() { left } else { left + 1 };
        self.passed.clear();
        for turn in 0..views.len() {
            let mut kept = 0;
            for at in 0..self.children.len() {
                let child = self.children[at];
                let probe = &parents.probes[child.parent as usize * views.len() + turn];
                if usize::from(probe.ceiling) < telling {
                    self.passed.push(child);
                    continue;
                }
                let pattern = &patterns[usize::from(probe.pattern)];
                let offset = pattern.offset_after(&planner.symmetries, probe.entry, child.letter);
                pattern.distances.prefetch(offset);
                self.children[kept] = Child { offset, source: probe.view.into(), ..child };
                kept += 1;
            }
            self.children.truncate(kept);
            keep(&mut self.children, |child| {
                let view = &views[child.source as usize];
                let bound = patterns[view.pattern].distances.bound(child.offset, telling);
                child.barred |= if bound == left { view.idle } else { 0 };
                (bound <= left) & (Some(child.barred) != every_letter)
            });
        }
        if !self.passed.is_empty() {
            self.children.append(&mut self.passed);
            self.children
                .sort_unstable_by_key(|child| u64::from(child.parent) << 32 | u64::from(child.letter));
        }
    }

    /// The same for their inverses, which also bar first letters.
    fn look_up_inverses(&mut self, parents: &DepthLevel, left: usize) {
        let (Ida { patterns, views, images, inverse_views, every_letter, .. }, cells) =
            (self.ida, self.cells);
        self.inverses.clear();
        for (source, child) in (0..).zip(&mut self.children) {
            (child.source, child.barred) = (source, 0);
            if let Some(images) = images.get(child.letter as usize) {
                let inverse = &parents.inverses[child.parent as usize * cells..][..cells];
                self.inverses.extend(inverse.iter().map(|&cell| images[usize::from(cell)]));
            }
        }
        for view in &views[..*inverse_views] {
            let pattern = &patterns[view.pattern];
            if left == 0 || pattern.distances.horizon() < left {
                continue;
            }
            let inverse = |child: &Child| &self.inverses[child.source as usize * cells..][..cells];
            for child in &mut self.children {
                child.offset = pattern.row_key(&view.reader, inverse(child));
            }
            for child in &mut self.children {
                child.offset = pattern.offset_of(&view.reader, inverse(child), child.offset);
                pattern.distances.prefetch(child.offset);
            }
            keep(&mut self.children, |child| {
                let bound = pattern.distances.bound(child.offset, left);
                child.barred |= if bound == left { view.idle } else { 0 };
                (bound <= left) & (Some(child.barred) != *every_letter)
            });
        }
    }

    /// Makes the children that are left the nodes of the next level.
    fn enter(&self, parents: &DepthLevel, level: &mut DepthLevel, left: usize) {
        let Ida { patterns, views, planner, canonical, .. } = self.ida;
        level.nodes.clear();
        level.probes.clear();
        level.inverses.clear();
        level.bases.clear();
        level.next = 0;
        if let Some(table) = &self.ida.hashed {
            let after = |child: &Child| table.after(parents.bases[child.parent as usize], child.letter);
            level.bases.extend(self.children.iter().map(after));
        }
        for child in &self.children {
            let end = canonical.after(parents.nodes[child.parent as usize].end, child.letter);
            level.nodes.push(IdaNode { parent: child.parent, end, barred: child.barred });
            level
                .inverses
                .extend_from_slice(&self.inverses[child.source as usize * self.cells..][..self.cells]);
            let first = level.probes.len();
            for probe in &parents.probes[child.parent as usize * views.len()..][..views.len()] {
                let pattern = &patterns[usize::from(probe.pattern)];
                let entry = pattern.after(&planner.symmetries, probe.entry, child.letter);
                if pattern.distances.horizon() + 1 >= left {
                    pattern.prefetch_moves(entry);
                }
                // An entry that was not fetched is not worth fetching now.
                let mut distance = usize::from(probe.ceiling);
                if distance > left || distance == left && self.ida.every_letter.is_some() {
                    distance = pattern.distances.bound(pattern.offset(entry), left + 1);
                }
                let ceiling = (distance + self.rise).min(pattern.distances.horizon()) as u8;
                level.probes.push(Probe { entry, ceiling, ..*probe });
            }
            level.probes[first..].sort_unstable_by_key(|probe| std::cmp::Reverse(probe.ceiling));
        }
    }
}

/// As `retain_mut`, without a branch: which children pass is unpredictable.
#[inline(always)]
fn keep(children: &mut Vec<Child>, mut passes: impl FnMut(&mut Child) -> bool) {
    let mut kept = 0;
    for at in 0..children.len() {
        let mut child = children[at];
        let passed = passes(&mut child);
        children[kept] = child;
        kept += usize::from(passed);
    }
    children.truncate(kept);
}
