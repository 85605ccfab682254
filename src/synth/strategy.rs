//! The order in which the methods are tried, and the share of the budget that each gets.

use itertools::Itertools;

use super::cycles::Cycles;
use super::descent::Descent;
use super::engine::{Engine, GLANCE, Scale, shared};
use super::heuristics::Heuristics;
use super::joins::{JoinEnd, Joins};
use super::minkwitz::Sifting;
use super::phases::PhaseSearch;
use super::portfolio::{Method, Race, Standing};
use super::shorten::shorten;
use super::task::{Candidate, Task};
use crate::base::budget::Clock;
use crate::base::meter::Meter;
use crate::{Budget, Limit, Metric, Progress};

/// The natural logarithm of the most boards for which a proof of the shortest word is attempted unasked.
const MAX_LN_PROVABLE: f64 = 33.0;

/// The most cells for the same. Patterns on more take longer to build than they can repay.
const MAX_PROVABLE_CELLS: usize = 256;

/// The share of a search that goes to that proof.
const PROOF_SHARE: f64 = 0.5;

/// The share of an untimed search that two phases take where they have no rival. More would gain very little.
const UNTIMED_PHASES_SHARE: f64 = 0.35;

/// Joins are used where a first heat's word is this many times as long as theirs, which is more than the other
/// methods make up later. They then get this share of a search.
const JOINS_LEAD: f64 = 1.3;
const JOINS_SHARE: f64 = 0.85;

/// The share of a search that is kept for short cuts: the first, or the second if a trial finds some.
const SHORTENING_SHARES: [f64; 2] = [0.02, 0.25];

/// The share of that which each round takes, and one over the share of a word that a trial must save.
const ROUND_SHARE: f64 = 0.6;
const FRUITFUL: usize = 25;

/// The longest word in which short cuts are looked for.
const MAX_SHORTENED: usize = 1 << 16;

impl Engine {
    /// Improves the standing until the budget is spent. Unless it fails, there is a word at the end.
    pub fn improve(&self, task: &Task, standing: &mut Standing, budget: &Budget) -> Result<(), Limit> {
        let patient = budget.untimed();
        if self.prepare(task, standing, patient)? {
            return Ok(());
        }
        let meter = match budget.time() {
            Some(time) => Meter::timed(time, budget.start()),
            None => Meter::fixed(self.scale.work, patient),
        };
        self.race(task, standing, meter, patient)
    }

    /// Tries the exact methods and returns whether they settle the question. If not, it builds the tables that
    /// [`race`](Self::race) needs, so that they cost none of its time.
    pub fn prepare(&self, task: &Task, standing: &mut Standing, patient: Clock) -> Result<bool, Limit> {
        if self.solve_exactly(task, standing, patient)? {
            return Ok(true);
        }
        if self.is_provable(task) {
            self.patterns(patient)?;
        }
        if !self.phases(patient)?.is_some_and(|phases| phases.is_unrivalled) {
            if self.heuristics(patient)?.cycles.is_none() {
                self.chain(patient)?;
            }
            self.joins(patient)?;
        }
        Ok(false)
    }

    /// The lists for joins, if on a trial they beat the other methods.
    fn joins(&self, clock: Clock) -> Result<Option<&Joins>, Limit> {
        let build = || {
            let Some(plan) = Joins::plan(self, self.home(clock)?) else { return Ok(None) };
            let (task, mut rival, silent) = (self.trial(0), Standing::default(), clock.subproblem());
            let meter = || Meter::fixed(self.scale.work, silent.untimed());
            self.first_heat(&task, &mut rival, &mut meter(), silent.untimed())?;
            let is_better = |length: f64| length * JOINS_LEAD < rival.known() as f64;
            if !is_better(plan.length) {
                return Ok(None);
            }
            let joins = Joins::new(self, &plan, clock)?;
            let found = joins.search(self, &task, &mut meter(), JoinEnd::First)?;
            Ok(found.is_some_and(|word| is_better(word.length() as f64)).then_some(joins))
        };
        Ok(shared(&self.joins, clock, build)?.as_ref())
    }

