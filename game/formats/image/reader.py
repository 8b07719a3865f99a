"""Reading a maze from a picture: its coloured ends, and the likeliest colour and grid for its walls."""

import re
import warnings
from collections.abc import Iterable, Iterator
from io import BytesIO
from itertools import chain, product
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageOps

from game.core.maze import MAX_SIDE, Maze, find
from game.core.messages import N_, MeiroError, Message
from game.core.search.grid_search import UNREACHED, DistanceTable
from game.core.tiles import FLOOR, GOAL, START, WALL
from game.formats.grid import END_GAPS, Colour, Doubt, Grid, Overrides, assign_roles, check_sides, in_grid
from game.formats.image.pixels import (
    IS_DARK,
    SHADES,
    Mask,
    Shades,
    WallMask,
    commonest_colour,
    flattened,
    is_blend_of,
    wall_masks,
)
from game.formats.image.tiling import MIDDLE, Tiling, equal_bands, exact_tile_size, find_tilings, tiling_of

# Finding the tiles of a picture that are marked in green, blue or red.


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


# Trying several wall colours and grids on a picture, and keeping the likeliest.


MUCH_FINER = 2  # A grid with this many times the tiles of another explains more of the picture.
MAX_STRETCH = 3  # Cells that are this many times as long as wide are a pattern on the walls, such as bricks.
BOLD_SHARE = 0.4  # A line with less than this share of the walls' contrast is graph paper.
CLEARLY_STRONGER, NOISE = 2, 0.08  # The noise is a share of the walls' contrast.
# These sizes are in pixels.
BOLD_WALL, WIDE_CELL = 2, 10  # Blur can change the colour in the middle of anything narrower.
MAX_DRIFT = 0.9  # Walls that drift further from a whole number of pixels apart have been resized.


class PictureFit(NamedTuple):
    """One way to read a picture."""

    tiling: Tiling
    marks: Marks
    has_dark_walls: bool
    shades: Shades
    is_doubtful: bool = False
    lacks_outer_wall: bool = False
    has_other_colours: bool = False  # Some walls differ in colour from the rest.


def best_fit(image: Image.Image) -> PictureFit | None:
    backgrounds = flattened(image)
    shades = next(backgrounds)
    fit = _best_with_outer_wall(chain([shades], backgrounds))
    if (fit and ends_among(fit.marks)) or not HUES[RED][shades].any():
        return fit
    return _whole_picture(shades) or fit


def _best_with_outer_wall(backgrounds: Iterable[Shades]) -> PictureFit | None:
    fits: list[PictureFit] = []
    for fit in _fits(backgrounds):
        fits.append(fit)
        tiling = fit.tiling
        if tiling.gaps == END_GAPS and tiling.is_regular and _is_likelier(tiling, fits[0].tiling):
            return fit
    # Floor that was mistaken for wall makes a ragged outer wall, so only dark walls may have many gaps.
    likely = (fit for fit in fits if fit.has_dark_walls or fit.tiling.gaps <= END_GAPS)
    return min(likely, key=_rank, default=None)


def _fits(backgrounds: Iterable[Shades]) -> Iterator[PictureFit]:
    for shades in backgrounds:
        for mask in wall_masks(shades):
            for found in find_tilings(mask.walls, mask.is_sharp):
                tiling, marks = found, find_marks(shades, found, is_blend_of(mask.wall, mask.floor))
                is_blurred = tiling.unclear > 0
                if _is_narrow(tiling):
                    tiling = _with_faint_walls(tiling, mask, shades) if tiling.is_thin else tiling
                    is_blurred = not _walls_stand_out(tiling, mask, shades, marks)
                doubt = is_blurred or _may_have_lost_a_line(tiling)
                if (doubt or not mask.is_sharp) and tiling.stretch > MAX_STRETCH:
                    continue
                yield PictureFit(
                    tiling, marks, mask.is_dark, shades, doubt or _has_end_on_a_post(tiling, marks)
                )


def _with_faint_walls(tiling: Tiling, mask: WallMask, shades: Shades) -> Tiling:
    """Add the thin walls that blur has spread over two pixels, leaving neither dark enough to be wall."""
    faint = tiling_of(mask.is_faint_wall[shades], tiling.down, tiling.across).walls
    faint[1::2, 1::2] = False
    return tiling._replace(walls=tiling.walls | faint)


