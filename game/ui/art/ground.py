"""The walls and the ground: their textures, their shapes, and the cached pictures of them."""

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache

import numpy as np
import pygame
from pygame import Rect

from game.core.tiles import ICE, MUD, WALL
from game.look.sprites import Sprite
from game.look.themes import BLACK, WHITE, Colour, Pattern, Theme, mix, other_floor
from game.ui.art.shapes import fill, stamp
from game.ui.art.sheet import Field, Sheet, corner
from game.ui.art.sprites import picture

# Textures for walls and floors. Each repeats with every tile, so that neighbours join up.


MIN_PATTERNED_TILE = 16  # pixels; on smaller tiles a texture is only noise
FLOOR_STRENGTH = 0.11  # the share of the wall's colour in the floor's texture


def _off(along: Field, period: float, shift: Field | float = 0) -> Field:
    """The distance to the nearest of some evenly spaced lines."""
    distance: Field = np.abs((along - shift + period / 2) % period - period / 2)
    return distance


def _masonry(x: Field, y: Field, length: float, height: float) -> Field:
    stagger = np.floor(y / height) % 2 * length / 2
    return np.minimum(_off(y, height), _off(x, length, stagger + length / 4))


def _scales(x: Field, y: Field, width: float, height: float) -> Field:
    stagger = np.floor(y / height) % 2 * width / 2
    return np.abs(np.hypot(_off(x, width, stagger), y % height * width / height / 2) - width / 2)


def _boards(x: Field, y: Field) -> Field:
    nails = np.hypot(_off(x, 1, np.floor(y * 3 + 0.5) % 3 * 0.3 + 0.2), _off(y, 1 / 3)) - 0.006
    return np.minimum(_off(y, 1 / 3, 1 / 6), nails)


def _leaves(x: Field, y: Field) -> Field:
    x, y = x + 0.05 * np.sin(4 * np.pi * y), y + 0.05 * np.sin(2 * np.pi * x)
    stagger = np.floor(y * 4) % 2 / 6
    return np.hypot(_off(x, 1 / 3, stagger) * 0.7, _off(y, 1 / 4, 1 / 8)) - 0.04


def _grass(x: Field, y: Field) -> Field:
    across, up = _off(x, 0.5, np.floor(y * 2) % 2 / 4 + 0.125), 0.3 - y % 0.5
    blades = np.minimum(across, np.abs(across - 0.6 * up))
    return np.maximum(blades, np.abs(up - 0.08) - 0.06)


def _sparkles(x: Field, y: Field) -> Field:
    across, down = _off(x, 0.5, np.floor(y * 2) % 2 / 4 + 0.125), _off(y, 0.5, 0.14)
    distance: Field = 0.3 * (np.sqrt(across) + np.sqrt(down)) - 0.075
    return distance


# Each gives the distance to the lines of its texture.
LINES: dict[Pattern, Callable[[Field, Field], Field]] = {
    "leaves": _leaves,
    "grass": _grass,
    "sparkles": _sparkles,
    "blocks": lambda x, y: _masonry(x, y, 1, 1 / 2),
    "bricks": lambda x, y: _masonry(x, y, 1 / 2, 1 / 4),
    "shingles": lambda x, y: _scales(x, y, 1 / 3, 1 / 4),
    "flagstones": lambda x, y: np.minimum(_off(x, 1, 0.5), _off(y, 1, 0.5)),
    "boards": _boards,
    "ribs": lambda x, y: _off(x, 1 / 5) - 0.015,
    "diamonds": lambda x, y: np.minimum(_off(x + y, 1 / 2, 1 / 4), _off(x - y, 1 / 2, 1 / 4)) * 0.7,
    "facets": lambda x, y: np.minimum(_off(2 * x + y, 1) * 0.45, _off(x - y, 1, 0.3) * 0.7),
    "ripples": lambda x, y: _off(y + 0.04 * np.sin(4 * np.pi * x), 1 / 2, 1 / 4),
    "rivets": lambda x, y: np.minimum.reduce(
        [_off(x, 1, 0.5), _off(y, 1, 0.5), np.hypot(_off(x, 1 / 3, 1 / 6), _off(y, 1 / 3, 0.09)) - 0.018]
    ),
}
PALE = ("leaves", "grass", "sparkles", "facets", "diamonds")  # on a wall; the others are dark grooves


@lru_cache(maxsize=16)
def _shape(pattern: Pattern, size: int) -> Field:
    sheet = Sheet(size)
    return LINES[pattern](sheet.x, sheet.y) - max(0.016, sheet.pixel / 2)


def wall_ink(theme: Theme) -> Colour:
    return mix(theme.wall, WHITE, 0.28) if theme.wall_pattern in PALE else mix(theme.wall, BLACK, 0.24)


def floor_ink(theme: Theme) -> Colour:
    return mix(theme.floor, theme.wall, FLOOR_STRENGTH)


