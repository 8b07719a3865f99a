"""Animates the cat. It follows the player's figure as that follows the game, so it never delays input."""

import math
from collections.abc import Callable, Sequence
from itertools import pairwise

from game.core.maze import Tile
from game.core.rules import CAT_STEPS, Rules, Step
from game.ui.art import cat as art
from game.ui.art.cat import Gaze, Mood
from game.ui.art.strokes import stamp
from game.ui.board.camera import Camera, Place
from game.ui.board.walker import CATCH_UP_SECONDS
from game.ui.canvas import Canvas
from game.ui.theme import Colour, mix

STEP_SECONDS, POUNCE_SECONDS, UNDO_SECONDS = 0.17, 0.3, 0.05
STEP_HEIGHT, POUNCE_HEIGHT, HOLDING_HEIGHT = 0.08, 0.6, 0.42  # in tiles


class Chase:
    def __init__(self, rules: Rules, start: Tile) -> None:
        self._rules = rules
        self._tiles = [start]
        self._steps: list[Step] = []
        self._ends = [0]  # where in `_tiles` each move ends
        self._move = 0
        self._at = 0.0

    def add(self, earlier_moves: int, made: Step) -> None:
        """Add a move after so many others, and discard any that were undone."""
        del self._steps[earlier_moves:], self._ends[earlier_moves + 1 :], self._tiles[self._ends[-1] + 1 :]
        self._move, self._at = min(self._move, earlier_moves), min(self._at, self._ends[-1])
        self._steps.append(made)
        self._tiles += made.cat_path[1:]
        self._ends.append(len(self._tiles) - 1)

    def follow(self, moves: int, seconds: float) -> None:
        """Head for where the cat stands after so many moves."""
        self._move = moves
        behind = self._ends[moves] - self._at
        pace = UNDO_SECONDS if behind < 0 else POUNCE_SECONDS if self._is_pouncing else STEP_SECONDS
        # The latest move is always shown at its own pace. Only those before it are hurried.
        backlog = max(0.0, abs(behind) - CAT_STEPS)
        reach = seconds / pace + backlog * (1 - math.exp(-2 * seconds / CATCH_UP_SECONDS))
        self._at = self._ends[moves] if reach >= abs(behind) else self._at + math.copysign(reach, behind)

    @property
    def moving(self) -> bool:
        return self._at != self._ends[self._move]

    @property
    def _catches(self) -> bool:
        return self._move > 0 and self._rules.is_caught(self._steps[self._move - 1].state)

    @property
    def _is_pouncing(self) -> bool:
        return self._catches and 0 < self._ends[self._move] - self._at <= 1

    @property
    def mood(self) -> Mood:
        if self.moving:
            return Mood.POUNCING if self._is_pouncing else Mood.STALKING
        return _mood_after(self._rules, self._steps[self._move - 1]) if self._move else Mood.WATCHING

    @property
    def tile(self) -> Tile:
        return self._tiles[round(self._at)]

    @property
    def place(self) -> Place:
        """It slows to a stop on each tile, so that its steps can be counted."""
        (row, column), (y, x) = self._tiles[int(self._at)], self._tiles[math.ceil(self._at)]
        part = (1 - math.cos(math.pi * (self._at % 1))) / 2
        return row + (y - row) * part, column + (x - column) * part

    @property
    def held(self) -> float:
        """How far it has got hold of the mouse, from 0 to 1."""
        return self._at % 1 if self._is_pouncing else float(self.mood is Mood.PLEASED)

    def draw_prints(self, canvas: Canvas, camera: Camera, is_seen: Callable[[Tile], bool]) -> None:
        """Mark the tiles that it has left in its latest move."""
        first, last = self._ends[max(0, self._move - 1)], min(round(self._at), self._ends[self._move])
        colour = mix(canvas.theme.floor, canvas.theme.cat, 0.6)
        _draw_prints(canvas, camera, self._tiles[first : last + 1], colour, is_seen)

    def draw_forecast(
        self,
        canvas: Canvas,
        camera: Camera,
        size: int,
        steps: Sequence[Step],
        is_seen: Callable[[Tile], bool],
    ) -> None:
        """Show where it would go if these moves were made, unless fog hides that."""
        if all(is_seen(tile) for made in steps for tile in made.cat_path):
            path, mood, theme = steps[-1].cat_path, _mood_after(self._rules, steps[-1]), canvas.theme
            _draw_prints(
                canvas, camera, path, theme.warning if mood is Mood.PLEASED else theme.accent, is_seen
            )
            if path[-1] != self.tile:
                stamp(canvas.surface, art.faint_cat(theme, size, mood), camera.pixel(path[-1]))

    def draw(self, canvas: Canvas, camera: Camera, size: int, player: Place) -> None:
        row, column = self.place
        hop = (POUNCE_HEIGHT if self._is_pouncing else STEP_HEIGHT) * math.sin(math.pi * (self._at % 1))
        gaze = (0, 0) if self.mood is Mood.PLEASED else towards(self.tile, player)
        at = camera.pixel((row - hop - HOLDING_HEIGHT * self.held, column))
        stamp(canvas.surface, art.cat(canvas.theme, size, self.mood, gaze), at)


def _mood_after(rules: Rules, made: Step) -> Mood:
    if rules.is_caught(made.state):
        return Mood.PLEASED
    return Mood.WATCHING if len(made.cat_path) > CAT_STEPS else Mood.SULKING


def towards(here: Tile, there: Place) -> Gaze:
    down, right = (max(-1, min(1, round(to - at))) for at, to in zip(here, there, strict=True))
    return down, right


def _draw_prints(
    canvas: Canvas, camera: Camera, path: Sequence[Tile], colour: Colour, is_seen: Callable[[Tile], bool]
) -> None:
    for here, there in pairwise(path):
        if is_seen(here):
            sprite = art.paw_print(max(4, round(camera.tile * 0.42)), colour, towards(here, there))
            stamp(canvas.surface, sprite, camera.pixel(here))
