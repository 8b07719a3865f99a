"""The order in which a function looked at the tiles, for a replay."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import groupby, product
from pathlib import Path

from game.classroom import host
from game.classroom.answers import Answer
from game.classroom.checking import running, with_code
from game.classroom.program import Program
from game.classroom.runner import MAX_OUTPUT, Setup
from game.classroom.styles import load
from game.core.maze import Maze, Tile
from game.core.search.bfs import neighbours


@dataclass(frozen=True)
class Reads:
    tiles: tuple[Tile, ...]  # with walls and repeats; empty if it searched a structure of its own
    answer: Answer


def search_reads(log: str, maze: Maze) -> tuple[Tile, ...]:
    """The tiles in a log, without the sweeps that find S and G or copy the maze before the search begins."""
    logged = [(int(row), int(column)) for row, column in re.findall(r"(\d{1,9}) (\d{1,9})\n", log)]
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


def reads_of(
    path: Path,
    maze: Maze,
    *,
    source: str | bytes | None = None,
    earlier: Sequence[Maze] = (),
    cancelled: Callable[[], bool] | None = None,
    confined: bool = True,
) -> Reads:
    """Where a function looks in a maze of walls and floor. Pass a report's `earlier` to see a stale call."""
    setup, code = with_code(Setup(path, source, is_confined=confined))
    with running(setup, cancelled, lambda: None) as runner:
        program = Program(runner)
        load(program, code)

        def recorded(record: str) -> Reads:
            for count, each in enumerate(earlier):
                program.attempt(each, again=count > 0)
            answer = program.attempt(maze, again=bool(earlier), record=record).answer
            return Reads(search_reads(runner.written(host.READS, MAX_OUTPUT), maze), answer)

        indexed = recorded("indexing")
        if len(indexed.tiles) > 1:
            return indexed
        # It may search a copy of its own making. That still holds our tiles, which notice being compared.
        compared = recorded("comparisons")
        if compared.answer == indexed.answer and spreads_like_a_search(compared.tiles, maze):
            return compared
        return indexed
