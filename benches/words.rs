//! Word lengths and times beside GAP's `PreImagesRepresentative`, for the same random targets.
//!
//! `cargo bench --bench words` prints the table; arguments choose the puzzles that contain them. GAP's
//! columns stay empty unless `gap` is on the path.

mod common;

use std::time::Duration;

use itertools::Itertools;
use permuto::group::Group;
use permuto::synth::Solver;
use permuto::{Budget, Moves, Options, Perm};

use self::common::{Gap, gap, is_chosen, shuffled, timed};

/// The CPU seconds after which GAP is stopped, for all the targets of a puzzle.
const GAP_CAP: f64 = 20.0;

/// Each puzzle with its number of targets and the seconds for each.
const CASES: [(&str, usize, u64); 19] = [
    ("torus(5,5)", 10, 1),
    ("torus(6,6)", 5, 2),
    ("torus(10,10)", 3, 5),
    ("torus(20,20)", 2, 10),
    ("torus(50,50)", 1, 20),
    ("cube(3)", 5, 2),
    ("cube(4)", 3, 5),
    ("topspin(20,4)", 5, 2),
    ("pancake(30)", 10, 1),
    ("torus(100,100)", 1, 30),
    ("twiddle(5,5,2)", 5, 1),
    ("globe(4,12)", 3, 2),
    // Nothing was tuned on those below.
    ("megaminx", 2, 5),
    ("torus(7,13)", 3, 2),
    ("burnt(20)", 5, 1),
    ("lrx(20)", 5, 1),
    ("rings(20,5)", 3, 2),
    ("M24", 10, 1),
    ("GL(6,3)", 3, 3),
];

fn main() {
    println!("| Puzzle | Targets | No `--time` | Time | With `--time` | Time | GAP | Time |");
    println!("| --- | ---: | ---: | ---: | ---: | ---: | ---: | ---: |");
    for (text, count, seconds) in CASES.into_iter().filter(|case| is_chosen(case.0)) {
        let document = permuto::dsl::parse(text).expect("a built-in");
        let group = shuffled(document.puzzle().group().expect("a group"));
        let moves = Moves::unnamed(group.degree(), group.generators().to_vec()).expect("moves");
        let targets = group.random_elements(1).take(count).collect_vec();
        let [quick, patient] = [Budget::new(), Budget::new().with_time(Duration::from_secs(seconds))]
            .map(|budget| ours(&moves, &targets, budget));
        println!("| `{text}` | {count} | {quick} | {patient} | {} |", theirs(&group, &targets));
    }
}

/// The mean length and the mean time, tables included.
fn cells(total: f64, seconds: f64, targets: &[Perm]) -> String {
    format!("{:.1} | {:.2} s", total / targets.len() as f64, seconds / targets.len() as f64)
}

fn ours(moves: &Moves, targets: &[Perm], budget: Budget) -> String {
    let solver = Solver::new(moves, Options::new().with_budget(budget)).expect("a solver");
    let length =
        |target| u32::try_from(solver.word(target).found().expect("a word").length()).expect("short");
    let (total, seconds) = timed(|| targets.iter().map(length).sum::<u32>());
    cells(total.into(), seconds, targets)
}

fn theirs(group: &Group, targets: &[Perm]) -> String {
    let script = format!(
        "G := Group({});; targets := [{}];; start := Runtime();; map := EpimorphismFromFreeGroup(G);; \
         total := Sum(targets, target -> Length(PreImagesRepresentative(map, target)));; \
         Print(total, \" \", Runtime() - start);",
        group.generators().iter().format(","),
        targets.iter().format(",")
    );
    let text = match gap(&script, GAP_CAP) {
        Gap::Missing => return " | ".to_owned(),
        Gap::Stopped => String::new(),
        Gap::Printed(text) => text,
    };
    match text.split_whitespace().map(str::parse::<f64>).collect_tuple() {
        Some((Ok(total), Ok(milliseconds))) => cells(total, milliseconds / 1e3, targets),
        _ => "no answer | ".to_owned(),
    }
}
