//! Pattern databases that grow with the questions asked of them.
//!
//! Larger tables are built once the search has spent, or is about to spend, as long as building them takes.
//! What a round finds does not depend on the tables, so all the questions of a batch count toward that.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::engine::Engine;
use super::task::Task;
use crate::base::budget::Clock;
use crate::search::hashed::{HashedTable, MAX_BASE};
use crate::search::ida::{Ida, Round, Wanted};
use crate::search::pattern::{Plan, Planner};
use crate::{Limit, Point, Progress};

/// The bytes in the smallest table, and how many times larger each is than the one before.
const FIRST_BYTES: usize = 1 << 17;
const STEP: usize = 8;

/// The sixteenths of the memory that the largest table takes. The rest is for its coordinates, the lesser
/// patterns, and the balls that meet in the middle.
const TOP_SIXTEENTHS: usize = 13;

/// The nodes that take as long as building a byte of a table, and as reading one from a store.
const BUILDING_NODES: f64 = 0.35;
const READING_NODES: f64 = 0.01;

/// A table that a store will keep serves later runs too, so it is built this much sooner.
const KEPT_DISCOUNT: f64 = 0.2;

/// A table is built only if it has this many times the entries of the last.
const LEAST_GAIN: f64 = 2.5;

/// A hashed table is added if it would have this many times the entries of the first pattern, whose entries tell more.
const HASHED_LEAD: f64 = 8.0;

/// The last round is the one that counts, and it usually ends after about this share.
const FINAL_SHARE: f64 = 0.4;

#[derive(Debug, Default)]
pub(super) struct Ladder(Mutex<Climbed>);

#[derive(Debug, Default)]
struct Climbed {
    tables: Option<Arc<Ida>>,
    /// The entries in the largest of them.
    entries: f64,
    /// The largest size that has been considered, and the nodes visited since.
    bytes: usize,
    spent: f64,
    /// Whether another thread is building. No lock is held meanwhile, since rayon may run a second question
    /// on the thread that waits for the first.
    is_building: bool,
    /// The largest size that the store has, once that has been asked.
    stored: Option<Option<usize>>,
}

impl Ladder {
    fn climbed(&self) -> MutexGuard<'_, Climbed> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Runs a whole round. `expected` is the number of nodes that it would take, as far as is known.
    pub fn round(
        &self,
        engine: &Engine,
        task: &Task,
        wanted: Wanted,
        mut expected: f64,
        clock: Clock,
    ) -> Result<Round, Limit> {
        loop {
            let next = self.next_size(engine, clock)?;
            let climbed = self.climbed();
            let (tables, is_building) = (climbed.tables.clone(), climbed.is_building);
            let affordable =
                next.filter(|_| !is_building).map_or(f64::INFINITY, |next| next.1 - climbed.spent);
            drop(climbed);
            let likely = if wanted.most == 1 { FINAL_SHARE * expected } else { expected };
            let tables = match tables {
                Some(tables) if likely < affordable => tables,
                None if is_building || next.is_none() => Arc::new(build(engine, sizes(clock)[0], clock)?),
                tables => {
                    drop(tables);
                    expected /= self.climb(engine, next.map_or(0, |next| next.0), clock)?;
                    continue;
                }
            };
            clock.report(Progress::Stage("searching"));
            let round =
                tables.start(&task.board, &task.assignment).search(wanted, expected, affordable, clock)?;
            self.climbed().spent += round.nodes as f64;
            if !round.overran {
                return Ok(round);
            }
        }
    }

    /// The size to move on to, and the nodes that it costs.
    fn next_size(&self, engine: &Engine, clock: Clock) -> Result<Option<(usize, f64)>, Limit> {
        let (current, stored) = {
            let climbed = self.climbed();
            (climbed.bytes, climbed.stored)
        };
        let mut larger = sizes(clock).into_iter().filter(|&bytes| bytes > current);
        let Some(next) = larger.next() else { return Ok(None) };
        if clock.store().is_none() {
            return Ok(Some((next, next as f64 * BUILDING_NODES)));
        }
        let planner = engine.planner(clock)?;
        let stored =
            stored.unwrap_or_else(|| larger.rev().chain([next]).find(|&size| planner.is_stored(size, clock)));
        self.climbed().stored = Some(stored);
        let built = (next, next as f64 * BUILDING_NODES * KEPT_DISCOUNT);
        let read = stored.filter(|&size| size > current).map(|size| (size, size as f64 * READING_NODES));
        Ok(Some(read.filter(|read| read.1 < built.1).unwrap_or(built)))
    }

