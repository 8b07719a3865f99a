"""The switch and its gates. Each can be drawn part way between its two positions."""

import math
from functools import lru_cache

import numpy as np
import pygame

from game.ui.art.sheet import Sheet, outline
from game.ui.theme import BLACK, WHITE, Theme, mix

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
