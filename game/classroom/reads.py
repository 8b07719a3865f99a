"""The order in which a function looked at the tiles."""

from dataclasses import dataclass
from itertools import groupby, product

from game.classroom.answers import Answer
from game.core.maze import Maze, Tile
from game.core.search.bfs import neighbours


@dataclass(frozen=True)
class Reads:
    tiles: tuple[Tile, ...]  # with walls and repeats; empty if it searched a structure of its own
    answer: Answer


def search_reads(log: str, maze: Maze) -> tuple[Tile, ...]:
    """The tiles in a log, without the sweeps that find S and G or copy the maze before the search begins."""
    logged = [(int(row), int(column)) for row, column in map(str.split, log.split("\n")[:-1])]
    tiles = [tile for tile, _ in groupby(logged) if maze.clamp(tile) == tile]
    sought = {maze.start, *maze.goals}
    while swept := max(_sweep_length(tiles, order, sought) for order in _sweeps(maze)):
        if not sought and swept == len(tiles) and spreads_like_a_search(tuple(tiles), maze):
            break  # In a single corridor, the search itself can look like a sweep.
        sought -= {tiles[swept - 1]} if tiles[swept - 1] in sought else set(tiles[:swept])
        del tiles[:swept]
    return tuple(tiles)


def spreads_like_a_search(tiles: tuple[Tile, ...], maze: Maze) -> bool:
    """Whether each tile is beside an end or an earlier tile. Sorting and hashing compare tiles too."""
    seen = {maze.start, *maze.goals}
    for tile in tiles:
        if seen.isdisjoint([tile, *neighbours(tile)]):
            return False
        seen.add(tile)
    return True


def _sweeps(maze: Maze) -> list[list[Tile]]:
    """By rows and by columns, with the outer wall and without it."""
    spans = [(range(edge, maze.height - edge), range(edge, maze.width - edge)) for edge in (0, 1)]
    by_rows = [list(product(*span)) for span in spans]
    return by_rows + [sorted(order, key=lambda tile: tile[::-1]) for order in by_rows]


def _sweep_length(tiles: list[Tile], order: list[Tile], sought: set[Tile]) -> int:
    """A sweep covers every tile, or stops at an end that it was looking for."""
    same = next((at for at, pair in enumerate(zip(tiles, order, strict=False)) if pair[0] != pair[1]), None)
    if same is None:
        is_whole = len(tiles) >= len(order) and len(order) > 2
        return len(order) if is_whole else 0
    return max((at + 1 for at in range(2, same) if order[at] in sought), default=0)
