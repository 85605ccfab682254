"""The package as a Python user meets it."""

import math
import os
import pickle
import signal
import threading

import networkx
import numpy
import permuto
import pytest
from permuto import Puzzle
from sympy.combinatorics import DihedralGroup, Permutation


def test_orders_are_ints_of_any_size():
    assert Puzzle("torus(50,50)").order() == math.factorial(2500)
    assert Puzzle("torus(200,200)").identify().order == math.factorial(40_000)
    assert Puzzle("cube(2)").identify().factors[0].order == 20_160
    assert Puzzle("torus(2,3)").states("A A A/B B B") == 20


def test_an_answer_is_its_json_and_prints_as_the_command_line_does():
    swap = Puzzle("torus(4,4)").word("(1,2)")
    assert swap.to_dict()["moves"] == swap.moves and swap.lower_bound == 9
    assert repr(swap).endswith("9 moves, proved shortest")
    assert not hasattr(swap, "tours")


@pytest.mark.parametrize("target", ["(1,2,3)", (1, 2, 3), [(1, 2, 3)], [2, 3, 1, 4], Permutation(0, 1, 2)])
@pytest.mark.filterwarnings("ignore::permuto.Note")
def test_a_permutation_has_many_spellings(target):
    torus = Puzzle("torus(2,2)")
    assert torus.eval(torus.word(target)).cycles == "(1,2,3)"
    assert torus.contains(target) and target in torus


@pytest.mark.parametrize(
    "board",
    [
        "1 2 3/4 _ 5",
        [1, 2, 3, 4, 0, 5],
        [[1, 2, 3], [4, None, 5]],
        numpy.array([[1.0, 2, 3], [4, 0, 5]]),
        {1: 1, 2: 2, 3: 3, 4: 4, 6: 5},
    ],
)
def test_a_board_has_many_spellings(board):
    assert Puzzle("tray(2,3)").solve(board).slides == [(6, 5)]


def test_a_transposed_array_is_refused():
    with pytest.raises(permuto.InputError, match="rows"):
        Puzzle("torus(2,3)").solve(numpy.arange(1, 7).reshape(3, 2))


def test_sympy_goes_in_and_comes_out():
    group = DihedralGroup(6)
    turn, flip = group.generators
    puzzle = Puzzle({"t": turn, "f": flip})
    assert puzzle.to_sympy().equals(group) and puzzle.points == list(range(6))
    assert puzzle.permutation("t f") == turn * flip
    assert puzzle.stabiliser(0).to_sympy().equals(group.stabilizer(0))
    assert Puzzle(group).centraliser(flip).to_sympy().equals(group.centralizer(flip))
    assert Puzzle([Permutation(2)]).order() == 1
    with pytest.raises(permuto.InputError):
        puzzle.contains(Permutation(0, 9))


def test_a_graph_keeps_its_nodes():
    graph = networkx.grid_2d_graph(2, 3)
    puzzle = Puzzle(graph, empty=[(0, 0)])
    assert networkx.utils.graphs_equal(puzzle.to_networkx(), graph)
    board = dict(zip(puzzle.points, [1, None, 2, 3, 4, 5], strict=True))
    assert puzzle.solve(board).slides == [((0, 0), (0, 1))]
    assert puzzle.contains([[(0, 1), (0, 2), (1, 2)]]) and not puzzle.contains(((0, 1), (0, 2)))


def test_the_questions_on_groups():
    group = Puzzle("S4")
    assert group.structure().derived_series == [24, 12, 4, 1]
    assert sorted(row.size for row in group.classes().classes) == [1, 3, 6, 6, 8]
    assert group.classes(count=True).count == 5
    assert Puzzle("D12").count(2).count == 13
    assert Puzzle("A4").compare(group).index == 2
    assert len({element.cycles for element in group.elements()}) == 24
    assert group.group("sylow(G, 2)").identify().name == "D8"
    assert "Group(" in group.export("gap")


