"""Reading an SVG: resvg draws it, and the result is read as a picture. Meiro's own holds its maze as text."""

import math
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from html import unescape
from io import BytesIO
from itertools import chain, product
from typing import Literal, NamedTuple
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

import resvg_py
from PIL import Image

from game.core.maze import MAX_SIDE
from game.core.messages import N_, MeiroError, Message
from game.core.tiles import FLOOR, WALL
from game.formats.cells import OPEN, check_cell_size, check_walls, mark_ends_if_micromouse
from game.formats.grid import (
    Doubt,
    Grid,
    NeedsChoicesError,
    Overrides,
    at_place,
    border_tiles,
    error_at,
    in_grid,
    in_text,
)
from game.formats.image.edits import TILE_PIXELS, find_edits
from game.formats.image.reader import read_picture
from game.formats.source import Source
from game.formats.text.meiro_format import read_meiro_format

# Parsing an SVG into a tree that is safe to hand to resvg: it names no file, and is not too large.


MAX_CHARACTERS = 32 * 2**20
# resvg recurses, and a stack that overflows would end the process. Both limits count what is referred to.
MAX_DEPTH, MAX_ELEMENTS = 64, 500_000
LINK = re.compile(r"""#([^\s"')]+)""")
# resvg knows none of these notations for a colour, so each is rewritten in an older one.
CHANNELS = r"\b(rgb|hsl)a?\(\s*+([\d.%]++)\s++([\d.%]++)\s++([\d.%]++)\s*+"
NEWER_COLOURS = {
    r"light-dark\(\s*+((?:[^(),]++|\([^()]*+\))++),(?:[^()]++|\((?:[^()]++|\([^()]*+\))*+\))*+\)": r"\1",
    CHANNELS + r"/\s*+([\d.%]++)\s*+\)": r"\1a(\2,\3,\4,\5)",
    CHANNELS + r"\)": r"\1(\2,\3,\4)",
    r"""(stroke\s*+[:=]\s*+["']?)(?:var|oklch|oklab)\([^;"'{}<]*\)""": r"\1black",
}
TOO_LARGE = N_("this SVG is too large or too deeply nested to draw: save it as PNG")


def parse_svg(text: str) -> Element:
    if len(text) > MAX_CHARACTERS or text.count("<") > 2 * MAX_ELEMENTS:
        raise MeiroError(TOO_LARGE)
    for newer, older in NEWER_COLOURS.items():
        text = re.sub(newer, older, text)
    try:
        root = ElementTree.fromstring(text.lstrip("\ufeff \t\n"))
    except ElementTree.ParseError as error:
        cause = Message("this SVG is not well-formed XML: save it again")
        raise error_at(in_text(*error.position), cause) from None
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]  # Some programs leave the namespace out.
        if element.tag in ("image", "feImage"):  # These are the only elements for which resvg opens a file.
            element.attrib.clear()
    root.set("xmlns", "http://www.w3.org/2000/svg")
    _check_size(root)
    return root


def _check_size(root: Element) -> None:
    by_id = defaultdict(list)
    for element in root.iter():
        by_id[element.get("id")].append(element)
    count = 0

    def visit(element: Element, depth: int) -> None:
        nonlocal count
        count += 1
        if count > MAX_ELEMENTS or depth > MAX_DEPTH:
            raise MeiroError(TOO_LARGE)
        for child in element:
            visit(child, depth + 1)
        for name, value in element.items():
            if name.endswith("href") or "url(" in value:
                for target in chain.from_iterable(by_id[link] for link in LINK.findall(value)):
                    visit(target, depth + 1)

    visit(root, 1)
    # A style sheet can chain its targets in ways that the attributes do not show.
    if sum("".join(sheet.itertext()).count("url(") for sheet in root.iter("style")) > MAX_DEPTH:
        raise MeiroError(TOO_LARGE)


# Having resvg draw an SVG, at a scale that keeps its thinnest lines.


NUMBER = r"[-+]?(?:\d++\.?\d*+|\.\d++)(?:[eE][-+]?\d++)?"
PIXELS_IN = {"": 1, "px": 1, "pt": 96 / 72, "pc": 16, "mm": 96 / 25.4, "cm": 96 / 2.54, "in": 96}
SHAPES = ("line", "polyline", "polygon", "path", "rect", "circle", "ellipse")
LEAST_SIDE, THIN_LINE = 1600, 2.5  # pixels
PIXELS_A_CHARACTER = 50  # A cell takes a few characters to describe, so more pixels would show no more.
SEARCH_SIDE, SEARCH_REACHES = 1024, (2**9, 2**13, 2**17)  # for a drawing that gives no size
MAX_PENS = 4  # Only this many are left out in turn.

Box = tuple[float, ...]  # left, top, width and height


class Pen(NamedTuple):
    """Shapes that are drawn alike. The walls use one pen, and a frame or a solution often another."""

    tag: str
    width: float
    scale: float


class SvgDrawing(NamedTuple):
    png: bytes
    is_partial: bool = False  # The lines of one pen were left out.


