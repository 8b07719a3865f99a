"""Walking a finished route again on its board, so that the gates, keys and pieces always agree with it."""

import math
from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate

from game.core.rules import Step, can_tangle
from game.ui.board.board import Board
from game.ui.board.routes import MUD_STEP_SECONDS, STEP_SECONDS, Links

# A longer replay is speeded up to fit. Where the board changes there is more to follow.
PLAIN_SECONDS, PUZZLE_SECONDS = 3.0, 8.0
MAX_STEPS = 20_000  # going back to the start of a longer route would delay a frame


class Replay:
    def __init__(self, board: Board, steps: Sequence[Step]) -> None:
        """The board has already been given the steps."""
        self.board, self._steps = board, steps
        self._starts: list[float] = []  # when each step begins; empty unless the replay is playing
        self._clock, self._speed = 0.0, 1.0
        self._stretch, self._stretch_end = Links(board.maze), 0

    def start(self) -> None:
        if len(self._steps) > MAX_STEPS:
            return
        *self._starts, seconds = accumulate(map(self._seconds_for, self._steps), initial=0.0)
        most = PUZZLE_SECONDS if can_tangle(self.board.rules) else PLAIN_SECONDS
        self._clock, self._speed = 0.0, max(1.0, seconds / most)
        self._stretch, self._stretch_end = Links(self.board.maze), 0
        self.board.walker.seek(0)
        self.board.arrive()

    def _seconds_for(self, made: Step) -> float:
        own = MUD_STEP_SECONDS if made.cost > 1 else STEP_SECONDS
        sliding = STEP_SECONDS * (len(made.path) - 2)
        return sliding + max([own, *(animation.move_seconds for animation in self.board.animations)])

    def update(self, seconds: float, reduced_motion: bool) -> None:
        """With reduced motion the figure jumps from move to move."""
        if self._starts:
            seconds *= self._speed
            self._clock += seconds
            self.board.walker.seek(bisect_right(self._starts, self._clock))
        self.board.update(math.inf if reduced_motion else seconds)
        if self.is_at_goal:
            self._starts = []

    @property
    def is_at_goal(self) -> bool:
        return self.board.walker.moves_shown == len(self._steps)

    @property
    def stretch(self) -> Links:
        """What has been walked since a key, a switch or a push last changed the board."""
        rules, steps = self.board.rules, self._steps
        for index in range(self._stretch_end, self.board.walker.moves_shown):
            before = steps[index - 1].state if index else rules.start
            if rules.maze.specials and not rules.have_same_ways(before, steps[index].state):
                self._stretch = Links(rules.maze)
            self._stretch.add(steps[index])
            self._stretch_end = index + 1
        return self._stretch