def paint_wall(sheet: Sheet, theme: Theme, size: int, top: Field) -> None:
    if theme.wall_pattern and size >= MIN_PATTERNED_TILE:
        sheet.paint(np.maximum(_shape(theme.wall_pattern, size), top), wall_ink(theme))


@lru_cache(maxsize=8)
def floor(theme: Theme, size: int) -> pygame.Surface:
    tile = pygame.Surface((size, size))
    tile.fill(theme.floor)
    if theme.floor_pattern and size >= MIN_PATTERNED_TILE:
        sheet = Sheet(size)
        sheet.paint(_shape(theme.floor_pattern, size), floor_ink(theme))
        tile.blit(sheet.surface(), (0, 0))
    return tile


# Wall, ice, mud and fog tiles. Each takes its shape from its eight neighbours, so that they join up.


Neighbours = tuple[bool, ...]  # three rows of three, in reading order

HALF_THICKNESS = 0.42  # A wall nearly fills its tile, or the gap beside it would pass for a way through.
DEPTH = 0.16
OUTER_RADIUS, INNER_RADIUS = 0.24, 0.08


def wall(theme: Theme, size: int, around: Neighbours) -> pygame.Surface:
    return _wall(theme, size, _relevant_neighbours(around))


def ice(theme: Theme, size: int, around: Neighbours) -> pygame.Surface:
    return _ice(theme, size, _relevant_neighbours(around))


def mud(theme: Theme, size: int, around: Neighbours) -> pygame.Surface:
    return _mud(theme, size, _relevant_neighbours(around))


