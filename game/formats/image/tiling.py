"""From wall pixels to tiles."""

from collections.abc import Iterator
from itertools import islice, product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.formats.grid import OUTER_WALL_SHARE
from game.formats.image.pixels import Box, Mask, crops, sample_rows

# Measuring how far apart the walls of a picture are, from the edges between wall and floor.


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


# Fitting a grid of tiles to the wall pixels of a picture. A grid must fit the whole picture.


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
