"""Reading a maze from text. This detects the format, and reads the formats that begin with a header."""

import re
from itertools import dropwhile, takewhile

from game.core.errors import MeiroError
from game.core.maze import MAX_SIDE, find
from game.core.messages import Message
from game.core.tiles import FLOOR, GOAL, START, WALL
from game.formats.raw_grid import Overrides, RawGrid, check_sides, error_at, in_text
from game.formats.roles import assign_roles
from game.formats.svg.source import without_drawing
from game.formats.text import symbols
from game.formats.text.captions import NUMBERS, without_captions
from game.formats.text.cells import interpret_cells, read_cell_format
from game.formats.text.characters import normalize
from game.formats.text.drawn_walls import read_drawn_walls
from game.formats.text.line_walls import has_line_walls, read_line_walls
from game.formats.text.lists import find_list, read_list
from game.formats.text.meiro_format import read_meiro_format
from game.formats.text.rows import Line, as_raw_grid
from game.formats.text.tables import split_tiles

MAX_LINES = 4 * MAX_SIDE  # This allows for empty lines between the rows.
LONGEST_ENTRY = 32  # One tile may take this many characters; numpy writes 25.
HEADER_LINES = 20  # A header must be within this many lines of the top.
MEIRO_HEADER = re.compile(r"\s*meiro\s+(\d+)\s*", re.IGNORECASE)
MOVING_AI_SIDE = re.compile(r"\s*(height|width)\s+(\d{1,99})\s*", re.IGNORECASE | re.ASCII)
# W is water, which can't be entered from land.
MOVING_AI = dict.fromkeys(".GS", FLOOR) | dict.fromkeys("@OTW", WALL)


