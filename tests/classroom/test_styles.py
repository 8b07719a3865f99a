import ast
import json

import pytest

from game.classroom.answers import Style
from game.classroom.checking import check
from game.classroom.mazes import Group, corner_groups, groups, has_corner_ends, shortest
from game.cli import main
from tests.classroom.programs import DIGITS, ENDS, FUNCTION, MARKED, SCRIPT, STACK, WRONG, edited

WALLED = [Group.WALLED]
STYLES = {
    "ends/plain": ENDS,
    "ends/looks for G": edited(FUNCTION, "solve(maze)", "bfs(maze, a, b)"),
    "ends/after a helper": "def trace(parents, start, goal):\n    return 1\n" + ENDS,
    "ends/compares lists": edited(ENDS, "(r, c) == goal", "[r, c] == goal"),
    "marked/plain": MARKED,
    "digits/plain": DIGITS,
    "digits/spaced": edited(DIGITS, "input() for", "input().split() for"),
    "script/prints None": edited(
        SCRIPT, "return dist[gy][gx]", "return (dist[gy][gx] + 1 or None) and dist[gy][gx]"
    ),
}
SLIPS = {
    "digits/off-by-one": edited(DIGITS, "(0, 0): 1", "(0, 0): 0"),
    "digits/stack": edited(DIGITS, "pop(0)", "pop()"),
    "digits/walls": edited(DIGITS, "== '1'", "!= 0"),
    "digits/wraps": edited(
        DIGITS,
        "0 <= v < H and 0 <= u < W",
        "v < H and u < W",
        "(v, u) not in",
        "(v % H, u % W) not in",
        "tiles[v, u] = tiles[y, x]",
        "tiles[v % H, u % W] = tiles[y % H, x % W]",
    ),
    "script/walls": edited(SCRIPT, "== '.'", "!= 1"),
    "function/other": "def solve(maze):\n    return 'Yes'\ninput('Press Enter')\n",
    "marked/fixed-start": edited(MARKED, "divmod(flat.index('S'), W)", "0, 0"),
    "ends/stack": edited(ENDS, "pop(0)", "pop()"),
    "ends/swapped": edited(
        ENDS,
        "maze[y][x]",
        "maze[x][y]",
        "y < len(maze) ",
        "y < len(maze[0]) ",
        "x < len(maze[0])",
        "x < len(maze)",
    ),
}


# Each is right for a task that Meiro does not set, or gives no answer that could tell.
OTHER_TASKS = {
    "says yes": edited(SCRIPT, "return dist[gy][gx]", "return 'Yes' if dist[gy][gx] > 0 else 'No'"),
    "corners, in # and .": edited(DIGITS, "== '1'", "!= '#'"),
    "corners, in # and ., counting moves": edited(DIGITS, "== '1'", "!= '#'", "(0, 0): 1", "(0, 0): 0"),
    "0 is floor": edited(DIGITS, "== '1'", "== '0'"),
    "X is a wall": edited(MARKED, "!= '#'", "!= 'X'"),
    "A to B": edited(MARKED, "'S'", "'A'", "'G'", "'B'"),
    "ends, in # and .": edited(ENDS, "== 0", "!= '#'"),
    "ends, only on dots": edited(ENDS, "== 0", "== '.'"),
    "ends, 1 is floor": edited(ENDS, "== 0", "== 1"),
    "ends, maze last": edited(ENDS, "(maze, start, goal)", "(start, goal, maze)"),
    "ends, true or false": edited(ENDS, "return moves", "return True"),
    "only a helper answers": "def back(came_from, goal, start):\n    return [goal]\n"
    + edited(ENDS, "return moves", "return print(moves)"),
    "a judge's class": "class Solution:\n    def moves(self, grid: List[List[int]]) -> int:\n        pass\n",
    "crashes": edited(MARKED, "append((v, u))", "append(v, u)"),
}


