"""Mazes in pictures: which pixels are wall, and which tiles are marked. `lattice` finds the tiles."""

import warnings
from collections.abc import Iterator
from io import BytesIO
from itertools import permutations

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from game.core.errors import MeiroError, Note
from game.core.maze import FLOOR, GOAL, MAX_SIDE, START, WALL
from game.formats.lattice import Mask, Tiling, equal_bands, find_tiling, outline, tiling_of
from game.formats.legend import GAPS
from game.formats.sketch import Overrides, Sketch, check_sides, in_grid

FORMATS = ["PNG", "GIF", "JPEG", "BMP", "WEBP"]
TILE_KEY = "Meiro tile"  # in a PNG of ours: the pixels to a tile
# Pixels are sorted into 32768 shades, so that a question about colour is asked once for each shade.
SHADES = np.indices((32, 32, 32)).reshape(3, -1).T * (255 / 31)
DISTINCT, OFF_COLOUR = 100, 70  # distances between colours
WALL_FROM = 0.42  # of the way from the floor's colour to the wall's; a blurred thin line is only half as dark
LEAST_FLAT_SHARE = 0.6  # of pixels in the main colours; a photograph has fewer
LEADS = SHADES - SHADES[:, [1, 2, 0]].clip(min=SHADES[:, [2, 0, 1]])  # of each primary over the others
IS_RED, IS_GREEN, IS_DARK = LEADS[:, 0] > 110, LEADS[:, 1] > 70, SHADES.max(axis=1) < 110

Shades = NDArray[np.uint16]
Colours = NDArray[np.floating]


def read_picture(data: bytes, said: Overrides) -> Sketch:
    if said.wall:
        raise MeiroError("--wall is for text: a picture's walls are found by their colour")
    image = _load(data)
    if tile := _own_tile(image):
        shades = next(_flattened(image))
        down, across = (equal_bands(slice(0, side), tile) for side in shades.shape)
        return _sketch(tiling_of(IS_DARK[shades], down, across), shades, is_ours=True)
    found: list[tuple[int, Tiling, Shades]] = []
    candidates = ((tiling, flat) for flat in _flattened(image) for tiling in _tilings(flat) if tiling)
    for tiling, shades in candidates:
        found.append((int((~outline(tiling.walls)).sum()), tiling, shades))
        if found[-1][0] <= GAPS:
            break
    if not found:
        raise MeiroError(
            "this picture is not a grid maze: it needs level, evenly spaced walls with an outer wall"
        )
    # Where something else was mistaken for the walls, the outer wall has more gaps.
    return _sketch(*min(found, key=lambda each: each[0])[1:], is_ours=False)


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


def _tilings(shades: Shades) -> Iterator[Tiling | None]:
    """For each pair of the main colours as wall and floor: strong contrast first, then dark walls."""
    counts = np.sum(
        [np.bincount(part.ravel(), minlength=len(SHADES)) for part in np.array_split(shades, 16)], 0
    )
    left, main = counts.copy(), list[Colours]()
    while left.any() and len(main) < 4:
        main.append(SHADES[left.argmax()])
        left[np.linalg.norm(SHADES - main[-1], axis=1) < DISTINCT] = 0
    flat = np.any([np.linalg.norm(SHADES - colour, axis=1) < OFF_COLOUR / 2 for colour in main], axis=0)
    if counts[flat].sum() < LEAST_FLAT_SHARE * shades.size:
        return
    pairs = list(permutations(main, 2))
    for wall, floor in sorted(pairs, key=lambda pair: (-np.linalg.norm(pair[0] - pair[1]), pair[0].sum())):
        if any(_on_the_way(colour, *pair, 0.1, 0.9) for colour in (wall, floor) for pair in pairs):
            continue  # only the blur between two others
        is_crisp = counts[_on_the_way(SHADES, floor, wall, 0.2, 0.8)].sum() * 1000 < shades.size
        yield find_tiling(_on_the_way(SHADES, floor, wall, WALL_FROM, 1.25)[shades], is_crisp)


def _on_the_way(colours: Colours, start: Colours, end: Colours, least: float, most: float) -> Mask:
    """Which colours are mixtures of two others, within these shares."""
    line = end - start
    along = (colours - start) @ line / (line @ line)
    beside = np.linalg.norm(colours - start - np.multiply.outer(along, line), axis=-1)
    return np.asarray((along > least) & (along < most) & (beside < OFF_COLOUR))


def _own_tile(image: Image.Image) -> int:
    """Our own pictures say how large a tile is, so that they need no outer wall."""
    said = str(image.info.get(TILE_KEY))
    tile = int(said) if said in map(str, range(100)) else 0
    return tile if tile and image.width % tile == image.height % tile == 0 else 0


def _sketch(tiling: Tiling, shades: Shades, is_ours: bool) -> Sketch:
    symbols = np.where(tiling.walls, np.uint8(ord(WALL)), np.uint8(ord(FLOOR)))
    samples = [shades[np.ix_(tiling.down.at(part), tiling.across.at(part))] for part in (0.15, 0.5)]
    green, red = (colour[samples[0]] | colour[samples[1]] for colour in (IS_GREEN, IS_RED))
    if is_ours or green.sum() == red.sum() == 1:  # more than one of either would be a solution
        symbols[green], symbols[red] = ord(START), ord(GOAL)
    sketch = Sketch([row.tobytes().decode() for row in symbols], in_grid, has_cells=tiling.is_thin)
    if tiling.is_doubtful and not is_ours:
        sketch.notes.append(Note("the picture is small or blurred, so check the walls"))
    return sketch
