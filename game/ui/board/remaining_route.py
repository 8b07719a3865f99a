"""The shortest route from where the player stands. After each move it is repaired, not searched for again."""

from array import array
from bisect import bisect_left
from collections.abc import Iterator

import numpy as np

from game.core.rules import MOVES, State, Step
from game.core.search.grid_search import UNREACHED
from game.core.search.guide import Guide
from game.core.search.state_tables import state_list
from game.ui.board.links import WAYS, Links


class RemainingRoute:
    """A stack of moves with the next one on top. Each is stored with the state that it starts from."""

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
        """Make the route begin at a state. Where no goal can be reached, it stays as it was."""
        guide, detour = self.guide, []
        if guide.moves_left(state) == UNREACHED:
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
