"""A ghost that replays an earlier run at its original speed."""

import math
from bisect import bisect_right

from game.core.play.run import Run
from game.ui.board.walker import Walker


class Ghost(Walker):
    def __init__(self, run: Run, clock: float) -> None:
        super().__init__(run.rules, run.steps)
        self.run = run
        self.keep_up(clock, math.inf)

    def keep_up(self, clock: float, seconds: float) -> None:
        self.seek(bisect_right(self.run.times, clock))
        self.update(seconds)

    def next_move_at(self, clock: float) -> float:
        moved = bisect_right(self.run.times, clock)
        return self.run.times[moved] if moved < len(self.run.times) else math.inf
