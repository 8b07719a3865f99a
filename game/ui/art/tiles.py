"""The special tiles. A letter or a digit, not only a colour, says which belong together."""

from functools import lru_cache

import numpy as np
import pygame

from game.core.rules import MOVES
from game.core.tiles import (
    CAT,
    CRATE,
    DOORS,
    FLOOR,
    GOAL,
    ICE,
    KEYS,
    KINDS,
    MUD,
    ONE_WAYS,
    OPEN_GATE,
    PIT,
    SHUT_GATE,
    START,
    SWITCH,
    WALL,
)
from game.ui.art import crates, gates, walls
from game.ui.art.cat import cat
from game.ui.art.fonts import letter
from game.ui.art.sheet import Sheet, outline
from game.ui.art.sprites import disc, mark
from game.ui.theme import BLACK, Colour, Theme, mix

ALONE = (False,) * 4 + (True,) + (False,) * 4

SAMPLES = {kind.id: kind.types[0].symbol for kind in KINDS}  # the tile that stands for each kind in menus
MIXED_SAMPLES = [SAMPLES["crates"], SAMPLES["keys"]]


def samples_of(puzzle_kind: str) -> list[str]:
    return [SAMPLES[puzzle_kind]] if puzzle_kind in SAMPLES else MIXED_SAMPLES


def special(
    theme: Theme, size: int, symbol: str, is_open: bool = False, swapped: float = 0
) -> pygame.Surface:
    """The picture of a special tile, or of S or G.

    `is_open` is for a door whose key is held. `swapped` goes from 0 to 1 as the gates swap.
    """
    if symbol == SWITCH:
        return gates.switch(theme, size, swapped)
    if symbol in (SHUT_GATE, OPEN_GATE):
        return gates.gate(theme, size, swapped if symbol == OPEN_GATE else 1 - swapped)
    if symbol == CAT:
        return cat(theme, round(size * 0.92))
    if symbol == CRATE:
        return crates.crate(theme, size)
    if symbol == PIT:
        return crates.pit(theme, size)
    if symbol == MUD:
        return walls.mud(theme, size, ALONE)
    if symbol in (START, GOAL):
        return mark(theme, size, symbol)
    if symbol in DOORS:
        return _door(theme, size, symbol, is_open)
    if symbol in KEYS:
        return _key(theme, size, symbol)
    return _one_way(theme, size, symbol) if symbol in ONE_WAYS else _portal(theme, size, symbol)


def icon(theme: Theme, size: int, symbol: str) -> pygame.Surface:
    """Draw a tile without its neighbours, for the editor's palette and the help."""
    if symbol == WALL:
        return walls.wall(theme, round(size * 1.38), ALONE)
    if symbol == ICE:
        return walls.ice(theme, size, ALONE)
    return disc(max(1, round(size * 0.2)), theme.muted) if symbol == FLOOR else special(theme, size, symbol)


def _lettered(
    sheet: Sheet, text: str, height: float, colour: Colour, x: float = 0, y: float = 0
) -> pygame.Surface:
    surface = sheet.surface()
    size = surface.get_width()
    glyph = letter(text, round(size * height), colour)
    surface.blit(glyph, glyph.get_rect(center=(round(size * (0.5 + x)), round(size * (0.5 + y)))))
    return surface


@lru_cache(maxsize=32)
def _key(theme: Theme, size: int, symbol: str) -> pygame.Surface:
    sheet, colour = Sheet(size), theme.keys[KEYS.index(symbol)]
    shape = np.minimum.reduce(
        [
            sheet.circle(-0.14, -0.14, 0.31),
            sheet.stroke([(0, 0), (0.38, 0.38), (0.28, 0.44)], 0.055),
            sheet.stroke([(0.22, 0.22), (0.11, 0.33)], 0.055),
        ]
    )
    sheet.paint(shape - 0.035, theme.floor)
    sheet.paint(shape, colour)
    return _lettered(sheet, symbol.upper(), 0.46, theme.floor, -0.14, -0.15)


@lru_cache(maxsize=32)
def _door(theme: Theme, size: int, symbol: str, is_open: bool) -> pygame.Surface:
    sheet, colour = Sheet(size), theme.keys[KEYS.index(symbol.lower())]
    shape = sheet.box(0.47, 0.47, 0.12)
    if is_open:  # An open door is drawn as its four corners.
        sheet.paint(
            np.maximum(outline(shape + 0.04, 0.035), 0.24 - np.minimum(abs(sheet.x), abs(sheet.y))), colour
        )
        return sheet.surface()
    sheet.paint(shape, mix(colour, BLACK, 0.35))
    sheet.paint(sheet.box(0.47, 0.42, 0.12, at=(0, -0.05)), colour)
    sheet.paint(outline(sheet.box(0.36, 0.32, 0.06, at=(0, -0.05)), 0.018), theme.floor, opacity=0.45)
    return _lettered(sheet, symbol, 0.52, theme.floor, y=-0.05)


@lru_cache(maxsize=64)
def _one_way(theme: Theme, size: int, symbol: str) -> pygame.Surface:
    sheet, (down, right) = Sheet(size), MOVES[ONE_WAYS[symbol]]
    sheet.paint(sheet.box(0.46, 0.46, 0.14), mix(theme.floor, theme.text, 0.13))
    upper_half = [(-0.26, -0.07), (-0.02, -0.07), (-0.02, -0.24)]
    arrow = [*upper_half, (0.28, 0), *((x, -y) for x, y in reversed(upper_half))]
    turned = [(x * right - y * down, x * down + y * right) for x, y in arrow]
    sheet.paint(sheet.polygon(turned, 0.03), theme.text)
    return sheet.surface()


@lru_cache(maxsize=64)
def _portal(theme: Theme, size: int, symbol: str) -> pygame.Surface:
    sheet = Sheet(size)
    colour = theme.keys[-int(symbol) % len(theme.keys)]
    sheet.paint(sheet.circle(0, 0, 0.46), mix(theme.floor, colour, 0.14))
    swirl = np.sin(3 * np.arctan2(sheet.y, sheet.x))
    sheet.paint(outline(sheet.circle(0, 0, 0.41), 0.045) - 0.028 * swirl, colour)
    return _lettered(sheet, symbol, 0.5, theme.text)
