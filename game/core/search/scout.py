"""What is known of a maze whose crates make too many states for a table: routes, found one at a time."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import accumulate

from game.core.messages import MeiroError, TooManyStatesError
from game.core.rules import Rules, State, Step
from game.core.search.grid_search import UNREACHED
from game.core.search.state_search import Search

UNKNOWN = -2  # moves left
SEARCHES_FAILED = 2  # after so many, a run is studied no further

Work = Iterator[None]  # It searches one state each time that it is advanced.


class Scout:
    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.best_known: list[Step] = []  # a route from the start to a goal, which may not be the shortest
        self._left_along_best: dict[State, int] = {}
        self._least_left: dict[State, int] = {}  # These are proven.
        self._given_up: set[State] = set()

    def __getitem__(self, state: State) -> int:
        """The moves left on the shortest route that is known, or UNREACHED, or UNKNOWN."""
        if self.rules.is_goal(state):
            return 0
        if self.rules.is_caught(state):
            return UNREACHED
        return self._least_left.get(state, self._left_along_best.get(state, UNKNOWN))

    def is_proven(self, state: State) -> bool:
        return state in self._least_left or self.rules.is_goal(state) or self.rules.is_caught(state)

    def has_given_up(self, state: State) -> bool:
        return state in self._given_up

    def offer(self, route: str) -> None:
        """Keep a route if it can be walked to a goal, and is the best so far."""
        with suppress(MeiroError):
            steps = _without_loops(self.rules.start, self.rules.follow(route.upper()))
            is_better = not self.best_known or _cost(steps) < _cost(self.best_known)
            if steps and self.rules.is_goal(steps[-1].state) and is_better:
                self.best_known = steps
                if not self.is_proven(self.rules.start):
                    self._left_along_best = dict(_left_along(self.rules.start, steps))

    def search_from(self, origin: State) -> Work:
        if self.is_proven(origin) or origin in self._given_up:
            return
        search = Search.for_goal(self.rules, origin=origin)
        try:
            for state in search.states():
                if self.rules.is_goal(state):
                    steps = list(self.rules.follow(search.route_to(state), origin))
                    self._least_left.update(_left_along(origin, steps))
                    break
                yield
            else:
                self._least_left[origin] = UNREACHED
        except TooManyStatesError:
            self._given_up.add(origin)
        if self.is_proven(self.rules.start):  # From now on, all that it says is exact.
            self._left_along_best = {}

    def study(self, steps: Sequence[Step]) -> Work:
        """Prove the moves left after each step of a run, with few searches.

        The moves made and the moves left never add up to less as the run goes on. So where that sum is the
        same after two steps, it is so between them too, and elsewhere the stretch is cut in half.
        """
        states = [self.rules.start, *(made.state for made in steps)]
        spent = list(accumulate((made.cost for made in steps), initial=0))
        stretches, most_given_up = [(0, len(steps))], len(self._given_up) + SEARCHES_FAILED
        while stretches and len(self._given_up) < most_given_up:
            first, last = stretches.pop()
            yield from self.search_from(states[last])
            before, after = self[states[first]], self[states[last]]
            between = range(first + 1, last)
            if before == UNREACHED:
                self._least_left.update((states[count], UNREACHED) for count in between)
            elif min(before, after) >= 0 and spent[first] + before == spent[last] + after:
                self._least_left.update(
                    (states[count], after + spent[last] - spent[count]) for count in between
                )
            elif between:
                middle = (first + last) // 2
                stretches += [(middle, last), (first, middle)]


def _cost(steps: Iterable[Step]) -> int:
    return sum(made.cost for made in steps)


def _without_loops(origin: State, steps: Iterable[Step]) -> list[Step]:
    kept: list[Step] = []
    steps_to = {origin: 0}
    for made in steps:
        kept.append(made)
        first_time = steps_to.setdefault(made.state, len(kept))
        for undone in kept[first_time:-1]:
            del steps_to[undone.state]
        del kept[first_time:]
    return kept


def _left_along(origin: State, steps: Sequence[Step]) -> Iterator[tuple[State, int]]:
    left = _cost(steps)
    yield origin, left
    for made in steps:
        left -= made.cost
        yield made.state, left
