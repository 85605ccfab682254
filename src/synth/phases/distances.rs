//! The least cost of solving two coordinates together, by Dijkstra's algorithm backward from the goal.
//!
//! It goes a row at a time, since a letter takes a whole row to one other row. The largest layers are filled from the
//! entries that are still open, since each of those stops at the first letter that serves it.

use itertools::izip;

use super::coordinate::PhaseCoordinate;
use crate::Limit;
use crate::base::budget::Clock;
use crate::base::memory::zeroed;

const UNREACHED: u8 = u8::MAX;

/// A layer is filled from the open entries if they are fewer than this many times the layer before.
const PULLING_RATIO: usize = 2;

struct Filling<'a> {
    rows: &'a PhaseCoordinate,
    columns: &'a PhaseCoordinate,
    costs: &'a [usize],
    table: Box<[u8]>,
    /// Some columns of the row in hand, with one place to spare.
    chosen: Vec<u16>,
}

pub(super) fn distances(
    rows: &PhaseCoordinate,
    columns: &PhaseCoordinate,
    costs: &[usize],
    clock: Clock,
) -> Result<Box<[u8]>, Limit> {
    let mut table = zeroed::<u8>(rows.len() * columns.len())?;
    table[1..].fill(UNREACHED);
    let mut filling = Filling { rows, columns, costs, table, chosen: vec![0; columns.len() + 1] };
    let (sources, dearest) = ([rows.sources(), columns.sources()], costs.iter().copied().max().unwrap_or(0));
    let (mut open, mut furthest, mut unpushed) = (filling.table.len(), 0, 0);
    for distance in 0..usize::from(UNREACHED) - 1 {
        clock.check()?;
        let layer = filling.count(distance);
        open -= layer;
        furthest = if layer > 0 { distance } else { furthest };
        if open == 0 || distance >= furthest + dearest {
            break;
        } else if open < PULLING_RATIO * layer {
            filling.pull(distance + 1);
        } else {
            // Dear letters reach past the next layer, so those that were pulled over may still be needed.
            for distance in unpushed.max((distance + 1).saturating_sub(dearest))..=distance {
                filling.push(distance, &sources);
            }
            unpushed = distance + 1;
        }
    }
    Ok(filling.table)
}

impl Filling<'_> {
    fn count(&self, distance: usize) -> usize {
        let count =
            |entries: &[u8]| entries.iter().map(|&entry| u8::from(entry == distance as u8)).sum::<u8>();
        self.table.chunks(128).map(|entries| usize::from(count(entries))).sum()
    }

    /// Lists the columns of a row whose entries pass a test, and returns how many there are.
    fn choose(&mut self, row: usize, test: impl Fn(u8) -> bool) -> usize {
        let (width, mut count) = (self.columns.len(), 0);
        for (column, &entry) in self.table[row * width..][..width].iter().enumerate() {
            self.chosen[count] = column as u16;
            count += usize::from(test(entry));
        }
        count
    }

    /// Lowers the entries from which a letter leads to one at this distance.
    fn push(&mut self, distance: usize, [row_sources, column_sources]: &[Vec<Vec<u16>>; 2]) {
        let width = self.columns.len();
        for row in 0..self.rows.len() {
            if !self.table[row * width..][..width].contains(&(distance as u8)) {
                continue;
            }
            let count = self.choose(row, |entry| entry == distance as u8);
            for (&cost, rows, sources) in izip!(self.costs, row_sources, column_sources) {
                let further = (distance + cost).min(usize::from(UNREACHED) - 1) as u8;
                let entries = &mut self.table[usize::from(rows[row]) * width..][..width];
                for &column in &self.chosen[..count] {
                    let entry = &mut entries[usize::from(sources[usize::from(column)])];
                    *entry = further.min(*entry);
                }
            }
        }
    }

    /// Finds the entries at this distance, when all that are nearer are known.
    fn pull(&mut self, distance: usize) {
        let (width, letters) = (self.columns.len(), self.costs.len());
        for row in 0..self.rows.len() {
            let mut count = self.choose(row, |entry| entry > distance as u8);
            for (letter, &cost) in self.costs.iter().enumerate() {
                let next_row = usize::from(self.rows.moves[row * letters + letter]) * width;
                for at in 0..std::mem::take(&mut count) {
                    let column = usize::from(self.chosen[at]);
                    let next =
                        self.table[next_row + usize::from(self.columns.moves[column * letters + letter])];
                    let is_served = usize::from(next) + cost <= distance;
                    let entry = &mut self.table[row * width + column];
                    *entry = std::hint::select_unpredictable(is_served, distance as u8, *entry);
                    self.chosen[count] = column as u16;
                    count += usize::from(!is_served);
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;
    use rand::seq::SliceRandom;

    use super::super::coordinate::CellColouring;
    use super::super::powers::powers;
    use super::*;
    use crate::search::alphabet::Alphabet;
    use crate::{Budget, Metric, Perm, SparsePerm};

    #[test]
    fn each_entry_is_the_least_cost_of_a_letter_and_what_follows() {
        let budget = Budget::new();
        let (clock, mut rng) = (budget.untimed(), crate::base::rng(1));
        for metric in [Metric::Step, Metric::Turn, Metric::Forward] {
            let mut cycle = || {
                let mut cells = (0..8).collect_vec();
                cells.shuffle(&mut rng);
                SparsePerm::from(Perm::from_cycles(8, [cells[..5].to_vec()]).unwrap())
            };
            let alphabet = Alphabet::new(8, &[cycle(), cycle(), cycle()], metric, clock).unwrap();
            let (letters, _) = powers(&alphabet).unwrap();
            let [rows, columns] = [[1, 2, 0, 0, 0, 0, 0, 0], [0, 0, 1, 1, 2, 0, 0, 0]].map(|labels| {
                let colouring = CellColouring { cells: (0..8).collect(), labels: labels.to_vec() };
                PhaseCoordinate::new(vec![colouring], &letters, 1000).unwrap()
            });
            let costs = letters.iter().map(|letter| letter.cost).collect_vec();
            let table = distances(&rows, &columns, &costs, clock).unwrap();
            for (row, column) in (0..rows.len()).cartesian_product(0..columns.len()).skip(1) {
                let through = |letter: usize| {
                    let [row, column] = [(&rows, row), (&columns, column)].map(|(coordinate, value)| {
                        usize::from(coordinate.moves[value * costs.len() + letter])
                    });
                    table[row * columns.len() + column].saturating_add(costs[letter] as u8)
                };
                assert_eq!(Some(table[row * columns.len() + column]), (0..costs.len()).map(through).min());
            }
        }
    }
}
