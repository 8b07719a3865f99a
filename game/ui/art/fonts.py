"""The font, at any size in pixels."""

from functools import lru_cache

import pygame

from game.assets import font_path
from game.ui.theme import Colour

GLYPH_TEST_SIZE, LACKED = 24, "\ue000"  # This character is for private use, so the font has no glyph for it.


@lru_cache(maxsize=48)
def font(size: int, bold: bool) -> pygame.font.Font:
    return pygame.font.Font(font_path(bold), max(size, 4))


@lru_cache(maxsize=512)
def rendered(text: str, size: int, bold: bool, colour: Colour) -> pygame.Surface:
    return font(size, bold).render(text, True, colour)


@lru_cache(maxsize=2048)
def text_width(text: str, size: int, bold: bool) -> int:
    return font(size, bold).size(text)[0]


@lru_cache(maxsize=512)
def has_glyph(char: str) -> bool:
    """The font draws one and the same box for every character that it lacks."""
    face = font(GLYPH_TEST_SIZE, False)
    if not (char.isprintable() and face.size(char)[0]):
        return False
    drawn, box = (pygame.image.tobytes(face.render(each, True, "white"), "RGBA") for each in (char, LACKED))
    return drawn != box


def letter(text: str, size: int, colour: Colour) -> pygame.Surface:
    """Bold text cropped to its ink, for centring on a tile."""
    surface = rendered(text, size, True, colour)
    return surface.subsurface(surface.get_bounding_rect())
