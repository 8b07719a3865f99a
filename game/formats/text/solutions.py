"""Reading back what `meiro solve` prints, in which every tile is three characters wide."""

import re

from game.core.messages import Message
from game.core.tiles import FLOOR, GOAL, SPECIAL, START, TYPES
from game.formats.raw_grid import Overrides, RawGrid, check_sides, error_at, in_text
from game.formats.roles import assign_roles
from game.formats.text.captions import skipped_note
from game.formats.text.meiro_format import check_special_tiles
from game.formats.text.rows import Line, as_raw_grid
from game.formats.text.symbols import ROUTE

TILE_WIDTH = 3
ENDS = ("STA", "GOA")
TILES = re.compile(rf"(?:###|STA|GOA| [ *{re.escape(SPECIAL)}] |\*[{re.escape(SPECIAL)}]\*)*+")
MIDDLES = str.maketrans("TO", START + GOAL)  # The middle character tells the tiles apart.
MEANINGS = {symbol: symbol for symbol in TYPES} | dict.fromkeys(" " + ROUTE, FLOOR)


def find_solution(lines: list[Line]) -> int | None:
    """Return the column, below three, at which the tiles begin, or None if this is no such output."""
    for line in lines:
        offset = line.text.find(ENDS[0]) % TILE_WIDTH
        if ENDS[0] in line.text and _mistake(line, offset) is None:
            return offset if any(ENDS[1] in other.text for other in lines) else None
    return None


def read_solution(lines: list[Line], offset: int, overrides: Overrides) -> RawGrid:
    width = max(len(line.text) for line in lines if _mistake(line, offset) is None)
    found = [
        at
        for at, line in enumerate(lines)
        if (line.text.strip() or len(line.text) == width) and _mistake(line, offset) is None
    ]
    printed, rows = lines[found[0] : found[-1] + 1], []
    for at in sorted(set(range(found[0], found[-1])) - set(found)):
        if (index := _mistake(lines[at], offset)) is not None:
            raise error_at(in_text(lines[at].number, index), Message("`meiro solve` prints no such tile"))
    for line in printed:
        text = line.text[offset + 1 :: TILE_WIDTH].translate(MIDDLES)
        rows.append(Line(line.number, text, lambda tile: offset + TILE_WIDTH * tile, is_exact=True))
    if not offset and not width % TILE_WIDTH and all(len(line.text) == width for line in printed):
        # Nothing was indented or trimmed, so the spaces around the maze are floor.
        check_sides(len(rows), len(rows[0].text))
        grid = RawGrid(
            [row.text for row in rows], lambda tile: in_text(rows[tile[0]].number, TILE_WIDTH * tile[1])
        )
    else:
        grid = as_raw_grid([row._replace(is_exact=False) for row in rows])
    outside = lines[: found[0]] + lines[found[-1] + 1 :]
    grid.notes += [skipped_note(line) for line in outside if len(line.text) == width or "##" in line.text]
    check_special_tiles(assign_roles(grid, MEANINGS, overrides))
    return grid


def _mistake(line: Line, offset: int) -> int | None:
    """Return the index of the first thing in a line that is not a tile, or None if it is all tiles."""
    text = line.text.rstrip()
    tiles = TILES.match(text + " " * TILE_WIDTH, offset)
    if not tiles or text[:offset].strip():
        return 0
    return tiles.end() if tiles.end() < len(text) else None
