"""Reading a maze from text. This detects the format, and reads the formats that begin with a header."""

import re
from itertools import dropwhile, pairwise, takewhile

from game.core.maze import MAX_SIDE
from game.core.messages import Message
from game.core.tiles import FLOOR, WALL
from game.formats.micromouse import read_num
from game.formats.raw_grid import NeedsChoicesError, Overrides, RawGrid, check_sides
from game.formats.roles import assign_roles
from game.formats.svg.source import is_svg, without_drawing
from game.formats.text import headers, symbols
from game.formats.text.captions import without_captions
from game.formats.text.characters import normalize
from game.formats.text.drawn_walls import read_drawn_walls
from game.formats.text.headers import NUMBERS
from game.formats.text.line_walls import has_line_walls, read_line_walls
from game.formats.text.lists import find_list, read_list
from game.formats.text.meiro_format import MEIRO_HEADER, read_meiro_format
from game.formats.text.rows import Line, as_raw_grid
from game.formats.text.solutions import find_solution, read_solution
from game.formats.text.tables import split_tiles

MAX_LINES = 4 * MAX_SIDE  # This allows for empty lines between the rows.
LONGEST_ENTRY = 32  # One tile may take this many characters; numpy writes 25.
HEADER_LINES = 20  # A header must be within this many lines of the top.
MOVING_AI_SIDE = re.compile(r"\s*(height|width)\s+(\d{1,99})\s*", re.IGNORECASE | re.ASCII)
# W is water, which can't be entered from land.
MOVING_AI = dict.fromkeys(".GS", FLOOR) | dict.fromkeys("@OTW", WALL)


def read_text(text: str, overrides: Overrides) -> RawGrid:
    text = without_drawing(text.replace("\r\n", "\n").replace("\r", "\n"))
    normalized = normalize(text)
    overrides = overrides._replace(wall=normalize(overrides.wall))
    if cells := _read_cell_format(normalized, overrides):
        return _interpret_cells(cells, overrides)
    if (bracket := find_list(normalized)) is not None:
        return symbols.interpret(read_list(normalized, bracket), overrides)
    if normalized.count("\n") > MAX_LINES:
        check_sides(MAX_LINES)
    lines = [
        Line(number, line)
        for number, line in enumerate(normalized.split("\n"), 1)
        if line and not line.startswith("```")
    ]
    check_sides(max((len(line.text) for line in lines), default=0) // LONGEST_ENTRY)
    if spacing := find_solution(lines):
        return read_solution(lines, spacing, overrides)
    if grid := headers.read_declared_symbols(lines, overrides):
        return grid
    for index, line in enumerate(lines[:HEADER_LINES]):
        if header := MEIRO_HEADER.fullmatch(line.text):
            return read_meiro_format(header[1], lines[index + 1 :], text, overrides)
        if line.text.strip().lower() == "map" and (sides := _moving_ai_sides(lines[:index])):
            return _read_moving_ai(sides, lines[index + 1 :], overrides)
    if cells := read_drawn_walls(lines, overrides):
        return _interpret_cells(cells, overrides)
    lines, notes = without_captions(lines, overrides)
    try:
        grid = _read_uncaptioned(lines, overrides)
    except NeedsChoicesError as error:
        raise NeedsChoicesError(error.cause, error.legend, [*notes, *error.notes]) from None
    grid.notes[:0] = notes
    return grid


def _read_cell_format(text: str, overrides: Overrides) -> RawGrid | None:
    """Read another program's SVG or a `.num` file. Return None if the text is neither."""
    if not is_svg(text):
        return read_num(text, overrides)
    from game.formats.svg.reader import read_svg  # It needs Pillow, which is slow to load.

    return read_svg(text, overrides)


def _interpret_cells(grid: RawGrid, overrides: Overrides) -> RawGrid:
    """The drawn walls stay walls, whatever other symbols `--wall` names."""
    if overrides.wall:
        overrides = overrides._replace(wall=overrides.wall + WALL)
    return symbols.interpret(grid, overrides)


def _read_uncaptioned(lines: list[Line], overrides: Overrides) -> RawGrid:
    if has_line_walls(drawing := list(dropwhile(lambda line: NUMBERS.fullmatch(line.text), lines))):
        return _interpret_cells(read_line_walls(drawing, overrides), overrides)
    return _read_grid(lines, overrides)


def _moving_ai_sides(lines: list[Line]) -> tuple[Line, int, int] | None:
    found = {side[1].lower(): int(side[2]) for line in lines if (side := MOVING_AI_SIDE.fullmatch(line.text))}
    return (lines[-1], found["height"], found["width"]) if len(found) == 2 else None


def _read_moving_ai(sides: tuple[Line, int, int], lines: list[Line], overrides: Overrides) -> RawGrid:
    header, height, width = sides
    check_sides(height, width)
    grid = as_raw_grid(lines)
    if (height, width) != (len(grid.rows), len(grid.rows[0])):
        raise headers.wrong_size_error(header, height, width, grid)
    return assign_roles(grid, MOVING_AI, overrides)


def _read_grid(lines: list[Line], overrides: Overrides) -> RawGrid:
    """Read a plain grid or matrix, which may follow a contest's header of size, start and goal."""
    lines = headers.without_terminator(lines)
    filled = [line for line in lines if line.text.strip()]
    header = list(takewhile(lambda line: headers.is_header(line, filled), filled[:-1]))
    rows, notes = split_tiles([line for line in lines if not header or line.number > header[-1].number])
    grid = as_raw_grid(rows)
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
