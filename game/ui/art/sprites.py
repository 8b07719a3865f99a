"""The drawings of the sprite sheet as surfaces, each made at the size that is needed."""

from functools import lru_cache
from io import BytesIO

import pygame

from game.look.scenery import place_colours
from game.look.sprites import Sprite, as_css, as_png, coloured, markup, palette_of
from game.look.themes import Theme

EXTENT = 1.3  # tiles; a figure's tail and ears reach beyond its own
PLACE_VIEW = (-8, -4, 16, 8)
PLACE_PIXELS = (800, 400)  # It is enlarged from this, which is quick, and blurs it as distance does.


def _surface(shapes: str, size: tuple[int, int], view: tuple[float, float, float, float]) -> pygame.Surface:
    return pygame.image.load(BytesIO(as_png(shapes, size, view)))


@lru_cache(maxsize=512)
def picture(sprite: Sprite, theme: Theme, tile: int, is_mirrored: bool = False) -> pygame.Surface:
    """It is wider than the tile, by as many whole pixels on each side."""
    if is_mirrored:
        return pygame.transform.flip(picture(sprite, theme, tile), True, False)
    tile = max(1, tile)
    side = tile + 2 * round(tile * (EXTENT - 1) / 2)
    reach = side / tile / 2
    shapes = coloured(markup(sprite), palette_of(theme))
    return _surface(shapes, (side, side), (-reach, -reach, 2 * reach, 2 * reach)).convert_alpha()


def faded(surface: pygame.Surface, opacity: float) -> pygame.Surface:
    copy = surface.copy()
    copy.set_alpha(round(255 * opacity))
    return copy


def draw_place(surface: pygame.Surface, theme: Theme) -> None:
    """Fill the window with the scenery beyond the walls, if the theme has any."""
    if theme.place:
        surface.blit(_place(theme, surface.get_size()), (0, 0))


@lru_cache(maxsize=1)
def _place(theme: Theme, size: tuple[int, int]) -> pygame.Surface:
    """It keeps its proportions, and loses its sides or its sky."""
    small = _small_place(theme)
    shown = pygame.Rect((0, 0), size).fit(small.get_rect())
    shown.bottom = small.get_height()
    return pygame.transform.smoothscale(small.subsurface(shown), size).convert()


@lru_cache(maxsize=4)
def _small_place(theme: Theme) -> pygame.Surface:
    palette = {name: as_css(colour) for name, colour in place_colours(theme).items()}
    return _surface(coloured(markup(Sprite(theme.place)), palette), PLACE_PIXELS, PLACE_VIEW).convert(32)
