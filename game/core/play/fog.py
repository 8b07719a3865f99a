"""What can be seen through fog."""

from itertools import product

from game.core.maze import Maze, Tile
from game.core.rules import MOVES, beside
from game.core.tiles import WALL


def seen_from(maze: Maze, tile: Tile) -> set[Tile]:
    """The floor in a straight line each way, and the tiles that touch it."""
    in_line = [tile]
    for move in MOVES:
        ahead = tile
        while maze[ahead := beside(ahead, move)] != WALL:
            in_line.append(ahead)
    return {
        (row + down, column + right)
        for row, column in in_line
        for down, right in product((-1, 0, 1), repeat=2)
    }
