"""What a search would answer if it made a known mistake, to be compared with what a program did answer."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import combinations, permutations

from game.classroom.answers import Kind
from game.classroom.mazes import distance_apart, shortest
from game.classroom.program import Trial
from game.core.maze import Maze, Tile
from game.core.search.bfs import distances_from
from game.core.tiles import WALL

STRAIGHT = ((-1, 0), (1, 0), (0, -1), (0, 1))
DIAGONAL = ((-1, -1), (-1, 1), (1, -1), (1, 1))
SEVERAL = 3
NEVER_ARRIVES = -1
Mistake = Callable[[Maze], int | None]  # None if its answer on that maze can't be told


def matches(mistake: Mistake, trials: Sequence[Trial], offsets: Sequence[int] = (0, 1)) -> bool:
    """Whether it gives the program's answer on every maze, several of them wrong. It may count one more."""
    return any(_matches(mistake, trials, offset) for offset in offsets)


def _matches(mistake: Mistake, trials: Sequence[Trial], offset: int) -> bool:
    wrong, numbers, ways_of_giving_up = 0, set(), set()
    for trial in trials:
        if (foreseen := mistake(trial.maze)) is None:
            continue
        if foreseen == NEVER_ARRIVES and trial.answer.kind is not Kind.BAD_ROUTE:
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


def with_fewer_steps() -> Iterator[Mistake]:
    for count in (3, 2):
        yield from (partial(_stepping, steps) for steps in combinations(STRAIGHT, count))


def with_diagonal_steps() -> Iterator[Mistake]:
    for count in range(4, 9):
        for steps in combinations(STRAIGHT + DIAGONAL, count):
            if steps != STRAIGHT:
                yield partial(_stepping, steps)


def _stepping(steps: Sequence[Tile], maze: Maze) -> int:
    return _moves(maze, maze.start, maze.goals[0], steps)


def with_fixed_start() -> Iterator[Mistake]:
    for start in ((1, 1), (0, 0), (0, 1), (1, 0), (-2, 1), (1, -2), (-2, -2), (2, 2)):
        yield partial(_between, start, None)
    yield partial(_between, (1, 1), (-2, -2))
    yield partial(_between, (0, 0), (-1, -1))


def with_fixed_goal() -> Iterator[Mistake]:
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


def sharing_rows() -> Iterator[Mistake]:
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


def counting_tiles() -> Iterator[Mistake]:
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
