import pytest

from game.classroom.checking import check
from game.classroom.mazes import Group
from game.classroom.starter import starter_text
from game.cli import main
from tests.classroom.programs import FUNCTION, RECURSIVE_BFS, SCRIPT, WRONG, edited

SHARED = edited(SCRIPT, "[[-1] * W for _ in range(H)]", "[[-1] * W] * H")
COLUMN_FIRST = WRONG["swapped/ends"]
CAUSES = {
    "from-one/both": edited(SCRIPT, "int(n) - 1", "int(n)"),
    "from-one/only G": edited(SCRIPT, "gx = (int(n) - 1", "gx = (int(n)"),
    "from-one/with a stack": edited(SCRIPT, "int(n) - 1", "int(n)", "pop(0)", "pop()"),
    "swapped/ends, unchecked": edited(COLUMN_FIRST, "0 <= v < H and 0 <= u < W and ", ""),
    "swapped/ends and size": edited(COLUMN_FIRST, "H, W = map", "W, H = map"),
    "swapped/ends, from 0": edited(COLUMN_FIRST, "int(n) - 1", "int(n)"),
    "walls/count": edited(FUNCTION, "!= 1", "!= '#'"),
    "walls/route": edited(FUNCTION, "!= 1", "!= '1'", "len(path) - 1", "path"),
    "shared-rows/script": SHARED,
    "shared-rows/never run": "if False:\n    [[0] * 2] * 2\n"
    + edited(SHARED, "] * W] * H", "] * W].__mul__(H)"),
    "stack/harmless shared rows": "unused = [[0] * 3] * 3\n" + WRONG["stack/script"],
    "fixed-start/script": edited(SCRIPT, "gy, gx = (", "sy = sx = 1\ngy, gx = ("),
    "size/small table": edited(SCRIPT, "* W for _ in range(H)", "* 7 for _ in range(7)"),
    "size/short routes": edited(FUNCTION, "while queue:", "while queue and len(queue[0]) < 300:"),
    "other/two too few": edited(FUNCTION, "len(path) - 1", "len(path) - 3"),
    "other/halved": edited(FUNCTION, "len(path) - 1", "len(path) // 2"),
    "other/a huge number": "def solve(maze):\n    return 10**5000\n",
    "other/a huge table": "def solve(maze):\n    return [[0] * 1000] * 1000\n",
}


@pytest.mark.parametrize(
    "name", [pytest.param(name, marks=[pytest.mark.sweep] if "huge" in name else []) for name in CAUSES]
)
def test_a_cause_is_named_only_for_its_own_mistake(saved, name):
    assert check(saved(CAUSES[name])).cause == name.partition("/")[0]


@pytest.mark.parametrize(
    ("source", "words", "is_said"),
    [
        (WRONG["other/three ways"], "directions", True),
        (edited(FUNCTION, "    return None", "        return None"), "directions", False),
        (edited(FUNCTION, "!= 1", "== 0"), "never steps onto 'G'", True),
        (edited(FUNCTION, "!= 1", "in ('.', 'G')"), "a wall is the number 1", True),
    ],
)
def test_advice_needs_evidence(saved, source, words, is_said):
    assert (words in str(check(saved(source)).advice)) == is_said


@pytest.mark.parametrize("blanks", [False, True])
def test_an_untouched_starter_scores_nothing(saved, blanks):
    report = check(saved("# 山田\n" + starter_text(str, blanks)))
    assert (report.cause, {score.passed for score in report.groups.values()}) == ("not-begun", {0})


@pytest.mark.parametrize("groups", [tuple(Group), [Group.NO_ROUTE]])
@pytest.mark.parametrize("answer", ["None", "2", "'R'"])
def test_a_constant_scores_nothing(saved, answer, groups):
    report = check(saved(f"def solve(maze):\n    return {answer}\n"), groups=groups)
    assert (report.passed, {score.passed for score in report.groups.values()}) == (False, {0})


def test_a_right_program_passes_where_every_answer_is_the_same(saved):
    assert check(saved(FUNCTION), groups=[Group.NO_ROUTE]).passed


def test_a_blank_that_is_left_is_named(saved):
    source = starter_text(str, blanks=True).replace("____", "queue", 1).replace("____", "queue.popleft()", 1)
    line = source.splitlines().index("            d = ____") + 1
    assert f"The blank in line {line} " in str(check(saved(source)).advice)


def test_a_time_limit_is_never_called_wrapping(saved, short_limits):
    source = edited(FUNCTION, "    seen = {start}", "    while maze[0][0] != 1: pass\n    seen = {start}")
    assert check(saved(source), groups=[Group.NO_OUTER_WALL]).cause == "slow"


def test_a_full_width_space_is_named_and_marked(saved, capsys):
    main(["check", str(saved("def solve(maze):\n\u3000\u3000return 1\n"))])
    out = capsys.readouterr().out
    assert "full-width space" in out and "□□return 1" in out


@pytest.mark.parametrize("encoding", ["shift_jis", "utf-16"])
def test_another_encoding_is_named(saved, encoding):
    assert "UTF-8" in str(check(saved(FUNCTION + "print('最短経路')", encoding=encoding)).advice)


@pytest.mark.parametrize(
    ("source", "note"),
    [
        (RECURSIVE_BFS, "1,000 calls"),
        ("import sys\nsys.setrecursionlimit(10**6)\n" + RECURSIVE_BFS, None),
        (FUNCTION + "def unused(maze):\n    import meiro as m\n    return m.solve(maze)", "own search"),
        (FUNCTION + "def unused(maze):\n    import meiro\n    return meiro.show(maze)", None),
    ],
)
def test_a_note_fails_nothing(saved, source, note):
    report = check(saved(source), groups=[Group.LARGE])
    assert report.passed and [note in str(each) for each in report.notes] == ([True] if note else [])


def test_endless_recursion_is_called_that(saved):
    source = "import functools, sys\nsys.setrecursionlimit(10**7)\n"
    source += "@functools.cache\ndef walk(n):\n    return walk(n) + 1\ndef solve(maze):\n    return walk(0)\n"
    report = check(saved(source), groups=[Group.WALLED])
    assert report.cause == "slow" and "recursion never ends" in str(report.advice)
