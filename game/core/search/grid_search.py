"""Breadth-first search tuned for big grids of walls and floor.

It finds the same distances as `bfs.py`, several times faster and in a fraction of the memory, and numba can
compile it as it stands. The price is that it is harder to read. Its table of distances is a `FlatGrid`.
"""

from array import array
from collections.abc import Callable, Iterable, MutableSequence, Sequence
from functools import cache
from typing import NamedTuple, cast

from game.core.maze import FlatGrid, Maze, Tile
from game.core.messages import Progress, Stage, no_progress
from game.core.rules import OPPOSITE
from game.core.tiles import WALL

UNREACHED, BLOCKED = -1, -2  # in the table: floor that has no distance yet, and wall
DOWN, UP, RIGHT, LEFT = b"DURL"


def breadth_first(
    distances: MutableSequence[int], row: int, waiting: Sequence[int], goal: int, limit: int
) -> list[int]:
    """Give each tile its distance, until the goal has one or the queue is empty.

    First in, first out: tiles join the queue at its end, and the loop takes them from its front.
    After about `limit` tiles it returns those that are still waiting, so that the caller can report
    progress and then call it again with them.
    """
    queue, further, taken = list(waiting), distances[waiting[0]], 0
    for here in queue:
        if distances[here] == further:  # the first tile at this distance: the nearer ones are all done
            if distances[goal] >= 0 or taken >= limit:
                return queue[taken:]
            further, taken = further + 1, len(queue)
        # Four times the same, for down, up, right and left: a loop would take half as long again.
        down, up = here + row, here - row
        right, left = here + 1, here - 1
        if distances[down] == UNREACHED:
            distances[down] = further
            queue.append(down)
        if distances[up] == UNREACHED:
            distances[up] = further
            queue.append(up)
        if distances[right] == UNREACHED:
            distances[right] = further
            queue.append(right)
        if distances[left] == UNREACHED:
            distances[left] = further
            queue.append(left)
    return queue[:0]


def trace_back(distances: Sequence[int], row: int, here: int, moves: bytearray) -> None:
    """Fill in the moves that lead from a tile to an origin, along falling distances."""
    for number in range(len(moves)):
        nearer = distances[here] - 1
        if distances[here + row] == nearer:
            here, moves[number] = here + row, DOWN
        elif distances[here - row] == nearer:
            here, moves[number] = here - row, UP
        elif distances[here + 1] == nearer:
            here, moves[number] = here + 1, RIGHT
        else:
            here, moves[number] = here - 1, LEFT


# Two ways to run `grid_search`: as plain Python or, with the `fast` extra, compiled by numba.


# Importing numba takes about as long as searching eight million tiles without it. Once it is imported,
# much smaller mazes gain from it too.
MIN_TILES_TO_IMPORT, MIN_TILES_TO_CALL = 8_000_000, 50_000
CHUNK = 200_000  # tiles converted in one call; a longer call would block the window's thread
SIGNED = bytes((BLOCKED if code == ord(WALL) else UNREACHED) % 256 for code in range(256))


class Engine(NamedTuple):
    table: Callable[[bytes], MutableSequence[int]]  # from the tiles' symbols
    breadth_first: Callable[[MutableSequence[int], int, list[int], int, int], list[int]]
    trace_back: Callable[[MutableSequence[int], int, int, bytearray], None]
    batch_size: int  # tiles between two reports of progress


def _as_list(tiles: bytes) -> list[int]:
    """Python reads and writes a list faster than any array."""
    distances: list[int] = []
    for first in range(0, len(tiles), CHUNK):
        distances += memoryview(tiles[first : first + CHUNK].translate(SIGNED)).cast("b").tolist()
    return distances


PLAIN = Engine(_as_list, breadth_first, trace_back, 20_000)


@cache
def compiled() -> Engine | None:
    """The engine that numba compiles, or None if the `fast` extra is not installed."""
    try:
        import numba
        import numpy as np

        spread, go_back = map(numba.njit(cache=True, nogil=True), (breadth_first, trace_back))
    except (ImportError, RuntimeError):  # numba raises RuntimeError if it has nowhere to cache its code
        return None

    def as_array(tiles: bytes) -> list[int]:
        is_wall = (np.frombuffer(tiles, np.uint8) == ord(WALL)).view(np.int8)
        signed = np.int8(UNREACHED) + np.int8(BLOCKED - UNREACHED) * is_wall
        return cast(list[int], signed.astype(np.int32).data)  # a memoryview gives plain ints, as a list does

    return Engine(
        as_array,
        lambda distances, row, waiting, *limits: spread(
            np.asarray(distances), row, np.array(waiting), *limits
        ),
        lambda distances, *rest: go_back(np.asarray(distances), *rest),
        100_000,
    )


def engine_for(tiles: int) -> Engine:
    is_imported = compiled.cache_info().currsize > 0
    if tiles < (MIN_TILES_TO_CALL if is_imported else MIN_TILES_TO_IMPORT):
        return PLAIN
    return compiled() or PLAIN


# The distances of a plain maze, found by the tuned search and read by (row, column).


BACKWARDS = str.maketrans(OPPOSITE)
SAMPLES = 2000  # tiles that are looked at to tell how far a search has got


class DistanceTable:
    """Each tile's distance from the nearest origin. The search stops early at `until`, if that is given."""

    def __init__(
        self, maze: Maze, origins: Iterable[Tile], until: Tile | None = None, report: Progress = no_progress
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
