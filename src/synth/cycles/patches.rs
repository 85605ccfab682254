//! Short words that move only a few pieces, for [annealing](super::anneal) to insert.

use itertools::{Itertools, iproduct};
use rayon::prelude::*;

use super::bases::Base;
use super::contexts::Contexts;
use super::frame::Frame;
use crate::base::budget::Clock;
use crate::base::meter::Meter;
use crate::search::alphabet::{Alphabet, Letter};
use crate::synth::model::Pieces;
use crate::{Limit, Point, SparsePerm};

/// The most letters, since there may be a patch for each pair.
const MAX_LETTERS: usize = 1 << 10;

/// The most cells that two letters may share. Their commutator moves at most three times as many.
const MAX_SHARED: usize = 4;

/// The longest 3-cycle that is a patch. Longer ones seldom cancel enough.
const MAX_LENGTH: usize = 12;

/// Exchanging two neighbouring letters is a fine repair if it moves at most this many pieces. Where this share of the
/// pairs that do not commute allows one, a word has free repairs all along it.
const MAX_FINE_PIECES: usize = 6;
const MIN_FINE_SHARE: f64 = 0.4;

/// The bytes that a patch takes while the trie is built.
const PATCH_BYTES: usize = 256;

/// The most work that goes into commutators with products, and roughly the nanoseconds to try one.
const MAX_PRODUCT_WORK: f64 = 5e7;
const PRODUCT_WORK: f64 = 500.0;

/// A word, and where it sends one cell of each piece that it moves.
type Patch = (Vec<Letter>, Vec<(Point, Point)>);

/// The patches, by length and then by word. They are closed under cyclic shifts and inverses, so each
/// insertion can be undone by another.
#[derive(Debug)]
pub(super) struct Patches {
    pub contexts: Contexts,
    /// How many have the least length.
    pub shortest: usize,
    /// The letters in the patch that usually brings pieces home: a commutator of two letters, or else a 3-cycle.
    pub repair_length: usize,
    letters: Vec<Letter>,
    pairs: Vec<(Point, Point)>,
    /// Where the letters and the pairs of each patch begin, and where those of the last end.
    first_letters: Vec<u32>,
    first_pairs: Vec<u32>,
}

impl Patches {
    /// The small commutators that leave the frame alone, and the shortest 3-cycles of each orbit. There are none
    /// unless there are some of both kinds.
    pub fn new(
        alphabet: &Alphabet,
        pieces: &Pieces,
        frame: &Frame,
        bases: &[Base],
        clock: Clock,
    ) -> Result<Option<Self>, Limit> {
        let room = clock.memory() / 4 / PATCH_BYTES;
        if alphabet.len() > MAX_LETTERS || alphabet.len().pow(2) > 2 * room {
            return Ok(None);
        }
        let mut patches = Vec::new();
        for (word, perm) in commutators(alphabet, clock)? {
            if frame.image(&perm).is_identity() {
                let is_first = |pair: &&(Point, Point)| pieces.piece_of[pair.0 as usize] == pair.0;
                patches.push((word, perm.pairs().iter().filter(is_first).copied().collect()));
            }
        }
        let cycle_length = bases.iter().map(|base| base.length).min().unwrap_or(usize::MAX);
        if patches.is_empty() || cycle_length > MAX_LENGTH {
            return Ok(None);
        }
        let repair_length = if has_fine_exchanges(alphabet, &patches) { 4 } else { cycle_length };
        let orbit = |base: &Base| pieces.orbit_of[base.cells[0] as usize];
        for bases in bases.chunk_by(|a, b| orbit(a) == orbit(b)) {
            let longest = bases.iter().map(|base| base.length).fold(MAX_LENGTH, usize::min);
            for &Base { cells: [a, b, c], ref word, .. } in bases.iter().filter(|base| base.length <= longest)
            {
                if patches.len() < room {
                    patches.push((word.clone(), vec![(a, b), (b, c), (c, a)]));
                }
            }
        }
        clock.check()?;
        Ok(Some(Self::from_list(patches, repair_length)))
    }

    fn from_list(mut patches: Vec<Patch>, repair_length: usize) -> Self {
        patches.par_sort_unstable_by(|a, b| (a.0.len(), &a.0).cmp(&(b.0.len(), &b.0)).then(a.1.cmp(&b.1)));
        patches.dedup_by(|a, b| a.0 == b.0);
        let mut all = Self {
            contexts: Contexts::new(patches.iter().map(|patch| &patch.0[..])),
            shortest: patches.partition_point(|patch| patch.0.len() == patches[0].0.len()),
            repair_length,
            letters: Vec::new(),
            pairs: Vec::new(),
            first_letters: vec![0],
            first_pairs: vec![0],
        };
        for (word, pairs) in patches {
            all.letters.extend(word);
            all.pairs.extend(pairs);
            all.first_letters.push(all.letters.len() as u32);
            all.first_pairs.push(all.pairs.len() as u32);
        }
        all
    }

