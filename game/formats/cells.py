"""Formats that list the walls round each cell: micromouse files, JSON objects and pyamaze's CSV."""

import re
from collections.abc import Callable, Mapping, Sequence
from itertools import product

from game.core.maze import Tile
from game.core.messages import MeiroError, Message
from game.core.tiles import GOAL, START, WALL
from game.formats.grid import (
    END_GAPS,
    OUTER_WALL_SHARE,
    Doubt,
    Grid,
    Overrides,
    Remark,
    border_tiles,
    check_sides,
    error_at,
    in_grid,
    in_text,
)
from game.formats.source import Source
from game.formats.text.rows import EntrySymbols

# From the walls round cells to tiles. The cell (r, c) becomes the tile (2r + 1, 2c + 1).
#
# A post is a corner of a cell. A level wall joins two posts side by side, and an upright wall joins two posts
# one above the other.


OPEN = " "
NORTH, EAST, SOUTH, WEST = 1, 2, 4, 8  # These are the bits of a `.maz` byte.
# In a maze with this many cells a side, walls are all but certain to meet on every other line of posts.
MANY_CELLS = 8
FEW_CELLS = 6  # With this many, those lines are all but certain to have a wall or two.


def grid_of_cells(
    level: Sequence[str],
    upright: Sequence[str],
    cells: Sequence[str] = (),
    place: Callable[[Tile], Message] = in_grid,
) -> Grid:
    """Weave the rows of level walls, of upright walls and of the cells' own marks into rows of tiles."""
    width = len(level[0])
    rows = [_woven(WALL * (width + 1), level[0])]
    for sides, inside, below in zip(upright, cells or [OPEN * width] * len(upright), level[1:], strict=True):
        rows += [_woven(sides, inside), _woven(WALL * (width + 1), below)]
    grid = Grid(rows, place, has_cells=True)
    check_walls(grid)
    return grid


