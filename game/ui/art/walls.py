"""Wall, ice, mud and fog tiles. Each takes its shape from its eight neighbours, so that they join up."""

from functools import lru_cache

import numpy as np
import pygame

from game.ui.art import patterns
from game.ui.art.sheet import Field, Sheet, corner
from game.ui.theme import BLACK, WHITE, Theme, mix

Neighbours = tuple[bool, ...]  # three rows of three, in reading order

HALF_THICKNESS = 0.27  # walls are slimmer than their tiles, which leaves room for depth and for routes
DEPTH = 0.16
INNER_RADIUS = 0.12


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


def island(theme: Theme, size: int) -> pygame.Surface:
    """A patch of floor that stands out of the ice."""
    sheet = Sheet(size)
    sheet.paint(sheet.box(0.44, 0.44, 0.18, at=(0, 0.03)), mix(theme.ice, BLACK, 0.3))
    sheet.paint(sheet.box(0.44, 0.42, 0.18, at=(0, -0.02)), mix(theme.ice, theme.trail, 0.55))
    for x, y in ((-0.2, -0.16), (0.16, -0.2), (0, 0), (-0.16, 0.18), (0.2, 0.14)):  # grit, on which to stop
        sheet.paint(sheet.circle(x, y, 0.035), mix(theme.ice, BLACK, 0.3))
    return sheet.surface()


def _relevant_neighbours(around: Neighbours) -> Neighbours:
    """Drop diagonal neighbours that can't affect the shape, so that fewer pictures are cached."""
    nw, n, ne, w, _, e, sw, s, se = around
    return nw and n and w, n, ne and n and e, w, True, e, sw and s and w, s, se and s and e


@lru_cache(maxsize=256)
def _ice(theme: Theme, size: int, around: Neighbours) -> pygame.Surface:
    sheet = Sheet(size)
    sheet.paint(_joined(sheet.x, sheet.y, around, half=0.5, radius=0.2, inner_radius=0.02), theme.ice)
    shine = mix(theme.ice, theme.text, 0.3)
    sheet.paint(sheet.stroke([(-0.2, 0.08), (0.08, -0.2)], 0.022), shine)
    sheet.paint(sheet.stroke([(0.02, 0.14), (0.16, 0)], 0.022), shine)
    return sheet.surface()


@lru_cache(maxsize=256)
def _mud(theme: Theme, size: int, around: Neighbours) -> pygame.Surface:
    """A puddle with three bubbles, one for each move that it costs."""
    sheet = Sheet(size)
    # The ripple repeats with each tile, so that the edges of neighbours meet.
    ripple = 0.014 * (np.sin(4 * np.pi * sheet.x) + np.sin(4 * np.pi * sheet.y))
    puddle = _joined(sheet.x, sheet.y, around, half=0.45, radius=0.3, inner_radius=0.04) + ripple
    sheet.paint(puddle, mix(theme.mud, theme.bubble, 0.35))
    sheet.paint(puddle + 0.035, theme.mud)
    for x, y in ((0, -0.19), (-0.2, 0.16), (0.2, 0.16)):
        bubble = sheet.circle(x, y, 0.115, y_scale=0.85)
        sheet.paint(bubble, theme.bubble)
        sheet.paint(bubble + max(0.035, sheet.pixel), mix(theme.mud, theme.bubble, 0.4))
        sheet.paint(sheet.circle(x - 0.03, y - 0.025, 0.022), WHITE, opacity=0.7)
    return sheet.surface()


@lru_cache(maxsize=512)
def _wall(theme: Theme, size: int, around: Neighbours) -> pygame.Surface:
    sheet = Sheet(size)
    pixel = sheet.pixel
    # Lengths are rounded to whole pixels, so that straight edges stay sharp.
    half = 0.5 - max(1, round((0.5 - HALF_THICKNESS) * size)) * pixel
    depth = max(1, round(DEPTH * size)) * pixel
    rise = round(DEPTH * size / 2) * pixel

    def shape(drop: float) -> Field:
        return _joined(sheet.x, sheet.y - drop, around, half, half * 0.9, INNER_RADIUS)

    top, foot = shape(-rise), shape(depth - rise)
    sheet.paint(shape(depth - rise + 0.03), BLACK, opacity=0.2, blur=0.2)
    sheet.paint(np.minimum(top, foot), theme.wall_side)
    sheet.paint(top, theme.wall)
    patterns.paint_wall(sheet, theme, size, top)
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
