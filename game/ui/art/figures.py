"""The mouse and the cat, in each mood, facing and stride."""

from dataclasses import replace

import pygame

from game.look.sprites import Feeling, Mood, Sprite
from game.look.themes import DARK, WHITE, Theme, mix
from game.ui.art.shapes import rounded_box, stamp
from game.ui.art.sprites import faded, picture

VIEWS = {"D": "down", "U": "up", "R": "right", "L": "right"}


def _stride(limb: str, stride: int | None) -> tuple[tuple[str, str], ...]:
    """On each stride the other limb is raised. A figure that stands has None."""
    if stride is None:
        return ()
    return ((f"other-{limb}" if stride % 2 else f"one-{limb}", f"raised-{limb}"),)


def mouse(
    theme: Theme, size: int, facing: str = "D", feeling: Feeling = Feeling.CALM, stride: int | None = None
) -> pygame.Surface:
    sprite = Sprite(f"mouse-{VIEWS[facing]}", (*feeling.value, *_stride("foot", stride)))
    return picture(sprite, theme, size, is_mirrored=facing == "L")


def cat(
    theme: Theme, size: int, facing: str = "D", mood: Mood = Mood.WATCHING, stride: int | None = None
) -> pygame.Surface:
    sprite = Sprite(f"cat-{VIEWS[facing]}", (*mood.value, *_stride("paw", stride)))
    return picture(sprite, theme, size, is_mirrored=facing == "L")


def ghost(theme: Theme, size: int, facing: str) -> pygame.Surface:
    pale = replace(theme, player=mix(theme.route, WHITE, 0.6), scarf=theme.route)
    return faded(mouse(pale, size, facing), 0.6)


def icon(size: int) -> pygame.Surface:
    surface = pygame.Surface((size, size), pygame.SRCALPHA)
    rounded_box(surface, surface.get_rect(), DARK.wall, size // 5)
    stamp(surface, picture(Sprite("mouse-head"), DARK, size * 19 // 20), (size // 2, size * 9 // 16))
    return surface
