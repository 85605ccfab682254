//! The census beside that of twips, which runs on the smaller puzzles in the turn metric if it is on the path.
//!
//! `cargo bench --bench census` prints the table; arguments choose the puzzles that contain them.

mod common;

use permuto::puzzle::{Rules, Survey};
use permuto::{Budget, Metric};

use self::common::twips::{Twips, twips};
use self::common::{is_chosen, timed};

const MAX_TWIPS_STATES: u64 = 4_000_000;
const TWIPS_SECONDS: f64 = 60.0;

const CASES: [(&str, Metric); 10] = [
    ("torus(2,5)", Metric::Turn),
    ("topspin(10,4)", Metric::Turn),
    ("pancake(10)", Metric::Turn),
    ("pancake(11)", Metric::Step),
    ("pancake(12)", Metric::Step),
    ("torus(3,4)", Metric::Step),
    ("cube(2)", Metric::Turn),
    ("tray(2,5)", Metric::Step),
    ("tray(3,4)", Metric::Step),
    ("contact(15,15)", Metric::Step),
];

fn main() {
    println!("| Puzzle | Boards | Census | twips |\n| --- | ---: | ---: | ---: |");
    for (text, metric) in CASES.into_iter().filter(|case| is_chosen(case.0)) {
        let puzzle = permuto::dsl::parse(text).expect("a built-in").puzzle().clone();
        let start =
            if let Rules::Contact(contact) = puzzle.rules() { contact.corners() } else { puzzle.goal() };
        let (census, fast) =
            timed(|| Survey::new(&puzzle, &start, metric, &Budget::new()).expect("a board").census(None));
        let mut peer = String::new();
        if metric == Metric::Turn && census.states() <= MAX_TWIPS_STATES {
            match twips("gods-algorithm", &puzzle, &[], TWIPS_SECONDS) {
                Twips::Printed(printed, seconds) => {
                    let diameter = census.distribution().len() - 1;
                    assert!(
                        printed.contains(&format!("Maximum depth: {diameter} ")),
                        "twips disagrees: {printed}"
                    );
                    peer = format!("{seconds:.2} s");
                }
                Twips::Stopped => peer = format!("over {TWIPS_SECONDS} s"),
                Twips::Missing => {}
            }
        }
        println!("| `{text}` | {} | {fast:.2} s | {peer} |", census.states());
    }
}
