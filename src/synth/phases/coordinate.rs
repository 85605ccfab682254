//! Coordinates: the ways in which the letters can rearrange a colouring, numbered, with a table of moves.

use hashbrown::HashMap;
use itertools::Itertools;

use super::powers::MovePower;
use crate::Point;
use crate::base::hash::scatter;

/// The most values of a coordinate.
pub(super) const MAX_VALUES: usize = 1 << 16;

/// A view of some cells in which pieces differ only by their labels. The letters must keep to those cells.
#[derive(Clone, Debug)]
pub(super) struct CellColouring {
    pub cells: Vec<Point>,
    /// The label of the piece whose home is each cell of the board.
    pub labels: Vec<u8>,
}

/// The action of the letters on some colourings together. The value 0 is the goal.
#[derive(Debug)]
pub(super) struct PhaseCoordinate {
    pub colourings: Vec<CellColouring>,
    /// The value of each arrangement, by its hash.
    values: HashMap<u64, u16>,
    /// For each value, the value after each letter.
    pub moves: Vec<u16>,
    /// Whether the others on its cells tell all that it does, so that it serves only in pairs with other cells.
    pub is_redundant: bool,
}

impl PhaseCoordinate {
    /// Fails if there are more than `most` values.
    pub fn new(colourings: Vec<CellColouring>, letters: &[MovePower], most: usize) -> Option<Self> {
        // A slot is a cell of one colouring.
        let slots =
            || colourings.iter().enumerate().flat_map(|(at, own)| own.cells.iter().map(move |&c| (at, c)));
        let slot_of: HashMap<(usize, Point), usize> = slots().zip(0..).collect();
        let images =
            |letter: &MovePower| slots().map(|(at, cell)| slot_of[&(at, letter.perm.image(cell))]).collect();
        let images: Vec<Vec<usize>> = letters.iter().map(images).collect();
        let weights: Vec<Vec<u64>> =
            images.iter().map(|images| images.iter().map(|&slot| weight(slot)).collect()).collect();

        let mut boards = slots().map(|(at, cell)| colourings[at].labels[cell as usize]).collect_vec();
        let width = boards.len();
        let mut values = HashMap::from([(hash(boards.iter().copied()), 0)]);
        let (mut moves, mut parent, mut child) = (Vec::new(), vec![0; width], vec![0; width]);
        let mut value = 0;
        while value < values.len() {
            parent.copy_from_slice(&boards[value * width..][..width]);
            for (images, weights) in images.iter().zip(&weights) {
                let terms =
                    parent.iter().zip(weights).map(|(&label, weight)| weight.wrapping_mul(label.into()));
                let fresh = values.len();
                moves.push(*values.entry(terms.fold(0, u64::wrapping_add)).or_insert(fresh as u16));
                if values.len() > most.min(MAX_VALUES) {
                    return None;
                } else if values.len() > fresh {
                    for (&image, &label) in images.iter().zip(&parent) {
                        child[image] = label;
                    }
                    boards.extend_from_slice(&child);
                }
            }
            value += 1;
        }
        Some(Self { colourings, values, moves, is_redundant: false })
    }

    pub fn len(&self) -> usize {
        self.values.len()
    }

    /// Whether a table of the two together could tell more than those that the rest make.
    pub fn is_worth_pairing(&self, other: &Self) -> bool {
        let cells = |coordinate: &Self| coordinate.colourings.first().map(|own| own.cells[0]);
        !(self.is_redundant || other.is_redundant) || cells(self) != cells(other)
    }

    /// The value of a board that holds the home of each piece, if the letters can reach it.
    pub fn value(&self, board: &[u8]) -> Option<u16> {
        let labels = self
            .colourings
            .iter()
            .flat_map(|own| own.cells.iter().map(|&cell| own.labels[usize::from(board[cell as usize])]));
        self.values.get(&hash(labels)).copied()
    }

    /// For each letter, the value that it takes to each value.
    pub fn sources(&self) -> Vec<Vec<u16>> {
        let letters = self.moves.len() / self.len();
        let mut sources = vec![vec![0; self.len()]; letters];
        for (value, row) in self.moves.chunks(letters).enumerate() {
            for (sources, &next) in sources.iter_mut().zip(row) {
                sources[usize::from(next)] = value as u16;
            }
        }
        sources
    }
}

fn weight(slot: usize) -> u64 {
    scatter(slot as u64)
}

/// It is linear in the labels, so a child's hash is known without making the child.
fn hash(labels: impl Iterator<Item = u8>) -> u64 {
    labels.enumerate().map(|(slot, label)| weight(slot).wrapping_mul(label.into())).fold(0, u64::wrapping_add)
}
