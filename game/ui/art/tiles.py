"""The cat, the crates and the special tiles, at any size."""

import math
from enum import Enum, auto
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
from game.ui.art.fonts import letter
from game.ui.art.ground import ice, mud, wall
from game.ui.art.sheet import Field, Point, Sheet, outline
from game.ui.art.sprites import PINK, disc, mark
from game.ui.theme import BLACK, WHITE, Colour, Theme, mix, rgb

# The cat. Its pointed ears and whiskers tell it from the mouse, whatever the colours.


EYES = rgb(0xE4F55A)
CAT_SPRITE_TILES = 1.4  # the sprite's side in tiles, whiskers and tail included

Gaze = tuple[int, int]  # down and right, each -1, 0 or 1


class Mood(Enum):
    WATCHING = auto()
    STALKING = auto()
    SULKING = auto()
    POUNCING = auto()
    PLEASED = auto()


EAR_TIPS = {Mood.SULKING: (0.53, -0.2), Mood.STALKING: (0.41, -0.4)}
TAILS = {
    Mood.SULKING: [(0.2, 0.36), (0.4, 0.42), (0.52, 0.43), (0.6, 0.42)],
    Mood.STALKING: [(0.2, 0.34), (0.42, 0.37), (0.54, 0.34), (0.6, 0.28)],
}
RAISED_TAIL = [(0.2, 0.36), (0.42, 0.36), (0.53, 0.27), (0.56, 0.12), (0.54, -0.02), (0.58, -0.12)]


def towards(here: Point, there: Point) -> Gaze:
    down, right = (max(-1, min(1, round(to - at))) for at, to in zip(here, there, strict=True))
    return down, right


@lru_cache(maxsize=64)
def cat(theme: Theme, tile: int, mood: Mood = Mood.WATCHING, gaze: Gaze = (0, 0)) -> pygame.Surface:
    sheet, ink = Sheet(max(2, round(tile * CAT_SPRITE_TILES / 2) * 2), CAT_SPRITE_TILES), theme.player_ink
    rim, shade = max(0.035, sheet.pixel), mix(theme.cat, ink, 0.3)
    (tip_x, tip_y), behind = EAR_TIPS.get(mood, (0.34, -0.47)), -gaze[1] or 1
    ears = [
        sheet.polygon([(side * 0.07, -0.2), (side * tip_x, tip_y), (side * 0.37, 0)], 0.035)
        for side in (-1, 1)
    ]
    head = sheet.circle(0, 0.07, 0.44, y_scale=0.8)
    whole = np.minimum.reduce([head, *ears])
    tail = sheet.stroke([(x * behind, y) for x, y in TAILS.get(mood, RAISED_TAIL)], 0.05)
    if mood is not Mood.POUNCING:
        sheet.paint(sheet.circle(0, 0.42, 0.38, y_scale=0.35), BLACK, opacity=0.3, blur=0.2)
    sheet.paint(tail - rim, ink)
    sheet.paint(tail, shade)
    sheet.paint(whole - rim, ink)
    sheet.paint(whole, theme.cat)
    sheet.paint(np.maximum(np.minimum(*ears) + 0.06, 0.01 - head), PINK)

    x, y = gaze[1] * 0.06, 0.05 + gaze[0] * 0.03
    for offset, length in ((-0.1, 0.06), (0, 0.1), (0.1, 0.06)):
        stripe = sheet.stroke([(x + offset, -0.3), (x + offset, length - 0.26)], 0.022)
        sheet.paint(np.maximum(stripe, head), shade)
    sheet.paint(np.maximum(head, sheet.circle(x, y + 0.21, 0.2, y_scale=0.68)), mix(theme.cat, WHITE, 0.7))
    for side in (-1, 1):
        _paint_eye(sheet, ink, (x + side * 0.18, y), side, mood, gaze)
        droop = 0.09 if mood is Mood.SULKING else 0
        for rise in (-0.05, 0.05):
            whisker = [
                (x + side * 0.27, y + 0.19 + rise / 2),
                (x + side * 0.54, y + 0.17 + rise * 1.6 + droop),
            ]
            sheet.paint(np.maximum(sheet.stroke(whisker, 0.011), head - rim), ink)
            sheet.paint(np.maximum(sheet.stroke(whisker, 0.011), rim - head), theme.text)
    _paint_mouth(sheet, ink, (x, y + 0.15), mood)
    if mood is Mood.POUNCING:
        _paint_paws(sheet, theme, 0.42)
    return sheet.surface()