Pens = dict[Pen, list[tuple[Element, str]]]  # Each pen's shapes, with the style that the file gives them.


def drawings(root: Element, text: str) -> Iterator[SvgDrawing]:
    """Draw the page as it is, then everything with thin lines, and then that without each pen in turn."""
    has_lines = "stroke" in text
    sheets = " ".join(sheet.text or "" for sheet in root.iter("style"))
    pens: Pens = {}
    for element, pen in _shapes(root, min(_stroke_widths(sheets), default=1 if has_lines else 0), 1):
        pens.setdefault(pen, []).append((element, element.get("style", "")))
    page = _stated_box(root)
    box = page or _inked_box(root, pens, SEARCH_REACHES) or (0, 0, SEARCH_SIDE, SEARCH_SIDE)
    zoom = _zoom_for(box, pens, len(text))
    _widen_rectangles(pens, zoom)
    thin = _thin_styles(pens, zoom)
    _restyle(pens, {pen: thin[pen] for pen in thin if pen.width * pen.scale * zoom < THIN_LINE})
    yield SvgDrawing(_draw(root, box, zoom))
    if not has_lines:
        return

    if page:  # The program that wrote the file may have made its page too small.
        for background in root.iter("rect"):
            if "%" in background.get("width", ""):
                background.attrib.clear()
        box = _inked_box(root, pens, [2 * (max(map(abs, page[:2])) + max(page[2:]))]) or page
        zoom = _zoom_for(box, pens, len(text))
        thin = _thin_styles(pens, zoom)
    _restyle(pens, thin)
    yield SvgDrawing(_draw(root, box, zoom))
    if len(pens) > 1:
        for pen in sorted(pens, key=lambda pen: len(pens[pen]))[:MAX_PENS]:
            _restyle(pens, thin | {pen: "stroke:none !important;"})
            yield SvgDrawing(_draw(root, box, zoom), is_partial=True)


def _zoom_for(box: Box, pens: Pens, characters: int) -> float:
    """Return a scale that keeps the thinnest wall, which is a line or a narrow rectangle."""
    widths = [pen.width * pen.scale for pen in pens] + [length * scale for *_, length, scale in _sides(pens)]
    thinnest = min((width for width in widths if width > 0), default=1)
    zoom = min(THIN_LINE / thinnest, math.sqrt(PIXELS_A_CHARACTER * characters / (box[2] * box[3])))
    return min(max(zoom, LEAST_SIDE / max(box[2:])), MAX_SIDE / max(box[2:]))


def _widen_rectangles(pens: Pens, zoom: float) -> None:
    for rectangle, side, length, scale in _sides(pens):
        if length * scale * zoom < THIN_LINE:
            rectangle.set(side, str(THIN_LINE / scale / zoom))


def _sides(pens: Pens) -> Iterator[tuple[Element, str, float, float]]:
    """Yield each side of each rectangle, with its length and the scale at which it is drawn."""
    for pen, shapes in pens.items():
        for (shape, _style), side in product(shapes if pen.tag == "rect" else [], ("width", "height")):
            if (length := _length(shape.get(side, ""))) > 0:
                yield shape, side, length, pen.scale


def _thin_styles(pens: Pens, zoom: float) -> dict[Pen, str]:
    return {pen: f"stroke-width:{THIN_LINE / pen.scale / zoom} !important;" for pen in pens if pen.width > 0}


def _restyle(pens: Pens, styles: dict[Pen, str]) -> None:
    """In resvg, the first of two important declarations wins."""
    for pen, shapes in pens.items():
        for element, own_style in shapes:
            element.set("style", styles.get(pen, "") + own_style)


def _shapes(element: Element, width: float, scale: float) -> Iterator[tuple[Element, Pen]]:
    own = _stroke_widths(f"stroke-width:{element.get('stroke-width')};{element.get('style')}")
    width = own[-1] if own else width
    for kind, values in re.findall(r"(scale|matrix)\s*\(([^()]*)", element.get("transform", "")):
        factors = _numbers(values)[:4] or [1]
        scale *= math.hypot(*factors[:2]) if kind == "matrix" else min(map(abs, factors))
    if element.tag in SHAPES and 0 < scale < math.inf:
        yield element, Pen(element.tag, width, scale)
    for child in element:
        yield from _shapes(child, width, scale)


def _stroke_widths(style: str) -> list[float]:
    found = re.findall(rf"stroke-width\s*:\s*({NUMBER})([a-z]*)", style)
    return [float(number) * PIXELS_IN.get(unit, 1) for number, unit in found]


def _numbers(text: str) -> list[float]:
    return [float(number) for number in re.findall(NUMBER, text)]


def _length(text: str) -> float:
    """Return a length in pixels, or 0 for one such as `100%`."""
    found = re.fullmatch(rf"\s*({NUMBER})([a-z]*)\s*", text)
    return float(found[1]) * PIXELS_IN.get(found[2], 0) if found else 0


