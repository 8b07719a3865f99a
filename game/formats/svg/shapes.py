"""Turning an SVG document into the shapes that it shows, with their colours and final positions."""

import re
from cmath import isfinite
from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple
from xml.parsers import expat

from PIL import ImageColor

from game.core.errors import MeiroError
from game.core.messages import Message
from game.formats.grid import error_at, in_text
from game.formats.svg.geometry import Outline, Transform, length, numbers, path_outlines, points, transformed

INHERITED = {"fill": "black", "stroke": "none", "stroke-width": "1", "color": "black", "visibility": ""}
INHERITED |= {"fill-opacity": "1", "stroke-opacity": "1"}
GROUPS = {"svg", "g", "a"}
SHAPES = {"line", "polyline", "polygon", "path", "rect", "circle", "ellipse"}
# These may show walls that Meiro does not see.
UNREAD = {"use", "image", "switch", "foreignObject"}
SIMPLE_SELECTOR = re.compile(r"\*|[\w-]*+(?:[.#][\w-]+)?")
ZERO = re.compile(r"0*+\.?0*+(?<=[0.])(?:px|%)?")
FARTHEST = 1e12  # Beyond this, floating point can't tell one wall from the next.
WHITE = "#ffffff"

Properties = dict[str, str]


class Shape(NamedTuple):
    """A colour is `#rrggbb` where it can be worked out, and empty where nothing is painted."""

    points: list[complex]
    is_curved: bool
    stroke: str
    width: str
    fill: str
    line: int
    column: int

    @property
    def place(self) -> Message:
        return in_text(self.line, self.column)


def read_shapes(text: str) -> tuple[list[Shape], list[Message]]:
    document = _Document(text)
    try:
        # The declaration is disarmed, as the text is decoded already and may follow an empty line.
        document.parser.Parse(text.lstrip("\ufeff").replace("<?xml ", "<?was ", 1), True)
    except expat.ExpatError as error:
        cause = Message("this SVG is not well-formed XML; save it again")
        raise error_at(in_text(error.lineno, error.offset), cause) from None
    return document.shapes, document.notes[:1]


