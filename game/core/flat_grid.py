"""A maze laid out in one line, which makes searching it several times faster.

A tile is then a single number, its *index*. Its neighbours are that number ±1 and ±one row. An extra wall
runs all round, so that no step can fall off the edge.
"""

from game.core.maze import Maze, Tile
from game.core.tiles import WALL


class FlatGrid:
    def __init__(self, maze: Maze) -> None:
        self._maze = maze
        self.row = maze.width + 2  # the length of a row, with the extra wall at each end
        self.size = self.row * (maze.height + 2)

    def symbols(self) -> bytes:
        border = WALL * (self.row - 1)
        return (WALL * 2).join([border, *self._maze.rows, border]).encode()

    def index(self, tile: Tile) -> int:
        return (tile[0] + 1) * self.row + tile[1] + 1

    def tile(self, index: int) -> Tile:
        row, column = divmod(index, self.row)
        return row - 1, column - 1
