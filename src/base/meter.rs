//! The meter of work. It spreads a budget over a search, the same way whether it is a time or a fixed amount of work.

use std::time::Duration;

use web_time::Instant;

use crate::Limit;
use crate::base::budget::Clock;

/// Until this much has been measured, a unit of work is taken to last a nanosecond.
const PRIOR: f64 = 1e6;

/// The clock is read once in this much work, which hides its cost and still heeds it within a millisecond.
const WORK_PER_CHECK: f64 = 65_536.0;

/// A budget in units of work, each about a nanosecond of one core.
///
/// A method that can narrow its search and still finish calls [`spend`](Self::spend), and only the clock
/// stops it. One that cannot calls [`charge`](Self::charge), which also fails when the work is used up.
#[derive(Clone, Copy)]
pub(crate) struct Meter<'a> {
    pub clock: Clock<'a>,
    budget: Share,
    spent: f64,
    /// What had been spent when `charge` last read the clock.
    checked: f64,
}

#[derive(Clone, Copy)]
enum Share {
    Work(f64),
    Time(Instant, Duration),
}

impl<'a> Meter<'a> {
    pub fn fixed(work: f64, clock: Clock<'a>) -> Self {
        Self { clock, budget: Share::Work(work), spent: 0.0, checked: 0.0 }
    }

    pub fn timed(time: Duration, clock: Clock<'a>) -> Self {
        Self { clock, budget: Share::Time(Instant::now(), time), spent: 0.0, checked: 0.0 }
    }

    /// This much work, unless the clock has a time, which then is the only cap.
    pub fn unless_timed(work: f64, clock: Clock<'a>) -> Self {
        Self::fixed(if clock.remaining().is_some() { f64::INFINITY } else { work }, clock)
    }

    pub fn is_timed(&self) -> bool {
        matches!(self.budget, Share::Time(..))
    }

    /// The work that is left.
    pub fn allowance(&self) -> f64 {
        match self.budget {
            Share::Work(work) => (work - self.spent).max(0.0),
            Share::Time(start, time) => {
                let elapsed = start.elapsed();
                let speed = (self.spent + PRIOR) / (elapsed.as_nanos() as f64 + PRIOR);
                time.saturating_sub(elapsed).as_nanos() as f64 * speed
            }
        }
    }

    /// Records work done, and fails if the clock has stopped.
    pub fn spend(&mut self, work: f64) -> Result<(), Limit> {
        self.spent += work;
        self.clock.check()
    }

    /// Records work done, and fails if a fixed amount is used up or the clock has stopped. It is cheap
    /// enough to call for every node.
    pub fn charge(&mut self, work: f64) -> Result<(), Limit> {
        self.spent += work;
        if matches!(self.budget, Share::Work(allowed) if self.spent > allowed) {
            return Err(Limit::Work);
        }
        if self.spent - self.checked < WORK_PER_CHECK {
            return Ok(());
        }
        self.checked = self.spent;
        self.clock.check()
    }

    /// Runs `stage` on this share of what is left.
    pub fn part<T>(&mut self, share: f64, stage: impl FnOnce(&mut Self) -> T) -> T {
        let mut part = match self.budget {
            Share::Work(_) => Self::fixed(self.allowance() * share, self.clock),
            Share::Time(start, time) => {
                Self::timed(time.saturating_sub(start.elapsed()).mul_f64(share), self.clock)
            }
        };
        let result = stage(&mut part);
        self.spent += part.spent;
        result
    }

    /// Runs `stage` on what is left, stopped by another clock.
    pub fn on_clock<T>(&mut self, clock: Clock, stage: impl FnOnce(&mut Meter) -> T) -> T {
        let mut same = Meter { clock, ..*self };
        let result = stage(&mut same);
        self.spent = same.spent;
        result
    }

    /// Whether too little is left for another attempt to beat those before it.
    pub fn is_nearly_spent(&self) -> bool {
        self.allowance() <= self.spent / 6.0
    }
}
