"""Reading an SVG: resvg draws it, and the result is read as a picture. Meiro's own holds its maze as text."""

import math
import re
from contextlib import suppress
from html import unescape
from io import BytesIO
from statistics import mode
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

import resvg_py
from PIL import Image, ImageChops

from game.core.errors import MeiroError
from game.core.maze import MAX_SIDE
from game.core.messages import Message
from game.core.tiles import FLOOR
from game.formats.cell_walls import OPEN, check_cell_size, is_all_walled_in
from game.formats.grid import Grid, NeedsChoicesError, Overrides, in_grid
from game.formats.image.reader import read_picture
from game.formats.micromouse import mark_ends_if_micromouse
from game.formats.source import Source
from game.formats.text.meiro_format import read_meiro_format

# An editor may lay the tag out in another way.
STORED_MAZE = re.compile(r"""<(?:\w+:)?metadata\s++id=["']meiro["']\s*+>([^<]*)""")
HUGE_REFERENCE = re.compile(r"&#\w{9}")
NUMBER = r"[-+]?(?:\d++\.?\d*+|\.\d++)(?:[eE][-+]?\d++)?"
PIXELS_IN = {"": 1, "px": 1, "pt": 96 / 72, "pc": 16, "mm": 96 / 25.4, "cm": 96 / 2.54, "in": 96}
# resvg recurses, and a stack that overflows would end the process. Both limits count what is referred to.
MAX_DEPTH, MAX_ELEMENTS = 64, 500_000
MAX_CHARACTERS = 32 * 2**20
LEAST_SIDE, THINNEST_WALL = 1200, 2  # pixels
SEARCH_SIDE, SEARCH_REACHES = 1024, (2**10, 2**13, 2**16)  # for a drawing that gives no size

Box = tuple[float, ...]  # left, top, width and height


def read_svg(source: Source, overrides: Overrides) -> Grid:
    text = source.written
    if "<!ENTITY" in text:
        raise MeiroError("this SVG defines entities, which Meiro does not expand: save it as plain SVG")
    if HUGE_REFERENCE.search(text):
        raise MeiroError("this SVG has a character reference that is too long: save it again")
    stored = STORED_MAZE.search(text)
    if stored and (grid := read_meiro_format(Source(unescape(stored[1]).encode()), overrides)):
        return grid
    root = _parse(text)
    had_pictures = _remove_pictures(root)
    grid = _read_drawing(root, overrides._replace(wall=""))
    if had_pictures:
        grid.notes.append(
            Message("a picture in this SVG was left out; if it shows walls, open that picture itself")
        )
    if grid.has_cells:
        check_cell_size(grid)
        unmarked = [row.replace(FLOOR, OPEN) for row in grid.rows]
        contest = Grid(unmarked, in_grid, notes=grid.notes, has_cells=True)
        mark_ends_if_micromouse(contest, overrides)
        if contest.rows != unmarked:
            return contest
    return grid


def _read_drawing(root: Element, overrides: Overrides) -> Grid:
    """If the drawing is no clear maze, try it on a black page, and then without what may be decoration."""
    box = _stated_box(root) or _inked_box(root)
    zoom = _zoom_for(root, box)
    decoration = _decoration(root)

    def read(page: str) -> Grid:
        # Our drawing loses no wall, but a frame can make the walls seem unevenly spaced in the same way.
        drawing = _draw(root, box, zoom, is_sharp=True, page=page)
        grid = read_picture(drawing, overrides, may_be_resized=bool(decoration))
        if grid.has_cells and is_all_walled_in(grid):
            grid.notes.append(Message("every cell is walled in, so this may be a table and not a maze"))
        return grid

    first: Grid | MeiroError
    try:
        first = read("white")
        if not first.notes:
            return first
    except NeedsChoicesError:
        raise
    except MeiroError as error:
        first = error
        with suppress(MeiroError):
            if not (grid := read("black")).notes:
                return grid
    for element in decoration:
        _add_style(element, "stroke:none")
    with suppress(MeiroError):
        if decoration and not (grid := read("white")).notes:
            grid.notes.append(Message("frames and lines of another thickness were skipped; check the walls"))
            return grid
    if isinstance(first, MeiroError):
        raise first
    return first


def _decoration(root: Element) -> list[Element]:
    """Rectangles, which may be frames, and lines of an unusual width."""
    strokes = _strokes(root, 1, 1)
    usual = mode([width for _, width, _scale in strokes] or [1])
    return [element for element, width, _scale in strokes if element.tag == "rect" or width != usual]


def _add_style(element: Element, style: str) -> None:
    element.set("style", f"{element.get('style', '').rstrip('; ')};{style}".lstrip(";"))


def _parse(text: str) -> Element:
    if len(text) > MAX_CHARACTERS or text.count("<") > 2 * MAX_ELEMENTS:
        raise _too_large_error()
    try:
        root = ElementTree.fromstring(text.lstrip("\ufeff \t\n"))
    except ElementTree.ParseError as error:
        cause = Message("this SVG is not well-formed XML: save it again")
        place = Message("line {line}, column {column}", line=error.position[0], column=error.position[1] + 1)
        raise MeiroError("{place}: {cause}", place=place, cause=cause) from None
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]  # Some programs leave the namespace out.
    root.set("xmlns", "http://www.w3.org/2000/svg")
    _check_size(root)
    return root


