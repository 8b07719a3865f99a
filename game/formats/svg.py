"""Reading an SVG: resvg draws it, and the result is read as a picture. Meiro's own holds its maze as text."""

import re
from collections.abc import Iterable
from html import unescape
from itertools import product

from game.core.errors import MeiroError
from game.core.messages import Message
from game.core.tiles import FLOOR, WALL
from game.formats.cell_walls import OPEN, check_cell_size, check_walls
from game.formats.grid import Grid, NeedsChoicesError, Overrides, border_tiles, in_grid
from game.formats.image.reader import read_picture
from game.formats.micromouse import mark_ends_if_micromouse
from game.formats.source import Source
from game.formats.svg_document import parse_svg
from game.formats.svg_drawing import Drawing, drawings
from game.formats.text.meiro_format import read_meiro_format

# An editor may lay the tag out in another way.
STORED_MAZE = re.compile(r"""<(?:\w+:)?metadata\s++id=["']meiro["']\s*+>([^<]*)""")
HUGE_REFERENCE = re.compile(r"&#\w{9}")
MAX_LONE_POSTS = 0.05  # Loops leave at most this share of a maze's posts without a wall.


def read_svg(source: Source, overrides: Overrides) -> Grid:
    text = source.written
    if "<!ENTITY" in text:
        raise MeiroError("this SVG defines entities, which Meiro does not expand: save it as plain SVG")
    if HUGE_REFERENCE.search(text):
        raise MeiroError("this SVG has a character reference that is too long: save it again")
    stored = STORED_MAZE.search(text)
    if stored and (grid := read_meiro_format(Source(unescape(stored[1]).encode()), overrides)):
        return grid
    root = parse_svg(text)
    grid = _clearest(drawings(root, text), overrides)
    if root.find(".//image") is not None:
        grid.notes.append(
            Message("a picture in this SVG was left out; if it shows walls, open that picture itself")
        )
    if grid.has_cells:
        unmarked = [row.replace(FLOOR, OPEN) for row in grid.rows]
        contest = Grid(unmarked, in_grid, notes=grid.notes, has_cells=True)
        mark_ends_if_micromouse(contest, overrides)
        if contest.rows != unmarked:
            return contest
    return grid


def _clearest(drawn: Iterable[Drawing], overrides: Overrides) -> Grid:
    """Return the first drawing that reads without doubt, or else the first whole one that reads."""
    doubtful, refusals, original = [], [], b""
    for drawing in drawn:
        original = original or drawing.png
        try:
            grid = _read_drawing(drawing.png, overrides)
        except NeedsChoicesError:
            raise
        except MeiroError as error:
            refusals.append(error)
            continue
        assert grid.legend
        grid.legend = grid.legend._replace(picture=original)  # The preview shows what the file has.
        # Bold lines can pass for square tiles, and then so can a frame or a solution beside them.
        is_clear = grid.has_cells and not grid.notes and not _seems_decorated(grid)
        if drawing.is_partial:
            grid.notes.append(
                Message("lines that seem to be a frame, a grid or a solution were skipped; check the walls")
            )
        if is_clear:
            return grid
        if not drawing.is_partial:
            doubtful.append(grid)
    if doubtful:
        return doubtful[0]
    advice = Message("if a browser shows one in this SVG, save it as PNG and open that")
    raise MeiroError("{cause}; {advice}", cause=refusals[0], advice=advice)


def _read_drawing(png: bytes, overrides: Overrides) -> Grid:
    grid = read_picture(png, overrides._replace(wall=""), has_any_colour=True)
    if grid.has_cells:
        check_walls(grid)
        check_cell_size(grid)
    return grid


def _seems_decorated(grid: Grid) -> bool:
    """A frame reads as a corridor all round. A solution halves the cells, which leaves many lone posts."""
    rows = grid.rows
    if WALL not in border_tiles([row[1:-1] for row in rows[1:-1]]):
        return True
    posts = list(product(range(2, len(rows) - 1, 2), range(2, len(rows[0]) - 1, 2)))
    around = (rows[y - 1][x] + rows[y + 1][x] + rows[y][x - 1] + rows[y][x + 1] for y, x in posts)
    return sum(WALL not in tiles for tiles in around) > MAX_LONE_POSTS * len(posts)
