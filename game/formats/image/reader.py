"""Reading a maze from a picture: `fitting.py` finds its walls, and `marks.py` its coloured ends."""

import re
import warnings
from io import BytesIO

import numpy as np
from PIL import Image, ImageOps

from game.core.errors import MeiroError
from game.core.maze import MAX_SIDE, find
from game.core.messages import Message
from game.core.tiles import FLOOR, GOAL, START, WALL
from game.formats.grid import Colour, Grid, Overrides, check_sides, in_grid
from game.formats.image.colours import IS_DARK, Shades, commonest_colour, flattened
from game.formats.image.fitting import Fit, best_fit, whole_tiling, with_walls_of_other_colours
from game.formats.image.marks import BLUE, GREEN, RED, ends_among, find_marks
from game.formats.roles import assign_roles

FORMATS = ["PNG", "GIF", "JPEG", "BMP", "WEBP"]
COLUMNS_KEY = "Meiro columns"  # An exported PNG stores its width in tiles under this key.
HUE_SYMBOLS = {GREEN: "g", BLUE: "b", RED: "r"}
COLOUR_SAMPLES = 10_000  # This many tiles are plenty to find the usual colour of the wall or the floor.
MAX_STRAY_MARKS = 4  # More tiles of one colour than this are a drawn solution, and need no note.


def read_picture(data: bytes, overrides: Overrides, has_any_colour: bool = False) -> Grid:
    """`has_any_colour` says that thin walls may differ in colour, which only a sharp drawing can show."""
    if overrides.wall:
        raise MeiroError("--wall is for text: a picture's walls are found by their colour")
    image = load_picture(data)
    if tile := _exported_tile_size(image):
        shades = next(flattened(image))
        tiling = whole_tiling(IS_DARK[shades], tile)
        exported = Fit(tiling, find_marks(shades, tiling, IS_DARK), has_dark_walls=True, shades=shades)
        return _as_grid(data, exported, (GREEN, RED), overrides)
    if fit := best_fit(image):
        if has_any_colour and fit.tiling.is_thin:
            fit = with_walls_of_other_colours(fit)
        return _as_grid(data, fit, ends_among(fit.marks), overrides)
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
    if not columns or image.width % int(columns[0]) != 0:
        return 0
    tile = image.width // int(columns[0])
    return tile if image.height % tile == 0 else 0


def _as_grid(data: bytes, fit: Fit, ends: tuple[str, str] | None, overrides: Overrides) -> Grid:
    walls = fit.tiling.walls
    end_roles = {ends[0]: START, ends[1]: GOAL} if ends else {}
    symbols, meanings = np.where(walls, np.uint8(ord(WALL)), np.uint8(ord(FLOOR))), {WALL: WALL, FLOOR: FLOOR}
    for hue, tiles in sorted(fit.marks.items(), key=lambda mark: mark[0] in end_roles):
        symbols[tiles if hue in end_roles else tiles & ~walls] = ord(HUE_SYMBOLS[hue])
        meanings[HUE_SYMBOLS[hue]] = end_roles.get(hue, FLOOR)
    grid = Grid(
        [row.tobytes().decode() for row in symbols], in_grid, has_cells=fit.tiling.is_thin, picture=data
    )
    shades = fit.tiling.sampled(fit.shades)
    found = {symbol: shades[symbols == ord(symbol)] for symbol in meanings}
    grid.colours = {symbol: _usual_colour(each) for symbol, each in found.items() if each.size}
    if fit.is_doubtful:
        note = Message(
            "the picture is small or blurred, so check the walls in the window, or open a sharper copy"
        )
        grid.notes.append(note)
    if fit.lacks_outer_wall:
        grid.notes.append(Message("the picture has no outer wall, so all of it is read as the maze"))
    if overrides.start is None or overrides.goal is None:
        for hue in fit.marks:
            symbol = HUE_SYMBOLS[hue]
            is_chosen = symbol in dict(overrides.roles) or symbol in overrides.end_symbols
            if hue not in end_roles and not is_chosen and 0 < found[symbol].size <= MAX_STRAY_MARKS:
                grid.notes.append(_stray_mark_note(grid, hue))
    if fit.has_other_colours:
        grid.notes.append(Message("lines of another colour are read as walls too; check the walls"))
    return assign_roles(grid, meanings, overrides, set(grid.colours))


def _stray_mark_note(grid: Grid, hue: str) -> Message:
    return Message(
        "{tile} is {colour}, but is not taken as an end; --start and --goal choose the ends",
        tile=in_grid(next(find(grid.rows, HUE_SYMBOLS[hue]))),
        colour=Message(hue),
    )


def _usual_colour(shades: Shades) -> Colour:
    red, green, blue = map(round, commonest_colour(shades[:COLOUR_SAMPLES]))
    return red, green, blue
