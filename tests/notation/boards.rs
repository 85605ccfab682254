use itertools::Itertools;
use permuto::dsl::Document;
use permuto::formats::{Noted, Position, read_position};
use permuto::{Board, Options, ReasonKind, Result, Session, Settings};

use super::document;

const SCRAMBLE: &str = "R U2 F' D L2 B U' R2 F";

/// The faces U, L, F, R, B, D after a scramble, in these six letters.
fn faces(cube: &Document, scramble: &str, letters: &str) -> Vec<String> {
    let area = cube.puzzle().cells() / 6;
    let plain = Board::full(letters.chars().flat_map(|letter| vec![letter; area]));
    let board = cube.apply(scramble, &plain).unwrap();
    board.cells().chunks(area).map(|face| face.iter().flatten().join("")).collect()
}

fn kociemba(faces: &[String]) -> String {
    [0, 3, 2, 5, 1, 4].map(|face| faces[face].as_str()).concat()
}

fn net(faces: &[String], size: usize) -> String {
    let row = |face: usize, row: usize| &faces[face][row * size..][..size];
    let cap = |face| (0..size).map(move |index| format!("    {}", row(face, index)));
    cap(0)
        .chain((0..size).map(|index| (1..5).map(|face| row(face, index)).join(" ")))
        .chain(cap(5))
        .join("\n")
}

fn read(cube: &Document, text: &str) -> Result<Noted<Position>> {
    read_position(text, cube, cube.puzzle(), &Options::new())
}

#[test]
fn every_spelling_gives_a_board_that_undoing_the_scramble_solves() {
    for size in 2..=5 {
        let cube = document(&format!("cube({size})"));
        // Only the 2x2x2 is held by a corner, which these moves leave alone.
        let scramble = if size == 2 { "R U2 F' U R2" } else { "R U2 F' D" };
        let (own, colours) = (faces(&cube, scramble, "ULFRBD"), faces(&cube, scramble, "YRGOBW"));
        let spaced = kociemba(&own).chars().join(" ");
        for text in
            [kociemba(&own), own.concat(), spaced, kociemba(&colours), net(&own, size), net(&colours, size)]
        {
            let position = read(&cube, &text).unwrap().value;
            let solved = cube.apply(&format!("({scramble})'"), &position.board).unwrap();
            assert_eq!(solved, position.goal.unwrap_or(cube.puzzle().goal()), "{text}");
            let [shown, _] = position.letters.unwrap();
            assert!(shown.cells().iter().flatten().all(|letter| text.contains(letter)));
        }
    }
}

#[test]
fn an_odd_cube_is_solved_to_its_centres() {
    let cube = document("cube(3)");
    let same = cube.apply("L F", &cube.puzzle().goal()).unwrap();
    for text in
        ["Rw U x'".to_owned(), "y2 x' x y2 L F".to_owned(), kociemba(&faces(&cube, "z y L F", "ULFRBD"))]
    {
        assert_eq!(read(&cube, &text).unwrap().value.board, same, "{text}");
    }
    assert_eq!(read(&cube, "Rw").unwrap().value.board, cube.apply("L", &cube.puzzle().goal()).unwrap());
    // Unless the moves can bring the centres back.
    let slices = cube.with_moves(&["U,M"]).unwrap();
    let position = read_position("M U", &cube, &slices, &Options::new()).unwrap().value;
    assert_eq!(position.scramble.unwrap().display(slices.moves().unwrap()).to_string(), "M U");
}

#[test]
fn faulty_cubes_are_told_their_fault() {
    let (cube, session) = (document("cube(3)"), Session::read("cube(3)").unwrap());
    let reason = |scramble: &str| {
        let text = kociemba(&faces(&cube, &format!("{SCRAMBLE} {scramble}"), "ULFRBD"));
        let reply = session.solvable(Some(&text.into()), &Settings::default()).unwrap();
        (reply.reason.map(|reason| reason.kind()), reply.notes.len())
    };
    assert_eq!(reason("()"), (None, 0));
    assert_eq!(reason("(UFR RUF FUR)"), (Some(ReasonKind::Twist), 0));
    assert_eq!(reason("(UF UB)"), (Some(ReasonKind::Parity), 0));
    assert_eq!(reason("(9,21)").1, 1);
    let text = kociemba(&faces(&cube, SCRAMBLE, "ULFRBD"));
    assert!(read(&cube, &text[1..]).unwrap_err().message().contains("53 cells"));
    assert!(read(&cube, &format!("W{}", &text[1..])).unwrap_err().message().contains("7 colours"));
}

#[test]
fn with_a_goal_kociembas_order_is_the_second_choice() {
    let cube = document("cube(3)");
    let (solved, mixed) = (faces(&cube, "()", "ULFRBD"), faces(&cube, SCRAMBLE, "ULFRBD"));
    for (board, goal, notes) in [
        (mixed.concat(), solved.concat(), 0),
        (kociemba(&mixed), solved.concat(), 1),
        (kociemba(&mixed), kociemba(&solved), 1),
    ] {
        let mut settings = Settings::default();
        settings.goal = Some(goal.into());
        let reply = Session::from(cube.clone()).solvable(Some(&board.into()), &settings).unwrap();
        assert_eq!((reply.solvable, reply.notes.len()), (Some(true), notes));
    }
}

#[test]
fn a_fault_in_the_first_move_of_a_scramble_is_named() {
    for (puzzle, text, cause) in [
        ("megaminx", "R++ D-- U", "found `+`"),
        ("cube(3)", "(R U F", "closing `)`"),
        ("cube(3)", "(1 2 3", "3 cells"),
    ] {
        let error = read(&document(puzzle), text).expect_err(text);
        assert!(error.message().contains(cause), "{text}: {error}");
    }
}

#[test]
fn burnt_pancakes_may_be_a_signed_list() {
    let stack = document("burnt(3)");
    assert_eq!(
        read(&stack, "-2 -1 3").unwrap().value.board,
        stack.apply("F2", &stack.puzzle().goal()).unwrap()
    );
}

#[test]
fn tiles_keep_the_letters_that_were_typed() {
    let reply = Session::read("tray(2,3)").unwrap().solve(Some(&"A B C/_ D E".into()), &Settings::default());
    assert_eq!(reply.unwrap().answer.unwrap().tiles.unwrap(), "D E");
}
