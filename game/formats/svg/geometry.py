"""The small languages inside SVG attributes: numbers, lengths, transforms and paths.

A point is a complex number, x + y·j. Whatever is malformed raises ValueError.
"""

import re
from collections.abc import Iterator
from math import cos, radians, sin, tan
from typing import NamedTuple

NUMBER = r"[-+]?(?:\d++\.?\d*+|\.\d++)(?:[eE][-+]?\d++)?"
LENGTH = re.compile(rf"\s*({NUMBER})(%|px|pt|pc|mm|cm|in|)\s*")
PIXELS = {"": 1, "px": 1, "pt": 96 / 72, "pc": 16, "mm": 96 / 25.4, "cm": 96 / 2.54, "in": 96}
# This is how many numbers each command of a path takes.
ARITY = {"M": 2, "L": 2, "H": 1, "V": 1, "C": 6, "S": 4, "Q": 4, "T": 2, "A": 7}
# The two flags of an arc are single digits, which need nothing after them.
ARC = re.compile(
    r"[\s,]*+".join(["", *[f"((?>{NUMBER}))"] * 3, "([01])", "([01])", *[f"((?>{NUMBER}))"] * 2])
)


class Transform(NamedTuple):
    """Where the two unit vectors and the origin go."""

    x: complex = 1
    y: complex = 1j
    origin: complex = 0

    def apply(self, point: complex) -> complex:
        return self.x * point.real + self.y * point.imag + self.origin

    def after(self, inner: "Transform") -> "Transform":
        turn = self._replace(origin=0)
        return Transform(turn.apply(inner.x), turn.apply(inner.y), self.apply(inner.origin))


class Outline(NamedTuple):
    """Points that are joined in order. Of a curve, only the ends are kept."""

    points: list[complex]
    is_curved: bool = False


def numbers(text: str) -> list[float]:
    if re.sub(NUMBER, "", text).strip(", \t\r\n"):
        raise ValueError(text)
    return list(map(float, re.findall(NUMBER, text)))


def points(text: str) -> list[complex]:
    values = numbers(text)
    return [complex(x, y) for x, y in zip(values[::2], values[1::2], strict=True)]


def length(text: str, whole: float) -> float:
    """Return a length in pixels. A percentage is a share of `whole`."""
    found = LENGTH.fullmatch(text)
    if not found:
        raise ValueError(text)
    return float(found[1]) * (whole / 100 if found[2] == "%" else PIXELS[found[2]])


def transformed(outer: Transform, text: str) -> Transform:
    *steps, rest = text.split(")")
    if rest.strip() not in ("", "none"):
        raise ValueError(text)
    for step in steps:
        name, _, values = step.partition("(")
        outer = outer.after(_transform(name.strip(", \t\r\n"), numbers(re.sub("px|deg", "", values))))
    return outer


def _transform(name: str, values: list[float]) -> Transform:
    match name, values:
        case "matrix", [a, b, c, d, e, f]:
            return Transform(complex(a, b), complex(c, d), complex(e, f))
        case "translate", [_] | [_, _]:
            return Transform(origin=complex(*values))
        case "scale", [_] | [_, _]:
            return Transform(values[0], values[-1] * 1j)
        case "rotate", [_] | [_, _, _]:
            turn, centre = complex(cos(radians(values[0])), sin(radians(values[0]))), complex(*values[1:])
            return Transform(turn, turn * 1j, centre - turn * centre)
        case "skewX", [angle]:
            return Transform(y=complex(tan(radians(angle)), 1))
        case "skewY", [angle]:
            return Transform(x=complex(1, tan(radians(angle))))
    raise ValueError(name)


def path_outlines(path: str) -> Iterator[Outline]:
    before, *pieces = re.split("([MLHVCSQTAZmlhvcsqtaz])", path)
    if before.strip():
        raise ValueError(path)
    outline = Outline([0j])
    for command, text in zip(pieces[::2], pieces[1::2], strict=True):
        kind = command.upper()
        if kind == "Z":
            outline.points.append(outline.points[0])
            yield outline
            outline = Outline([outline.points[0]])
            continue
        values = numbers(ARC.sub(lambda arc: f" {' '.join(arc.groups())} ", text) if kind == "A" else text)
        if not values or len(values) % ARITY[kind]:
            raise ValueError(text)
        for end in range(ARITY[kind], len(values) + 1, ARITY[kind]):
            point = _end_point(command, values[end - ARITY[kind] : end], outline.points[-1])
            if kind == "M" and end == ARITY[kind]:  # Any further points after a move are lines.
                yield outline
                outline = Outline([])
            outline.points.append(point)
        if kind in "CSQTA":
            outline = outline._replace(is_curved=True)
    yield outline


def _end_point(command: str, values: list[float], pen: complex) -> complex:
    origin = pen if command.islower() else 0j
    if command in "Hh":
        return complex(origin.real + values[0], pen.imag)
    if command in "Vv":
        return complex(pen.real, origin.imag + values[0])
    return origin + complex(*values[-2:])
