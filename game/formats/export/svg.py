"""A maze as SVG, one unit to a tile."""

from collections.abc import Iterable
from html import escape
from itertools import pairwise

from game.core.maze import Maze, Tile, find
from game.core.tiles import (
    CAT,
    CRATE,
    DOORS,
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
from game.formats.export.strokes import (
    GOAL_COLOUR,
    INK,
    ROUTE_COLOUR,
    START_COLOUR,
    Stroke,
    route_strokes,
    wall_strokes,
)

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
