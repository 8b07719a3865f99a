"""The second edition's search over states.

Its mazes depend on the order in which this meets states and on how many moves it finds, so it is kept apart
from `core/search`, which is free to change.
"""

from collections.abc import Callable, Iterator
from heapq import heappop, heappush
from itertools import count

from game.core.rules import Rules, State

ORDER = "DURL"
Estimate = Callable[[State], int]  # of the moves left; it must never be too high


class FrozenSearch:
    """Dijkstra's search from the start, or A* if it is given an estimate. It runs as far as it is iterated.

    Of equal states the one with the lower estimate leaves first, and then the one that joined earlier.
    """

    def __init__(self, rules: Rules, estimate: Estimate | None = None) -> None:
        self.rules, self._estimate = rules, estimate
        self.successors = rules.successor_function(ORDER)
        self.distances = {rules.start: 0}
        # For each state, those from which a move to it has been found, the latest first.
        self.predecessors: dict[State, tuple[State, ...]] = {rules.start: ()}
        self._numbers = count(1)
        # Each entry has the distance plus the estimate, the estimate, a serial number and the state.
        self._frontier = [(0, 0, 0, rules.start)]

    def states(self) -> Iterator[State]:
        """Each state, once it has left the frontier and added its successors."""
        frontier, distances, predecessors = self._frontier, self.distances, self.predecessors
        successors, estimate, numbers = self.successors, self._estimate, self._numbers
        has_costs, cost_of_reaching = self.rules.has_costs, self.rules.cost_of_reaching
        while frontier:
            total, left, _, here = heappop(frontier)
            distance = distances[here]
            if total - left > distance:  # a shorter way to it turned up while it waited
                continue
            for there in successors(here):
                further = distance + (cost_of_reaching(there) if has_costs else 1)
                if there in distances:
                    predecessors[there] = (here,) + predecessors[there]
                    if further >= distances[there]:
                        continue
                else:
                    predecessors[there] = (here,)
                distances[there] = further
                left = estimate(there) if estimate else 0
                heappush(frontier, (further + left, left, next(numbers), there))
            yield here

    def waiting(self) -> list[State]:
        """The frontier, in the order in which it would leave."""
        return [entry[-1] for entry in sorted(self._frontier)]

    @property
    def moves_found(self) -> int:
        return sum(map(len, self.predecessors.values()))

    def finish(self) -> dict[State, int]:
        """Search to the end, and give the moves left from each state that has a goal in reach."""
        for _ in self.states():
            pass
        rules, predecessors = self.rules, self.predecessors
        queue = list(filter(rules.is_goal, self.distances))
        left = dict.fromkeys(queue, 0)
        for here in queue:
            further = left[here] + (rules.cost_of_reaching(here) if rules.has_costs else 1)
            for before in predecessors[here]:
                if before not in left or further < left[before]:
                    left[before] = further
                    queue.append(before)
        return left
