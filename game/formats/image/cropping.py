"""Finding the part of a picture that holds the maze."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

Mask = NDArray[np.bool_]
Box = tuple[slice, slice]

MIN_SHARE_INSIDE = 0.7  # The box must hold this share of the wall pixels.
WIDEST_GAP = 0.35  # A gap in the outer wall takes up less than this share of a side.
LONG_LINE = 0.5  # The outer wall has at least this share of the wall pixels of the fullest line.
SAMPLED_LINES = 300  # More lines than this take longer, and show the same spacing.


def crops(pixels: Mask) -> Iterator[Box]:
    """Yield boxes that may hold the maze, the likeliest first.

    The maze may lie inside a margin, inside a frame, or inside a margin of the same colour as its walls.
    """
    if not (box := _within_long_lines(pixels)):
        return
    yield box
    maze = pixels[box]
    if maze.all() or not all(line.all() for line in (maze[0], maze[-1], maze[:, 0], maze[:, -1])):
        return
    floor = _span(maze.sum(axis=1) < maze.shape[1]), _span(maze.sum(axis=0) < len(maze))
    inside = maze[floor]
    edges = [1 - float(line.mean()) for line in (inside[0], inside[-1], inside[:, 0], inside[:, -1])]
    if min(edges) == 1 and (inner := _within_long_lines(inside)):
        yield _nested(box, _nested(floor, inner))
    elif min(edges) < WIDEST_GAP:
        # Cropping to the floor cut off the outer wall, except on sides where floor runs through a gap. Add
        # the wall back on the other sides.
        thickness = _usual_thickness(inside)
        top, bottom, left, right = (thickness if share >= WIDEST_GAP else 0 for share in edges)
        rows, columns = floor
        grown = (
            slice(max(0, rows.start - top), rows.stop + bottom),
            slice(max(0, columns.start - left), columns.stop + right),
        )
        yield _nested(box, grown)


def sample_rows(maze: Mask) -> Mask:
    """Return evenly spaced rows. The stride is odd, so that it meets both wall rows and cell rows."""
    return maze[:: len(maze) // SAMPLED_LINES | 1]


def _within_long_lines(pixels: Mask) -> Box | None:
    """Return the box between the first and last long lines of wall pixels, which are the outer wall.

    A caption in the margin has no long lines, so it is left out.
    """
    across = pixels.sum(axis=1)
    rows = _span(across >= LONG_LINE * across.max())
    down = pixels[rows].sum(axis=0)
    columns = _span(down >= LONG_LINE * down.max())
    return (rows, columns) if down[columns].sum() > MIN_SHARE_INSIDE * across.sum() else None


def _span(chosen: Mask) -> slice:
    found = np.flatnonzero(chosen)
    return slice(int(found[0]), int(found[-1]) + 1)


def _nested(outer: Box, inner: Box) -> Box:
    """Convert `inner`, which is relative to `outer`, to the coordinates that `outer` uses."""
    rows, columns = (
        slice(a.start + b.start, min(a.stop, a.start + b.stop)) for a, b in zip(outer, inner, strict=True)
    )
    return rows, columns


def _usual_thickness(maze: Mask) -> int:
    runs = np.diff(np.flatnonzero(np.diff(np.pad(sample_rows(maze), ((0, 0), (1, 1))), axis=1)))[::2]
    return int(np.bincount(runs, minlength=1).argmax())
