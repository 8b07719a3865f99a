"""Plain grids and matrices, with the headers and captions that may stand around them."""

import re
from collections import Counter
from itertools import dropwhile, pairwise, product, takewhile
from string import digits

from game.core.maze import Tile, find
from game.core.messages import N_, MeiroError, Message
from game.core.tiles import FLOOR, GOAL, START, WALL
from game.formats.grid import (
    OUTER_WALL_SHARE,
    Doubt,
    Grid,
    NeedsChoicesError,
    Overrides,
    assign_roles,
    border_tiles,
    check_sides,
    error_at,
    in_grid,
    in_text,
    symbols_in,
)
from game.formats.source import HEADER_LINES, Line, Source
from game.formats.text import symbols
from game.formats.text.drawn_walls import has_line_walls, read_line_walls
from game.formats.text.rows import grid_of_lines, split_tiles
from game.formats.text.symbols import FLOORS, KNOWN, MARKERS
from game.formats.text.word_tables import WordSymbols, with_words_as_symbols

# Reading the numbers above a grid: its size, and perhaps its start and goal, as in programming contests.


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
            raise grid.question(Message("the header puts this end elsewhere; correct one of them"), mark)
    if others := [ends for ends in fitting if any(ends[at] != chosen[at] for at in needed)]:
        note = Doubt(
            "the header is read as {start} to {goal}; if it counts another way, give {flags}",
            start=in_grid(chosen[0]),
            goal=in_grid(chosen[1]),
            flags="--start {},{} --goal {},{}".format(*others[0][0], *others[0][1]),
        )
        grid.notes.append(note)
    if fitting and not overrides.wall and _stand_on_ones(grid, readings[: readings.index(chosen)]):
        grid.notes.append(Doubt("the header's ends could also stand on 1; if 1 is floor, give --wall 0"))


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


# Skipping the lines above and below a grid that are not rows of it, which are called captions here.
#
# A line is a row if it is written with the symbols that the other rows share, and with marks for the ends.


SEPARATORS = " \t,;"
ENTRY = re.compile(f"[^{SEPARATORS}]+")
NUMBERED_OR_DATED = re.compile(r"#\s*\d{1,3}|\d\.|\d{4}[-/]\d\d?[-/]\d\d?")
NUMBER_PAIR = re.compile(r"\d+[ ,]+\d+")
IN_DRAWINGS = "+-|"
SAMPLED_LINES, SAMPLED_WIDTH = 40, 400
FEWEST_ROWS, SHORTEST_OUTER_WALL = 3, 5


def without_captions(
    lines: list[Line], written: list[Line], overrides: Overrides
) -> tuple[list[Line], list[Message]]:
    """Return the lines without their captions, and a note for each caption that could have been a row.

    A note quotes the line as it was `written`.
    """
    filled = [line for line in lines if line.text.strip(SEPARATORS)]
    if not filled:
        return lines, []
    rows = _UsualRows([line.text.strip() for line in filled], overrides)
    above, below = rows.leading_captions(filled), rows.leading_captions(filled[::-1])
    if len(above) + len(below) >= len(filled):
        return lines, []
    first = above[-1].number if above else 0
    last = below[-1].number if below else lines[-1].number + 1
    near = [line for line in above + below[::-1] if rows.could_include(line.text)]
    may_be_a_row = {line.number: rows.would_change_with(line.text) for line in near}
    notes = [skipped_note(line, may_be_a_row[line.number]) for line in written if line.number in may_be_a_row]
    return [line for line in lines if first < line.number < last], notes


def skipped_note(line: Line, may_be_a_row: bool) -> Message:
    kind = Doubt if may_be_a_row else Message
    template = N_("line {line} ({text!r}) was skipped as a title or a remark")
    return kind(template, line=line.number, text=line.text.strip()[:20])


def _symbols(text: str) -> list[str]:
    return [symbol for symbol in text[:SAMPLED_WIDTH] if symbol not in SEPARATORS + "\"'"]