    /// Enters the methods that improve by degrees, and gives each a little of the meter.
    fn first_heat<'a>(
        &'a self,
        task: &'a Task,
        standing: &mut Standing,
        meter: &mut Meter,
        patient: Clock,
    ) -> Result<Race<'a>, Limit> {
        let (home, Heuristics { energies, cycles, is_gated }) =
            (self.home(patient)?, self.heuristics(patient)?);
        let descent =
            |energy| Box::new(Descent::new(self, task, energy, home, cycles.as_ref())) as Box<dyn Method>;
        let sifting =
            || Ok(Box::new(Sifting { table: self.chain(patient)?, alphabet: self.space.alphabet(), task }));
        let mut race = Race::new(energies.iter().map(Some).pad_using(1, |_| None).map(descent).collect());
        if cycles.is_none() {
            race.enter(sifting()?);
        }
        if let Some(phases) = self.phases(patient)? {
            race.enter(Box::new(PhaseSearch::new(phases, self, task)));
        }
        // Gates need a wide beam, and annealing a long run.
        if *is_gated || cycles.as_ref().is_some_and(Cycles::anneals_most) {
            race.walk_over(standing, meter, patient)?;
        } else {
            race.first_heat(standing, meter, patient)?;
        }
        if standing.best.is_none() {
            race.enter(sifting()?);
            race.first_heat(standing, meter, patient)?;
        }
        Ok(race)
    }

    /// Races the methods until the meter is spent. Until there is a word, only `patient` can stop them.
    pub fn race(
        &self,
        task: &Task,
        standing: &mut Standing,
        mut meter: Meter,
        patient: Clock,
    ) -> Result<(), Limit> {
        let patterns = self.is_provable(task).then(|| self.patterns(patient)).transpose()?;
        patient.report(Progress::Stage("searching"));
        if let Some(phases) = self.phases(patient)?.filter(|phases| phases.is_unrivalled) {
            let mut search = PhaseSearch::new(phases, self, task);
            let most = if meter.is_timed() { 1.0 } else { UNTIMED_PHASES_SHARE };
            let share = if patterns.is_some() { most.min(1.0 - PROOF_SHARE) } else { most };
            meter.part(share, |meter| standing.attempt(&mut search, meter, patient, 0))?;
            standing.bound = standing.bound.max(search.bound().min(standing.known()));
            if standing.best.is_some() {
                if let Some(patterns) = patterns {
                    self.prove(patterns, task, standing, &mut meter);
                }
                return Ok(());
            }
        }
        let mut race = self.first_heat(task, standing, &mut meter, patient)?;
        if let Some(joins) = self.joins(patient)? {
            let found = meter.part(JOINS_SHARE, |meter| joins.search(self, task, meter, JoinEnd::Spent))?;
            if let Some(word) = found {
                standing.offer(word, meter.clock);
            }
        }
        if let Some(patterns) = patterns {
            meter.part(PROOF_SHARE, |meter| self.prove(patterns, task, standing, meter));
        }
        let fruitful = meter.part(SHORTENING_SHARES[0] / 2.0, |meter| self.shorten(task, standing, meter));
        let share = 1.0 - SHORTENING_SHARES[usize::from(fruitful)];
        if standing.best.is_none() || !meter.is_nearly_spent() {
            meter.part(share, |meter| race.finish(standing, meter, patient))?;
        }
        self.shorten(task, standing, &mut meter);
        if standing.best.is_some() { Ok(()) } else { Err(Limit::Memory) }
    }

    /// Meets in the middle, first without tables and then with the ball round the goal. Returns whether
    /// that settles the question.
    fn solve_exactly(&self, task: &Task, standing: &mut Standing, clock: Clock) -> Result<bool, Limit> {
        self.glance(task, standing, clock);
        self.prove_early(task, standing, clock)?;
        if !standing.is_settled() || task.slack > 0 {
            let home = self.home(clock)?;
            let is_within_reach = self.ln_boards() < 2.0 * (home.len() as f64).ln() + 2.0;
            let bytes = if is_within_reach { 4 * Scale::QUICK.ball } else { GLANCE };
            self.record(self.meet(task, Some(home), bytes.min(self.scale.ball), clock), standing, clock);
        }
        if task.slack > 0 {
            // These bounds hold for the goal itself, not for its neighbourhood.
            standing.bound = 0;
        }
        Ok(standing.is_settled())
    }

    fn is_provable(&self, task: &Task) -> bool {
        task.slack == 0
            && self.space.alphabet().is_complete()
            && self.ln_boards() < MAX_LN_PROVABLE
            && self.model.goal.len() <= MAX_PROVABLE_CELLS
    }

    /// Looks for short cuts in the best word, again after each success. Returns whether they saved much.
    pub fn shorten(&self, task: &Task, standing: &mut Standing, meter: &mut Meter) -> bool {
        let (alphabet, before) = (self.space.alphabet(), standing.known());
        while !standing.is_settled()
            && alphabet.metric() != Metric::Forward
            && let Some(word) = standing.best.as_ref().and_then(|best| best.letters(alphabet, MAX_SHORTENED))
        {
            let known = standing.known();
            let mut word = meter.part(ROUND_SHARE, |meter| shorten(&self.space, &task.board, &word, meter));
            self.trim(task, alphabet, &mut word);
            standing.offer(Candidate::from_letters(alphabet, alphabet, &word), meter.clock);
            if standing.known() == known {
                break;
            }
        }
        before - standing.known() > before / FRUITFUL
    }
}
