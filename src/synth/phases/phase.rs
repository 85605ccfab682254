//! One phase: its letters, its coordinates, and the distances of pairs of them from the goal.

use std::cmp::Reverse;
use std::ops::Range;

use itertools::Itertools;
use rayon::prelude::*;

use super::coordinate::{MAX_VALUES, PhaseCoordinate};
use super::distances::distances;
use super::powers::{MovePower, PowerSet, members, set_of, successors};
use crate::Limit;
use crate::base::budget::Clock;
use crate::base::memory::prefetch;
use crate::base::store::Key;
use crate::search::alphabet::Alphabet;

/// The most coordinates in a phase. With more, tables of pairs see too little of a board to guide a search.
const MAX_COORDINATES: usize = 8;

/// Raised whenever the meaning of a stored table changes.
const TABLE_REVISION: u32 = 1;

/// The value of each coordinate. All are 0 at the goal.
pub(super) type PhaseValues = [u16; MAX_COORDINATES];

/// What a root has for its last letter.
pub(super) const NO_LETTER: u8 = u8::MAX;

/// A word in a tree, with the cost that it has left to spend.
#[derive(Clone, Copy)]
pub(super) struct WordNode {
    pub values: PhaseValues,
    parent: u32,
    pub letter: u8,
    pub left: u8,
}

impl WordNode {
    pub fn root(values: PhaseValues, left: usize) -> Self {
        Self { values, parent: 0, letter: NO_LETTER, left: left as u8 }
    }
}

/// A node that has yet to pass the tables, with its entry in the one being read.
#[derive(Clone, Copy)]
pub(super) struct PendingChild {
    parent: u32,
    entry: u32,
    letter: u8,
    left: u8,
}

#[derive(Debug)]
pub(super) struct Phase {
    pub letters: Vec<MovePower>,
    pub costs: Vec<usize>,
    successors: Vec<PowerSet>,
    /// The letters within each cost, up to the greatest.
    affordable: Vec<PowerSet>,
    coordinates: Vec<PhaseCoordinate>,
    /// The largest first.
    tables: Vec<PairTable>,
}

/// The least cost of solving two coordinates together.
#[derive(Debug)]
struct PairTable {
    rows: usize,
    columns: usize,
    width: usize,
    distances: Box<[u8]>,
}

impl Phase {
    /// The tables have about `entries` in all. There is no phase if the coordinates are too many.
    pub fn new(
        alphabet: &Alphabet,
        letters: Vec<MovePower>,
        coordinates: Vec<PhaseCoordinate>,
        entries: usize,
        clock: Clock,
    ) -> Result<Option<Self>, Limit> {
        let (redundant, needed): (Vec<_>, _) = coordinates.into_iter().partition(|own| own.is_redundant);
        let mut coordinates = merge_small(needed, &letters, entries);
        for finer in redundant {
            let partner = coordinates.iter().find(|other| finer.is_worth_pairing(other));
            let fits = partner.is_some_and(|partner| partner.len() <= entries / 2 / finer.len());
            if fits && coordinates.len() + 1 < MAX_COORDINATES {
                coordinates.insert(coordinates.partition_point(|other| other.len() > finer.len()), finer);
            }
        }
        // A coordinate that fits with no other is paired with this one, which has one value.
        coordinates.extend(PhaseCoordinate::new(Vec::new(), &letters, 1));
        if coordinates.len() > MAX_COORDINATES {
            return Ok(None);
        }
        let costs = letters.iter().map(|letter| letter.cost).collect_vec();
        let tables = choose_pairs(&coordinates, entries)
            .into_par_iter()
            .with_max_len(1)
            .map(|(rows, columns)| {
                let pair = [&coordinates[rows], &coordinates[columns]];
                let key = Key::new("phase", TABLE_REVISION, (&pair[0].moves, &pair[1].moves, &costs));
                let distances = key.kept(clock, || distances(pair[0], pair[1], &costs, clock))?;
                Ok(PairTable { rows, columns, width: coordinates[columns].len(), distances })
            })
            .collect::<Result<_, Limit>>()?;
        let within = |most: usize| set_of(costs.iter().positions(|&cost| cost <= most));
        let affordable = (0..=costs.iter().copied().max().unwrap_or(0)).map(within).collect();
        Ok(Some(Self {
            successors: successors(alphabet, &letters),
            affordable,
            letters,
            costs,
            coordinates,
            tables,
        }))
    }

    /// The coordinates of a board that holds the home of each piece, if the letters can solve each of them.
    pub fn values(&self, board: &[u8]) -> Option<PhaseValues> {
        let mut values = PhaseValues::default();
        for (value, coordinate) in values.iter_mut().zip(&self.coordinates) {
            *value = coordinate.value(board)?;
        }
        Some(values)
    }

