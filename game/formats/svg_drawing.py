"""Having resvg draw an SVG, at a scale that keeps its thinnest lines."""

import math
import re
from collections.abc import Iterable, Iterator
from io import BytesIO
from itertools import product
from typing import Literal, NamedTuple
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

import resvg_py
from PIL import Image

from game.core.errors import MeiroError
from game.core.maze import MAX_SIDE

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


class Drawing(NamedTuple):
    png: bytes
    is_partial: bool = False  # The lines of one pen were left out.


Pens = dict[Pen, list[tuple[Element, str]]]  # Each pen's shapes, with the style that the file gives them.


def drawings(root: Element, text: str) -> Iterator[Drawing]:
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
    yield Drawing(_draw(root, box, zoom))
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
    yield Drawing(_draw(root, box, zoom))
    if len(pens) > 1:
        for pen in sorted(pens, key=lambda pen: len(pens[pen]))[:MAX_PENS]:
            _restyle(pens, thin | {pen: "stroke:none !important;"})
            yield Drawing(_draw(root, box, zoom), is_partial=True)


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
