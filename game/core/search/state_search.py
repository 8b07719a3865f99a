"""The general search. It searches states instead of tiles, so it works with every special tile."""

from array import array
from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Iterator, MutableSequence
from itertools import chain, count, islice, pairwise, repeat
from typing import TypeAlias

from game.core.maze import MAX_TILES_FOR_STATES, Maze, check_size_for_cat, check_size_for_special_tiles
from game.core.messages import MeiroError, Progress, Stage, TooManyStatesError, no_progress
from game.core.rules import OPPOSITE, USUAL_ORDER, Rules, State
from game.core.search.frontiers import (
    FRONTIERS,
    CallStack,
    EstimatedBuckets,
    Frontier,
    frontier_for_shortest,
    walls_estimate,
)
from game.core.search.grid_search import UNREACHED

# Where a search keeps its states and its numbers, so that its memory follows the states that it reaches.
#
# A table begins as a dict, which takes any state however wide. A big maze with keys reaches most of the
# states that there could be. An array with a place for each is then ten times smaller, so the table becomes
# one.


StateTable: TypeAlias = "defaultdict[State, int] | array[int]"  # a number for each state, or UNREACHED
PLACES_PER_ENTRY = 32  # an entry of a dict and its two numbers take about the room of so many in an array


def state_table() -> StateTable:
    return defaultdict(repeat(UNREACHED).__next__)


def _array_table(rules: Rules) -> "array[int]":
    return array("i", [UNREACHED]) * rules.state_limit


def blank_like(table: StateTable, rules: Rules) -> StateTable:
    """A new table for the same states."""
    return _array_table(rules) if isinstance(table, array) else state_table()


def packed(table: StateTable, rules: Rules) -> StateTable:
    """The same table, as an array if that has become the smaller."""
    if isinstance(table, array) or len(table) * PLACES_PER_ENTRY < rules.state_limit:
        return table
    places = _array_table(rules)
    for state, number in table.items():
        places[state] = number
    return places


def state_list(rules: Rules) -> MutableSequence[State]:
    """An empty list for states. It is an array where every state fits one."""
    if rules.state_limit <= 2**31:
        return array("i")
    return []


# The search itself.

BATCH = 2000  # states between two reports of progress
# Only crates need a budget: the limits on a maze's size keep every other search within bounds.
STATES_WITH_CRATES = 500_000
STATES_AT_ONCE = 12_000  # as many as a player does not notice being searched
MANY_CRATES = 100  # a state grows with its crates, so beyond these the budget shrinks in proportion
Cost = Callable[[State, State], int]  # of the move from one state to another
Listener = Callable[[State], object]


def check_traceable(maze: Maze) -> None:
    if maze.width * maze.height > MAX_TILES_FOR_STATES:
        raise MeiroError("this maze is too large to follow step by step: the limit is 1024x1024 tiles")


def state_budget(rules: Rules, at_once: bool = False) -> int | None:
    """How many states a search may reach."""
    if not rules.crate_count:
        return None
    most = STATES_AT_ONCE if at_once else STATES_WITH_CRATES
    return most * MANY_CRATES // max(rules.crate_count, MANY_CRATES)