def _check_size(root: Element) -> None:
    by_id: dict[str, list[Element]] = {}
    for element in root.iter():
        by_id.setdefault(element.get("id", ""), []).append(element)
    measured: dict[Element, tuple[int, int]] = {}

    def measure(element: Element, level: int) -> tuple[int, int]:
        """Return how many elements this one expands to, and how deeply they are nested."""
        if level > MAX_DEPTH:
            raise _too_large_error()
        if element not in measured:
            names = re.findall(r"""#([^\s"')]+)""", " ".join(_references(element)))
            parts = [*element, *(part for name in names for part in by_id.get(name, []))]
            sizes = [measure(part, level + 1) for part in parts]
            count, depth = 1 + sum(size[0] for size in sizes), 1 + max((size[1] for size in sizes), default=0)
            if count > MAX_ELEMENTS or depth > MAX_DEPTH:
                raise _too_large_error()
            measured[element] = count, depth
        return measured[element]

    measure(root, 0)
    # A style sheet can chain its targets in ways that the attributes do not show.
    if sum("".join(sheet.itertext()).count("url(") for sheet in root.iter("style")) > MAX_DEPTH:
        raise _too_large_error()


def _references(element: Element) -> list[str]:
    return [value for name, value in element.items() if name.endswith("href") or "url(" in value]


def _too_large_error() -> MeiroError:
    return MeiroError("this SVG is too large or too deeply nested to draw: save it as PNG")


def _remove_pictures(root: Element) -> bool:
    """Empty the only elements for which resvg opens a file, and tell whether there were any."""
    pictures = [*root.iter("image"), *root.iter("feImage")]
    for picture in pictures:
        picture.attrib.clear()
    return bool(pictures)


def _zoom_for(root: Element, box: Box) -> float:
    """Return a scale that keeps the thinnest lines."""
    longest = max(box[2:])
    sheets = " ".join(sheet.text or "" for sheet in root.iter("style"))
    strokes = _strokes(root, min(_stroke_widths(sheets), default=1), 1)
    thinnest = min((width * scale for _, width, scale in strokes), default=1)
    zoom = min(max(LEAST_SIDE / longest, THINNEST_WALL / thinnest), MAX_SIDE / longest)
    for element, width, scale in strokes:
        if width * scale * zoom < 1:  # Even the largest picture would lose this hairline.
            _add_style(element, f"stroke-width:{1 / scale / zoom}")
    return zoom


def _stroke_widths(style: str) -> list[float]:
    found = re.findall(rf"stroke-width\s*:\s*({NUMBER})([a-z]*)", style)
    return [float(number) * PIXELS_IN.get(unit, 1) for number, unit in found if float(number) > 0]


def _strokes(element: Element, width: float, scale: float) -> list[tuple[Element, float, float]]:
    """Return each shape with the width of its stroke, and the scale at which it is drawn."""
    own = _stroke_widths(f"stroke-width:{element.get('stroke-width')};{element.get('style')}")
    width = own[-1] if own else width
    for kind, values in re.findall(r"(scale|matrix)\s*\(([^()]*)", element.get("transform", "")):
        factors = _numbers(values)[:4] or [1]
        scale *= math.hypot(*factors[:2]) if kind == "matrix" else min(map(abs, factors))
    if len(element) == 0:
        return [(element, width, scale)] if 0 < width * scale < math.inf else []
    drawn = [child for child in element if child.tag not in ("defs", "metadata", "style", "title", "desc")]
    return [stroke for child in drawn for stroke in _strokes(child, width, scale)]


def _numbers(text: str) -> list[float]:
    return [float(number) for number in re.findall(NUMBER, text)]


def _stated_box(root: Element) -> Box | None:
    box = _numbers(root.get("viewBox", ""))
    if len(box) != 4:
        box = [0, 0]
        for side in ("width", "height"):
            found = re.fullmatch(rf"\s*({NUMBER})([a-z]*)\s*", root.get(side, ""))
            box.append(float(found[1]) * PIXELS_IN.get(found[2], 0) if found else 0)
    left, top, width, height = box
    if not (1e-6 < width < 1e9 and 1e-6 < height < 1e9):
        return None
    # An outer wall often lies on the very edge, which would cut it in half.
    margin = min(mode([stroke * scale for _, stroke, scale in _strokes(root, 0, 1)] or [0]) / 2, width)
    return left - margin, top - margin, width + 2 * margin, height + 2 * margin


def _inked_box(root: Element) -> Box:
    """Find a drawing that gives no size, by looking at more and more of the plane around the origin."""
    for reach in SEARCH_REACHES:
        pixel = 2 * reach / SEARCH_SIDE
        drawn = _draw(root, (-reach, -reach, 2 * reach, 2 * reach), 1 / pixel, is_sharp=False)
        ink = ImageChops.invert(Image.open(BytesIO(drawn)).convert("RGB")).getbbox()
        if ink and min(ink) > 0 and max(ink) < SEARCH_SIDE:
            left, top, right, bottom = (edge * pixel - reach for edge in ink)
            return left - pixel, top - pixel, right - left + 2 * pixel, bottom - top + 2 * pixel
    return 0, 0, SEARCH_SIDE, SEARCH_SIDE


def _draw(root: Element, box: Box, zoom: float, is_sharp: bool, page: str = "white") -> bytes:
    width, height = (str(max(1, round(side * zoom))) for side in box[2:])
    root.attrib.update(viewBox=" ".join(map(str, box)), width=width, height=height)
    try:
        return resvg_py.svg_to_bytes(
            ElementTree.tostring(root, encoding="unicode"),
            background=page,
            skip_system_fonts=True,
            dpi=96.0,
            shape_rendering="crisp_edges" if is_sharp else "geometric_precision",
            # A filter would only blur the walls, and can take minutes.
            style_sheet="* {filter: none !important}",
        )
    except (KeyboardInterrupt, MemoryError):
        raise
    except BaseException:  # A panic in resvg is not an Exception.
        raise MeiroError("this SVG cannot be drawn: save it again, or as PNG") from None
