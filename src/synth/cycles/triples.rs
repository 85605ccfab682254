//! What each 3-cycle of an orbit costs: a base, and two letters for each letter of its set-up.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};
use std::ops::Range;
use std::sync::Arc;

use hashbrown::HashMap;
use itertools::Itertools;

use super::bases::Base;
use super::distances::HomeDistances;
use super::{Triple, canonical};
use crate::base::budget::Clock;
use crate::base::meter::Meter;
use crate::search::alphabet::{Alphabet, Letter};
use crate::synth::model::Pieces;
use crate::{Limit, Point};

/// An entry of a hash table takes about this many times the room and time of one in an array.
const HASHING: usize = 24;

/// The bytes for each triple that the search for a set-up has seen.
const SEARCH_BYTES: usize = 128;

/// Roughly the nanoseconds that the same search takes for each letter that moves a cell.
const EXIT_WORK: f64 = 200.0;

const UNKNOWN: u8 = u8::MAX;

#[derive(Debug)]
pub(super) struct Triples {
    cells: Range<Point>,
    /// The length of the shortest base. Costs are stored as the excess over it.
    pub shortest: usize,
    costs: Costs,
    /// Every triple with a smaller excess has its cost.
    horizon: usize,
    guide: SetupGuide,
    /// The cells of each base in each orientation, with the base's index.
    bases: Vec<(Triple, u32)>,
}

/// A 3-cycle and its inverse cost the same, so triples are stored sorted.
#[derive(Debug)]
enum Costs {
    All(Vec<u8>),
    Cheapest(HashMap<Triple, u8>),
}

/// What steers the search for a set-up beyond the horizon.
#[derive(Debug)]
enum SetupGuide {
    /// For each pair of cells, the least excess of a 3-cycle through both.
    Pairs(Vec<u16>),
    /// The distance between each pair of cells, where that is all that fits.
    HomeDistances(Arc<HomeDistances>),
    /// The distance of each cell from each cell of one base.
    Points([Vec<u32>; 3]),
}

impl Costs {
    #[inline]
    fn key(first: Point, [a, b, c]: Triple) -> Triple {
        let (low, high) = (a.min(b).min(c), a.max(b).max(c));
        [low - first, (a ^ b ^ c ^ low ^ high) - first, high - first]
    }

    /// The rank in the combinatorial number system.
    #[inline]
    fn rank(key: Triple) -> usize {
        let [low, middle, high] = key.map(|cell| cell as usize);
        low + middle * (middle - 1) / 2 + high * (high - 1) * (high - 2) / 6
    }

    #[inline]
    fn get(&self, key: Triple) -> u8 {
        match self {
            Self::All(costs) => costs[Self::rank(key)],
            Self::Cheapest(costs) => costs.get(&key).copied().unwrap_or(UNKNOWN),
        }
    }

    /// Whether this is the least cost so far.
    #[inline]
    fn lower(&mut self, key: Triple, cost: u8) -> bool {
        let entry = match self {
            Self::All(costs) => &mut costs[Self::rank(key)],
            Self::Cheapest(costs) => costs.entry(key).or_insert(UNKNOWN),
        };
        cost < std::mem::replace(entry, cost.min(*entry))
    }
}

