"""Distances and shortest routes. Mazes with special tiles go to `state_search`."""

from array import array
from collections.abc import Iterable

from game.core.maze import WALL, Maze, Tile
from game.core.progress import Report, Stage, no_progress
from game.core.rules import OPPOSITE
from game.core.search.engines import AT_ONCE, PLAIN, engine_for
from game.core.search.grid_search import BLOCKED, UNREACHED
from game.core.search.state_search import Search

BACKWARDS = str.maketrans(OPPOSITE)
SAMPLES = 2000  # tiles that are looked at to tell how far a search has got


class DistanceTable:
    """One search of a maze, read by (row, column). It stops at `until`, if that is given."""

    def __init__(
        self, maze: Maze, origins: Iterable[Tile], until: Tile | None = None, report: Report = no_progress
    ) -> None:
        self._row = maze.width + 2
        self._engine = engine = engine_for(maze.width * maze.height)
        border = WALL * self._row
        rows = [border[1:], *maze.rows, border[1:]]
        self._distances = distances = engine.table((WALL * 2).join(rows).encode())
        queue, goal = [self._index(tile) for tile in origins], self._index(until) if until else 0
        for origin in queue:
            distances[origin] = 0
        while queue and distances[goal] < 0:
            queue = engine.breadth_first(distances, self._row, queue, goal, engine.stint)
            if queue and report is not no_progress:
                report(Stage.SEARCHING, self._share_reached())

    def _share_reached(self) -> float:
        sample = list(self._distances[:: len(self._distances) // SAMPLES | 1])
        return 1 - sample.count(UNREACHED) / max(1, len(sample) - sample.count(BLOCKED))

    def compact(self) -> "DistanceTable":
        """For keeping: an array is half the size of a list, and the garbage collector need not read it."""
        if self._engine is PLAIN:
            listed, self._distances = self._distances, array("i")
            for first in range(0, len(listed), AT_ONCE):
                self._distances.extend(listed[first : first + AT_ONCE])
        return self

    def _index(self, tile: Tile) -> int:
        return (tile[0] + 1) * self._row + tile[1] + 1

    def __getitem__(self, tile: Tile) -> int:
        return max(UNREACHED, self._distances[self._index(tile)])

    def route_from(self, tile: Tile) -> str:
        """To the nearest origin."""
        moves = bytearray(max(0, self[tile]))
        self._engine.trace_back(self._distances, self._row, self._index(tile), moves)
        return moves.decode()

    def route_to(self, tile: Tile) -> str:
        return self.route_from(tile)[::-1].translate(BACKWARDS)

    def route_to_nearest(self, tiles: Iterable[Tile]) -> str | None:
        reached = [tile for tile in tiles if self[tile] != UNREACHED]
        return self.route_to(min(reached, key=self.__getitem__)) if reached else None


def solve(maze: Maze, report: Report = no_progress) -> str | None:
    """A shortest route from the start to a goal, or None where there is none."""
    if maze.specials:
        return Search(maze, report=report).route()
    return DistanceTable(maze, [maze.start], maze.goals[0], report).route_to_nearest(maze.goals)
