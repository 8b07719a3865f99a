"""Telling whether the walls of a picture may have been misread."""

import numpy as np

from game.formats.image.colours import Shades, WallMask
from game.formats.image.marks import Marks, ends_among
from game.formats.image.tiling import Tiling

# These sizes are in pixels.
SAFE_PITCH = 7  # Resizing moves an edge by a pixel, which can be a whole wall at a smaller pitch.
BOLD_WALL, WIDE_CELL = 2, 10  # Blur can change the colour in the middle of anything narrower.
MAX_DRIFT = 0.9  # Walls that drift further from a whole number of pixels apart have been resized.


def is_doubtful(tiling: Tiling, mask: WallMask, shades: Shades, marks: Marks) -> bool:
    pitch = np.diff(tiling.across.edges[::2]).mean()
    may_have_lost_a_wall = _was_resized(tiling) and (pitch < SAFE_PITCH or _lacks_a_line(tiling))
    return bool(tiling.unclear or may_have_lost_a_wall or _is_blurred(tiling, mask, shades, marks))


def _was_resized(tiling: Tiling) -> bool:
    return any(
        np.ptp(edges - np.arange(len(edges)) * round(edges[1] - edges[0])) > MAX_DRIFT
        for edges in (tiling.across.edges[::2], tiling.down.edges[::2])
    )


def _lacks_a_line(tiling: Tiling) -> bool:
    """Shrinking without smoothing drops whole rows of pixels, and with them every thin wall in that row."""
    walls = tiling.walls
    return tiling.is_thin and not (walls[::2, 1::2].any(axis=1).all() and walls[1::2, ::2].any(axis=0).all())


def _is_blurred(tiling: Tiling, mask: WallMask, shades: Shades, marks: Marks) -> bool:
    """Tell whether the tiles are narrow, and the middle of one is neither clearly wall nor clearly floor."""
    widths = np.diff(tiling.across.edges)
    if widths[::2].mean() >= BOLD_WALL and widths[1::2].mean() >= WIDE_CELL:
        return False
    found = mask.is_borderline[tiling.sampled(shades)]
    if tiling.is_thin:  # Skip the posts, which are always wall, and the cells, which may hold a letter.
        found[::2, ::2] = found[1::2, 1::2] = False
    if ends := ends_among(marks):
        for hue in ends:
            found &= ~marks[hue]
    return bool(found.any())
