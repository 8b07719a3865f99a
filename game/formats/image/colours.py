"""Which pixels of a picture may be wall."""

from collections.abc import Iterator
from itertools import permutations
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from game.formats.image.cropping import Mask

# Pixels are sorted into 32768 shades, so that a question about colour is asked once for each shade.
SHADES = np.indices((32, 32, 32)).reshape(3, -1).T * (255 / 31)
MIN_COLOUR_DISTANCE, TIGHT_TOLERANCE, USUAL_TOLERANCE, LOOSE_TOLERANCE = (
    100,
    40,
    70,
    110,
)  # distances between colours
WALL_FROM = 0.47  # of the way from the floor's colour to the wall's; a blurred thin line is only half as dark
CLEAR_FLOOR_TO, CLEAR_WALL_FROM = 0.25, 0.6
SATURATED_ABOVE = 200  # between a colour's strongest and weakest primary
DRAWN_SHADE_SHARE = (
    0.85  # if one shade has this share of those between wall and floor, it was drawn and is no blur
)
CHANNEL_EXCESS = SHADES - SHADES[:, [1, 2, 0]].clip(
    min=SHADES[:, [2, 0, 1]]
)  # of each primary over the others
IS_RED, IS_GREEN, IS_DARK = CHANNEL_EXCESS[:, 0] > 110, CHANNEL_EXCESS[:, 1] > 70, SHADES.max(axis=1) < 110

Shades = NDArray[np.uint16]
Colours = NDArray[np.floating]


class WallMask(NamedTuple):
    walls: Mask
    is_dark: bool
    is_sharp: bool  # without blur
    is_borderline: Mask  # for each shade: it may as well be wall as not


class Mixtures(NamedTuple):
    """Colours as mixtures of two others: how far along the way between those, and how far beside it."""

    along: NDArray[np.float64]
    beside: NDArray[np.float64]

    def within(self, least: float, most: float, tolerance: float = USUAL_TOLERANCE) -> Mask:
        return np.asarray((self.along > least) & (self.along < most) & (self.beside < tolerance))


def flattened(image: Image.Image) -> Iterator[Shades]:
    """On white and, where that makes a difference, on black."""
    if image.mode.startswith("I"):  # 16 bits of grey, which `convert` would clip rather than scale
        image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
    for background in ("white", "black") if image.has_transparency_data else ("",):
        flat = image
        if background:
            flat = Image.alpha_composite(Image.new("RGBA", image.size, background), image.convert("RGBA"))
        shades = np.zeros(image.size[::-1], np.uint16)
        for band in flat.convert("RGB").split():
            shades <<= 5
            shades |= np.asarray(band) >> 3
        yield shades


def wall_masks(shades: Shades) -> Iterator[WallMask]:
    """For each pair of the main colours as wall and floor, the likeliest first."""
    counts = np.sum(
        [np.bincount(part.ravel(), minlength=len(SHADES)) for part in np.array_split(shades, 16)], 0
    )
    remaining, main = counts.copy(), list[Colours]()
    while remaining.any() and len(main) < 4:
        main.append(SHADES[remaining.argmax()])
        remaining[np.linalg.norm(SHADES - main[-1], axis=1) < MIN_COLOUR_DISTANCE] = 0
    pairs = list(permutations(main, 2))
    for wall, floor in sorted(pairs, key=_rank):
        if any(_mixtures(colour, *pair).within(0.1, 0.9) for colour in (wall, floor) for pair in pairs):
            continue  # only the blur between two others
        mixtures = _mixtures(SHADES, floor, wall)
        between = counts * mixtures.within(0.2, 0.8)
        is_wall = mixtures.within(WALL_FROM, 1.25)
        is_borderline = mixtures.within(CLEAR_FLOOR_TO, np.inf, LOOSE_TOLERANCE)
        is_borderline &= ~mixtures.within(CLEAR_WALL_FROM, 1.25, TIGHT_TOLERANCE)
        if (
            between.max() > DRAWN_SHADE_SHARE * between.sum()
            and between.max() < counts[is_wall].sum() - between.max()
        ):
            drawn_shade = between.argmax()
            is_wall[drawn_shade], is_borderline[drawn_shade], between[drawn_shade] = False, False, 0
        is_sharp = between.sum() * 1000 < shades.size
        yield WallMask(is_wall[shades], wall.sum() < floor.sum(), is_sharp, is_borderline)


def _rank(pair: tuple[Colours, ...]) -> tuple[bool, float, float]:
    """Sober colours first, as a vivid one is most often the solution; then strong contrast and dark walls."""
    wall, floor = pair
    return (
        bool(np.ptp(pair, axis=1).max() > SATURATED_ABOVE),
        -float(np.linalg.norm(wall - floor)),
        float(wall.sum()),
    )


def _mixtures(colours: Colours, start: Colours, end: Colours) -> Mixtures:
    line = end - start
    along = (colours - start) @ line / (line @ line)
    return Mixtures(along, np.linalg.norm(colours - start - np.multiply.outer(along, line), axis=-1))
