"""Mazes in pictures: which pixels are wall, and which tiles are marked. `lattice` finds the tiles."""

import re
import warnings
from collections.abc import Iterator
from io import BytesIO
from itertools import permutations
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from game.core.errors import MeiroError, Note
from game.core.maze import FLOOR, GOAL, MAX_SIDE, START, WALL
from game.formats.cropping import Mask
from game.formats.lattice import Tiling, equal_bands, find_tilings, tiling_of
from game.formats.legend import GAPS
from game.formats.sketch import Overrides, Sketch, check_sides, in_grid

FORMATS = ["PNG", "GIF", "JPEG", "BMP", "WEBP"]
COLUMNS_KEY = "Meiro columns"  # in a PNG of ours: how many tiles wide it is
# Pixels are sorted into 32768 shades, so that a question about colour is asked once for each shade.
SHADES = np.indices((32, 32, 32)).reshape(3, -1).T * (255 / 31)
DISTINCT, OFF_COLOUR = 100, 70  # distances between colours
WALL_FROM = 0.47  # of the way from the floor's colour to the wall's; a blurred thin line is only half as dark
ONE_PEN = 0.85  # if one shade has this share of those between wall and floor, it was drawn and is no blur
LEADS = SHADES - SHADES[:, [1, 2, 0]].clip(min=SHADES[:, [2, 0, 1]])  # of each primary over the others
IS_RED, IS_GREEN, IS_DARK = LEADS[:, 0] > 110, LEADS[:, 1] > 70, SHADES.max(axis=1) < 110

Shades = NDArray[np.uint16]
Colours = NDArray[np.floating]


class Reading(NamedTuple):
    tiling: Tiling
    shades: Shades
    has_dark_walls: bool


def read_picture(data: bytes, said: Overrides) -> Sketch:
    if said.wall:
        raise MeiroError("--wall is for text: a picture's walls are found by their colour")
    image = _load(data)
    if tile := _own_tile(image):
        shades = next(_flattened(image))
        down, across = (equal_bands(slice(0, side), tile) for side in shades.shape)
        return _sketch(tiling_of(IS_DARK[shades], down, across), shades, is_ours=True)
    readings: list[Reading] = []
    for reading in (reading for shades in _flattened(image) for reading in _readings(shades)):
        readings.append(reading)
        tiling = reading.tiling
        if tiling.gaps == GAPS and tiling.is_regular and _is_likelier(tiling, readings[0].tiling):
            return _sketch(tiling, reading.shades, is_ours=False)
    # Floor that was mistaken for wall makes a ragged outer wall, so only dark walls may have many gaps.
    for tiling, shades, is_dark in sorted(
        readings, key=lambda each: not (each.tiling.is_regular or each.tiling.gaps == GAPS)
    ):
        if is_dark or tiling.gaps <= GAPS:
            return _sketch(tiling, shades, is_ours=False)
    raise MeiroError(
        "this picture is not a grid maze: it needs level, evenly spaced walls with an outer wall"
    )


def _is_likelier(with_gaps: Tiling, first: Tiling) -> bool:
    """A closed maze stands, unless it is only a frame or explains much less of the picture."""
    return (
        first.gaps >= GAPS
        or first.is_frame
        or not first.is_regular
        or with_gaps.walls.size > 2 * first.walls.size
    )


def _load(data: bytes) -> Image.Image:
    try:
        with warnings.catch_warnings(action="ignore"):
            image = Image.open(BytesIO(data), formats=FORMATS)
            check_sides(*image.size)
            image.load()
    except MeiroError:
        raise
    except Image.DecompressionBombError:
        check_sides(MAX_SIDE + 1)
    except Exception:  # a decoder can raise nearly anything at a damaged file
        raise MeiroError("this picture is damaged: save or download it again") from None
    return image


def _flattened(image: Image.Image) -> Iterator[Shades]:
    """On white and, where that makes a difference, on black."""
    if image.mode.startswith("I"):  # 16 bits of grey, which `convert` would clip rather than scale
        image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
    for ground in ("white", "black") if image.has_transparency_data else ("",):
        flat = image
        if ground:
            flat = Image.alpha_composite(Image.new("RGBA", image.size, ground), image.convert("RGBA"))
        shades = np.zeros(image.size[::-1], np.uint16)
        for band in flat.convert("RGB").split():
            shades <<= 5
            shades |= np.asarray(band) >> 3
        yield shades


def _readings(shades: Shades) -> Iterator[Reading]:
    """For each pair of the main colours as wall and floor: strong contrast first, then dark walls."""
    counts = np.sum(
        [np.bincount(part.ravel(), minlength=len(SHADES)) for part in np.array_split(shades, 16)], 0
    )
    left, main = counts.copy(), list[Colours]()
    while left.any() and len(main) < 4:
        main.append(SHADES[left.argmax()])
        left[np.linalg.norm(SHADES - main[-1], axis=1) < DISTINCT] = 0
    pairs = list(permutations(main, 2))
    for wall, floor in sorted(pairs, key=lambda pair: (-np.linalg.norm(pair[0] - pair[1]), pair[0].sum())):
        if any(_on_the_way(colour, *pair, 0.1, 0.9) for colour in (wall, floor) for pair in pairs):
            continue  # only the blur between two others
        between = counts * _on_the_way(SHADES, floor, wall, 0.2, 0.8)
        is_wall = _on_the_way(SHADES, floor, wall, WALL_FROM, 1.25)
        if between.max() > ONE_PEN * between.sum() and between.max() < counts[is_wall].sum() - between.max():
            is_wall[between.argmax()], between[between.argmax()] = False, 0
        for tiling in find_tilings(is_wall[shades], is_crisp=between.sum() * 1000 < shades.size):
            yield Reading(tiling, shades, wall.sum() < floor.sum())


def _on_the_way(colours: Colours, start: Colours, end: Colours, least: float, most: float) -> Mask:
    """Which colours are mixtures of two others, within these shares."""
    line = end - start
    along = (colours - start) @ line / (line @ line)
    beside = np.linalg.norm(colours - start - np.multiply.outer(along, line), axis=-1)
    return np.asarray((along > least) & (along < most) & (beside < OFF_COLOUR))


def _own_tile(image: Image.Image) -> int:
    """Our own pictures say how many tiles they have, so that they need no outer wall."""
    said = re.fullmatch(r"[1-9][0-9]{0,3}", str(image.info.get(COLUMNS_KEY)))
    tile, spare = divmod(image.width, int(said[0])) if said else (0, 0)
    return tile if tile and spare == image.height % tile == 0 else 0


def _sketch(tiling: Tiling, shades: Shades, is_ours: bool) -> Sketch:
    symbols = np.where(tiling.walls, np.uint8(ord(WALL)), np.uint8(ord(FLOOR)))
    samples = [shades[np.ix_(tiling.down.at(part), tiling.across.at(part))] for part in (0.15, 0.5)]
    green, red = (colour[samples[0]] | colour[samples[1]] for colour in (IS_GREEN, IS_RED))
    if is_ours or green.sum() == red.sum() == 1:  # more than one of either would be a solution
        symbols[green], symbols[red] = ord(START), ord(GOAL)
    sketch = Sketch([row.tobytes().decode() for row in symbols], in_grid, has_cells=tiling.is_thin)
    if not is_ours and tiling.is_doubtful:
        sketch.notes.append(Note("the picture is small or blurred, so check the walls"))
    return sketch
