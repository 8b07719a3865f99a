"""The player, the marks and the small symbols, and boxes and lines with round ends."""

import math
from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache

import numpy as np
import pygame

from game.core.rules import MOVES
from game.core.tiles import GOAL, START
from game.ui.art.fonts import letter
from game.ui.art.sheet import Sheet, outline
from game.ui.theme import BLACK, DARK, WHITE, Colour, Theme, mix, rgb

PINK, CHEESE_INK = rgb(0xF2788F), rgb(0x40260A)
PLAYER_SPRITE_TILES = 2.2  # the sprite's side in tiles, glow included
MOUSE_TILES = 1.4  # the same without the glow
MIN_GLOWING_TILE = 38  # pixels; round a smaller mouse, the glow would wash out the walls


@lru_cache(maxsize=256)
def disc(size: int, colour: Colour) -> pygame.Surface:
    sheet = Sheet(size)
    sheet.paint(sheet.circle(0, 0, 0.5), colour)
    return sheet.surface()


@lru_cache(maxsize=64)
def ring(size: int, colour: Colour, width: float = 0.1) -> pygame.Surface:
    sheet = Sheet(size)
    sheet.paint(outline(sheet.circle(0, 0, 0.5 - width / 2), width / 2), colour)
    return sheet.surface()


@lru_cache(maxsize=256)
def square(size: int, colour: Colour, edge: Colour | None = None) -> pygame.Surface:
    sheet = Sheet(size)
    shape = sheet.box(0.47, 0.47, 0.16)
    sheet.paint(shape, edge or colour)
    sheet.paint(shape + max(0.07, 1.5 * sheet.pixel), colour)
    return sheet.surface()


@lru_cache(maxsize=16)
def frame(size: int, colour: Colour) -> pygame.Surface:
    """Draw the four corner brackets that mark a tile."""
    sheet = Sheet(size)
    line = outline(sheet.box(0.45, 0.45, 0.16), max(0.045, sheet.pixel))
    sheet.paint(np.maximum(line, 0.18 - np.minimum(abs(sheet.x), abs(sheet.y))), colour)
    return sheet.surface()


@lru_cache(maxsize=64)
def chevron(size: int, colour: Colour, move: str) -> pygame.Surface:
    sheet = Sheet(size)
    down, right = MOVES[move]
    points = [(-0.13, -0.26), (0.15, 0), (-0.13, 0.26)]
    sheet.paint(sheet.stroke([(x * right - y * down, x * down + y * right) for x, y in points], 0.1), colour)
    return sheet.surface()


@lru_cache(maxsize=16)
def cross(size: int, colour: Colour) -> pygame.Surface:
    sheet = Sheet(size)
    for side in (-0.3, 0.3):
        sheet.paint(sheet.stroke([(side, -0.3), (-side, 0.3)], max(0.07, sheet.pixel / 2)), colour)
    return sheet.surface()


@lru_cache(maxsize=16)
def tick(size: int, colour: Colour) -> pygame.Surface:
    sheet = Sheet(size)
    sheet.paint(sheet.stroke([(-0.36, 0.04), (-0.1, 0.3), (0.38, -0.28)], 0.08), colour)
    return sheet.surface()


@lru_cache(maxsize=8)
def bulb(size: int, colour: Colour) -> pygame.Surface:
    sheet = Sheet(size)
    sheet.paint(np.minimum(sheet.circle(0, -0.14, 0.32), sheet.box(0.15, 0.14, 0.05, at=(0, 0.13))), colour)
    sheet.paint(sheet.stroke([(-0.08, 0.39), (0.08, 0.39)], 0.055), colour)
    return sheet.surface()


@lru_cache(maxsize=128)
def star(size: int, colour: Colour, filled: bool) -> pygame.Surface:
    sheet = Sheet(size)
    reaches = [(0.22 if tip % 2 else 0.44, tip * math.pi / 5) for tip in range(10)]
    shape = sheet.polygon(
        [(far * math.sin(turn), 0.04 - far * math.cos(turn)) for far, turn in reaches], 0.05
    )
    sheet.paint(shape if filled else outline(shape + 0.035, 0.035), colour)
    return sheet.surface()


