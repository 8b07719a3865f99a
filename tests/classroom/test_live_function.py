import linecache
import os

import pytest

import game
from game.classroom import live_function
from tests.classroom.programs import FUNCTION, STACK, STALE, edited

NOTEBOOK = """
import collections as c, enum, functools
from dataclasses import dataclass, field

class Kind(enum.Enum):
    WALL = 1

Step = c.namedtuple("Step", "down right")
STEPS = [Step(1, 0), Step(-1, 0), Step(0, 1), Step(0, -1)]
unused = (each for each in "a generator can't be copied")

@dataclass
class Queue:
    items: c.deque = field(default_factory=c.deque)

    @property
    def is_empty(self):
        return not self.items

class Frontier(Queue):
    def __init__(self, first):
        super().__init__()
        self.items.append(first)

@functools.cache
def count(n):
    return count(n - 1) + 1 if n else 0

def adder(by):
    return lambda n: n + by

def search(maze, start, goal, following=adder(1)):
    frontier, distance = Frontier(start), {start: 0}
    while not frontier.is_empty:
        row, column = tile = frontier.items.popleft()
        if tile == goal:
            return count(distance[tile])
        for y, x in ((row + step.down, column + step.right) for step in STEPS):
            if maze[y][x] != Kind.WALL.value and (y, x) not in distance:
                distance[y, x] = following(distance[tile])
                frontier.items.append((y, x))

def solve(maze):
    where = {tile: (y, x) for y, row in enumerate(maze) for x, tile in enumerate(row)}
    return search(maze, where["S"], where["G"])
"""


HARD_TO_COPY = """
import enum, typing
class Tile(enum.Enum):
    WALL = 1, "#"
    def __init__(self, number, symbol):
        self.number = number
class Box(typing.Generic[typing.TypeVar("T")]):
    pass
""" + edited(FUNCTION, "!= 1", "!= Tile.WALL.number and Box[int]()")
can_fork = pytest.mark.skipif(not live_function.CAN_FORK, reason="It needs a fork.")


@pytest.fixture
def cell(monkeypatch):
    """Runs code as IPython does, which keeps a cell's text only in `linecache`."""

    def run(source):
        monkeypatch.setitem(linecache.cache, "<cell>", (len(source), None, source.splitlines(True), "<cell>"))
        namespace = {"__name__": "__main__"}
        exec(compile(source, "<cell>", "exec"), namespace)
        return namespace["solve"]

    return run


def test_a_function_brings_the_notebooks_variables_and_helpers(cell):
    result = game.check(cell(NOTEBOOK), groups="walled")
    assert result.passed, result


def test_a_failure_is_shown_with_its_maze(cell):
    result = game.check(cell(STACK), groups="walled", lang="ja")
    assert (result.passed, result.cause) == (False, "stack")
    assert "<svg" in result._repr_html_() and not repr(result).isascii()


@pytest.mark.sweep
@can_fork
def test_a_cause_that_the_source_shows_is_found(cell):
    source = """
def table(height, width: int = 0):
    return [[False] * width] * height

def solve(maze):
    seen = table(len(maze), len(maze[0]))
    todo = [(y, row.index("S"), 0) for y, row in enumerate(maze) if "S" in row]
    for y, x, moves in todo:
        if maze[y][x] == "G":
            return moves
        for r, c in (y + 1, x), (y - 1, x), (y, x + 1), (y, x - 1):
            if maze[r][c] != 1 and not seen[r][c]:
                seen[r][c] = True
                todo.append((r, c, moves + 1))
"""
    assert game.check(cell(source), groups="walled").cause == "shared-rows"


@pytest.mark.sweep
def test_a_function_may_take_the_ends(cell):
    assert game.check(cell(NOTEBOOK + "solve = search"), groups="walled").passed


@pytest.mark.sweep
@can_fork
def test_an_error_shows_its_line_as_text(cell):
    page = game.check(cell("def solve(maze):\n    raise OSError('<script>')"))._repr_html_()
    assert "line 2: raise OSError(&#x27;&lt;script&gt;" in page and "<script>" not in page


def test_an_endless_loop_is_slow(cell, short_limits):
    assert game.check(cell("def solve(maze):\n    while True: pass")).cause == "slow"


@pytest.mark.parametrize("source", ["solve = 4", "def solve(): pass"])
def test_what_cannot_be_checked_is_refused(cell, source):
    with pytest.raises(game.MeiroError):
        game.check(cell(source))


@can_fork
def test_a_fork_needs_no_copying_and_changes_nothing(cell):
    source = edited(HARD_TO_COPY, "    seen = {start}", "    seen = {start}; calls.append(next(endless))")
    solve = cell(source + "calls, endless = [], (n for n in range(999))")
    assert (game.check(solve, groups="walled").passed, solve.__globals__["calls"]) == (True, [])


@pytest.mark.sweep
@can_fork
def test_a_function_that_keeps_something_is_stale(cell):
    assert game.check(cell(STALE), groups="walled").cause == "stale"


def test_without_a_fork_a_copy_is_checked_but_never_blamed(cell, monkeypatch):
    monkeypatch.setattr(live_function, "CAN_FORK", False)
    assert game.check(cell(NOTEBOOK), groups="walled").passed
    assert game.check(cell("def solve(maze):\n    return 1 / 0"), groups="walled").cause == "crash"
    only_here = f"import os\n{FUNCTION}".replace(
        "    seen =", f"    assert os.getpid() == {os.getpid()}\n    seen ="
    )
    for source in (only_here, "rows = (x for x in 'a')\ndef solve(maze): return next(rows)"):
        with pytest.raises(game.MeiroError, match="can't be copied"):
            game.check(cell(source), groups="walled")
