"""Reading the numbers above a grid: its size, and perhaps its start and goal, as in programming contests."""

import re
from itertools import dropwhile, product

from game.core.errors import MeiroError
from game.core.maze import Tile, find
from game.core.messages import Message
from game.core.tiles import FLOOR, GOAL, START, WALL
from game.formats.grid import (
    OUTER_WALL_SHARE,
    Grid,
    Overrides,
    border_tiles,
    check_sides,
    error_at,
    in_grid,
    in_text,
)
from game.formats.roles import assign_roles, symbols_in
from game.formats.source import HEADER_LINES, Line, Source
from game.formats.text.rows import grid_of_lines

# A line of up to six numbers may be a header.
NUMBERS = re.compile(r"\s*\d{1,18}(?:\s*+[,x×]?\s*+(?<!\d)\d{1,18}){0,5}\s*", re.ASCII)
# A header such as `10x10* o12` gives the size and then the symbols of these roles. The third marks a route.
SIZE_AND_SYMBOLS = re.compile(r"(\d{1,4})x(\d{1,4})(\D.{4})", re.ASCII)
DECLARED_ROLES = (WALL, FLOOR, FLOOR, START, GOAL)
MOVING_AI_SIDE = re.compile(r"\s*(height|width)\s+(\d{1,99})\s*", re.IGNORECASE | re.ASCII)
# W is water, which can't be entered from land.
MOVING_AI = dict.fromkeys(".GS", FLOOR) | dict.fromkeys("@OTW", WALL)


def read_moving_ai(source: Source, overrides: Overrides) -> Grid | None:
    """Read a map whose height and width come before the line `map`."""
    sides: dict[str, int] = {}
    for index, line in enumerate(source.lines[:HEADER_LINES]):
        if side := MOVING_AI_SIDE.fullmatch(line.text):
            sides[side[1].lower()] = int(side[2])
        elif line.text.strip().lower() == "map" and len(sides) == 2:
            check_sides(*sides.values())
            grid = grid_of_lines(source.lines[index + 1 :])
            if (sides["height"], sides["width"]) != (len(grid.rows), len(grid.rows[0])):
                raise wrong_size_error(source.lines[index - 1], sides["height"], sides["width"], grid)
            return assign_roles(grid, MOVING_AI, overrides)
    return None


def read_declared_symbols(source: Source, overrides: Overrides) -> Grid | None:
    """Read a grid whose first line names its symbols."""
    lines = source.lines
    header = SIZE_AND_SYMBOLS.fullmatch(lines[0].text) if len(lines) > 1 else None
    if not header or not symbols_in([line.text for line in lines[1:]]) <= set(header[3]):
        return None
    grid, height, width = grid_of_lines(lines[1:]), int(header[1]), int(header[2])
    if (height, width) != (len(grid.rows), len(grid.rows[0])):
        raise wrong_size_error(lines[0], height, width, grid)
    return assign_roles(grid, dict(zip(header[3], DECLARED_ROLES, strict=True)), overrides)


def ends_in_header(header: list[Line], grid: Grid) -> list[tuple[Tile, Tile]]:
    """Check the size, and return each start and goal that the header could mean, the likeliest first."""
    numbers = [int(number) for line in header for number in re.findall(r"\d+", line.text)]
    if len(numbers) not in (1, 2, 6):
        cause = Message("a header is the height and the width, then perhaps the start and the goal")
        raise error_at(in_text(header[0].number, 0), cause)
    first, second, *ends = numbers * 2 if len(numbers) == 1 else numbers
    check_sides(first, second)
    size = len(grid.rows), len(grid.rows[0])
    orders = [order for order in (1, -1) if (first, second)[::order] == size]
    if not orders:
        raise wrong_size_error(header[0], first, second, grid)
    if not ends:
        return []
    readings = []
    for order, base in product(orders, (1, 0)):
        row, column, goal_row, goal_column = (end - base for end in ends[:2][::order] + ends[2:][::order])
        if all(
            0 <= at < side for at, side in zip((row, column, goal_row, goal_column), size * 2, strict=True)
        ):
            readings.append(((row, column), (goal_row, goal_column)))
    if not readings:
        cause = Message("the start or goal is outside the grid, whether the header counts from 0 or from 1")
        raise error_at(in_text(header[-1].number, 0), cause)
    return list(dict.fromkeys(readings))


