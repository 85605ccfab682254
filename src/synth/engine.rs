//! The tables for one puzzle and goal, each built when it is first needed.

use std::sync::{Arc, OnceLock};

use itertools::Itertools;

use super::exact::{Proof, meet, travel_bound};
use super::heuristics::Heuristics;
use super::joins::Joins;
use super::minkwitz::Table;
use super::model::Model;
use super::optimal::aligned;
use super::phases::Phases;
use super::portfolio::Standing;
use super::task::{Candidate, Task};
use crate::base::board::Colour;
use crate::base::budget::Clock;
use crate::group::Group;
use crate::limits::MAX_LISTED_STEPS;
use crate::search::alphabet::{Alphabet, Letter};
use crate::search::ball::Ball;
use crate::search::ida::Ida;
use crate::search::pattern::Planner;
use crate::search::space::{Direction, Space};
use crate::{Limit, Metric, Progress, SparsePerm};

/// How large the tables are.
#[derive(Clone, Copy, Debug)]
pub(super) struct Scale {
    /// The bytes in the ball round the goal.
    pub ball: usize,
    /// The bytes in a pattern database.
    pub pattern: usize,
    /// The 3-cycles that are kept as words.
    pub words: usize,
    /// The work of a search without a time, and of the tables that improve with more.
    pub work: f64,
}

impl Scale {
    /// Tables and a search that take about a second in all on a small puzzle.
    pub const QUICK: Self = Self { ball: 1 << 25, pattern: 1 << 21, words: 1 << 15, work: 3e8 };
    /// Tables that take some seconds, for searches that are given a time.
    pub const AMPLE: Self = Self { ball: 1 << 29, pattern: 1 << 24, words: 1 << 19, work: 2e9 };
    /// For a subproblem that is met many times in one search.
    pub const SLIGHT: Self = Self { ball: 1 << 22, pattern: 1 << 16, words: 1 << 12, work: 1e7 };

    /// The same, or less if the tables would take more than about half of `memory`.
    pub fn within(self, memory: usize) -> Self {
        let (ball, pattern, words) =
            (self.ball.min(memory / 5), self.pattern.min(memory / 64), self.words.min(memory >> 12));
        Self { ball, pattern, words, ..self }
    }
}

/// The bytes in each ball of the first look, which settles easy questions before any table is built.
pub(super) const GLANCE: usize = 1 << 22;

#[derive(Debug)]
pub(super) struct Engine {
    pub model: Model,
    pub group: Group,
    /// The boards, with the letters of the metric.
    pub space: Arc<Space>,
    /// The letters of the step metric, in which words are built when they are not searched for.
    pub steps: Arc<Alphabet>,
    pub scale: Scale,
    goal: Vec<u8>,
    home: OnceLock<Ball>,
    pub planner: OnceLock<Arc<Planner>>,
    pub patterns: OnceLock<Ida>,
    heuristics: OnceLock<Heuristics>,
    chain: OnceLock<Table>,
    phases: OnceLock<Option<Phases>>,
    pub joins: OnceLock<Option<Joins>>,
}

/// The value in `cell`, built first if need be. One whose building was interrupted is not kept.
pub(super) fn shared<'a, T>(
    cell: &'a OnceLock<T>,
    clock: Clock,
    build: impl FnOnce() -> Result<T, Limit>,
) -> Result<&'a T, Limit> {
    if let Some(value) = cell.get() {
        return Ok(value);
    }
    clock.report(Progress::Stage("building tables"));
    let value = build()?;
    clock.check()?;
    Ok(cell.get_or_init(|| value))
}

impl Engine {
    pub fn new(
        moves: &[SparsePerm],
        goal: &[Colour],
        metric: Metric,
        scale: Scale,
        clock: Clock,
    ) -> Result<Self, Limit> {
        let model = Model::new(moves, goal, clock)?;
        let space = Arc::new(Space::new(model.alphabet(metric, clock)?, &model.goal, clock)?);
        let group = Group::new(model.goal.len(), model.moves.iter().cloned());
        group.prepare_within(clock)?;
        Ok(Self {
            group,
            steps: if metric == Metric::Step {
                space.alphabet().clone()
            } else {
                model.alphabet(Metric::Step, clock)?
            },
            goal: space.pack(&model.goal),
            model,
            space,
            scale,
            home: OnceLock::new(),
            planner: OnceLock::new(),
            patterns: OnceLock::new(),
            heuristics: OnceLock::new(),
            chain: OnceLock::new(),
            phases: OnceLock::new(),
            joins: OnceLock::new(),
        })
    }

    /// An estimate of the natural logarithm of the number of boards, exact if all pieces differ.
    pub fn ln_boards(&self) -> f64 {
        let alike = self.model.goal.iter().counts().into_values().sorted();
        let swaps: f64 = alike.flat_map(|count| 2..=count).map(|factor| (factor as f64).ln()).sum();
        (self.group.order().ln() - swaps).max(self.group.order().ln() / 4.0)
    }

