//! Claims of "shortest", and the bounds of a search that was stopped.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use itertools::Itertools;
use permuto::synth::Solver;
use permuto::{Budget, Limit, Metric, Moves, Options, Outcome, Perm, Progress, SparsePerm};
use rand::seq::SliceRandom;

use super::oracle::{
    METRICS, distances, length, letters, members, moves, random_moves, replayed, rng, words,
};

#[test]
fn small_groups_are_solved_exactly_in_every_metric() {
    for (seed, metric) in (0..8).cartesian_product(METRICS) {
        let moves = random_moves(7, 2 + seed as usize % 2, seed);
        let (exact, targets) = (distances(&moves, metric, &(0..7).collect_vec()), members(&moves, 6));
        for optimal in [false, true] {
            let options = Options::new().with_metric(metric).with_optimal(optimal);
            for (target, solution) in targets.iter().zip(words(&moves, options, &targets)) {
                assert_eq!((length(&solution), solution.is_optimal()), (exact[target.images()], true));
            }
        }
    }
}

#[test]
fn pattern_databases_agree_with_breadth_first_search() {
    for (puzzle, metric) in
        ["torus(2,4)", "twiddle(2,4,2)", "burnt(5)"].into_iter().cartesian_product(METRICS)
    {
        let (moves, searches) = (moves(puzzle), Arc::new(AtomicUsize::new(0)));
        // So little memory leaves meeting in the middle no chance. Only a search over patterns reports this stage.
        let counted = searches.clone();
        let budget = Budget::new().with_memory(1 << 13).with_progress(move |progress| {
            counted.fetch_add(usize::from(*progress == Progress::Stage("searching")), Ordering::Relaxed);
        });
        let solver =
            Solver::new(&moves, Options::new().with_metric(metric).with_optimal(true).with_budget(budget));
        let (solver, exact) =
            (solver.unwrap(), distances(&moves, metric, &(0..moves.degree() as u32).collect_vec()));
        for target in members(&moves, 12).iter().filter(|target| exact[target.images()] > 2) {
            let before = searches.load(Ordering::Relaxed);
            assert_eq!(length(&solver.word(target).found().unwrap()), exact[target.images()], "{puzzle}");
            assert!(searches.load(Ordering::Relaxed) > before, "no pattern was used on {puzzle}");
        }
    }
}

#[test]
fn symmetric_patterns_lose_no_shortest_word() {
    // A random move and its images under the symmetries of a ring, which fix many arrangements of few colours.
    for (seed, metric) in (0..6).zip(METRICS.into_iter().cycle()) {
        let (cells, mut points) = (6 + seed as u32 % 2, (0..6).collect_vec());
        points.shuffle(&mut rng(seed));
        let images = (0..cells).cartesian_product([1, cells - 1]).map(|(shift, sign)| {
            let cycle = points[..4 - seed as usize / 3].iter().map(|point| (sign * point + shift) % cells);
            SparsePerm::from_cycles([cycle.collect_vec()]).unwrap()
        });
        let moves = Moves::unnamed(cells as usize, images).unwrap();
        let options = Options::new().with_metric(metric).with_optimal(true);
        let solver =
            Solver::new(&moves, options.with_budget(Budget::new().with_memory(1 << (11 + seed / 3))))
                .unwrap();
        let census = distances(&moves, metric, &(0..cells).collect_vec());
        for (board, &distance) in census.iter().sorted().step_by(census.len().div_ceil(360)) {
            let found = solver.word(&Perm::from_images(board.clone()).unwrap()).found().unwrap();
            assert_eq!(length(&found), distance, "seed {seed}");
        }
    }
}

#[test]
fn a_known_algorithm_of_the_cube_is_proved_unasked() {
    let cube = permuto::dsl::parse("cube(3)").unwrap();
    let target = cube.permutation("R U R' U' R' F R2 U' R' U' R U R' F'").unwrap();
    let solution = &words(&moves("cube(3)"), Options::new().with_metric(Metric::Turn), &[target])[0];
    assert_eq!((length(solution), solution.is_optimal()), (11, true));
}

#[test]
fn a_very_long_shortest_word_is_listed() {
    let moves = moves("torus(1,3000)");
    let target = moves.perms()[0].to_dense(3000).pow(1200);
    let all = Solver::new(&moves, Options::new()).unwrap().all_words(&target).found().unwrap();
    assert_eq!((all.word().len(), length(&all)), (1, 1200));
}

