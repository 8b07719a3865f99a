"""A maze as lines and shapes, for SVG and for whatever else draws one."""

import re
from collections.abc import Iterable, Iterator
from html import escape
from itertools import groupby, pairwise

from game.core.maze import Maze, Tile, find
from game.core.rules import Rules
from game.core.tiles import (
    CAT,
    CRATE,
    DOORS,
    FLOOR,
    GOAL,
    ICE,
    KEYS,
    MUD,
    ONE_WAYS,
    OPEN_GATE,
    PIT,
    PORTALS,
    SHUT_GATE,
    START,
    SWITCH,
    WALL,
)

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


# An entrance and an exit in the outer wall, as printed mazes have.


def gaps_beside_ends(maze: Maze) -> dict[Tile, Tile]:
    """Return, for each end that can have one, a tile of the outer wall that may be opened beside it.

    A gap leads to its end and nowhere else, so it changes no route. With special tiles even that could
    matter, since stepping out and back gives the pieces a turn, so such a maze has no gaps.
    """
    if maze.specials:
        return {}
    gaps: dict[Tile, Tile] = {}
    opened: set[Tile] = set()

    def is_open(tile: Tile) -> bool:
        row, column = tile
        is_inside = 0 <= row < maze.height and 0 <= column < maze.width
        return is_inside and (maze.rows[row][column] != WALL or tile in opened)

    for end in (maze.start, *maze.goals):
        for tile in _neighbours(end):
            if _is_on_border(maze, end) or not _is_on_border(maze, tile) or is_open(tile):
                continue
            if sum(map(is_open, _neighbours(tile))) == 1:
                gaps[end] = tile
                opened.add(tile)
                break
    return gaps


def ends_without_gap(maze: Maze) -> list[Tile]:
    """An end that lies on the border is a gap already."""
    gaps = gaps_beside_ends(maze)
    return [end for end in (maze.start, *maze.goals) if end not in gaps and not _is_on_border(maze, end)]


def with_gaps(maze: Maze) -> Maze:
    rows = list(maze.rows)
    for row, column in gaps_beside_ends(maze).values():
        rows[row] = rows[row][:column] + FLOOR + rows[row][column + 1 :]
    return Maze(tuple(rows), maze.start, maze.goals)


def _neighbours(tile: Tile) -> list[Tile]:
    row, column = tile
    return [(row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)]


def _is_on_border(maze: Maze, tile: Tile) -> bool:
    return tile[0] in (0, maze.height - 1) or tile[1] in (0, maze.width - 1)


# A maze as SVG, one unit to a tile.


SVG_MAZE = '<metadata id="meiro">'
TILE_PIXELS = 20  # This is the size of a tile, unless the viewer scales the picture.
KEY_COLOURS = ("#b8500a", "#0b6fa8", "#8a3fc4")
ARROW_DEGREES = {"R": 0, "D": 90, "L": 180, "U": 270}
GATE_COLOUR = "#527d0b"
# These differ in shape, so that they can be told apart when printed in grey.
DRAWINGS = {
    MUD: '<path d="M0-.22v.01M-.24.2v.01M.24.2v.01"'
    ' stroke="#6b4a2b" stroke-width=".2" stroke-linecap="round"/>',
    SWITCH: f'<path d="M0 .25-.24-.18" stroke="{INK}" stroke-width=".09"/>'
    f'<g fill="{GATE_COLOUR}"><circle cx="-.24" cy="-.2" r=".17"/>'
    '<path d="M-.38.42V.3h.14a.25.25 0 0 1 .48 0h.14v.12z"/></g>',
    SHUT_GATE: '<path d="M-.28-.4v.8M0-.4v.8M.28-.4v.8M-.42-.2h.84M-.42.2h.84"'
    f' stroke="{GATE_COLOUR}" stroke-width=".13" stroke-linecap="round"/>',
    OPEN_GATE: f'<g stroke="{GATE_COLOUR}"><rect x="-.42" y="-.42" width=".84" height=".84" fill="none"'
    ' stroke-width=".06" stroke-dasharray=".14"/>'
    '<path d="M-.24.26v.01M0 .26v.01M.24.26v.01" stroke-width=".11" stroke-linecap="round"/></g>',
    CRATE: '<g stroke="#6b4215" stroke-width=".08" stroke-linejoin="round">'
    '<path d="M-.4-.4h.8v.8h-.8z" fill="#e3ac62"/><path d="M-.4-.4.4.4M.4-.4-.4.4"/></g>',
    PIT: '<path d="M-.4-.4h.8v.8h-.8z" fill="#8a5a26" stroke="#e3ac62" stroke-width=".08"/>'
    '<path d="M-.36-.14h.72v.5h-.72z"/>',
    CAT: f'<path d="M-.4-.48-.14-.26H.14L.4-.48.43.05C.43.54-.43.54-.43.05z" fill="{INK}"/>'
    f'<path d="M-.58.08.58.28M-.58.28.58.08" stroke="{INK}" stroke-width=".03"/>'
    '<path d="M-.18 0v.01M.18 0v.01" stroke="#fff" stroke-width=".2" stroke-linecap="round"/>'
    f'<path d="M-.18-.07v.15M.18-.07v.15" stroke="{INK}" stroke-width=".06"/>'
    '<path d="M-.06.18H.06L0 .26z" fill="#fff"/>',
}