def _is_outer_wall(text: str) -> bool:
    """Tell whether a row is one symbol throughout, but for an entrance. A space in it could be any floor."""
    symbols = _symbols(text)
    if len(symbols) < SHORTEST_OUTER_WALL or text[0] in FLOORS or text[0] != text[-1]:
        return False
    is_evenly_spaced = len(set(ENTRY.split(text)[1:-1])) < 2 and len(ENTRY.findall(text)) in (1, len(symbols))
    return is_evenly_spaced and symbols.count(text[0]) >= len(symbols) - 1


class _UsualRows:
    """The width that most lines have, and the symbols that occur in more than one line of that width."""

    def __init__(self, texts: list[str], overrides: Overrides) -> None:
        if not NUMBER_PAIR.fullmatch(texts[-1]):  # The lines of a header could outnumber the rows.
            texts = [text for text in texts if not NUMBER_PAIR.fullmatch(text)]
        lengths = Counter(map(len, texts))
        is_known = {len(text) for text in texts[:SAMPLED_LINES] if set(KNOWN).issuperset(_symbols(text))}
        self.width = max(lengths, key=lambda length: (lengths[length], length in is_known, length))
        rows = [text for text in texts if len(text) == self.width]
        counts = Counter(symbol for row in rows[:SAMPLED_LINES] for symbol in set(_symbols(row)))
        self.shared = {symbol for symbol, count in counts.items() if count > 1} | set(overrides.wall)
        usual = counts if len(rows) >= FEWEST_ROWS else KNOWN
        self.tiles = self.shared | {symbol for symbol in usual if symbol in KNOWN and not symbol.isalpha()}
        self.marks = self.shared.union(MARKERS, overrides.end_symbols, dict(overrides.roles))
        self.known = self.marks.union(KNOWN, IN_DRAWINGS)
        if len(rows) < FEWEST_ROWS or not self.shared:  # These rows do not show which symbols the maze uses.
            self.marks = self.known
        self.is_walled = len(rows) >= FEWEST_ROWS and _is_outer_wall(rows[0]) and _is_outer_wall(rows[-1])
        self.wall_length = len(_symbols(rows[0]))
        self.entries = len(ENTRY.findall(rows[len(rows) // 2]))
        self.is_table = self.entries == len(_symbols(rows[len(rows) // 2])) > 2
        self.takes_any_symbol = bool(overrides.wall)

    def leading_captions(self, lines: list[Line]) -> list[Line]:
        """Return the captions that the lines begin with. Reverse the lines to get those at the end."""
        return list(takewhile(lambda line: not self._is_row(line.text.strip()), lines[:SAMPLED_LINES]))

    def could_include(self, line: str) -> bool:
        """Tell whether a caption is shaped like a row, begins or ends with one, or is a third tiles."""
        text, width = line.strip(), self.width
        edges = [set(_symbols(edge)) for whole in (line, text) for edge in (whole[:width], whole[-width:])]
        if any(edge <= self.known and edge & self.tiles for edge in edges):
            return True
        symbols = _symbols(text)
        tiles = sum(symbol in self.tiles for symbol in symbols)
        has_as_many_entries = tiles > 0 and self.entries > 2 and len(ENTRY.findall(text)) == self.entries
        return (
            len(text) in (1, width) or len(line) == width or has_as_many_entries or 3 * tiles >= len(symbols)
        )

    def would_change_with(self, line: str) -> bool:
        """A line beyond the outer wall makes no difference, and neither does one without a tile."""
        if self.is_walled:
            return False
        entries = ENTRY.findall(line)
        if self.is_table and len(entries) > 1:
            return not self.tiles.isdisjoint(entries)
        return not self.tiles.isdisjoint(_symbols(line))

    def _is_row(self, text: str) -> bool:
        if NUMBERS.fullmatch(text) or not text.strip(digits + SEPARATORS):
            return True  # A header stays with the rows.
        symbols = _symbols(text)
        shared = sum(symbol in self.shared for symbol in symbols)
        if NUMBERED_OR_DATED.fullmatch(text) or not (shared or text.strip("-")):
            return False  # These are titles and underlines, whatever symbols the maze uses.
        is_mostly_shared = 2 * shared > len(symbols)
        if len(text) == self.width:
            if self.takes_any_symbol:
                return shared > 0 or " " not in text
            # A row with one typo is kept, so that the typo is reported.
            return is_mostly_shared or sum(symbol not in self.known for symbol in symbols) < 2
        if self.is_walled:  # Beyond the outer wall, only a mistyped outer wall belongs to the maze.
            return (
                shared == len(symbols)
                and max(abs(shared - self.wall_length), abs(len(text) - self.width)) <= 1
            )
        return sum(symbol not in self.marks for symbol in symbols) <= is_mostly_shared


# Reading text that names no format: a grid, a matrix or `+--+` walls, perhaps among captions.


def read_plain_grid(source: Source, overrides: Overrides) -> Grid:
    entries = WordSymbols()
    lines = with_words_as_symbols(source.lines, entries, overrides)
    lines, notes = without_captions(lines, source.lines, overrides)
    drawing = list(dropwhile(lambda line: NUMBERS.fullmatch(line.text), lines))
    try:
        if has_line_walls(drawing):
            grid = symbols.interpret(read_line_walls(drawing, overrides), overrides)
        else:
            grid = _read_grid(lines, entries.words, overrides)
    except NeedsChoicesError as error:
        raise NeedsChoicesError(error.cause, error.legend, [*notes, *error.notes]) from None
    grid.notes[:0] = notes
    return grid


def _read_grid(lines: list[Line], words: dict[str, str], overrides: Overrides) -> Grid:
    """Read a plain grid or matrix, which may follow a contest's header of size, start and goal."""
    lines = without_terminator(lines)
    filled = [line for line in lines if line.text.strip(SEPARATORS)]
    header = list(takewhile(lambda line: is_header(line, filled), filled[:-1]))
    rows, notes = split_tiles([line for line in lines if not header or line.number > header[-1].number])
    grid = grid_of_lines(rows)
    grid.words = words
    gap = None if grid.notes else _empty_line_among(rows)
    grid.notes += notes + _edge_doubts(rows, grid)
    readings = ends_in_header(header, grid) if header else []
    symbols.interpret(grid, overrides)
    if readings:
        place_ends(grid, readings, overrides)
    if gap:  # It may part two mazes, but those would have a start each.
        kind = Message if header or any(START in row for row in grid.rows) else Doubt
        grid.notes.append(
            kind(N_("line {line} is empty, and the rows around it are read as one maze"), line=gap)
        )
    return grid


def _edge_doubts(rows: list[Line], grid: Grid) -> list[Message]:
    """A spreadsheet's spacing looks like rows of floor, and pandas's four headings like a row with ends."""
    table = [row for row in rows if row.is_exact]
    if len(table) < 2:
        return []
    doubtful = []
    if grid.rows[0] == "0123" or (grid.rows[0].isspace() and table[0].number > 1):
        doubtful.append(table[0])
    if "".join(grid.rows[-2:]).isspace():
        doubtful.append(table[-1])
    return [
        Doubt("line {line} is read as a row of the maze; if it is not one, delete it", line=row.number)
        for row in doubtful
    ]


def _empty_line_among(rows: list[Line]) -> int | None:
    """The number of an empty line between two rows, unless there is one after every row."""
    steps = {upper.number: lower.number - upper.number for upper, lower in pairwise(rows)}
    filled = [row.number for row in rows if row.text.strip()]
    steps = {number: step for number, step in steps.items() if filled[0] <= number < filled[-1]}
    return max(steps, key=steps.__getitem__) + 1 if len(set(steps.values())) > 1 else None
