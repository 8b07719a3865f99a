"""From the wall pixels of a picture to tiles. A grid is only believed if it explains the whole picture."""

from collections.abc import Iterator
from itertools import islice, product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.formats.image.cropping import Box, Mask, crops
from game.formats.image.wall_spacing import WallSpacing, count_tiles, find_wall_spacing
from game.formats.raw_grid import OUTER_WALL_SHARE

MIN_TILES = 5
THIN_BELOW = 0.42  # a wall's share of the way from one wall to the next
# Shares of the tiles.
MAX_UNCLEAR, MAX_DIAGONAL, MAX_SOLID_CELLS, MIN_WALL = 0.005, 0.004, 0.1, 0.15
ROOM_FOR_A_LETTER, SAFE_PITCH, BOLD_WALL, WIDE_CELL = 8, 7, 2, 10  # pixels


class Bands(NamedTuple):
    """One side of a picture, cut into tiles."""

    edges: NDArray[np.float64]
    lines: NDArray[np.intp] | None = None  # with thin walls: the pixel on which each is darkest

    def at(self, part: float) -> NDArray[np.intp]:
        """For each tile, the pixel that lies so far into it."""
        pixels = (self.edges[:-1] + part * np.diff(self.edges)).astype(np.intp)
        if self.lines is not None:
            pixels[::2] = self.lines
        return pixels


class Tiling(NamedTuple):
    walls: Mask
    down: Bands
    across: Bands
    unclear: int  # tiles that are partly wall

    @property
    def is_thin(self) -> bool:
        return self.down.lines is not None

    @property
    def gaps(self) -> int:
        return int((~border_mask(self.walls)).sum())

    @property
    def is_regular(self) -> bool:
        """Cells and pillars take turns, as in nearly every maze."""
        return bool(self.walls[::2, ::2].mean() > 0.9 and self.walls[1::2, 1::2].mean() <= MAX_SOLID_CELLS)

    @property
    def is_frame(self) -> bool:
        return not border_mask(self.walls[1:-1, 1:-1]).any()

    @property
    def has_tiny_tiles(self) -> bool:
        """Drawn so small that blur can change the colour in the middle of a tile."""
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
    """As cells between evenly spaced walls, as any grid of whole pixels, and as any grid of larger tiles."""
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
    # Each tile is looked at in four places, as far apart as its edges can be trusted.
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
    """Unlike lettering, few of its walls meet corner to corner. Unlike a margin, its outer wall is slim."""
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
    """The side of a tile, if the thinnest walls are one tile thick."""
    edges = [np.flatnonzero(np.diff(side, axis=1).any(axis=0)) + 1 for side in (maze, maze.T)]
    tile = int(np.gcd.reduce(np.concatenate([*edges, maze.shape])))
    tiles = maze[::tile, ::tile]
    is_thick = (tiles[1:, 1:] & tiles[:-1, 1:] & tiles[1:, :-1] & tiles[:-1, :-1]).sum() * 4 > tiles.sum()
    return 0 if is_thick and tile == 1 else tile