def check_walls(grid: Grid) -> None:
    """Warn if the outer wall has too many gaps, or the inner ones none."""
    rows, border = grid.rows, border_tiles(grid.rows)
    gaps = len(border) - border.count(WALL)
    if gaps > END_GAPS or OPEN + WALL + OPEN in border:  # An entrance is seldom beside the exit.
        note = Message("the outer wall has {count} gaps; check that no part of it is missing", count=gaps)
        grid.notes.append(note)
    is_all_walled_in = not any((row[::2] if at % 2 else row).strip(WALL) for at, row in enumerate(rows))
    if is_all_walled_in and (len(rows) // 2) * (len(rows[0]) // 2) > 2:
        grid.notes.append(Doubt("every cell is walled in, so this may be a table and not a maze"))


def grid_of_sides(cells: Mapping[Tile, int], height: int, width: int) -> Grid:
    """`cells` has the bits of the walls round each (row, column), so an inner wall is described twice."""
    check_sides(2 * height + 1, 2 * width + 1)
    disputed = []

    def wall(row: int, column: int, side: int) -> str:
        """Return the wall to the north or the west of a cell."""
        neighbour = ((row - 1, column), SOUTH) if side == NORTH else ((row, column - 1), EAST)
        claims = {
            bool(cells[cell] & bit) for cell, bit in (((row, column), side), neighbour) if cell in cells
        }
        if len(claims) > 1:
            disputed.append((2 * row, 2 * column + 1) if side == NORTH else (2 * row + 1, 2 * column))
        return WALL if True in claims else OPEN

    level = ["".join(wall(row, column, NORTH) for column in range(width)) for row in range(height + 1)]
    upright = ["".join(wall(row, column, WEST) for column in range(width + 1)) for row in range(height)]
    grid = grid_of_cells(level, upright)
    if disputed:
        note = Doubt(
            "{tile}: only one of the two cells has this wall, and it is read as wall",
            tile=in_grid(disputed[0]),
        )
        grid.notes.append(note)
    return grid


def _woven(outer: str, inner: str) -> str:
    return "".join(map(str.__add__, outer, inner)) + outer[-1]


def check_cell_size(grid: Grid) -> None:
    """Warn if the cells seem half their true size, as happens when a solution is taken for a wall."""
    rows = grid.rows
    height, width = len(rows), len(rows[0])

    def walls_meet(row: int, column: int) -> bool:
        beside = [rows[row][other] for other in (column - 1, column + 1) if 0 <= other < width]
        above_and_below = [rows[other][column] for other in (row - 1, row + 1) if 0 <= other < height]
        return WALL in beside and WALL in above_and_below

    def walls_on(lines: Sequence[str]) -> int:
        return sum(line[1::2].count(WALL) for line in lines)

    # Each way, the walls may keep to every other line of posts.
    sides = ["".join(column) for column in zip(*rows, strict=True)], rows
    is_bare = any(
        len(lines) > 2 * FEW_CELLS
        and len(lines) % 4 == 1
        and walls_on(lines[2::4]) < 2
        and walls_on(lines[4:-1:4]) > 0
        for lines in sides
    )
    never_meet = min(height, width) > 2 * MANY_CELLS and not all(
        any(walls_meet(*post) for post in product(range(top, height, 4), range(left, width, 4)))
        for top, left in ((0, 2), (2, 0))
    )
    if is_bare or never_meet:
        note = Doubt("some lines run through the middle of the cells; if they are not walls, take them out")
        grid.notes.append(note)


# Micromouse mazes: the `.maz` and `.num` formats, and the ends that the contest's rules imply.
#
# Both formats give the four walls of every cell. They count x from the left and y from the bottom.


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
        note = Remark(
            "no ends are marked: going from the bottom left to the centre, as in micromouse;"
            " --start and --goal choose others"
        )
        grid.notes.append(note)


# Reading files that list the four sides of every cell: JSON objects, and the CSV that pyamaze saves.


SIDE_NAMES = {"north": NORTH, "east": EAST, "south": SOUTH, "west": WEST}
PYAMAZE_SIDES = {"n": NORTH, "e": EAST, "s": SOUTH, "w": WEST}
PYAMAZE_CELL = re.compile(r"\((\d{1,9}), *(\d{1,9})\)", re.ASCII)
SEARCHED_CHARACTERS = 1000


def read_pyamaze(source: Source, overrides: Overrides) -> Grid | None:
    """Cells count from 1, a side that is 1 is open, and the route runs from the last cell to the first."""
    top = source.text[:SEARCHED_CHARACTERS].split("\n")
    header = next((at for at, line in enumerate(top) if _is_pyamaze_header(line)), None)
    if header is None:
        return None
    names, symbols, cells = _entries(top[header]), EntrySymbols(), []
    for number, line in enumerate(source.text.split("\n")[header + 1 :], header + 2):
        if not line.strip(",; \t`"):
            continue
        cell = PYAMAZE_CELL.search(line)
        entries = dict(zip(names, _entries(PYAMAZE_CELL.sub("", line)), strict=False))
        sides = {side: symbols[entries.get(name, "")] for name, side in PYAMAZE_SIDES.items()}
        if not cell or not set(sides.values()) <= {"0", "1"}:
            cause = Message(
                "a pyamaze file has one line for each cell: its row and column, then 0 or 1 for E W N S"
            )
            raise error_at(in_text(number, 0), cause)
        walls = sum(side for side, is_open in sides.items() if is_open == "0")
        cells.append(((int(cell[1]) - 1, int(cell[2]) - 1), walls))
    grid = _grid_of(cells)
    grid.start, grid.goal = (len(grid.rows) - 2, len(grid.rows[0]) - 2), (1, 1)
    return grid


def _is_pyamaze_header(line: str) -> bool:
    entries = set(_entries(line))
    return "cell" in entries and len(entries & PYAMAZE_SIDES.keys()) > 1


def _entries(line: str) -> list[str]:
    """A spreadsheet may change the separator, and add quotes and spaces."""
    return [entry.strip(' "').lower() for entry in re.split("[,;\t]", line)]


def is_cell(value: object) -> bool:
    return _walls_of(value) is not None


def grid_of_json_cells(items: Sequence[object], document: object) -> Grid:
    """The cells are in rows, or each gives its `row` and `col`. So may the document's `start` and `goal`."""
    cells: list[tuple[Tile | None, int | None]] = []
    for row, item in enumerate(items):
        if isinstance(item, list):
            cells += [(_place_of(cell) or (row, at), _walls_of(cell)) for at, cell in enumerate(item)]
        else:
            cells.append((_place_of(item), _walls_of(item)))
    grid = _grid_of(cells)
    grid.notes.append(Remark("a side that is true is read as wall"))
    if isinstance(document, dict):
        ends = _place_of(document.get("start")), _place_of(document.get("goal", document.get("end")))
        grid.start, grid.goal = (end and (2 * end[0] + 1, 2 * end[1] + 1) for end in ends)
    return grid


def _walls_of(cell: object) -> int | None:
    sides = cell.get("walls", cell) if isinstance(cell, dict) else None
    if not isinstance(sides, dict) or any(sides.get(name) not in (True, False) for name in SIDE_NAMES):
        return None
    return sum(side for name, side in SIDE_NAMES.items() if sides[name])


def _place_of(value: object) -> Tile | None:
    match value:
        case {"row": row, "col": column} | {"row": row, "column": column} | {"y": row, "x": column}:
            if found := re.fullmatch(r"(\d{1,9})(?:\.0)? (\d{1,9})(?:\.0)?", f"{row} {column}", re.ASCII):
                return int(found[1]), int(found[2])
    return None


def _grid_of(listed: Sequence[tuple[Tile | None, int | None]]) -> Grid:
    cells = {place: walls for place, walls in listed if place and min(place) >= 0 and walls is not None}
    height, width = (1 + max((place[axis] for place in cells), default=0) for axis in (0, 1))
    if not len(listed) == len(cells) == height * width:
        raise MeiroError(
            "the cells must fill a rectangle, each once: list them row by row, or give each a row and a col"
        )
    return grid_of_sides(cells, height, width)
