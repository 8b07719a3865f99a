"""Mud, switches and the cat."""

import json

import pytest

from game import load
from game.cli import main
from game.formats.export.writing import write_maze
from tests.support import maze_of, run_of


def scored(capsys, tmp_path, rows, route):
    (tmp_path / "test.maze").write_bytes(write_maze(maze_of(rows), ".maze"))
    status = main(["score", "test.maze", route, "--json"])
    printed = capsys.readouterr()
    return json.loads(printed.out) if status < 2 else printed.err


@pytest.mark.parametrize(
    ("rows", "route", "moves"), [("S:.G", "RR", 4), ("S~~:G", "R", 3), ("S::G", "RRL", 9)]
)
def test_a_move_that_ends_on_mud_counts_as_three(rows, route, moves):
    assert run_of(rows, route).moves == moves


def test_par_and_the_review_count_mud(capsys, tmp_path):
    expected = {"finished": True, "moves": 10, "par": 8, "mistakes": [{"move": 1, "cost": 2}]}
    assert scored(capsys, tmp_path, "S:::G .###. .....", "RRRR") == expected | {"proven": True}


@pytest.mark.parametrize(("rows", "par"), [("S=G", -1), ("S-G", 2), ("S!=G", 3), ("S!-G", 5), ("S!!=G", 6)])
def test_a_switch_swaps_the_gates_each_time_that_it_is_entered(rows, par):
    assert run_of(rows).par == par


@pytest.mark.parametrize(
    ("rows", "route", "cat"),
    [
        ("GS.....M", "R", [(0, 7), (0, 6), (0, 5)]),
        ("...M .... .... .... S..G", "R", [(0, 3), (0, 2), (0, 1)]),  # sideways first
        ("..#M .... .... S..G", "R", [(0, 3), (1, 3), (1, 2)]),  # then up or down
        ("S..#M G....", "R", [(0, 4)]),  # it does not go round
        ("GS...AM", "R", [(0, 6)]),
        ("GSa..AM", "R", [(0, 6), (0, 5), (0, 4)]),  # the player's key opens the door for it too
        ("GS!..-M", "R", [(0, 6)]),
        ("GS..1~>M1", "R", [(0, 7), (0, 6), (0, 5)]),  # all else is floor to it
        ("GS:...M", "R", [(0, 6), (0, 5), (0, 4)]),
        ("SGM", "R", [(0, 2)]),  # it does not move once the player is home
    ],
)
def test_where_the_cat_goes(rows, route, cat):
    run = run_of(rows, route)
    assert (list(run.steps[-1].path_of("M")), run.caught) == (cat, False)


@pytest.mark.parametrize(
    ("rows", "route"),
    [("GS..M", "R"), ("GSM", "R")],
)
def test_being_caught_ends_the_run_until_it_is_undone(rows, route):
    run = run_of(rows, route)
    assert (run.caught, run.stuck, run.move("L")) == (True, True, None)
    run.undo()
    assert run.move("L")


def test_a_slide_ends_where_it_meets_the_cat():
    run = run_of("S.~~~~~.G ####.#### ####M####", "RR")
    assert (run.caught, run.tile) == (True, (0, 4))


def test_a_cat_on_the_goal_catches_the_player_there():
    run = run_of("S.G ##. ##M", "RR")
    assert (run.caught, run.finished, run.par) == (True, False, -1)


def test_a_bump_does_not_move_the_cat():
    run = run_of("GS...M")
    assert (run.move("U"), run.rules.cat_tile_of(run.state)) == (None, (0, 5))


def test_in_score_being_caught_is_a_mistake_and_no_move_may_follow(capsys, tmp_path):
    expected = {"finished": False, "moves": 1, "par": 1, "mistakes": [{"move": 1, "cost": None}]}
    assert scored(capsys, tmp_path, "GS..M", "R") == expected | {"proven": True}
    assert "move 2 (L) comes after being caught" in scored(capsys, tmp_path, "GS..M", "RL")


@pytest.mark.parametrize(
    ("rows", "version"), [("SaA~G", 1), ("S:G ...", 2), (":.: S:G", 2), ("S-G", 2), ("MSG", 2)]
)
def test_only_a_file_with_a_new_tile_is_version_2(rows, version):
    data = write_maze(maze_of(rows), ".maze", fields={"title": "a: b", "by": "me"})
    assert (data.split(b"\n")[0], load(data)) == (f"meiro {version}".encode(), maze_of(rows))
