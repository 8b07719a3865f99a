"""Animates a figure and its trail along a route. It lags behind the game, so it never delays input."""

import math
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from game.core.maze import Tile
from game.core.rules import MOVES, Motion, Rules, State, Step
from game.core.tiles import CRATE
from game.ui.board.camera import Place
from game.ui.board.links import WAYS, Links

Link = tuple[Tile, Tile]  # two tiles side by side, the lesser first

STEP_SECONDS = 0.09
CATCH_UP_SECONDS = 0.13  # A figure that is far behind speeds up to arrive in about this time.
MUD_STEP_SECONDS, PUSH_SECONDS = 0.2, 0.19
FACING = {offset: move for move, offset in MOVES.items()}


class Stop(NamedTuple):
    tile: Tile
    state: State
    jumped: bool  # The figure got here through a portal.
    seconds: float = STEP_SECONDS  # how long the way here takes
    motions: tuple[Motion, ...] = ()  # of the step that ends here


class Walker:
    def __init__(self, rules: Rules, steps: Iterable[Step] = ()) -> None:
        self.rules, self.facing = rules, "D"
        self.trail: Counter[Link] = Counter()  # how often each link has been walked
        self.links = Links(rules.maze)  # These are the same counts, capped at 2 for drawing.
        self._stops = [Stop(rules.maze.start, rules.start, jumped=False)]
        self._ends = [0]  # where in `_stops` each move ends
        self._move = 0
        self._at = 0.0
        self._trail_end = 0
        for made in steps:
            self.walk(made)
        self.arrive()

    def walk(self, made: Step) -> None:
        """Add a move after the current one, and discard any moves that were undone."""
        self._go_to(min(self._at, self._target))
        del self._stops[self._target + 1 :], self._ends[self._move + 1 :]
        self._stops += [Stop(tile, self._stops[-1].state, jumped=False) for tile in made.path[1:-1]]
        seconds = STEP_SECONDS
        if made.cost > 1:
            seconds = MUD_STEP_SECONDS
        elif made.path_of(CRATE):
            seconds = PUSH_SECONDS
        self._stops.append(Stop(made.entered, made.state, False, seconds, made.motions))
        if made.tile != made.entered:
            self._stops.append(Stop(made.tile, made.state, jumped=True))
        self._ends.append(len(self._stops) - 1)
        self._move += 1

    def seek(self, move: int) -> None:
        """Start moving, forwards or back, to the position after this many moves."""
        self._move = min(move, len(self._ends) - 1)

    def arrive(self) -> None:
        self._go_to(self._target)

    def update(self, seconds: float) -> None:
        behind = self._target - self._at
        pace = self._stops[int(self._at) + 1].seconds if behind > 0 else STEP_SECONDS
        reach = max(seconds / pace, abs(behind) * (1 - math.exp(-seconds / CATCH_UP_SECONDS)))
        self._go_to(self._target if reach >= abs(behind) else self._at + math.copysign(reach, behind))

    def _go_to(self, at: float) -> None:
        if at != self._at and (ahead := math.ceil(at)):
            (row, column), (next_row, next_column) = (
                stop.tile for stop in self._stops[ahead - 1 : ahead + 1]
            )
            self.facing = FACING.get((next_row - row, next_column - column), self.facing)
        self._at = at
        while self._trail_end != int(at):
            change = 1 if self._trail_end < int(at) else -1
            later = max(self._trail_end, self._trail_end + change)
            before, after = self._stops[later - 1 : later + 1]
            if not after.jumped:
                link = min(before.tile, after.tile), max(before.tile, after.tile)
                self.trail[link] += change
                way = WAYS.index("R" if before.tile[0] == after.tile[0] else "D")
                self.links.counts[link[0]][way] = min(2, self.trail[link])
                if not self.trail[link]:
                    del self.trail[link]
            self._trail_end += change

    @property
    def _target(self) -> int:
        return self._ends[self._move]

    @property
    def moves_made(self) -> int:
        return self._move

    @property
    def moves_shown(self) -> int:
        """How many of those moves the figure has finished."""
        return min(self._move, bisect_right(self._ends, self._at) - 1)

    @property
    def moving(self) -> bool:
        return self._at != self._target

    @property
    def last_tile(self) -> Tile:
        return self._stops[int(self._at)].tile

    @property
    def state(self) -> State:
        """The state that the board should show, which lags behind play as the figure does."""
        return self._stops[int(self._at)].state

    @property
    def under_way(self) -> tuple[tuple[Motion, ...], float]:
        """Between two tiles: the motions of the step that the figure is making, and how far it has got."""
        part = self._at % 1
        return self._stops[math.ceil(self._at)].motions if part else (), part

    @property
    def place(self) -> Place:
        (row, column), ahead = self.last_tile, self._stops[math.ceil(self._at)]
        part = 0 if ahead.jumped else self._at % 1
        return row + (ahead.tile[0] - row) * part, column + (ahead.tile[1] - column) * part
