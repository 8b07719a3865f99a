"""Fitting a grid of tiles to the wall pixels of a picture. A grid must fit the whole picture."""

from collections.abc import Iterator
from itertools import islice, product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.formats.image.cropping import Box, Mask, crops
from game.formats.image.wall_spacing import WallSpacing, count_tiles, find_wall_spacing
from game.formats.raw_grid import OUTER_WALL_SHARE

MIN_TILES = 5
# Walls are thin if their thickness is under this share of the pitch, the distance between walls.
THIN_BELOW = 0.42
# These limits are shares of the tiles.
MAX_UNCLEAR, MAX_DIAGONAL, MAX_SOLID_CELLS, MIN_WALL = 0.005, 0.004, 0.1, 0.15
ROOM_FOR_A_LETTER, SAFE_PITCH, BOLD_WALL, WIDE_CELL = 8, 7, 2, 10  # These sizes are in pixels.


class Bands(NamedTuple):
    """The pixel positions at which one axis of a picture is divided into tiles."""

    edges: NDArray[np.float64]
    # For thin walls, this is the pixel on which each wall is strongest.
    lines: NDArray[np.intp] | None = None

    def at(self, part: float) -> NDArray[np.intp]:
        """Return, for each tile, the pixel that lies the fraction `part` of the way through it."""
        pixels = (self.edges[:-1] + part * np.diff(self.edges)).astype(np.intp)
        if self.lines is not None:
            pixels[::2] = self.lines
        return pixels


class Tiling(NamedTuple):
    """A grid laid over a picture, and which of its tiles are wall."""

    walls: Mask
    down: Bands
    across: Bands
    unclear: int  # This counts the tiles that are only partly wall.

    @property
    def is_thin(self) -> bool:
        return self.down.lines is not None

    @property
    def gaps(self) -> int:
        return int((~border_mask(self.walls)).sum())

    @property
    def is_regular(self) -> bool:
        """Whether wall posts and open cells alternate, as they do in nearly every maze."""
        return bool(self.walls[::2, ::2].mean() > 0.9 and self.walls[1::2, 1::2].mean() <= MAX_SOLID_CELLS)

    @property
    def is_frame(self) -> bool:
        return not border_mask(self.walls[1:-1, 1:-1]).any()

    @property
    def has_tiny_tiles(self) -> bool:
        """Whether the tiles are so small that blur can change the colour in the middle of one."""
        widths = np.diff(self.across.edges)
        return bool(widths[::2].mean() < BOLD_WALL or widths[1::2].mean() < WIDE_CELL)

    @property
    def is_doubtful(self) -> bool:
        """Some tiles are partly wall, or the picture was resized so small that a wall may have slipped."""
        edges = self.across.edges[::2]
        pitch, drift = (
            np.diff(edges).mean(),
            np.ptp(edges - np.arange(len(edges)) * round(edges[1] - edges[0])),
        )
        return bool(self.unclear or (pitch < SAFE_PITCH and drift > 0.9))


def equal_bands(part: slice, tile: int) -> Bands:
    return Bands(np.arange(part.start, part.stop + 1, tile, dtype=float))


def find_tilings(pixels: Mask, is_sharp: bool) -> Iterator[Tiling]:
    for box in crops(pixels):
        if min(pixels[box].shape) >= MIN_TILES:
            yield from islice(filter(_is_like_a_maze, _candidate_tilings(pixels, box, is_sharp)), 1)


def _candidate_tilings(pixels: Mask, box: Box, is_sharp: bool) -> Iterator[Tiling]:
    """Try three kinds of grid: evenly spaced walls, tiles of a whole number of pixels, and resized tiles."""
    maze, (rows, columns) = pixels[box], box
    if (down := find_wall_spacing(maze.T)) and (across := find_wall_spacing(maze)):
        is_thin = down.wall_share + across.wall_share < 2 * THIN_BELOW
        tiling = tiling_of(
            pixels, _bands(down, rows.start, is_thin), _bands(across, columns.start, is_thin), is_sharp
        )
        if tiling.walls[1::2, 1::2].mean() <= MAX_SOLID_CELLS:
            yield tiling
    if is_sharp and (tile := _exact_tile_size(maze)):
        yield tiling_of(pixels, equal_bands(rows, tile), equal_bands(columns, tile))
    if (height := count_tiles(maze.T)) and (width := count_tiles(maze)):
        edges = (
            np.linspace(rows.start, rows.stop, height + 1),
            np.linspace(columns.start, columns.stop, width + 1),
        )
        yield tiling_of(pixels, Bands(edges[0]), Bands(edges[1]), is_sharp)


