"""Sketching a route with the pointer: dragging from the figure draws it, and a click walks it."""

import math
from itertools import pairwise

from game.core.play.run import Run
from game.core.play.sketch import Sketch
from game.ui.art import sprites
from game.ui.art.sheet import Point
from game.ui.art.strokes import stamp
from game.ui.board.board import Board
from game.ui.board.pointing import floor_at
from game.ui.canvas import Canvas

MIN_GRAB_RADIUS = 14  # units
DRAG_THRESHOLD = 5  # units; a hand that trembles less than this is clicking


class Sketching:
    def __init__(self, run: Run, board: Board) -> None:
        self._run, self._board = run, board
        self.clear()

    def clear(self) -> None:
        self.sketch = Sketch(self._run.rules, self._run.state)
        self._pressed_at: Point | None = None  # while the button is held on the sketch
        self._has_dragged = False

    @property
    def route(self) -> str:
        return "".join(made.move for made in self.sketch.steps)

    def grab(self, canvas: Canvas, at: Point) -> bool:
        """Take hold of the figure or the sketch, if a press is on either."""
        camera = self._board.camera
        radius = max(camera.tile * 0.6, canvas.px(MIN_GRAB_RADIUS))
        is_on = any(math.dist(camera.pixel(tile), canvas.pixel(at)) <= radius for tile in self.sketch.tiles)
        self._pressed_at, self._has_dragged = at if is_on else None, False
        return is_on

    def drag(self, canvas: Canvas, at: Point) -> None:
        if self._pressed_at and (self._has_dragged or math.dist(at, self._pressed_at) > DRAG_THRESHOLD):
            self._has_dragged = True
            if tile := floor_at(canvas, self._board, at):
                self.sketch.drag_to(tile, self._board.terrain.shows)

    def release(self) -> Point | None:
        """Let go. If the pointer never moved, that was a click, and this says where."""
        at, self._pressed_at = self._pressed_at, None
        return None if self._has_dragged else at

    def draw(self, canvas: Canvas) -> None:
        """A row of dots, unlike the trail's line and the hint's band."""
        camera, theme, steps = self._board.camera, canvas.theme, self.sketch.steps
        dot = sprites.disc(max(canvas.px(4), round(camera.tile * 0.2)), theme.accent)
        for made in steps:
            for (row, column), (y, x) in pairwise(made.path):
                stamp(canvas.surface, dot, camera.pixel(((row + y) / 2, (column + x) / 2)))
                stamp(canvas.surface, dot, camera.pixel((y, x)))
        if steps:
            ring = sprites.ring(max(canvas.px(14), round(camera.tile * 0.8)), theme.accent, 0.16)
            stamp(canvas.surface, ring, camera.pixel(steps[-1].tile))
