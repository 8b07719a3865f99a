"""Reading a maze from the shapes of an SVG that another program drew."""

from game.core.errors import MeiroError
from game.formats.grid import Grid, Overrides
from game.formats.micromouse import mark_ends_if_micromouse
from game.formats.svg.fills import as_lines, is_rectangle, mark_ends, read_tiles
from game.formats.svg.lattice import Bounds
from game.formats.svg.lines import no_walls_error, read_lines
from game.formats.svg.shapes import WHITE, Shape, read_shapes

BACKDROP_SHARE = 0.5  # A filled rectangle that covers this share of the drawing is its background.
MARK_SHARE = 1 / 16  # A closed curve that covers less than this share of the drawing is a mark, not a wall.


def read_svg(text: str, overrides: Overrides) -> Grid:
    shapes, notes = read_shapes(text)
    if not shapes:
        raise MeiroError(notes[0].template, **notes[0].values) if notes else no_walls_error()
    whole = Bounds.of(point for shape in shapes for point in shape.points).area
    background, lines, marks = WHITE, list[Shape](), list[Shape]()
    for shape in shapes:
        area = Bounds.of(shape.points).area
        is_backdrop = bool(shape.fill) and area >= BACKDROP_SHARE * whole and is_rectangle(shape)
        background = shape.fill if is_backdrop else background
        is_ring = shape.is_curved and shape.points[0] == shape.points[-1] and area < MARK_SHARE * whole
        if (shape.fill and not is_backdrop) or is_ring:
            marks.append(shape)
        elif shape.stroke:
            lines.append(shape)
    blocks = [mark for mark in marks if is_rectangle(mark)]
    # Where rectangles make the walls, the few lines are a solution or a frame.
    has_few_lines = len(lines) <= 2 and len(blocks) > 4
    found = read_tiles(blocks, background) if has_few_lines else None
    if not found and has_few_lines and len(thin := as_lines(blocks)) > 4:
        used = {(line.line, line.column) for line in thin}
        lines, marks = lines + thin, [mark for mark in marks if (mark.line, mark.column) not in used]
    if not found and not lines:
        raise no_walls_error()
    grid, across, down = found or read_lines(lines, background)
    mark_ends(grid, across, down, marks)
    if grid.has_cells:
        mark_ends_if_micromouse(grid, overrides)
    grid.notes += notes
    return grid
