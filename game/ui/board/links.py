"""Counts the steps between neighbouring tiles in a grid, so that drawing reads only the part in view."""

from collections.abc import Iterable, Iterator
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from game.core.maze import Maze
from game.core.rules import MOVES, Step

WAYS = "".join(MOVES)
Numbers = NDArray[np.intp]


class Links:
    def __init__(self, maze: Maze, steps: Iterable[Step] = ()) -> None:
        # Each tile has a count for each direction. The system does not allocate pages that stay zero.
        self.counts = np.zeros((maze.height, maze.width, len(WAYS)), np.uint8)
        for made in steps:
            self.add(made)

    def add(self, made: Step) -> None:
        for here, _ in pairwise(made.path):
            self.counts[here][WAYS.index(made.move)] += 1

    def remove(self, made: Step) -> None:
        for here, _ in pairwise(made.path):
            self.counts[here][WAYS.index(made.move)] -= 1

    def leads_back(self, move: str, rows: Numbers, columns: Numbers) -> NDArray[np.bool_]:
        """For each of these tiles, whether its link that way is also walked in the other direction."""
        down, right = MOVES[move]
        back = list(MOVES.values()).index((-down, -right))
        return np.asarray(self.counts[rows + down, columns + right, back] > 0)

    def tiles(self, rows: range, columns: range) -> tuple[Numbers, Numbers]:
        """Return the rows and columns of the tiles in this area that have a link."""
        part = self.counts.view(np.uint32)[rows.start : rows.stop, columns.start : columns.stop, 0]
        down, across = np.divmod(np.flatnonzero(part != 0), max(1, part.shape[1]))
        return down + rows.start, across + columns.start

    def within(self, rows: range, columns: range) -> Iterator[tuple[str, Numbers, Numbers, Numbers]]:
        """Yield each move with the rows, columns and counts of the tiles that have a link that way."""
        down, across = self.tiles(rows, columns)
        for move, counts in zip(WAYS, self.counts[down, across].T, strict=True):
            if (has := counts > 0).any():
                yield move, down[has], across[has], counts[has]
