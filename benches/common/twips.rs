//! Running `twips`, from the crate `twips-cli`, if it is on the path.

use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use itertools::Itertools;
use permuto::{Point, Puzzle, SparsePerm};
use serde_json::{Map, json};

pub enum Twips {
    Missing,
    Stopped,
    /// Its standard output, and the seconds that it took.
    Printed(String, f64),
}

/// What twips calls a move. Its names end in no digit.
pub fn move_name(index: usize) -> String {
    format!("M{}{}", char::from(b'a' + (index / 26) as u8), char::from(b'a' + (index % 26) as u8))
}

/// The puzzle as a KPuzzle. Stickers are joined into pieces with orientations, on which twips is quickest.
fn definition(puzzle: &Puzzle) -> serde_json::Value {
    let perms = puzzle.moves().expect("named moves").perms();
    let moved = perms.iter().flat_map(SparsePerm::support).sorted().dedup();
    let pieces =
        moved.map(|point| puzzle.names().piece(point)).unique_by(|piece| piece.iter().min().copied());
    let sets = pieces.into_group_map_by(Vec::len).into_iter().sorted().collect_vec();
    let name = |turns: usize| format!("SET{}", char::from(b'A' + turns as u8));
    let transformation = |perm: &SparsePerm, order: &str, twist: &str| -> Map<_, _> {
        let undo = perm.inverse();
        let on_set = |(turns, pieces): &(usize, Vec<Vec<Point>>)| {
            let source = |piece: &Vec<Point>| {
                let place = pieces.iter().flatten().position(|&point| point == undo.image(piece[0]));
                let (slot, turn) = place.map(|place| (place / turns, place % turns)).expect("a piece");
                assert!((0..*turns).all(|at| undo.image(piece[at]) == pieces[slot][(at + turn) % turns]));
                (slot, turn)
            };
            let (slots, twists): (Vec<_>, Vec<_>) = pieces.iter().map(source).unzip();
            (name(*turns), json!({ order: slots, twist: twists }))
        };
        sets.iter().map(on_set).collect()
    };
    let orbit = |set: &(usize, Vec<_>)| json!({"orbitName": name(set.0), "numPieces": set.1.len(), "numOrientations": set.0});
    let moves = perms.iter().enumerate().map(|(index, perm)| {
        (move_name(index), transformation(perm, "permutation", "orientationDelta").into())
    });
    json!({
        "name": "puzzle",
        "orbits": sets.iter().map(orbit).collect_vec(),
        "defaultPattern": transformation(&SparsePerm::default(), "pieces", "orientation"),
        "moves": moves.collect::<Map<_, _>>(),
    })
}

/// Runs one of its commands on a puzzle, for at most this many seconds. It counts turns: in its other metric,
/// version 0.12.3 never makes a move twice running, and so misses boards and short words.
pub fn twips(command: &str, puzzle: &Puzzle, arguments: &[&str], seconds: f64) -> Twips {
    let folder = tempfile::tempdir().expect("a temporary directory");
    let (file, printed) = (folder.path().join("puzzle.json"), folder.path().join("printed"));
    std::fs::write(&file, definition(puzzle).to_string()).expect("a temporary file");
    let mut twips = Command::new("twips");
    twips.arg(command).args(["--metric", "hand"]).args(arguments).arg(&file);
    twips.stdout(std::fs::File::create(&printed).expect("a temporary file")).stderr(Stdio::null());
    let started = Instant::now();
    let Ok(mut child) = twips.spawn() else { return Twips::Missing };
    while started.elapsed().as_secs_f64() < seconds {
        if let Some(status) = child.try_wait().expect("a child") {
            assert!(status.success(), "twips failed");
            let took = started.elapsed().as_secs_f64();
            return Twips::Printed(std::fs::read_to_string(&printed).expect("its output"), took);
        }
        std::thread::sleep(Duration::from_millis(2));
    }
    _ = child.kill();
    _ = child.wait();
    Twips::Stopped
}
