"""What the second edition knows of special tiles, and its own search, which therefore never changes."""

from collections import Counter, deque
from collections.abc import Callable, Iterator
from heapq import heappop, heappush
from itertools import count, pairwise

from game.core.generate.edition1.placement import Distances
from game.core.maze import Maze, Tile
from game.core.messages import Progress, Stage, no_progress
from game.core.rules import Rules, State, Step
from game.core.tiles import CAT, DOORS, FLOOR, ICE, KEYS, MUD, ONE_WAYS, OPEN_GATE, PORTALS, SHUT_GATE, SWITCH

# The kinds of tile that the second edition knows. Kinds that `tiles.py` gains later play no part in it.


SYMBOLS = {
    "keys": KEYS + DOORS,
    "one-ways": "".join(ONE_WAYS),
    "ice": ICE,
    "portals": PORTALS,
    "mud": MUD,
    "switches": SWITCH + SHUT_GATE + OPEN_GATE,
    "chaser": CAT,
}
ALL_SYMBOLS = "".join(SYMBOLS.values())


def without(maze: Maze, symbols: str = ALL_SYMBOLS) -> Maze:
    """The maze with some special tiles as floor. With all of them as floor it is the *bare* maze."""
    table = str.maketrans(dict.fromkeys(symbols, FLOOR))
    return Maze(tuple(row.translate(table) for row in maze.rows), maze.start, maze.goals)


# The second edition's search over states.
#
# Its mazes depend on the order in which this meets states and on how many moves it finds, so it is kept apart
# from `core/search`, which is free to change.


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


# All the best routes of a maze, in a form that can be compared with those of a slightly different maze.


HOPELESS = 10**9  # the estimate where no goal is in reach
STATES_PER_REPORT = 5000


def links_of(made: Step) -> list[tuple[Tile, Tile]]:
    """Each tile of a step with the next. A slide has the same links as a walk over the same tiles."""
    links = list(pairwise(made.path))
    if made.entered != made.tile:
        links.append((made.entered, made.tile))
    return links


def _estimate_without_cat(rules: Rules, report: Progress) -> Estimate:
    """A cat never shortens a route. With this estimate, A* skips most of the states."""
    maze = without(rules.maze, CAT)
    if maze.specials:
        search = FrozenSearch(Rules(maze))
        for taken, _ in enumerate(search.states(), 1):
            if not taken % STATES_PER_REPORT:
                report(Stage.SEARCHING, 1)
        moves_left = search.finish()
        return lambda state: moves_left.get(rules.without_cat(state), HOPELESS)
    to_goal = Distances(maze, maze.goals)

    def estimate(state: State) -> int:
        left = to_goal[rules.tile_of(state)]
        return left if left >= 0 else HOPELESS

    return estimate


class BestRoutes:
    def __init__(self, maze: Maze, report: Progress = no_progress, max_states: int | None = None) -> None:
        """Par is -1 if there is no route, or if finding them all would take more than `max_states`."""
        self.maze, self.rules = maze, Rules(maze)
        self.par, self.states_searched = -1, 0
        self.steps: list[tuple[int, State, Step]] = []  # each with the cost and the state before it
        estimate = _estimate_without_cat(self.rules, report) if self.rules.has_cat else None
        search = FrozenSearch(self.rules, estimate)
        ends: list[State] = []
        for state in search.states():
            if not self.states_searched % STATES_PER_REPORT:
                report(Stage.SEARCHING, 1)
            self.states_searched += 1
            least_cost = search.distances[state]
            if estimate:
                least_cost += estimate(state)
            if ends and least_cost > self.par:
                break
            if self.states_searched == max_states:
                self.par, ends = -1, []
                break
            if self.rules.is_goal(state):
                self.par = search.distances[state]
                ends.append(state)
        self._trace_back(search, ends)
        self.links = {link for _, _, made in self.steps for link in links_of(made)}
        self.tiles = {tile for link in self.links for tile in link}

    def _trace_back(self, search: FrozenSearch, waiting: list[State]) -> None:
        seen = set(waiting)
        for state in waiting:
            cost = search.distances[state] - self.rules.cost_of_reaching(state)
            for before in dict.fromkeys(search.predecessors[state]):
                if search.distances[before] == cost:
                    steps = self.rules.steps_from(before, ORDER)
                    self.steps += [(cost, before, made) for made in steps if made.state == state]
                    if before not in seen:
                        seen.add(before)
                        waiting.append(before)
        self.steps.sort(key=self._rank)

    def _rank(self, entry: tuple[int, State, Step]) -> tuple[int, Tile | None, bool, str, Tile, str]:
        """The proposals go through the steps in this order, so it decides where tiles are put."""
        cost, before, made = entry
        rules = self.rules
        keys = rules.keys_held(before)[::-1]  # a later key outranks all the earlier ones together
        return cost, rules.cat_tile_of(before), rules.is_switched(before), keys, made.origin, made.move

    def count(self) -> int:
        routes_to = Counter({self.rules.start: 1})
        for _, before, made in self.steps:
            routes_to[made.state] += routes_to[before]
        return sum(routes for state, routes in routes_to.items() if self.rules.is_goal(state))

    def one_route(self) -> list[Step]:
        onward = {before: made for _, before, made in self.steps}
        route, state = [], self.rules.start
        while state in onward:
            route.append(onward[state])
            state = route[-1].state
        return route

    def differ_from(self, other: "BestRoutes") -> bool:
        """Whether every one of these routes goes somewhere that none of the other's do."""
        return not self._any_route(lambda made: other.links.issuperset(links_of(made)))

    def tiles_matter(self) -> bool:
        """Whether the maze can be solved, and no shortest route of the bare maze makes par in it."""
        bare = Distances(self.maze, self.maze.goals)
        if self.par < 0 or self.par == bare[self.maze.start]:
            return False

        def keeps_to_bare(made: Step) -> bool:
            return made.tile == made.entered and all(bare[a] == bare[b] + 1 for a, b in pairwise(made.path))

        return not self._any_route(keeps_to_bare)

    def _any_route(self, allows: Callable[[Step], bool]) -> bool:
        """Whether one of these routes is made of allowed steps alone."""
        reached = {self.rules.start}
        for _, before, made in self.steps:
            if before in reached and allows(made):
                reached.add(made.state)
        return any(map(self.rules.is_goal, reached))