def read_text(text: str, overrides: Overrides) -> RawGrid:
    text = without_drawing(text.replace("\r\n", "\n").replace("\r", "\n"))
    normalized = normalize(text)
    overrides = overrides._replace(wall=normalize(overrides.wall))
    if cells := read_cell_format(normalized, overrides):
        return interpret_cells(cells, overrides)
    if (bracket := find_list(normalized)) is not None:
        return symbols.interpret(as_raw_grid(read_list(normalized, bracket)), overrides)
    if normalized.count("\n") > MAX_LINES:
        check_sides(MAX_LINES)
    lines = [
        Line(number, line)
        for number, line in enumerate(normalized.split("\n"), 1)
        if line and not line.startswith("```")
    ]
    check_sides(max((len(line.text) for line in lines), default=0) // LONGEST_ENTRY)
    for index, line in enumerate(lines[:HEADER_LINES]):
        if header := MEIRO_HEADER.fullmatch(line.text):
            return read_meiro_format(header[1], lines[index + 1 :], text, overrides)
        if line.text.strip().lower() == "map" and (sides := _moving_ai_sides(lines[:index])):
            return _read_moving_ai(sides, lines[index + 1 :], overrides)
    if cells := read_drawn_walls(lines, overrides):
        return interpret_cells(cells, overrides)
    lines = without_captions(lines, overrides.wall)
    if has_line_walls(drawing := list(dropwhile(lambda line: NUMBERS.fullmatch(line.text), lines))):
        return interpret_cells(read_line_walls(drawing, overrides), overrides)
    return _read_grid(lines, overrides)


def _moving_ai_sides(lines: list[Line]) -> tuple[Line, int, int] | None:
    found = {side[1].lower(): int(side[2]) for line in lines if (side := MOVING_AI_SIDE.fullmatch(line.text))}
    return (lines[-1], found["height"], found["width"]) if len(found) == 2 else None


def _read_moving_ai(sides: tuple[Line, int, int], lines: list[Line], overrides: Overrides) -> RawGrid:
    header, height, width = sides
    check_sides(height, width)
    grid = as_raw_grid(lines)
    if (height, width) != (len(grid.rows), len(grid.rows[0])):
        raise _wrong_size_error(header, height, width, grid)
    return assign_roles(grid, MOVING_AI, overrides)


def _read_grid(lines: list[Line], overrides: Overrides) -> RawGrid:
    """Read a plain grid or matrix, which may follow a contest's header of size, start and goal."""
    lines = _without_terminator(lines)
    filled = [line for line in lines if line.text.strip()]
    header = list(takewhile(lambda line: _is_header(line, filled), filled[:-1]))
    grid = as_raw_grid(split_tiles([line for line in lines if not header or line.number > header[-1].number]))
    if numbers := [int(number) for line in header for number in re.findall(r"\d+", line.text)]:
        if len(numbers) not in (1, 2, 6):
            cause = Message("a header is the height and the width, then perhaps the start and the goal")
            raise error_at(in_text(header[0].number, 0), cause)
        height, width, *ends = numbers * 2 if len(numbers) == 1 else numbers
        check_sides(height, width)
        found = len(grid.rows), len(grid.rows[0])
        # Some contests give the width first. That is accepted only without a start and goal, because the
        # order of their coordinates would be unknown.
        if found != (height, width) and (ends or found != (width, height)):
            raise _wrong_size_error(header[0], height, width, grid)
        if ends:
            if not all(1 <= number <= side for number, side in zip(ends, found * 2, strict=True)):
                cause = Message("the start or goal is outside the grid; a header counts from 1")
                raise error_at(in_text(header[-1].number, 0), cause)
            grid.start, grid.goal = (ends[0] - 1, ends[1] - 1), (ends[2] - 1, ends[3] - 1)
    symbols.interpret(grid, overrides)
    for symbol, stated, given in (
        (START, grid.start, overrides.start),
        (GOAL, grid.goal, overrides.goal),
    ):
        if stated and not given and (marked := next(find(grid.rows, symbol), stated)) != stated:
            raise grid.error(marked, Message("the header puts this end elsewhere; correct one of them"))
    return grid


def _without_terminator(lines: list[Line]) -> list[Line]:
    """Drop the `0 0` line with which some programming contests end their input."""
    rest = list(dropwhile(lambda line: line.text.isspace() or NUMBERS.fullmatch(line.text), lines[::-1]))
    if not rest or re.search(r"[\d,;]", rest[0].text) or not re.search(r"[#.]", rest[0].text):
        return lines
    for line in lines[len(rest) :]:
        if line.text.strip("0 \t"):
            cause = Message(
                "numbers follow the grid; take them out, and give the ends with --start and --goal"
            )
            raise error_at(in_text(line.number, 0), cause)
    return rest[::-1]


def _is_header(line: Line, lines: list[Line]) -> bool:
    """Tell whether a line of numbers is a header and not a row of a matrix."""
    if not NUMBERS.fullmatch(line.text):
        return False
    numbers, last = re.findall(r"\d+", line.text), lines[-1].text
    if not any(re.search("[0-3]", row.text) for row in lines[-2:] if row is not line):
        return True
    if len(numbers) < 3 and re.search("[4-9x×]", line.text):
        return True
    if re.fullmatch(rf"\s*{len(lines) - 1} +2\s*", line.text) and len(last.split()) == 2:
        return True
    # The line is a row of the matrix, unless it is shaped unlike the last row and could be a size.
    if list(map(len, numbers)) == list(map(len, re.findall(r"[^\s,;]+", last))):
        return False
    return len(numbers) in (2, 4, 6) or (len(numbers) == 1 and int(numbers[0]) == len(lines) - 1)


def _wrong_size_error(header: Line, height: int, width: int, grid: RawGrid) -> MeiroError:
    cause = Message(
        "the header says {height} rows of {width}, but there are {rows} of {columns}; correct one of them",
        height=height,
        width=width,
        rows=len(grid.rows),
        columns=len(grid.rows[0]),
    )
    return error_at(in_text(header.number, 0), cause)
