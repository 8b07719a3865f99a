"""Changes that keep a maze sound: one start, at least one goal, and neither in a wall."""

from dataclasses import replace

from game.core.maze import FLOOR, WALL, Maze, Tile


def is_end(maze: Maze, tile: Tile) -> bool:
    return tile == maze.start or tile in maze.goals


def wall_toggled(maze: Maze, tile: Tile) -> Maze:
    return maze if is_end(maze, tile) else maze.painted({tile: FLOOR if maze[tile] == WALL else WALL})


def end_moved(maze: Maze, end: Tile, to: Tile) -> Maze:
    """With the start or a goal on another tile, if that is free floor."""
    if is_end(maze, to) or maze[to] != FLOOR:
        return maze
    if end == maze.start:
        return replace(maze, start=to)
    return replace(maze, goals=tuple(sorted(to if goal == end else goal for goal in maze.goals)))
