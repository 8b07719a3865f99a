"""Two ways to run `grid_search`: as plain Python or, with the `fast` extra, compiled by numba."""

from collections.abc import Callable, MutableSequence
from functools import cache
from typing import NamedTuple, cast

from game.core.search import grid_search
from game.core.search.grid_search import BLOCKED, UNREACHED
from game.core.tiles import WALL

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


PLAIN = Engine(_as_list, grid_search.breadth_first, grid_search.trace_back, 20_000)


@cache
def compiled() -> Engine | None:
    """The engine that numba compiles, or None if the `fast` extra is not installed."""
    try:
        import numba
        import numpy as np

        spread, trace_back = map(
            numba.njit(cache=True, nogil=True), (grid_search.breadth_first, grid_search.trace_back)
        )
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
        lambda distances, *rest: trace_back(np.asarray(distances), *rest),
        100_000,
    )


def engine_for(tiles: int) -> Engine:
    is_imported = compiled.cache_info().currsize > 0
    if tiles < (MIN_TILES_TO_CALL if is_imported else MIN_TILES_TO_IMPORT):
        return PLAIN
    return compiled() or PLAIN
