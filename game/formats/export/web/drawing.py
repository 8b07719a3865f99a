"""The board as SVG, one unit to a tile. The shapes that it names are in `assets/page/sprites.svg`."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise

from game.core.maze import Maze, Tile, find
from game.core.rules import MOVES, Rules, State, beside
from game.core.tiles import (
    CAT,
    CRATE,
    DOORS,
    ICE,
    KEYS,
    MUD,
    ONE_WAYS,
    OPEN_GATE,
    PIECES,
    PIT,
    PORTALS,
    SHUT_GATE,
    SWITCH,
    WALL,
)
from game.formats.export.strokes import wall_strokes

SPRITES = {ICE: "ice", MUD: "mud", CAT: "cat", CRATE: "crate", PIT: "pit"}
KEY_COLOURS = ("#ffa45c", "#6fd3ff", "#d9a0ff")  # also for their doors, and for portals in turn
ARROW_DEGREES = {"R": 0, "D": 90, "L": 180, "U": 270}
CHUNK_TILES = 16
UNDER_WALL = 0.26  # walls are slimmer than their tiles, so ice reaches this far into them


def tile_drawings(rules: Rules, state: State) -> tuple[str, ...]:
    """How each of the maze's special symbols looks in a state."""
    return tuple(tile_drawing(symbol, rules, state) for symbol in rules.maze.specials)


def tile_drawing(symbol: str, rules: Rules, state: State) -> str:
    if symbol in KEYS:
        if symbol in rules.keys_held(state):
            return ""
        return _lettered("key", KEY_COLOURS[KEYS.index(symbol)], symbol.upper(), -0.14, -0.14)
    if symbol in DOORS:
        colour = KEY_COLOURS[DOORS.index(symbol)]
        if rules.is_open(symbol, state):
            return f'<use href="#open-door" color="{colour}"/>'
        return _lettered("door", colour, symbol, 0, -0.05)
    if symbol in PORTALS:
        return _lettered("portal", KEY_COLOURS[-int(symbol) % len(KEY_COLOURS)], symbol, 0, 0, "#f2f3ff")
    if symbol in ONE_WAYS:
        return f'<use href="#one-way" transform="rotate({ARROW_DEGREES[ONE_WAYS[symbol]]})"/>'
    if symbol == SWITCH:
        return f'<use href="#switch" transform="scale({-1 if rules.is_switched(state) else 1} 1)"/>'
    if symbol in (SHUT_GATE, OPEN_GATE):
        return '<use href="#open-gate"/>' if rules.is_open(symbol, state) else '<use href="#shut-gate"/>'
    return f'<use href="#{SPRITES[symbol]}"/>'


def _lettered(sprite: str, colour: str, letter: str, x: float, y: float, ink: str = "#181c39") -> str:
    # The text is scaled down because some browsers enforce a minimum font size.
    return (
        f'<use href="#{sprite}" color="{colour}"/>'
        f'<text transform="translate({x} {y})scale(.02)" y="9" fill="{ink}">{letter}</text>'
    )


def terrain(maze: Maze) -> str:
    """All that never moves. A special tile refers to `look-N`, which the script fills for each state."""
    islands = _islands(maze)
    icy = [*find(maze.rows, ICE), *islands]
    parts = [
        _floor(maze),
        f'<path class="ice" d="{"".join(_ice(maze, tile) for tile in icy)}"/>',
        *(_placed("island", tile) for tile in islands),
        f'<defs><g id="walls">{_walls(maze)}</g></defs>',
        '<use href="#walls" class="wall side" y=".08"/>',
        '<use href="#walls" class="wall edge" y="-.08"/>',
        '<use href="#walls" class="wall top" y="-.05"/>',
        *(_placed("filled-pit", tile) for tile in find(maze.rows, PIT)),
    ]
    for number, symbol in enumerate(maze.specials):
        if symbol not in PIECES:
            parts += [_placed(f"look-{number}", tile) for tile in find(maze.rows, symbol)]
    parts += [_placed("start", maze.start), *(_placed("cheese", goal) for goal in maze.goals)]
    return "".join(parts)


def _placed(name: str, tile: Tile) -> str:
    return f'<use href="#{name}" x="{tile[1]}" y="{tile[0]}"/>'


def _floor(maze: Maze) -> str:
    """It ends under the middle of the outer wall. A maze that is open at its edge gets a rim instead."""
    edge = maze.rows[0] + maze.rows[-1] + "".join(row[0] + row[-1] for row in maze.rows)
    if set(edge) == {WALL}:
        return f'<rect class="floor" width="{maze.width - 1}" height="{maze.height - 1}"/>'
    return f'<rect class="floor rimmed" x="-.5" y="-.5" width="{maze.width}" height="{maze.height}" rx=".2"/>'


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
    lines = [
        ((top, left), f"M{left} {top}L{right} {bottom}")
        for (top, left), (bottom, right) in wall_strokes(maze)
    ]
    chunks: defaultdict[Tile, list[str]] = defaultdict(list)
    for (row, column), shape in [*lines, *_solid_blocks(maze)]:
        chunks[row // CHUNK_TILES, column // CHUNK_TILES].append(shape)
    return "".join(f'<path d="{"".join(shapes)}"/>' for shapes in chunks.values())


def _solid_blocks(maze: Maze) -> Iterator[tuple[Tile, str]]:
    """Slim walls alone would turn a solid block into a mesh."""
    for row, (upper, lower) in enumerate(pairwise(maze.rows)):
        both = "".join(above if above == below else " " for above, below in zip(upper, lower, strict=True))
        for run in re.finditer(f"{WALL}{WALL}+", both):
            yield (row, run.start()), f"M{run.start()} {row}H{run.end() - 1}v1H{run.start()}z"