    pub fn word(&self, patch: usize) -> &[Letter] {
        &self.letters[self.first_letters[patch] as usize..self.first_letters[patch + 1] as usize]
    }

    /// Where the patch sends one cell of each piece that it moves.
    #[inline]
    pub fn pairs(&self, patch: usize) -> &[(Point, Point)] {
        &self.pairs[self.first_pairs[patch] as usize..self.first_pairs[patch + 1] as usize]
    }
}

/// Whether many pairs of letters have a commutator that moves few pieces, as on a large cube but not on a globe.
fn has_fine_exchanges(alphabet: &Alphabet, commutators: &[Patch]) -> bool {
    let fine = commutators.iter().filter(|(word, pairs)| word.len() == 4 && pairs.len() <= MAX_FINE_PIECES);
    let clashes = iproduct!(alphabet.letters(), alphabet.letters()).filter(|&(a, b)| !alphabet.commute(a, b));
    fine.count() as f64 >= MIN_FINE_SHARE * clashes.count() as f64
}

/// The small commutators of two letters, and of a letter with a product of two commuting ones. The second kind
/// appears where a move exchanges parts of two cycles, which can be turned together.
fn commutators(alphabet: &Alphabet, clock: Clock) -> Result<Vec<(Vec<Letter>, SparsePerm)>, Limit> {
    let (mut found, mut meter) = (Vec::new(), Meter::fixed(MAX_PRODUCT_WORK, clock));
    for a in alphabet.letters() {
        clock.check()?;
        let mut shared = vec![Vec::new(); alphabet.len()];
        for cell in alphabet.perm(a).support() {
            for &(b, _) in alphabet.exits(cell) {
                shared[b as usize].push(cell);
            }
        }
        let (near, far): (Vec<_>, Vec<_>) = alphabet
            .letters()
            .filter(|&b| !alphabet.commute(a, b))
            .partition(|&b| shared[b as usize].len() <= MAX_SHARED);
        let undo = |letter| alphabet.inverse(letter);
        for b in near {
            let word = vec![b, a, undo(b), undo(a)];
            let neighbours =
                |&cell: &Point| [undo(b), undo(a)].map(|letter| alphabet.perm(letter).image(cell));
            let shared = &shared[b as usize];
            let cells = shared.iter().flat_map(neighbours).chain(shared.iter().copied()).sorted().dedup();
            found.extend(small_product(alphabet, &word, cells).map(|perm| (word, perm)));
        }
        for (&b, &c) in iproduct!(&far, &far).filter(|&(&b, &c)| c != undo(b) && alphabet.commute(b, c)) {
            if meter.charge(PRODUCT_WORK).is_err() {
                break;
            }
            let cells =
                || [a, b, c].map(|letter| alphabet.perm(letter).support()).into_iter().kmerge().dedup();
            let word = vec![a, b, c, undo(a), undo(b), undo(c)];
            if let Some(perm) = small_product(alphabet, &word, cells()) {
                shifts(alphabet, vec![a, b, c, undo(a), undo(c), undo(b)], perm.clone(), &mut found);
                shifts(alphabet, word, perm, &mut found);
            }
        }
    }
    Ok(found)
}

/// The product of a word that moves no cells but these, if it moves some but only a few.
fn small_product(
    alphabet: &Alphabet,
    word: &[Letter],
    cells: impl Iterator<Item = Point>,
) -> Option<SparsePerm> {
    let image = |cell| word.iter().fold(cell, |at, &letter| alphabet.perm(letter).image(at));
    let moved = cells.map(|cell| (cell, image(cell))).filter(|pair| pair.0 != pair.1);
    let pairs = moved.take(3 * MAX_SHARED + 1).collect_vec();
    (1..=3 * MAX_SHARED).contains(&pairs.len()).then(|| SparsePerm::from_pairs(pairs))
}

/// Adds each cyclic shift of a word, with its product.
fn shifts(
    alphabet: &Alphabet,
    mut word: Vec<Letter>,
    mut perm: SparsePerm,
    all: &mut Vec<(Vec<Letter>, SparsePerm)>,
) {
    for _ in 0..word.len() {
        perm = perm.conjugate(alphabet.perm(word[0]));
        word.rotate_left(1);
        all.push((word.clone(), perm.clone()));
    }
}
