import networkx as nx
import numpy as np
import pytest

from game.classroom.answers import AnswerKind, Style, read_reply
from game.classroom.checking import check
from game.classroom.host import plain
from game.classroom.mazes import Group, groups, is_walled, shortest
from tests.classroom import programs
from tests.classroom.programs import FUNCTION, SCRIPT, edited
from tests.support import graph_of, maze_of


def style_to_name(name):
    """These scripts never give an answer, so nothing would show their style."""
    return Style.SCRIPT if name in ("crash/script", "other/words", "slow/endless script") else None


def moves_by_networkx(maze):
    return nx.single_source_shortest_path_length(graph_of(maze), maze.start).get(maze.goals[0])


@pytest.mark.parametrize("name", [*programs.RIGHT_FUNCTIONS, *programs.RIGHT_SCRIPTS])
def test_right_programs_pass_in_their_own_style(saved, name):
    report = check(saved((programs.RIGHT_FUNCTIONS | programs.RIGHT_SCRIPTS)[name]))
    assert (report.cause, report.style) == (None, "script" if name in programs.RIGHT_SCRIPTS else "function")
    assert all(passed == total for passed, total in report.groups.values())


@pytest.mark.parametrize("name", programs.WRONG)
def test_a_slip_gets_its_cause_and_a_tiny_maze(saved, name):
    report = check(saved(programs.WRONG[name]), style=style_to_name(name))
    assert report.cause == name.partition("/")[0]
    assert max(report.maze.width, report.maze.height) <= (9 if "nearest" in name else 5)
    assert report.expected == moves_by_networkx(report.maze) != report.got


@pytest.mark.sweep
@pytest.mark.parametrize("name", programs.SLOW)
def test_a_program_that_does_not_finish_is_stopped(saved, short_limits, name):
    report = check(saved(programs.SLOW[name]), style=style_to_name(name))
    assert (report.cause, report.style) == (
        name.partition("/")[0],
        "script" if "script" in name else "function",
    )


def test_the_groups_are_what_they_say():
    for group, mazes in groups().items():
        assert {is_walled(maze) for maze in mazes} == {group != Group.NO_OUTER_WALL}
        assert any(maze.width > maze.height for maze in mazes) and any(
            maze.width < maze.height for maze in mazes
        )
        if group != Group.NO_OUTER_WALL:
            assert {shortest(maze) is None for maze in mazes} == {group == Group.NO_ROUTE}


def test_a_first_program_gets_credit_for_what_it_does(saved):
    scores = check(saved(programs.WRONG["wraps/unchecked"])).groups
    assert [group for group, (passed, total) in scores.items() if passed < total] == ["no-outer-wall"]


@pytest.mark.parametrize(
    ("value", "kind", "moves"),
    [
        (2.0, AnswerKind.MOVES, 2),
        (np.int8(2), AnswerKind.MOVES, 2),
        ("r, d", AnswerKind.MOVES, 2),
        (["R", "D"], AnswerKind.MOVES, 2),
        ([[0, 1], [1, 1]], AnswerKind.MOVES, 2),
        (np.array([(0, 0), (0, 1), (1, 1)]), AnswerKind.MOVES, 2),
        (iter([(np.int64(0), np.int64(1)), (1, 1)]), AnswerKind.MOVES, 2),
        (-1.0, AnswerKind.NO_ROUTE, None),
        ([], AnswerKind.NO_ROUTE, None),
        ("DR", AnswerKind.BAD_ROUTE, None),
        ("R", AnswerKind.BAD_ROUTE, None),
        ([(0, 0), (0, -1), (1, 1)], AnswerKind.BAD_ROUTE, None),
        *(
            (value, AnswerKind.UNREADABLE, None)
            for value in (True, np.True_, 2.5, float("nan"), "2", (2, "RD"), {1})
        ),
    ],
)
def test_forms_of_an_answer(value, kind, moves):
    answer = read_reply({"value": plain(value), "text": "", "output": ""}, maze_of("S. #G"))
    assert (answer.kind, answer.moves) == (kind, moves)


def test_an_error_is_shown_at_the_learners_own_line(saved):
    saved("import json\ndef solve(maze):\n    return json.loads('?')\n", "helper.py")
    error = check(saved("from helper import solve\n")).error
    assert (error.file, error.line, error.source) == ("helper.py", 3, "return json.loads('?')")
    assert error.text.startswith("JSONDecodeError")


@pytest.mark.parametrize(
    ("source", "cause", "line"),
    [
        ("x = 1\ndef solve(maze)\n", "crash", 2),
        ("import absent\n" + FUNCTION, "crash", 1),
        ("from absent import solve", "crash", 1),
        ("x = 1", "unknown-style", None),
    ],
)
def test_a_file_that_cannot_be_run(saved, source, cause, line):
    report = check(saved(source))
    assert (report.style, report.cause, report.error and report.error.line) == (None, cause, line)


def test_an_error_that_kept_a_name_from_being_set_is_the_one_that_is_shown(saved):
    source = edited(FUNCTION, "!= 1", "!= WALL") + "WALL = 1 / 0\n"
    assert check(saved(source), groups=[Group.WALLED]).error.source == "WALL = 1 / 0"


def test_a_neighbouring_file_is_loaded_anew_and_cannot_hide_the_standard_library(saved, tmp_path):
    saved(programs.STALE, "helper.py")
    saved("raise SystemError", "heapq.py")
    assert check(saved("import heapq\nfrom helper import solve\n")).cause == "stale"
    assert not (tmp_path / "__pycache__").exists()


@pytest.mark.parametrize(
    ("first_line", "encoding"), [("", "utf-8-sig"), ("# coding: shift_jis\n", "shift_jis")]
)
def test_source_is_decoded_as_python_does(saved, first_line, encoding):
    source = first_line + edited(SCRIPT, "read = input", "read = input; print('迷路の表')")
    assert check(saved(source, "山田.py", encoding)).passed