def with_walls_of_other_colours(fit: PictureFit) -> PictureFit:
    """Add the bold lines that run between two empty cells. A solution runs through the cells instead."""
    tiling = fit.tiling
    sampled = tiling.sampled(fit.shades)
    wall, floor = commonest_colour(sampled[tiling.walls]), commonest_colour(sampled[~tiling.walls])
    is_bold = np.linalg.norm(SHADES - floor, axis=1) > BOLD_SHARE * np.linalg.norm(wall - floor)
    inked = is_bold[tiling.sampled(fit.shades, 0.3)] & is_bold[tiling.sampled(fit.shades, 0.7)]
    empty, found = ~inked[1::2, 1::2], np.zeros_like(inked)
    found[2:-1:2, 1::2] = empty[:-1] & empty[1:]
    found[1::2, 2:-1:2] = empty[:, :-1] & empty[:, 1:]
    others = found & inked & ~tiling.walls
    if not others.any():
        return fit
    marks = {hue: rest for hue, tiles in fit.marks.items() if (rest := tiles & ~others).any()}
    tiling = tiling._replace(walls=tiling.walls | others)
    return fit._replace(tiling=tiling, marks=marks, has_other_colours=True)


def _whole_picture(shades: Shades) -> PictureFit | None:
    """Read a picture with no outer wall. Only exact tiles and two marked ends show that it is a maze."""
    mask = next(wall_masks(shades), None)
    if not (mask and mask.is_sharp and mask.is_dark and (tile := exact_tile_size(mask.walls))):
        return None
    tiling = whole_tiling(mask.walls, tile)
    marks = find_marks(shades, tiling, is_blend_of(mask.wall, mask.floor))
    return PictureFit(tiling, marks, True, shades, lacks_outer_wall=True) if ends_among(marks) else None


def whole_tiling(walls: Mask, tile: int) -> Tiling:
    down, across = (equal_bands(slice(0, side), tile) for side in walls.shape)
    return tiling_of(walls, down, across)


def _is_likelier(with_gaps: Tiling, first: Tiling) -> bool:
    """Tell whether a tiling with two gaps should be preferred to the first tiling found.

    A first tiling with fewer gaps wins, unless it is only a frame, is irregular, has far fewer tiles or is
    disconnected.
    """
    is_poor = first.is_frame or not first.is_regular or with_gaps.walls.size > MUCH_FINER * first.walls.size
    return first.gaps >= END_GAPS or is_poor or _is_cut_in_two(first)


def _is_cut_in_two(tiling: Tiling) -> bool:
    """Tell whether some floor next to the outer wall can't be reached from the top left cell.

    The walls of a maze with two gaps form two separate pieces. So disconnected floor suggests that light
    walls in a dark margin were mistaken for floor.
    """
    symbols = np.where(tiling.walls, np.uint8(ord(WALL)), np.uint8(ord(FLOOR)))
    maze = Maze(tuple(row.tobytes().decode() for row in symbols), (1, 1), ())
    reached, (height, width) = DistanceTable(maze, [maze.start]), tiling.walls.shape
    ring = [*product((1, height - 2), range(1, width, 2)), *product(range(1, height, 2), (1, width - 2))]
    return any(maze[tile] == FLOOR and reached[tile] == UNREACHED for tile in ring)


def _has_end_on_a_post(tiling: Tiling, marks: Marks) -> bool:
    """An end where walls would meet shows that the wall and the floor have been taken for each other."""
    ends = ends_among(marks)
    if ends is None or not tiling.is_regular:
        return False
    return any(marks[hue][::2, ::2].any() for hue in ends)


def _rank(fit: PictureFit) -> tuple[bool, bool, int]:
    tiling, has_two_gaps = fit.tiling, fit.tiling.gaps == END_GAPS
    return (
        not (tiling.is_regular or has_two_gaps),
        _has_end_on_a_post(tiling, fit.marks),
        -tiling.walls.size if has_two_gaps else 0,
    )


def _may_have_lost_a_line(tiling: Tiling) -> bool:
    """Shrinking without smoothing drops whole rows of pixels, and with them every thin wall in that row."""
    walls, widths = tiling.walls, np.diff(tiling.across.edges)
    if widths.max() == 1 and not tiling.is_regular:  # Each pixel was taken for a tile, but a tile may be two.
        return any((lines[1:] == lines[:-1]).all(axis=1).any() for lines in (walls, walls.T))
    if not tiling.is_thin or widths[::2].mean() >= BOLD_WALL or not _was_resized(tiling):
        return False
    return not (walls[::2, 1::2].any(axis=1).all() and walls[1::2, ::2].any(axis=0).all())


