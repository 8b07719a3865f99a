"""A page's board as SVG, one unit to a tile, and the colours that its style sheet asks for by name."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import pairwise

from game.core.maze import Maze, Tile, find
from game.core.rules import MOVES, Rules, State, beside
from game.core.tiles import ICE, PIECES, PIT, WALL
from game.formats.export.drawing import wall_strokes
from game.look.scenery import OF_CHAPTER, place_colours, with_scenery
from game.look.sprites import Feeling, Sprite, as_css, markup, palette_of, tile_sprite
from game.look.themes import DARK, LIGHT, WHITE, Theme, mix, other_floor

CHUNK_TILES = 16
UNDER_WALL = 0.1  # walls are slimmer than their tiles, so ice reaches this far into them
BAR_REACH = 0.3
MARGIN = 0.2  # round the board, as in `board.js`
CHROME = ("background", "panel", "raised", "line", "muted", "on_accent", "star")
GROUND = ("floor", "wall", "wall_side", "trail", "route", "on_route")


def colours() -> str:
    """The window's dark and light themes, as the browser prefers, and each with the scenery of a class."""
    return f"{_colours_in(DARK)}@media (prefers-color-scheme:light){{{_colours_in(LIGHT)}}}"


def _colours_in(theme: Theme) -> str:
    plain = _variables(theme)
    rules = [_rule(":root", plain)]
    for scenery in OF_CHAPTER:
        there = _variables(with_scenery(theme, scenery))
        rules.append(
            _rule(f".{scenery.place}", {name: there[name] for name in there if there[name] != plain[name]})
        )
    return "".join(rules)


def _variables(theme: Theme) -> dict[str, str]:
    own = {name.replace("_", "-"): getattr(theme, name) for name in CHROME + GROUND} | place_colours(theme)
    own |= {"wall-edge": mix(theme.wall, WHITE, 0.2), "chequer": other_floor(theme)}
    return palette_of(theme) | {name: as_css(colour) for name, colour in own.items()}


def _rule(selector: str, variables: Mapping[str, str]) -> str:
    return selector + "{" + ";".join(f"--{name}:{colour}" for name, colour in variables.items()) + "}"


def sprites() -> str:
    """Those that every page may need. The special tiles come with each maze."""
    names = ("mouse-down", "mouse-up", "mouse-right", "start", "cheese", "crumbs", "island", "filled-pit")
    named = {name: Sprite(name) for name in names}
    named["mouse-happy"] = Sprite("mouse-down", Feeling.HAPPY.value)
    named["mouse-dazed"] = Sprite("mouse-down", Feeling.DAZED.value)
    return "".join(f'<g id="{name}">{markup(sprite)}</g>' for name, sprite in named.items())


def still(rules: Rules, prefix: str) -> str:
    """The board as play begins. `prefix` keeps its ids apart from those of any other board."""
    maze = rules.maze
    drawings = enumerate(tile_drawings(rules, rules.start))
    looks = "".join(f'<g id="{prefix}look-{number}">{drawing}</g>' for number, drawing in drawings)
    pieces = "".join(
        _placed(f"{prefix}look-{maze.specials.index(symbol)}", tile)
        for symbol, tile in rules.pieces(rules.start)
    )
    corner, width, height = -0.5 - MARGIN, maze.width + 2 * MARGIN, maze.height + 2 * MARGIN
    return (
        f'<svg class="board" viewBox="{corner} {corner} {width} {height}" aria-hidden="true">'
        f"<defs>{looks}</defs>{terrain(maze, prefix)}{_mark('mouse-down', maze.start)}{pieces}</svg>"
    )


def tile_drawings(rules: Rules, state: State) -> tuple[str, ...]:
    """How each of the maze's special symbols looks in a state."""
    return tuple(tile_drawing(symbol, rules, state) for symbol in rules.maze.specials)


def tile_drawing(symbol: str, rules: Rules, state: State) -> str:
    if symbol in rules.keys_held(state):
        return ""
    return markup(tile_sprite(symbol, rules.is_open(symbol, state), rules.is_switched(state)))


