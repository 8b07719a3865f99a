"""A route that the player draws ahead of themselves, to count it before they walk it."""

from collections.abc import Callable
from itertools import islice

from game.core.corridors import MAX_CORRIDOR, corridor
from game.core.maze import Tile
from game.core.rules import MOVES, Rules, State, Step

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

    def drag_to(self, tile: Tile, is_visible: Callable[[Tile], bool] = lambda tile: True) -> None:
        """Shorten it to a tile that it has stopped on, or else extend it to the tile if the way is plain."""
        if self._shorten_to(tile) or (self.steps and tile in self.steps[-1].path[1:]):
            return
        for made in self._straight_to(tile) or self._round_bends_to(tile):
            if not is_visible(made.entered):
                return
            if not self._shorten_to(made.tile, made.state):
                self.steps.append(made)

    @property
    def _tip(self) -> State:
        return self.steps[-1].state if self.steps else self._start

    def _shorten_to(self, tile: Tile, state: State | None = None) -> bool:
        """A tile from before a key was picked up does not count, as the way back from a key is no mistake."""
        rules, state = self.rules, self._tip if state is None else state
        for count, earlier in enumerate([self._start, *(made.state for made in self.steps)]):
            if rules.tile_of(earlier) == tile and rules.have_same_flags(earlier, state):
                del self.steps[count:]
                return True
        return False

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
            for move in MOVES if not rules.is_goal(first.state) and first.entered == first.tile else ():
                steps = [first, *islice(corridor(rules, first.state, move), MAX_GAP)]
                ways += [steps[:count] for count, made in enumerate(steps, 1) if made.entered == tile]
        return min(ways, key=len, default=[])
