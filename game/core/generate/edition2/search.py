"""The second edition's search over states.

Its mazes depend on the order in which this meets states and on how many moves it finds, so it is kept apart
from `core/search`, which is free to change.
"""

from collections import deque
from collections.abc import Callable, Iterator
from heapq import heappop, heappush
from itertools import count

from game.core.rules import Rules, State

ORDER = "DURL"
Estimate = Callable[[State], int]  # of the moves left; it must never be too high


class _RankedFrontier:
    """It is used like a deque, but the least distance plus estimate leaves first.

    Of equal states the one with the lower estimate leaves first, and then the one that joined earlier.
    """

    def __init__(self, distances: dict[State, int], estimate: Estimate | None) -> None:
        self._distances, self._estimate = distances, estimate
        self._heap: list[tuple[int, int, int, State]] = []
        self._numbers = count()
        self._waiting: dict[State, int] = {}  # with the number of its latest entry in the heap

    def append(self, state: State) -> None:
        left = self._estimate(state) if self._estimate else 0
        self._waiting[state] = number = next(self._numbers)
        heappush(self._heap, (self._distances[state] + left, left, number, state))

    def popleft(self) -> State:
        while True:
            _, _, number, state = heappop(self._heap)
            if self._waiting.get(state) == number:
                del self._waiting[state]
                return state

    def __iter__(self) -> Iterator[State]:
        return (state for _, _, number, state in sorted(self._heap) if self._waiting.get(state) == number)

    def __bool__(self) -> bool:
        return bool(self._waiting)


class FrozenSearch:
    """BFS from the start, Dijkstra's search if there is mud, or A* if it is given an estimate.

    It runs as far as it is iterated.
    """

    def __init__(self, rules: Rules, estimate: Estimate | None = None) -> None:
        self.rules, self._has_estimate = rules, estimate is not None
        self.successors = rules.successor_function(ORDER)
        self.distances = {rules.start: 0}
        # For each state, those from which a move to it has been found, the latest first.
        self.predecessors: dict[State, tuple[State, ...]] = {rules.start: ()}
        self._frontier: deque[State] | _RankedFrontier = deque([rules.start])
        if estimate or rules.has_costs:
            self._frontier = _RankedFrontier(self.distances, estimate)
            self._frontier.append(rules.start)

    def states(self) -> Iterator[State]:
        """Each state, once it has left the frontier and added its successors."""
        frontier, distances, predecessors = self._frontier, self.distances, self.predecessors
        successors, has_estimate = self.successors, self._has_estimate
        has_costs, cost_of_reaching = self.rules.has_costs, self.rules.cost_of_reaching
        while frontier:
            here = frontier.popleft()
            distance, from_here = distances[here], (here,)
            further = distance + 1
            for there in successors(here):
                if has_costs:
                    further = distance + cost_of_reaching(there)
                earlier = predecessors.get(there)
                predecessors[there] = from_here if earlier is None else from_here + earlier
                # A cost depends only on where a move ends, so only A* can find a shorter way later.
                if earlier is None or (has_estimate and further < distances[there]):
                    distances[there] = further
                    frontier.append(there)
            yield here

    def waiting(self) -> list[State]:
        """The frontier, in the order in which it would leave."""
        return list(self._frontier)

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
