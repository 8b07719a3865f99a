"""The interface's small symbols, and boxes and lines with round ends."""

import math
from collections.abc import Iterable
from functools import lru_cache

import numpy as np
import pygame

from game.core.rules import MOVES
from game.look.themes import Colour
from game.ui.art.sheet import Sheet, outline


@lru_cache(maxsize=256)
def disc(size: int, colour: Colour) -> pygame.Surface:
    sheet = Sheet(size)
    sheet.paint(sheet.circle(0, 0, 0.5), colour)
    return sheet.surface()


@lru_cache(maxsize=16)
def glow(size: int, colour: Colour) -> pygame.Surface:
    sheet = Sheet(size)
    sheet.paint(sheet.circle(0, 0, 0.33), colour, opacity=0.5, blur=0.34)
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