impl Triples {
    /// The bases are numbered from `first`. No table takes much more than `room` bytes.
    pub fn new(
        alphabet: &Alphabet,
        pieces: &Pieces,
        cells: Range<Point>,
        bases: &[Base],
        first: usize,
        room: usize,
        clock: Clock,
    ) -> Result<Self, Limit> {
        let shortest = bases.iter().map(|base| base.length).min().unwrap_or(0);
        let seeds = bases
            .iter()
            .enumerate()
            .flat_map(|(at, base)| pieces.turned(base.cells).map(move |cells| (canonical(cells), at)));
        let seeds = seeds
            .filter(|&(_, at)| bases[at].length - shortest < usize::from(UNKNOWN))
            .sorted_unstable()
            .collect_vec();
        let excesses = || seeds.iter().map(|&(cells, at)| (cells, bases[at].length - shortest));

        let count = (cells.len() as u128).pow(3) / 6;
        let room = room.max(1 << 12);
        let mut costs = if count <= room as u128 {
            Costs::All(vec![UNKNOWN; count as usize])
        } else {
            Costs::Cheapest(HashMap::new())
        };
        let mut levels = vec![Vec::new(); usize::from(UNKNOWN) + 2];
        for (triple, excess) in excesses() {
            levels[excess]
                .extend(Some(triple).filter(|_| costs.lower(Costs::key(cells.start, triple), excess as u8)));
        }
        let mut horizon = usize::from(UNKNOWN);
        for excess in 0..UNKNOWN - 2 {
            clock.check()?;
            let level = std::mem::take(&mut levels[usize::from(excess)]);
            if matches!(&costs, Costs::Cheapest(known) if (known.len() + level.len() * alphabet.exits(cells.start).len()) * HASHING > room)
            {
                horizon = usize::from(excess) + 2;
                break;
            }
            for triple in level {
                alphabet.for_each_exit(triple, |_, next| {
                    if costs.lower(Costs::key(cells.start, next), excess + 2) {
                        levels[usize::from(excess) + 2].push(next);
                    }
                });
            }
        }
        let guide = match cells.len().saturating_pow(2) <= room.max(1 << 23) {
            true => SetupGuide::Pairs(pair_excesses(alphabet, &cells, excesses())),
            false => SetupGuide::Points(seeds[0].0.map(|cell| distances(alphabet, &cells, cell))),
        };
        let bases = seeds.iter().map(|&(cells, at)| (cells, (first + at) as u32)).collect();
        Ok(Self { cells, shortest, costs, horizon, guide, bases })
    }

    /// Offers the distances between all cells of the orbit, in case there is no better guide.
    pub fn guide_by(&mut self, distances: &Arc<HomeDistances>) {
        if matches!(self.guide, SetupGuide::Points(_)) {
            self.guide = SetupGuide::HomeDistances(distances.clone());
        }
    }

    /// How far apart two cells are, as the least excess of a 3-cycle through both.
    #[inline]
    pub fn separation(&self, a: Point, b: Point) -> usize {
        match &self.guide {
            SetupGuide::Pairs(pairs) => usize::from(
                pairs[(a - self.cells.start) as usize * self.cells.len() + (b - self.cells.start) as usize],
            ),
            // A set-up is made and undone.
            SetupGuide::HomeDistances(distances) => 2 * distances.between(a, b).saturating_sub(1),
            SetupGuide::Points(_) => 0,
        }
    }

    #[inline]
    fn excess(&self, triple: Triple) -> Option<usize> {
        Some(self.costs.get(Costs::key(self.cells.start, triple)))
            .filter(|&excess| excess != UNKNOWN)
            .map(usize::from)
    }

    #[inline]
    fn guess(&self, [a, b, c]: Triple) -> usize {
        match &self.guide {
            SetupGuide::Pairs(_) | SetupGuide::HomeDistances(_) => {
                (self.separation(a, b) + self.separation(b, c) + self.separation(c, a)) / 2
            }
            SetupGuide::Points(points) => {
                2 * points
                    .iter()
                    .zip([a, b, c])
                    .map(|(far, cell)| far[(cell - self.cells.start) as usize] as usize)
                    .sum::<usize>()
            }
        }
    }

    /// The length of the 3-cycle, or beyond the horizon an estimate.
    #[inline]
    pub fn cost(&self, triple: Triple) -> usize {
        let excess = match self.costs {
            Costs::All(_) => self.excess(triple).unwrap_or_else(|| self.guess(triple).max(self.horizon)),
            Costs::Cheapest(_) => match self.guess(triple) {
                far if far > self.horizon && !matches!(self.guide, SetupGuide::Points(_)) => far,
                near => self.excess(triple).unwrap_or(near.max(self.horizon)),
            },
        };
        self.shortest + excess
    }

    /// Up to `most` ways to make the 3-cycle, as a set-up and a base, within `slack` letters of the best
    /// that the table knows. With no slack the cheapest come first.
    pub fn routes(
        &self,
        alphabet: &Alphabet,
        bases: &[Base],
        triple: Triple,
        slack: usize,
        most: usize,
        clock: Clock,
    ) -> Result<Vec<(Vec<Letter>, u32)>, Limit> {
        let (mut setup, near) = self.approach(alphabet, triple, clock)?;
        let budget = self.excess(near).unwrap_or(0) + slack;
        let mut routes = Vec::new();
        self.descend(alphabet, bases, near, budget, most, &mut setup, &mut routes);
        Ok(routes)
    }

