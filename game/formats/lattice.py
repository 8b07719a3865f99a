"""From the wall pixels of a picture to tiles. A grid is only believed if it explains the whole picture."""

from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.formats.ends import OUTER_WALL_SHARE

Mask = NDArray[np.bool_]

SAMPLED_LINES = 300
LEAST_TILES = 5
THIN_BELOW, THICK_ABOVE = 0.42, 0.66  # a wall's share of the way from one wall to the next
LEAST_RHYTHM = 0.6  # 1 if every wall begins exactly on the beat
# Shares: of the edges in the picture, of its wall pixels, and then of the tiles.
LEAST_EXPLAINED, LEAST_INSIDE = 0.95, 0.7
MOST_UNCLEAR, MOST_CROSSED, MOST_SOLID_CELLS, LEAST_WALL = 0.005, 0.004, 0.1, 0.15
ROOM_FOR_A_LETTER, SAFE_PITCH = 8, 7  # pixels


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


def find_tiling(pixels: Mask, is_crisp: bool) -> Tiling | None:
    """Evenly spaced walls at any scale or, in a picture without blur, any grid of whole pixels."""
    # The outer wall makes the first and last long lines. A caption in the margin makes none.
    rows = _between_long_lines(pixels.sum(axis=1))
    columns = _between_long_lines(pixels[rows].sum(axis=0))
    maze = pixels[rows, columns]
    if min(maze.shape) < LEAST_TILES or maze.sum() < LEAST_INSIDE * pixels.sum():
        return None
    tilings = []
    if (down := _rhythm(maze.T)) and (across := _rhythm(maze)):
        is_thin = down.share + across.share < 2 * THIN_BELOW
        tiling = tiling_of(pixels, down.bands(rows.start, is_thin), across.bands(columns.start, is_thin))
        if tiling.walls[1::2, 1::2].mean() <= MOST_SOLID_CELLS:
            tilings.append(tiling)
    if is_crisp and (tile := _whole_pixels(maze)):
        tilings.append(tiling_of(pixels, equal_bands(rows, tile), equal_bands(columns, tile)))
    return next(filter(_is_like_a_maze, tilings), None)


def tiling_of(pixels: Mask, down: Bands, across: Bands) -> Tiling:
    width = float(np.diff(across.edges).max())
    parts = (0.5,) if width < 5 else (0.3, 0.7) if down.lines is not None or width < 12 else (0.15, 0.85)
    samples = [pixels[np.ix_(down.at(y), across.at(x))] for y, x in product(parts, parts)]
    votes = np.array(samples).sum(axis=0, dtype=np.uint8)
    walls, unclear = votes * 2 > len(samples), (votes > 0) & (votes < len(samples))
    if down.lines is not None:
        walls[::2, ::2] = True
        if width >= ROOM_FOR_A_LETTER:
            walls[1::2, 1::2] &= ~unclear[1::2, 1::2]
            unclear[1::2, 1::2] &= unclear[1::2, 1::2].sum() > 2
    return Tiling(walls, down, across, int(unclear.sum()))


def outline(walls: Mask) -> Mask:
    return np.concatenate([walls[0], walls[-1], walls[1:-1, 0], walls[1:-1, -1]])


def _is_like_a_maze(tiling: Tiling) -> bool:
    """Unlike lettering, few of its walls meet corner to corner. Unlike a margin, its outer wall is slim."""
    walls = tiling.walls
    upper, lower = walls[:-1], walls[1:]
    crossed = (
        (upper[:, 1:] == lower[:, :-1]) & (upper[:, :-1] == lower[:, 1:]) & (upper[:, 1:] != lower[:, 1:])
    )
    return bool(
        min(walls.shape) >= LEAST_TILES
        and tiling.unclear <= MOST_UNCLEAR * walls.size
        and outline(walls).mean() >= OUTER_WALL_SHARE
        and not outline(walls[1:-1, 1:-1]).all()
        and walls.mean() > LEAST_WALL
        and crossed.sum() <= 1 + MOST_CROSSED * walls.size
    )


