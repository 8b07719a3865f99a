"""Counting a route before walking it."""

import math
from collections.abc import Callable
from itertools import islice, pairwise

from game.core.corridors import MAX_CORRIDOR, corridor
from game.core.maze import Tile
from game.core.rules import MOVES, Rules, State, Step
from game.core.run import Run
from game.ui.art import shapes
from game.ui.art.shapes import stamp
from game.ui.art.sheet import Point
from game.ui.board.board import Board, floor_at
from game.ui.canvas import Canvas

# A route that the player draws ahead of themselves, to count it before they walk it.


MAX_GAP = 6  # tiles of a bending corridor that are filled in when the pointer jumps over them


class Sketch:
    """It follows the pointer and never searches for a way, so it gives nothing of the shortest route away."""

    def __init__(self, rules: Rules, state: State) -> None:
        self.rules, self._start = rules, state
        self.steps: list[Step] = []

    @property
    def cost(self) -> int:
        return sum(made.cost for made in self.steps)

    @property
    def tiles(self) -> list[Tile]:
        """Where it begins, and where each step ends."""
        return [self.rules.tile_of(self._start), *(made.tile for made in self.steps)]

    def shorten_to(self, count: int) -> None:
        del self.steps[count:]

    def drag_to(self, tile: Tile, is_visible: Callable[[Tile], bool] = lambda tile: True) -> None:
        """Shorten it to one of its last few tiles, or else extend it to the tile if the way there is plain.

        Stepping back into a portal is a move of its own, so that does not shorten it.
        """
        if self.steps and tile in (*self.steps[-1].path[1:], self.steps[-1].tile):
            return
        count = self._count_at(tile, self._tip)
        if count is not None and len(self.steps) - count <= MAX_GAP and tile not in self.rules.maze.twins:
            self.shorten_to(count)
            return
        for made in self._straight_to(tile) or self._round_bends_to(tile):
            count = self._count_at(made.tile, made.state) if made.tile == made.entered else None
            if count == len(self.steps) - 1:
                self.shorten_to(len(self.steps) - 1)
            elif count is None and is_visible(made.entered):
                self.steps.append(made)
            else:  # a pointer that strays onto an early part of the sketch must not cut it all off
                return

    @property
    def _tip(self) -> State:
        return self.steps[-1].state if self.steps else self._start

    def _count_at(self, tile: Tile, state: State) -> int | None:
        """After how many steps it was on a tile. Visits before a key, a switch or a push do not count."""
        rules, states = self.rules, [self._start, *(made.state for made in self.steps)]
        visits = [
            count
            for count, earlier in enumerate(states)
            if rules.tile_of(earlier) == tile and rules.have_same_ways(earlier, state)
        ]
        return max(visits, default=None)

    def _straight_to(self, tile: Tile) -> list[Step]:
        for move in MOVES:
            steps, state = [], self._tip
            while not self.rules.is_goal(state) and (made := self.rules.step(state, move)):
                steps.append(made)
                if tile in made.path[1:]:
                    return steps
                if made.tile != made.entered or len(steps) > MAX_CORRIDOR:
                    break
                state = made.state
        return []

    def _round_bends_to(self, tile: Tile) -> list[Step]:
        """Along one corridor, or one tile to a fork and then along a corridor, as a cut corner needs."""
        rules, ways = self.rules, []
        for first in rules.steps_from(self._tip):
            if rules.is_goal(first.state) or first.entered != first.tile:
                continue
            for move in MOVES:
                steps = [first, *islice(corridor(rules, first.state, move), MAX_GAP)]
                ways += [steps[:count] for count, made in enumerate(steps, 1) if made.entered == tile]
        return min(ways, key=len, default=[])


# Sketching a route with the pointer: dragging from the figure draws it, and a click walks it.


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
        dot = shapes.disc(max(canvas.px(4), round(camera.tile * 0.2)), theme.accent)
        for made in steps:
            for (row, column), (y, x) in pairwise(made.path):
                stamp(canvas.surface, dot, camera.pixel(((row + y) / 2, (column + x) / 2)))
                stamp(canvas.surface, dot, camera.pixel((y, x)))
        if steps:
            ring = shapes.ring(max(canvas.px(24), round(camera.tile * 1.3)), theme.accent, 0.09)
            stamp(canvas.surface, ring, camera.pixel(steps[-1].tile))
