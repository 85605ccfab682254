//! How scrambled a board looks, for a beam search to descend.

use itertools::Itertools;

use super::alphabet::Letter;
use super::gates::Gates;
use super::heat::{PROBABILITY_BYTES, spread, surprises};
use super::space::Space;
use super::spectrum::{SpectralPoint, positions, squared_distance};
use crate::Point;
use crate::base::budget::Clock;
use crate::perm::kernel::{LANES, sum_rows};

/// The most probabilities, of a colour in a cell, that are worked out.
const MAX_SINGLES: usize = 1 << 23;

/// Half the spectral energy of a random board, with room to spare in 32 bits.
const SPECTRAL_TOTAL: f32 = (1 << 28) as f32;

/// The share of the cells that a letter may move, for an update to be cheaper than a fresh sum.
const MAX_INCREMENTAL_REACH: f64 = 0.4;

#[derive(Debug)]
pub(crate) enum Energy {
    /// The energy of each shade in each cell.
    Singles(Vec<i16>),
    /// For each group of letters, pair of cells and pair of shades, the change that each letter makes.
    Pairs(Vec<Vec<[i8; LANES]>>),
    /// Squared distances from home, where a table of single cells would be too large.
    Spectral(SpectralEmbedding),
    Gates(Gates),
}

#[derive(Debug)]
pub(crate) struct SpectralEmbedding {
    cells: Vec<SpectralPoint>,
    /// The centre of the homes of each shade, orbit by orbit, and where those of each cell's orbit begin.
    homes: Vec<SpectralPoint>,
    first_homes: Vec<u32>,
}

impl SpectralEmbedding {
    #[inline]
    fn energy(&self, cell: Point, shade: usize) -> i32 {
        let home = &self.homes[self.first_homes[cell as usize] as usize + shade];
        squared_distance(&self.cells[cell as usize], home) as i32
    }
}

impl Energy {
    /// The energy of single cells after a scramble that moves each piece `warmth` times on average,
    /// unless it would take more than this work or memory, or the clock stops it.
    pub fn singles(space: &Space, warmth: f64, work: f64, memory: usize, clock: Clock) -> Option<Self> {
        let (cells, shades) = (space.goal().len(), space.shades());
        if cells.saturating_mul(shades) > MAX_SINGLES.min(memory / PROBABILITY_BYTES) {
            return None;
        }
        let mut start = vec![0.0; cells * shades];
        for (cell, &colour) in space.goal().iter().enumerate() {
            start[cell * shades + space.shade_of(colour)] = 1.0;
        }
        let exits =
            (0..cells as Point).map(|cell| space.alphabet().exits(cell).iter().map(|exit| exit.1).collect());
        let energies = surprises(spread(space, start, &exits.collect_vec(), warmth, work, clock)?);
        Some(Self::Singles(energies.into_iter().map(|energy| (energy * 256.0).round() as i16).collect()))
    }

    /// The squared distance of each piece from home, among positions that the letters give to the cells.
    pub fn spectral(space: &Space, work: f64, memory: usize, clock: Clock) -> Option<Self> {
        let cells = space.goal().len();
        if cells.saturating_mul(8 * size_of::<SpectralPoint>()) > memory {
            return None;
        }
        let scale = (SPECTRAL_TOTAL / cells as f32).sqrt();
        let origin = SpectralPoint::default();
        let mut embedding =
            SpectralEmbedding { cells: vec![origin; cells], homes: Vec::new(), first_homes: vec![0; cells] };
        for orbit in space.orbits() {
            let share = orbit.len() as f64 / cells as f64;
            let shade = |cell: Point| space.shade_of(space.goal()[cell as usize]);
            let (counts, first) = (orbit.iter().map(|&cell| shade(cell)).counts(), embedding.homes.len());
            embedding.homes.resize(first + counts.len(), origin);
            for (&cell, position) in
                orbit.iter().zip(positions(space.alphabet(), orbit, work * share, clock).ok()?)
            {
                embedding.cells[cell as usize] = position.map(|value| value * scale);
                embedding.first_homes[cell as usize] = first as u32;
                for (centre, value) in embedding.homes[first + shade(cell)].iter_mut().zip(position) {
                    *centre += value * scale / counts[&shade(cell)] as f32;
                }
            }
        }
        Some(Self::Spectral(embedding))
    }

    /// The energy of interlocking rings, if the moves are such.
    pub fn gates(space: &Space) -> Option<Self> {
        Gates::new(space).map(Self::Gates)
    }

