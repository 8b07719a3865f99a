"""The mouse and the cat: which parts of the sprite sheet make each mood, facing and stride."""

from dataclasses import replace
from enum import Enum

import pygame

from game.look.sprites import Sprite
from game.look.themes import DARK, WHITE, Theme, mix
from game.ui.art.shapes import rounded_box, stamp
from game.ui.art.sprites import faded, picture

VIEWS = {"D": "down", "U": "up", "R": "right", "L": "right"}


class Feeling(Enum):
    """The mouse's, as the parts that it swaps."""

    CALM = ()
    DAZED = (("eye", "eye-shut"), ("mark-of-mood", "daze"))
    STRAINING = (("eye", "eye-straining"),)
    SCARED = (("eye", "eye-wide"), ("mark-of-mood", "sweat"))
    HAPPY = (("eye", "eye-happy"), ("mark-of-mood", "heart"))


class Mood(Enum):
    """The cat's."""

    WATCHING = ()
    STALKING = (("cat-eye", "cat-eye-stalking"),)
    SULKING = (
        ("cat-eye", "cat-eye-sulking"),
        ("cat-ear", "flat-ear"),
        ("cat-mouth", "frown"),
        ("cat-tail", "limp-tail"),
    )
    POUNCING = (("cat-eye", "cat-eye-pouncing"), ("cat-mouth", "open-mouth"))
    PLEASED = (("cat-eye", "cat-eye-pleased"),)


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
