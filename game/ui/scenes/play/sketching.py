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

GRAB_TILES, MIN_GRAB_RADIUS = 1.4, 26  # how near the figure a drag may begin, in tiles and in units
CLICK_SLIP = 12  # units that the pointer may slip during a click


class Sketching:
    def __init__(self, run: Run, board: Board) -> None:
        self._run, self._board = run, board
        self.clear()

    def clear(self) -> None:
        self.sketch = Sketch(self._run.rules, self._run.state)
        self._pressed_at: Point | None = None  # while the button is held
        self._is_click = self._went_through_portal = False

    @property
    def route(self) -> str:
        return "".join(made.move for made in self.sketch.steps)

    def grab(self, canvas: Canvas, at: Point) -> bool:
        """Take a press that may become a drag: one near the figure, or any while there is a sketch."""
        camera = self._board.camera
        radius = max(camera.tile * GRAB_TILES, canvas.px(MIN_GRAB_RADIUS))
        takes = bool(self.sketch.steps) or math.dist(camera.pixel(self._run.tile), canvas.pixel(at)) <= radius
        self._pressed_at = at if takes else None
        self._is_click, self._went_through_portal = True, False
        return takes

    def drag(self, canvas: Canvas, at: Point) -> None:
        pressed_at, sketch = self._pressed_at, self.sketch
        if not pressed_at or (self._is_click and math.dist(at, pressed_at) <= CLICK_SLIP):
            return
        if self._is_click and (grabbed := floor_at(canvas, self._board, pressed_at)) in sketch.tiles:
            sketch.shorten_to(max(count for count, tile in enumerate(sketch.tiles) if tile == grabbed))
        self._is_click, tile = False, floor_at(canvas, self._board, at)
        # After a portal the sketch waits at its twin until the pointer has come over.
        if tile == sketch.tiles[-1]:
            self._went_through_portal = False
        if tile and not self._went_through_portal:
            count = len(sketch.steps)
            sketch.drag_to(tile, self._board.terrain.shows)
            if len(sketch.steps) > count:
                last = sketch.steps[-1]
                self._went_through_portal = last.tile != last.entered

    def release(self) -> Point | None:
        """Let go. If that ends a click and not a drag, this says where the click was."""
        at, self._pressed_at = self._pressed_at, None
        return at if self._is_click else None

    def draw(self, canvas: Canvas) -> None:
        """A row of dots, unlike the trail's line and the hint's band."""
        camera, theme, steps = self._board.camera, canvas.theme, self.sketch.steps
        dot = sprites.disc(max(canvas.px(4), round(camera.tile * 0.2)), theme.accent)
        for made in steps:
            for (row, column), (y, x) in pairwise(made.path):
                stamp(canvas.surface, dot, camera.pixel(((row + y) / 2, (column + x) / 2)))
                stamp(canvas.surface, dot, camera.pixel((y, x)))
        if steps:
            ring = sprites.ring(max(canvas.px(24), round(camera.tile * 1.3)), theme.accent, 0.09)
            stamp(canvas.surface, ring, camera.pixel(steps[-1].tile))