def test_the_questions_on_puzzles():
    torus = Puzzle("torus(3,3)")
    board = torus.scramble(seed=1).boards[0]
    assert torus.solvable(board) and torus.solve(board, method=True).steps
    assert torus.solvable("2 1 3 4 5 6 7 8 9").reason.kind == torus.why_not("(1,2)").kind == "parity"
    assert torus.method().algorithms and torus.algs().effects
    assert torus.shorten("H1 H1").length == 1
    assert torus.order(moves=["H1", "H2"]) == 9
    assert len(torus.census(list=1).boards) == 12
    assert torus.solve("2 1 3 4 5 6 7 8 9", only=[3]).length == 0


@pytest.mark.filterwarnings("ignore::permuto.Note")
def test_failures_are_exceptions_that_pickle():
    torus = Puzzle("torus(3,3)")
    with pytest.raises(permuto.InputError) as bad:
        torus.eval("H1 H9")
    with pytest.raises(permuto.Impossible) as impossible:
        torus.word("(1,2)")
    with pytest.raises(permuto.LimitReached) as limit:
        Puzzle("torus(4,4)").census(memory="100k")
    bad, impossible, limit = pickle.loads(pickle.dumps([bad.value, impossible.value, limit.value]))
    assert (bad.kind, bad.column, impossible.reason.kind) == ("UnknownName", 4, "parity")
    assert limit.limit == "memory" and limit.partial.distribution[:2] == [1, 16]


@pytest.mark.parametrize("options", [{"metrc": "turn"}, {"metric": "quarter"}, {"time": -1}, {"goal": 3.5}])
def test_a_bad_option_is_an_input_error(options):
    with pytest.raises(permuto.InputError):
        Puzzle("torus(3,3)").word("()", **options)


@pytest.mark.parametrize(
    "source", [None, 3, b"torus(3,3)", [object()], [[0, 0]], "", networkx.DiGraph([(1, 2)])]
)
def test_a_bad_source_is_an_input_error(source):
    with pytest.raises(permuto.InputError):
        Puzzle(source)


def test_a_note_is_a_warning():
    with pytest.warns(permuto.Note, match="each character"):
        Puzzle("(123), (12)")


def test_a_pickle_needs_no_files(tmp_path):
    (tmp_path / "edges.txt").write_text("1 2\n2 3\n3 4\n4 1\n", encoding="utf-16")
    (tmp_path / "puzzle.txt").write_text('slide("edges.txt")')
    pickled = pickle.dumps(Puzzle(tmp_path / "puzzle.txt").stabiliser(4))
    (tmp_path / "edges.txt").unlink()
    assert pickle.loads(pickled).order() == 3


def test_pictures_keep_labels_as_text():
    tray = Puzzle("tray(2,2)")
    solution = pickle.loads(
        pickle.dumps(tray.solve(["<b>", "a b", None, "c"], goal=["<b>", "a b", "c", None]))
    )
    for picture in (solution._repr_svg_(), solution._repr_html_()):
        assert "<b>" not in picture and "svg" in picture
    assert all("<svg" in shown._repr_svg_() for shown in (tray, tray.board(), tray.census()))


@pytest.fixture
def keyboard():
    """A background job inherits an ignored SIGINT, and Python then installs no handler."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)


@pytest.mark.usefixtures("keyboard")
def test_ctrl_c_stops_a_search_that_shows_progress_and_lets_threads_run():
    puzzle, searching = Puzzle("torus(7,7)"), threading.Event()

    def interrupt():
        searching.wait()
        os.kill(os.getpid(), signal.SIGINT)

    threading.Thread(target=interrupt).start()
    with pytest.raises(KeyboardInterrupt):
        puzzle.solve(puzzle.scramble(seed=1).boards[0], optimal=True, progress=lambda _: searching.set())
    assert puzzle.word("H1 V1").length == 2