    /// A cost that no word for these values is below.
    pub fn distance(&self, values: &PhaseValues) -> usize {
        let entry = |table: &PairTable| {
            table.distances
                [usize::from(values[table.rows]) * table.width + usize::from(values[table.columns])]
        };
        self.tables.iter().map(entry).max().map_or(0, usize::from)
    }

    #[inline]
    pub fn after(&self, values: &PhaseValues, letter: usize) -> PhaseValues {
        let mut next = PhaseValues::default();
        for ((next, &value), coordinate) in next.iter_mut().zip(values).zip(&self.coordinates) {
            *next = coordinate.moves[usize::from(value) * self.costs.len() + letter];
        }
        next
    }

    /// Appends the children of these nodes that the tables do not rule out.
    ///
    /// Nearly every entry misses the cache. So each table is read for all the children in turn, with no branch
    /// that depends on an entry, and the misses overlap.
    pub fn expand(&self, tree: &mut Vec<WordNode>, parents: Range<usize>, children: &mut Vec<PendingChild>) {
        let count = self.costs.len();
        children.clear();
        for (parent, node) in (parents.start as u32..).zip(&tree[parents]) {
            let allowed = self.successors.get(usize::from(node.letter)).copied().unwrap_or(PowerSet::MAX);
            let affordable = self.affordable[usize::from(node.left).min(self.affordable.len() - 1)];
            children.extend(members(allowed & affordable).map(|letter| PendingChild {
                parent,
                letter: letter as u8,
                left: node.left - self.costs[letter] as u8,
                entry: 0,
            }));
        }
        for table in &self.tables {
            let (rows, columns) =
                (&self.coordinates[table.rows].moves[..], &self.coordinates[table.columns].moves[..]);
            for child in children.iter_mut() {
                let (values, letter) = (&tree[child.parent as usize].values, usize::from(child.letter));
                let row = rows[usize::from(values[table.rows]) * count + letter];
                let column = columns[usize::from(values[table.columns]) * count + letter];
                child.entry = u32::from(row) * table.width as u32 + u32::from(column);
                prefetch(&table.distances, child.entry as usize);
            }
            let mut kept = 0;
            for at in 0..children.len() {
                let child = children[at];
                children[kept] = child;
                kept += usize::from(table.distances[child.entry as usize] <= child.left);
            }
            children.truncate(kept);
        }
        for &PendingChild { parent, letter, left, .. } in children.iter() {
            let values = self.after(&tree[parent as usize].values, letter.into());
            tree.push(WordNode { values, parent, letter, left });
        }
    }
}

/// The letters that lead from the root of a tree to one of its nodes.
pub(super) fn path(tree: &[WordNode], mut at: usize) -> Vec<usize> {
    let mut word = Vec::new();
    while at > 0 {
        word.push(tree[at].letter.into());
        at = tree[at].parent as usize;
    }
    word.reverse();
    word
}

/// Joins the two smallest coordinates for as long as two tables have room to pair the result with the largest.
fn merge_small(
    mut coordinates: Vec<PhaseCoordinate>,
    letters: &[MovePower],
    entries: usize,
) -> Vec<PhaseCoordinate> {
    loop {
        coordinates.sort_by_key(|coordinate| Reverse(coordinate.len()));
        let [largest, .., a, b] = &coordinates[..] else { return coordinates };
        let most = (entries / 2 / largest.len()).min(MAX_VALUES);
        let both = [&a.colourings[..], &b.colourings].concat();
        let Some(merged) = PhaseCoordinate::new(both, letters, most) else { return coordinates };
        coordinates.truncate(coordinates.len() - 2);
        coordinates.push(merged);
    }
}

/// The largest pairs that fit in `entries`, and whichever others it takes to cover every coordinate. The last
/// coordinate has one value.
fn choose_pairs(coordinates: &[PhaseCoordinate], mut entries: usize) -> Vec<(usize, usize)> {
    let last = coordinates.len() - 1;
    let size = |&(a, b): &(usize, usize)| coordinates[a].len().saturating_mul(coordinates[b].len());
    // The larger coordinate runs along a row, which makes the loops that fill the table long.
    let all = (0..last).flat_map(|columns| (columns + 1..last).map(move |rows| (rows, columns)));
    let all = all.filter(|&(a, b)| coordinates[a].is_worth_pairing(&coordinates[b]));
    let mut pairs = Vec::new();
    for pair in all.sorted_by_key(|pair| Reverse(size(pair))) {
        if let Some(rest) = entries.checked_sub(size(&pair)) {
            entries = rest;
            pairs.push(pair);
        }
    }
    let lone = (0..last).filter(|&at| pairs.iter().all(|&(a, b)| a != at && b != at)).collect_vec();
    pairs.extend(lone.into_iter().map(|at| (last, at)));
    pairs
}
