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
