"""A frontier holds the states that wait for their turn. The searches differ only in which leaves next.

Iterating over a frontier gives its states in the order in which they would leave.
"""

from bisect import bisect_left, insort
from collections import deque
from collections.abc import Callable, Iterator
from itertools import count
from operator import itemgetter
from typing import TypeAlias

from game.core.maze import Maze
from game.core.rules import Rules, State
from game.core.search.grid_search import UNREACHED, DistanceTable
from game.core.tiles import FLOOR

Estimate = Callable[[State], int]  # of the moves left; it must never be too high
FEW_GOALS = 8


class Queue(deque[State]):
    """First in, first out, which makes breadth-first search."""

    reconsiders = False  # whether a waiting state is put again when a shorter way to it turns up
    take = deque.popleft

    def put(self, state: State, distance: int) -> None:
        self.append(state)


class Stack(Queue):
    """Last in, first out, which makes depth-first search."""

    def put(self, state: State, distance: int) -> None:
        self.appendleft(state)


class CallStack(Stack):
    """The states that recursive depth-first search has entered and has not yet backed out of."""


class BucketQueue:
    """The least distance leaves first, which makes Dijkstra's search. It is quick because costs are small.

    A state that is put again also stays where it was. It then leaves twice, which does no harm.
    """

    reconsiders = True

    def __init__(self) -> None:
        self._buckets: dict[int, deque[State]] = {}

    def put(self, state: State, distance: int) -> None:
        if distance not in self._buckets:
            self._buckets[distance] = deque()
        self._buckets[distance].append(state)

    def take(self) -> State:
        bucket = self._buckets[least := min(self._buckets)]
        if len(bucket) == 1:
            del self._buckets[least]
        return bucket.popleft()

    def __iter__(self) -> Iterator[State]:
        return (state for distance in sorted(self._buckets) for state in self._buckets[distance])

    def __bool__(self) -> bool:
        return bool(self._buckets)


class PriorityQueue:
    """The least distance plus estimate leaves first, which makes A*. With estimates of 0 it is Dijkstra's.

    Of equal states the one with the lower estimate leaves first, and then the one that joined earlier.
    """

    reconsiders = True

    def __init__(self, estimate: Estimate) -> None:
        self._estimate = estimate
        # A sorted list, not a heap, because Watch and `trace` show the order after every step. The ranks
        # are negated so that the next to leave is last, where it is cheap to remove.
        self._ranked: list[tuple[int, int, int, State]] = []
        self._ranks: dict[State, tuple[int, int, int, State]] = {}
        self._numbers = count()

    def put(self, state: State, distance: int) -> None:
        if state in self._ranks:
            del self._ranked[bisect_left(self._ranked, self._ranks[state])]
        left = self._estimate(state)
        self._ranks[state] = rank = -distance - left, -left, -next(self._numbers), state
        insort(self._ranked, rank)

    def take(self) -> State:
        return self._ranks.pop(self._ranked.pop()[-1])[-1]

    def __iter__(self) -> Iterator[State]:
        return map(itemgetter(-1), reversed(self._ranked))

    def __len__(self) -> int:
        return len(self._ranked)


class EstimatedBuckets(BucketQueue):
    """A* again, for speed rather than for show. Of equal states the latest leaves first, so it digs for G."""

    def __init__(self, estimate: Estimate) -> None:
        super().__init__()
        self._estimate = estimate

    def put(self, state: State, distance: int) -> None:
        left = self._estimate(state)
        if left != UNREACHED:
            self._buckets.setdefault(distance + left, deque()).appendleft(state)


Frontier: TypeAlias = Queue | BucketQueue | PriorityQueue


def manhattan_estimate(rules: Rules) -> Estimate:
    """The moves to the nearest goal if there were no walls. With ice or portals, which can beat it, 0."""
    maze = rules.maze
    if not rules.moves_one_tile:
        return lambda state: 0
    if len(maze.goals) > FEW_GOALS:  # one search of an empty room measures every tile against every goal
        table = DistanceTable(Maze((FLOOR * maze.width,) * maze.height, maze.start, maze.goals), maze.goals)
        return lambda state: table[rules.tile_of(state)]

    def estimate(state: State) -> int:
        row, column = rules.tile_of(state)
        return min([abs(row - y) + abs(column - x) for y, x in maze.goals])

    return estimate


def walls_estimate(rules: Rules) -> Estimate:
    """The walk to a goal past the walls alone, or UNREACHED. With ice or portals, which can beat it, 0.

    Solving the maze without its crates would not do, since a crate can stop a slide or hold the cat.
    """
    if not rules.moves_one_tile:
        return lambda state: 0
    table = DistanceTable(rules.maze, rules.maze.goals)
    return lambda state: table[rules.tile_of(state)]


def _a_star(rules: Rules) -> Callable[[], Frontier]:
    estimate = manhattan_estimate(rules)
    return lambda: PriorityQueue(estimate)


# For each search that can be asked for by name: given the rules, a function that makes empty frontiers.
FRONTIERS: dict[str, Callable[[Rules], Callable[[], Frontier]]] = {
    "bfs": lambda rules: Queue,
    "dfs": lambda rules: Stack,
    "recursive-dfs": lambda rules: CallStack,
    "dijkstra": lambda rules: lambda: PriorityQueue(lambda state: 0),
    "astar": _a_star,
}


def frontier_for_shortest(rules: Rules) -> Frontier:
    """The simplest one that is sure to find a shortest route."""
    return BucketQueue() if rules.has_costs else Queue()
