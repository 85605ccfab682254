//! Two phases through a subgroup, after Kociemba, with the subgroup and its coordinates found from the moves.
//!
//! An *opening* brings the board into the subgroup, and an *ending* solves it there. Openings are tried in
//! order of length, by the thousand, and each need only be given an ending that beats the best word so far.

mod coordinate;
mod distances;
mod phase;
mod powers;
mod search;
mod subgroup;

use itertools::Itertools;
use rand::RngExt;

use self::coordinate::PhaseCoordinate;
use self::phase::{Phase, PhaseValues};
use self::powers::{MovePower, PowerSet, members, set_of};
pub(super) use self::search::PhaseSearch;
use self::subgroup::MAX_LN_PHASE;
use super::engine::Engine;
use super::portfolio::Method;
use crate::action::symmetry::symmetries_within;
use crate::base::budget::Clock;
use crate::base::meter::Meter;
use crate::chain::Order;
use crate::{Limit, Perm, SparsePerm};

/// A board is a byte for each cell, with one value to spare for a label.
const MAX_CELLS: usize = 255;

/// The natural logarithm of the fewest boards that are worth two phases. Below it one search is quick.
const MIN_LN_BOARDS: f64 = 30.0;

/// The most symmetries that are looked for, and the most subgroups whose tables are built.
const MAX_SYMMETRIES: usize = 256;
const MAX_TRIED: usize = 2;

/// The entries in the tables of a phase, for each that a pattern database may have.
const ENTRIES_PER_PATTERN: usize = 4;

/// Roughly the nanoseconds that each letter adds to the filling of an entry.
const STEP_WORK: f64 = 1.6;

/// The nodes that the search for an ending may take on average, about ten times what an opening takes.
const ENDING_NODES: usize = 2000;

/// The members of the subgroup on which that is measured, and the letters that scramble each.
const SAMPLES: usize = 16;
const SCRAMBLE: usize = 200;

/// About how many suffixes are tried. Those of each length add about as many openings as the empty one.
const SUFFIXES: usize = 1000;

/// No ending is longer. It keeps below the mark of a pair that cannot be solved.
const MAX_ENDING: usize = 120;

/// The work of the trial, in which a subgroup must solve a random board.
const TRIAL_WORK: f64 = 2e7;

/// If the trial's word is within this factor of the counting bound, no other method comes near.
const UNRIVALLED: f64 = 1.65;

#[derive(Debug)]
pub(super) struct Phases {
    first: Phase,
    second: Phase,
    /// The letters of the first phase that are in the subgroup.
    inside: PowerSet,
    /// One symmetry for each conjugate of the subgroup.
    symmetries: Vec<LetterSymmetry>,
    suffixes: Vec<Suffix>,
    /// The most that an ending may cost.
    longest_ending: usize,
    /// Whether a search that has tried every opening has proved a bound.
    is_exhaustive: bool,
    /// Whether the other methods are not worth their tables.
    pub is_unrivalled: bool,
}

/// A relabelling of the cells that takes each letter to one of the same cost.
#[derive(Clone, Debug)]
struct LetterSymmetry {
    cells: Perm,
    letters: Vec<u32>,
}

/// A short word that leaves the subgroup at once, to follow an ending.
#[derive(Clone, Debug)]
struct Suffix {
    letters: Vec<usize>,
    cost: usize,
    inverse: Perm,
}

impl LetterSymmetry {
    fn image(&self, set: PowerSet) -> PowerSet {
        set_of(members(set).map(|letter| self.letters[letter] as usize))
    }

    fn source(&self, letter: usize) -> usize {
        self.letters.iter().position(|&image| image as usize == letter).expect("letters are permuted")
    }
}

impl Phases {
    /// There are none if no subgroup splits the puzzle into two parts that are small enough.
    pub fn new(engine: &Engine, clock: Clock) -> Result<Option<Self>, Limit> {
        let degree = engine.model.goal.len();
        if degree > MAX_CELLS
            || engine.group.order().ln() < MIN_LN_BOARDS
            || engine.ln_boards() > 2.0 * MAX_LN_PHASE
        {
            return Ok(None);
        }
        // Where all cells mix freely a subgroup can only hold some pieces still, and a beam does better.
        let is_giant = engine.group.order().ln() + 1.0 > Order::factorial(degree).ln();
        let Some((powers, is_plain)) = powers::powers(engine.space.alphabet()).filter(|_| !is_giant) else {
            return Ok(None);
        };
        let (symmetries, silent) = (symmetries(engine, &powers), clock.subproblem());
        let model = &engine.model;
        let candidates = subgroup::candidates(engine, &powers, &symmetries, clock)?;
        let charted = candidates.iter().take_while(|_| clock.check().is_ok()).filter_map(|subgroup| {
            let first = subgroup.first_coordinates(model, &powers)?;
            Some((
                subgroup.letters,
                [first, subgroup.second_coordinates(model, &subset(&powers, subgroup.letters))?],
            ))
        });
        for (inside, coordinates) in charted.take(MAX_TRIED) {
            let Some(mut phases) = Self::through(inside, coordinates, engine, &powers, &symmetries, clock)?
            else {
                continue;
            };
            phases.is_exhaustive = is_plain && engine.model.is_distinct();
            let task = engine.trial(0);
            let mut meter = Meter::fixed(TRIAL_WORK, silent.untimed());
            let found = PhaseSearch::new(&phases, engine, &task).attempt(&mut meter, usize::MAX, 0)?;
            if let Some(word) = found {
                phases.is_unrivalled = word.length() as f64 <= UNRIVALLED * engine.least_length();
                return Ok(Some(phases));
            }
        }
        clock.check().map(|()| None)
    }

