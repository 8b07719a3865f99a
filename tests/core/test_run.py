import pytest

from game.core.corridors import corridor
from game.core.messages import MeiroError
from game.core.rules import Rules
from tests.support import maze_of, run_of


def test_a_bump_is_no_move():
    run = run_of("S.G ###")
    assert [run.move(move) for move in "ULD"] == [None] * 3
    assert (run.moves, run.has_moved) == (0, False)


def test_undo_takes_a_move_off_the_count_and_marks_the_run():
    run = run_of("S...G", "RR")
    run.undo()
    assert (run.route, run.tile, run.undone) == ("R", (0, 1), True)


def test_undo_with_nothing_to_undo_leaves_no_mark():
    run = run_of("S...G")
    assert (run.undo(), run.undone) == ([], False)


def test_a_finished_run_stays_as_it_is():
    run = run_of("SG.", "R")
    assert (run.move("R"), run.undo(), run.route, run.finished) == (None, [], "R", True)


@pytest.mark.parametrize("route", ["RRDD", "DDRR", "RDRD"])
def test_any_shortest_route_is_par(route):
    assert run_of("S.. ... ..G", route).stars == 3


@pytest.mark.parametrize(
    ("moves", "par", "hinted", "expected"),
    [(40, 40, False, 3), (41, 40, False, 2), (115, 100, False, 2), (116, 100, False, 1), (40, 40, True, 1)],
)
def test_stars(moves, par, hinted, expected):
    run = run_of("SG")
    run.moves, run.par, run.hinted = moves, par, hinted
    assert run.stars == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("S.### #...G ##.##", "RDR"),  # a fork
        ("S.#G #.##", "RD"),  # a dead end
        ("S.G..", "RR"),  # the goal
        ("S#G", ""),
        ("S..# .#.# ...# ###G", "RRDDLLUU"),  # a ring
    ],
)
def test_a_corridor_runs_round_bends_until_there_is_a_reason_to_stop(text, expected):
    rules = Rules(maze_of(text))
    assert "".join(made.move for made in corridor(rules, rules.start, "R")) == expected


@pytest.mark.parametrize(
    ("route", "cause"), [("RD", "move 2 .* wall"), ("RX", "move 2 is 'X'"), ("RRL", "move 3")]
)
def test_a_bad_route_names_the_move(route, cause):
    with pytest.raises(MeiroError, match=cause):
        list(Rules(maze_of("S.G")).follow(route))


def test_undo_takes_back_one_gesture_and_redo_walks_it_again():
    run = run_of("S.......G")
    for gesture in ("RRR", "R", "RR"):
        run.walk(gesture)
    counts = []
    for press in (run.undo, run.undo, run.undo, run.redo, run.redo, run.undo, run.redo, run.redo, run.redo):
        press()
        counts.append(run.moves)
    assert counts == [4, 3, 0, 3, 4, 3, 4, 6, 6]


def test_another_move_leaves_nothing_to_redo():
    run = run_of(".S..G", "R")
    run.undo()
    run.move("L")
    assert (run.redo(), run.route) == ([], "L")
