"""The general search. It searches states instead of tiles, so it works with every special tile.

With a key in hand, a tile that was visited before is worth another visit, which `bfs.py` can't express.
This search asks the rules what each move does, so par always agrees with play. It takes its frontier as an
argument, so it is also each of the searches that Watch and `trace` show.
"""

from array import array
from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Iterator, MutableSequence
from itertools import chain, islice, pairwise, repeat

from game.core.errors import MeiroError
from game.core.maze import MAX_TILES_FOR_STATES, Maze, check_size_for_cat, check_size_for_special_tiles
from game.core.progress import Report, Stage, no_progress
from game.core.rules import OPPOSITE, USUAL_ORDER, Rules, State
from game.core.search.frontiers import FRONTIERS, CallStack, Frontier, frontier_for_shortest
from game.core.search.grid_search import UNREACHED

STATES_PER_REPORT = 5000
StateTable = MutableSequence[int] | defaultdict[State, int]  # a number for each state


def check_traceable(maze: Maze) -> None:
    if maze.width * maze.height > MAX_TILES_FOR_STATES:
        raise MeiroError("this maze is too large to follow step by step: the limit is 1024x1024 tiles")


def state_table(rules: Rules) -> StateTable:
    """A table in which every state is UNREACHED."""
    if rules.has_cat:  # few of the pairs of places ever occur
        return defaultdict(repeat(UNREACHED).__next__)
    return array("i", [UNREACHED]) * rules.state_count


def explore(
    frontier: Frontier,
    distances: StateTable,
    successors: Callable[[State], Iterable[State]],
    cost: Callable[[State, State], int] | None,
    on_reached: Callable[[State], object] | None = None,
) -> Iterator[State]:
    """Fill in the distances, and give each state once it has left the frontier and added its successors.

    Without a `cost` function every step costs 1. `on_reached` hears of each state that joins the frontier.
    """
    take, put, reconsiders = frontier.take, frontier.put, frontier.reconsiders
    while frontier:
        here = take()
        further = distances[here] + 1
        for there in successors(here):
            if cost:
                further = distances[here] + cost(here, there)
            if distances[there] < 0 or (reconsiders and further < distances[there]):
                distances[there] = further
                put(there, further)
                if on_reached:
                    on_reached(there)
        yield here


def explore_recursively(
    stack: CallStack,
    distances: StateTable,
    successors: Callable[[State], Iterable[State]],
    cost: Callable[[State, State], int] | None,
    on_reached: Callable[[State], object] | None = None,
) -> Iterator[State]:
    """Enter the first unvisited successor, and back up when there is none. Give each state as it is entered.

    This is what a function that calls itself would do, without Python's limit on the depth of calls.
    """
    yield stack[0]
    while stack:
        here = stack[0]
        there = next((there for there in successors(here) if distances[there] < 0), None)
        if there is None:
            stack.take()
            continue
        distances[there] = distances[here] + (cost(here, there) if cost else 1)
        stack.put(there, distances[there])
        if on_reached:
            on_reached(there)
        yield there


