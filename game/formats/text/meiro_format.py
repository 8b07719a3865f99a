"""Meiro's own format: a line such as `meiro 1`, any `name: value` lines, and a grid."""

import re
from itertools import islice, pairwise, takewhile

from game.core.errors import MeiroError
from game.core.maze import check_size_for_cat, check_size_for_special_tiles, find
from game.core.messages import Message
from game.core.tiles import BASIC_TYPES, CAT, CRATE, FLOOR, GOAL, KINDS, PIT, SPECIAL, START, TYPES
from game.formats.grid import NO_OVERRIDES, Grid, Overrides
from game.formats.roles import assign_roles, symbols_in
from game.formats.source import HEADER_LINES, Line, Source
from game.formats.text.rows import grid_of_lines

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
