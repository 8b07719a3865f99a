"""The walls, floor and surroundings of each chapter, which other puzzles of its kind share."""

from dataclasses import replace
from functools import cache
from typing import NamedTuple

from game.look.themes import BLACK, DARK, LIGHT, Colour, Pattern, Theme, mix, rgb


class Scenery(NamedTuple):
    place: str  # its drawing in the sprite sheet
    wall_pattern: Pattern
    floor_pattern: Pattern
    dark: tuple[int, int]  # the colours of the wall and the floor
    light: tuple[int, int]


LAMPLIGHT = rgb(0xFFC861)
HEDGES = Scenery("hedges", "leaves", "grass", (0x3C8A4E, 0x11231C), (0x4F9A55, 0xF6FBEA))
CASTLE = Scenery("castle", "blocks", "flagstones", (0x777A94, 0x1C1D2B), (0x85879C, 0xFAF8F4))
TOWN = Scenery("town", "bricks", "flagstones", (0xB0584A, 0x241A20), (0xC66A52, 0xFFF8F0))
CAVERN = Scenery("cavern", "facets", "sparkles", (0x82BCE0, 0x101E33), (0x4A8CC4, 0xF8FCFF))
NIGHT_SKY = Scenery("night-sky", "sparkles", "sparkles", (0x8459C8, 0x1C1435), (0x9A75D6, 0xFBF7FF))
MARSH = Scenery("marsh", "grass", "ripples", (0x5C9488, 0x12211F), (0x569084, 0xF6FBF2))
FACTORY = Scenery("factory", "rivets", "diamonds", (0x3C8590, 0x111F28), (0x4B929C, 0xF3FBFB))
ROOFTOPS = Scenery("rooftops", "shingles", "boards", (0xA85878, 0x23172A), (0xC46C8C, 0xFFF8F8))
PALACE = Scenery("palace", "diamonds", "diamonds", (0x7C64BC, 0x1D1830), (0x9580CC, 0xFFFBF4))
WAREHOUSE = Scenery("warehouse", "ribs", "boards", (0x56789E, 0x221D1E), (0x6689B0, 0xFFF9EE))
ATTIC = Scenery("attic", "boards", "boards", (0x8A6A78, 0x1E1820), (0x9C7C88, 0xFDF8F2))

OF_CHAPTER = [HEDGES, CASTLE, TOWN, CAVERN, NIGHT_SKY, MARSH, FACTORY, ROOFTOPS, PALACE, WAREHOUSE, ATTIC]
OF_KIND = {
    "keys": CASTLE,
    "one-ways": TOWN,
    "ice": CAVERN,
    "portals": NIGHT_SKY,
    "mud": MARSH,
    "switches": FACTORY,
    "chaser": ROOFTOPS,
    "mixed": PALACE,
    "crates": WAREHOUSE,
}


@cache
def with_scenery(theme: Theme, scenery: Scenery | None) -> Theme:
    """The high contrast and classic themes stay plain."""
    if scenery is None or theme not in (DARK, LIGHT):
        return theme
    wall, floor = map(rgb, scenery.dark if theme == DARK else scenery.light)
    return replace(
        theme,
        wall=wall,
        wall_side=mix(wall, BLACK, 0.42 if theme == DARK else 0.3),
        floor=floor,
        place=scenery.place,
        wall_pattern=scenery.wall_pattern,
        floor_pattern=scenery.floor_pattern,
    )


def place_colours(theme: Theme) -> dict[str, Colour]:
    """Those that the drawing of a place asks for by name."""
    shares = {"dark": 0, "haze": 0.1, "far": 0.17, "near": 0.3}
    colours = {name: mix(theme.background, theme.wall, share) for name, share in shares.items()}
    return colours | {"lamp": LAMPLIGHT, "text": theme.text}
