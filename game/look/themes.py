"""The colours of each theme."""

from dataclasses import dataclass, replace
from typing import Literal

from game.core.messages import N_

Colour = tuple[int, int, int]
Pattern = Literal[
    "blocks", "boards", "bricks", "diamonds", "facets", "flagstones", "grass",
    "leaves", "ribs", "ripples", "rivets", "shingles", "sparkles",
]  # fmt: skip


def rgb(code: int) -> Colour:
    return code >> 16, code >> 8 & 0xFF, code & 0xFF


def mix(base: Colour, other: Colour, share: float) -> Colour:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(base, other, strict=True))
    return red, green, blue


WHITE, BLACK = rgb(0xFFFFFF), rgb(0x000000)
CHEQUER_STRENGTH = 0.13  # the share of the wall's colour in every other tile of floor
CHEESE = rgb(0xFFD43B)


@dataclass(frozen=True)
class Theme:
    name: str
    background: Colour
    panel: Colour
    raised: Colour  # a panel under the pointer or the focus
    line: Colour
    text: Colour
    muted: Colour
    accent: Colour
    on_accent: Colour
    warning: Colour
    star: Colour
    floor: Colour
    wall: Colour
    wall_side: Colour
    player: Colour
    player_ink: Colour  # the outline of every figure and tile
    scarf: Colour
    stone: Colour  # round a door
    trail: Colour
    doubled: Colour
    route: Colour
    on_route: Colour
    start: Colour
    goal: Colour
    on_mark: Colour  # the letters on the start and the goal
    ice: Colour
    mud: Colour
    bubble: Colour  # the marks on mud
    gate: Colour  # also for switches
    cat: Colour
    crate: Colour  # also for the rim of a pit
    keys: tuple[Colour, Colour, Colour]  # also for their doors, and for portals in turn
    heat: tuple[Colour, ...]  # from near the start to far from it; text must be readable on each
    crest: Colour  # the front of the search's wave
    cheese: Colour | None = CHEESE  # without it the goal is a plain disc
    wall_pattern: Pattern | None = None
    floor_pattern: Pattern | None = None
    place: str = ""  # the drawing of what lies beyond the walls


def other_floor(theme: Theme) -> Colour:
    return mix(theme.floor, theme.wall, CHEQUER_STRENGTH)