class _Document:
    def __init__(self, text: str) -> None:
        self.shapes: list[Shape] = []
        self.notes: list[Message] = []
        # Each selector has its rules, which are numbered because the later one wins.
        self._rules: dict[str, dict[str, tuple[int, str]]] = defaultdict(dict)
        self._read_style_sheets(text)
        # An element whose content is not shown has None.
        self._open: list[tuple[Properties, Transform] | None] = [(INHERITED, Transform())]
        self._size = 0j
        self.parser = expat.ParserCreate()
        self.parser.StartElementHandler = self._start
        self.parser.EndElementHandler = lambda _: self._open.pop()

    def _read_style_sheets(self, text: str) -> None:
        """A style sheet also applies to the elements before it, so it is read first."""
        sheets = re.findall(r"<(?:svg:)?style\b[^<>]*+(?<!/)>(.*?)(?:</|\Z)", text, re.DOTALL)
        rules = re.sub(r"/\*.*?(?:\*/|\Z)|<!\[CDATA\[|\]\]>", "", "".join(sheets), flags=re.DOTALL)
        for number, rule in enumerate(rules.split("}")):
            selectors, _, body = rule.partition("{")
            declared = {name: (number, value) for name, value in _declarations(body).items()}
            for selector in map(str.strip, selectors.split(",")):
                if SIMPLE_SELECTOR.fullmatch(selector):
                    self._rules[selector] |= declared
                elif declared or "{" in body:
                    note = Message("the style for {text!r} was skipped; check the walls", text=selector[:40])
                    self.notes.append(note)

    def _start(self, name: str, attributes: Properties) -> None:
        place = in_text(self.parser.CurrentLineNumber, self.parser.CurrentColumnNumber)
        try:
            self._open.append(self._element(name.removeprefix("svg:"), attributes, place))
        except MeiroError:
            raise
        except ValueError:
            raise error_at(place, Message("the numbers of this <{name}> make no sense", name=name)) from None

    def _element(
        self, name: str, attributes: Properties, place: Message
    ) -> tuple[Properties, Transform] | None:
        if (outer := self._open[-1]) is None:
            return None
        if name in UNREAD or (name == "svg" and len(self._open) > 1):
            cause = Message("Meiro can't read <{name}>; if it draws walls, save the maze as PNG", name=name)
            self.notes.append(Message("{place}: {cause}", place=place, cause=cause))
            return None
        if name not in GROUPS and name not in SHAPES:
            return None
        own = attributes | self._styled(name, attributes) | _declarations(attributes.get("style", ""))
        if own.get("display") == "none" or ZERO.fullmatch(own.get("opacity", "1")):
            return None
        style = outer[0] | {key: own[key] for key in INHERITED if own.get(key, "inherit") != "inherit"}
        transform = transformed(outer[1], own.get("transform", ""))
        if name == "svg":
            box = numbers(own.get("viewBox", ""))[2:4]
            self._size = complex(*box or [length(own.get(side, "0"), 0) for side in ("width", "height")])
        if name in GROUPS:
            return style, transform
        stroke = "" if ZERO.fullmatch(style["stroke-width"]) else _paint(style, "stroke")
        fill = _paint(style, "fill")
        if (stroke or fill) and style["visibility"] not in ("hidden", "collapse"):
            for outline in self._outlines(name, attributes):
                self._add(outline, transform, stroke, style["stroke-width"], fill)
        return None

    def _add(self, outline: Outline, transform: Transform, stroke: str, width: str, fill: str) -> None:
        placed = list(map(transform.apply, outline.points))
        if not all(isfinite(point) and max(abs(point.real), abs(point.imag)) < FARTHEST for point in placed):
            raise ValueError(placed)
        # Only a shape that has an inside is filled.
        fill = fill if len(placed) > 2 and (placed[0] == placed[-1] or not stroke) else ""
        if len(placed) > 1 and (stroke or fill):
            line, column = self.parser.CurrentLineNumber, self.parser.CurrentColumnNumber
            self.shapes.append(Shape(placed, outline.is_curved, stroke, width, fill, line, column))

    def _styled(self, name: str, attributes: Properties) -> Properties:
        """Return what the style sheets say of an element. The more specific selector wins."""
        if not self._rules:
            return {}
        classes = [f".{each}" for each in attributes.get("class", "").split()]
        own_id = f"#{attributes.get('id', '')}"
        styled: Properties = {}
        for selectors in (
            ["*"],
            [name],
            classes,
            [name + each for each in classes],
            [own_id],
            [name + own_id],
        ):
            found = [item for selector in selectors for item in self._rules.get(selector, {}).items()]
            styled |= {key: value for key, (_, value) in sorted(found, key=lambda item: item[1])}
        return styled

    def _outlines(self, name: str, attributes: Properties) -> Iterable[Outline]:
        def point(x: str, y: str) -> complex:
            across, down = attributes.get(x, "0"), attributes.get(y, "0")
            return complex(length(across, self._size.real), length(down, self._size.imag))

        if name == "path":
            return path_outlines(attributes.get("d", ""))
        if name == "line":
            return [Outline([point("x1", "y1"), point("x2", "y2")])]
        if name in ("polyline", "polygon"):
            corners = points(attributes.get("points", ""))
            return [Outline(corners + corners[:1] if name == "polygon" else corners)]
        if name == "rect":
            corner, size = point("x", "y"), point("width", "height")
        else:  # The box round a circle tells where it is.
            size = 2 * (point("r", "r") if name == "circle" else point("rx", "ry"))
            corner = point("cx", "cy") - size / 2
        corners = [corner + side for side in (0, size.real, size, size.imag * 1j, 0)]
        return [Outline(corners, name != "rect")] if size.real > 0 and size.imag > 0 else []


@lru_cache(maxsize=256)
def _declarations(text: str) -> Properties:
    """Return those declarations of CSS that decide where a shape is and whether it shows."""
    pairs = (declaration.partition(":") for declaration in text.replace("!important", "").split(";"))
    wanted = {*INHERITED, "display", "opacity", "transform"}
    return {name.strip(): value.strip() for name, _, value in pairs if name.strip() in wanted}


def _paint(style: Properties, part: str) -> str:
    paint = style[part].strip().lower()
    if paint in ("none", "transparent") or ZERO.fullmatch(style[f"{part}-opacity"]):
        return ""
    return _colour(style["color"] if paint == "currentcolor" else paint)


@lru_cache(maxsize=256)
def _colour(text: str) -> str:
    """Spell a colour in one way, so that `black` and `#000` are the same."""
    if re.fullmatch(r"(?:rgb|hsl)a\(.*,\s*0(?:\.0*)?\s*\)|#[\da-f]{6}00|#[\da-f]{3}0", text):
        return ""  # It is wholly transparent.
    try:
        return "#" + bytes(ImageColor.getrgb(text)[:3]).hex()
    except ValueError:
        return text
