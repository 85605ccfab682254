//! Proved shortest words beside twips, on the same scrambles, in the turn metric.
//!
//! `cargo bench --bench proofs` prints the table; arguments choose the puzzles that contain them. The column
//! of twips is empty unless it is on the path.

mod common;

use itertools::Itertools;
use permuto::synth::Solver;
use permuto::{Budget, Expression, Metric, Options};
use rand::{RngExt, SeedableRng};

use self::common::twips::{Twips, move_name, twips};
use self::common::{is_chosen, timed};

/// The memory of each program, and the seconds that twips gets for all the scrambles of a puzzle.
const MEBIBYTES: usize = 3072;
const TWIPS_SECONDS: f64 = 90.0;

/// The puzzle, and the number and length of its scrambles.
const CASES: [(&str, usize, usize); 6] = [
    ("cube(3)", 3, 12),
    ("cube(3)", 10, 15),
    ("torus(4,4)", 3, 100),
    ("megaminx", 3, 8),
    ("pancake(14)", 3, 100),
    ("twiddle(4,4,2)", 3, 12),
];

fn main() {
    println!("| Puzzle | Scrambles | Mean length | permuto | twips |\n| --- | ---: | ---: | ---: | ---: |");
    for (text, count, length) in CASES.into_iter().filter(|case| is_chosen(case.0)) {
        let puzzle = permuto::dsl::parse(text).expect("a built-in").puzzle().clone();
        let (moves, mut rng) =
            (puzzle.moves().expect("named moves"), rand_xoshiro::Xoshiro256PlusPlus::seed_from_u64(1));
        let mut scramble = || {
            let mut word: Vec<(usize, i32)> = Vec::new();
            while word.len() < length {
                let index = rng.random_range(0..moves.perms().len());
                let mut passed = word
                    .iter()
                    .rev()
                    .take_while(|other| moves.perms()[other.0].commutes_with(&moves.perms()[index]));
                if passed.all(|other| other.0 != index) {
                    word.push((index, [1, -1, 2][rng.random_range(0..3)]));
                }
            }
            word
        };
        let scrambles = (0..count).map(|_| scramble()).collect_vec();

        let budget = Budget::new().with_memory(MEBIBYTES << 20);
        let options = Options::new().with_metric(Metric::Turn).with_optimal(true).with_budget(budget);
        let (lengths, seconds) = timed(|| {
            let solver = Solver::new(moves, options).expect("plain options");
            let shortest = |word: &Vec<(usize, i32)>| {
                let word = Expression::product(
                    word.iter().map(|&(index, power)| Expression::Move(index as u32).pow(power)),
                );
                let solution = solver.word(&word.evaluate(moves)).found().expect("a member");
                usize::try_from(solution.length()).expect("a short word")
            };
            scrambles.iter().map(shortest).collect_vec()
        });

        let (mut theirs, mut solved, mut is_missing) = (0.0, 0, false);
        for (word, &length) in scrambles.iter().zip(&lengths) {
            let suffix = |power| match power {
                -1 => "'",
                2 => "2",
                _ => "",
            };
            let alg = word.iter().map(|&(index, power)| move_name(index) + suffix(power)).join(" ");
            // Unless it is given a number of solutions, twips searches on after the first.
            let memory = MEBIBYTES.to_string();
            let arguments = ["--min-num-solutions", "1", "--memory-MiB", &memory, "--scramble-alg", &alg];
            match twips("search", &puzzle, &arguments, TWIPS_SECONDS - theirs) {
                Twips::Printed(printed, took) => {
                    assert!(printed.contains(&format!("({length} nodes)")), "twips disagrees: {printed}");
                    (theirs, solved) = (theirs + took, solved + 1);
                }
                ended => {
                    is_missing = matches!(ended, Twips::Missing);
                    break;
                }
            }
        }
        let theirs = match solved {
            _ if is_missing => String::new(),
            _ if solved == count => format!("{theirs:.2} s"),
            _ => format!("{solved} in {TWIPS_SECONDS} s"),
        };
        let mean = lengths.iter().sum::<usize>() as f64 / count as f64;
        println!("| `{text}` | {count} | {mean:.1} | {seconds:.2} s | {theirs} |");
    }
}