DARK = Theme(
    name=N_("Dark"),
    background=rgb(0x11142A),
    panel=rgb(0x1C2142),
    raised=rgb(0x2A3160),
    line=rgb(0x39417A),
    text=rgb(0xF2F3FF),
    muted=rgb(0xA9B0DC),
    accent=rgb(0xFFCB52),
    on_accent=rgb(0x241A05),
    warning=rgb(0xFF9D8A),
    star=rgb(0xFFCB52),
    floor=rgb(0x181C39),
    wall=rgb(0x5763C4),
    wall_side=rgb(0x313985),
    player=rgb(0xFFFAF2),
    player_ink=rgb(0x241823),
    scarf=rgb(0xE8443F),
    stone=rgb(0xB4B2C4),
    trail=rgb(0xD9BE86),
    doubled=rgb(0xFF8672),
    route=rgb(0x4FE0B5),
    on_route=rgb(0x0B3F37),
    start=rgb(0x9FB0FF),
    goal=rgb(0xFF7FA3),
    on_mark=rgb(0x15122B),
    ice=rgb(0x2C5A7C),
    mud=rgb(0x5A3D2B),
    bubble=rgb(0xCB9A68),
    gate=rgb(0xB9E35F),
    cat=rgb(0x959BB8),
    crate=rgb(0xB9793F),
    keys=(rgb(0x6FC8FF), rgb(0xFF8FC8), rgb(0x8FF0C0)),
    heat=(rgb(0x17607A), rgb(0x6B3FA6), rgb(0xB02E6E), rgb(0xAD4A10)),
    crest=rgb(0x9BEBFF),
)
LIGHT = Theme(
    name=N_("Light"),
    background=rgb(0xF4EFE4),
    panel=rgb(0xFFFDF8),
    raised=rgb(0xFCEBD2),
    line=rgb(0xD3C9B4),
    text=rgb(0x24283F),
    muted=rgb(0x5C6076),
    accent=rgb(0xB04608),
    on_accent=WHITE,
    warning=rgb(0xB3261E),
    star=rgb(0xD98200),
    floor=rgb(0xFFFDF8),
    wall=rgb(0x7C93C9),
    wall_side=rgb(0x4F639B),
    player=rgb(0xFFFAF2),
    player_ink=rgb(0x2E1E2A),
    scarf=rgb(0xE8443F),
    stone=rgb(0xC9C6D4),
    trail=rgb(0xA5701F),
    doubled=rgb(0xD2402E),
    route=rgb(0x08805F),
    on_route=WHITE,
    start=rgb(0x3F55A8),
    goal=rgb(0xC9245C),
    on_mark=WHITE,
    ice=rgb(0xC9EAF8),
    mud=rgb(0xE2C7A0),
    bubble=rgb(0x85582A),
    gate=rgb(0x5C8C0E),
    cat=rgb(0x8A8FA6),
    crate=rgb(0xC98840),
    keys=(rgb(0x0E4CA6), rgb(0xB82C78), rgb(0x0A6E4E)),
    heat=(rgb(0xBFE9F0), rgb(0xD9CDF7), rgb(0xF9B9D2), rgb(0xFFC48F)),
    crest=rgb(0x1E9BD7),
)
CONTRAST = Theme(
    name=N_("High contrast"),
    background=BLACK,
    panel=BLACK,
    raised=rgb(0x2B2B2B),
    line=WHITE,
    text=WHITE,
    muted=rgb(0xE6E6E6),
    accent=rgb(0xFFE600),
    on_accent=BLACK,
    warning=rgb(0xFFB3A6),
    star=rgb(0xFFE600),
    floor=BLACK,
    wall=rgb(0xF2F2F2),
    wall_side=rgb(0x858585),
    player=WHITE,
    player_ink=BLACK,
    scarf=rgb(0xFF5050),
    stone=WHITE,
    trail=rgb(0xFFC266),
    doubled=rgb(0xFF7070),
    route=rgb(0x00E5FF),
    on_route=BLACK,
    start=rgb(0x8CFF8C),
    goal=rgb(0xFF8AE2),
    on_mark=BLACK,
    ice=rgb(0x0A3F7A),
    mud=rgb(0x633A14),
    bubble=rgb(0xF2BE80),
    gate=rgb(0x8FBCFF),
    cat=rgb(0xFF9A3D),
    crate=rgb(0xFFB566),
    keys=(rgb(0x6FC8FF), rgb(0xFF9FD0), rgb(0x8CFF8C)),
    heat=DARK.heat,
    crest=rgb(0x3D8BFF),
)
CLASSIC = replace(
    DARK,
    name=N_("Classic"),
    background=rgb(0x090F0B),
    panel=rgb(0x132018),
    raised=rgb(0x1E3526),
    line=rgb(0x2F5239),
    text=rgb(0xF0F7F0),
    muted=rgb(0xA5C2AB),
    accent=rgb(0xFFE03D),
    star=rgb(0xFFE03D),
    floor=rgb(0x0D1610),
    wall=rgb(0x24A148),
    wall_side=rgb(0x12612B),
    player=WHITE,
    trail=rgb(0x9CC9E8),
    doubled=rgb(0xFF9A62),
    route=rgb(0xFFE03D),
    on_route=rgb(0x4A3C00),
    start=rgb(0xD92B2B),
    goal=rgb(0xD92B2B),
    on_mark=WHITE,
    gate=rgb(0xC3CEE0),
    cat=rgb(0xF2A254),
    cheese=None,
)
THEMES = {"dark": DARK, "light": LIGHT, "contrast": CONTRAST, "classic": CLASSIC}
