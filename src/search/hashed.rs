//! A table of distances for groups with no good colouring, such as a linear group on many points.
//!
//! A member of the group is known by its images of a short base. Those are hashed, and each entry holds the least
//! distance of the members that fall on it, as in T. Rokicki's twsearch.

use std::sync::Arc;
use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

use itertools::Itertools;
use rayon::prelude::*;

use super::alphabet::{Alphabet, Letter};
use super::canonical::{Canonical, WordEnd};
use crate::base::budget::Clock;
use crate::base::hash::scatter;
use crate::base::memory::{prefetch, zeroed};
use crate::base::store::Key;
use crate::{Limit, Perm, Point, SparsePerm};

/// Raise this whenever the meaning of a stored table changes.
const REVISION: u32 = 1;

/// The longest base.
pub(crate) const MAX_BASE: usize = 8;

/// The most layers, so that every distance fits a byte.
const MAX_LAYERS: usize = 250;

/// A layer is shared among about this many tasks, each of which fetches this many entries before it writes them.
const TASKS: usize = 64;
const BATCH: usize = 512;

/// The cell of the piece whose home is each base point. Places past the base are unused.
pub(crate) type BaseCells = [Point; MAX_BASE];

#[derive(Debug)]
pub(crate) struct HashedTable {
    hashing: Hashing,
    letters: Vec<Perm>,
    /// One more than the least distance on each entry, or 0 if that is the horizon or more. Last comes the horizon.
    entries: Box<[u8]>,
}

#[derive(Debug)]
struct Hashing {
    base: Vec<Point>,
    len: usize,
}

impl Hashing {
    fn cells(&self, cell_of: impl Fn(Point) -> Point) -> BaseCells {
        std::array::from_fn(|at| self.base.get(at).map_or(0, |&home| cell_of(home)))
    }

    #[inline]
    fn moved(&self, mut cells: BaseCells, by: &Perm) -> BaseCells {
        for cell in &mut cells[..self.base.len()] {
            *cell = by.image(*cell);
        }
        cells
    }

    #[inline]
    fn entry(&self, cells: &BaseCells) -> usize {
        let hash = cells[..self.base.len()].iter().fold(0, |hash, &cell| scatter(hash ^ u64::from(cell)));
        ((u128::from(hash) * self.len as u128) >> u64::BITS) as usize
    }
}

impl HashedTable {
    /// A table of `len` entries. The pieces whose homes are the base points must have no doubles.
    pub fn new(alphabet: &Arc<Alphabet>, base: Vec<Point>, len: usize, clock: Clock) -> Result<Self, Limit> {
        let key = Key::new("hashed", REVISION, (alphabet.perms(), alphabet.metric(), &base, len));
        let hashing = Hashing { base, len };
        let dense = |perm: &SparsePerm| perm.to_dense(alphabet.degree());
        let letters = alphabet.perms().iter().map(dense).collect_vec();
        let entries = key.kept(clock, || {
            let filling = HashedFilling {
                hashing: &hashing,
                canonical: Canonical::new(alphabet),
                undone: letters.iter().map(Perm::inverse).collect(),
                entries: zeroed(len + 1)?,
                clock,
            };
            filling.fill()
        })?;
        Ok(Self { hashing, letters, entries })
    }

    /// The cells of the board that `assignment` solves.
    pub fn cells(&self, assignment: &Perm) -> BaseCells {
        let inverse = assignment.inverse();
        self.hashing.cells(|home| inverse.image(home))
    }

    #[inline]
    pub fn after(&self, cells: BaseCells, letter: Letter) -> BaseCells {
        self.hashing.moved(cells, &self.letters[letter as usize])
    }

    /// No bound is higher.
    pub fn horizon(&self) -> usize {
        self.entries[self.hashing.len].into()
    }

    /// The entry of a board, which this starts to fetch.
    #[inline]
    pub fn entry(&self, cells: &BaseCells) -> usize {
        let entry = self.hashing.entry(cells);
        prefetch(&self.entries, entry);
        entry
    }

    /// No word for a board with this entry is shorter.
    #[inline]
    pub fn bound(&self, entry: usize) -> usize {
        usize::from(self.entries[entry].wrapping_sub(1)).min(self.horizon())
    }
}

/// An entry does not tell its board, so each layer is made anew from all the words of its length.
struct HashedFilling<'a> {
    hashing: &'a Hashing,
    canonical: Canonical,
    undone: Vec<Perm>,
    entries: Box<[AtomicU8]>,
    clock: Clock<'a>,
}

/// A word that leads back from the goal, and the board that it reaches.
type Tip = (WordEnd, BaseCells);