def _paint_eye(sheet: Sheet, ink: Colour, at: Point, side: int, mood: Mood, gaze: Gaze) -> None:
    x, y = at
    if mood is Mood.PLEASED:
        sheet.paint(sheet.stroke([(x - 0.08, y + 0.02), (x, y - 0.05), (x + 0.08, y + 0.02)], 0.026), ink)
        return
    eye = sheet.circle(x, y, 0.098)
    if mood is Mood.SULKING:
        eye = np.maximum(eye, y + 0.005 - sheet.y)
    elif mood is Mood.STALKING:
        eye = np.maximum(eye, y - 0.035 - 0.4 * side * (sheet.x - x) - sheet.y)
    width = 0.068 if mood is Mood.POUNCING else 0.036
    pupil = sheet.circle(x + gaze[1] * 0.035, y + gaze[0] * 0.02, width, y_scale=0.08 / width)
    sheet.paint(eye - 0.022, ink)
    sheet.paint(eye, EYES)
    sheet.paint(np.maximum(eye, pupil), ink)


def _paint_mouth(sheet: Sheet, ink: Colour, nose: Point, mood: Mood) -> None:
    x, y = nose
    if mood is Mood.POUNCING:
        sheet.paint(sheet.circle(x, y + 0.11, 0.05), ink)
    for side in (-1, 1):
        frown, smile = [(0, 0.07), (0.04, 0.085), (0.08, 0.13)], [(0, 0.05), (0.05, 0.09), (0.1, 0.06)]
        lip = [(0, 0), *(frown if mood is Mood.SULKING else smile)]
        sheet.paint(sheet.stroke([(x + side * out, y + down) for out, down in lip], 0.013), ink)
    sheet.paint(sheet.polygon([(x - 0.03, y - 0.02), (x + 0.03, y - 0.02), (x, y + 0.015)], 0.018), PINK)


def _paint_paws(sheet: Sheet, theme: Theme, y: float) -> None:
    for x in (-0.32, 0.32):
        paw = sheet.circle(x, y, 0.125, y_scale=0.9)
        sheet.paint(paw - max(0.03, sheet.pixel), theme.player_ink)
        sheet.paint(paw, mix(theme.cat, WHITE, 0.5))
        for toe in (x - 0.04, x + 0.04):
            sheet.paint(sheet.stroke([(toe, y + 0.04), (toe, y + 0.11)], 0.011), theme.player_ink)


@lru_cache(maxsize=4)
def paws(theme: Theme, tile: int) -> pygame.Surface:
    """The two front paws, to lay over the mouse when it is caught."""
    sheet = Sheet(max(2, round(tile * CAT_SPRITE_TILES / 2) * 2), CAT_SPRITE_TILES)
    _paint_paws(sheet, theme, 0)
    return sheet.surface()


@lru_cache(maxsize=16)
def faint_cat(theme: Theme, tile: int, mood: Mood) -> pygame.Surface:
    figure = cat(theme, tile, mood).copy()
    figure.set_alpha(140)
    return figure


@lru_cache(maxsize=32)
def paw_print(size: int, colour: Colour, heading: Gaze) -> pygame.Surface:
    sheet, (down, right) = Sheet(size), heading

    def pad(ahead: float, aside: float, radius: float) -> Field:
        return sheet.circle(ahead * right - aside * down, ahead * down + aside * right, radius)

    toes = [
        pad(ahead, side * aside, 0.105) for ahead, aside in ((0.3, 0.14), (0.1, 0.35)) for side in (-1, 1)
    ]
    sole = [pad(-0.1, 0, 0.19), pad(-0.22, -0.12, 0.15), pad(-0.22, 0.12, 0.15)]
    sheet.paint(np.minimum.reduce(toes + sole), colour)
    return sheet.surface()


# Crates and pits. Both are as wide as a tile, so that one plainly fits the other.


CRATE_SPRITE_TILES = 1.3  # the sprite's side in tiles, shadow included
HALF, RISE = 0.44, 0.17  # half of a crate's side, and how much of its front shows


@lru_cache(maxsize=48)
def crate(theme: Theme, tile: int, sunk: float = 0) -> pygame.Surface:
    """As `sunk` goes from 0 to 1 it drops into a pit, until its lid is level with the floor and as dark."""
    sheet = Sheet(max(2, round(tile * CRATE_SPRITE_TILES / 2) * 2), CRATE_SPRITE_TILES)
    rise = RISE * (1 - sunk)
    wood = mix(theme.crate, theme.floor, 0.84 * sunk)
    dark = mix(mix(theme.crate, BLACK, 0.55), theme.floor, 0.8 * sunk)
    lid = sheet.box(HALF, HALF - rise / 4, 0.06, at=(0, -rise * 0.6))
    whole = sheet.box(HALF, HALF + rise / 4, 0.06, at=(0, -rise * 0.1))
    sheet.paint(sheet.box(HALF, HALF, 0.1, at=(0, 0.09)), BLACK, opacity=0.4 * (1 - sunk), blur=0.16)
    sheet.paint(whole - max(0.025, sheet.pixel), dark)
    sheet.paint(whole, mix(wood, dark, 0.6))
    sheet.paint(lid, wood)
    panel, y = lid + 0.11, sheet.y + rise * 0.6
    sheet.paint(panel, mix(wood, dark, 0.38))
    for seam in (-0.11, 0.11):
        sheet.paint(np.maximum(panel, abs(sheet.x - seam) - 0.012), dark, opacity=0.7)
    sheet.paint(outline(panel, 0.014), dark)
    for brace in (abs(sheet.x - y), abs(sheet.x + y)):
        sheet.paint(np.maximum(panel, brace - 0.105), dark)
        sheet.paint(np.maximum(panel - 0.02, brace - 0.075), wood)
    sheet.paint(np.maximum(lid, y + HALF - rise / 4 - 0.035), WHITE, opacity=0.35 * (1 - sunk))
    return sheet.surface()


