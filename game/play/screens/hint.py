"""The hint: the shortest route from where the player stands, and the search that finds it."""

from array import array
from bisect import bisect_left
from collections.abc import Callable, Iterator
from functools import cached_property
from itertools import islice

import numpy as np

from game.core.maze import Tile
from game.core.rules import MOVES, State, Step, can_tangle
from game.core.run import Run
from game.core.search.guide import Guide
from game.core.search.state_search import state_list
from game.play.help import first_stretch
from game.ui.board.camera import Camera
from game.ui.board.routes import WAYS, Links, draw_route
from game.ui.board.wave import CREST, Wave
from game.ui.canvas import Canvas


class RemainingRoute:
    """The shortest route from where the player stands. After each move it is repaired, not found again.

    It is a stack of moves with the next one on top. Each is stored with the state that it starts from.
    """

    def __init__(self, guide: Guide) -> None:
        self.guide = guide
        self.links = Links(guide.maze)
        self._states, self._moves, self._moves_left = state_list(guide.rules), bytearray(), array("i")
        if not guide.maze.specials and guide.route:
            self._fill_from_start()

    def _fill_from_start(self) -> None:
        """Build the whole route with NumPy, since `follow` is too slow for a million moves."""
        maze, route = self.guide.maze, self.guide.route.encode()
        ways = np.frombuffer(route.translate(bytes.maketrans(WAYS.encode(), bytes(range(4)))), np.uint8)
        strides = np.array([down * maze.width + right for down, right in MOVES.values()])[ways]
        places = maze.start[0] * maze.width + maze.start[1] + strides.cumsum() - strides
        self.links.counts.reshape(-1, len(WAYS))[places, ways] = 1
        self._moves = bytearray(route[::-1])
        self._states = self.guide.rules.states_along_plain_route(self.guide.route)[-2::-1]
        self._moves_left.frombytes(np.arange(1, len(route) + 1, dtype=np.int32).tobytes())

    def follow(self, state: State) -> None:
        """Make the route begin at a state. Where no route is known, it stays as it was."""
        guide, detour = self.guide, []
        if guide.moves_left(state) < 0:
            return
        while not self._steps_left_from(state) and (best := guide.best_steps(state)):
            # Prefer to rejoin the displayed route, so that it does not flicker between equally short ones.
            made = max(best, key=lambda made: self._steps_left_from(made.state) > 0)
            detour.append((state, made))
            state = made.state
        for height in reversed(range(self._steps_left_from(state), len(self._states))):
            self.links.remove(self._step(height))
            del self._states[height], self._moves[height], self._moves_left[height]
        for before, made in reversed(detour):
            self.links.add(made)
            self._states.append(before)
            self._moves.append(ord(made.move))
            self._moves_left.append(guide.moves_left(before))

    def __iter__(self) -> Iterator[Step]:
        return map(self._step, reversed(range(len(self._states))))

    def _steps_left_from(self, state: State) -> int:
        """How many steps of the route are left from a state, or 0 if the route does not pass through it."""
        at = bisect_left(self._moves_left, self.guide.moves_left(state))
        return at + 1 if at < len(self._states) and self._states[at] == state else 0

    def _step(self, height: int) -> Step:
        made = self.guide.rules.step(self._states[height], chr(self._moves[height]))
        assert made
        return made


SPREAD_SECONDS, TRACE_SECONDS = 0.28, 0.18


class Discovery:
    """A wave spreads from the player as far as G, and fades while the route is traced back from there."""

    def __init__(self, run: Run, route: RemainingRoute) -> None:
        self.age = 0.0
        self._wave = Wave(run.rules, run.state)
        self._route = route
        self.traced = Links(run.maze)

    @property
    def is_over(self) -> bool:
        return self.age >= SPREAD_SECONDS + TRACE_SECONDS

    @property
    def _share_traced(self) -> float:
        return max(0.0, self.age - SPREAD_SECONDS) / TRACE_SECONDS

    @cached_property
    def _untraced(self) -> list[Step]:
        """It is listed a frame later than the wave, since on a giant maze both take a while."""
        return list(islice(self._route, self._wave.radius))

    def update(self, seconds: float) -> None:
        self.age += seconds
        while self._untraced and len(self._untraced) > self._wave.radius * (1 - self._share_traced):
            self.traced.add(self._untraced.pop())

    def draw_wave(self, canvas: Canvas, camera: Camera) -> None:
        front = self._wave.radius * min(1, self.age / SPREAD_SECONDS) + CREST * self._share_traced
        self._wave.draw(canvas, camera, front, strength=1 - self._share_traced**2)