def place_ends(grid: Grid, readings: list[tuple[Tile, Tile]], overrides: Overrides) -> None:
    """Take the first reading whose ends are on floor and on any marks, and say so if another fits too."""
    marks = [next(find(grid.rows, role), None) for role in (START, GOAL)]
    needed = [at for at, given in enumerate((overrides.start, overrides.goal)) if given is None]
    fitting = [
        ends
        for ends in readings
        if all(marks[at] in (None, ends[at]) and grid.rows[ends[at][0]][ends[at][1]] != WALL for at in needed)
    ]
    chosen = fitting[0] if fitting else readings[0]
    grid.start, grid.goal = chosen
    for at in needed:
        if (mark := marks[at]) and mark != chosen[at]:
            raise grid.doubt(Message("the header puts this end elsewhere; correct one of them"), mark)
    if others := [ends for ends in fitting if any(ends[at] != chosen[at] for at in needed)]:
        note = Message(
            "the header is read as {start} to {goal}; if it counts another way, give {flags}",
            start=in_grid(chosen[0]),
            goal=in_grid(chosen[1]),
            flags="--start {},{} --goal {},{}".format(*others[0][0], *others[0][1]),
        )
        grid.notes.append(note)
    if fitting and not overrides.wall and _stand_on_ones(grid, readings[: readings.index(chosen)]):
        grid.notes.append(Message("the header's ends could also stand on 1; if 1 is floor, give --wall 0"))


def _stand_on_ones(grid: Grid, readings: list[tuple[Tile, Tile]]) -> bool:
    """Tell whether one of the readings would fit if 1 were floor. An outer wall of 1 rules that out."""
    assert grid.legend
    rows = grid.legend.rows
    border = border_tiles(rows)
    return border.count("1") < OUTER_WALL_SHARE * len(border) and any(
        all(rows[row][column] == "1" for row, column in ends) for ends in readings
    )


def without_terminator(lines: list[Line]) -> list[Line]:
    """Drop the `0 0` line with which some programming contests end their input."""
    rest = list(dropwhile(lambda line: line.text.isspace() or NUMBERS.fullmatch(line.text), lines[::-1]))
    if not any(line.text.strip() for line in lines[len(rest) :]):
        return lines
    if not rest or re.search(r"[\d,;]", rest[0].text) or not re.search(r"[#.]", rest[0].text):
        return lines
    for line in lines[len(rest) :]:
        if line.text.strip("0 \t"):
            cause = Message(
                "numbers follow the grid; take them out, and give the ends with --start and --goal"
            )
            raise error_at(in_text(line.number, 0), cause)
    return rest[::-1]


def is_header(line: Line, lines: list[Line]) -> bool:
    """Tell whether a line of numbers is a header and not a row of a matrix."""
    if not NUMBERS.fullmatch(line.text):
        return False
    numbers, last = re.findall(r"\d+", line.text), lines[-1].text
    # A size on a line of its own counts the lines that follow it, or that follow the other side's line.
    is_as_wide = numbers == [line.text.strip()] and len(numbers[0]) == len(last.strip()) > 1
    if is_as_wide and int(numbers[0]) not in (len(lines) - 1, len(lines) - 2):
        return False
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


def wrong_size_error(header: Line, height: int, width: int, grid: Grid) -> MeiroError:
    cause = Message(
        "the header says {height} rows of {width}, but there are {rows} of {columns}; correct one of them",
        height=height,
        width=width,
        rows=len(grid.rows),
        columns=len(grid.rows[0]),
    )
    return error_at(in_text(header.number, 0), cause)