    #[expect(clippy::too_many_arguments, reason = "a recursion over borrowed tables")]
    fn descend(
        &self,
        alphabet: &Alphabet,
        bases: &[Base],
        triple: Triple,
        budget: usize,
        most: usize,
        setup: &mut Vec<Letter>,
        routes: &mut Vec<(Vec<Letter>, u32)>,
    ) {
        let key = canonical(triple);
        let here = self.bases[self.bases.partition_point(|base| base.0 < key)..]
            .iter()
            .take_while(|base| base.0 == key);
        let cheap = here.filter(|base| bases[base.1 as usize].length - self.shortest <= budget);
        routes.extend(cheap.map(|base| (setup.clone(), base.1)).take(most - routes.len()));
        alphabet.for_each_exit(triple, |letter, next| {
            let turns_back = setup.last().is_some_and(|&last| alphabet.inverse(last) == letter);
            if routes.len() < most
                && !turns_back
                && self.excess(next).is_some_and(|excess| excess + 2 <= budget)
            {
                setup.push(letter);
                self.descend(alphabet, bases, next, budget - 2, most, setup, routes);
                setup.pop();
            }
        });
    }

    /// A set-up that brings the triple within the horizon, by greedy best-first search.
    fn approach(
        &self,
        alphabet: &Alphabet,
        triple: Triple,
        clock: Clock,
    ) -> Result<(Vec<Letter>, Triple), Limit> {
        let mut links: HashMap<Triple, Option<(Triple, Letter)>> = HashMap::from([(triple, None)]);
        let mut queue = BinaryHeap::from([Reverse((0, 0, triple))]);
        let mut meter = Meter::fixed(f64::INFINITY, clock);
        while let Some(Reverse((_, depth, here))) = queue.pop() {
            if self.excess(here).is_some() {
                let path = std::iter::successors(links[&here], |link| links[&link.0]);
                return Ok((path.map(|link| link.1).collect_vec().into_iter().rev().collect(), here));
            } else if links.len() > clock.memory() / 4 / SEARCH_BYTES {
                break;
            }
            meter.charge(EXIT_WORK * alphabet.exits(here[0]).len() as f64)?;
            alphabet.for_each_exit(here, |letter, next| {
                links.entry(next).or_insert_with(|| {
                    let far = self
                        .excess(next)
                        .map_or_else(|| self.guess(next).max(self.horizon), |excess| excess / 2);
                    queue.push(Reverse((2 * far + depth + 1, depth + 1, next)));
                    Some((here, letter))
                });
            });
        }
        Err(Limit::Memory)
    }
}

fn pair_excesses(
    alphabet: &Alphabet,
    cells: &Range<Point>,
    seeds: impl Iterator<Item = (Triple, usize)>,
) -> Vec<u16> {
    let index = |[a, b]: [Point; 2]| (a - cells.start) as usize * cells.len() + (b - cells.start) as usize;
    let mut excesses = vec![u16::MAX; cells.len().pow(2)];
    let mut lower = |[a, b]: [Point; 2], excess: u16, queue: &mut VecDeque<_>| {
        if excess < excesses[index([a, b])] {
            (excesses[index([a, b])], excesses[index([b, a])]) = (excess, excess);
            queue.push_back(([a, b], excess));
        }
    };
    let mut queue = VecDeque::new();
    for ([a, b, c], excess) in seeds.sorted_by_key(|seed| seed.1) {
        for pair in [[a, b], [b, c], [c, a]] {
            lower(pair, excess as u16, &mut queue);
        }
    }
    while let Some((pair, excess)) = queue.pop_front() {
        alphabet.for_each_exit(pair, |_, next| lower(next, excess.saturating_add(2), &mut queue));
    }
    // No 3-cycle joins a cell to itself, to its own piece or to another class.
    excesses.iter_mut().filter(|excess| **excess == u16::MAX).for_each(|excess| *excess = 0);
    excesses
}

fn distances(alphabet: &Alphabet, cells: &Range<Point>, source: Point) -> Vec<u32> {
    let mut distances = vec![u32::MAX; cells.len()];
    for (cell, distance) in alphabet.spread(source) {
        distances[(cell - cells.start) as usize] = distance;
    }
    distances
}
