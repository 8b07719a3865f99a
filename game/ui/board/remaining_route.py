"""The shortest route from where the player stands, mended after each move instead of found again."""

from array import array
from collections.abc import Iterator

import numpy as np

from game.core.maze import KEYS
from game.core.rules import MOVES, State, Step, step
from game.core.search.grid_search import UNREACHED
from game.core.search.guide import Guide
from game.ui.board.links import WAYS, Links


class RemainingRoute:
    """A stack with the next move on top. A state on it stands at the height of its moves left."""

    def __init__(self, guide: Guide) -> None:
        self.guide = guide
        self.links = Links(guide.maze)
        self._states, self._moves = array("q"), bytearray()
        if guide.maze.specials or not guide.route:
            return
        # All at once, since a giant maze's route has a million moves.
        self._moves = bytearray(guide.route[::-1].encode())
        ways = np.frombuffer(
            self._moves.translate(bytes.maketrans(WAYS.encode(), bytes(range(4)))), np.uint8
        )[::-1]
        strides = np.array([down * guide.maze.width + right for down, right in MOVES.values()])[ways]
        places = self._number(State(guide.maze.start)) + strides.cumsum() - strides
        self.links.counts.reshape(-1, len(WAYS))[places, ways] = 1
        self._states.frombytes(places[::-1].astype(np.int64).tobytes())

    def follow(self, state: State) -> None:
        """Where no goal can be reached, the route stays as it was."""
        left, detour = self.guide.moves_left(state), []
        if left == UNREACHED:
            return
        while left and not self._holds(state, left):
            left -= 1
            # Rejoining the route on show stops it from flicking between equally short ones.
            made = max(self.guide.best_steps(state), key=lambda made: self._holds(made.state, left))
            detour.append((state, made))
            state = made.state
        while len(self._states) > left:
            self.links.remove(self._step(len(self._states) - 1))
            del self._states[-1], self._moves[-1]
        for before, made in reversed(detour):
            self.links.add(made)
            self._states.append(self._number(before))
            self._moves.append(ord(made.move))

    def __iter__(self) -> Iterator[Step]:
        return map(self._step, reversed(range(len(self._states))))

    def _holds(self, state: State, left: int) -> bool:
        return 0 < left <= len(self._states) and self._states[left - 1] == self._number(state)

    def _number(self, state: State) -> int:
        maze, held = self.guide.maze, sum(1 << KEYS.index(key) for key in state.keys)
        return (held * maze.height + state.tile[0]) * maze.width + state.tile[1]

    def _step(self, height: int) -> Step:
        maze = self.guide.maze
        held, place = divmod(self._states[height], maze.width * maze.height)
        keys = "".join(key for bit, key in enumerate(KEYS) if held >> bit & 1)
        made = step(maze, State(divmod(place, maze.width), keys), chr(self._moves[height]))
        assert made
        return made