    fn through(
        inside: PowerSet,
        [first, second]: [Vec<PhaseCoordinate>; 2],
        engine: &Engine,
        powers: &[MovePower],
        symmetries: &[LetterSymmetry],
        clock: Clock,
    ) -> Result<Option<Self>, Limit> {
        let phase = |letters: Vec<MovePower>, coordinates| {
            let affordable = engine.scale.work / (STEP_WORK * letters.len() as f64);
            let entries = (ENTRIES_PER_PATTERN * engine.scale.pattern).min(affordable as usize);
            Phase::new(engine.space.alphabet(), letters, coordinates, entries, clock)
        };
        let (first, second) =
            rayon::join(|| phase(powers.to_vec(), first), || phase(subset(powers, inside), second));
        let Some((first, second)) = first?.zip(second?) else { return Ok(None) };
        let conjugate =
            |symmetry: &&LetterSymmetry| set_of(members(inside).map(|letter| symmetry.source(letter)));
        Ok(Some(Self {
            symmetries: symmetries.iter().unique_by(conjugate).cloned().collect(),
            suffixes: suffixes(engine, powers, inside),
            longest_ending: longest_ending(&second, clock)?,
            first,
            second,
            inside,
            is_exhaustive: false,
            is_unrivalled: false,
        }))
    }
}

fn subset(powers: &[MovePower], letters: PowerSet) -> Vec<MovePower> {
    members(letters).map(|letter| powers[letter].clone()).collect()
}

/// The symmetries of the letters that keep their costs, and keep identical pieces identical.
fn symmetries(engine: &Engine, powers: &[MovePower]) -> Vec<LetterSymmetry> {
    let goal = &engine.model.goal;
    let colours = goal.iter().unique().count();
    let keeps_colours = |cells: &Perm| {
        cells.images().iter().zip(goal).map(|(&to, own)| (own, goal[to as usize])).unique().count() == colours
    };
    let perms: Vec<SparsePerm> = powers.iter().map(|power| (&power.perm).into()).collect();
    let keeps_costs = |symmetry: &LetterSymmetry| {
        powers.iter().zip(&symmetry.letters).all(|(power, &image)| powers[image as usize].cost == power.cost)
    };
    symmetries_within(goal.len(), &perms, MAX_SYMMETRIES, &keeps_colours)
        .into_iter()
        .map(|(cells, letters)| LetterSymmetry { cells, letters })
        .filter(keeps_costs)
        .collect()
}

/// The empty suffix and the next shortest.
fn suffixes(engine: &Engine, powers: &[MovePower], inside: PowerSet) -> Vec<Suffix> {
    let successors = powers::successors(engine.space.alphabet(), powers);
    let mut all =
        vec![Suffix { letters: Vec::new(), cost: 0, inverse: Perm::identity(engine.model.goal.len()) }];
    // An ending may exchange identical pieces, and before a suffix those are not the ones in identical cells.
    let most = if engine.model.is_distinct() { SUFFIXES } else { 1 };
    let mut next = 0;
    while next < all.len() && all.len() < most {
        let Suffix { letters, cost, inverse } = all[next].clone();
        let allowed = letters.last().map_or(set_of(0..powers.len()) & !inside, |&last| successors[last]);
        all.extend(members(allowed).map(|letter| Suffix {
            letters: [&letters[..], &[letter]].concat(),
            cost: cost + powers[letter].cost,
            inverse: &powers[letter].perm.inverse() * &inverse,
        }));
        next += 1;
    }
    all
}

/// The greatest cost up to which endings are cheap to look for.
fn longest_ending(second: &Phase, clock: Clock) -> Result<usize, Limit> {
    let mut rng = crate::base::rng(0);
    let mut scrambled = || {
        let letters = (0..SCRAMBLE).map(|_| rng.random_range(0..second.letters.len() as u32) as usize);
        letters.fold(PhaseValues::default(), |values, letter| second.after(&values, letter))
    };
    let samples = (0..SAMPLES).map(|_| scrambled()).collect_vec();
    for cost in 1..=MAX_ENDING {
        clock.check()?;
        let mut nodes = 0;
        for &values in &samples {
            search::ending(second, values, cost, &mut nodes);
            if nodes > SAMPLES * ENDING_NODES {
                return Ok(cost - 1);
            }
        }
    }
    Ok(MAX_ENDING)
}
