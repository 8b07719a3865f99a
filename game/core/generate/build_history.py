"""A record of a generator at work, for Watch. It is a grid that notes every change made to it."""

from array import array
from collections.abc import Callable
from typing import Any

import numpy as np

from game.core.generate.dice import Dice
from game.core.generate.edition1.cell_grid import CellGrid
from game.core.generate.edition1.generators import Plan
from game.core.maze import Maze, Tile

VISIT = 0  # stands in place of a symbol where the generator looked at a tile's neighbours


class _WatchedTiles(bytearray):
    on_change: Callable[[int, int], None]

    def __setitem__(self, where: Any, symbol: Any) -> None:
        if isinstance(where, int) and self[where] != symbol:
            self.on_change(where, symbol)
        super().__setitem__(where, symbol)


class BuildHistory(CellGrid):
    """Beat 0 is the untouched grid. At each later beat one tile is opened, walled or visited."""

    def __init__(self, plan: Plan, seed: int) -> None:
        super().__init__(plan.width, plan.height)
        self._places, self._symbols = array("i"), array("B")
        self.tiles = _WatchedTiles(self.tiles)
        self.tiles.on_change = self._note
        self._untouched = b""
        self.maze = plan.build(Dice(seed), self)

    def _note(self, tile: int, symbol: int) -> None:
        if not self._untouched:
            self._untouched = bytes(self.tiles)
        self._places.append(tile)
        self._symbols.append(symbol)

    def ways(self, tile: int) -> list[int]:
        self._note(tile, VISIT)
        return super().ways(tile)

    @property
    def length(self) -> int:
        return len(self._places)

    def event(self, beat: int) -> tuple[Tile, int]:
        return divmod(self._places[beat - 1], self.width), self._symbols[beat - 1]

    def after(self, beat: int) -> Maze:
        places = np.frombuffer(self._places[:beat], np.int32)
        symbols = np.array(self._symbols[:beat], np.uint8)
        grid = CellGrid(self.width, self.height)
        grid.tiles[:] = self._untouched
        np.frombuffer(grid.tiles, np.uint8).put(places[symbols != VISIT], symbols[symbols != VISIT])
        return grid.to_maze()
