"""The font, at any size in pixels."""

from functools import lru_cache

import pygame

from game.assets import font_path
from game.ui.theme import Colour

DASHES = str.maketrans("–—", "--")  # this font draws its longer dashes as nothing at some sizes


@lru_cache(maxsize=48)
def font(size: int, bold: bool) -> pygame.font.Font:
    return pygame.font.Font(font_path(bold), max(size, 4))


@lru_cache(maxsize=512)
def rendered(text: str, size: int, bold: bool, colour: Colour) -> pygame.Surface:
    line = font(size, bold).render(text.translate(DASHES), True, colour)
    # This font's underscore lies so low that at some sizes it falls off the line's surface.
    for at in (at for at, char in enumerate(text) if char == "_"):
        left, thickness = text_width(text[:at], size, bold), max(1, size // 20)
        line.fill(colour, (left, line.get_height() - thickness, text_width("_", size, bold), thickness))
    return line


@lru_cache(maxsize=2048)
def text_width(text: str, size: int, bold: bool) -> int:
    return font(size, bold).size(text.translate(DASHES))[0]


def letter(text: str, size: int, colour: Colour) -> pygame.Surface:
    """Bold text cropped to its ink, for centring on a tile."""
    surface = rendered(text, size, True, colour)
    return surface.subsurface(surface.get_bounding_rect())
