"""Changes to a maze that keep it valid: it has one start and at least one goal, and none is in a wall."""

import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import product

from game.core.maze import MAX_TILES_WITH_CAT, Maze, Tile, check_size_for_cat, end_moved, find, is_end
from game.core.messages import MeiroError
from game.core.rules import OPPOSITE
from game.core.tiles import CAT, FLOOR, GOAL, ONE_WAYS, PORTALS, START, WALL

SHORTEST_SIDE = 3


def blank(width: int, height: int) -> Maze:
    inside = (WALL + FLOOR * (width - 2) + WALL,) * (height - 2)
    return Maze((WALL * width, *inside, WALL * width), (1, 1), ((height - 2, width - 2),))


def brushed(maze: Maze, tile: Tile, brush: str) -> Maze:
    """Paint a tile. The S and G brushes move an end, and the portal brush picks the digit that is due."""
    if brush in (START, GOAL):
        end = maze.start if brush == START else min(maze.goals, key=lambda goal: math.dist(goal, tile))
        return maze if is_end(maze, tile) else end_moved(maze.painted({tile: FLOOR}), end, tile)
    if tile in maze.goals and len(maze.goals) > 1:
        maze = replace(maze, goals=tuple(goal for goal in maze.goals if goal != tile))
    if brush == CAT and not is_end(maze, tile):  # there is only one, so it moves
        if maze.width * maze.height > MAX_TILES_WITH_CAT:
            return maze
        maze = _without_cat(maze)
    if brush in PORTALS:
        unused = [portal for portal in PORTALS if portal not in maze.specials]
        brush = maze[tile] if maze[tile] in PORTALS else [*lone_portals(maze), *unused, maze[tile]][0]
    return maze if is_end(maze, tile) or maze[tile] == brush else maze.painted({tile: brush})


def brush_of(maze: Maze, tile: Tile) -> str:
    """The brush that paints what is on a tile. One brush paints all portals."""
    if is_end(maze, tile):
        return START if tile == maze.start else GOAL
    return PORTALS[0] if maze[tile] in PORTALS else maze[tile]


def lone_portals(maze: Maze) -> list[str]:
    paired = {maze[tile] for tile in maze.twins}
    return [portal for portal in PORTALS if portal in maze.specials and portal not in paired]


def can_fill(brush: str) -> bool:
    return brush not in START + GOAL + CAT + PORTALS


def filled(maze: Maze, corner: Tile, opposite: Tile, brush: str) -> Maze:
    """Paint a rectangle, all but the start and the goals in it."""
    top, bottom = sorted([corner[0], opposite[0]])
    left, right = sorted([corner[1], opposite[1]])
    tiles = set(product(range(top, bottom + 1), range(left, right + 1))) - {maze.start, *maze.goals}
    return maze.painted(dict.fromkeys(tiles, brush))


def mirrored(maze: Maze, move: str) -> Maze:
    """L or R swaps left and right, and U or D top and bottom. Par stays the same.

    There is no quarter turn, which would change a puzzle: the cat goes sideways first.
    """
    rows = _facing_up(maze, move)[::-1]
    arrows = "".join(arrow for arrow, way in ONE_WAYS.items() if way in (move, OPPOSITE[move]))
    turned = str.maketrans(arrows, arrows[::-1])
    return Maze.from_rows([row.translate(turned) for row in _turned_back(rows, move)])


def shifted(maze: Maze, move: str) -> Maze:
    """Move the drawing by a tile, within its outer wall. What leaves one side enters the other."""
    rows = _facing_up(maze, move)
    if _is_outer_wall(rows[0]) and _is_outer_wall(rows[-1]):
        rows = [rows[0], *rows[2:-1], rows[1], rows[-1]]
    else:
        rows = [*rows[1:], rows[0]]
    return Maze.from_rows(_turned_back(rows, move))


def grown(maze: Maze, side: str) -> Maze:
    """Add a row or a column of floor on the side that a move points to, within the outer wall."""
    rows = _facing_up(maze, side)
    fresh = [FLOOR] * len(rows[0])
    for edge in (0, -1):
        if all(row[edge] == WALL for row in rows):
            fresh[edge] = WALL
    rows.insert(_outermost(rows), "".join(fresh))
    if CAT in maze.specials:
        check_size_for_cat(len(rows[0]), len(rows))
    return Maze.from_rows(_turned_back(rows, side))


def trimmed(maze: Maze, side: str) -> Maze:
    """Take a row or a column off, within the outer wall. S or G on it moves to the nearest floor."""
    rows = _facing_up(maze, side)
    if len(rows) <= SHORTEST_SIDE:
        raise MeiroError("a side can't be trimmed to fewer than {n} tiles", n=SHORTEST_SIDE)
    outermost = _outermost(rows)
    removed = rows.pop(outermost)
    for column, symbol in enumerate(removed):
        if symbol in START + GOAL:
            row, at = _nearest_floor(rows, (outermost, column))
            rows[row] = rows[row][:at] + symbol + rows[row][at + 1 :]
    return Maze.from_rows(_turned_back(rows, side))


def trims_an_end(maze: Maze, side: str) -> bool:
    rows = _facing_up(maze, side)
    removed = rows[_outermost(rows)]
    return START in removed or GOAL in removed


def _nearest_floor(rows: Sequence[str], tile: Tile) -> Tile:
    floor = list(find(rows, FLOOR))
    if not floor:
        raise MeiroError("that would leave no floor for S or G")
    return min(floor, key=lambda other: math.dist(other, tile))


def _without_cat(maze: Maze) -> Maze:
    return maze.painted(dict.fromkeys(find(maze.rows, CAT), FLOOR))


def _is_outer_wall(row: str) -> bool:
    return set(row) == {WALL}


def _outermost(rows: Sequence[str]) -> int:
    """The first row that is not the outer wall."""
    return 1 if _is_outer_wall(rows[0]) else 0


def _facing_up(maze: Maze, side: str) -> list[str]:
    """The rows, with S and G, laid with one side on top, so that a change is written for the top only."""
    rows = str(maze).split("\n")
    if side in "LR":
        rows = _transposed(rows)
    return rows[::-1] if side in "DR" else rows


def _turned_back(rows: list[str], side: str) -> list[str]:
    if side in "DR":
        rows = rows[::-1]
    return _transposed(rows) if side in "LR" else rows


def _transposed(rows: Sequence[str]) -> list[str]:
    return list(map("".join, zip(*rows, strict=True)))