def _between_long_lines(counts: NDArray[np.intp]) -> slice:
    long = np.flatnonzero(counts * 2 >= counts.max())
    return slice(int(long[0]), int(long[-1]) + 1)


def _whole_pixels(maze: Mask) -> int:
    """The side of a tile, if the thinnest walls are one tile thick."""
    edges = [np.flatnonzero(np.diff(side, axis=1).any(axis=0)) + 1 for side in (maze, maze.T)]
    tile = int(np.gcd.reduce(np.concatenate([*edges, maze.shape])))
    tiles = maze[::tile, ::tile]
    is_thick = (tiles[1:, 1:] & tiles[:-1, 1:] & tiles[1:, :-1] & tiles[:-1, :-1]).sum() * 4 > tiles.sum()
    return 0 if is_thick and tile == 1 else tile


class _Rhythm(NamedTuple):
    """Where the walls stand along one side."""

    starts: NDArray[np.float64]
    thickness: float
    darkness: NDArray[np.intp]  # the wall pixels in each line

    @property
    def share(self) -> float:
        return float(self.thickness / (self.starts[1] - self.starts[0]))

    @property
    def edges(self) -> NDArray[np.float64]:
        return (
            np.column_stack([self.starts, self.starts + self.thickness]).ravel().clip(0, len(self.darkness))
        )

    def bands(self, offset: int, is_thin: bool) -> Bands:
        if not is_thin:
            return Bands(self.edges + offset)
        reach = [0, -1, 1] if self.starts[1] - self.starts[0] > 3 else [0]
        around = (Bands(self.edges).at(0.5)[::2, np.newaxis] + reach).clip(0, len(self.darkness) - 1)
        return Bands(
            self.edges + offset, around[np.arange(len(around)), self.darkness[around].argmax(axis=1)] + offset
        )


def _rhythm(maze: Mask) -> _Rhythm | None:
    """Walls begin at a steady beat, and end at the same beat a little later. A Fourier transform finds it."""
    length, sample = maze.shape[1], maze[:: max(1, len(maze) // SAMPLED_LINES) | 1]
    begins, ends = (
        (sample[:, 1:] & ~sample[:, :-1]).sum(axis=0),
        (sample[:, :-1] & ~sample[:, 1:]).sum(axis=0),
    )
    if not (begins.any() and ends.any()):
        return None
    size = 32 * length  # padded, to tell beats apart that differ by a small part of a cell
    strength = np.minimum(*(abs(np.fft.rfft(edges, size)) / edges.sum() for edges in (begins, ends)))
    strength[: 32 * 3 // 2] = 0
    strong = np.flatnonzero(strength >= max(LEAST_RHYTHM, 0.85 * strength.max()))
    if not len(strong):
        return None
    beat = strong[0] + int(strength[strong[0] : strong[0] + 32].argmax())  # the later ones are overtones
    pitch = size / beat
    whole = round(pitch)  # most pictures were never resized, and the transform is rough on a small one
    if all(len(set(np.flatnonzero(edges) % whole)) == 1 for edges in (begins, ends)):
        pitch = whole
    turns = np.exp(2j * np.pi * np.arange(1, length) / pitch)
    begin, end = (np.angle(edges @ turns) / (2 * np.pi) * pitch for edges in (begins, ends))
    thickness = (end - begin) % pitch
    first = (begin + pitch / 2) % pitch - pitch / 2
    cells = round((length - first - thickness) / pitch)
    rhythm = _Rhythm(first + pitch * np.arange(cells + 1), thickness, maze.sum(axis=0))
    # A thin outer wall may be thicker than the others, but no margin.
    spare = max(abs(first), abs(length - first - thickness - cells * pitch))
    if cells < 2 or rhythm.share > THICK_ABOVE or spare > max(pitch * 0.25, 0.4 * pitch - thickness):
        return None
    missed = np.zeros(len(begins))
    for edges, due in ((begins, begin), (ends, end)):
        off = abs((np.arange(1, length) - due + pitch / 2) % pitch - pitch / 2)
        missed += edges * (off > max(min(pitch / 4, 1.3), pitch / 10))
    return rhythm if missed.sum() <= (1 - LEAST_EXPLAINED) * (begins + ends).sum() else None