def terrain(maze: Maze, prefix: str = "") -> str:
    """All that never moves. A special tile refers to `look-N`, which the script fills for each state."""
    islands = _islands(maze)
    icy = [*find(maze.rows, ICE), *islands]
    parts = [
        f'<pattern id="{prefix}chequer" x="-.5" y="-.5" width="2" height="2" patternUnits="userSpaceOnUse">',
        '<path class="floor" d="M-1-1h4v4h-4z"/><path class="chequer" d="M1 0h1v1H1zM0 1h1v1H0z"/></pattern>',
        f'<g fill="url(#{prefix}chequer)">{_floor(maze)}</g>',
        f'<path class="ice" d="{"".join(_ice(maze, tile) for tile in icy)}"/>',
        *(_placed("island", tile) for tile in islands),
        f'<defs><g id="{prefix}walls">{_walls(maze)}</g></defs>',
        f'<use href="#{prefix}walls" class="wall side" y=".06"/>',
        f'<use href="#{prefix}walls" class="wall edge" y="-.07"/>',
        f'<use href="#{prefix}walls" class="wall top" y="-.04"/>',
        *(_placed("filled-pit", tile) for tile in find(maze.rows, PIT)),
    ]
    for number, symbol in enumerate(maze.specials):
        if symbol not in PIECES:
            parts += [_placed(f"{prefix}look-{number}", tile) for tile in find(maze.rows, symbol)]
    parts += [_placed("start", maze.start), *(_mark("cheese", goal) for goal in maze.goals)]
    return "".join(parts)


def _mark(name: str, tile: Tile) -> str:
    """It can be drawn larger than its tile, so that it is found in a large maze."""
    return f'<g transform="translate({tile[1]} {tile[0]})"><use class="mark" href="#{name}"/></g>'


def _placed(name: str, tile: Tile) -> str:
    return f'<use href="#{name}" x="{tile[1]}" y="{tile[0]}"/>'


def _floor(maze: Maze) -> str:
    """It ends under the middle of the outer wall. A maze that is open at its edge gets a rim instead."""
    edge = maze.rows[0] + maze.rows[-1] + "".join(row[0] + row[-1] for row in maze.rows)
    if set(edge) == {WALL}:
        return f'<rect width="{maze.width - 1}" height="{maze.height - 1}"/>'
    return f'<rect class="rimmed" x="-.5" y="-.5" width="{maze.width}" height="{maze.height}" rx=".2"/>'


def _islands(maze: Maze) -> list[Tile]:
    """The open tiles that lie alone in ice, where a square of dark floor would look like a pit."""
    shores = {beside(tile, move) for tile in find(maze.rows, ICE) for move in MOVES}
    islands = []
    for tile in sorted(shores):
        sides = [maze[beside(tile, move)] for move in MOVES]
        if maze[tile] not in ICE + WALL and sides.count(ICE) >= 2 and set(sides) <= {ICE, WALL}:
            islands.append(tile)
    return islands


def _ice(maze: Maze, tile: Tile) -> str:
    row, column = tile

    def reach(neighbour: Tile) -> float:
        is_wall = maze.clamp(neighbour) == neighbour and maze[neighbour] == WALL
        return 0.5 + UNDER_WALL if is_wall else 0.5

    left, right = column - reach((row, column - 1)), column + reach((row, column + 1))
    top, bottom = row - reach((row - 1, column)), row + reach((row + 1, column))
    return f"M{left:g} {top:g}H{right:g}V{bottom:g}H{left:g}z"


def _walls(maze: Maze) -> str:
    """A path for each chunk, so that a browser paints only those in view."""
    lines = [(first, _bar(first, last)) for first, last in wall_strokes(maze)]
    chunks: defaultdict[Tile, list[str]] = defaultdict(list)
    for (row, column), shape in [*lines, *_solid_blocks(maze)]:
        chunks[row // CHUNK_TILES, column // CHUNK_TILES].append(shape)
    return "".join(f'<path d="{"".join(shapes)}"/>' for shapes in chunks.values())


def _bar(first: Tile, last: Tile) -> str:
    """The style sheet's stroke widens it, and rounds its corners."""
    height, width = (f"{end - begin + 2 * BAR_REACH:g}" for begin, end in zip(first, last, strict=True))
    return f"M{first[1] - BAR_REACH:g} {first[0] - BAR_REACH:g}h{width}v{height}h-{width}z"


def _solid_blocks(maze: Maze) -> Iterator[tuple[Tile, str]]:
    """Slim walls alone would turn a solid block into a mesh."""
    for row, (upper, lower) in enumerate(pairwise(maze.rows)):
        both = "".join(above if above == below else " " for above, below in zip(upper, lower, strict=True))
        for run in re.finditer(f"{WALL}{WALL}+", both):
            yield (row, run.start()), f"M{run.start()} {row}H{run.end() - 1}v1H{run.start()}z"