    /// The length that counting shows most words to need.
    pub fn least_length(&self) -> f64 {
        self.ln_boards() / (self.space.alphabet().len() as f64).max(2.0).ln()
    }

    /// At least the number of original points at which a packed board differs from the goal.
    pub fn misses(&self, board: &[u8]) -> usize {
        let cells = 0..self.model.goal.len();
        let wrong = cells.filter(|&cell| self.space.shade(board, cell) != self.space.shade(&self.goal, cell));
        wrong.map(|cell| self.model.weight(cell)).sum()
    }

    /// Ends the word at the first board that is near enough to the goal.
    pub fn trim(&self, task: &Task, spelling: &Alphabet, word: &mut Vec<Letter>) {
        let (mut board, mut lifted) = (task.board.clone(), Vec::new());
        let mut misses = self.misses(&self.space.pack(&board));
        for (at, &letter) in word.iter().enumerate() {
            if misses <= task.slack {
                return word.truncate(at);
            }
            let wrong = |board: &[Colour]| {
                let cells = spelling.perm(letter).support().map(|cell| cell as usize);
                cells
                    .filter(|&cell| board[cell] != self.model.goal[cell])
                    .map(|cell| self.model.weight(cell))
                    .sum::<usize>()
            };
            misses -= wrong(&board);
            spelling.apply(letter, &mut board, &mut lifted);
            misses += wrong(&board);
        }
    }

    /// The same for a word in any form.
    pub fn trimmed(&self, task: &Task, word: Candidate) -> Candidate {
        let alphabet = self.space.alphabet();
        if task.slack == 0 {
            return word;
        }
        let Some(mut letters) = word.letters(&self.steps, MAX_LISTED_STEPS) else { return word };
        self.trim(task, &self.steps, &mut letters);
        let trimmed = Candidate::from_letters(alphabet, &self.steps, &letters);
        if trimmed.cost < word.cost { trimmed } else { word }
    }

    /// A uniformly random board, on which a method can be tried before it is trusted.
    pub fn trial(&self, seed: u64) -> Task {
        Task::new(&self.model, self.group.random(&mut crate::base::rng(seed)), 0)
    }

    /// Records what an exact search found. It bounds nothing if some letters were left out.
    pub fn record(&self, proof: Proof, standing: &mut Standing, clock: Clock) {
        let alphabet = self.space.alphabet();
        let bound = proof.as_ref().map_or_else(|&bound| bound, Vec::len);
        standing.bound = standing.bound.max(if alphabet.is_complete() { bound } else { bound.min(1) });
        if let Ok(word) = proof {
            standing.offer(Candidate::from_letters(alphabet, alphabet, &word), clock);
        }
    }

    /// Meets in the middle with balls of at most `bytes` each.
    pub fn meet(&self, task: &Task, home: Option<&Ball>, bytes: usize, clock: Clock) -> Proof {
        meet(
            &self.space,
            &self.space.pack(&task.board),
            home,
            Ball::capacity(&self.space, bytes).max(2),
            clock,
        )
    }

    /// Settles an easy question without any table, and bounds a hard one.
    pub fn glance(&self, task: &Task, standing: &mut Standing, clock: Clock) {
        self.record(self.meet(task, None, GLANCE.min(self.scale.ball), clock), standing, clock);
        if !standing.is_settled() {
            let bound = standing.bound.max(travel_bound(&self.space, &task.board));
            self.record(Err(aligned(bound, self.parity(task))), standing, clock);
        }
    }

    /// The ball round the goal.
    pub fn home(&self, clock: Clock) -> Result<&Ball, Limit> {
        shared(&self.home, clock, || {
            let ball = Ball::new(&self.space, Direction::Backward, [&self.goal[..]]);
            Ok(ball.grown(&self.space, Ball::capacity(&self.space, self.scale.ball), clock))
        })
    }

    pub fn chain(&self, clock: Clock) -> Result<&Table, Limit> {
        shared(&self.chain, clock, || {
            // Where joins are likely to win, these tables are only a fallback.
            let has_joins = self.home.get().is_some_and(|home| Joins::plan(self, home).is_some());
            let work = if has_joins { self.scale.work.min(Scale::QUICK.work) } else { self.scale.work };
            Table::new(&self.steps, &self.group, work / 2.0, clock)
        })
    }

    pub fn phases(&self, clock: Clock) -> Result<Option<&Phases>, Limit> {
        Ok(shared(&self.phases, clock, || Phases::new(self, clock))?.as_ref())
    }

    pub fn heuristics(&self, clock: Clock) -> Result<&Heuristics, Limit> {
        shared(&self.heuristics, clock, || Heuristics::new(self, clock))
    }
}
