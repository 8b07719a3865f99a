"""A board that is drawn several times side by side, once for each layer of a search."""

import math
from functools import lru_cache

from pygame import Rect

from game.core.maze import Maze, Tile
from game.core.rules import Rules, State
from game.look.themes import Colour, Theme, mix
from game.ui.art import tiles
from game.ui.art.fonts import rendered, text_width
from game.ui.art.shapes import stamp
from game.ui.art.sheet import Point
from game.ui.board.board import Board
from game.ui.board.camera import Camera
from game.ui.canvas import Canvas

RULER_TEXT = 11


def pane_grid(maze: Maze, size: tuple[int, int], panes: int, margin: tuple[int, int]) -> tuple[int, int]:
    """The numbers of columns and rows in which the tiles come out largest."""

    def tile(grid: tuple[int, int]) -> float:
        return min(
            (size[0] / grid[0] - margin[0]) / maze.width, (size[1] / grid[1] - margin[1]) / maze.height
        )

    return max(((columns, math.ceil(panes / columns)) for columns in range(1, panes + 1)), key=tile)


class PanedBoard(Board):
    """The panes have one size and one camera, so they zoom and scroll together."""

    def __init__(self, rules: Rules) -> None:
        self._searched, self._shows_pieces = rules.start, True
        super().__init__(rules)
        self.panes: list[Rect] = []
        self.pointed_pane = 0  # the one in which `tile_at` last found a tile

    def show_searched(self, state: State, with_pieces: bool) -> None:
        """Show the doors, the gates and perhaps the pieces of a state that the search is looking at."""
        self._searched, self._shows_pieces = state, with_pieces
        self._swapped = 1 if self.rules.is_switched(state) else 0

    @property
    def _shown_state(self) -> State:
        return self._searched

    def _draw_pieces(self, canvas: Canvas) -> None:
        if not self._shows_pieces:
            return
        for symbol, (row, column) in self.rules.pieces(self._searched):
            aside = 0.36 if self.is_numbered((row, column)) else 0
            sprite = tiles.special(canvas.theme, round(self.camera.tile * (1 - aside)), symbol)
            stamp(canvas.surface, sprite, self.camera.pixel((row - aside, column + aside)))

    def tile_at(self, canvas: Canvas, at: Point | None) -> Tile | None:
        for index, pane in enumerate(self.panes):
            self.camera.frame(canvas.pixels(pane), canvas.scale)
            if tile := super().tile_at(canvas, at):
                self.pointed_pane = index
                return tile
        return None

    def draw_cursor(self, canvas: Canvas, tile: Tile | None, colour: Colour | None = None) -> None:
        if len(self.panes) > 1:  # The marks differ between panes, so they can't be drawn again on top.
            self.is_numbered = lambda tile: False
        for pane in self.panes:
            self.camera.frame(canvas.pixels(pane), canvas.scale)
            super().draw_cursor(canvas, tile, colour)

    def top(self, canvas: Canvas) -> int:
        """Where the maze begins in the pane that was drawn last, in units."""
        return round(self.camera.bounds.clip(self.camera.view).top / canvas.scale)

    def draw_rulers(self, canvas: Canvas) -> int:
        """Number the rows and columns of the pane that was drawn last. Return the y above the numbers."""
        camera, size, (rows, columns) = self.camera, canvas.px(RULER_TEXT), self.camera.visible()
        shown, gap = camera.bounds.clip(camera.view), canvas.px(RULER_TEXT - 1)
        labels = [
            (row, shown.left - gap, y)
            for row in rows
            if shown.top < (y := camera.pixel((row, 0))[1]) < shown.bottom
        ]
        labels += [
            (column, x, shown.top - gap)
            for column in columns
            if shown.left < (x := camera.pixel((0, column))[0]) < shown.right
        ]
        for number, x, y in labels:
            if camera.tile >= 0.9 * size * len(str(max(rows.stop, columns.stop))) or number % 2:
                label = rendered(str(number), size, False, canvas.theme.muted)
                canvas.surface.blit(label, label.get_rect(center=(x, y)))
        return self.top(canvas) - RULER_TEXT - 6


SHADES = 32
SMALLEST_NUMBER = 9  # pixels


@lru_cache(maxsize=4)
def heat_shades(theme: Theme) -> list[Colour]:
    places = (shade / SHADES * (len(theme.heat) - 1) for shade in range(SHADES))
    return [mix(theme.heat[int(place)], theme.heat[int(place) + 1], place % 1) for place in places]


def fitting_number_size(camera: Camera, largest: int) -> int:
    widest = text_width("0" * len(str(largest)), 100, True) / 100
    size = int(camera.tile * min(0.5, 0.84 / widest))
    return size if size >= SMALLEST_NUMBER else 0


RULER = 18  # the room that a board's row and column numbers take