@pytest.mark.parametrize("name", OTHER_TASKS)
def test_a_program_for_another_task_is_not_blamed_and_has_no_score(saved, capsys, name):
    report = as_json(capsys, saved(OTHER_TASKS[name]))
    assert (report["cause"], report["style"], report["groups"]) == ("unknown-style", None, {})
    assert (report["error"], report["maze"]) == (None, None) and "another task" in report["message"]


def test_the_report_names_the_function_that_was_called(saved, capsys):
    path = saved(STYLES["ends/after a helper"])
    assert as_json(capsys, path, "--groups", "walled")["function"] == "search"
    main(["check", str(path), "--groups", "walled"])
    assert "search(maze, start, goal)" in capsys.readouterr().out


def as_json(capsys, *arguments):
    main(["check", *map(str, arguments), "--json"])
    return json.loads(capsys.readouterr().out)[0]


@pytest.mark.parametrize("name", STYLES)
def test_a_right_program_passes_in_its_style(saved, name):
    report = check(saved(STYLES[name]))
    assert (report.style, report.cause) == (name.partition("/")[0], None)


@pytest.mark.parametrize("name", SLIPS)
def test_a_wrong_program_keeps_its_style(saved, name):
    report = check(saved(SLIPS[name]))
    assert f"{report.style}/{report.cause}" == name


def test_digits_has_mazes_of_its_own_and_counts_tiles(saved):
    for group, mazes in corner_groups().items():
        assert len(mazes) == len(groups()[group]) and all(map(has_corner_ends, mazes))
        assert {shortest(maze) is None for maze in mazes} == {group == Group.NO_ROUTE}
    report = check(saved(SLIPS["digits/off-by-one"]))
    assert has_corner_ends(report.maze) and report.expected == shortest(report.maze) + 1 == report.got + 1


def test_a_style_can_be_forced(saved):
    assert check(saved(MARKED), style=Style.MARKED, groups=WALLED).passed
    assert check(saved(MARKED), style=Style.SCRIPT, groups=WALLED).cause == "crash"
    assert check(saved(FUNCTION), style=Style.ENDS).fits_no_style


@pytest.mark.parametrize("source", ["x = 1", "H, W, N = map(int, input().split())"])
def test_a_program_of_no_style_is_shown_them_all(saved, capsys, source):
    assert main(["check", str(saved(source))]) == 1
    words = " ".join(capsys.readouterr().out.split())
    assert all(text in words for text in ("2 3 S.# #.G", "2 3 110 011", "(0, 0), (1, 2)", "--starter"))


def test_only_the_chosen_groups_count(saved, capsys):
    path = saved(WRONG["wraps/unchecked"])
    report = as_json(capsys, path, "--groups", "large,walled")
    assert (report["passed"], list(report["groups"])) == (True, ["walled", "large"])
    assert main(["check", str(path)]) == 1
    assert "all that most courses ask" in capsys.readouterr().out.splitlines()[0]
    assert check(saved(WRONG["no-route/zero"]), groups=[Group.NO_OUTER_WALL]).cause == "no-route"


@pytest.mark.parametrize(
    "flags", [["--groups", ""], ["--groups", "big"], ["--style", "x"], ["--style", "command"]]
)
def test_an_unknown_choice_is_refused(saved, flags):
    assert main(["check", str(saved(FUNCTION)), *flags]) == 2


def test_the_input_can_be_pasted_and_gives_what_was_printed(saved, capsys):
    source = edited(STACK, "r, c = path[-1]", "r, c = path[-1]; print('take', r, c)")
    report, names = as_json(capsys, saved(source)), {}
    exec(source, names)
    assert names["solve"](ast.literal_eval(report["input"])) == report["got"]
    assert capsys.readouterr().out.splitlines()[-10:] == report["printed"].splitlines() != []
    main(["check", report["file"]])
    out = capsys.readouterr().out
    assert report["input"] in out and "take 1 1" in out
