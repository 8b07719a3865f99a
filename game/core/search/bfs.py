"""Breadth-first search, as a textbook has it. Read this one first.

The game solves every small maze of walls and floor with it, and the faster searches are tested against it.
A tile is a pair, (row, column). `maze[tile]` is the symbol on it, and outside the maze is all wall.
"""

from collections import deque

from game.core.maze import Maze, Tile
from game.core.tiles import WALL


def neighbours(tile: Tile) -> list[Tile]:
    row, column = tile
    return [(row + 1, column), (row - 1, column), (row, column + 1), (row, column - 1)]


def distances_from(maze: Maze, start: Tile) -> dict[Tile, int]:
    """How many moves each tile is from the start. A tile that can't be reached is left out."""
    distances = {start: 0}
    queue = deque([start])
    while queue:
        # The tile that has waited longest goes first, so near tiles have their turn before far ones.
        tile = queue.popleft()
        for neighbour in neighbours(tile):
            # The first visit to a tile is by a shortest way, so there is no need for a second.
            if maze[neighbour] != WALL and neighbour not in distances:
                distances[neighbour] = distances[tile] + 1
                queue.append(neighbour)
    return distances


def trace_back(distances: dict[Tile, int], goal: Tile) -> list[Tile]:
    """The tiles of a shortest route, found by walking from the goal to ever smaller distances."""
    route = [goal]
    while distances[route[-1]] > 0:
        for neighbour in neighbours(route[-1]):
            if distances.get(neighbour) == distances[route[-1]] - 1:
                route.append(neighbour)
                break
    route.reverse()
    return route
