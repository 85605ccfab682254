//! The words of a list that cancel with the letters before a place in another word.

use std::ops::Range;

use hashbrown::HashMap;

use crate::search::alphabet::{Alphabet, Letter};

/// How far back a letter is looked for, past letters that commute with it.
const WINDOW: usize = 32;

/// The most letters that are cancelled. Past it a word is all but unique.
const MAX_CANCELLED: usize = 16;

const ROOT: u32 = 0;

/// A trie of words. Cancelling on the right is cancelling on the left with a cyclic shift further on, so one side
/// is enough.
#[derive(Debug)]
pub(super) struct Contexts {
    /// The child of a node by a letter, and the last of the runs under it.
    children: HashMap<(u32, Letter), (u32, u32)>,
    runs: Vec<EntryRun>,
}

/// The words of one length under one node.
#[derive(Debug)]
struct EntryRun {
    entries: Range<u32>,
    length: u32,
    previous: Option<u32>,
}

/// Words that cancel equally well at a place.
pub(super) struct Cancellation {
    /// Their places in the list.
    pub entries: Range<usize>,
    /// The letters that the word gains, which may be negative.
    pub cost: isize,
    /// How far back the cancellation reaches.
    pub reach: usize,
}

/// A letter of a word, as the trie sees it.
#[derive(Clone, Copy)]
pub(super) struct Obstacle {
    pub inverse: Letter,
    /// A bit for each earlier letter, the nearest lowest, that cannot be brought past this one.
    blocked: u32,
}

impl Obstacle {
    /// The letter that `inverse` undoes, coming after those of `before`.
    #[inline]
    pub fn new(alphabet: &Alphabet, before: &[Self], inverse: Letter) -> Self {
        let mut blocked = u32::MAX.unbounded_shl(before.len().min(WINDOW) as u32);
        let mut open = !blocked;
        while open != 0 {
            let depth = open.trailing_zeros();
            let earlier = before[before.len() - 1 - depth as usize];
            if earlier.inverse == inverse || !alphabet.commute(earlier.inverse, inverse) {
                blocked |= (earlier.blocked << 1 | 1) << depth;
            }
            open &= (open - 1) & !blocked;
        }
        Self { inverse, blocked }
    }
}

pub(super) fn obstacles(alphabet: &Alphabet, word: &[Letter]) -> Vec<Obstacle> {
    let mut obstacles = Vec::with_capacity(word.len());
    for &letter in word {
        obstacles.push(Obstacle::new(alphabet, &obstacles, alphabet.inverse(letter)));
    }
    obstacles
}

impl Contexts {
    /// The words must be sorted by length and then by their letters.
    pub fn new<'a>(words: impl Iterator<Item = &'a [Letter]>) -> Self {
        let (mut children, mut runs) = (HashMap::new(), Vec::<EntryRun>::new());
        for (at, word) in (0u32..).zip(words) {
            let (mut node, length) = (ROOT, word.len() as u32);
            for &letter in word.iter().take((word.len() / 2 + 1).min(MAX_CANCELLED)) {
                let fresh = children.len() as u32 + 1;
                let (child, last) = children.entry((node, letter)).or_insert((fresh, 0));
                let previous = (*child != fresh).then_some(*last);
                if previous.is_none_or(|run| runs[run as usize].length != length) {
                    *last = runs.len() as u32;
                    runs.push(EntryRun { entries: at..at, length, previous });
                }
                (node, runs[*last as usize].entries.end) = (*child, at + 1);
            }
        }
        Self { children, runs }
    }

    /// Visits the words that cancel with the end of `before`.
    pub fn matches(&self, before: &[Obstacle], visit: &mut impl FnMut(Cancellation)) {
        self.walk(before, 0, ROOT, visit);
    }

    /// As [`matches`](Self::matches), for those that cancel its very last letter first.
    pub fn matches_last(&self, before: &[Obstacle], visit: &mut impl FnMut(Cancellation)) {
        if !before.is_empty() {
            self.enter(before, 0, 0, ROOT, visit);
        }
    }

    /// `cancelled` has a bit for each letter that is, the last lowest.
    fn walk(&self, before: &[Obstacle], cancelled: u32, node: u32, visit: &mut impl FnMut(Cancellation)) {
        let mut free = !cancelled & !u32::MAX.unbounded_shl(before.len().min(WINDOW) as u32);
        while free != 0 {
            let depth = free.trailing_zeros();
            free &= !((before[before.len() - 1 - depth as usize].blocked << 1 | 1) << depth);
            self.enter(before, cancelled, depth, node, visit);
        }
    }

    /// Cancels the letter at `depth` from the end too.
    #[inline]
    fn enter(
        &self,
        before: &[Obstacle],
        cancelled: u32,
        depth: u32,
        node: u32,
        visit: &mut impl FnMut(Cancellation),
    ) {
        let letter = before[before.len() - 1 - depth as usize].inverse;
        let Some(&(child, last)) = self.children.get(&(node, letter)) else { return };
        let cancelled = cancelled | 1 << depth;
        let mut next = Some(last);
        while let Some(EntryRun { entries, length, previous }) = next.map(|run| &self.runs[run as usize]) {
            visit(Cancellation {
                entries: entries.start as usize..entries.end as usize,
                cost: *length as isize - 2 * cancelled.count_ones() as isize,
                reach: cancelled.ilog2() as usize + 1,
            });
            next = *previous;
        }
        self.walk(before, cancelled, child, visit);
    }
}
