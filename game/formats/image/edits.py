"""Where a picture that Meiro exported no longer shows the maze that is stored in it."""

from collections.abc import Sequence
from itertools import product

import numpy as np

from game.core.maze import Maze, Tile, find
from game.core.tiles import FLOOR, GOAL, START, WALL
from game.formats.gaps import gaps_beside_ends
from game.formats.grid import OPPOSITE
from game.formats.image.pixels import IS_DARK, MIN_COLOUR_DISTANCE, SHADES, commonest_colour, flattened
from game.formats.image.reader import load_picture

TILE_PIXELS = 7
MIDDLE = TILE_PIXELS // 2
OFF_THE_ROUTE = (MIDDLE - 2, MIDDLE + 2)  # A mark reaches this far, and its letter and a solution do not.
PAPER = len(SHADES) - 1


def find_edits(rows: Sequence[str], png: bytes) -> dict[Tile, str]:
    """Each tile that is drawn otherwise, with what it is to be read as. An end that is gone is kept."""
    shades = next(flattened(load_picture(png)))
    middles = shades[MIDDLE::TILE_PIXELS, MIDDLE::TILE_PIXELS]
    stored = np.array([list(row) for row in rows])
    is_ink = IS_DARK
    if (stored == WALL).any() and not is_ink[middles[stored == WALL]].any():  # They may have been recoloured.
        ink = commonest_colour(middles[stored == WALL])
        is_ink = np.linalg.norm(SHADES - ink, axis=1) < MIN_COLOUR_DISTANCE
    drawn = is_ink[middles]
    differs = np.where(drawn, stored == FLOOR, stored == WALL)
    edits = {(row, column): OPPOSITE[rows[row][column]] for row, column in np.argwhere(differs).tolist()}
    ends = [tile for symbol in (START, GOAL) for tile in find(rows, symbol)]
    if edits and ends:  # `--gaps` opens these in the picture alone.
        plain = tuple(row.replace(START, FLOOR).replace(GOAL, FLOOR) for row in rows)
        for gap in gaps_beside_ends(Maze(plain, ends[0], tuple(ends[1:]))).values():
            edits.pop(gap, None)
    for row, column in ends:
        tile = shades[row * TILE_PIXELS :, column * TILE_PIXELS :]
        if all(tile[pixel] == PAPER for pixel in product(OFF_THE_ROUTE, repeat=2)):
            edits[row, column] = rows[row][column]
    return edits
