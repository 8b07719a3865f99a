"""Reading a maze from a picture, by trying several wall colours and grids and keeping the likeliest."""

import re
import warnings
from collections.abc import Iterator
from io import BytesIO
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from game.core.errors import MeiroError
from game.core.maze import MAX_SIDE, Maze
from game.core.messages import Message
from game.core.search.distance_table import DistanceTable
from game.core.search.grid_search import UNREACHED
from game.core.tiles import FLOOR, GOAL, START, WALL
from game.formats.image.colours import IS_DARK, IS_GREEN, IS_RED, Shades, flattened, wall_masks
from game.formats.image.cropping import Mask
from game.formats.image.tiling import Tiling, equal_bands, find_tilings, tiling_of
from game.formats.raw_grid import END_GAPS, Overrides, RawGrid, check_sides, in_grid

FORMATS = ["PNG", "GIF", "JPEG", "BMP", "WEBP"]
COLUMNS_KEY = "Meiro columns"  # An exported PNG stores its width in tiles under this key.


class Reading(NamedTuple):
    """One candidate interpretation of a picture."""

    tiling: Tiling
    shades: Shades
    has_dark_walls: bool
    is_doubtful: bool


def read_picture(data: bytes, overrides: Overrides) -> RawGrid:
    if overrides.wall:
        raise MeiroError("--wall is for text: a picture's walls are found by their colour")
    image = _load(data)
    if tile := _exported_tile_size(image):
        shades = next(flattened(image))
        down, across = (equal_bands(slice(0, side), tile) for side in shades.shape)
        tiling = tiling_of(IS_DARK[shades], down, across)
        return _as_raw_grid(Reading(tiling, shades, has_dark_walls=True, is_doubtful=False), is_exported=True)
    readings: list[Reading] = []
    for reading in _readings(image):
        readings.append(reading)
        tiling = reading.tiling
        if tiling.gaps == END_GAPS and tiling.is_regular and _is_likelier(tiling, readings[0].tiling):
            return _as_raw_grid(reading, is_exported=False)
    # Floor that was mistaken for wall makes a ragged outer wall, so only dark walls may have many gaps.
    for reading in sorted(readings, key=_rank):
        if reading.has_dark_walls or reading.tiling.gaps <= END_GAPS:
            return _as_raw_grid(reading, is_exported=False)
    raise MeiroError(
        "this picture is not a grid maze: it needs level, evenly spaced walls with an outer wall"
    )


def _is_likelier(with_gaps: Tiling, first: Tiling) -> bool:
    """Tell whether a tiling with two gaps should be preferred to the first tiling found.

    A first tiling with fewer gaps wins, unless it is only a frame, is irregular, has far fewer tiles or is
    disconnected.
    """
    is_poor = first.is_frame or not first.is_regular or with_gaps.walls.size > 2 * first.walls.size
    return first.gaps >= END_GAPS or is_poor or _is_cut_in_two(first)


def _is_cut_in_two(tiling: Tiling) -> bool:
    """Tell whether some floor next to the outer wall can't be reached from the top left cell.

    The walls of a maze with two gaps form two separate pieces. So disconnected floor suggests that light
    walls in a dark margin were mistaken for floor.
    """
    maze = Maze(tuple(_as_text(_symbols(tiling))), (1, 1), ())
    reached, (height, width) = DistanceTable(maze, [maze.start]), tiling.walls.shape
    ring = [*product((1, height - 2), range(1, width, 2)), *product(range(1, height, 2), (1, width - 2))]
    return any(maze[tile] == FLOOR and reached[tile] == UNREACHED for tile in ring)


def _rank(reading: Reading) -> tuple[bool, int]:
    tiling = reading.tiling
    return not (tiling.is_regular or tiling.gaps == END_GAPS), -tiling.walls.size * (tiling.gaps == END_GAPS)


def _readings(image: Image.Image) -> Iterator[Reading]:
    for shades in flattened(image):
        for walls, is_dark, is_sharp, is_borderline in wall_masks(shades):
            for tiling in find_tilings(walls, is_sharp):
                is_blurred = tiling.has_tiny_tiles and _has_any(is_borderline, shades, tiling)
                yield Reading(tiling, shades, is_dark, tiling.is_doubtful or is_blurred)


def _has_any(sought: Mask, shades: Shades, tiling: Tiling) -> bool:
    """Tell whether any tile that is classified by its colour has one of the sought shades."""
    found = sought[_sampled(shades, tiling, 0.5)]
    if tiling.is_thin:  # Skip the posts, which are always wall, and the cells, which may hold a letter.
        found[::2, ::2] = found[1::2, 1::2] = False
    return bool(found.any())


def _sampled(shades: Shades, tiling: Tiling, part: float) -> Shades:
    return shades[np.ix_(tiling.down.at(part), tiling.across.at(part))]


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
    except Exception:  # A decoder can raise almost any exception on a damaged file.
        raise MeiroError("this picture is damaged: save or download it again") from None
    return image


def _exported_tile_size(image: Image.Image) -> int:
    """Return the tile size in pixels of a PNG that Meiro exported, or 0 for any other picture.

    An exported PNG records its number of columns, so it can be read even without an outer wall.
    """
    columns = re.fullmatch(r"[1-9][0-9]{0,3}", str(image.info.get(COLUMNS_KEY)))
    tile, remainder = divmod(image.width, int(columns[0])) if columns else (0, 0)
    return tile if tile and remainder == image.height % tile == 0 else 0


def _as_raw_grid(reading: Reading, is_exported: bool) -> RawGrid:
    tiling, shades = reading.tiling, reading.shades
    symbols = _symbols(tiling)
    samples = [_sampled(shades, tiling, part) for part in (0.15, 0.5)]
    green, red = (colour[samples[0]] | colour[samples[1]] for colour in (IS_GREEN, IS_RED))
    if is_exported or green.sum() == red.sum() == 1:  # Several green or red tiles would be a drawn solution.
        symbols[green], symbols[red] = ord(START), ord(GOAL)
    grid = RawGrid(_as_text(symbols), in_grid, has_cells=tiling.is_thin)
    if reading.is_doubtful:
        grid.notes.append(Message("the picture is small or blurred, so check the walls"))
    return grid


def _symbols(tiling: Tiling) -> NDArray[np.uint8]:
    return np.where(tiling.walls, np.uint8(ord(WALL)), np.uint8(ord(FLOOR)))


def _as_text(symbols: NDArray[np.uint8]) -> list[str]:
    return [row.tobytes().decode() for row in symbols]
