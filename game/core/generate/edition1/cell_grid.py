"""The grid that a generator builds on.

A tile is one number, row * width + column. *Cells* lie at odd row and column and end up as floor.
*Pillars* lie at even row and column and end up as wall. Halfway between two of either kind is
the tile that joins them.
"""

from array import array

from game.core.maze import Maze
from game.core.tiles import FLOOR, WALL

SOLID, OPEN = ord(WALL), ord(FLOOR)
SAMPLES = 4000


def _ways_along(place: int, length: int) -> int:
    """A bit that says whether there is room two tiles on, and then one for two tiles back."""
    bits = 0
    if place + 2 < length:
        bits |= 1
    if place >= 2:
        bits |= 2
    return bits


class CellGrid:
    def __init__(self, width: int, height: int) -> None:
        self.width = width
        self.height = height
        self.tiles = bytearray([SOLID]) * (width * height)
        # For each tile, which of the four ways stay inside the grid: one bit each.
        across = bytes(_ways_along(column, width) << 2 for column in range(width))
        rows = [bytes(bits + down for bits in across) for down in range(4)]
        self._inside = b"".join(rows[_ways_along(row, height)] for row in range(height))
        ways = (2 * width, -2 * width, 2, -2)
        self._ways = [[way for bit, way in enumerate(ways) if bits >> bit & 1] for bits in range(16)]

    def cells(self) -> "array[int]":
        return self._lattice(1)

    def inner_pillars(self) -> "array[int]":
        return self._lattice(2)

    def _lattice(self, first: int) -> "array[int]":
        tiles = array("i")
        for left in range(first * self.width, (self.height - 1) * self.width, 2 * self.width):
            tiles.extend(range(left + first, left + self.width - 1, 2))
        return tiles

    def ways(self, tile: int) -> list[int]:
        """From a cell to the next cells, or a pillar to the next pillars: down, up, right, left."""
        return self._ways[self._inside[tile]]

    def share_built(self) -> float:
        """How far the generator has got. A grid begins all wall or all floor, and ends about half wall."""
        sample = self.tiles[:: len(self.tiles) // SAMPLES | 1]
        return 1 - abs(2 * sample.count(SOLID) / len(sample) - 1)

    def clear_room(self) -> None:
        """Open everything inside the border."""
        for left in range(self.width, len(self.tiles) - self.width, self.width):
            self.tiles[left + 1 : left + self.width - 1] = bytes([OPEN]) * (self.width - 2)

    def dig(self, here: int, there: int) -> None:
        """Open two cells and the tile between them."""
        self.tiles[here] = self.tiles[(here + there) // 2] = self.tiles[there] = OPEN

    def to_maze(self) -> Maze:
        text = self.tiles.decode("ascii")
        rows = tuple(text[left : left + self.width] for left in range(0, len(text), self.width))
        return Maze(rows, start=(1, 1), goals=((self.height - 2, self.width - 2),))
