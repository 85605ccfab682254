//! Words, solutions and lists of commutators.

use std::cell::OnceCell;
use std::sync::Arc;

use num_bigint::BigUint;
use serde::{Serialize, Serializer};

use super::{Cell, StepRow, json};
use crate::limits::MAX_LISTED_STEPS;
use crate::method::Method;
use crate::{Board, Expression, Metric, PointNames, Puzzle, Slide};

/// A replayed word or solution, for any kind of puzzle.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct WordAnswer {
    /// The single steps, in the order in which they are made.
    pub moves: StepList,
    /// The cost in the metric.
    #[serde(serialize_with = "json::integer")]
    pub length: BigUint,
    /// The same word in the language.
    pub expression: String,
    /// Whether it is proved that no word is shorter.
    pub optimal: bool,
    /// No word costs less than this.
    #[serde(serialize_with = "json::integer")]
    pub lower_bound: BigUint,
    /// The finishing moves that then solve the board, if any were allowed. They are no part of the word.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub finish: Option<String>,
    /// All the words, if they were asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub all: Option<Vec<String>>,
    /// The commutators, each with its set-up, if they were asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub factors: Option<Vec<Performed>>,
    /// The word for another tool if that was asked for, or the moves of a contact puzzle by their letters.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub notation: Option<String>,
    /// For slides, the tile that is pushed in each move.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tiles: Option<String>,
    /// On a tray, the way that the tiles go in each move.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub directions: Option<String>,
    /// The hole's tours, if commutators were asked of a sliding puzzle.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tours: Option<Vec<TourRow>>,
    /// The steps of the word that was given to be shortened.
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "json::optional_integer")]
    pub given_steps: Option<BigUint>,
    /// The steps, if the solution follows the puzzle's method.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub steps: Option<Vec<StepRow>>,
    /// The slides that come before those steps, to bring the holes home.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub approach: Option<String>,
    /// The board on which the word is played, unless that is the goal.
    #[serde(skip)]
    pub(crate) start: Option<Board>,
    /// The word as it is played: commutators in full.
    #[serde(skip)]
    pub(crate) played: Route,
    /// What `length` counts, such as "turn".
    #[serde(skip)]
    pub(crate) unit: &'static str,
    #[serde(skip)]
    pub(crate) wording: Wording,
    #[serde(skip)]
    pub(crate) listing: Listing,
}

/// What the text shows of a list of words beyond the words.
#[derive(Clone, Debug, Default)]
pub(crate) struct Listing {
    /// The length of each, and its finishing moves. Either is empty if it is not known.
    pub lengths: Vec<BigUint>,
    pub finishes: Vec<String>,
    /// The length up to which words were listed, if the list goes past the shortest.
    pub max: Option<usize>,
    /// Whether it ended at the count that was asked for.
    pub is_cut: bool,
}

/// Moves of either kind.
#[derive(Clone, Debug)]
pub(crate) enum Route {
    Word(Arc<Expression>),
    Slides(Arc<[Slide]>),
}

/// What the text of a [`WordAnswer`] shows beyond its JSON.
#[derive(Clone, Debug)]
pub(crate) enum Wording {
    Word,
    /// A product of commutators, with the word that it cancels to and why it has bare moves, if it has.
    Commutators {
        cancelled: String,
        why_bare: Option<&'static str>,
    },
    /// Slides, with those that follow the last whole tour.
    Slides {
        after_tours: Vec<Slide>,
    },
    /// The steps of this method, and for a sliding puzzle its moves under their names in the language.
    Method(Arc<Method>, Option<crate::Moves>),
    /// Contact moves: for each run of one piece its notation, the board after it and where the piece rests.
    Diagrams(Vec<(String, Board, usize)>),
}

/// The steps of a word, such as `H1'` or `5>6`. They are spelt only when they are read, since there may be
/// millions. In JSON they are a list, or null past [`MAX_LISTED_STEPS`].
#[derive(Clone, Debug)]
pub struct StepList {
    pub(crate) route: Route,
    pub(crate) puzzle: Arc<Puzzle>,
}

impl StepList {
    /// The steps, unless there are too many to list.
    pub fn iter(&self) -> Option<Box<dyn Iterator<Item = String> + '_>> {
        match &self.route {
            Route::Word(word) => {
                let moves = self.puzzle.moves()?;
                Some(Box::new(word.steps()?.into_iter().map(|step| step.name(moves))))
            }
            Route::Slides(slides) if slides.len() > MAX_LISTED_STEPS => None,
            Route::Slides(slides) => {
                Some(Box::new(slides.iter().map(|slide| slide.name(self.puzzle.names()))))
            }
        }
    }
}

impl Serialize for StepList {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        // Spelling millions of steps afresh would outlast the second that a time-out or Ctrl-C allows.
        if let (Route::Word(word), Some(moves)) = (&self.route, self.puzzle.moves())
            && let Some(steps) = word.steps()
        {
            let names = vec![[OnceCell::new(), OnceCell::new()]; moves.names().len()];
            return serializer.collect_seq(steps.iter().map(|step| {
                names[step.index as usize][usize::from(step.inverted)].get_or_init(|| step.name(moves))
            }));
        }
        match self.iter() {
            Some(steps) => serializer.collect_seq(steps),
            None => serializer.serialize_none(),
        }
    }
}

impl Slide {
    /// The slide as the language writes it: `5>6`.
    pub fn name(self, names: &PointNames) -> String {
        format!("{}>{}", names.name(self.from), names.name(self.to))
    }
}

/// An expression and the cycles that it performs.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Performed {
    /// The expression.
    pub expression: String,
    /// Its cycles.
    pub cycles: String,
    /// The same as text shows them.
    #[serde(skip)]
    pub(crate) labelled: String,
}

/// A closed walk of the hole.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct TourRow {
    /// The cells that the hole visits.
    pub walk: Vec<Cell>,
    /// What that does to the tokens.
    pub cycles: String,
}

/// The shortest commutators that move few pieces.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct AlgsAnswer {
    /// What they can do, with the effects on the fewest pieces first.
    pub effects: Vec<EffectRow>,
    /// Whether those that are listed make the whole group, with set-up moves.
    pub generates: bool,
    /// One in this many members of the group is made by them.
    pub index: String,
    /// Whether they make all that commutators can.
    #[serde(skip)]
    pub(crate) are_complete: bool,
    #[serde(skip)]
    pub(crate) metric: Metric,
}

/// Commutators that do the same kind of thing.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct EffectRow {
    /// Such as "2 swaps + one 3-cycle".
    pub effect: String,
    /// The pieces that move.
    pub pieces: usize,
    /// The cost of each commutator.
    pub length: usize,
    /// How many were found.
    pub count: usize,
    /// The first few.
    pub commutators: Vec<Performed>,
}
