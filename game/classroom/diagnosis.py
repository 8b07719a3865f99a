"""Finds the likely cause of a program's failures, from its answers and a few experiments."""

from collections import deque
from collections.abc import Callable, Iterator
from enum import StrEnum
from itertools import pairwise, product
from typing import NamedTuple

from game.classroom import mazes
from game.classroom.answers import Kind, from_start, route_fault
from game.classroom.mazes import has_loops, is_small, is_walled, shortest
from game.classroom.program import Program, Trial
from game.classroom.shrinking import shrink
from game.core.maze import Maze, Tile
from game.core.tiles import WALL


class Cause(StrEnum):
    STACK = "stack"
    OFF_BY_ONE = "off-by-one"
    SWAPPED = "swapped"
    DIAGONAL = "diagonal"
    WRAPS = "wraps"
    NO_ROUTE = "no-route"
    STALE = "stale"
    BAD_ROUTE = "bad-route"
    SLOW = "slow"
    CRASH = "crash"
    OTHER = "other"
    MISSING = "missing"


class Finding(NamedTuple):
    cause: Cause
    failure: Trial
    earlier: tuple[Maze, ...] = ()  # the mazes that a stale function must be given first


Sign = Callable[[Trial], bool]  # whether a failure shows a certain cause


def diagnose(program: Program, trials: list[Trial]) -> Finding:
    """With several faults, the one that shows on walled mazes with a route comes first."""
    trials = trials + _walled_in(program, trials)
    failures = sorted((trial for trial in trials if not trial.right), key=_simplest_first)
    for cause, sign in _likely_causes(program, trials):
        if failure := next(filter(sign, failures), None):
            return Finding(cause, shrink(failure, program.attempt, sign))
    return Finding(Cause.OTHER, failures[0])


def diagnose_stale(program: Program, in_turn: list[Trial]) -> Finding:
    """For a function that is right on every maze when it is freshly loaded, but not on these in turn."""
    index = next(index for index, trial in enumerate(in_turn) if not trial.right)
    failure, before = in_turn[index], tuple(trial.maze for trial in in_turn[:index])

    def after(earlier: tuple[Maze, ...], maze: Maze) -> Trial:
        for count, each in enumerate(earlier):
            program.attempt(each, again=count > 0)
        return program.attempt(maze, again=True)

    def right_at_first(trial: Trial) -> bool:
        return program.attempt(trial.maze).right

    if failure.cut_short:
        return Finding(Cause.STALE, failure, before)
    if not (twice := after((failure.maze,), failure.maze)).right:
        failure = shrink(twice, lambda maze: after((maze,), maze), right_at_first)
        return Finding(Cause.STALE, failure, (failure.maze,))
    for earlier in (before[:1], before[-1:], before):
        if earlier and not after(earlier, failure.maze).right:
            break
    else:  # The failure does not come back, so it was chance.
        return Finding(Cause.OTHER, failure)
    return Finding(Cause.STALE, shrink(failure, lambda maze: after(earlier, maze), right_at_first), earlier)


def _simplest_first(trial: Trial) -> tuple[bool, bool, bool, int]:
    maze = trial.maze
    return not is_small(maze), trial.cut_short, not is_walled(maze), maze.width * maze.height


def _walled_in(program: Program, trials: list[Trial]) -> list[Trial]:
    """Failures with no outer wall, tried again with one, to see if the edge is really what matters."""
    if any(_is_ordinary(trial) and is_small(trial.maze) and not trial.right for trial in trials):
        return []
    failed = [trial.maze for trial in trials if not (trial.right or is_walled(trial.maze))]
    return program.attempt_each([mazes.with_outer_wall(maze) for maze in failed if shortest(maze)])


def _is_ordinary(trial: Trial) -> bool:
    return is_walled(trial.maze) and shortest(trial.maze) is not None


def _likely_causes(program: Program, trials: list[Trial]) -> Iterator[tuple[Cause, Sign]]:
    """Causes in order of likelihood. The first whose sign is on some failure is the one reported."""
    ordinary = list(filter(_is_ordinary, trials))
    if all(trial.right for trial in ordinary):
        yield Cause.NO_ROUTE, lambda trial: is_walled(trial.maze)
        yield Cause.WRAPS, lambda trial: True
    finished = [trial for trial in ordinary if trial.answer.kind is not Kind.OVER_LIMIT]
    if wrong := [trial for trial in finished if not trial.right]:
        for cause, sign in _causes_of_wrong_answers(program, finished, wrong):
            yield cause, _only_ordinary(sign)
    yield Cause.SLOW, lambda trial: trial.answer.kind is Kind.OVER_LIMIT and is_walled(trial.maze)


