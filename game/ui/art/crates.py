"""Crates and pits. Both are as wide as a tile, so that one plainly fits the other."""

from functools import lru_cache

import numpy as np
import pygame

from game.ui.art.sheet import Sheet, outline
from game.ui.theme import BLACK, WHITE, Theme, mix

SPRITE_TILES = 1.3  # the sprite's side in tiles, shadow included
HALF, RISE = 0.44, 0.17  # half of a crate's side, and how much of its front shows


@lru_cache(maxsize=48)
def crate(theme: Theme, tile: int, sunk: float = 0) -> pygame.Surface:
    """As `sunk` goes from 0 to 1 it drops into a pit, until its lid is level with the floor and as dark."""
    sheet = Sheet(max(2, round(tile * SPRITE_TILES / 2) * 2), SPRITE_TILES)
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
