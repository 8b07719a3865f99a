"""Where a maze starts and ends: as a person says, as its file marks, or else by rule."""

import re
from collections.abc import Sequence
from itertools import islice

from game.core.errors import MeiroError
from game.core.maze import Maze, Tile, find
from game.core.messages import Message
from game.core.tiles import FLOOR, GOAL, START, WALL
from game.formats.raw_grid import OUTER_WALL_SHARE, MazeFile, Overrides, RawGrid, in_grid, rim

MOST_GOALS = 4096


def settle_ends(sketch: RawGrid, overrides: Overrides) -> MazeFile:
    starts = _given(sketch, overrides.start or sketch.start) or list(islice(find(sketch.rows, START), 2))
    goals = _given(sketch, overrides.goal or sketch.goal) or list(
        islice(find(sketch.rows, GOAL), MOST_GOALS + 1)
    )
    if len(starts) > 1:
        raise sketch.error(starts[1], Message("a second start; keep only one, or choose with --start"))
    if len(goals) > MOST_GOALS:
        raise MeiroError("there are more than {n} goals: keep fewer, or choose one with --goal", n=MOST_GOALS)
    is_marked = any(START in row or GOAL in row for row in sketch.rows)
    rows = tuple(row.replace(START, FLOOR).replace(GOAL, FLOOR) for row in sketch.rows)
    if is_marked and not starts:
        raise MeiroError("there is no S: mark the start with S, or give --start")
    if is_marked and not goals:
        raise MeiroError("there is no G: mark the goal with G, or give --goal")
    if not (starts and goals):
        starts, goals = _by_rule(sketch, starts, goals)
    return MazeFile(Maze(rows, starts[0], tuple(goals)), sketch.fields, sketch.notes, sketch.has_cells)


def _given(sketch: RawGrid, tile: Tile | None) -> list[Tile]:
    if tile is None:
        return []
    height, width = len(sketch.rows), len(sketch.rows[0])
    if not (0 <= tile[0] < height and 0 <= tile[1] < width):
        raise MeiroError(
            "{tile} is outside the maze: rows are 0 to {row} and columns 0 to {column}",
            tile=in_grid(tile),
            row=height - 1,
            column=width - 1,
        )
    symbol = sketch.rows[tile[0]][tile[1]]
    if symbol == WALL:
        raise sketch.error(tile, Message("a start or goal inside a wall; choose a floor tile"))
    if symbol not in (FLOOR, START, GOAL):
        raise sketch.error(tile, Message("a start or goal on a special tile; choose a floor tile"))
    return [tile]


def _by_rule(sketch: RawGrid, starts: list[Tile], goals: list[Tile]) -> tuple[list[Tile], list[Tile]]:
    """Two gaps in the outer wall or, failing that, the first and last floor tiles."""
    rows, gaps = sketch.rows, _gaps(sketch.rows)
    if gaps:
        first, last = sorted(gap[len(gap) // 2] for gap in gaps)
    elif floor := [at for at, row in enumerate(rows) if FLOOR in row]:
        first, last = (floor[0], rows[floor[0]].find(FLOOR)), (floor[-1], rows[floor[-1]].rfind(FLOOR))
    else:
        raise MeiroError("there is no floor: if the walls were mistaken, name them with --wall")
    if starts == [last] or goals == [first]:
        first, last = last, first
    start, goal = (starts or [first])[0], (goals or [last])[0]
    if start == goal:
        raise MeiroError("there is only one floor tile: a maze needs a start and a goal")
    if not gaps or starts or goals or max(map(len, gaps)) > 1:
        note = Message(
            "no ends are marked: going from {start} to {goal}; --start and --goal choose others",
            start=in_grid(start),
            goal=in_grid(goal),
        )
        sketch.notes.append(note)
    return [start], [goal]


def _gaps(rows: Sequence[str]) -> list[list[Tile]]:
    """The tiles of each gap, if there is an outer wall and it has exactly two."""
    height, width, outline = len(rows), len(rows[0]), rim(rows)
    if min(height, width) < 3 or outline.count(WALL) < OUTER_WALL_SHARE * len(outline):
        return []
    tiles = [(0, column) for column in range(width - 1)] + [(row, width - 1) for row in range(height - 1)]
    tiles += [(height - 1 - row, width - 1 - column) for row, column in tiles]
    turn = outline.index(WALL)  # so that no gap is cut in two
    outline, tiles = outline[turn:] + outline[:turn], tiles[turn:] + tiles[:turn]
    gaps = [tiles[gap.start() : gap.end()] for gap in re.finditer(rf"\{FLOOR}+", outline)]
    return gaps if len(gaps) == 2 else []
