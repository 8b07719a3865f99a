"""Where in a picture the maze is."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

Mask = NDArray[np.bool_]
Box = tuple[slice, slice]

MIN_SHARE_INSIDE = 0.7  # of the wall pixels
WIDEST_GAP = 0.35  # of a side
SAMPLED_LINES = 300


def crops(pixels: Mask) -> Iterator[Box]:
    """The likeliest first: inside a margin, inside a frame, and inside a margin of the walls' own colour."""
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
        # A side with a gap reaches as far as the floor does. The others need their wall back.
        top, bottom, left, right = (_usual_thickness(inside) * (share >= WIDEST_GAP) for share in edges)
        rows, columns = floor
        grown = (
            slice(max(0, rows.start - top), rows.stop + bottom),
            slice(max(0, columns.start - left), columns.stop + right),
        )
        yield _nested(box, grown)


def sample_rows(maze: Mask) -> Mask:
    """Some of its rows. The stride is odd, so that it meets rows of both kinds."""
    return maze[:: len(maze) // SAMPLED_LINES | 1]


def _within_long_lines(pixels: Mask) -> Box | None:
    """The outer wall makes the first and last long lines. A caption in the margin makes none."""
    across = pixels.sum(axis=1)
    rows = _span(across * 2 >= across.max())
    down = pixels[rows].sum(axis=0)
    columns = _span(down * 2 >= down.max())
    return (rows, columns) if down[columns].sum() > MIN_SHARE_INSIDE * across.sum() else None


def _span(chosen: Mask) -> slice:
    found = np.flatnonzero(chosen)
    return slice(int(found[0]), int(found[-1]) + 1)


def _nested(outer: Box, inner: Box) -> Box:
    rows, columns = (
        slice(a.start + b.start, min(a.stop, a.start + b.stop)) for a, b in zip(outer, inner, strict=True)
    )
    return rows, columns


def _usual_thickness(maze: Mask) -> int:
    runs = np.diff(np.flatnonzero(np.diff(np.pad(sample_rows(maze), ((0, 0), (1, 1))), axis=1)))[::2]
    return int(np.bincount(runs, minlength=1).argmax())
