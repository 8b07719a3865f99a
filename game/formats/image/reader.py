"""Reading a maze from a picture: `fitting.py` finds its walls, and `marks.py` its coloured ends."""

import re
import warnings
from io import BytesIO

import numpy as np
from PIL import Image, ImageOps

from game.core.errors import MeiroError
from game.core.maze import MAX_SIDE
from game.core.messages import Message
from game.core.tiles import FLOOR, GOAL, START, WALL
from game.formats.image.colours import IS_DARK, flattened
from game.formats.image.fitting import Fit, best_fit, whole_tiling
from game.formats.image.marks import GREEN, RED, ends_among, find_marks
from game.formats.raw_grid import Overrides, RawGrid, check_sides, in_grid

FORMATS = ["PNG", "GIF", "JPEG", "BMP", "WEBP"]
COLUMNS_KEY = "Meiro columns"  # An exported PNG stores its width in tiles under this key.
MAX_STRAY_MARKS = 4  # More tiles of one colour than this are a drawn solution, and need no note.


def read_picture(data: bytes, overrides: Overrides) -> RawGrid:
    if overrides.wall:
        raise MeiroError("--wall is for text: a picture's walls are found by their colour")
    image = load_picture(data)
    if tile := _exported_tile_size(image):
        shades = next(flattened(image))
        tiling = whole_tiling(IS_DARK[shades], tile)
        return _as_raw_grid(Fit(tiling, find_marks(shades, tiling, IS_DARK), True), (GREEN, RED))
    if fit := best_fit(image):
        return _as_raw_grid(fit, ends_among(fit.marks))
    raise MeiroError(
        "this picture is not a grid maze that Meiro can read: "
        "it needs level, evenly spaced walls of one plain colour, with an outer wall"
    )


def load_picture(data: bytes) -> Image.Image:
    """Decode a picture, and turn it the way up that a photo viewer shows it."""
    try:
        with warnings.catch_warnings(action="ignore"):
            image = Image.open(BytesIO(data), formats=FORMATS)
            check_sides(*image.size)
            image.load()
            ImageOps.exif_transpose(image, in_place=True)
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


def _as_raw_grid(fit: Fit, ends: tuple[str, str] | None) -> RawGrid:
    symbols = np.where(fit.tiling.walls, np.uint8(ord(WALL)), np.uint8(ord(FLOOR)))
    roles = dict(zip(ends or (), (START, GOAL), strict=False))
    for hue in roles.keys() & fit.marks.keys():
        symbols[fit.marks[hue]] = ord(roles[hue])
    grid = RawGrid([row.tobytes().decode() for row in symbols], in_grid, has_cells=fit.tiling.is_thin)
    if fit.is_doubtful:
        note = Message(
            "the picture is small or blurred, so check the walls in the window, or open a sharper copy"
        )
        grid.notes.append(note)
    if fit.lacks_outer_wall:
        grid.notes.append(Message("the picture has no outer wall, so all of it is read as the maze"))
    for hue, tiles in fit.marks.items():
        if hue not in roles and tiles.sum() <= MAX_STRAY_MARKS:
            row, column = map(int, np.argwhere(tiles)[0])
            note = Message(
                "{tile} is {colour}, but is not taken as an end; --start and --goal choose the ends",
                tile=in_grid((row, column)),
                colour=Message(hue),
            )
            grid.notes.append(note)
    return grid
