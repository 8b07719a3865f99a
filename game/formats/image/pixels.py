"""Which part of a picture holds the maze, and which of its pixels may be wall."""

from collections.abc import Iterator
from itertools import permutations
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

# Finding the part of a picture that holds the maze.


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


# Deciding by colour which pixels of a picture may be wall.


# Colours are reduced to 32768 shades, so a colour test runs once per shade and not once per pixel.
BITS = 5  # for each of red, green and blue
SHADES = np.indices((2**BITS,) * 3).reshape(3, -1).T * (255 / (2**BITS - 1))
COUNTED_PARTS = 16  # Counting widens each pixel to eight bytes, so it is done a part at a time.
MAIN_COLOURS = 4  # These are the wall, the floor, a margin and a drawn solution.
# These are distances in RGB space. Closer colours are one colour that compression has spread.
MIN_COLOUR_DISTANCE = 100
TIGHT_TOLERANCE, USUAL_TOLERANCE, LOOSE_TOLERANCE = 40, 70, 110
# These are points on the line from the floor colour (0) to the wall colour (1).
WALL_FROM = 0.47  # It is under a half because a blurred thin line is only half as dark.
WALL_TO = 1.25  # Sharpening and compression make some pixels darker than the wall itself.
FAINT_WALL_FROM = 0.25  # A thin line that lies across two pixels gives each this much.
BLEND = (0.2, 0.8)  # A shade in this range is a mixture of the two, and not noise on one of them.
NOT_AN_END = (0.1, 0.9)  # A main colour in this range lies between two others, so it is their blur.
MAX_BLENDED_IF_SHARP = 0.001  # This share of the pixels allows for a smoothed caption.
SATURATED_ABOVE = 200  # A colour is saturated if its RGB channels differ by more than this.
# Blur makes many shades between wall and floor. If one shade has this share of those pixels, it is
# something that was drawn, such as a grey solution.
DRAWN_SHADE_SHARE = 0.85
IS_DARK = SHADES.max(axis=1) < 110  # This is true of an exported wall, and not of its floor, ends or route.

Shades = NDArray[np.uint16]
Colours = NDArray[np.floating]


class WallMask(NamedTuple):
    """The wall pixels of a picture, for one guess at the colours of wall and floor."""

    walls: Mask
    wall: Colours
    floor: Colours
    is_sharp: bool  # The picture has almost no blur.
    ink: NDArray[np.float64]  # For each shade: 0 for floor or any other colour, and 1 for wall.
    is_faint_wall: Mask  # For each shade, this tells whether a blurred thin wall could have it.

    @property
    def is_dark(self) -> bool:
        return bool(self.wall.sum() < self.floor.sum())


class Mixtures(NamedTuple):
    """Colours measured against the line between two other colours in RGB space.

    `along` runs from 0 at the first colour to 1 at the second, and `beside` is the distance from the line.
    """

    along: NDArray[np.float64]
    beside: NDArray[np.float64]

    def within(self, least: float, most: float, tolerance: float = USUAL_TOLERANCE) -> Mask:
        return np.asarray((self.along > least) & (self.along < most) & (self.beside < tolerance))


def flattened(image: Image.Image) -> Iterator[Shades]:
    """Yield the shade of each pixel. A transparent picture is tried on white and then on black."""
    if image.mode.startswith("I"):  # `convert` would clip 16-bit grey, so it is scaled here.
        image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
    if image.has_transparency_data:
        for colour in ("white", "black"):
            yield _shades_of(
                Image.alpha_composite(Image.new("RGBA", image.size, colour), image.convert("RGBA"))
            )
    else:
        yield _shades_of(image)


def _shades_of(image: Image.Image) -> Shades:
    shades = np.zeros(image.size[::-1], np.uint16)
    for band in image.convert("RGB").split():
        shades <<= BITS
        shades |= np.asarray(band) >> (8 - BITS)
    return shades


def wall_masks(shades: Shades) -> Iterator[WallMask]:
    """Yield a mask for each pair of main colours that could be wall and floor, the likeliest first."""
    counts = np.sum(
        [np.bincount(part.ravel(), minlength=len(SHADES)) for part in np.array_split(shades, COUNTED_PARTS)],
        0,
    )
    remaining, main = counts.copy(), list[Colours]()
    while remaining.any() and len(main) < MAIN_COLOURS:
        main.append(SHADES[remaining.argmax()])
        remaining[np.linalg.norm(SHADES - main[-1], axis=1) < MIN_COLOUR_DISTANCE] = 0
    pairs = list(permutations(main, 2))
    for wall, floor in sorted(pairs, key=_rank):
        if any(_mixtures(colour, *pair).within(*NOT_AN_END) for colour in (wall, floor) for pair in pairs):
            continue  # One of the two is only a blend of other colours.
        mixtures = _mixtures(SHADES, floor, wall)
        between = counts * mixtures.within(*BLEND)
        is_wall = mixtures.within(WALL_FROM, WALL_TO)
        is_faint_wall = is_wall | mixtures.within(FAINT_WALL_FROM, 1, TIGHT_TOLERANCE)
        ink = mixtures.along * mixtures.within(0, np.inf, LOOSE_TOLERANCE)
        if (
            between.max() > DRAWN_SHADE_SHARE * between.sum()
            and between.max() < counts[is_wall].sum() - between.max()
        ):
            drawn_shade = between.argmax()
            is_wall[drawn_shade] = is_faint_wall[drawn_shade] = False
            ink[drawn_shade] = between[drawn_shade] = 0
        is_sharp = between.sum() < MAX_BLENDED_IF_SHARP * shades.size
        yield WallMask(is_wall[shades], wall, floor, is_sharp, ink, is_faint_wall)


def commonest_colour(shades: Shades) -> Colours:
    return np.asarray(SHADES[np.bincount(shades).argmax()])


def is_blend_of(wall: Colours, floor: Colours) -> Mask:
    """Tell, for each shade, whether it is the wall, the floor or a mixture of the two."""
    return _mixtures(SHADES, floor, wall).within(1 - WALL_TO, WALL_TO, TIGHT_TOLERANCE)


def _rank(pair: tuple[Colours, ...]) -> tuple[bool, float, float]:
    """Rank saturated colours last, as they are usually a solution. Then prefer contrast and dark walls."""
    wall, floor = pair
    return (
        bool(np.ptp(pair, axis=1).max() > SATURATED_ABOVE),
        -float(np.linalg.norm(wall - floor)),
        float(wall.sum()),
    )


def _mixtures(colours: Colours, start: Colours, end: Colours) -> Mixtures:
    line = end - start
    along = (colours - start) @ line / (line @ line)
    return Mixtures(along, np.linalg.norm(colours - start - np.multiply.outer(along, line), axis=-1))
