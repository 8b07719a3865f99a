"""The distances of a plain maze, found by the tuned search and read by (row, column)."""

from array import array
from collections.abc import Iterable

from game.core.flat_grid import FlatGrid
from game.core.maze import Maze, Tile
from game.core.progress import Report, Stage, no_progress
from game.core.rules import OPPOSITE
from game.core.search.engines import CHUNK, PLAIN, engine_for
from game.core.search.grid_search import BLOCKED, UNREACHED

BACKWARDS = str.maketrans(OPPOSITE)
SAMPLES = 2000  # tiles that are looked at to tell how far a search has got


class DistanceTable:
    """Each tile's distance from the nearest origin. The search stops early at `until`, if that is given."""

    def __init__(
        self, maze: Maze, origins: Iterable[Tile], until: Tile | None = None, report: Report = no_progress
    ) -> None:
        self._grid = grid = FlatGrid(maze)
        self._engine = engine = engine_for(maze.width * maze.height)
        self._distances = distances = engine.table(grid.symbols())
        queue, goal = [grid.index(tile) for tile in origins], grid.index(until) if until else 0
        for origin in queue:
            distances[origin] = 0
        while queue and distances[goal] < 0:
            queue = engine.breadth_first(distances, grid.row, queue, goal, engine.batch_size)
            if queue and report is not no_progress:
                report(Stage.SEARCHING, self._share_reached())

    def _share_reached(self) -> float:
        sample = list(self._distances[:: len(self._distances) // SAMPLES | 1])
        return 1 - sample.count(UNREACHED) / max(1, len(sample) - sample.count(BLOCKED))

    @property
    def reaches_all_floor(self) -> bool:
        return UNREACHED not in self._distances

    def compact(self) -> "DistanceTable":
        """Shrink a table for keeping: an array is half a list's size, and garbage collection skips it."""
        if self._engine is PLAIN:
            listed, self._distances = self._distances, array("i")
            for first in range(0, len(listed), CHUNK):
                self._distances.extend(listed[first : first + CHUNK])
        return self

    def __getitem__(self, tile: Tile) -> int:
        return max(UNREACHED, self._distances[self._grid.index(tile)])

    def route_from(self, tile: Tile) -> str:
        """A shortest route from a tile to the nearest origin."""
        moves = bytearray(max(0, self[tile]))
        self._engine.trace_back(self._distances, self._grid.row, self._grid.index(tile), moves)
        return moves.decode()

    def route_to(self, tile: Tile) -> str:
        return self.route_from(tile)[::-1].translate(BACKWARDS)

    def route_to_nearest(self, tiles: Iterable[Tile]) -> str | None:
        reached = [tile for tile in tiles if self[tile] != UNREACHED]
        return self.route_to(min(reached, key=self.__getitem__)) if reached else None
