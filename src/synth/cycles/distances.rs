//! How many letters each cell is from the nearest home of each piece.

use rayon::prelude::*;

use super::residual::Potential;
use crate::base::budget::Clock;
use crate::base::memory::zeroed;
use crate::search::alphabet::Alphabet;
use crate::synth::model::Pieces;
use crate::{Limit, Point};

/// The most entries, and the most steps for each that the searches may take.
pub(super) const MAX_ENTRIES: u64 = 1 << 28;
const MAX_STEPS: u64 = 1 << 31;

#[derive(Debug)]
pub(super) struct HomeDistances {
    /// For each label a row with an entry for each cell of its orbit. Distances past 255 are cut to that.
    table: Box<[u8]>,
    /// For each cell, where the row of its label begins, and its place in a row.
    rows: Vec<u32>,
    columns: Vec<u32>,
}

impl HomeDistances {
    /// There are none if the table would be too large. `label` is the first cell that wants the same piece.
    pub fn new(
        alphabet: &Alphabet,
        pieces: &Pieces,
        potential: &Potential,
        clock: Clock,
    ) -> Result<Option<Self>, Limit> {
        let (mut rows, mut columns, mut entries, mut steps) = (Vec::new(), Vec::new(), 0u64, 0u64);
        for orbit in &pieces.orbits {
            for cell in orbit.clone() {
                columns.push(cell - orbit.start);
                if potential.label(cell) == cell {
                    rows.push(entries as u32);
                    entries += orbit.len() as u64;
                    steps += orbit.len() as u64 * alphabet.exits(cell).len() as u64;
                } else {
                    rows.push(rows[potential.label(cell) as usize]);
                }
            }
        }
        if entries > MAX_ENTRIES.min(clock.memory() as u64 / 4) || steps > MAX_STEPS {
            return Ok(None);
        }
        let mut table = zeroed::<u8>(entries as usize)?;
        let mut rest = &mut table[..];
        for orbit in &pieces.orbits {
            let labels: Vec<_> = orbit.clone().filter(|&cell| potential.label(cell) == cell).collect();
            let neighbours: Vec<Vec<Point>> = orbit
                .clone()
                .map(|cell| alphabet.exits(cell).iter().map(|exit| exit.1 - orbit.start).collect())
                .collect();
            let (own, later) = rest.split_at_mut(labels.len() * orbit.len());
            own.par_chunks_mut(orbit.len()).zip(labels).try_for_each(|(row, label)| {
                let homes = orbit.clone().filter(|&cell| potential.label(cell) == label);
                fill(row, &neighbours, homes.map(|cell| cell - orbit.start).collect());
                clock.check()
            })?;
            rest = later;
        }
        Ok(Some(Self { table, rows, columns }))
    }

    /// The row of the piece whose home is this cell.
    pub fn row(&self, home: Point) -> u32 {
        self.rows[home as usize]
    }

    pub fn column(&self, cell: Point) -> u32 {
        self.columns[cell as usize]
    }

    /// The entry at the sum of a row and a column.
    #[inline]
    pub fn at(&self, entry: u32) -> u8 {
        self.table[entry as usize]
    }

    #[inline]
    pub fn between(&self, home: Point, cell: Point) -> usize {
        self.at(self.row(home) + self.column(cell)).into()
    }
}

/// Breadth-first search from the cells in the queue.
fn fill(row: &mut [u8], neighbours: &[Vec<Point>], mut queue: Vec<Point>) {
    row.fill(u8::MAX);
    for &cell in &queue {
        row[cell as usize] = 0;
    }
    let (mut next, mut end) = (0, queue.len());
    queue.resize(row.len() + 1, 0);
    while next < end && row[queue[next] as usize] < u8::MAX - 1 {
        let (cell, further) = (queue[next] as usize, row[queue[next] as usize] + 1);
        for &other in &neighbours[cell] {
            // Without a branch, since it could not be predicted.
            let entry = &mut row[other as usize];
            queue[end] = other;
            end += usize::from(*entry == u8::MAX);
            *entry = further.min(*entry);
        }
        next += 1;
    }
}
