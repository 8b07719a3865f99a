"""Animates the cat."""

import math
from collections.abc import Sequence
from itertools import pairwise

from game.core.maze import Tile
from game.core.rules import CAT_STEPS, Rules, Step
from game.core.tiles import CAT
from game.ui.art import cat as art
from game.ui.art.cat import Mood, towards
from game.ui.art.strokes import stamp
from game.ui.board.camera import Place
from game.ui.board.pieces import MIN_FIGURE_SIZE, PieceAnimation, View
from game.ui.board.walker import CATCH_UP_SECONDS, Walker
from game.ui.theme import Colour, mix

STEP_SECONDS, POUNCE_SECONDS, UNDO_SECONDS = 0.17, 0.3, 0.05
STEP_HEIGHT, POUNCE_HEIGHT, HOLDING_HEIGHT = 0.08, 0.6, 0.42  # in tiles


class Chase(PieceAnimation):
    move_seconds = 0.45

    def __init__(self, walker: Walker) -> None:
        super().__init__(walker)
        self._rules = rules = walker.rules
        self._tiles = [piece.tile for piece in rules.pieces(rules.start) if piece.symbol == CAT]
        self._steps: list[Step] = []
        self._ends = [0]  # where in `_tiles` each move ends
        self._move = 0
        self._at = 0.0

    def add(self, made: Step) -> None:
        earlier_moves = self._walker.moves_made
        del self._steps[earlier_moves:], self._ends[earlier_moves + 1 :], self._tiles[self._ends[-1] + 1 :]
        self._move, self._at = min(self._move, earlier_moves), min(self._at, self._ends[-1])
        self._steps.append(made)
        self._tiles += made.path_of(CAT)[1:]
        self._ends.append(len(self._tiles) - 1)

    def update(self, seconds: float) -> None:
        self._move = moves = self._walker.moves_shown
        behind = self._ends[moves] - self._at
        pace = POUNCE_SECONDS if self._is_pouncing else STEP_SECONDS
        if behind < 0:
            pace = UNDO_SECONDS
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

    def places(self) -> list[tuple[str, Place]]:
        return [(CAT, self.place)]

    @property
    def held(self) -> float:
        if self._is_pouncing:
            return self._at % 1
        return 1 if self.mood is Mood.PLEASED else 0

    def draw(self, view: View, considered: Sequence[Step]) -> None:
        if considered:
            self._draw_forecast(view, considered)
        else:  # mark the tiles that it has left in its latest move
            first, last = self._ends[max(0, self._move - 1)], min(round(self._at), self._ends[self._move])
            theme = view.canvas.theme
            _draw_prints(view, self._tiles[first : last + 1], mix(theme.floor, theme.cat, 0.6))
        if view.is_seen(self.tile):
            self._draw_cat(view)

    def _draw_forecast(self, view: View, steps: Sequence[Step]) -> None:
        """Fog must not be seen through by pointing."""
        if not all(view.is_seen(tile) for made in steps for tile in made.path_of(CAT)):
            return
        path, mood, theme = steps[-1].path_of(CAT), _mood_after(self._rules, steps[-1]), view.canvas.theme
        _draw_prints(view, path, theme.warning if mood is Mood.PLEASED else theme.accent)
        if path[-1] != self.tile:
            stamp(view.canvas.surface, art.faint_cat(theme, _size(view), mood), view.camera.pixel(path[-1]))

    def _draw_cat(self, view: View) -> None:
        row, column = self.place
        hop = (POUNCE_HEIGHT if self._is_pouncing else STEP_HEIGHT) * math.sin(math.pi * (self._at % 1))
        gaze = (0, 0) if self.mood is Mood.PLEASED else towards(self.tile, self._walker.place)
        at = view.camera.pixel((row - hop - HOLDING_HEIGHT * self.held, column))
        stamp(view.canvas.surface, art.cat(view.canvas.theme, _size(view), self.mood, gaze), at)

    def draw_over_player(self, view: View) -> None:
        if self.held == 1:
            row, column = self._walker.place
            paws = art.paws(view.canvas.theme, _size(view))
            stamp(view.canvas.surface, paws, view.camera.pixel((row + 0.26, column)))


def _size(view: View) -> int:
    return max(round(view.camera.tile * 1.1), view.canvas.px(MIN_FIGURE_SIZE))


def _mood_after(rules: Rules, made: Step) -> Mood:
    if rules.is_caught(made.state):
        return Mood.PLEASED
    return Mood.WATCHING if len(made.path_of(CAT)) > CAT_STEPS else Mood.SULKING


def _draw_prints(view: View, path: Sequence[Tile], colour: Colour) -> None:
    for here, there in pairwise(path):
        if view.is_seen(here):
            sprite = art.paw_print(max(4, round(view.camera.tile * 0.42)), colour, towards(here, there))
            stamp(view.canvas.surface, sprite, view.camera.pixel(here))