def _was_resized(tiling: Tiling) -> bool:
    return any(
        np.ptp(edges - np.arange(len(edges)) * round(edges[1] - edges[0])) > MAX_DRIFT
        for edges in (tiling.across.edges[::2], tiling.down.edges[::2])
    )


def _is_narrow(tiling: Tiling) -> bool:
    widths = np.diff(tiling.across.edges)
    return bool(widths[::2].mean() < BOLD_WALL or widths[1::2].mean() < WIDE_CELL)


def _walls_stand_out(tiling: Tiling, mask: WallMask, shades: Shades, marks: Marks) -> bool:
    """Tell whether the faintest wall is clearly stronger than the most smudged opening."""
    ink, is_judged = mask.ink[tiling.sampled(shades)], np.ones_like(tiling.walls)
    if tiling.is_thin:
        # Posts are always wall, and a cell may hold a letter.
        is_judged[::2, ::2] = is_judged[1::2, 1::2] = False
        for shift in () if mask.is_sharp else (-1, 1):  # Blur may put a wall a pixel off its line.
            down, across = tiling.down.at(MIDDLE), tiling.across.at(MIDDLE)
            down[::2] += shift
            across[::2] += shift
            beside = shades.take(down, axis=0, mode="clip").take(across, axis=1, mode="clip")
            ink = np.maximum(ink, mask.ink[beside])
    for hue in ends_among(marks) or ():
        is_judged &= ~marks[hue]
    faintest = ink[is_judged & tiling.walls].min(initial=1)
    smudge = ink[is_judged & ~tiling.walls].max(initial=0)
    return bool(faintest > CLEARLY_STRONGER * (smudge + NOISE))


# From a picture's bytes to a grid.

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
        exported = PictureFit(tiling, find_marks(shades, tiling, IS_DARK), has_dark_walls=True, shades=shades)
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


def _as_grid(data: bytes, fit: PictureFit, ends: tuple[str, str] | None, overrides: Overrides) -> Grid:
    walls = fit.tiling.walls
    end_roles = {ends[0]: START, ends[1]: GOAL} if ends else {}
    symbols, meanings = np.where(walls, np.uint8(ord(WALL)), np.uint8(ord(FLOOR))), {WALL: WALL, FLOOR: FLOOR}
    for hue, tiles in sorted(fit.marks.items(), key=lambda mark: mark[0] in end_roles):
        symbols[tiles if hue in end_roles else tiles & ~walls] = ord(HUE_SYMBOLS[hue])
        meanings[HUE_SYMBOLS[hue]] = end_roles.get(hue, FLOOR)
    grid = Grid(
        [row.tobytes().decode() for row in symbols], in_grid, has_cells=fit.tiling.is_thin, picture=data
    )
    grid.has_unread_marks = fit.tiling.is_thin and fit.tiling.gaps > END_GAPS  # Any two may be the ends.
    shades = fit.tiling.sampled(fit.shades)
    found = {symbol: shades[symbols == ord(symbol)] for symbol in meanings}
    grid.colours = {symbol: _usual_colour(each) for symbol, each in found.items() if each.size}
    if fit.is_doubtful:
        note = Doubt(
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
                grid.notes.append(_stray_mark_note(grid, hue, _are_the_gaps(fit.marks[hue], fit.tiling)))
    if fit.has_other_colours:
        grid.notes.append(Message("lines of another colour are read as walls too; check the walls"))
    return assign_roles(grid, meanings, overrides, set(grid.colours))


def _are_the_gaps(marks: Mask, tiling: Tiling) -> bool:
    """The two gaps in the outer wall are the ends anyway."""
    return tiling.gaps == END_GAPS and not marks[1:-1, 1:-1].any()


def _stray_mark_note(grid: Grid, hue: str, is_harmless: bool) -> Message:
    kind = Message if is_harmless else Doubt
    template = N_("{tile} is {colour}, but is not taken as an end; --start and --goal choose the ends")
    return kind(template, tile=in_grid(next(find(grid.rows, HUE_SYMBOLS[hue]))), colour=Message(hue))


def _usual_colour(shades: Shades) -> Colour:
    red, green, blue = map(round, commonest_colour(shades[:COLOUR_SAMPLES]))
    return red, green, blue