def explore(
    frontier: Frontier,
    distances: StateTable,
    successors: Callable[[State], Iterable[State]],
    cost: Cost | None,
    on_reached: Listener | None = None,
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
    cost: Cost | None,
    on_reached: Listener | None = None,
) -> Iterator[State]:
    """Enter the first unvisited successor, and back up when there is none. Give each state as it is entered.

    This is what a function that calls itself would do, without Python's limit on the depth of calls.
    """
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
    """One search from the start of a maze, or from another `origin`. It runs as far as it is iterated."""

    def __init__(
        self,
        rules: Rules,
        frontier: Frontier,
        order: str = USUAL_ORDER,
        report: Progress = no_progress,
        origin: State | None = None,
    ) -> None:
        check_size_for_special_tiles(rules.maze.width, rules.maze.height)
        if rules.has_cat:
            check_size_for_cat(rules.maze.width, rules.maze.height)
        self.rules, self.frontier, self.order = rules, frontier, order
        self.distances = state_table()
        self.budget = state_budget(rules)
        self._origin = rules.start if origin is None else origin
        self.distances[self._origin] = 0
        frontier.put(self._origin, 0)
        self._report = report
        self._goal: State | None = None
        # Every move found so far is an *arrival*, numbered from 0. The arrivals at one state form a linked
        # list, newest first. That takes 8 bytes a move, where a list for each state would take hundreds.
        self._latest_arrival = state_table()
        self._sources, self._earlier_arrivals = state_list(rules), array("i")

    @classmethod
    def named(cls, rules: Rules, method: str, order: str = USUAL_ORDER) -> "Search":
        return cls(rules, FRONTIERS[method](rules)(), order)

    @classmethod
    def for_shortest(cls, rules: Rules, report: Progress = no_progress) -> "Search":
        return cls(rules, frontier_for_shortest(rules), report=report)

    @classmethod
    def at_once(cls, rules: Rules, report: Progress = no_progress) -> "Search":
        """Among crates it gives up before anyone has had to wait."""
        search = cls.for_shortest(rules, report)
        search.budget = state_budget(rules, at_once=True)
        return search

    @classmethod
    def for_goal(cls, rules: Rules, report: Progress = no_progress, origin: State | None = None) -> "Search":
        """It finds a shortest route among the fewest states."""
        return cls(rules, EstimatedBuckets(walls_estimate(rules)), report=report, origin=origin)

    def states(self, on_reached: Listener | None = None) -> Iterator[State]:
        """Each state that can be reached, in the order in which it leaves the frontier or is entered."""
        return chain.from_iterable(self._batches(on_reached))

    def _batches(self, on_reached: Listener | None) -> Iterator[Iterable[State]]:
        """Between two batches the search reports its progress, and its tables may change their form."""
        rules, maze = self.rules, self.rules.maze
        most_states = rules.state_limit * maze.open_tiles // (maze.width * maze.height)
        budget = self.budget
        batch = BATCH if budget is None else min(BATCH, budget // 10 + 1)
        if isinstance(self.frontier, CallStack):
            yield [self._origin]  # it was entered before the search began
        for taken in count(batch, batch):
            yield islice(self._explore(on_reached), batch)
            if not self.frontier:
                return
            if budget is None:
                self._report(Stage.SEARCHING, min(1, taken / most_states))
            elif len(self.distances) <= budget:
                self._report(Stage.SEARCHING, len(self.distances) / budget)
            else:
                raise TooManyStatesError(
                    "par can't be proved: this maze has over {n} positions; use fewer crates or less room",
                    n=format(budget, ","),
                )
            self.distances = packed(self.distances, rules)
            self._latest_arrival = packed(self._latest_arrival, rules)

    def _explore(self, on_reached: Listener | None) -> Iterator[State]:
        """Go on from wherever the search has got to."""
        rules, successors = self.rules, self.rules.successor_function(self.order)
        latest, sources, earlier = self._latest_arrival, self._sources, self._earlier_arrivals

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
        self._goal = next(filter(self.rules.is_goal, self.states()), None)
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

    def _predecessor_function(self) -> Callable[[State], list[State]]:
        """A function that gives the states from which a move to a state has been found, the latest first."""
        latest, sources, earlier = self._latest_arrival, self._sources, self._earlier_arrivals

        def predecessors(state: State) -> list[State]:
            found, arrival = [], latest[state]
            while arrival >= 0:
                found.append(sources[arrival])
                arrival = earlier[arrival]
            return found

        return predecessors

    def route_to(self, state: State) -> str:
        """Trace a route back along falling distances, looking round in the same order as the search."""
        moves, rules, predecessors = [], self.rules, self._predecessor_function()
        while self.distances[state]:
            nearer = self.distances[state] - rules.cost_of_reaching(state)
            arrivals = [
                (made.move, before)
                for before in reversed(predecessors(state))
                if self.distances[before] == nearer
                for made in rules.steps_from(before)
                if made.state == state
            ]
            move, state = min(arrivals, key=lambda arrival: self.order.index(OPPOSITE[arrival[0]]))
            moves.append(move)
        return "".join(reversed(moves))

    def moves_to_goal(self) -> StateTable:
        """The moves left from each state that the start leads to, or UNREACHED where no goal is in reach."""
        left, backwards = self.backwards_from(list(filter(self.rules.is_goal, self.states())))
        while deque(islice(backwards, BATCH), maxlen=1):
            self._report(Stage.SEARCHING, 1)
        return left

    def backwards_from(self, goals: list[State]) -> tuple[StateTable, Iterator[State]]:
        """A table of the moves left, and the search that fills it in.

        Ice and one-ways can't be walked backwards, so it follows the moves that were found, turned round.
        """
        rules, frontier = self.rules, frontier_for_shortest(self.rules)
        left = blank_like(self.distances, rules)
        for goal in goals:
            left[goal] = 0
            frontier.put(goal, 0)
        cost = (lambda here, before: rules.cost_of_reaching(here)) if rules.has_costs else None
        return left, explore(frontier, left, self._predecessor_function(), cost)
