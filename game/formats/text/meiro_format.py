"""Text that Meiro wrote. A `.maze` file is a line such as `meiro 1`, any `name: value` lines, and a grid."""

import re
from itertools import islice, pairwise, takewhile
from typing import NamedTuple

from game.core.maze import check_size_for_cat, check_size_for_special_tiles, find
from game.core.messages import MeiroError, Message
from game.core.tiles import BASIC_TYPES, CAT, CRATE, FLOOR, GOAL, KINDS, PIT, SPECIAL, START, TYPES, WALL
from game.formats.grid import (
    NO_OVERRIDES,
    Grid,
    Overrides,
    assign_roles,
    check_sides,
    error_at,
    in_text,
    symbols_in,
)
from game.formats.source import HEADER_LINES, Line, Source
from game.formats.text.plain import skipped_note
from game.formats.text.rows import grid_of_lines
from game.formats.text.symbols import ROUTE

MEIRO_HEADER = re.compile(r"\s*meiro\s+(\d+)\s*", re.IGNORECASE)
VERSIONS = {str(kind.version): kind.version for kind in KINDS}
ALIASES = {" ": FLOOR, "s": START, "g": GOAL}


def read_meiro_format(source: Source, overrides: Overrides) -> Grid | None:
    for index, line in enumerate(source.lines[:HEADER_LINES]):
        if header := MEIRO_HEADER.fullmatch(line.text):
            return _read_body(header[1], source.lines[index + 1 :], source.written, overrides)
    return None


def _read_body(version: str, lines: list[Line], original_text: str, overrides: Overrides) -> Grid:
    """The values of fields come from the original text, so that a title keeps its full-width letters."""
    if version not in VERSIONS:
        raise MeiroError("this file is from a newer Meiro: update to open it")
    lines = [line for line in lines if line.text.strip()]
    field_lines = list(
        takewhile(lambda line: _is_field(line.text.strip(), lines[-1].text.strip(), version), lines)
    )
    _check_one_maze(lines[len(field_lines) :], overrides)
    grid = grid_of_lines(lines[len(field_lines) :])
    original_lines = original_text.split("\n", field_lines[-1].number if field_lines else 0)
    for line in field_lines:
        value = re.split("[:：]", original_lines[line.number - 1], maxsplit=1)[1]
        grid.fields[line.text.partition(":")[0].strip().lower()] = value.strip()
    types = [
        *BASIC_TYPES,
        *(tile for kind in KINDS if kind.version <= VERSIONS[version] for tile in kind.types),
    ]
    assign_roles(grid, {tile.symbol: tile.symbol for tile in types} | ALIASES, overrides)
    check_special_tiles(grid)
    return grid


def _check_one_maze(rows: list[Line], overrides: Overrides) -> None:
    """A second maze has a header of its own, or else a second start below an empty line."""
    second = next((row for row in rows if MEIRO_HEADER.fullmatch(row.text)), None)
    starts = [row.number for row in rows if START in row.text]
    if second is None and len(starts) > 1 and overrides == NO_OVERRIDES:
        after_gaps = (row for above, row in pairwise(rows) if row.number > above.number + 1)
        blocks = [row for row in after_gaps if starts[0] < row.number <= starts[1]]
        second = blocks[0] if len(blocks) == 1 else None
    if second:
        raise MeiroError(
            "a second maze begins on line {line}, but a file holds only one: "
            "give each its own file, and open their folder as a pack",
            line=second.number,
        )


def _is_field(text: str, last_row: str, version: str) -> bool:
    """A colon is also mud. A line of tiles is a row, even with one typo in it, which is then reported."""
    known = {*TYPES, *ALIASES}
    if version in ("1", "2"):  # a field such as `NO:1` must stay the field that it was before there were pits
        known -= {CRATE, PIT}
    is_tiles = sum(char not in known for char in text) <= 1
    return ":" in text and not (
        is_tiles and (len(text) == len(last_row) or (version != "1" and ": " not in text))
    )


def check_special_tiles(grid: Grid) -> None:
    present, width, height = symbols_in(grid.rows) & set(SPECIAL), len(grid.rows[0]), len(grid.rows)
    if CAT in present:
        check_size_for_cat(width, height)
        if second := list(islice(find(grid.rows, CAT), 1, 2)):
            raise grid.error(second[0], Message("a second cat; keep only one M"))
    if present:
        check_size_for_special_tiles(width, height)
    for portal in sorted(symbol for symbol in present if TYPES[symbol].teleports):
        if len(found := list(islice(find(grid.rows, portal), 3))) != 2:
            cause = Message("portal {symbol} is not one of a pair; use it exactly twice", symbol=portal)
            raise grid.error(found[-1], cause)