    /// Moves on to tables of this size, if they are much larger. Returns how many times larger they are.
    fn climb(&self, engine: &Engine, bytes: usize, clock: Clock) -> Result<f64, Limit> {
        if std::mem::replace(&mut self.climbed().is_building, true) {
            return Ok(1.0);
        }
        let gain = self.replace_tables(engine, bytes, clock);
        self.climbed().is_building = false;
        gain
    }

    fn replace_tables(&self, engine: &Engine, bytes: usize, clock: Clock) -> Result<f64, Limit> {
        clock.report(Progress::Stage("choosing tables"));
        let planner = engine.planner(clock)?;
        let plans = planner.plans(bytes, clock)?;
        let entries = plans.first().map_or(1.0, |plan| plan.entries);
        let hashed = hashed_plan(engine, entries, bytes, clock)?;
        let (entries, mut climbed) = (hashed.as_ref().map_or(entries, |plan| plan.1 as f64), self.climbed());
        let gain = entries / climbed.entries.max(1.0);
        if climbed.tables.is_some() && gain < LEAST_GAIN {
            (climbed.bytes, climbed.spent) = (bytes, 0.0);
            return Ok(1.0);
        }
        // The old tables are freed before the new take their memory. If this fails, the climb starts again.
        *climbed = Climbed { is_building: true, ..Climbed::default() };
        drop(climbed);
        clock.report(Progress::Stage("building tables"));
        let mut tables = build_planned(planner, plans, bytes, clock)?;
        let hash = |(base, len)| HashedTable::new(engine.space.alphabet(), base, len, clock);
        tables.hashed = hashed.map(hash).transpose()?;
        let mut climbed = self.climbed();
        (climbed.tables, climbed.entries, climbed.bytes) = (Some(Arc::new(tables)), entries, bytes);
        Ok(gain.max(1.0))
    }
}

/// The base and the entries of a hashed table, if the group has a short base and no pattern that fills `bytes`.
fn hashed_plan(
    engine: &Engine,
    pattern_entries: f64,
    bytes: usize,
    clock: Clock,
) -> Result<Option<(Vec<Point>, usize)>, Limit> {
    let (alphabet, ln_order) = (engine.space.alphabet(), engine.group.order().ln());
    // The patterns and the images of each letter and its inverse take their room first.
    let images = 2.0 * (size_of::<Point>() * alphabet.len()) as f64 * alphabet.degree() as f64;
    let entries = (bytes as f64 - pattern_entries - images).min(ln_order.exp());
    if entries < HASHED_LEAD * pattern_entries
        || !engine.model.is_distinct()
        || ln_order > MAX_BASE as f64 * (alphabet.degree() as f64).ln()
    {
        return Ok(None);
    }
    let base: Vec<_> = engine.group.base_within(clock)?.into_iter().map(|level| level.0).collect();
    Ok((base.len() <= MAX_BASE).then_some((base, entries as usize)))
}

/// Patterns of about `bytes`.
pub(super) fn build(engine: &Engine, bytes: usize, clock: Clock) -> Result<Ida, Limit> {
    let planner = engine.planner(clock)?;
    build_planned(planner, planner.plans(bytes, clock)?, bytes, clock)
}

/// A plan's size is an estimate, so a table may pass it where there is room. Where there is none, smaller plans
/// are made, and at the worst there are no patterns.
fn build_planned(
    planner: &Arc<Planner>,
    mut plans: Vec<Plan>,
    mut bytes: usize,
    clock: Clock,
) -> Result<Ida, Limit> {
    let most = bytes.saturating_mul(4).min(clock.memory() / 16 * (TOP_SIXTEENTHS + 1)).max(2 * FIRST_BYTES);
    loop {
        match Ida::new(planner.clone(), &plans, most, clock) {
            Err(Limit::Work) => bytes /= 2,
            built => return built,
        }
        plans = planner.plans(bytes, clock)?;
    }
}

/// The sizes of table, in bytes and in order.
fn sizes(clock: Clock) -> Vec<usize> {
    let top = clock.memory() / 16 * TOP_SIXTEENTHS;
    let steps = std::iter::successors(Some(FIRST_BYTES), |bytes| bytes.checked_mul(STEP));
    steps.take_while(|&bytes| bytes < top / 2).chain([top]).collect()
}