# The hint: the shortest route, flowing towards the goal. One that would tangle comes a stretch at a time.


FLOW_TILES_A_SECOND = 1.6
FLOW_SECONDS = 5.0  # after the last input the hint comes to rest, and so does the processor


class Hint:
    def __init__(self, run: Run, is_seen: Callable[[Tile], bool]) -> None:
        self.is_on = False
        self.discovery: Discovery | None = None
        self.stretch: list[Step] = []  # what is left of it; empty unless the route comes in stretches
        self._run, self._is_seen = run, is_seen
        self._remaining = RemainingRoute(run.guide)
        self._flow = self._flow_left = 0.0
        self.refresh()

    def toggle(self, shows_search: bool = False) -> None:
        run = self._run
        self.is_on = not (self.is_on or run.stuck)
        self.refresh()
        if self.is_on and shows_search and not (run.maze.specials or run.origin.fog):
            self.discovery = Discovery(run, self._remaining)

    @property
    def is_shown(self) -> bool:
        return self.is_on and self._run.guide.moves_left(self._run.state) >= 0

    def begin_anew(self) -> None:
        """The guide has found something out."""
        self._remaining, self.stretch = RemainingRoute(self._run.guide), []
        self.refresh()

    def refresh(self) -> None:
        """After every move, even while it is hidden: then showing it never takes long."""
        run = self._run
        self.discovery = None  # A player who moves wants the route at once.
        self._remaining.follow(run.state)
        self._flow_left = FLOW_SECONDS if self.is_on else 0
        is_shown = self.is_shown
        self.stretch = self._stretch_ahead() if is_shown and can_tangle(run.rules) else []
        is_whole = not is_shown or not (self.stretch or run.origin.fog)
        self._links = self._remaining.links if is_whole else Links(run.maze, self.steps())

    def _stretch_ahead(self) -> list[Step]:
        """A stretch keeps its end while the player walks along it, so that there is one place to aim at."""
        state = self._run.state
        for walked, made in enumerate(self.stretch[:-1], 1):
            if made.state == state:
                return self.stretch[walked:]
        return first_stretch(self._run.rules, state, self._remaining)

    def steps(self) -> list[Step]:
        """Those that are drawn."""
        if not self.is_shown:
            return []
        steps = []
        for made in self.stretch or self._remaining:
            steps.append(made)
            if not self._is_seen(made.tile):  # the first step into the fog is shown, to give the direction
                break
        return steps

    @property
    def goes_on(self) -> bool:
        """Whether more of the route is to come after this stretch."""
        return bool(self.stretch) and not self._run.rules.is_goal(self.stretch[-1].state)

    @property
    def flowing(self) -> bool:
        return self._flow_left > 0

    def update(self, seconds: float, reduced_motion: bool) -> None:
        if self.discovery:
            self.discovery.update(seconds)
            if self.discovery.is_over or reduced_motion:
                self.discovery = None
        if reduced_motion:
            self._flow_left = 0
        elif self.flowing:
            self._flow += seconds * FLOW_TILES_A_SECOND
            self._flow_left -= seconds

    def draw(self, canvas: Canvas, camera: Camera) -> None:
        if self.discovery:
            draw_route(canvas.surface, camera, canvas.theme, self.discovery.traced)
        elif self.is_shown:
            draw_route(canvas.surface, camera, canvas.theme, self._links, (self._flow + 0.5) % 1)
