"""The grid that a generator builds on.

A tile is one number, row * width + column. *Cells* lie at odd row and column and end up as floor.
*Pillars* lie at even row and column and end up as wall. Halfway between two of either kind is
the tile that joins them.
"""

from game.core.maze import FLOOR, WALL, Maze

SOLID, OPEN = ord(WALL), ord(FLOOR)


class Site:
    def __init__(self, width: int, height: int) -> None:
        self.width = width
        self.height = height
        self.tiles = bytearray([SOLID]) * (width * height)

    def cells(self) -> list[int]:
        return self._lattice(1)

    def inner_pillars(self) -> list[int]:
        return self._lattice(2)

    def _lattice(self, first: int) -> list[int]:
        return [
            row * self.width + column
            for row in range(first, self.height - 1, 2)
            for column in range(first, self.width - 1, 2)
        ]

    def two_away(self, tile: int) -> list[int]:
        """The cells next to a cell, or the pillars next to a pillar: down, up, right, left."""
        row, column = divmod(tile, self.width)
        found = []
        if row + 2 < self.height:
            found.append(tile + 2 * self.width)
        if row >= 2:
            found.append(tile - 2 * self.width)
        if column + 2 < self.width:
            found.append(tile + 2)
        if column >= 2:
            found.append(tile - 2)
        return found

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
