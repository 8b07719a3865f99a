"""Distances in a maze of walls and floor.

The editions keep a search of their own, so that the one in `core/search` is free to change.
"""

from collections.abc import Iterable

from game.core.maze import Maze, Tile
from game.core.rules import OPPOSITE
from game.core.tiles import WALL

UNREACHED, BLOCKED = -1, -2
FIRST_DISTANCES = bytes((BLOCKED if code == ord(WALL) else UNREACHED) % 256 for code in range(256))


class Distances:
    """Each tile's distance from the nearest origin, or UNREACHED. Every special tile counts as floor."""

    def __init__(self, maze: Maze, origins: Iterable[Tile]) -> None:
        # The tiles lie in one list, with an extra wall all round.
        self._row = row = maze.width + 2
        border = WALL * (row - 1)
        symbols = (WALL * 2).join([border, *maze.rows, border]).encode()
        self._table = table = memoryview(symbols.translate(FIRST_DISTANCES)).cast("b").tolist()
        queue = [self._index(origin) for origin in origins]
        for origin in queue:
            table[origin] = 0
        for here in queue:
            further = table[here] + 1
            # Four times the same, because a loop would take half as long again.
            if table[down := here + row] == UNREACHED:
                table[down] = further
                queue.append(down)
            if table[up := here - row] == UNREACHED:
                table[up] = further
                queue.append(up)
            if table[right := here + 1] == UNREACHED:
                table[right] = further
                queue.append(right)
            if table[left := here - 1] == UNREACHED:
                table[left] = further
                queue.append(left)

    def _index(self, tile: Tile) -> int:
        return (tile[0] + 1) * self._row + tile[1] + 1

    def __getitem__(self, tile: Tile) -> int:
        return max(UNREACHED, self._table[self._index(tile)])

    @property
    def reaches_all_floor(self) -> bool:
        return UNREACHED not in self._table

    def route_from(self, tile: Tile) -> str:
        """A shortest route to the nearest origin. Of equally good moves it takes the first of D, U, R, L."""
        strides = (("D", self._row), ("U", -self._row), ("R", 1), ("L", -1))
        here, moves = self._index(tile), []
        for nearer in reversed(range(self[tile])):
            for move, stride in strides:
                if self._table[here + stride] == nearer:
                    here += stride
                    moves.append(move)
                    break
        return "".join(moves)

    def route_to(self, tile: Tile) -> str:
        return "".join([OPPOSITE[move] for move in reversed(self.route_from(tile))])