@lru_cache(maxsize=8)
def faint_crate(theme: Theme, tile: int) -> pygame.Surface:
    """It is small, so that it can't pass for a real one or hide a pit."""
    figure = crate(theme, round(tile * 0.66)).copy()
    figure.set_alpha(170)
    return figure


@lru_cache(maxsize=16)
def pit(theme: Theme, tile: int) -> pygame.Surface:
    """A hole whose far side falls away into the dark. Its rim shows it on a floor that is black too."""
    sheet = Sheet(tile)
    hole = sheet.box(HALF, HALF, 0.1)
    earth = mix(theme.crate, BLACK, 0.45)
    sheet.paint(hole - max(0.04, sheet.pixel), mix(theme.crate, theme.floor, 0.35))
    sheet.paint(hole, earth)
    for depth, shade in ((0.12, 0.4), (0.23, 0.72), (0.33, 1)):
        inset = depth / 4
        level = sheet.box(HALF - inset, HALF, 0.1, at=(0, depth))
        sheet.paint(np.maximum(hole, level), mix(earth, BLACK, shade))
    return sheet.surface()


# The switch and its gates. Each can be drawn part way between its two positions.


LEVER_TILT = 0.62  # radians


@lru_cache(maxsize=32)
def switch(theme: Theme, size: int, thrown: float) -> pygame.Surface:
    """A lever that leans left at 0 and right at 1."""
    sheet, turn = Sheet(size), LEVER_TILT * (2 * thrown - 1)
    knob = 0.44 * math.sin(turn), 0.2 - 0.44 * math.cos(turn)
    sheet.paint(sheet.box(0.46, 0.46, 0.2), mix(theme.floor, theme.gate, 0.16))
    sheet.paint(sheet.stroke([(0, 0.2), knob], 0.042), theme.text)
    sheet.paint(np.maximum(sheet.circle(0, 0.3, 0.21), sheet.y - 0.3), theme.gate)
    sheet.paint(sheet.stroke([(-0.28, 0.31), (0.28, 0.31)], 0.045), theme.gate)
    sheet.paint(sheet.circle(*knob, 0.135), theme.gate)
    sheet.paint(sheet.circle(knob[0] - 0.04, knob[1] - 0.04, 0.035), WHITE, opacity=0.7)
    return sheet.surface()


@lru_cache(maxsize=32)
def gate(theme: Theme, size: int, raised: float) -> pygame.Surface:
    """Bars that fill the tile at 1. At 0 they have sunk, and leave a dashed outline."""
    sheet, shade = Sheet(size), mix(theme.gate, BLACK, 0.4)
    plate = sheet.box(0.46, 0.46, 0.1)
    along = np.minimum(abs(sheet.x), abs(sheet.y))
    dashes = np.maximum(outline(plate + 0.03, max(0.02, sheet.pixel / 2)), 0.05 - abs(along % 0.27 - 0.135))
    sheet.paint(dashes, theme.gate, opacity=0.85 * (1 - raised))
    sheet.paint(plate, mix(theme.floor, theme.gate, 0.22), opacity=0.3 + 0.7 * raised)
    top = 0.28 - 0.66 * raised
    for y in (top + 0.16, top + 0.58):
        if y < 0.3:
            sheet.paint(sheet.box(0.47, 0.05, 0.03, at=(0, y)), shade)
    for x in (-0.27, 0, 0.27):
        bar = sheet.stroke([(x, top), (x, 0.29 + 0.09 * raised)], 0.05 + 0.025 * raised)
        sheet.paint(bar, theme.gate)
    return sheet.surface()


# The special tiles. A letter or a digit, not only a colour, says which belong together.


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
        return switch(theme, size, swapped)
    if symbol in (SHUT_GATE, OPEN_GATE):
        return gate(theme, size, swapped if symbol == OPEN_GATE else 1 - swapped)
    if symbol == CAT:
        return cat(theme, round(size * 0.92))
    if symbol == CRATE:
        return crate(theme, size)
    if symbol == PIT:
        return pit(theme, size)
    if symbol == MUD:
        return mud(theme, size, ALONE)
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
        return wall(theme, round(size * 1.38), ALONE)
    if symbol == ICE:
        return ice(theme, size, ALONE)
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