def _bands(spacing: WallSpacing, offset: int, is_thin: bool) -> Bands:
    if not is_thin:
        return Bands(spacing.edges + offset)
    reach = [0, -1, 1] if spacing.starts[1] - spacing.starts[0] > 3 else [0]
    around = (Bands(spacing.edges).at(0.5)[::2, np.newaxis] + reach).clip(0, len(spacing.wall_pixels) - 1)
    return Bands(
        spacing.edges + offset,
        around[np.arange(len(around)), spacing.wall_pixels[around].argmax(axis=1)] + offset,
    )


def tiling_of(pixels: Mask, down: Bands, across: Bands, is_sharp: bool = True) -> Tiling:
    width = float(np.diff(across.edges).max())
    # Sample each tile at four points, or at its centre if it is tiny. The points lie closer together where
    # the tile's edges are less certain.
    reach = 0.2 if down.lines is not None else 0.1 if width < 12 or not is_sharp else 0.35
    parts = (0.5,) if width < 5 else (0.5 - reach, 0.5 + reach)
    samples = [pixels[np.ix_(down.at(y), across.at(x))] for y, x in product(parts, parts)]
    votes = np.array(samples).sum(axis=0, dtype=np.uint8)
    walls, unclear = votes * 2 > len(samples), (votes > 0) & (votes < len(samples))
    if down.lines is not None:
        walls[::2, ::2] = True
        if width >= ROOM_FOR_A_LETTER:
            walls[1::2, 1::2] &= ~unclear[1::2, 1::2]
            unclear[1::2, 1::2] &= unclear[1::2, 1::2].sum() > 2
    return Tiling(walls, down, across, int(unclear.sum()))


def border_mask(walls: Mask) -> Mask:
    return np.concatenate([walls[0], walls[-1], walls[1:-1, 0], walls[1:-1, -1]])


def _is_like_a_maze(tiling: Tiling) -> bool:
    """Reject grids that fit something other than a maze.

    Lettering has many walls that touch only diagonally, and a margin makes an outer wall that is more than
    one tile thick.
    """
    walls = tiling.walls
    upper, lower = walls[:-1], walls[1:]
    diagonal = (
        (upper[:, 1:] == lower[:, :-1]) & (upper[:, :-1] == lower[:, 1:]) & (upper[:, 1:] != lower[:, 1:])
    )
    return bool(
        min(walls.shape) >= MIN_TILES
        and tiling.unclear <= MAX_UNCLEAR * walls.size
        and border_mask(walls).mean() >= OUTER_WALL_SHARE
        and not border_mask(walls[1:-1, 1:-1]).all()
        and walls.mean() > MIN_WALL
        and diagonal.sum() <= 1 + MAX_DIAGONAL * walls.size
    )


def _exact_tile_size(maze: Mask) -> int:
    """Return the largest tile size that every edge is aligned to.

    Return 0 if that is one pixel but the walls are thicker, since the picture was then probably resized.
    """
    edges = [np.flatnonzero(np.diff(side, axis=1).any(axis=0)) + 1 for side in (maze, maze.T)]
    tile = int(np.gcd.reduce(np.concatenate([*edges, maze.shape])))
    tiles = maze[::tile, ::tile]
    is_thick = (tiles[1:, 1:] & tiles[:-1, 1:] & tiles[1:, :-1] & tiles[:-1, :-1]).sum() * 4 > tiles.sum()
    return 0 if is_thick and tile == 1 else tile
