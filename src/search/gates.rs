//! An energy for interlocking rings.
//!
//! The cells that two cycles share are a *gate*. A piece leaves a cycle only through a gate, together with
//! whatever else is in it. The energy is the fewest gate-loads that carry away the pieces stranded on each cycle.

use itertools::Itertools;

use super::space::Space;
use crate::Point;

/// The most cells of all cycles together, times the letters. Each letter may weigh every cycle anew.
const MAX_WORK: usize = 1 << 16;

#[derive(Debug)]
pub(crate) struct Gates {
    rings: Vec<Ring>,
    /// For each letter, each ring whose contents it changes, with the cell from which each of the ring's gets its piece.
    sources: Vec<Vec<(usize, Vec<Point>)>>,
}

#[derive(Debug)]
struct Ring {
    /// The cells, in circuits of equal length on which neighbours are a gate's spacing apart.
    cells: Vec<Point>,
    circuit: usize,
    /// Whether each shade has no home on the ring.
    is_stranded: Vec<bool>,
}

impl Gates {
    /// There is none unless every move is one cycle that meets all the others, and shares two cells with one of them.
    pub fn new(space: &Space) -> Option<Self> {
        let alphabet = space.alphabet();
        let moves = alphabet.letters().map(|letter| alphabet.syllable(letter).0).dedup();
        let moves = moves.map(|index| &alphabet.moves()[index as usize]).collect_vec();
        if moves.iter().map(|perm| perm.pairs().len()).sum::<usize>().saturating_mul(alphabet.len())
            > MAX_WORK
        {
            return None;
        }
        // Otherwise a piece can be several gates from home, and this energy cannot tell how many.
        if moves.iter().array_combinations().any(|[a, b]| a.support().all(|cell| b.image(cell) == cell)) {
            return None;
        }
        let mut rings = Vec::new();
        for perm in &moves {
            let [cycle] = &perm.cycles()[..] else { return None };
            let gates = moves
                .iter()
                .filter_map(|other| cycle.iter().positions(|&c| other.image(c) != c).collect_tuple());
            let spacing = gates.map(|(a, b)| b - a).next().filter(|_| cycle.len() > 2)?;
            let circuits = num_integer::gcd(spacing, cycle.len());
            let circuit = cycle.len() / circuits;
            let places = (0..circuits).flat_map(|first| (0..circuit).map(move |at| first + at * spacing));
            let mut is_stranded = vec![true; space.shades()];
            for &cell in cycle {
                is_stranded[space.shade_of(space.goal()[cell as usize])] = false;
            }
            rings.push(Ring {
                cells: places.map(|at| cycle[at % cycle.len()]).collect(),
                circuit,
                is_stranded,
            });
        }
        let sources = |perm: &crate::SparsePerm| {
            let inverse = perm.inverse();
            let all =
                rings.iter().map(|ring| ring.cells.iter().map(|&cell| inverse.image(cell)).collect_vec());
            let changes = |(at, sources): &(usize, Vec<Point>)| {
                sources.iter().sorted().ne(rings[*at].cells.iter().sorted())
            };
            all.enumerate().filter(changes).collect()
        };
        let sources = alphabet.perms().iter().map(sources).collect();
        Some(Self { rings, sources })
    }

    /// Whether a board with no stranded piece is solved: so it is when the rings that a cell lies on tell its colour.
    pub fn is_decisive(&self, space: &Space) -> bool {
        let rings_of = |cell: &Point| self.rings.iter().map(|ring| ring.cells.contains(cell)).collect_vec();
        let kinds = (0..).zip(space.goal()).map(|(cell, colour)| (rings_of(&cell), colour)).unique();
        let kinds = kinds.collect_vec();
        kinds.iter().map(|kind| &kind.0).all_unique() && kinds.iter().map(|kind| kind.1).all_unique()
    }

    pub fn longest_ring(&self) -> usize {
        self.rings.iter().map(|ring| ring.cells.len()).max().unwrap_or(0)
    }

    /// Roughly the nanoseconds that [`changes`](Self::changes) takes.
    pub fn work(&self) -> f64 {
        let sources = self.sources.iter().flatten().map(|(_, cells)| cells.len());
        1.5 * sources.chain(self.rings.iter().map(|ring| ring.cells.len())).sum::<usize>() as f64
    }

    /// Writes the change of energy that each letter makes to a packed board. `loads` is scratch space.
    pub fn changes(&self, space: &Space, board: &[u8], changes: &mut [i32], loads: &mut Vec<u32>) {
        loads.extend(self.rings.iter().map(|ring| ring.energy(space, board, &ring.cells)));
        for (change, sources) in changes.iter_mut().zip(&self.sources) {
            let rise = |(at, cells): &(usize, Vec<Point>)| {
                self.rings[*at].energy(space, board, cells) as i32 - loads[*at] as i32
            };
            *change = sources.iter().map(rise).sum();
        }
    }
}

/// What a load counts for, beside 1 for each stranded piece, which breaks ties.
const LOAD: u32 = 3;

impl Ring {
    /// A run of k stranded pieces round a circuit takes ⌈k/2⌉ loads: those less a greatest matching.
    fn energy(&self, space: &Space, board: &[u8], cells: &[Point]) -> u32 {
        let is_stranded = |cell: &Point| u32::from(self.is_stranded[space.shade(board, *cell as usize)]);
        let (mut loads, mut stranded) = (0, 0);
        for circuit in cells.chunks(self.circuit) {
            let (first, rest) =
                circuit.split_at(circuit.iter().position(|cell| is_stranded(cell) == 0).unwrap_or(0));
            let mut has_room = 0;
            for here in rest.iter().chain(first).map(is_stranded) {
                has_room = here & !has_room;
                loads += has_room;
                stranded += here;
            }
        }
        LOAD * loads + stranded
    }
}
