"""Reading back what `meiro solve` prints. A tile is three characters wide, or fewer in a narrow terminal."""

import re
from typing import NamedTuple

from game.core.messages import Message
from game.core.tiles import CRATE, FLOOR, GOAL, PIT, SPECIAL, START, TYPES, WALL
from game.formats.grid import Grid, Overrides, check_sides, error_at, in_text
from game.formats.roles import assign_roles
from game.formats.source import Line, Source
from game.formats.text.captions import skipped_note
from game.formats.text.meiro_format import check_special_tiles
from game.formats.text.rows import grid_of_lines
from game.formats.text.symbols import ROUTE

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
    grid.notes += [skipped_note(line) for line in outside if len(line.text) == width or "##" in line.text]
    check_special_tiles(assign_roles(grid, MEANINGS, overrides))
    return grid
