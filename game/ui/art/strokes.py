"""Rounded boxes and lines, from filled rectangles and smooth discs."""

from collections.abc import Iterable

import pygame

from game.ui.art.sprites import disc
from game.ui.theme import Colour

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
