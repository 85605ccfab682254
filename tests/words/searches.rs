//! Each method on the puzzles that it is for, with a bound that the others do not reach there.

use itertools::Itertools;
use permuto::synth::Solver;
use permuto::{Board, Metric, Moves, Options, Perm, SparsePerm};
use rand::RngExt;

use super::oracle::{length, members, moves, replayed, rng, words};

fn in_turns() -> Options {
    Options::new().with_metric(Metric::Turn)
}

fn mean(moves: &Moves, options: Options, count: usize) -> usize {
    words(moves, options, &members(moves, count)).iter().map(length).sum::<usize>() / count
}

/// The length of a replayed word that takes a random board to this goal.
fn solved(moves: &Moves, goal: &[u32], options: Options) -> usize {
    let board = members(moves, 1)[0].apply(goal);
    let solver = Solver::new(moves, options).unwrap().with_goal(Board::full(goal)).unwrap();
    let solution = solver.solve(&Board::full(&board)).unwrap().found().unwrap();
    assert_eq!(replayed(moves, solution.word()).apply(&board), goal);
    length(&solution)
}

#[test]
fn two_phases_solve_the_cube_whatever_the_threads() {
    let cube = moves("cube(3)");
    let word = |threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| words(&cube, in_turns(), &members(&cube, 1)).remove(0))
    };
    let alone = word(1);
    assert!(length(&alone) <= 20, "{}", length(&alone));
    assert_eq!(alone.word().steps(), word(3).word().steps());
}

#[test]
fn two_phases_do_without_a_face() {
    let cube = moves("cube(3)");
    let five = Moves::unnamed(cube.degree(), cube.perms()[1..].to_vec()).unwrap();
    assert!(mean(&five, in_turns(), 1) <= 23);
}

#[test]
fn two_phases_prove_a_short_scramble_and_claim_no_more() {
    let document = permuto::dsl::parse("cube(3)").unwrap();
    let cube = moves("cube(3)");
    let target = document.word("R U^2 F' L D B^2 R' U F^2 D' L^2 B").unwrap().evaluate(&cube);
    let solution = words(&cube, in_turns(), &[target]).remove(0);
    assert!(solution.is_optimal() && length(&solution) <= 12, "{}", length(&solution));
}

#[test]
fn two_phases_use_identical_pieces() {
    let cube = moves("cube(3)");
    // The four edges of one face look alike, sticker for sticker.
    let mut goal = (0..cube.degree() as u32).collect_vec();
    let group = permuto::group::Group::from_moves(&cube);
    let is_edge = |cycle: &&Vec<u32>| group.stabiliser(&cycle[..1]).orbits().concat().len() == 46;
    for cycle in cube.perms()[0].cycles().iter().filter(is_edge) {
        for &cell in cycle {
            goal[cell as usize] = cycle[0];
        }
    }
    assert_eq!(goal.iter().unique().count(), cube.degree() - 6);
    assert!(solved(&cube, &goal, in_turns()) <= 23);
}

#[test]
fn joins_come_near_the_counting_bound_in_a_linear_group() {
    // Two random matrices of GL(7,2), on the vectors. Counting shows that most members need 30 letters.
    let mut rng = rng(1);
    let matrix = || {
        let rows: [u32; 7] = std::array::from_fn(|_| rng.random_range(1..128));
        let image =
            |vector: u32| (0..7).filter(|bit| vector >> bit & 1 == 1).fold(0, |sum, bit| sum ^ rows[bit]);
        Perm::from_images((0..128).map(image).collect()).ok()
    };
    let linear =
        Moves::unnamed(128, std::iter::repeat_with(matrix).flatten().take(2).map(SparsePerm::from)).unwrap();
    let found = mean(&linear, Options::new(), 1);
    assert!(found <= 48, "{found}");
}

#[test]
fn gates_sort_two_colours_on_long_rings() {
    let rings = moves("rings(60,17)");
    let moves_cell = |index: usize, cell| u32::from(rings.perms()[index].image(cell) != cell);
    let goal =
        (0..rings.degree() as u32).map(|cell| moves_cell(0, cell) + 2 * moves_cell(1, cell)).collect_vec();
    let found = solved(&rings, &goal, Options::new());
    assert!(found <= 400, "{found}");
}

#[test]
fn a_grid_of_small_cycles_is_not_taken_for_rings() {
    let found = mean(&moves("twiddle(7,7,2)"), Options::new(), 2);
    assert!(found <= 125, "{found}");
}

#[test]
fn annealing_shortens_the_words_of_a_large_torus() {
    let found = mean(&moves("torus(20,20)"), Options::new(), 1);
    assert!(found <= 1750, "{found}");
}

#[test]
fn annealing_sorts_the_colours_of_a_globe_and_stops_at_its_wildcards() {
    let globe = moves("globe(4,24)");
    let goal = (0..globe.degree() as u32).map(|cell| cell / 4).collect_vec();
    let exact = solved(&globe, &goal, Options::new());
    assert!(exact <= 3 * goal.len(), "{exact}");

    let board = members(&globe, 1)[0].apply(&goal);
    let solver = Solver::new(&globe, Options::new().with_wildcards(30)).unwrap();
    let loose =
        solver.with_goal(Board::full(&goal)).unwrap().solve(&Board::full(&board)).unwrap().found().unwrap();
    let end = replayed(&globe, loose.word()).apply(&board);
    assert!(end.iter().zip(&goal).filter(|(has, wants)| has != wants).count() <= 30);
    assert!(length(&loose) < exact * 3 / 4, "{} against {exact}", length(&loose));
}
