"""From the walls round cells to tiles. The cell (r, c) becomes the tile (2r + 1, 2c + 1).

A post is a corner of a cell. A level wall joins two posts side by side, and an upright wall joins two posts
one above the other.
"""

from collections.abc import Callable, Mapping, Sequence
from itertools import product

from game.core.maze import Tile
from game.core.messages import Message
from game.core.tiles import WALL
from game.formats.grid import END_GAPS, Grid, border_tiles, check_sides, in_grid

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
        grid.notes.append(Message("every cell is walled in, so this may be a table and not a maze"))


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
        note = Message(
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

    # These are the walls on every other line of posts, counted each way.
    halfway = (
        (width, sum(row[2::4].count(WALL) for row in rows[1::2])),
        (height, sum(row[1::2].count(WALL) for row in rows[2::4])),
    )
    is_bare = any(side > 2 * FEW_CELLS and side % 4 == 1 and walls < 2 for side, walls in halfway)
    never_meet = min(height, width) > 2 * MANY_CELLS and not all(
        any(walls_meet(*post) for post in product(range(top, height, 4), range(left, width, 4)))
        for top, left in ((0, 2), (2, 0))
    )
    if is_bare or never_meet:
        note = Message("some lines run through the middle of the cells; if they are not walls, take them out")
        grid.notes.append(note)