def _only_ordinary(sign: Sign) -> Sign:
    return lambda trial: _is_ordinary(trial) and sign(trial)


def _causes_of_wrong_answers(
    program: Program, finished: list[Trial], wrong: list[Trial]
) -> Iterator[tuple[Cause, Sign]]:
    # Where there is only one route, even a stack finds the shortest, so only the counting can be at fault.
    one_route = {trial.excess for trial in finished if not has_loops(trial.maze)}
    if one_route in ({1}, {-1}) and not any(trial.right for trial in finished):
        yield Cause.OFF_BY_ONE, lambda trial: trial.excess in one_route
    if all(map(_is_transposed, wrong)):
        yield Cause.SWAPPED, _is_transposed
    if all(map(_is_diagonal, wrong)):
        yield Cause.DIAGONAL, _is_diagonal
    if one_route == {0} and all(map(_is_detour, wrong)):
        yield Cause.STACK, _is_detour
    if sign := _sign_of_swapping(program, finished, wrong):
        yield Cause.SWAPPED, sign
    # One mistyped direction adds a diagonal and loses a straight move, so some answers are too long.
    if len({trial.excess for trial in wrong if _is_diagonal(trial)}) > 1 and not any(
        map(_is_too_short, wrong)
    ):
        yield Cause.DIAGONAL, _is_diagonal
    yield Cause.BAD_ROUTE, lambda trial: trial.answer.kind is Kind.BAD_ROUTE
    yield Cause.CRASH, lambda trial: trial.answer.kind is Kind.ERROR
    yield Cause.OTHER, lambda trial: trial.answer.kind is not Kind.OVER_LIMIT


def _is_detour(trial: Trial) -> bool:
    """All routes between two tiles of a grid differ in length by an even number."""
    return trial.excess is not None and trial.excess > 0 and trial.excess % 2 == 0


def _is_transposed(trial: Trial) -> bool:
    """The route can be walked once its tiles are read as (column, row), or its moves are."""
    maze, tiles = trial.maze, trial.answer.tiles
    if trial.answer.kind is not Kind.BAD_ROUTE:
        return False
    top, left = maze.start
    turned = tuple((top + column - left, left + row - top) for row, column in tiles)
    flipped = tuple((column, row) for row, column in tiles)
    # S is put in front of a list that begins beside it, which a flipped list can do by chance.
    readings = [turned, *(from_start(maze, each) for each in (flipped, flipped[1:]) if each)]
    return not all(route_fault(maze, reading) for reading in readings)


def _sign_of_swapping(program: Program, finished: list[Trial], wrong: list[Trial]) -> Sign | None:
    squares = [trial for trial in finished if trial.maze.width == trial.maze.height]

    def right_when_square(trial: Trial) -> bool:
        return program.attempt(mazes.made_square(trial.maze)).right

    if all(trial.right for trial in squares):
        return right_when_square if all(map(right_when_square, wrong[:3])) else None
    often_wrong = 3 * sum(not trial.right for trial in squares) >= len(squares)
    if often_wrong and all(program.attempt(maze).right for maze in mazes.mazes_with_ends_on_the_diagonal()):
        return lambda trial: any(row != column for row, column in (trial.maze.start, *trial.maze.goals))
    return None


def _is_diagonal(trial: Trial) -> bool:
    if tiles := trial.answer.tiles:
        steps = [(abs(a[0] - b[0]), abs(a[1] - b[1])) for a, b in pairwise(tiles)]
        return (1, 1) in steps and max(map(max, steps)) == 1
    return (trial.excess or 0) < 0 and not _is_too_short(trial)


def _is_too_short(trial: Trial) -> bool:
    """Not even diagonal steps would reach G in so few moves."""
    return trial.answer.moves is not None and trial.answer.moves < _shortest_with_diagonals(trial.maze)


def _shortest_with_diagonals(maze: Maze) -> int:
    distances: dict[Tile, int] = {maze.start: 0}
    queue = deque([maze.start])
    while maze.goals[0] not in distances:
        row, column = queue.popleft()
        for tile in product(range(row - 1, row + 2), range(column - 1, column + 2)):
            if maze[tile] != WALL and tile not in distances:
                distances[tile] = distances[row, column] + 1
                queue.append(tile)
    return distances[maze.goals[0]]
