"""The badges that a lesson puts on an answer. They differ in shape as well as colour."""

from functools import lru_cache

import pygame

from game.ui.art.sheet import Sheet
from game.ui.theme import Colour

TICK = [[(-0.22, 0.02), (-0.06, 0.18), (0.23, -0.16)]]
CROSS = [[(-0.17, -0.17), (0.17, 0.17)], [(-0.17, 0.17), (0.17, -0.17)]]


@lru_cache(maxsize=8)
def badge(size: int, is_right: bool, colour: Colour, ink: Colour) -> pygame.Surface:
    sheet = Sheet(size)
    sheet.paint(sheet.circle(0, 0, 0.48), colour)
    for points in TICK if is_right else CROSS:
        sheet.paint(sheet.stroke(points, 0.065), ink)
    return sheet.surface()
