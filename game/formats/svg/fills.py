"""The filled shapes of an SVG: rectangles that are tiles or thin walls, and marks for the ends."""

import re
from collections import Counter
from itertools import pairwise

from game.core.maze import Tile
from game.core.messages import Message
from game.core.tiles import FLOOR, GOAL, START, WALL
from game.formats.grid import Grid, in_grid
from game.formats.svg.lattice import TOLERANCE, Axis, Bounds, fit_axis, is_level, is_upright
from game.formats.svg.shapes import Shape

# In a grid of tiles, nearly every line has an edge on it. Thin walls leave a third of them or more bare.
USED_LINES_SHARE = 0.8
THIN = 0.5  # A thin wall is at most this share as thick as it is long.
CLEAR_HUE = 60  # A colour is red, green or blue if that channel exceeds the other two by this much.


def is_rectangle(shape: Shape) -> bool:
    sides = [pair for pair in pairwise([*shape.points, shape.points[0]]) if pair[0] != pair[1]]
    return not shape.is_curved and len(sides) == 4 and all(is_level(*s) or is_upright(*s) for s in sides)


def read_tiles(blocks: list[Shape], background: str) -> tuple[Grid, Axis, Axis] | None:
    """Read rectangles as square tiles, if they fit such a grid. The outer wall tells the colour of wall."""
    boxes = [Bounds.of(block.points) for block in blocks]
    xs = [x for box in boxes for x in (box.left, box.right)]
    ys = [y for box in boxes for y in (box.top, box.bottom)]
    across, down = fit_axis(xs), fit_axis(ys)
    if not across or not down or min(across.cells, down.cells) < 3:
        return None
    for axis, edges in ((across, xs), (down, ys)):
        lines = set(map(axis.line, edges))
        if not all(map(axis.is_on_line, edges)) or len(lines) <= USED_LINES_SHARE * (axis.cells + 1):
            return None
    colours = [[background] * across.cells for _ in range(down.cells)]
    for block, box in zip(blocks, boxes, strict=True):
        left, right = across.line(box.left), across.line(box.right)
        for row in colours[down.line(box.top) : down.line(box.bottom)]:
            row[left:right] = [block.fill] * (right - left)
    border = Counter(colours[0] + colours[-1] + [row[side] for row in colours for side in (0, -1)])
    wall, count = border.most_common(1)[0]
    if wall == background or border.total() > count * 4 / 3:
        return None
    grid = Grid(["".join(WALL if colour == wall else FLOOR for colour in row) for row in colours], in_grid)
    if sum(_channels(wall)) > sum(_channels(background)):
        grid.notes.append(
            Message("the light tiles are read as wall; if they are floor, save the maze as PNG")
        )
    others = Counter(colour for row in colours for colour in row if colour != wall).most_common()[1:]
    if doubtful := [colour for colour, _ in others if not _end(colour)]:
        grid.notes.append(Message("tiles of the colour {colour} are read as floor", colour=doubtful[0]))
    return grid, across, down


def as_lines(blocks: list[Shape]) -> list[Shape]:
    """Replace each thin rectangle with the line along its middle."""
    lines = []
    for block in blocks:
        box = Bounds.of(block.points)
        (width, height), thickness = box.size, min(box.size)
        if thickness <= THIN * max(box.size):
            reach = complex(width - thickness, height - thickness) / 2
            lines.append(block._replace(points=[box.centre - reach, box.centre + reach], stroke=block.fill))
    return lines


def mark_ends(grid: Grid, across: Axis, down: Axis, marks: list[Shape]) -> None:
    """A green or blue mark in a cell is the start, and a red one the goal. A larger shape gets a note."""
    scale, inset = (2, 0.0) if grid.has_cells else (1, 0.5)
    found: dict[str, dict[Tile, Shape]] = {START: {}, GOAL: {}, "": {}}
    skipped = []
    for mark in marks:
        box = Bounds.of(mark.points)
        row = round(down.position(box.centre.imag) * scale - inset)
        column = round(across.position(box.centre.real) * scale - inset)
        if not (0 <= row < len(grid.rows) and 0 <= column < len(grid.rows[0])):
            continue
        size = max(box.size[0] / across.pitch, box.size[1] / down.pitch)
        is_post = row % 2 == 0 and column % 2 == 0 and size < 2 * TOLERANCE
        if size <= 1 + TOLERANCE and grid.rows[row][column] != WALL and not _is_solid(mark, size):
            found[_end(mark.fill or mark.stroke)][row, column] = mark
        elif grid.has_cells and not is_post:
            skipped.append(mark)
    if len(found[START]) == 1 and len(found[GOAL]) == 1 and found[START].keys() != found[GOAL].keys():
        rows = list(grid.rows)
        for symbol in (START, GOAL):
            ((row, column),) = found[symbol]
            rows[row] = rows[row][:column] + symbol + rows[row][column + 1 :]
        grid.rows = rows
    elif few := [mark for tiles in found.values() if len(tiles) <= 2 for mark in tiles.values()]:
        cause = Message("this mark was skipped; if it is an end, give --start and --goal")
        grid.notes.append(Message("{place}: {cause}", place=few[0].place, cause=cause))
    if skipped:
        cause = Message("this shape was skipped; if it is a wall or a gap, save the maze as PNG")
        grid.notes.append(Message("{place}: {cause}", place=skipped[0].place, cause=cause))


def _channels(colour: str) -> bytes:
    return bytes.fromhex(colour[1:]) if re.fullmatch(r"#[\da-f]{6}", colour) else b"\x80\x80\x80"


def _is_solid(mark: Shape, size: float) -> bool:
    """A dark shape that fills its cell may well be a wall."""
    return size > 1 - TOLERANCE and max(_channels(mark.fill)) < 2 * CLEAR_HUE


def _end(colour: str) -> str:
    red, green, blue = _channels(colour)
    if red - max(green, blue) > CLEAR_HUE and abs(green - blue) < CLEAR_HUE:
        return GOAL
    return START if max(green - max(red, blue), blue - max(red, green)) > CLEAR_HUE else ""
