"""A level of the game Pathology, as its editor copies it: rows of digits with nothing between them."""

import re

from game.core.maze import find
from game.core.messages import Message
from game.core.tiles import CRATE, FLOOR, GOAL, PIT, START, WALL
from game.formats.grid import Grid, Overrides, Remark, assign_roles, symbols_in
from game.formats.source import Source
from game.formats.text.meiro_format import check_special_tiles
from game.formats.text.rows import grid_of_lines

MEANINGS = {"0": FLOOR, "1": WALL, "2": CRATE, "3": GOAL, "4": START, "5": PIT}
ONE_WAY_BLOCKS = "6789ABCDEFGHIJ"
ROW = re.compile(rf"\s*+[0-5{ONE_WAY_BLOCKS}]*+\s*+")
MOST_ONE_WAY = 0.4  # With a larger share of such tiles, a grid holds costs or hexadecimal walls.


def read_pathology(source: Source, overrides: Overrides) -> Grid | None:
    if overrides.wall or not set(overrides.end_symbols) <= set("34"):
        return None  # Whoever names other walls or ends has some other file in mind.
    if source.text.count("4") != 1 or "3" not in source.text:
        return None
    if not all(ROW.fullmatch(line.text) for line in source.lines):
        return None
    grid = grid_of_lines(source.lines)
    if blocks := symbols_in(grid.rows).intersection(ONE_WAY_BLOCKS):
        count = sum(row.count(block) for row in grid.rows for block in blocks)
        if count > MOST_ONE_WAY * len(grid.rows) * len(grid.rows[0]):
            return None
        cause = Message("this is one of Pathology's one-way blocks, which Meiro does not play")
        raise grid.error(min(next(find(grid.rows, block)) for block in blocks), cause)
    grid.notes.append(Remark("read as a Pathology level: 4 is the start, 3 a goal, 2 a crate and 5 a pit"))
    check_special_tiles(assign_roles(grid, MEANINGS, overrides))
    return grid
