"""Turning the stroked lines of an SVG into the walls of cells."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise

from game.core.errors import MeiroError
from game.core.messages import Message
from game.core.tiles import WALL
from game.formats.cell_walls import OPEN, check_cell_size, grid_of_cells, is_all_walled_in
from game.formats.grid import Grid, error_at
from game.formats.svg.lattice import Axis, Bounds, fit_axis, is_level, is_upright
from game.formats.svg.shapes import Shape


def read_lines(shapes: list[Shape], background: str) -> tuple[Grid, Axis, Axis]:
    """The pen that draws the most draws the walls, and so does any other that keeps to the same lines.

    A pen is a colour and a width. One that keeps off those lines draws a solution or a decoration.
    """
    pens: dict[tuple[str, str], list[Shape]] = defaultdict(list)
    for shape in _without_frame(shapes):
        pens[shape.stroke, shape.width].append(shape)
    walls, *others = sorted(pens.values(), key=lambda pen: (pen[0].stroke == background, -_length(pen)))
    across, down = _axes(walls)
    notes = []
    for pen in others:
        on_lines = [_runs_on_a_line(one, other, across, down) for _, one, other in _segments(pen)]
        if not any(on_lines):
            continue
        if pen[0].stroke == background and walls[0].stroke != background:
            raise error_at(pen[0].place, Message("this line paints over walls; save the maze as PNG"))
        if all(on_lines):
            walls = walls + pen
            cause = Message("this line has another colour than most walls, and is read as wall")
        else:
            cause = Message("this shape was skipped; if it is a wall or a gap, save the maze as PNG")
        if not all(on_lines) or pen[0].stroke != walls[0].stroke:
            notes.append(Message("{place}: {cause}", place=pen[0].place, cause=cause))
    if others:
        across, down = _axes(walls)
    grid = _as_grid(walls, across, down)
    if others and is_all_walled_in(grid):  # The first pen drew the graph paper beneath the maze.
        walls = [shape for shape in walls if (shape.stroke, shape.width) != (walls[0].stroke, walls[0].width)]
        if walls:
            across, down = _axes(walls)
            grid, notes = _as_grid(walls, across, down), []
    check_cell_size(grid)
    grid.notes += notes[:1]
    return grid, across, down


def _without_frame(shapes: list[Shape]) -> list[Shape]:
    """Drop a closed line that runs round all the others without touching them."""
    frame = max(shapes, key=lambda shape: Bounds.of(shape.points).area)
    rest = [shape for shape in shapes if shape is not frame]
    if not rest or len(frame.points) != 5 or frame.points[0] != frame.points[-1]:
        return shapes
    inside = Bounds.of(point for shape in rest for point in shape.points)
    return rest if Bounds.of(frame.points).surrounds(inside) else shapes


def _segments(shapes: list[Shape]) -> Iterator[tuple[Shape, complex, complex]]:
    return ((shape, one, other) for shape in shapes for one, other in pairwise(shape.points) if one != other)


def _length(shapes: list[Shape]) -> float:
    return sum(abs(other - one) for _, one, other in _segments(shapes))


def _runs_on_a_line(one: complex, other: complex, across: Axis, down: Axis) -> bool:
    if is_level(one, other):
        return down.is_on_line(one.imag)
    return is_upright(one, other) and across.is_on_line(one.real)


def _axes(walls: list[Shape]) -> tuple[Axis, Axis]:
    xs, ys = [], []
    for shape, one, other in _segments(walls):
        if shape.is_curved:
            raise error_at(shape.place, Message("this is a curve, and Meiro plays only square cells"))
        if is_level(one, other):
            ys.append(one.imag)
        elif is_upright(one, other):
            xs.append(one.real)
        else:
            raise error_at(shape.place, Message("this line is slanted, and Meiro plays only square cells"))
    across, down = fit_axis(xs), fit_axis(ys)
    if across and down and _first_stray(walls, across, down):
        # A small maze may have too few walls one way to show its pitch, so square cells are tried too.
        pitch = min(across.pitch, down.pitch)
        across, down = fit_axis(xs, pitch), fit_axis(ys, pitch)
    if not across or not down:
        raise no_walls_error()
    return across, down


def no_walls_error() -> MeiroError:
    return MeiroError("this SVG has no maze of straight lines or rectangles: save it as PNG")


def _first_stray(walls: list[Shape], across: Axis, down: Axis) -> Shape | None:
    def fits(value: float, axis: Axis) -> bool:
        return axis.is_on_line(value) and 0 <= axis.line(value) <= axis.cells

    strays = (
        shape
        for shape in walls
        if not all(fits(point.real, across) and fits(point.imag, down) for point in shape.points)
    )
    return next(strays, None)


def _as_grid(walls: list[Shape], across: Axis, down: Axis) -> Grid:
    if stray := _first_stray(walls, across, down):
        cause = Message("this does not line up with the other walls; make every cell the same width")
        raise error_at(stray.place, cause)
    level = bytearray(OPEN.encode() * across.cells * (down.cells + 1))
    upright = bytearray(OPEN.encode() * (across.cells + 1) * down.cells)
    width = across.cells
    for _, one, other in _segments(walls):
        left, right = sorted((across.line(one.real), across.line(other.real)))
        top, bottom = sorted((down.line(one.imag), down.line(other.imag)))
        if is_level(one, other):
            level[top * width + left : top * width + right] = WALL.encode() * (right - left)
        else:
            first, last = (row * (width + 1) + left for row in (top, bottom))
            upright[first : last : width + 1] = WALL.encode() * (bottom - top)
    return grid_of_cells(_rows(level, width), _rows(upright, width + 1))


def _rows(walls: bytearray, width: int) -> list[str]:
    return [walls[at : at + width].decode() for at in range(0, len(walls), width)]
