//! Tells the ways of giving a board apart.

use itertools::Itertools;

use super::facelets::is_facelets;
use super::request::{Reading, Request};
use super::{grid, relabel};

use crate::base::completion::ANY_LABEL;
use crate::dsl::{Document, Source};
use crate::formats::json::{self, Field};
use crate::formats::noted::{self, Noted};
use crate::formats::table;
use crate::formats::text::cleaned;
use crate::formats::twisty::{kpuzzle, positions, tws};
use crate::puzzle::Rules;
use crate::{Board, Error, Result};

/// One way of giving a board.
struct BoardRule {
    name: &'static str,
    example: &'static str,
    read: fn(&Request<'_>) -> Reading,
}

/// The first rule that knows the text reads it. What none knows is a grid of labels.
const RULES: &[BoardRule] = &[
    BoardRule { name: "the name of a board", example: "corners", read: named },
    BoardRule { name: "a ksolve position", example: "Scramble s … End", read: ksolve },
    BoardRule { name: "JSON", example: r#"{"board": [2, 1, 3, null]}"#, read: from_json },
];

/// Reads a board of the document's puzzle.
///
/// If `goal` is given, a board that holds its pieces in another spelling, such as letters or numbers
/// from 0, gets the goal's labels. The text may also be a scramble, as moves or in a twisty format.
///
/// ```
/// let tray = permuto::dsl::parse("tray(2,2)")?;
/// let board = permuto::formats::read_board("Puzzle 7\nB;A\nC;", &tray, Some(&tray.puzzle().goal()))?;
/// assert_eq!(board.to_string(), "2 1 3 _");
/// # Ok::<(), permuto::Error>(())
/// ```
pub fn read_board(text: &str, document: &Document, goal: Option<&Board>) -> Result<Board> {
    read_noted_board(text, document, goal).map(|board| board.value)
}

/// As [`read_board`], with the notes on what was skipped or respelt.
pub fn read_noted_board(text: &str, document: &Document, goal: Option<&Board>) -> Result<Noted<Board>> {
    let request = Request { text: &cleaned(text), document, goal };
    for rule in RULES {
        match (rule.read)(&request) {
            Some(Err(error)) if error.help().is_none() => {
                return Err(
                    error.with_help(format!("the board is read as {}, like `{}`", rule.name, rule.example))
                );
            }
            Some(read) => return read,
            None => {}
        }
    }
    grid_or_scramble(&request)
}

fn named(request: &Request<'_>) -> Reading {
    let board = match (request.document.puzzle().rules(), request.text.trim()) {
        (Rules::Contact(contact), "corners") => contact.corners(),
        (Rules::Contact(contact), "centre" | "center") => contact.centre(),
        (_, name) => request.document.boards().iter().find(|(known, _)| known == name)?.1.clone(),
    };
    Some(fitted(board.into(), request))
}

fn ksolve(request: &Request<'_>) -> Reading {
    let read = || fitted(tws::position(Source(request.text), request.document, &request.start())?, request);
    tws::is_position(request.text).then(read)
}

/// A position of a twisty puzzle, without the twists that its goal ignores.
fn fitted(mut board: Noted<Board>, request: &Request<'_>) -> Result<Noted<Board>> {
    if let Some(goal) = request.goal {
        request.document.puzzle().check_board(goal)?;
        board.value = positions::fitted(board.value, request.document, goal)?;
    }
    Ok(board)
}

fn from_json(request: &Request<'_>) -> Reading {
    let read = || {
        let (value, puzzle) = (json::parse(request.text)?, request.document.puzzle());
        let root = Field::root(&value);
        let keys = if request.goal.is_some() {
            ["board", "state", "tiles", "goal"]
        } else {
            ["goal", "board", "state", "tiles"]
        };
        if root.find(&keys).is_none() && !request.document.piece_sets().is_empty() {
            return fitted(kpuzzle::position(&value, request.document, &request.start())?, request);
        }
        let board = root.get(&keys)?.board()?;
        puzzle.check_board(&board)?;
        let labels = board.cells().iter().map(|cell| cell.as_deref().unwrap_or("_")).collect_vec();
        let mut board = relabel::spelt(&labels, puzzle, request.goal).0;
        relabel::check_understood(&board.value, puzzle, request.goal)?;
        // The other keys of `eval`'s answer are facts about its board.
        let others = root.other_keys("cycles order sign cycle_type repeats notes");
        let used = keys.into_iter().find(|key| root.find(&[key]).is_some());
        board.notes.extend(noted::unused("key", others.filter(|&key| Some(key) != used)));
        Ok(board)
    };
    json::is_object(request.text).then(read)
}

fn grid_or_scramble(request: &Request<'_>) -> Result<Noted<Board>> {
    let Request { text, document, goal } = *request;
    let puzzle = document.puzzle();
    let written = grid::Grid { source: Source(text), puzzle, goal }.read();
    // A scramble stands for the board that it makes, unless the text is a board of the goal's pieces.
    if !matches!(written, Ok((_, true))) && table::lines(text).next().is_some() {
        match scramble(request) {
            Some(Err(_)) if written.is_ok() => {}
            Some(scrambled) => return scrambled,
            None => {}
        }
    }
    let (mut board, _) = written?;
    relabel::check_understood(&board.value, puzzle, goal)?;
    let is_cycle = text
        .trim()
        .strip_prefix('(')
        .is_some_and(|rest| rest.find(')') == Some(rest.len().saturating_sub(1)));
    if is_cycle && goal.is_some() && puzzle.moves().is_some() {
        board.notes.push("the bracket is read as the piece in each cell, and not as a cycle".to_owned());
    }
    Ok(board)
}

/// The board that moves make from the goal.
fn scramble(request: &Request<'_>) -> Reading {
    let Request { text, document, .. } = *request;
    let mut start = request.start();
    // Slides need to know where the hole is, which a goal that leaves cells open may not say.
    if document.puzzle().moves().is_none() && relabel::pieces(&start).contains(ANY_LABEL) {
        start = document.puzzle().goal();
    }
    let made = |text: &str| document.apply(text, &start);
    let first = table::words(text).next()?;
    match document.puzzle().rules() {
        Rules::Moves(_) if is_facelets(text, document.puzzle()) => None,
        Rules::Moves(_) => {
            let notes = document.notes_on(text).unwrap_or_default();
            let board = made(text).map(|value| Noted { value, notes });
            // A faulty scramble is still one if it opens with a move, as `R++ D--` and `(R U` do.
            let name = first.trim_matches(|c: char| c.is_ascii_punctuation());
            let is_move = |text: &str| document.sparse_permutation(text).is_ok();
            (board.is_ok() || is_move(first) || name.starts_with(char::is_alphabetic) && is_move(name))
                .then_some(board)
        }
        Rules::Sliding(_)
            if text.chars().all(|c| "UDLR,".contains(c) || c.is_ascii_digit() || c.is_whitespace())
                && !first.starts_with(|c: char| c.is_ascii_digit()) =>
        {
            let opposite = |c| "UDLR".find(c).map_or(c, |at| b"DURL"[at].into());
            let by_tiles = made(text).map(|board| {
                Noted::from(board).with_note("in the scramble, R is read as a tile sliding right")
            });
            let by_hole = || {
                let board = made(&text.chars().map(opposite).collect::<String>())?;
                Ok(Noted::from(board)
                    .with_note("in the scramble, R is read as the hole going right, since no tile can"))
            };
            Some(by_tiles.or_else(|error| by_hole().map_err(|_: Error| error)))
        }
        // Bare numbers are a board with cells missing sooner than tiles to slide.
        Rules::Sliding(_) if text.contains('>') || text.contains("tour(") => {
            Some(made(text).map(Noted::from))
        }
        _ => None,
    }
}