@lru_cache(maxsize=64)
def mark(theme: Theme, size: int, symbol: str) -> pygame.Surface:
    """Draw the start as an S on a square, or the goal as a G on a cheese or a disc."""
    if symbol == GOAL and theme.cheese:
        return _cheese(size, theme.cheese, theme.goal)
    sheet = Sheet(size)
    colour = theme.start if symbol == START else theme.goal
    for drop, shade in ((0.04, mix(colour, BLACK, 0.35)), (-0.02, colour)):
        shape = sheet.circle(0, drop, 0.46) if symbol == GOAL else sheet.box(0.4, 0.4, 0.14, at=(0, drop))
        sheet.paint(shape, shade)
    surface = sheet.surface()
    glyph = letter(symbol, round(size * 0.58), theme.on_mark)
    surface.blit(glyph, glyph.get_rect(center=(size // 2, round(size * 0.48))))
    return surface


def _cheese(size: int, colour: Colour, plate: Colour) -> pygame.Surface:
    """A wedge. Its plate tells it from the mouse, which is yellow too."""
    sheet, shade = Sheet(size), mix(colour, rgb(0xD9820A), 0.6)
    face = sheet.polygon([(-0.38, -0.06), (0.38, -0.2), (0.38, 0.28), (-0.38, 0.32)], 0.03)
    top = sheet.polygon([(-0.38, -0.06), (0.14, -0.42), (0.3, -0.35), (0.38, -0.2)], 0.03)
    sheet.paint(sheet.circle(0, 0.02, 0.48), plate)
    sheet.paint(np.minimum(face, top) - 0.028, CHEESE_INK)
    sheet.paint(top, mix(colour, WHITE, 0.5))
    sheet.paint(face, colour)
    if size >= 24:
        sheet.paint(sheet.stroke([(-0.38, -0.085), (0.39, -0.225)], 0.01), shade)
        for x, y, radius in (
            (-0.29, 0.06, 0.05),
            (-0.26, 0.24, 0.04),
            (0.32, -0.07, 0.045),
            (0.37, 0.2, 0.07),
        ):
            sheet.paint(np.maximum(face, sheet.circle(x, y, radius)), shade)
        sheet.paint(sheet.circle(0.13, -0.3, 0.07, y_scale=0.5), shade)
    surface = sheet.surface()
    glyph = letter(GOAL, round(size * (0.44 if size >= 24 else 0.58)), CHEESE_INK)
    surface.blit(glyph, glyph.get_rect(center=(round(size * 0.52), round(size * 0.58))))
    return surface


@lru_cache(maxsize=4)
def crumbs(size: int, colour: Colour) -> pygame.Surface:
    """What is left of the cheese, round the mouse."""
    sheet = Sheet(size)
    for x, y, radius in (
        (-0.26, 0.17, 0.03),
        (-0.18, 0.25, 0.02),
        (0.2, 0.24, 0.034),
        (0.28, 0.14, 0.02),
        (0.03, 0.28, 0.016),
    ):
        crumb = sheet.box(radius, radius, radius / 2, at=(x, y))
        sheet.paint(crumb - 0.01, CHEESE_INK)
        sheet.paint(crumb, colour)
    return sheet.surface()


@lru_cache(maxsize=32)
def player(theme: Theme, tile: int, facing: str, happy: bool = False, glow: bool = True) -> pygame.Surface:
    """A small mouse that looks where it is going."""
    tiles = PLAYER_SPRITE_TILES if glow else MOUSE_TILES
    sheet = Sheet(round(tile * tiles / 2) * 2, tiles)
    if glow and tile >= MIN_GLOWING_TILE:
        sheet.paint(sheet.circle(0, 0, 0.66), theme.player, opacity=0.24, blur=0.85)
    _paint_mouse(sheet, theme, facing, happy)
    return sheet.surface()


@lru_cache(maxsize=16)
def ghost(theme: Theme, tile: int, facing: str) -> pygame.Surface:
    figure = player(replace(theme, player=mix(theme.route, WHITE, 0.6)), tile, facing, glow=False).copy()
    figure.set_alpha(150)
    return figure


def icon(size: int) -> pygame.Surface:
    sheet = Sheet(size, MOUSE_TILES)
    sheet.paint(sheet.box(0.7, 0.7, 0.3), DARK.wall_side)
    _paint_mouse(sheet, DARK, "D", happy=False)
    return sheet.surface()


def _paint_mouse(sheet: Sheet, theme: Theme, facing: str, happy: bool) -> None:
    down, right = MOVES[facing]
    fur, ink = theme.player, theme.player_ink
    ears = [(side * 0.3 - right * 0.06, -0.27 - down * 0.01) for side in (-1, 1)]
    head = sheet.circle(0, 0.07, 0.41, y_scale=0.92)
    whole = np.minimum.reduce([head, *(sheet.circle(x, y, 0.2) for x, y in ears)])
    sheet.paint(sheet.circle(0, 0.42, 0.36, y_scale=0.35), BLACK, opacity=0.3, blur=0.2)
    sheet.paint(whole - max(0.035, sheet.pixel), ink)
    sheet.paint(whole, mix(fur, rgb(0xB4501E), 0.22))
    for x, y in ears:
        sheet.paint(sheet.circle(x, y, 0.11), PINK)
    sheet.paint(np.maximum(head, sheet.circle(-0.02, 0.02, 0.41, y_scale=0.92)), fur)

    face_x, face_y = right * 0.14, {1: 0.1, 0: 0.04, -1: -0.1}[down]
    for side in (-1, 1):
        x = face_x + side * 0.15
        if happy:
            sheet.paint(
                sheet.stroke([(x - 0.06, face_y), (x, face_y - 0.06), (x + 0.06, face_y)], 0.025), ink
            )
        else:
            sheet.paint(sheet.circle(x, face_y, 0.062, y_scale=1.3), ink)
            sheet.paint(sheet.circle(x + 0.018, face_y - 0.03, 0.022), WHITE)
        sheet.paint(
            np.maximum(head, sheet.circle(x + side * 0.09, face_y + 0.13, 0.06)), PINK, 0.45, blur=0.05
        )
    sheet.paint(sheet.circle(face_x + right * 0.04, face_y + 0.12, 0.045, y_scale=0.8), mix(PINK, ink, 0.35))


Pixel = tuple[int, int]


def fill(surface: pygame.Surface, colour: Colour, rect: pygame.Rect) -> None:
    # Surface.fill slides a rectangle that begins off the surface instead of clipping it.
    surface.fill(colour, rect.clip(surface.get_rect()))


def rounded_box(surface: pygame.Surface, rect: pygame.Rect, colour: Colour, radius: int) -> None:
    radius = min(radius, rect.width // 2, rect.height // 2)
    if radius > 0:
        dot = disc(2 * radius, colour)
        for x in (rect.left, rect.right - 2 * radius):
            for y in (rect.top, rect.bottom - 2 * radius):
                surface.blit(dot, (x, y))
        for y in (rect.top, rect.bottom - radius):
            fill(surface, colour, pygame.Rect(rect.left + radius, y, rect.width - 2 * radius, radius))
    fill(surface, colour, rect.inflate(0, -2 * radius))


def lines(
    surface: pygame.Surface, segments: Iterable[tuple[Pixel, Pixel]], colour: Colour, width: int
) -> None:
    """Draw horizontal and vertical lines with round ends."""
    dot, half = disc(width, colour), width // 2
    ends = set()
    for (ax, ay), (bx, by) in segments:
        if ay == by:
            fill(surface, colour, pygame.Rect(min(ax, bx), ay - half, abs(bx - ax), width))
        else:
            fill(surface, colour, pygame.Rect(ax - half, min(ay, by), width, abs(by - ay)))
        ends |= {(ax - half, ay - half), (bx - half, by - half)}
    surface.blits([(dot, end) for end in ends], False)


def stamp(surface: pygame.Surface, sprite: pygame.Surface, centre: Pixel) -> None:
    surface.blit(sprite, sprite.get_rect(center=centre))
