"""Paints shapes with smooth edges from signed distance fields, which are negative inside a shape."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
import pygame
from numpy.typing import NDArray

from game.look.themes import Colour

Field = NDArray[np.float64]
Point = tuple[float, float]


class Sheet:
    """A square of pixels whose coordinates run from -extent / 2 to extent / 2."""

    def __init__(self, pixels: int, extent: float = 1.0) -> None:
        pixels = max(1, pixels)  # In a tiny window, a share of a tile can round down to nothing.
        self.pixel = extent / pixels
        axis = (np.arange(pixels, dtype=np.float64) + 0.5) * self.pixel - extent / 2
        self.x = np.tile(axis, (pixels, 1))
        self.y = self.x.T.copy()
        # Red, green, blue and alpha, premultiplied. numpy is far quicker with each in a plane of its own.
        self._planes = np.zeros((4, pixels, pixels), np.float32)

    def circle(self, x: float, y: float, radius: float, y_scale: float = 1.0) -> Field:
        return np.sqrt((self.x[:1] - x) ** 2 + ((self.y[:, :1] - y) / y_scale) ** 2) - radius

    def box(self, half_width: float, half_height: float, radius: float, at: Point = (0, 0)) -> Field:
        x, y = np.abs(self.x - at[0]), np.abs(self.y - at[1])
        return corner(x - half_width, y - half_height, radius)

    def stroke(self, points: Sequence[Point], radius: float) -> Field:
        """A line with round ends through the points."""
        nearest = np.full_like(self.x, np.inf)  # squared, since np.hypot is slow
        for (ax, ay), (bx, by) in pairwise(points):
            x, y, dx, dy = self.x[:1] - ax, self.y[:, :1] - ay, bx - ax, by - ay
            along = np.clip((x * dx + y * dy) / (dx * dx + dy * dy), 0, 1)
            nearest = np.minimum(nearest, (x - dx * along) ** 2 + (y - dy * along) ** 2)
        return np.sqrt(nearest) - radius

    def polygon(self, points: Sequence[Point], rounding: float) -> Field:
        closed = [*points, points[0]]
        x, y, inside = self.x[:1], self.y[:, :1], np.zeros(self.x.shape, dtype=bool)
        for (ax, ay), (bx, by) in pairwise(closed):
            if ay != by:
                inside ^= ((ay > y) != (by > y)) & (x < ax + (y - ay) * (bx - ax) / (by - ay))
        return np.where(inside, -1.0, 1.0) * self.stroke(closed, 0) - rounding

    def paint(self, shape: Field, colour: Colour, opacity: float = 1.0, blur: float = 0.0) -> None:
        cover = (0.5 - shape.astype(np.float32) / max(self.pixel, blur)).clip(0, 1)
        change = np.array((*colour, 255), np.float32).reshape(4, 1, 1) - self._planes
        change *= opacity * cover
        self._planes += change

    def surface(self) -> pygame.Surface:
        planes = self._planes.copy()
        planes[:3] *= 255 / np.maximum(planes[3], 1e-6)
        pixels = planes.round().astype(np.uint8).transpose(1, 2, 0)
        return pygame.image.frombytes(pixels.tobytes(), self.x.shape, "RGBA").convert_alpha()


def corner(x: Field, y: Field, radius: float) -> Field:
    """The quarter of the plane where both x and y are negative, with its corner rounded."""
    x, y = x + radius, y + radius
    outside = np.sqrt(np.maximum(x, 0) ** 2 + np.maximum(y, 0) ** 2)
    distance: Field = outside + np.minimum(np.maximum(x, y), 0) - radius
    return distance


def outline(shape: Field, half_width: float) -> Field:
    return np.abs(shape) - half_width
