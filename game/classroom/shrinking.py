"""Makes a failing maze as small and as plain as it can be while it still fails in the same way."""

import time
from collections.abc import Callable, Iterator
from dataclasses import replace

from game.classroom.mazes import distance_apart, is_small, is_walled, shortest
from game.classroom.program import Trial
from game.core.maze import Maze, find
from game.core.search.bfs import neighbours
from game.core.tiles import FLOOR, GOAL, START, WALL

MAX_ATTEMPTS = 1500
MAX_TILES = 150_000  # in all the attempts together
MAX_CUT_SHORT = 2
MAX_SECONDS = 10  # Only a program that is slow to start comes near this.


def shrink(
    failure: Trial,
    attempt: Callable[[Maze], Trial],
    keeps_cause: Callable[[Trial], bool],
    accepts: Callable[[Maze], bool] = lambda maze: True,
) -> Trial:
    """The outer wall stays, and so does having a route or none, so that no other fault takes over."""
    if failure.cut_short:
        return failure
    nature, seen = _nature(failure.maze), {failure.maze}
    cut_short, tiles, deadline = 0, 0, time.monotonic() + MAX_SECONDS
    candidates = _simpler(failure.maze)
    while maze := next(candidates, None):
        if len(seen) > MAX_ATTEMPTS or cut_short >= MAX_CUT_SHORT or time.monotonic() > deadline:
            break
        if tiles > MAX_TILES:
            break
        if maze in seen or _nature(maze) != nature or not accepts(maze):
            continue
        seen.add(maze)
        trial = attempt(maze)
        tiles += maze.width * maze.height
        cut_short += trial.cut_short
        if not trial.right and _symptom(trial) == _symptom(failure) and keeps_cause(trial):
            failure, candidates = trial, _simpler(maze)
    return failure


def _nature(maze: Maze) -> tuple[bool, bool]:
    return is_walled(maze), shortest(maze) is None


def _symptom(trial: Trial) -> object:
    error = trial.answer.error
    line_and_type = (error.line, error.text.partition(":")[0]) if error else None
    return trial.answer.kind, trial.answer.limit, line_and_type


def _simpler(maze: Maze) -> Iterator[Maze]:
    """Mazes with fewer rows or columns, then with the ends nearer together, then with a wall less."""
    rows = str(maze).split()
    for kept in _cuts(rows):
        yield Maze.from_rows(kept)
    for kept in _cuts(_transposed(rows)):
        yield Maze.from_rows(_transposed(kept))
    if maze.width == maze.height:  # Some faults show only while the maze stays square.
        for kept in _cuts(rows, 1):
            yield from (Maze.from_rows(_transposed(both)) for both in _cuts(_transposed(kept), 1))
    start, (goal,) = maze.start, maze.goals
    moved = [(tile, goal) for tile in neighbours(start)] + [(start, tile) for tile in neighbours(goal)]
    for one, other in moved:
        are_on_floor = maze[one] == FLOOR and maze[other] == FLOOR
        are_nearer = distance_apart(one, other) < distance_apart(start, goal)
        if are_on_floor and are_nearer and one != other:
            yield replace(maze, start=one, goals=(other,))
    if is_small(maze):
        yield from (maze.painted({tile: FLOOR}) for tile in find(maze.rows, WALL))


def _cuts(rows: list[str], longest: int | None = None) -> Iterator[list[str]]:
    """The rows with a stretch left out, long stretches first."""
    length = longest or len(rows) // 2
    while length:
        for at in range(0, len(rows) - length + 1, max(1, length // 2)):
            if not {START, GOAL} & set("".join(rows[at : at + length])):
                yield rows[:at] + rows[at + length :]
        length //= 2


def _transposed(rows: list[str]) -> list[str]:
    return ["".join(column) for column in zip(*rows, strict=True)]
