"""Reading text that names no format: a grid, a matrix or `+--+` walls, perhaps among captions."""

from itertools import dropwhile, pairwise, takewhile

from game.core.messages import Message
from game.formats.grid import Grid, NeedsChoicesError, Overrides
from game.formats.source import Line, Source
from game.formats.text import headers, symbols
from game.formats.text.captions import without_captions
from game.formats.text.headers import NUMBERS
from game.formats.text.line_walls import has_line_walls, read_line_walls
from game.formats.text.rows import grid_of_lines
from game.formats.text.tables import split_tiles


def read_plain_grid(source: Source, overrides: Overrides) -> Grid:
    lines, notes = without_captions(source.lines, overrides)
    drawing = list(dropwhile(lambda line: NUMBERS.fullmatch(line.text), lines))
    try:
        if has_line_walls(drawing):
            grid = symbols.interpret(read_line_walls(drawing, overrides), overrides)
        else:
            grid = _read_grid(lines, overrides)
    except NeedsChoicesError as error:
        raise NeedsChoicesError(error.cause, error.legend, [*notes, *error.notes]) from None
    grid.notes[:0] = notes
    return grid


def _read_grid(lines: list[Line], overrides: Overrides) -> Grid:
    """Read a plain grid or matrix, which may follow a contest's header of size, start and goal."""
    lines = headers.without_terminator(lines)
    filled = [line for line in lines if line.text.strip()]
    header = list(takewhile(lambda line: headers.is_header(line, filled), filled[:-1]))
    rows, notes = split_tiles([line for line in lines if not header or line.number > header[-1].number])
    grid = grid_of_lines(rows)
    if not grid.notes:
        grid.notes = _break_notes(rows)
    grid.notes += notes
    readings = headers.ends_in_header(header, grid) if header else []
    symbols.interpret(grid, overrides)
    if readings:
        headers.place_ends(grid, readings, overrides)
    return grid


def _break_notes(rows: list[Line]) -> list[Message]:
    """An empty line may part two mazes, unless there is one after every row."""
    steps = {upper.number: lower.number - upper.number for upper, lower in pairwise(rows)}
    filled = [row.number for row in rows if row.text.strip()]
    steps = {number: step for number, step in steps.items() if filled[0] <= number < filled[-1]}
    if len(set(steps.values())) < 2:
        return []
    line = max(steps, key=steps.__getitem__) + 1
    return [Message("line {line} is empty, and the rows around it are read as one maze", line=line)]
