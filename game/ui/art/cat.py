"""The cat. Its pointed ears and whiskers tell it from the mouse, whatever the colours."""

from enum import Enum, auto
from functools import lru_cache

import numpy as np
import pygame

from game.ui.art.sheet import Field, Point, Sheet
from game.ui.art.sprites import PINK
from game.ui.theme import BLACK, WHITE, Colour, Theme, mix, rgb

EYES = rgb(0xE4F55A)
SPRITE_TILES = 1.4  # the sprite's side in tiles, whiskers and tail included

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
    sheet, ink = Sheet(max(2, round(tile * SPRITE_TILES / 2) * 2), SPRITE_TILES), theme.player_ink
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
    sheet = Sheet(max(2, round(tile * SPRITE_TILES / 2) * 2), SPRITE_TILES)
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
