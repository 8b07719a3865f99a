"""A maze as lines and shapes, for SVG and for whatever else draws one."""

import re
from collections.abc import Iterable, Iterator
from html import escape
from itertools import groupby, pairwise

from game.core.maze import Maze, Tile, find
from game.core.rules import Rules
from game.core.tiles import GOAL, ICE, START, WALL
from game.look.sprites import Sprite, coloured, markup, palette_of, tile_sprite
from game.look.themes import LIGHT

# Turns walls and routes into straight lines between tile centres, for pictures and printing.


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


# A maze as SVG, one unit to a tile.


SVG_MAZE = '<metadata id="meiro">'
TILE_PIXELS = 20  # This is the size of a tile, unless the viewer scales the picture.
# A green start and a red goal are what Meiro looks for, should the picture come back without its text.
PALETTE = palette_of(LIGHT) | {"start": START_COLOUR, "goal": GOAL_COLOUR}


def as_svg(maze: Maze, route: str, title: str, source: str, tile_pixels: int = TILE_PIXELS) -> str:
    """`source` is the maze as text, from which it is read back."""
    width, height = maze.width + 1, maze.height + 1
    is_solid = any(_share_a_block(upper, lower) for upper, lower in pairwise(maze.rows))
    marks = [(tile, symbol) for symbol in maze.specials.replace(ICE, "") for tile in find(maze.rows, symbol)]
    marks += [(maze.start, START), *((goal, GOAL) for goal in maze.goals)]
    parts = [
        '<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"'
        f' viewBox="-1 -1 {width} {height}" width="{width * tile_pixels}" height="{height * tile_pixels}">',
        f"<title>{escape(title or 'Meiro')}</title>",
        source and f"{SVG_MAZE}{escape(source)}</metadata>",
        f'<rect x="-1" y="-1" width="{width}" height="{height}" fill="#fff"/>',
        _path(((tile, tile) for tile in find(maze.rows, ICE)), PALETTE["ice"], 1, "square"),
        # Slim walls would turn a solid block into a mesh.
        _path(wall_strokes(maze), INK, *((1.02, "square") if is_solid else (0.4, "round"))),
        _path(route_strokes(maze, route), ROUTE_COLOUR, 0.36, "round"),
        f"<defs>{''.join(map(_drawing, sorted({symbol for _, symbol in marks})))}</defs>",
        *(f'<use xlink:href="#meiro-{ord(symbol)}" x="{x}" y="{y}"/>' for (y, x), symbol in marks),
        "</svg>\n",
    ]
    return "\n".join(filter(None, parts))


def _share_a_block(upper: str, lower: str) -> bool:
    return any(lower.startswith(WALL * 2, column) for _, column in find([upper], WALL * 2))


def _path(strokes: Iterable[Stroke], colour: str, width: float, cap: str) -> str:
    steps = "".join(f"M{left} {top}L{right} {bottom}" for (top, left), (bottom, right) in strokes)
    return steps and f'<path d="{steps}" stroke="{colour}" stroke-width="{width}" stroke-linecap="{cap}"/>'


def _drawing(symbol: str) -> str:
    """Its id may come twice in a notebook, but then stands for the same drawing."""
    sprite = Sprite("goal") if symbol == GOAL else tile_sprite(symbol)
    return f'<g id="meiro-{ord(symbol)}">{coloured(markup(sprite), PALETTE)}</g>'