    /// Whether it is a sum over cells, each moved by so few of the letters that a board's
    /// [changes](Self::changes) are best [updated](Self::update) from its parent's.
    pub fn is_incremental(&self, space: &Space) -> bool {
        matches!(self, Self::Singles(_) | Self::Spectral(_))
            && space.alphabet().reach() < MAX_INCREMENTAL_REACH
    }

    /// The letters for which it may stay level on the way home, since it cannot see a piece come nearer.
    pub fn plateau(&self) -> usize {
        if let Self::Gates(gates) = self { gates.longest_ring() } else { 0 }
    }

    /// Roughly the nanoseconds that the changes for one board of a beam take.
    pub fn work(&self, space: &Space) -> f64 {
        let alphabet = space.alphabet();
        let exits = alphabet.perms().iter().map(|perm| perm.pairs().len() as f64).sum::<f64>();
        let terms = if self.is_incremental(space) { 1.5 * exits * alphabet.reach() } else { exits };
        match self {
            Self::Singles(_) => terms,
            Self::Spectral(_) => 6.0 * terms,
            Self::Pairs(tables) => (tables.len() * space.goal().len().pow(2)) as f64,
            Self::Gates(gates) => gates.work(),
        }
    }

    /// Turns the changes for `parent` into those for its child by `letter`.
    pub fn update(&self, space: &Space, parent: &[u8], letter: Letter, changes: &mut [i32]) {
        let shades = space.shades();
        match self {
            Self::Singles(table) => update_sum(space, parent, letter, changes, |cell, shade| {
                table[cell as usize * shades + shade].into()
            }),
            Self::Spectral(embedding) => {
                update_sum(space, parent, letter, changes, |cell, shade| embedding.energy(cell, shade));
            }
            Self::Pairs(_) | Self::Gates(_) => unreachable!("only a sum over cells is incremental"),
        }
    }

    /// Writes the change of energy that each letter makes to a packed board. `rows` is scratch space.
    pub fn changes(&self, space: &Space, board: &[u8], changes: &mut [i32], rows: &mut Vec<u32>) {
        let (cells, shades) = (space.goal().len(), space.shades());
        rows.clear();
        match self {
            Self::Singles(table) => {
                sum_changes(space, board, changes, rows, |cell, shade| {
                    table[cell as usize * shades + shade].into()
                });
            }
            Self::Spectral(embedding) => {
                sum_changes(space, board, changes, rows, |cell, shade| embedding.energy(cell, shade));
            }
            Self::Gates(gates) => gates.changes(space, board, changes, rows),
            Self::Pairs(tables) => {
                let block = (shades * shades) as u32;
                for (a, &shade) in board[..cells].iter().enumerate() {
                    let first = rows.len() as u32 * block + u32::from(shade) * shades as u32;
                    let others = board[a + 1..cells].iter().enumerate();
                    rows.extend(others.map(|(b, &other)| first + b as u32 * block + u32::from(other)));
                }
                for (changes, table) in changes.chunks_mut(LANES).zip(tables) {
                    changes.copy_from_slice(&sum_rows(table, rows)[..changes.len()]);
                }
            }
        }
    }
}

/// The changes of an energy that is a sum over cells. `shades` is empty scratch space.
fn sum_changes(
    space: &Space,
    board: &[u8],
    changes: &mut [i32],
    shades: &mut Vec<u32>,
    energy: impl Fn(Point, usize) -> i32,
) {
    shades.extend((0..space.goal().len()).map(|cell| space.shade(board, cell) as u32));
    for (change, perm) in changes.iter_mut().zip(space.alphabet().perms()) {
        let moved = perm.pairs().iter().map(|&(from, to)| (from, to, shades[from as usize] as usize));
        *change = moved.map(|(from, to, shade)| energy(to, shade) - energy(from, shade)).sum();
    }
}

/// Only the terms of the cells that the letter moves are different in the child.
fn update_sum(
    space: &Space,
    parent: &[u8],
    letter: Letter,
    changes: &mut [i32],
    energy: impl Fn(Point, usize) -> i32,
) {
    for &(from, cell) in space.alphabet().perm(letter).pairs() {
        let (new, old) = (space.shade(parent, from as usize), space.shade(parent, cell as usize));
        let here = energy(cell, new) - energy(cell, old);
        for &(other, image) in space.alphabet().exits(cell) {
            changes[other as usize] += energy(image, new) - energy(image, old) - here;
        }
    }
}