def ice_under_wall(theme: Theme, size: int, walls: Neighbours, icy: Neighbours) -> pygame.Surface:
    """A wall is slimmer than its tile. The rest of the tile continues whichever open neighbour is nearest."""
    sheet = Sheet(size)
    to_ice, to_floor = np.full_like(sheet.x, np.inf), np.full_like(sheet.x, np.inf)
    for index in (index for index, is_wall in enumerate(walls) if not is_wall):
        nearest = to_ice if icy[index] else to_floor
        np.minimum(nearest, sheet.box(0.5, 0.5, 0, at=(index % 3 - 1, index // 3 - 1)), out=nearest)
    sheet.paint(to_ice - np.minimum(to_floor, 0.45), theme.ice)
    return sheet.surface()


def _relevant_neighbours(around: Neighbours) -> Neighbours:
    """Drop diagonal neighbours that can't affect the shape, so that fewer pictures are cached."""
    nw, n, ne, w, _, e, sw, s, se = around
    return nw and n and w, n, ne and n and e, w, True, e, sw and s and w, s, se and s and e


@lru_cache(maxsize=256)
def _ice(theme: Theme, size: int, around: Neighbours) -> pygame.Surface:
    sheet = Sheet(size)
    sheet.paint(_joined(sheet.x, sheet.y, around, half=0.5, radius=0.2, inner_radius=0.02), theme.ice)
    return _marked(sheet.surface(), "shine", theme)


@lru_cache(maxsize=256)
def _mud(theme: Theme, size: int, around: Neighbours) -> pygame.Surface:
    """A puddle with three bubbles, one for each move that it costs."""
    sheet = Sheet(size)
    # The ripple repeats with each tile, so that the edges of neighbours meet.
    ripple = 0.014 * (np.sin(4 * np.pi * sheet.x) + np.sin(4 * np.pi * sheet.y))
    puddle = _joined(sheet.x, sheet.y, around, half=0.45, radius=0.3, inner_radius=0.04) + ripple
    sheet.paint(puddle, mix(theme.mud, theme.bubble, 0.35))
    sheet.paint(puddle + 0.035, theme.mud)
    return _marked(sheet.surface(), "bubbles", theme)


def _marked(tile: pygame.Surface, name: str, theme: Theme) -> pygame.Surface:
    stamp(tile, picture(Sprite(name), theme, tile.get_width()), tile.get_rect().center)
    return tile


@lru_cache(maxsize=512)
def _wall(theme: Theme, size: int, around: Neighbours) -> pygame.Surface:
    sheet = Sheet(size)
    pixel = sheet.pixel
    # Lengths are rounded to whole pixels, so that straight edges stay sharp.
    half = 0.5 - max(1, round((0.5 - HALF_THICKNESS) * size)) * pixel
    depth = max(1, round(DEPTH * size)) * pixel
    rise = round(DEPTH * size / 2) * pixel

    def shape(drop: float) -> Field:
        return _joined(sheet.x, sheet.y - drop, around, half, OUTER_RADIUS, INNER_RADIUS)

    top, foot = shape(-rise), shape(depth - rise)
    sheet.paint(shape(depth - rise + 0.03), BLACK, opacity=0.2, blur=0.2)
    sheet.paint(np.minimum(top, foot), theme.wall_side)
    sheet.paint(top, theme.wall)
    paint_wall(sheet, theme, size, top)
    if size >= 16:
        lit_edge = np.maximum(top, -shape(max(1, round(0.04 * size)) * pixel - rise))
        sheet.paint(lit_edge, mix(theme.wall, WHITE, 0.3), opacity=0.7)
    return sheet.surface()


def _joined(x: Field, y: Field, around: Neighbours, half: float, radius: float, inner_radius: float) -> Field:
    grid = np.array(around).reshape(3, 3)
    column, row = np.where(x < 0, 0, 2), np.where(y < 0, 0, 2)
    beside, above, diagonal = grid[1, column], grid[row, 1], grid[row, column]
    x, y = np.abs(x) - half, np.abs(y) - half
    joined_twice = np.where(diagonal, -1.0, -corner(-x, -y, inner_radius))
    return np.where(beside, np.where(above, joined_twice, y), np.where(above, x, corner(x, y, radius)))


@lru_cache(maxsize=256)
def fog_edge(theme: Theme, size: int, unseen: Neighbours) -> pygame.Surface:
    """Fades a seen tile out towards its unseen neighbours."""
    sheet = Sheet(size)
    fog = np.ones_like(sheet.x)
    for index in np.flatnonzero(unseen):
        fog = np.minimum(fog, sheet.box(0.5, 0.5, 0, at=(int(index) % 3 - 1, int(index) // 3 - 1)))
    sheet.paint(fog - 0.22, theme.background, blur=0.44)
    return sheet.surface()


# Cached pictures of wall, ice, mud and floor tiles, from which the terrain is assembled.


GROUNDS = ICE + MUD  # These special tiles are part of the terrain. The others are drawn on top of it.
# These stand for tiles outside the grid: nothing, or a thin rim if the maze has no outer wall.
VOID, RIM = " ", "|"
ISLAND = "*"  # floor on a rink, where a dark square would look like a pit
# This maps each side neighbour's index among the nine symbols to its (x, y) offset.
SIDES = {1: (0, -1), 3: (-1, 0), 5: (1, 0), 7: (0, 1)}


class Ground(dict[str, pygame.Surface]):
    """Maps a tile with its eight neighbours, as nine symbols in reading order, to its picture."""

    def __init__(self, theme: Theme, size: int, floor_colour: Colour) -> None:
        self.theme, self.size = theme, size
        self._floor = floor(replace(theme, floor=floor_colour), size)

    def __missing__(self, symbols: str) -> pygame.Surface:
        theme, size, symbol = self.theme, self.size, symbols[4]
        piece = self[symbols] = (floor(theme, size) if symbol == WALL else self._floor).copy()
        square, alike = piece.get_rect(), tuple(other == symbol for other in symbols)

        def margins(outside: str, width: int) -> list[Rect]:
            reach = size - width
            return [
                square.move(x * reach, y * reach) for at, (x, y) in SIDES.items() if symbols[at] == outside
            ]

        if symbol == WALL:
            for margin in margins(VOID, size // 2):
                fill(piece, theme.background, margin)  # the floor ends under the middle of the outer wall
            if ICE in symbols or ISLAND in symbols:
                piece.blit(ice_under_wall(theme, size, alike, _icy(symbols)), square)
            piece.blit(wall(theme, size, alike), square)
        elif symbol == ICE:
            piece.blit(ice(theme, size, tuple(other in ICE + ISLAND + WALL for other in symbols)), square)
        elif symbol == MUD:
            piece.blit(mud(theme, size, alike), square)
        elif symbol == ISLAND or _is_island(symbols):
            piece.fill(theme.ice)
            _marked(piece, "island", theme)
        for margin in margins(RIM, max(1, size // 12)):
            fill(piece, theme.wall, margin)
        return piece


def _icy(symbols: str) -> tuple[bool, ...]:
    """The neighbours of a wall towards which ice is drawn. Where it prevails, it runs round the floor."""
    is_open = tuple(symbol not in (WALL, VOID, RIM) for symbol in symbols)
    if ISLAND in symbols or 3 * symbols.count(ICE) >= 2 * sum(is_open):
        return is_open
    return tuple(symbol == ICE for symbol in symbols)


def _is_island(symbols: str) -> bool:
    """Whether a floor tile lies alone in a patch of ice."""
    sides = [symbols[at] for at in SIDES]
    return symbols.count(ICE) >= 3 and set(sides) <= {ICE, WALL}


@lru_cache(maxsize=4)
def grounds_for(theme: Theme, size: int) -> tuple[Ground, Ground]:
    """Two, which alternate as on a chessboard, so that every step can be seen and counted.

    They are shared, so that previews and new mazes reuse tiles that are already drawn.
    """
    return Ground(theme, size, theme.floor), Ground(theme, size, other_floor(theme))
