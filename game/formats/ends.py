"""Choosing the start and the goals. The user's choice comes first, then the file's, then a default."""

import re
from collections.abc import Sequence
from itertools import islice

from game.core.maze import Maze, Tile, find
from game.core.messages import Message
from game.core.tiles import FLOOR, GOAL, START, WALL
from game.formats.grid import OUTER_WALL_SHARE, Grid, Overrides, border_tiles, in_grid

MAX_GOALS = 4096


def settle_ends(grid: Grid, overrides: Overrides) -> Maze:
    """Turn a grid into a maze by finding its start and goals and taking their markers out of the rows."""
    starts = _ends(grid, START, grid.start, overrides.start, overrides)
    goals = _ends(grid, GOAL, grid.goal, overrides.goal, overrides)
    if len(starts) > 1:
        raise grid.doubt(Message("a second start; keep only one, or choose with --start"), starts[1])
    if len(goals) > MAX_GOALS:
        raise grid.doubt(
            Message("there are more than {n} goals: keep fewer, or choose one with --goal", n=MAX_GOALS)
        )
    is_marked = any(START in row or GOAL in row for row in grid.rows)
    rows = tuple(row.replace(START, FLOOR).replace(GOAL, FLOOR) for row in grid.rows)
    if is_marked and not starts:
        raise grid.doubt(Message("there is no S: mark the start with S, or give --start"))
    if is_marked and not goals:
        raise grid.doubt(Message("there is no G: mark the goal with G, or give --goal"))
    if not (starts and goals):
        starts, goals = _default_ends(grid, starts, goals)
    return Maze(rows, starts[0], tuple(goals))


def _ends(
    grid: Grid, role: str, stated: Tile | None, given: Tile | str | None, overrides: Overrides
) -> list[Tile]:
    if isinstance(given, tuple):
        return _checked_end(grid, given)
    if stated and given is None and role not in dict(overrides.roles).values():
        return _checked_end(grid, stated)
    return list(islice(find(grid.rows, role), MAX_GOALS + 1))


def _checked_end(grid: Grid, tile: Tile) -> list[Tile]:
    """Return the tile in a list. It must be plain floor."""
    height, width = len(grid.rows), len(grid.rows[0])
    if not (0 <= tile[0] < height and 0 <= tile[1] < width):
        cause = Message(
            "{tile} is outside the maze: rows are 0 to {row} and columns 0 to {column}",
            tile=in_grid(tile),
            row=height - 1,
            column=width - 1,
        )
        raise grid.doubt(cause)
    symbol = grid.rows[tile[0]][tile[1]]
    if symbol == WALL:
        cause = Message("a start or goal inside a wall; choose a floor tile")
        if grid.legend and grid.legend.rows[tile[0]][tile[1]] == "1" and "0" in grid.legend.roles:
            cause = Message("{cause}; {advice}", cause=cause, advice=Message("if 1 is floor, give --wall 0"))
        raise grid.doubt(cause, tile)
    if symbol not in (FLOOR, START, GOAL):
        raise grid.doubt(Message("a start or goal on a special tile; choose a floor tile"), tile)
    return [tile]


def _default_ends(grid: Grid, starts: list[Tile], goals: list[Tile]) -> tuple[list[Tile], list[Tile]]:
    """Choose the missing ends: two gaps in the outer wall, or else the first and last floor tiles."""
    rows, gaps = grid.rows, _border_gaps(grid.rows)
    if gaps:
        first, last = sorted(gap[len(gap) // 2] for gap in gaps)
    elif floor := [at for at, row in enumerate(rows) if FLOOR in row]:
        first, last = (floor[0], rows[floor[0]].find(FLOOR)), (floor[-1], rows[floor[-1]].rfind(FLOOR))
    else:
        raise grid.doubt(Message("there is no floor: every tile was read as wall"))
    if starts == [last] or goals == [first]:
        first, last = last, first
    start = starts[0] if starts else first
    goal = goals[0] if goals else last
    if start == goal:
        raise grid.doubt(Message("there is only one floor tile: a maze needs a start and a goal"))
    if not gaps or starts or goals or max(map(len, gaps)) > 1:
        note = Message(
            "no ends are marked: going from {start} to {goal}; --start and --goal choose others",
            start=in_grid(start),
            goal=in_grid(goal),
        )
        grid.notes.append(note)
    return [start], [goal]


def _border_gaps(rows: Sequence[str]) -> list[list[Tile]]:
    """Return the tiles of each gap in the outer wall, or an empty list unless there are exactly two."""
    height, width, border = len(rows), len(rows[0]), border_tiles(rows)
    if min(height, width) < 3 or border.count(WALL) < OUTER_WALL_SHARE * len(border):
        return []
    tiles = [(0, column) for column in range(width - 1)] + [(row, width - 1) for row in range(height - 1)]
    tiles += [(height - 1 - row, width - 1 - column) for row, column in tiles]
    shift = border.index(WALL)  # Start on a wall, so that no gap is split between the two ends of the string.
    border, tiles = border[shift:] + border[:shift], tiles[shift:] + tiles[:shift]
    gaps = [tiles[gap.start() : gap.end()] for gap in re.finditer(rf"\{FLOOR}+", border)]
    return gaps if len(gaps) == 2 else []
