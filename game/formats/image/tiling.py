"""Fitting a grid of tiles to the wall pixels of a picture. A grid must fit the whole picture."""

from collections.abc import Iterator
from itertools import islice, product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.formats.grid import OUTER_WALL_SHARE
from game.formats.image.cropping import Box, Mask, crops
from game.formats.image.wall_spacing import WallSpacing, count_tiles, find_wall_spacing, square_spacing

MIN_TILES = 5  # This is two cells with their walls.
# Walls are thin if their thickness is under this share of the pitch, the distance between walls.
THIN_BELOW = 0.42
# These limits are shares of the tiles. Past them, a grid has been fitted to something other than a maze.
MAX_UNCLEAR, MAX_DIAGONAL, MAX_SOLID_CELLS, MIN_WALL, MAX_WALL = 0.005, 0.004, 0.1, 0.15, 0.9
MIN_POSTS = 0.9  # Loops remove a few of the posts where walls meet, but leave this share.
MAX_SOLID_BLOCKS = 0.25  # Walls are thicker than a tile if more than this share of them begin a 2×2 block.
MAX_LETTERS = 2  # Cells may hold a letter for the start and one for the goal.
MAX_SHIFT = 1 / 8  # Rounded coordinates may put a thin wall this share of the pitch from its place.
# These sizes are in pixels.
ROOM_FOR_A_LETTER = 8
ROOM_TO_SHIFT = 3  # At a smaller pitch, the pixel beside a wall's middle is already the cell's middle.
ROOM_FOR_FOUR_POINTS, ROOM_FOR_CORNERS = 5, 12  # A smaller tile has no pixels to spare at its edges.
# A tile is sampled this share of its width from its middle: further out where its edges are more certain.
MIDDLE = 0.5
BLURRED_REACH, THIN_REACH, SHARP_REACH = 0.1, 0.2, 0.35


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
        return bool(
            self.walls[::2, ::2].mean() > MIN_POSTS and self.walls[1::2, 1::2].mean() <= MAX_SOLID_CELLS
        )

    @property
    def is_frame(self) -> bool:
        return not border_mask(self.walls[1:-1, 1:-1]).any()

    @property
    def stretch(self) -> float:
        """How many times as long as wide the cells are."""
        pitches = [np.diff(bands.edges).mean() for bands in (self.down, self.across)]
        return float(max(pitches) / min(pitches))

    def sampled(self, shades: NDArray[np.uint16], part: float = MIDDLE) -> NDArray[np.uint16]:
        """Return the shade of each tile, the fraction `part` of the way along its diagonal."""
        return shades[np.ix_(self.down.at(part), self.across.at(part))]


def equal_bands(part: slice, tile: int) -> Bands:
    return Bands(np.arange(part.start, part.stop + 1, tile, dtype=float))


def find_tilings(pixels: Mask, is_sharp: bool) -> Iterator[Tiling]:
    for box in crops(pixels):
        if min(pixels[box].shape) >= MIN_TILES:
            yield from islice(filter(_is_like_a_maze, _candidate_tilings(pixels, box, is_sharp)), 1)


def _candidate_tilings(pixels: Mask, box: Box, is_sharp: bool) -> Iterator[Tiling]:
    """Try three kinds of grid: evenly spaced walls, tiles of a whole number of pixels, and resized tiles."""
    maze, (rows, columns) = pixels[box], box
    down, across = find_wall_spacing(maze.T), find_wall_spacing(maze)
    down, across = square_spacing(maze.T, across) or down, square_spacing(maze, down) or across
    if down and across:
        is_thin = down.wall_share + across.wall_share < 2 * THIN_BELOW
        tiling = tiling_of(
            pixels, _bands(down, rows.start, is_thin), _bands(across, columns.start, is_thin), is_sharp
        )
        if tiling.walls[1::2, 1::2].mean() <= MAX_SOLID_CELLS:
            yield tiling
    if is_sharp and (tile := exact_tile_size(maze)):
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
    pitch = spacing.starts[1] - spacing.starts[0]
    middles = Bands(spacing.edges).at(MIDDLE)[::2]
    lines = _strongest_near(middles, spacing, 1 if pitch > ROOM_TO_SHIFT else 0)
    further = _strongest_near(middles, spacing, int(MAX_SHIFT * pitch))
    finds_a_wall = spacing.wall_pixels[further] > spacing.wall_pixels[lines] + pitch / 2
    return Bands(spacing.edges + offset, np.where(finds_a_wall, further, lines) + offset)


