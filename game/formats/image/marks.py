"""Finding the tiles of a picture that are marked in green, blue or red."""

import numpy as np

from game.core.messages import N_
from game.formats.image.colours import SHADES, Shades
from game.formats.image.cropping import Mask
from game.formats.image.tiling import Tiling

GREEN, BLUE, RED = N_("green"), N_("blue"), N_("red")
# For each shade, this is how far each RGB channel exceeds the other two.
CHANNEL_EXCESS = SHADES - SHADES[:, [1, 2, 0]].clip(min=SHADES[:, [2, 0, 1]])
# Red must stand out further, or orange would pass for it. Most greens and blues lean towards each other.
RED_EXCESS, COOL_EXCESS = 110, 40
HUES = {
    GREEN: CHANNEL_EXCESS[:, 1] > COOL_EXCESS,
    BLUE: CHANNEL_EXCESS[:, 2] > COOL_EXCESS,
    RED: CHANNEL_EXCESS[:, 0] > RED_EXCESS,
}
CORNER = 0.15  # A letter or a drawn solution may cover a mark's middle, but not this point near its corner.
BLED_SHARE = (
    0.8  # Compression spreads a colour to the next tile, but at less than this share of its strength.
)
TILE_AND_NEIGHBOURS = 9

Marks = dict[str, Mask]


def find_marks(shades: Shades, tiling: Tiling, is_plain: Mask) -> Marks:
    """Return the tiles of each hue. `is_plain` tells which shades are only those of the wall and floor."""
    middle, corner = tiling.sampled(shades), tiling.sampled(shades, CORNER)
    marks = {}
    for name, has_hue in HUES.items():
        is_mark = has_hue & ~is_plain
        tiles = is_mark[middle] | is_mark[corner]
        if tiling.is_thin and tiles[1::2, 1::2].any():  # A mark that fills a cell also covers its open sides.
            tiles[::2] = tiles[:, ::2] = False
        if tiles.sum() > 1 and (strongest := _only_strong_tile(tiles, middle, name)) is not None:
            tiles = strongest
        if tiles.any():
            marks[name] = tiles
    return marks


def _only_strong_tile(tiles: Mask, middle: Shades, name: str) -> Mask | None:
    """Return the one tile whose colour has bled into the tiles around it, if that explains them all."""
    if tiles.sum() > TILE_AND_NEIGHBOURS:
        return None
    excess = CHANNEL_EXCESS[middle[tiles], [RED, GREEN, BLUE].index(name)]
    places = np.argwhere(tiles)
    strongest = places[excess.argmax()]
    if abs(places - strongest).max() > 1 or (excess > BLED_SHARE * excess.max()).sum() > 1:
        return None
    only = np.zeros_like(tiles)
    only[tuple(strongest)] = True
    return only


def ends_among(marks: Marks) -> tuple[str, str] | None:
    """Return the hues of the start and the goal, if one tile has each. Many tiles are a drawn solution."""
    single = [name for name, tiles in marks.items() if tiles.sum() == 1]
    return (single[0], RED) if RED in single[1:] else None
