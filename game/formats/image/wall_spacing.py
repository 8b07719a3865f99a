"""Measuring how far apart the walls of a picture are, from the edges between wall and floor."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.formats.image.cropping import Mask, sample_rows

THICK_ABOVE = 0.66  # If walls take up more of the pitch than this, they are really the floor.
MIN_PERIODICITY, MIN_TILE_FIT = 0.6, 0.7  # Both scores are 1 if every edge lies exactly on the grid.
MIN_EDGES_ON_GRID = 0.8  # This share of the edges must lie close to the grid.
SMALLEST_TILE = 3  # This is in pixels. Smaller tiles would fit any picture.
MIN_CELLS = 2  # One cell has only its two outer walls, which show no period.
PADDING = 32  # Zero-padding to this many times the length separates periods that differ very little.
RIVAL_PEAK = 0.85  # Harmonics are about as strong as the true period, so this share of the best will do.
# An edge is close to the grid within this many pixels: one for resizing, and a little for the fit.
PIXEL_SLACK = 1.3
# These are shares of the pitch. Edges at random would fall within a quarter of it half the time.
MAX_SLACK, MIN_SLACK = 1 / 4, 1 / 6
MAX_OUTER_WALL = 0.4  # Thin walls may have a bolder outer wall, up to this share of the pitch.


class WallSpacing(NamedTuple):
    """The positions and thickness of the walls along one axis, in pixels."""

    starts: NDArray[np.float64]
    thickness: float
    wall_pixels: NDArray[np.intp]  # This counts the wall pixels at each position along the axis.

    @property
    def wall_share(self) -> float:
        """The thickness of a wall as a share of the pitch, the distance from one wall to the next."""
        return float(self.thickness / (self.starts[1] - self.starts[0]))

    @property
    def edges(self) -> NDArray[np.float64]:
        return (
            np.column_stack([self.starts, self.starts + self.thickness])
            .ravel()
            .clip(0, len(self.wall_pixels))
        )


def find_wall_spacing(maze: Mask) -> WallSpacing | None:
    """Find evenly spaced walls from left to right, or return None.

    The left edges of the walls repeat with a fixed period, and so do the right edges. A Fourier transform
    finds that period, and the phase difference between the two gives the thickness.
    """
    length, sample = maze.shape[1], sample_rows(maze)
    begins, ends = (
        (sample[:, 1:] & ~sample[:, :-1]).sum(axis=0),
        (sample[:, :-1] & ~sample[:, 1:]).sum(axis=0),
    )
    if not (begins.any() and ends.any()):
        return None
    size = PADDING * length
    strength = np.minimum(*(abs(np.fft.rfft(edges, size)) / edges.sum() for edges in (begins, ends)))
    strength[: PADDING * MIN_CELLS - PADDING // 2] = 0
    strong = np.flatnonzero(strength >= max(MIN_PERIODICITY, RIVAL_PEAK * strength.max()))
    if not len(strong):
        return None
    # Take the first peak, because the later ones are its harmonics.
    frequency = strong[0] + int(strength[strong[0] : strong[0] + PADDING].argmax())
    pitch = size / frequency
    # Prefer a whole number of pixels: most pictures were never resized, and the transform is imprecise on a
    # small one.
    whole = round(pitch)
    if all(len(set(np.flatnonzero(edges) % whole)) == 1 for edges in (begins, ends)):
        pitch = whole
    phasors = np.exp(2j * np.pi * np.arange(1, length) / pitch)
    begin, end = (np.angle(edges @ phasors) / (2 * np.pi) * pitch for edges in (begins, ends))
    thickness = (end - begin) % pitch
    first = (begin + pitch / 2) % pitch - pitch / 2
    cells = round((length - first - thickness) / pitch)
    spacing = WallSpacing(first + pitch * np.arange(cells + 1), thickness, maze.sum(axis=0))
    # The outer wall may be a little thicker than the others, but not so thick that it is a margin.
    leftover = max(abs(first), abs(length - first - thickness - cells * pitch))
    is_margin = leftover > max(MAX_SLACK * pitch, MAX_OUTER_WALL * pitch - thickness)
    if cells < MIN_CELLS or spacing.wall_share > THICK_ABOVE or is_margin:
        return None
    missed = np.zeros(len(begins))
    for edges, phase in ((begins, begin), (ends, end)):
        off = abs((np.arange(1, length) - phase + pitch / 2) % pitch - pitch / 2)
        missed += edges * (off > np.clip(PIXEL_SLACK, MIN_SLACK * pitch, MAX_SLACK * pitch))
    return spacing if missed.sum() <= (1 - MIN_EDGES_ON_GRID) * (begins + ends).sum() else None


def square_spacing(maze: Mask, down: WallSpacing | None) -> WallSpacing | None:
    """A maze with no upright inner wall shows no period from left to right, so take its cells as square."""
    if down is None:
        return None
    pitch, length = down.starts[1] - down.starts[0], maze.shape[1]
    middles = (down.starts[:-1] + (pitch + down.thickness) / 2).astype(np.intp)
    outer = round((pitch + down.thickness) / 2)
    cells = round((length - down.thickness) / pitch)
    leftover = length - down.thickness - cells * pitch
    if maze[middles, outer:-outer].any() or cells < MIN_CELLS or abs(leftover) > MIN_SLACK * pitch:
        return None
    return WallSpacing(np.linspace(0, length - down.thickness, cells + 1), down.thickness, maze.sum(axis=0))


def count_tiles(maze: Mask) -> int:
    """Return the smallest number of equal tiles whose borders line up with the edges, or 0 if none does."""
    length, edges = maze.shape[1], np.concatenate([[0], np.diff(sample_rows(maze), axis=1).sum(axis=0)])
    fit = np.fft.rfft(edges).real[: length // SMALLEST_TILE + 1] / max(1, edges.sum())
    count = 1 + int(np.argmax(fit[1:] >= MIN_TILE_FIT))
    tile = length / count
    off = abs((np.arange(length) + tile / 2) % tile - tile / 2)
    edges_fit = edges[off <= max(PIXEL_SLACK, MAX_SLACK * tile)].sum() >= MIN_EDGES_ON_GRID * edges.sum()
    return count if fit[count] >= MIN_TILE_FIT and edges_fit else 0
