"""Changes to a maze that keep it valid: it has one start and at least one goal, and none is in a wall."""

import math
from collections.abc import Sequence
from dataclasses import replace

from game.core.maze import MAX_TILES_WITH_CAT, Maze, Tile, find
from game.core.tiles import CAT, FLOOR, GOAL, PORTALS, START, WALL


def is_end(maze: Maze, tile: Tile) -> bool:
    return tile == maze.start or tile in maze.goals


def wall_toggled(maze: Maze, tile: Tile) -> Maze:
    return maze if is_end(maze, tile) else maze.painted({tile: FLOOR if maze[tile] == WALL else WALL})


def end_moved(maze: Maze, end: Tile, to: Tile) -> Maze:
    """Move the start or a goal to another tile, provided that is free floor."""
    if is_end(maze, to) or maze[to] != FLOOR:
        return maze
    if end == maze.start:
        return replace(maze, start=to)
    return replace(maze, goals=tuple(sorted(to if goal == end else goal for goal in maze.goals)))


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


def lone_portals(maze: Maze) -> list[str]:
    paired = {maze[tile] for tile in maze.twins}
    return [portal for portal in PORTALS if portal in maze.specials and portal not in paired]


def resized(maze: Maze, width: int, height: int) -> Maze:
    """It grows and shrinks at the right and the bottom, and takes its outer wall along."""
    rows = _with_height(maze.rows, height)
    rows = _transposed(_with_height(_transposed(rows), width))
    plain = Maze(tuple(rows), maze.start, ())
    inner = [(row, column) for row in range(1, height - 1) for column in range(1, width - 1)]
    ends: list[Tile] = []
    for end in (maze.start, *maze.goals):
        if plain[end] == FLOOR and end not in ends:
            ends.append(end)
        elif len(ends) < 2:
            ends.append(
                min((tile for tile in inner if tile not in ends), key=lambda tile: math.dist(tile, end))
            )
    maze = Maze(plain.painted(dict.fromkeys(ends, FLOOR)).rows, ends[0], tuple(sorted(ends[1:])))
    return _without_cat(maze) if width * height > MAX_TILES_WITH_CAT else maze


def _without_cat(maze: Maze) -> Maze:
    return maze.painted(dict.fromkeys(find(maze.rows, CAT), FLOOR))


def _with_height(rows: Sequence[str], height: int) -> list[str]:
    width = len(rows[0])
    left, right = (WALL if all(row[side] == WALL for row in rows) else FLOOR for side in (0, -1))
    fresh = [(left + FLOOR * (width - 2) + right)[:width]] * height
    if len(rows) > 1 and set(rows[-1]) == {WALL}:
        inside = [*rows[:-1], *fresh]
        return [*inside[: height - 1], rows[-1]]
    return [*rows, *fresh][:height]


def _transposed(rows: Sequence[str]) -> list[str]:
    return list(map("".join, zip(*rows, strict=True)))