def _strongest_near(middles: NDArray[np.intp], spacing: WallSpacing, reach: int) -> NDArray[np.intp]:
    shifts = sorted(range(-reach, reach + 1), key=abs)
    around = (middles[:, np.newaxis] + shifts).clip(0, len(spacing.wall_pixels) - 1)
    return np.asarray(around[np.arange(len(around)), spacing.wall_pixels[around].argmax(axis=1)])


def tiling_of(pixels: Mask, down: Bands, across: Bands, is_sharp: bool = True) -> Tiling:
    width = float(np.diff(across.edges).max())
    reach = SHARP_REACH if is_sharp and width >= ROOM_FOR_CORNERS else BLURRED_REACH
    reach = reach if down.lines is None else THIN_REACH
    parts = (MIDDLE,) if width < ROOM_FOR_FOUR_POINTS else (MIDDLE - reach, MIDDLE + reach)
    samples = [pixels[np.ix_(down.at(y), across.at(x))] for y, x in product(parts, parts)]
    votes = np.array(samples).sum(axis=0, dtype=np.uint8)
    walls, unclear = votes * 2 > len(samples), (votes > 0) & (votes < len(samples))
    if down.lines is not None:
        walls[::2, ::2] = True
        if width >= ROOM_FOR_A_LETTER:
            walls[1::2, 1::2] &= ~unclear[1::2, 1::2]
            if unclear[1::2, 1::2].sum() <= MAX_LETTERS:
                unclear[1::2, 1::2] = False
    return Tiling(walls, down, across, int(unclear.sum()))


def border_mask(walls: Mask) -> Mask:
    return np.concatenate([walls[0], walls[-1], walls[1:-1, 0], walls[1:-1, -1]])


def _is_like_a_maze(tiling: Tiling) -> bool:
    """Reject grids that fit something other than a maze.

    Lettering has many walls that touch only diagonally, and a margin makes an outer wall that is more than
    one tile thick.
    """
    walls = tiling.walls
    if tiling.is_thin and not (walls[2:-1:2, 1::2].any() or walls[1::2, 2:-1:2].any()):
        return False  # With no inner wall, it is an empty box.
    upper, lower = walls[:-1], walls[1:]
    diagonal = (
        (upper[:, 1:] == lower[:, :-1]) & (upper[:, :-1] == lower[:, 1:]) & (upper[:, 1:] != lower[:, 1:])
    )
    return bool(
        min(walls.shape) >= MIN_TILES
        and tiling.unclear <= MAX_UNCLEAR * walls.size
        and border_mask(walls).mean() >= OUTER_WALL_SHARE
        and not border_mask(walls[1:-1, 1:-1]).all()
        and MIN_WALL < walls.mean() < MAX_WALL
        and diagonal.sum() <= 1 + MAX_DIAGONAL * walls.size
    )


def exact_tile_size(maze: Mask) -> int:
    """Return the largest tile size that every edge is aligned to.

    Return 0 if that is one pixel but the walls are thicker, since the picture was then probably resized.
    """
    edges = [np.flatnonzero(np.diff(side, axis=1).any(axis=0)) + 1 for side in (maze, maze.T)]
    tile = int(np.gcd.reduce(np.concatenate([*edges, maze.shape])))
    tiles = maze[::tile, ::tile]
    blocks = tiles[1:, 1:] & tiles[:-1, 1:] & tiles[1:, :-1] & tiles[:-1, :-1]
    return 0 if tile == 1 and blocks.sum() > MAX_SOLID_BLOCKS * tiles.sum() else tile
