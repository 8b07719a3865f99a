"""Turns walls and routes into straight lines between tile centres, for pictures and printing."""

import re
from collections.abc import Iterator
from itertools import groupby

from game.core.maze import Maze, Tile
from game.core.rules import Rules
from game.core.tiles import WALL

Stroke = tuple[Tile, Tile]

INK, START_COLOUR, GOAL_COLOUR, ROUTE_COLOUR = "#1c2142", "#0a963c", "#d72828", "#ffb92e"


def wall_strokes(maze: Maze) -> Iterator[Stroke]:
    """Yield a line for each straight wall. A lone wall tile gives a line of zero length."""
    for row, line in enumerate(maze.rows):
        for run in re.finditer(f"{WALL}+", line):
            column = run.start()
            if len(run[0]) > 1 or WALL not in _above_and_below(maze, row, column):
                yield (row, column), (row, run.end() - 1)
    tiles = "".join(maze.rows)
    for column in range(maze.width):
        for run in re.finditer(f"{WALL}{WALL}+", tiles[column :: maze.width]):
            yield (run.start(), column), (run.end() - 1, column)


def _above_and_below(maze: Maze, row: int, column: int) -> list[str]:
    return [maze.rows[other][column] for other in (row - 1, row + 1) if 0 <= other < maze.height]


def route_strokes(maze: Maze, route: str) -> Iterator[Stroke]:
    begun = None
    for _, straight in groupby(Rules(maze).follow(route), key=lambda made: made.move):
        for made in straight:
            begun = begun or made.origin
            if made.tile != made.entered:  # a portal breaks the line
                yield begun, made.entered
                begun = None
        if begun:
            yield begun, made.entered
            begun = None