def as_svg(maze: Maze, route: str, title: str, source: str, tile_pixels: int = TILE_PIXELS) -> str:
    """`source` is the maze as text, from which it is read back. Without it the picture has no ids."""
    width, height = maze.width + 1, maze.height + 1
    is_solid = any(_share_a_block(upper, lower) for upper, lower in pairwise(maze.rows))
    marks = [(tile, symbol) for symbol in maze.specials.replace(ICE, "") for tile in find(maze.rows, symbol)]
    marks += [(maze.start, START), *((goal, GOAL) for goal in maze.goals)]
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="-1 -1 {width} {height}"',
        f' width="{width * tile_pixels}" height="{height * tile_pixels}"'
        ' font-family="sans-serif" font-weight="bold">',
        f"<title>{escape(title or 'Meiro')}</title>",
        source and f"{SVG_MAZE}{escape(source)}</metadata>",
        f'<rect x="-1" y="-1" width="{width}" height="{height}" fill="#fff"/>',
        _path(((tile, tile) for tile in find(maze.rows, ICE)), "#c9eaf8", 1, "square"),
        _path(((tile, tile) for tile in find(maze.rows, MUD)), "#e2c7a0", 1, "square"),
        # Slim walls would turn a solid block into a mesh.
        _path(wall_strokes(maze), INK, *((1.02, "square") if is_solid else (0.4, "round"))),
        _path(route_strokes(maze, route), ROUTE_COLOUR, 0.36, "round"),
        *(_mark(tile, symbol) for tile, symbol in marks),
        "</svg>\n",
    ]
    return "\n".join(filter(None, parts))


def _share_a_block(upper: str, lower: str) -> bool:
    return any(lower.startswith(WALL * 2, column) for _, column in find([upper], WALL * 2))


def _path(strokes: Iterable[Stroke], colour: str, width: float, cap: str) -> str:
    steps = "".join(f"M{left} {top}L{right} {bottom}" for (top, left), (bottom, right) in strokes)
    return steps and f'<path d="{steps}" stroke="{colour}" stroke-width="{width}" stroke-linecap="{cap}"/>'


def _mark(tile: Tile, symbol: str) -> str:
    square, disc = '<rect x="-.46" y="-.46" width=".92" height=".92" rx=".16"', '<circle r=".48"'
    ink = "#fff"
    if symbol in DRAWINGS:
        shape, symbol = DRAWINGS[symbol], ""
    elif symbol in ONE_WAYS:
        turn = f"rotate({ARROW_DEGREES[ONE_WAYS[symbol]]})"
        shape, symbol = f'<path d="M-.4-.1H0V-.34L.42 0 0 .34V.1H-.4z" transform="{turn}" fill="{INK}"/>', ""
    elif symbol in PORTALS:
        shape, ink = f'{disc} fill="#fff" stroke="{INK}" stroke-width=".08" stroke-dasharray=".2 .1"/>', INK
    else:
        colours = {START: START_COLOUR, GOAL: GOAL_COLOUR} | dict(
            zip(KEYS + DOORS, KEY_COLOURS * 2, strict=True)
        )
        shape = f'{square if symbol in START + DOORS else disc} fill="{colours[symbol]}"/>'
    # The text is scaled down because some viewers enforce a minimum font size.
    text = (
        f'<text transform="scale(.04)" y="6" font-size="17" text-anchor="middle" fill="{ink}">{symbol}</text>'
    )
    return f'<g transform="translate({tile[1]} {tile[0]})">{shape}{text if symbol else ""}</g>'
