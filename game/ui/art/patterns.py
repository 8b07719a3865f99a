"""Textures for walls and floors. Each repeats with every tile, so that neighbours join up."""

from collections.abc import Callable
from functools import lru_cache

import numpy as np
import pygame

from game.ui.art.sheet import Field, Sheet
from game.ui.theme import BLACK, WHITE, Colour, Pattern, Theme, mix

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