# Reading back what `meiro solve` prints. A tile is three characters wide, or fewer in a narrow terminal.


SPECIALS = re.escape(SPECIAL)
TILES = {  # for each width of tile
    3: re.compile(rf"(?:###|STA|GOA| [ *{SPECIALS}] |\*[{SPECIALS}]\*)*+"),
    2: re.compile(rf"(?:##|[ *SG] |[{SPECIALS}][ *])*+"),
    1: re.compile(rf"[# *SG{SPECIALS}]*+"),
}
WIDEST = max(TILES)
WIDE_ENDS = ("STA", "GOA")
ANSWER = re.compile(r"(?:[\d,]+(?: moves?|手)|no route|ルートなし)(?: \(.*\))?")
MEANINGS = {symbol: symbol for symbol in TYPES} | dict.fromkeys(" " + ROUTE, FLOOR)


class TileSpacing(NamedTuple):
    tile_width: int
    offset: int  # The tiles begin at this column, or a whole number of tiles after it.

    def mistake(self, line: Line) -> int | None:
        """Return the index of the first thing in a line that is not a tile, or None if it is all tiles."""
        text = line.text.rstrip()
        tiles = TILES[self.tile_width].match(text + " " * WIDEST, self.offset)
        if not tiles or text[: self.offset].strip():
            return 0
        return tiles.end() if tiles.end() < len(text) else None

    def row(self, line: Line) -> Line:
        text = line.text[self.offset :: self.tile_width]
        if self.tile_width == WIDEST:  # the middle character tells these apart
            start, goal = WIDE_ENDS
            plain = line.text.replace(start, f" {START} ").replace(goal, f" {GOAL} ")
            text = plain[self.offset + 1 :: WIDEST]
        return Line(line.number, text, lambda tile: self.offset + self.tile_width * tile)


def _find_spacing(lines: list[Line]) -> TileSpacing | None:
    """The widest form is known by its STA and GOA, and the narrower ones by the answer below them."""
    start, goal = WIDE_ENDS
    for line in lines:
        if (
            start in line.text
            and (spacing := TileSpacing(WIDEST, line.text.find(start) % WIDEST)).mistake(line) is None
        ):
            return spacing if any(goal in other.text for other in lines) else None
    rows = [line for line in lines if line.text.strip()]
    if (
        not rows
        or not ANSWER.fullmatch(rows.pop().text.strip())
        or not any(START in row.text for row in rows)
    ):
        return None
    symbols = set().union(*(row.text for row in rows))
    if PIT in symbols and CRATE not in symbols:  # other programs draw floor as O
        return None
    spacings = [TileSpacing(2, 0), TileSpacing(2, 1)]
    # Walls that never touch are more likely a grid with spaces between its tiles.
    if any(2 * WALL in row.text for row in rows):
        spacings.append(TileSpacing(1, 0))
    for spacing in spacings:
        if all(spacing.mistake(row) is None for row in rows):
            return spacing
    return None


def read_solution(source: Source, overrides: Overrides) -> Grid | None:
    lines = source.lines
    spacing = _find_spacing(lines)
    if spacing is None:
        return None
    mistakes = [spacing.mistake(line) for line in lines]
    sound = [at for at, mistake in enumerate(mistakes) if mistake is None]
    width = max(len(lines[at].text) for at in sound)
    found = [at for at in sound if lines[at].text.strip() or len(lines[at].text) == width]
    first, end = found[0], found[-1] + 1
    for line, mistake in zip(lines[first:end], mistakes[first:end], strict=True):
        if mistake is not None:
            raise error_at(in_text(line.number, mistake), Message("`meiro solve` prints no such tile"))
    rows = [spacing.row(line) for line in lines[first:end]]
    if not spacing.offset and all(len(line.text) == width for line in lines[first:end]):
        # Nothing was trimmed, so the spaces around the maze are floor.
        check_sides(len(rows), len(rows[0].text))
        grid = Grid(
            [row.text for row in rows], lambda tile: in_text(rows[tile[0]].number, rows[0].index_of(tile[1]))
        )
    else:
        grid = grid_of_lines(rows)
    outside = [line for line in lines[:first] + lines[end:] if not ANSWER.fullmatch(line.text.strip())]
    near = [line for line in outside if len(line.text) == width or "##" in line.text]
    grid.notes += [skipped_note(line, may_be_a_row=WALL in line.text) for line in near]
    check_special_tiles(assign_roles(grid, MEANINGS, overrides))
    return grid