#[test]
fn a_swap_on_the_torus_has_its_known_lengths() {
    let swaps = [1, 2].map(|cell| Perm::from_cycles(16, [[0, cell]]).unwrap());
    let lengths = |metric| {
        let options = Options::new().with_metric(metric).with_optimal(true);
        words(&moves("torus(4,4)"), options, &swaps).iter().map(length).collect_vec()
    };
    assert_eq!(lengths(Metric::Step), [9, 11]);
    assert_eq!([lengths(Metric::Turn)[0], lengths(Metric::Forward)[0]], [8, 13]);
}

#[test]
fn all_shortest_words_are_listed_once() {
    // No two of these moves commute and none has even order, so no two words are counted as one.
    let moves = moves("group((1,2,3,4,5), (1,2,3), (3,4,5))");
    let (solver, letters) = (Solver::new(&moves, Options::new()).unwrap(), letters(&moves, Metric::Step));
    for target in members(&moves, 10).iter().filter(|target| !target.is_identity()) {
        let all = solver.all_words(target).found().unwrap();
        let products = (0..length(&all)).map(|_| &letters).multi_cartesian_product();
        let is_target = |word: &Vec<&Perm>| word.iter().fold(Perm::identity(5), |a, b| &a * b) == *target;
        assert_eq!(all.word().len(), products.filter(is_target).count());
        assert!(all.word().iter().all(|word| replayed(&moves, word) == *target));
        assert!(all.word().iter().map(|word| word.display(&moves).to_string()).all_unique());
    }
}

#[test]
fn a_stopped_proof_gives_bounds_and_no_word() {
    let (moves, stop) = (moves("torus(6,6)"), Arc::new(AtomicBool::new(false)));
    let budget = Budget::new().with_interrupt(stop.clone()).with_progress(move |progress| {
        stop.fetch_or(matches!(progress, Progress::LowerBound(8..)), Ordering::Relaxed);
    });
    let solver = Solver::new(&moves, Options::new().with_optimal(true).with_budget(budget)).unwrap();
    let Outcome::Stopped(stopped) = solver.word(&members(&moves, 1)[0]) else { panic!("not stopped") };
    assert!(stopped.limit == Limit::Interrupt && stopped.lower_bound >= 8);
}

#[test]
fn an_interrupted_search_gives_its_best_so_far() {
    let (moves, stop) = (moves("torus(6,6)"), Arc::new(AtomicBool::new(false)));
    let budget = Budget::new().with_interrupt(stop.clone()).with_progress(move |progress| {
        stop.fetch_or(matches!(progress, Progress::Best(_)), Ordering::Relaxed);
    });
    let hurried = words(&moves, Options::new().with_budget(budget), &members(&moves, 1));
    assert!(length(&hurried[0]) > length(&words(&moves, Options::new(), &members(&moves, 1))[0]));
}

#[test]
fn shortening_keeps_the_effect_and_never_lengthens() {
    for (puzzle, word, most) in [("cube(3)", "(R U)^104", 2), ("torus(9,9)", "(H1 V1 H2' V3)^5 H4^9", 20)] {
        let (document, moves) = (permuto::dsl::parse(puzzle).unwrap(), moves(puzzle));
        let word = document.word(word).unwrap();
        let shorter = Solver::new(&moves, Options::new()).unwrap().shorten(&word).found().unwrap();
        assert_eq!(replayed(&moves, shorter.word()), replayed(&moves, &word));
        assert!(length(&shorter) <= most);
    }
}

#[test]
fn a_group_with_no_patterns_is_searched_by_a_hashed_table() {
    // Two maps of the line mod a prime, with too many points for a pattern. A map is known by its two coefficients.
    const PRIME: u64 = 65_539;
    let perm = |(times, plus): (u64, u64)| {
        Perm::from_images((0..PRIME).map(|point| ((times * point + plus) % PRIME) as u32).collect()).unwrap()
    };
    let maps = [(2, 1), (3, 5), (7, 2)];
    let moves = Moves::unnamed(PRIME as usize, maps.map(|map| SparsePerm::from(perm(map)))).unwrap();
    let (mut seen, mut layer) = (std::collections::HashSet::from([(1, 0)]), vec![(1, 0)]);
    let depth = 14;
    for _ in 0..depth {
        let products = layer.iter().cartesian_product(maps);
        let next = products.map(|(&(a, b), (c, d))| (a * c % PRIME, (b * c + d) % PRIME));
        layer = next.filter(|&map| seen.insert(map)).collect();
    }
    let budget = Budget::new().with_memory(1 << 26);
    let options = Options::new().with_metric(Metric::Forward).with_optimal(true).with_budget(budget);
    let solution = words(&moves, options, &[perm(layer[layer.len() / 2])]).remove(0);
    assert_eq!((length(&solution), solution.is_optimal()), (depth, true));
}