impl HashedFilling<'_> {
    /// Adds layers while the next is expected to have fewer words than the table has entries.
    fn fill(self) -> Result<Box<[u8]>, Limit> {
        let (mut tips, mut tip_length) = (vec![(WordEnd::default(), self.hashing.cells(|home| home))], 0);
        let (mut layers, mut words, mut expected) = (0, 1.0, 1.0);
        while layers < MAX_LAYERS && (1.0..=self.hashing.len as f64).contains(&expected) {
            if tips.len() < TASKS && tip_length < layers {
                tips = tips.iter().flat_map(|&tip| self.children(tip)).collect();
                tip_length += 1;
            }
            let task = |&tip: &Tip| self.mark(tip, layers - tip_length, layers as u8 + 1);
            let count = tips.par_iter().with_max_len(1).map(task).sum::<Result<u64, _>>()? as f64;
            (layers, expected, words) = (layers + 1, count * count / words, count);
        }
        self.entries[self.hashing.len].store(layers as u8, Relaxed);
        Ok(self.entries.into_iter().map(AtomicU8::into_inner).collect())
    }

    fn children(&self, tip: Tip) -> Vec<Tip> {
        let mut children = Vec::new();
        self.canonical.for_each_next(tip.0, 0, |letter| children.push(self.child(tip, letter)));
        children
    }

    #[inline]
    fn child(&self, (end, cells): Tip, letter: Letter) -> Tip {
        (self.canonical.after(end, letter), self.hashing.moved(cells, &self.undone[letter as usize]))
    }

    /// Writes `value` in the empty entries of the words that go `further` letters on, and counts those words.
    fn mark(&self, tip: Tip, further: usize, value: u8) -> Result<u64, Limit> {
        let (mut pending, mut batch, mut count) = (vec![(tip, further)], Vec::with_capacity(BATCH), 0);
        while let Some((tip, further)) = pending.pop() {
            if further == 0 {
                batch.push(self.hashing.entry(&tip.1));
                prefetch(&self.entries, batch[batch.len() - 1]);
            } else {
                let add = |letter| pending.push((self.child(tip, letter), further - 1));
                self.canonical.for_each_next(tip.0, 0, add);
            }
            if batch.len() == BATCH || pending.is_empty() {
                count += batch.len() as u64;
                // All threads write the same value, so their order does not matter.
                for entry in batch.drain(..).map(|entry| &self.entries[entry]) {
                    let old = entry.load(Relaxed);
                    entry.store(if old == 0 { value } else { old }, Relaxed);
                }
                self.clock.check()?;
            }
        }
        Ok(count)
    }
}

#[cfg(test)]
mod tests {
    use rand::seq::SliceRandom;

    use super::*;
    use crate::search::ball::Ball;
    use crate::search::space::{Direction, Space};
    use crate::{Budget, Metric};

    #[test]
    fn no_entry_overestimates_and_a_roomy_table_is_nearly_exact() {
        let budget = Budget::new();
        let (clock, mut rng) = (budget.untimed(), crate::base::rng(1));
        for (metric, len) in
            [Metric::Step, Metric::Turn, Metric::Forward].into_iter().cartesian_product([500, 1 << 19])
        {
            let mut random = || {
                let mut images = (0..7).collect_vec();
                images.shuffle(&mut rng);
                SparsePerm::from(Perm::from_bijection(images))
            };
            let alphabet =
                Arc::new(Alphabet::new(7, &[random(), random(), random()], metric, clock).unwrap());
            let space = Space::new(alphabet.clone(), &(0..7).collect_vec(), clock).unwrap();
            let goal = space.pack(space.goal());
            let census = Ball::new(&space, Direction::Backward, [&goal[..]]).grown(&space, 1 << 20, clock);
            let table = HashedTable::new(&alphabet, (0..6).collect(), len, clock).unwrap();
            let mut exact = 0;
            for index in 0..census.len() {
                let word = census.word(index);
                let assignment = word
                    .iter()
                    .fold(Perm::identity(7), |product, &letter| &product * &table.letters[letter as usize]);
                let cells = table.cells(&assignment);
                let bound = table.bound(table.entry(&cells));
                assert!(bound <= word.len(), "{metric:?}, {len} entries");
                exact += usize::from(bound == word.len().min(table.horizon()));
                let home = word.iter().fold(cells, |cells, &letter| table.after(cells, letter));
                assert_eq!(table.bound(table.entry(&home)), 0);
            }
            assert!(
                len == 500 || exact > census.len() * 9 / 10 && table.horizon() > 3,
                "{metric:?}: {exact}"
            );
        }
    }
}
