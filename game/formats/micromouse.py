"""Micromouse mazes: the `.maz` and `.num` formats, and the ends that the contest's rules imply.

Both formats give the four walls of every cell. They count x from the left and y from the bottom.
"""

import re
from collections.abc import Mapping
from itertools import product

from game.core.errors import MeiroError
from game.core.messages import Message
from game.core.tiles import GOAL, START, WALL
from game.formats.cell_walls import EAST, NORTH, OPEN, SOUTH, WEST, grid_of_sides
from game.formats.grid import OUTER_WALL_SHARE, Grid, Overrides, border_tiles, check_sides, error_at, in_text
from game.formats.source import Source

CLASSIC_SIDE, HALF_SIZE_SIDE = 16, 32
MAZ_SIDES = {side * side: side for side in (CLASSIC_SIDE, HALF_SIZE_SIDE)}
NUM_LINE = re.compile(r"[ \t]*(\d{1,9})[ \t,;]+(\d{1,9})" + r"[ \t,;]+([01])" * 4 + r"\s*", re.ASCII)
NUM_START = re.compile(rf"(?:.*+\n){{0,40}}?{NUM_LINE.pattern}$", re.ASCII | re.MULTILINE)
LARGEST_IN_MATRIX = 3  # A matrix of six columns may hold 0 to 3 and still be an ordinary maze.

Cells = Mapping[tuple[int, int], int]  # the bits of each cell's walls, by (x, y)


def read_maz(source: Source, overrides: Overrides) -> Grid | None:
    """Read a byte for each cell, column by column."""
    data = source.data
    side = MAZ_SIDES.get(len(data))
    if not side or max(data) > NORTH | EAST | SOUTH | WEST:
        return None
    edges = {WEST: data[:side], EAST: data[-side:], SOUTH: data[::side], NORTH: data[side - 1 :: side]}
    if any(sum(bool(cell & bit) for cell in edge) < OUTER_WALL_SHARE * side for bit, edge in edges.items()):
        return None
    return _as_grid({divmod(at, side): cell for at, cell in enumerate(data)}, side, side, overrides)


def read_num(source: Source, overrides: Overrides) -> Grid | None:
    """Read one line of `X Y N E S W` to a cell."""
    text = source.text
    if not NUM_START.match(text):
        return None
    cells: dict[tuple[int, int], int] = {}
    faults = []
    for number, line in enumerate(text.split("\n"), 1):
        found = NUM_LINE.fullmatch(line)
        if found and (cell := (int(found[1]), int(found[2]))) not in cells:
            cells[cell] = int("".join(found.group(6, 5, 4, 3)), 2)
        elif len(re.findall(r"\d+", line)) > 3:  # A line with fewer numbers is a title or a size.
            faults.append(number)
    width, height = (1 + max(axis) for axis in zip(*cells, strict=True))
    is_big_enough = len(cells) > 4 and min(width, height) > 1
    is_complete = is_big_enough and len(cells) == width * height and not faults
    beyond_matrix = sum(max(cell) > LARGEST_IN_MATRIX for cell in cells)
    if not is_complete and (beyond_matrix < 3 or len(faults) > len(cells)):
        return None
    if faults:
        cause = Message("a micromouse .num file has one line for each cell: X Y, then 0 or 1 for N E S W")
        raise error_at(in_text(faults[0], 0), cause)
    check_sides(2 * width + 1, 2 * height + 1)
    for x, y in product(range(width), range(height)):
        if (x, y) not in cells:
            raise MeiroError("this micromouse .num file has no line for the cell {x} {y}: add one", x=x, y=y)
    return _as_grid(cells, width, height, overrides)


def _as_grid(cells: Cells, width: int, height: int, overrides: Overrides) -> Grid:
    grid = grid_of_sides({(height - 1 - y, x): walls for (x, y), walls in cells.items()}, height, width)
    _mark_ends(grid, overrides, is_certain=(width, height) == (CLASSIC_SIDE, CLASSIC_SIDE))
    return grid


def mark_ends_if_micromouse(grid: Grid, overrides: Overrides, has_round_posts: bool = False) -> None:
    """Mark the ends of a closed, unmarked drawing of 16×16 cells that is built like a micromouse maze.

    Posts drawn as `o` are the custom of micromouse. Without them, it must have the open centre and the wall
    beside the start that the rules ask for.
    """
    rows, middle = grid.rows, CLASSIC_SIDE
    side = 2 * CLASSIC_SIDE + 1
    if len(rows) != side or len(rows[0]) != side:
        return
    if set("".join(rows)) != {WALL, OPEN} or OPEN in border_tiles(rows):
        return
    centre = "".join(row[middle - 1 : middle + 2] for row in rows[middle - 1 : middle + 2])
    if has_round_posts or (centre.count(WALL) == 1 and rows[-2][2] == WALL):
        _mark_ends(grid, overrides, is_certain=has_round_posts)


def _mark_ends(grid: Grid, overrides: Overrides, is_certain: bool) -> None:
    rows = list(grid.rows)
    middles = ({(side // 2 - 1) | 1, side // 2 | 1} for side in (len(rows), len(rows[0])))
    ends = dict.fromkeys(product(*middles), GOAL) | {(len(rows) - 2, 1): START}
    for (row, column), symbol in ends.items():
        rows[row] = rows[row][:column] + symbol + rows[row][column + 1 :]
    grid.rows = rows
    if not is_certain and not (overrides.start and overrides.goal):
        note = Message(
            "no ends are marked: going from the bottom left to the centre, as in micromouse;"
            " --start and --goal choose others"
        )
        grid.notes.append(note)
