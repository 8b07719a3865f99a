"""Evidence of a mistake: what a search that makes it would answer, and the smallest maze that shows it."""

import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import combinations, permutations

from game.classroom.answers import AnswerKind
from game.classroom.mazes import distance_apart, is_small, is_walled, shortest
from game.classroom.program import Trial
from game.core.maze import Maze, Tile, find
from game.core.search.bfs import distances_from, neighbours
from game.core.tiles import FLOOR, GOAL, START, WALL

STRAIGHT = ((-1, 0), (1, 0), (0, -1), (0, 1))
DIAGONAL = ((-1, -1), (-1, 1), (1, -1), (1, 1))
SEVERAL = 3
NEVER_ARRIVES = -1
FlawedSearch = Callable[[Maze], int | None]  # None if its answer on that maze can't be told


def matches(mistake: FlawedSearch, trials: Sequence[Trial], offsets: Sequence[int] = (0, 1)) -> bool:
    """Whether it gives the program's answer on every maze, several of them wrong. It may count one more."""
    return any(_matches(mistake, trials, offset) for offset in offsets)


def _matches(mistake: FlawedSearch, trials: Sequence[Trial], offset: int) -> bool:
    wrong, numbers, ways_of_giving_up = 0, set(), set()
    for trial in trials:
        if (foreseen := mistake(trial.maze)) is None:
            continue
        if foreseen == NEVER_ARRIVES and trial.answer.kind is not AnswerKind.BAD_ROUTE:
            ways_of_giving_up.add((trial.answer.kind, trial.answer.moves))
        elif trial.answer.moves == foreseen + offset:
            numbers.add(foreseen)
        else:
            return False
        wrong += foreseen != shortest(trial.maze)
    return wrong >= SEVERAL and len(numbers) >= SEVERAL and len(ways_of_giving_up) <= 1


def _is_open(maze: Maze, tile: Tile) -> bool:
    return maze.clamp(tile) == tile and maze[tile] != WALL


def _moves(maze: Maze, start: Tile, goal: Tile, steps: Sequence[Tile] = STRAIGHT) -> int:
    distances, queue = {start: 0}, deque([start])
    while queue and goal not in distances:
        row, column = queue.popleft()
        for down, right in steps:
            tile = row + down, column + right
            if tile not in distances and _is_open(maze, tile):
                distances[tile] = distances[row, column] + 1
                queue.append(tile)
    return distances.get(goal, NEVER_ARRIVES)


def ignoring_walls(maze: Maze) -> int:
    return distance_apart(maze.start, maze.goals[0])


def wrapping(maze: Maze) -> int:
    """An index below 0 comes back in at the other side."""
    distances, queue = {maze.start: 0}, deque([(*maze.start, 0)])
    while queue:
        row, column, moves = queue.popleft()
        for y, x in ((row + down, column + right) for down, right in STRAIGHT):
            tile = y % maze.height, x % maze.width
            if y < maze.height and x < maze.width and tile not in distances and maze[tile] != WALL:
                distances[tile] = moves + 1
                queue.append((y, x, moves + 1))
    return distances.get(maze.goals[0], NEVER_ARRIVES)


def with_fewer_steps() -> Iterator[FlawedSearch]:
    for count in (3, 2):
        yield from (partial(_stepping, steps) for steps in combinations(STRAIGHT, count))


def with_diagonal_steps() -> Iterator[FlawedSearch]:
    for count in range(4, 9):
        for steps in combinations(STRAIGHT + DIAGONAL, count):
            if steps != STRAIGHT:
                yield partial(_stepping, steps)


def _stepping(steps: Sequence[Tile], maze: Maze) -> int:
    return _moves(maze, maze.start, maze.goals[0], steps)


def with_fixed_start() -> Iterator[FlawedSearch]:
    for start in ((1, 1), (0, 0), (0, 1), (1, 0), (-2, 1), (1, -2), (-2, -2), (2, 2)):
        yield partial(_between, start, None)
    yield partial(_between, (1, 1), (-2, -2))
    yield partial(_between, (0, 0), (-1, -1))


def with_fixed_goal() -> Iterator[FlawedSearch]:
    for goal in ((-2, -2), (-1, -1)):
        yield partial(_between, None, goal)


def _between(start: Tile | None, goal: Tile | None, maze: Maze) -> int | None:
    first, last = (
        (row % maze.height, column % maze.width)
        for row, column in (start or maze.start, goal or maze.goals[0])
    )
    if first == last or WALL in (maze[first], maze[last]):
        return None
    return _moves(maze, first, last)


def sharing_rows() -> Iterator[FlawedSearch]:
    for steps in permutations(STRAIGHT):
        for reads_table in (False, True):
            yield partial(_marking_columns, steps, reads_table)


def _marking_columns(steps: Sequence[Tile], reads_table: bool, maze: Maze) -> int:
    """To mark one tile is to mark its whole column."""
    distances, queue = {maze.start[1]: 0}, deque([maze.start])
    while queue:
        row, column = queue.popleft()
        if (row, column) == maze.goals[0]:
            return distances[column]
        for tile in ((row + down, column + right) for down, right in steps):
            if tile[1] not in distances and _is_open(maze, tile):
                distances[tile[1]] = distances[column] + 1
                queue.append(tile)
    return distances.get(maze.goals[0][1], NEVER_ARRIVES) if reads_table else NEVER_ARRIVES


def counting_tiles() -> Iterator[FlawedSearch]:
    for takes_last in (False, True):
        for steps in permutations(STRAIGHT):
            for moment in ("taken", "found", "added", "taken again"):
                yield partial(_tiles_counted, steps, takes_last, moment)
    yield lambda maze: len(distances_from(maze, maze.start))


def _tiles_counted(steps: Sequence[Tile], takes_last: bool, moment: str, maze: Maze) -> int:
    """The tiles taken when G is taken or found, or those added by then. Some mark a tile only when taken."""
    seen, queue, taken = {maze.start}, deque([maze.start]), 0
    while queue:
        row, column = tile = queue.pop() if takes_last else queue.popleft()
        seen.add(tile)
        taken += 1
        if tile == maze.goals[0]:
            return len(seen) if moment == "added" else taken
        for beside in ((row + down, column + right) for down, right in steps):
            if beside not in seen and _is_open(maze, beside):
                if moment == "found" and beside == maze.goals[0]:
                    return taken
                if moment != "taken again":
                    seen.add(beside)
                queue.append(beside)
    return NEVER_ARRIVES


# Makes a failing maze as small and as plain as it can be while it still fails in the same way.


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
