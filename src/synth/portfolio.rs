//! Racing the methods: all get a little, and the leaders get the rest.

use super::task::Candidate;
use crate::base::budget::Clock;
use crate::base::meter::Meter;
use crate::{Limit, Progress};

/// A way of finding words that does better when given more.
pub(super) trait Method {
    /// Looks for a word shorter than `known`; a longer one is still of interest.
    fn attempt(&mut self, meter: &mut Meter, known: usize, seed: u64) -> Result<Option<Candidate>, Limit>;
}

/// The share of what is left that each heat takes, split among the methods still in the race.
const HEATS: [f64; 2] = [0.012, 0.12];

/// The share of what is left that an attempt of the final takes. The margin absorbs an overrun.
const FINAL: f64 = 0.9;

/// The most attempts in the final. Each has a tenth of the one before, unless that ended early.
const FINAL_ATTEMPTS: u64 = 16;

/// How much longer than the leader's a method's word may be after the first heat.
const TOLERANCE: f64 = 1.4;

/// The best word so far and the best proved bound.
#[derive(Default)]
pub(super) struct Standing {
    pub best: Option<Candidate>,
    pub bound: usize,
    /// The length of a word that another search holds. Only shorter ones are progress.
    pub rival: Option<usize>,
}

impl Standing {
    pub fn known(&self) -> usize {
        self.best.as_ref().map_or(usize::MAX, Candidate::length)
    }

    pub fn is_settled(&self) -> bool {
        self.known() <= self.bound
    }

    pub fn offer(&mut self, candidate: Candidate, clock: Clock) {
        if self.best.as_ref().is_none_or(|best| candidate.cost < best.cost) {
            clock.report(Progress::Best(candidate.length().min(self.rival.unwrap_or(usize::MAX)) as u64));
            self.best = Some(candidate);
        }
    }

    /// Runs one attempt. Until there is a word only `patient`, which has no deadline, can stop it.
    pub fn attempt(
        &mut self,
        method: &mut dyn Method,
        meter: &mut Meter,
        patient: Clock,
        seed: u64,
    ) -> Result<usize, Limit> {
        let clock = if self.best.is_some() || self.rival.is_some() { meter.clock } else { patient };
        let found = meter.on_clock(clock, |meter| method.attempt(meter, self.known(), seed))?;
        let length = found.as_ref().map_or(usize::MAX, Candidate::length);
        if let Some(candidate) = found {
            self.offer(candidate, clock);
        }
        Ok(length)
    }
}

/// The methods in a race, each with the length of its best word.
pub(super) struct Race<'a> {
    entrants: Vec<(usize, Box<dyn Method + 'a>)>,
    attempts: u64,
}

impl<'a> Race<'a> {
    pub fn new(methods: Vec<Box<dyn Method + 'a>>) -> Self {
        Self { entrants: methods.into_iter().map(|method| (usize::MAX, method)).collect(), attempts: 0 }
    }

    pub fn enter(&mut self, method: Box<dyn Method + 'a>) {
        self.entrants.push((usize::MAX, method));
    }

    /// Gives each method its part of `share`, and ranks them.
    fn round(
        &mut self,
        share: f64,
        standing: &mut Standing,
        meter: &mut Meter,
        patient: Clock,
    ) -> Result<(), Limit> {
        let share = share / self.entrants.len() as f64;
        for (record, method) in &mut self.entrants {
            if standing.is_settled() {
                break;
            }
            self.attempts += 1;
            match meter.part(share, |meter| standing.attempt(&mut **method, meter, patient, self.attempts)) {
                Ok(length) => *record = length.min(*record),
                Err(Limit::Memory | Limit::Cap(_)) => {}
                Err(limit) => return Err(limit),
            }
        }
        self.entrants.sort_by_key(|entrant| entrant.0);
        Ok(())
    }

    pub fn first_heat(
        &mut self,
        standing: &mut Standing,
        meter: &mut Meter,
        patient: Clock,
    ) -> Result<(), Limit> {
        self.round(HEATS[0], standing, meter, patient)
    }

    /// For a method of which a heat tells little: a lone entrant goes straight to the final.
    pub fn walk_over(
        &mut self,
        standing: &mut Standing,
        meter: &mut Meter,
        patient: Clock,
    ) -> Result<(), Limit> {
        self.round(if self.entrants.len() == 1 { FINAL } else { HEATS[0] }, standing, meter, patient)
    }

    pub fn finish(
        &mut self,
        standing: &mut Standing,
        meter: &mut Meter,
        patient: Clock,
    ) -> Result<(), Limit> {
        if meter.is_nearly_spent() && standing.best.is_some() {
            return Ok(());
        }
        // A method that has found nothing yet may only need more room.
        let longest = self.entrants.first().map_or(0, |leader| leader.0) as f64 * TOLERANCE;
        self.entrants.retain(|entrant| entrant.0 == usize::MAX || entrant.0 as f64 <= longest);
        self.round(HEATS[1], standing, meter, patient)?;
        self.entrants.truncate(1);
        for _ in 0..FINAL_ATTEMPTS {
            if meter.is_nearly_spent() {
                break;
            }
            self.round(FINAL, standing, meter, patient)?;
        }
        Ok(())
    }
}
