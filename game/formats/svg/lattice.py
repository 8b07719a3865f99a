"""Finding the evenly spaced lines on which the walls of a drawing lie."""

from collections.abc import Iterable
from itertools import pairwise
from statistics import median_low
from typing import NamedTuple

from game.formats.grid import check_sides

# As a share of a cell, this is how far a wall may lie from its line. Walls are often drawn a little too long.
TOLERANCE = 0.2
SAME_PLACE = 1e-4  # As a share of the whole drawing, a distance below this is only rounding.
SAME_DIRECTION = 0.01  # A line with a slope below this is level.


class Axis(NamedTuple):
    first: float
    pitch: float
    cells: int

    def position(self, value: float) -> float:
        """Return how many cells the value lies from the first line."""
        return (value - self.first) / self.pitch

    def is_on_line(self, value: float) -> bool:
        position = self.position(value)
        return abs(position - round(position)) <= TOLERANCE

    def line(self, value: float) -> int:
        return round(self.position(value))


def fit_axis(values: Iterable[float], pitch: float | None = None) -> Axis | None:
    """Fit lines to the values, at about this pitch or else at the usual distance between them."""
    ordered = sorted(set(values))
    extent = ordered[-1] - ordered[0] if ordered else 0
    steps = [after - before for before, after in pairwise(ordered) if after - before > extent * SAME_PLACE]
    if not steps:
        return None
    usual = pitch or median_low(steps)
    # Counting step by step keeps rounded coordinates from adding up to a wrong number of cells.
    cells = max(1, sum(round(step / usual) for step in steps))
    check_sides(2 * cells + 1)
    return Axis(ordered[0], extent / cells, cells) if extent / cells else None


def is_level(one: complex, other: complex) -> bool:
    return abs((other - one).imag) < abs((other - one).real) * SAME_DIRECTION


def is_upright(one: complex, other: complex) -> bool:
    return is_level(one * 1j, other * 1j)


class Bounds(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def of(cls, points: Iterable[complex]) -> "Bounds":
        xs, ys = zip(*((point.real, point.imag) for point in points), strict=True)
        return cls(min(xs), min(ys), max(xs), max(ys))

    @property
    def size(self) -> tuple[float, float]:
        return self.right - self.left, self.bottom - self.top

    @property
    def area(self) -> float:
        return self.size[0] * self.size[1]

    @property
    def centre(self) -> complex:
        return complex(self.left + self.right, self.top + self.bottom) / 2

    def surrounds(self, other: "Bounds") -> bool:
        return self.left < other.left <= other.right < self.right and (
            self.top < other.top <= other.bottom < self.bottom
        )
