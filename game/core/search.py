"""Breadth-first search over wall and floor. Mazes with other tiles go to `state_search`.

The grid is laid out in one line with a wall all round it. A tile is then a single number,
its neighbours are that number ±1 and ±one row, and no step can fall off the edge.
"""

from array import array
from collections import deque
from collections.abc import Iterable, Sequence

from game.core.maze import WALL, Maze, Tile
from game.core.state_search import Search

UNREACHED = -1


def breadth_first(grid: str, row: int, origins: list[int]) -> Sequence[int]:
    """The distance table: how many moves each tile lies from the nearest origin."""
    distances = array("i", [UNREACHED]) * len(grid)
    queue = deque(origins)
    for origin in origins:
        distances[origin] = 0
    while queue:
        here = queue.popleft()  # first in, first out: nearer tiles always leave first
        for there in (here + row, here - row, here + 1, here - 1):  # down, up, right, left
            if grid[there] != WALL and distances[there] == UNREACHED:
                distances[there] = distances[here] + 1
                queue.append(there)
    return distances


def trace_back(distances: Sequence[int], row: int, here: int) -> str:
    """The route from the origin to a tile, found backwards along falling distances."""
    moves = []
    while distances[here] > 0:
        # Having come from the tile below means having moved up, and so on.
        for there, move in ((here + row, "U"), (here - row, "D"), (here + 1, "L"), (here - 1, "R")):
            if distances[there] == distances[here] - 1:
                moves.append(move)
                here = there
                break
    return "".join(reversed(moves))


class DistanceTable:
    """One search of a maze, read by (row, column)."""

    def __init__(self, maze: Maze, origins: Iterable[Tile]) -> None:
        self._row = maze.width + 2
        border = WALL * (self._row + 1)
        grid = border + (WALL * 2).join(maze.rows) + border
        self._distances = breadth_first(grid, self._row, [self._index(tile) for tile in origins])

    def _index(self, tile: Tile) -> int:
        return (tile[0] + 1) * self._row + tile[1] + 1

    def __getitem__(self, tile: Tile) -> int:
        return self._distances[self._index(tile)]

    def route_to(self, tile: Tile) -> str:
        return trace_back(self._distances, self._row, self._index(tile))


def solve(maze: Maze) -> str | None:
    """A shortest route from the start to a goal, or None where there is none."""
    if maze.specials:
        return Search(maze).route()
    distances = DistanceTable(maze, [maze.start])
    reached = [goal for goal in maze.goals if distances[goal] != UNREACHED]
    return distances.route_to(min(reached, key=distances.__getitem__)) if reached else None
