"""The drawings of `assets/sprites.svg`: which one a tile has, and how one becomes SVG or a picture."""

import re
from collections.abc import Mapping
from enum import Enum
from functools import cache, lru_cache
from typing import NamedTuple

import resvg_py

from game.assets import ASSETS
from game.core.tiles import (
    CAT,
    CRATE,
    DOORS,
    GOAL,
    ICE,
    KEYS,
    MUD,
    ONE_WAYS,
    OPEN_GATE,
    PIT,
    PORTALS,
    SHUT_GATE,
    START,
    SWITCH,
)
from game.look.themes import Colour, Theme, mix

UNITS = 100  # of the sheet, to a tile
DEGREES = {"R": 0, "D": 90, "L": 180, "U": 270}
NAMES = {START: "start", GOAL: "cheese", ICE: "ice", MUD: "mud", CAT: "cat-down", CRATE: "crate", PIT: "pit"}
DRAWING = re.compile(r'^<\w+ id="([\w-]+)".*?(?=^<\w|^<!|^</defs>)', re.MULTILINE | re.DOTALL)
USE = re.compile(r'<use href="#([\w-]+)"([^>]*)/>')
COLOUR = re.compile(r"var\(--([\w-]+)\)")


class Sprite(NamedTuple):
    name: str
    swaps: tuple[tuple[str, str], ...] = ()  # each part that is replaced, and by what
    tint: str = "text"  # the palette's name for its `currentColor`
    transform: str = ""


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


def tile_sprite(symbol: str, is_open: bool = False, swapped: float = 0) -> Sprite:
    """`is_open` is for a door whose key is held. `swapped` goes from 0 to 1 as the gates swap."""
    letter = (("letter", f"letter-{symbol.upper()}"),)
    if symbol in KEYS:
        return Sprite("key", letter, f"tint-{KEYS.index(symbol)}")
    if symbol in DOORS:
        return Sprite("open-door" if is_open else "door", letter, f"tint-{DOORS.index(symbol)}")
    if symbol in PORTALS:
        return Sprite("portal", letter, f"tint-{int(symbol) % len(KEYS)}")
    if symbol in ONE_WAYS:
        return Sprite("one-way", transform=f"rotate({DEGREES[ONE_WAYS[symbol]]})")
    stage = round(2 * swapped)
    if symbol == SWITCH:
        return Sprite("switch", (("lever", ("lever", "upright-lever", "thrown-lever")[stage]),))
    if symbol in (SHUT_GATE, OPEN_GATE):
        sunk = stage if symbol == SHUT_GATE else 2 - stage
        return Sprite("gate", (("bars", ("bars", "half-sunk-bars", "sunk-bars")[sunk]),))
    return Sprite(NAMES[symbol])


def palette_of(theme: Theme) -> dict[str, str]:
    """The colours that the sheet asks for by name."""
    colours = {
        "ink": theme.player_ink,
        "fur": theme.player,
        "scarf": theme.scarf,
        "cat": theme.cat,
        "text": theme.text,
        "accent": theme.accent,
        "warning": theme.warning,
        "start": theme.start,
        "goal": theme.goal,
        "on-mark": theme.on_mark,
        "cheese": theme.cheese or theme.goal,
        "stone": theme.stone,
        "gate": theme.gate,
        "crate": theme.crate,
        "ice": theme.ice,
        "grit": mix(theme.ice, theme.trail, 0.55),
        "mud": theme.mud,
        "bubble": theme.bubble,
        "on-tint": theme.floor,
        **{f"tint-{number}": colour for number, colour in enumerate(theme.keys)},
    }
    return {name: as_css(colour) for name, colour in colours.items()}


def as_css(colour: Colour) -> str:
    return f"#{bytes(colour).hex()}"


@cache
def drawings() -> dict[str, str]:
    sheet = (ASSETS / "sprites.svg").read_text("utf-8")
    return {found[1]: found[0].replace(f' id="{found[1]}"', "", 1) for found in DRAWING.finditer(sheet)}


@lru_cache(maxsize=256)
def markup(sprite: Sprite, group: str = "") -> str:
    """SVG that refers to nothing else, one unit to a tile. Its colours are still CSS variables.

    A drawing whose name begins with that of the `group` stands in for the ordinary one.
    """

    def whole(name: str, swaps: Mapping[str, str]) -> str:
        if name in swaps:  # The new part may be made of the old one.
            name, swaps = swaps[name], {old: new for old, new in swaps.items() if old != name}
        drawing = drawings().get(f"{group}-{name}") or drawings()[name]
        return USE.sub(lambda use: f"<g{use[2]}>{whole(use[1], swaps)}</g>", drawing)

    shapes = re.sub(r">\s+", ">", whole(sprite.name, dict(sprite.swaps)))
    shapes = shapes.replace("currentColor", f"var(--{sprite.tint})")
    pen = 'stroke-linecap="round" stroke-linejoin="round"'
    return f'<g transform="scale({1 / UNITS}){sprite.transform}" {pen}>{shapes}</g>'


def coloured(shapes: str, palette: Mapping[str, str]) -> str:
    """Only browsers know CSS variables."""
    return COLOUR.sub(lambda found: palette[found[1]], shapes)


def as_png(shapes: str, size: tuple[int, int], view: tuple[float, float, float, float]) -> bytes:
    """`view` is the left, top, width and height of what is shown."""
    return resvg_py.svg_to_bytes(
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{size[0]}" height="{size[1]}"'
        f' viewBox="{" ".join(map(str, view))}">{shapes}</svg>',
        skip_system_fonts=True,
    )