def _stated_box(root: Element) -> Box | None:
    box = _numbers(root.get("viewBox", ""))
    if len(box) != 4:
        box = [0, 0, _length(root.get("width", "")), _length(root.get("height", ""))]
    return tuple(box) if all(1e-6 < side < 1e9 for side in box[2:]) else None


def _inked_box(root: Element, pens: Pens, reaches: Iterable[float]) -> Box | None:
    """Find the whole drawing, by looking at more and more of the plane around the origin."""
    for reach in reaches:
        pixel = 2 * reach / SEARCH_SIDE
        _restyle(pens, _thin_styles(pens, 1 / pixel))
        drawn = _draw(root, (-reach, -reach, 2 * reach, 2 * reach), 1 / pixel, "geometric_precision")
        ink = Image.open(BytesIO(drawn)).getbbox()
        if ink and min(ink) > 0 and max(ink) < SEARCH_SIDE:
            left, top, right, bottom = (edge * pixel - reach for edge in ink)
            return left - pixel, top - pixel, right - left + 2 * pixel, bottom - top + 2 * pixel
    return None


def _draw(
    root: Element, box: Box, zoom: float, edges: Literal["crisp_edges", "geometric_precision"] = "crisp_edges"
) -> bytes:
    width, height = (str(max(1, round(side * zoom))) for side in box[2:])
    root.attrib.update(viewBox=" ".join(map(str, box)), width=width, height=height)
    try:
        return resvg_py.svg_to_bytes(
            ElementTree.tostring(root, encoding="unicode"),
            skip_system_fonts=True,
            dpi=96.0,
            shape_rendering=edges,
            # A filter would only blur the walls, and can take minutes.
            style_sheet="* {filter: none !important}",
        )
    except (KeyboardInterrupt, MemoryError):
        raise
    except BaseException:  # A panic in resvg is not an Exception.
        raise MeiroError("this SVG cannot be drawn: save it again, or as PNG") from None


# Reading what was drawn.

# An editor may lay the tag out in another way.
STORED_MAZE = re.compile(r"""<(?:\w+:)?metadata\s++id=["']meiro["']\s*+>([^<]*)""")
HUGE_REFERENCE = re.compile(r"&#\w{9}")
MAX_SIDE_COMPARED = 501  # tiles; a larger export would take seconds to draw
MAX_LONE_POSTS = 0.05  # Loops leave at most this share of a maze's posts without a wall.


def read_svg(source: Source, overrides: Overrides) -> Grid:
    text = source.written
    if "<!ENTITY" in text:
        raise MeiroError("this SVG defines entities, which Meiro does not expand: save it as plain SVG")
    if HUGE_REFERENCE.search(text):
        raise MeiroError("this SVG has a character reference that is too long: save it again")
    stored = STORED_MAZE.search(text)
    if stored and (grid := read_meiro_format(Source(unescape(stored[1]).encode()), overrides)):
        return _as_it_is_drawn(grid, text)
    root = parse_svg(text)
    grid = _clearest(drawings(root, text), overrides)
    if root.find(".//image") is not None:
        grid.notes.append(
            Doubt("a picture in this SVG was left out; if it shows walls, open that picture itself")
        )
    if grid.has_cells:
        unmarked = [row.replace(FLOOR, OPEN) for row in grid.rows]
        contest = Grid(unmarked, in_grid, notes=grid.notes, has_cells=True)
        mark_ends_if_micromouse(contest, overrides)
        if contest.rows != unmarked:
            return contest
    return grid


def _as_it_is_drawn(grid: Grid, text: str) -> Grid:
    """A drawing program keeps the text in an exported maze, whatever is then done to the picture."""
    assert grid.legend
    height, width = len(grid.rows), len(grid.rows[0])
    if max(height, width) > MAX_SIDE_COMPARED:
        return grid
    root = parse_svg(text)
    page = _stated_box(root) or (-1, -1, width + 1, height + 1)
    tile = page[2] / (width + 1)
    # The drawing may lie where Meiro put it, or have been scaled with its page, whose margin is half a tile.
    frames = {(-0.5, -0.5, 1.0), (page[0] + tile / 2, page[1] + tile / 2, tile)}
    pictures = (_draw(root, (x, y, size * width, size * height), TILE_PIXELS / size) for x, y, size in frames)
    edits = min((find_edits(grid.legend.rows, picture) for picture in pictures), key=len)
    if not edits:
        return grid
    rows = [list(row) for row in grid.rows]
    for (row, column), symbol in edits.items():
        rows[row][column] = symbol
    grid.rows = list(map("".join, rows))
    grid.legend = grid.legend._replace(picture=_draw(root, page, LEAST_SIDE / max(page[2:])))
    note = Doubt(
        "the picture was edited after Meiro saved it: its walls are read as drawn, and all else as saved"
    )
    grid.notes.append(at_place(in_grid(min(edits)), note))
    return grid


def _clearest(drawn: Iterable[SvgDrawing], overrides: Overrides) -> Grid:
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