class Search:
    """One search from the start of a maze. It runs as far as it is iterated."""

    def __init__(
        self, rules: Rules, frontier: Frontier, order: str = USUAL_ORDER, report: Report = no_progress
    ) -> None:
        check_size_for_special_tiles(rules.maze.width, rules.maze.height)
        if rules.has_cat:
            check_size_for_cat(rules.maze.width, rules.maze.height)
        self.rules, self.frontier, self.order = rules, frontier, order
        self.distances = state_table(rules)
        self.distances[rules.start] = 0
        frontier.put(rules.start, 0)
        self._report = report
        self._goal: State | None = None
        # Every move found so far is an *arrival*, numbered from 0. The arrivals at one state form a linked
        # list, newest first. Arrays hold that in 8 bytes a move, where a list for each state took hundreds.
        self._latest_arrival = state_table(rules)
        self._sources, self._earlier_arrivals = array("i"), array("i")

    @classmethod
    def named(cls, rules: Rules, method: str, order: str = USUAL_ORDER) -> "Search":
        return cls(rules, FRONTIERS[method](rules)(), order)

    @classmethod
    def for_shortest(cls, rules: Rules, report: Report = no_progress) -> "Search":
        return cls(rules, frontier_for_shortest(rules), report=report)

    def states(self, on_reached: Callable[[State], object] | None = None) -> Iterator[State]:
        """Each state that can be reached, in the order in which it leaves the frontier or is entered."""
        rules, latest, sources, earlier = (
            self.rules,
            self._latest_arrival,
            self._sources,
            self._earlier_arrivals,
        )
        successors = rules.successor_function(self.order)

        def recorded_successors(here: State) -> list[State]:
            found = successors(here)
            for there in found:
                earlier.append(latest[there])
                latest[there] = len(sources)
                sources.append(here)
            return found

        cost = (lambda here, there: rules.cost_of_reaching(there)) if rules.has_costs else None
        if isinstance(self.frontier, CallStack):
            return explore_recursively(self.frontier, self.distances, successors, cost, on_reached)
        return explore(self.frontier, self.distances, recorded_successors, cost, on_reached)

    def to_goal(self) -> Iterator[tuple[State, list[State]]]:
        """Each state with those that it adds to the frontier, as far as the first goal that leaves it."""
        added: list[State] = []
        for here in self.states(added.append):
            yield here, added.copy()
            added.clear()
            if self.rules.is_goal(here):
                self._goal = here
                return

    def route(self) -> str | None:
        """Search as far as the first goal that leaves the frontier, and give the route to it."""
        self._goal = next(self._goals_among(self.states()), None)
        return self.route_found()

    def route_found(self) -> str | None:
        if self._goal is None:
            return None
        if isinstance(self.frontier, CallStack):  # the calls that are still open lead from S to the goal
            return "".join(
                next(made.move for made in self.rules.steps_from(here, self.order) if made.state == there)
                for here, there in pairwise(reversed(self.frontier))
            )
        return self.route_to(self._goal)

    @property
    def moves_found(self) -> int:
        return len(self._sources)

    def predecessors(self, state: State) -> list[State]:
        """The states from which the search has found a move to this one, the latest first."""
        found, arrival = [], self._latest_arrival[state]
        while arrival >= 0:
            found.append(self._sources[arrival])
            arrival = self._earlier_arrivals[arrival]
        return found

    def route_to(self, state: State) -> str:
        """Trace a route back along falling distances, looking round in the same order as the search."""
        moves, rules = [], self.rules
        while self.distances[state]:
            nearer = self.distances[state] - rules.cost_of_reaching(state)
            arrivals = [
                (made.move, before)
                for before in reversed(self.predecessors(state))
                if self.distances[before] == nearer
                for made in rules.steps_from(before)
                if made.state == state
            ]
            move, state = min(arrivals, key=lambda arrival: self.order.index(OPPOSITE[arrival[0]]))
            moves.append(move)
        return "".join(reversed(moves))

    def moves_to_goal(self, goals_found: Iterable[State] = ()) -> StateTable:
        """The moves left from each state that the start leads to, or UNREACHED where no goal is in reach.

        Ice and one-ways can't be walked backwards, so this first finds every move. It then searches from
        the goals along those moves, turned round. A search that is already under way names the goals
        that it has met.
        """
        rules, left, frontier = self.rules, state_table(self.rules), frontier_for_shortest(self.rules)
        for goal in chain(goals_found, self._goals_among(self.states())):
            left[goal] = 0
            frontier.put(goal, 0)
        cost = (lambda here, before: rules.cost_of_reaching(here)) if rules.has_costs else None
        backwards = explore(frontier, left, self.predecessors, cost)
        while deque(islice(backwards, STATES_PER_REPORT), maxlen=1):
            self._report(Stage.SEARCHING, 1)
        return left

    def _goals_among(self, states: Iterator[State]) -> Iterator[State]:
        """It reports progress on the way, against the number of states that there could be."""
        maze, is_goal = self.rules.maze, self.rules.is_goal
        most = self.rules.state_count * maze.open_tiles / (maze.width * maze.height)
        for taken, state in enumerate(states, 1):
            if is_goal(state):
                yield state
            if not taken % STATES_PER_REPORT:
                self._report(Stage.SEARCHING, min(1, taken / most))
