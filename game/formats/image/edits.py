"""Where a picture that Meiro exported no longer shows the maze that is stored in it."""

from collections.abc import Sequence

import numpy as np

from game.core.maze import Maze, Tile, find
from game.core.tiles import FLOOR, GOAL, START, WALL
from game.formats.gaps import gaps_beside_ends
from game.formats.grid import OPPOSITE
from game.formats.image.pixels import IS_DARK, MIN_COLOUR_DISTANCE, SHADES, commonest_colour, flattened
from game.formats.image.reader import GREEN, HUES, RED, load_picture

TILE_PIXELS = 7
MIDDLE = TILE_PIXELS // 2
CORNERS = slice(1, -1, TILE_PIXELS - 3)  # A mark reaches these pixels, and a solution does not.


def find_edits(rows: Sequence[str], png: bytes) -> dict[Tile, str]:
    """Each tile that is drawn otherwise, with what it is to be read as. The ends are kept as they were."""
    stored = np.array([list(row) for row in rows])
    shades = next(flattened(load_picture(png)))
    tiles = shades.reshape(len(rows), TILE_PIXELS, -1, TILE_PIXELS).swapaxes(1, 2)
    middles, insides = tiles[:, :, MIDDLE, MIDDLE], tiles[:, :, 1:-1, 1:-1]
    is_wall, is_floor, is_ink = stored == WALL, stored == FLOOR, IS_DARK
    if is_wall.any() and not is_ink[middles[is_wall]].any():  # They may have been recoloured.
        is_ink = np.linalg.norm(SHADES - commonest_colour(middles[is_wall]), axis=1) < MIN_COLOUR_DISTANCE
    differs = (is_wall & ~is_ink[middles]) | (is_floor & is_ink[insides].any(axis=(2, 3)))
    edits = {(row, column): OPPOSITE[rows[row][column]] for row, column in np.argwhere(differs).tolist()}

    corners = tiles[:, :, CORNERS, CORNERS]
    is_marked = (HUES[GREEN] | HUES[RED])[corners].sum(axis=(2, 3)) > 1
    ends = [tile for symbol in (START, GOAL) for tile in find(rows, symbol)]
    moved = [end for end in ends if not is_marked[end]]
    moved += [(row, column) for row, column in np.argwhere(is_marked & is_floor & ~differs).tolist()]
    if edits and ends:  # `--gaps` opens these in the picture alone.
        plain = tuple(row.replace(START, FLOOR).replace(GOAL, FLOOR) for row in rows)
        for gap in gaps_beside_ends(Maze(plain, ends[0], tuple(ends[1:]))).values():
            edits.pop(gap, None)
    return edits | {(row, column): rows[row][column] for row, column in moved}
