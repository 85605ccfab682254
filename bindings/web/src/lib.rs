//! The library's `Session` for a Web Worker. Requests and replies are JSON, typed in `page/protocol.ts`.

#![cfg(target_arch = "wasm32")]

use std::sync::Mutex;

use permuto::answer::{self, Stop};
use permuto::render::{self, ProgressText};
use permuto::session::{LegalMove, ReadSettings};
use permuto::{Board, Error, ErrorKind, Point, Result, Session, Settings, formats};
use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    /// The worker's own function, which passes a line of progress on to the page.
    #[wasm_bindgen(js_name = reportProgress)]
    fn report_progress(text: &str);
}

/// Every request brings the puzzle and the position, so that a new worker can take over at any time.
#[derive(Deserialize)]
struct Request {
    text: String,
    reading: String,
    board: Option<Vec<Option<String>>>,
    settings: String,
    action: Action,
}

#[derive(Deserialize)]
#[serde(tag = "do", rename_all = "lowercase")]
enum Action {
    Draw,
    Move { expression: String },
    Exchange { cells: (Point, Point) },
    Read { board: String },
    Ask { question: PageQuestion, subject: Option<String> },
}

/// The questions that the page asks. Naming them leaves the code of all others out of the module.
#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum PageQuestion {
    Identify,
    Solvable,
    Scramble,
    Solve,
    Word,
    Method,
    Census,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Response {
    Position {
        board: Vec<Option<String>>,
        solved: bool,
        legal: Vec<LegalMove>,
        /// Left out after a move, whose pieces the page carries itself.
        picture: Option<Picture>,
    },
    Answer {
        json: String,
        html: String,
        svg: Option<String>,
        page: Option<String>,
    },
    Text {
        text: String,
        notes: Vec<String>,
    },
    Refusal {
        error: String,
    },
}

impl From<Error> for Response {
    fn from(error: Error) -> Self {
        let markup = Stop::of_error(&error).map_or_else(|| render::error(&error), |stop| render::stop(&stop));
        Self::Refusal { error: markup.to_html() }
    }
}

#[derive(Serialize)]
struct Picture {
    svg: String,
    setting: String,
    /// What an expression calls each cell.
    names: Vec<String>,
    has_moves: bool,
}

/// The session on the latest puzzle, which keeps its tables from one request to the next.
#[wasm_bindgen]
#[derive(Default)]
pub struct Engine {
    latest: Option<(String, String, Session)>,
}

/// As JSON, the `text` in the bytes of a file and any `notes` on its encoding, or else an `error`.
#[wasm_bindgen]
pub fn decode(bytes: &[u8]) -> String {
    answer::to_json(&match formats::decode_noted(bytes) {
        Ok(text) => Response::Text { text: text.value, notes: text.notes },
        Err(error) => Response::from(error),
    })
}

#[wasm_bindgen]
impl Engine {
    /// An engine with no puzzle yet.
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// Answers one request. Bad input is a response too, and only a malformed request throws.
    pub fn respond(&mut self, request: &str) -> Result<String, JsError> {
        let response = self.attempt(serde_json::from_str(request)?).unwrap_or_else(Response::from);
        Ok(answer::to_json(&response))
    }
}

impl Engine {
    fn attempt(&mut self, request: Request) -> Result<Response> {
        let mut settings = Settings::from_json(&request.settings)?;
        let progress = Mutex::new(ProgressText::new());
        settings.budget = settings.budget.with_progress(move |report| {
            if let Ok(mut text) = progress.lock() {
                text.observe(report);
                report_progress(
                    &[text.status()].into_iter().chain(text.layers()).collect::<Vec<_>>().join("\n"),
                );
            }
        });
        let session = self.session(request.text, request.reading, &settings)?;
        session.set_board(request.board.map(Board::new))?;
        let (board, draws) = match request.action {
            Action::Ask { question, subject } => {
                return ask(session, question, &subject.unwrap_or_default(), &settings);
            }
            Action::Draw => (session.board(), true),
            Action::Move { expression } => (session.after(&expression)?, false),
            Action::Exchange { cells: (a, b) } => (session.exchanged(a, b)?, true),
            Action::Read { board } => (session.read_board(&board.into())?, true),
        };
        let picture = if draws { Some(picture(session, &board)?) } else { None };
        let (cells, solved) = (board.cells().to_vec(), session.puzzle().is_solved(&board));
        session.set_board(Some(board))?;
        Ok(Response::Position { board: cells, solved, legal: session.legal_moves(), picture })
    }

    fn session(&mut self, text: String, reading: String, settings: &Settings) -> Result<&mut Session> {
        let kept = self
            .latest
            .take()
            .filter(|(last_text, last_reading, _)| (last_text, last_reading) == (&text, &reading));
        let session = match kept {
            Some((_, _, session)) => session,
            None => {
                let no_files =
                    |_: &str| Err(Error::of(ErrorKind::File, "a page cannot open files: paste the text"));
                ReadSettings::from_json(&reading)?
                    .read(&text.as_str().into(), &no_files, &settings.budget)?
                    .into()
            }
        };
        Ok(&mut self.latest.insert((text, reading, session)).2)
    }
}

fn ask(session: &Session, question: PageQuestion, subject: &str, settings: &Settings) -> Result<Response> {
    let reply = match question {
        PageQuestion::Identify => session.identify(settings)?.into_any(),
        PageQuestion::Solvable => session.solvable(None, settings)?.into_any(),
        PageQuestion::Scramble => session.scramble(settings)?.into_any(),
        PageQuestion::Solve => session.solve(None, settings)?.into_any(),
        PageQuestion::Word => session.word(subject, settings)?.into_any(),
        PageQuestion::Method => session.method(settings)?.into_any(),
        PageQuestion::Census => session.census(settings)?.into_any(),
    };
    // A word that is too long to draw is still an answer.
    let page = render::html(&reply).unwrap_or_default();
    let is_chart = matches!(reply.answer, Some(answer::Answer::Census(_)));
    let svg = if is_chart { render::svg(&reply)? } else { None };
    Ok(Response::Answer { json: answer::to_json(&reply), html: render::text_html(&reply), svg, page })
}

fn picture(session: &Session, board: &Board) -> Result<Picture> {
    let puzzle = session.puzzle();
    let (svg, setting) = render::stage(puzzle, board)?;
    let names = (0..puzzle.cells() as Point).map(|cell| puzzle.names().label(cell)).collect();
    Ok(Picture { svg, setting, names, has_moves: puzzle.moves().is_some() })
}
