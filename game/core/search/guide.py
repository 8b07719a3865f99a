"""One search from the goal answers every question of play: par, the moves left and the hint.

Where crates make too many states to do that at once, a `Scout` answers what it can, and the guide *thinks*
on a little at a time. Until it has a proof, `par` is only the best that is known.
"""

from collections import Counter
from collections.abc import Container, Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import count, islice

from game.core.maze import Maze
from game.core.messages import Progress, Stage, TooManyStatesError, no_progress
from game.core.rules import Rules, State, Step
from game.core.search.grid_search import UNREACHED, DistanceTable
from game.core.search.scout import UNKNOWN, Scout, Work
from game.core.search.state_search import BATCH, STATES_WITH_CRATES, Search, StateTable
from game.core.tiles import CRATE

MAX_STEPS_COUNTED = 25_000  # about a quarter of a second


class Guide:
    def __init__(self, maze: Maze, report: Progress = no_progress, known_route: str = "") -> None:
        self.maze, self.rules = maze, Rules(maze)
        self._to_goal: StateTable | DistanceTable | Scout
        self._thoughts: list[Work] = []  # The last comes first.
        self._asked: tuple[State, Work] | None = None
        if not maze.specials:
            self._to_goal = DistanceTable(maze, maze.goals, report=report).compact()
            return
        try:
            self._to_goal = Search.at_once(self.rules, report).moves_to_goal()
        except TooManyStatesError:
            self._to_goal = scout = Scout(self.rules)
            scout.offer(known_route)
            self._thoughts = [self._fill_table(scout), scout.search_from(self.rules.start)]

    @property
    def par(self) -> int:
        return self.moves_left(self.rules.start)

    @property
    def scout(self) -> Scout | None:
        """None once there is a table of every state."""
        return self._to_goal if isinstance(self._to_goal, Scout) else None

    @property
    def is_proven(self) -> bool:
        return self.scout is None or self.scout.is_proven(self.rules.start)

    # Thinking

    @property
    def is_thinking(self) -> bool:
        return bool(self._thoughts or self._asked)

    def think(self, states: int) -> None:
        """Search so many states: from the one that was asked about, or else towards a proof and a table."""
        if self._asked:
            if not _advance(self._asked[1], states):
                self._asked = None
        elif self._thoughts and not _advance(self._thoughts[-1], states):
            self._thoughts.pop()

    def ask(self, state: State) -> None:
        """Think first about a route from this state, unless one is known."""
        scout, is_asked = self.scout, self._asked is not None and self._asked[0] == state
        if not scout or scout[state] != UNKNOWN or scout.has_given_up(state) or state == self.rules.start:
            self._asked = None
        elif not is_asked:
            self._asked = state, scout.search_from(state)

    def think_through(self, report: Progress = no_progress, steps: Sequence[Step] = ()) -> "Guide":
        """Do all that is left to do, and learn what the review of these steps needs."""
        self._asked = None
        self._work_off(report)
        if self.scout and self.is_proven:
            self._thoughts.append(self.scout.study(steps))
            self._work_off(report)
        return self

    def _work_off(self, report: Progress) -> None:
        for searched in count(step=BATCH):
            if not self.is_thinking:
                return
            report(Stage.SEARCHING, searched / (searched + STATES_WITH_CRATES / 2))  # The end is not known.
            self.think(BATCH)

    def _fill_table(self, scout: Scout) -> Work:
        if not scout.is_proven(self.rules.start):
            return
        search, goals = Search.for_shortest(self.rules), []
        with suppress(TooManyStatesError):
            for state in search.states():
                if self.rules.is_goal(state):
                    goals.append(state)
                yield
            table, backwards = search.backwards_from(goals)
            for _ in backwards:
                yield
            self._to_goal = table

    # Answers

    @property
    def route(self) -> str:
        """The shortest route that `route_from` takes from the start."""
        if isinstance(self._to_goal, DistanceTable):
            return self._plain_route
        return "".join(made.move for made in self.route_from(self.rules.start))

    @cached_property
    def _plain_route(self) -> str:
        assert isinstance(self._to_goal, DistanceTable)
        return self._to_goal.route_from(self.maze.start)

    def moves_left(self, state: State) -> int:
        """The cost of the shortest route from a state, or UNREACHED. A scout may also say UNKNOWN."""
        if isinstance(self._to_goal, DistanceTable):
            return self._to_goal[self.rules.tile_of(state)]
        return self._to_goal[state]

    def best_steps(self, state: State) -> list[Step]:
        """The moves that begin a shortest route."""
        left = self.moves_left(state)
        return [
            made
            for made in self.rules.steps_from(state)
            if 0 <= self.moves_left(made.state) <= left - made.cost
        ]

    def route_from(self, state: State, like: Container[Step] = ()) -> Iterator[Step]:
        """A shortest route. Between equally good moves it takes one that is in `like`."""
        while best := self.best_steps(state):
            chosen = max(best, key=lambda made: made in like)
            yield chosen
            state = chosen.state

    def shortest_steps(self) -> Iterator[list[tuple[State, Step]]]:
        """Every step of every shortest route, with the state that it leaves.

        The steps come in groups that have equally many moves left, from the start to the goal.
        """
        waiting: dict[int, dict[State, None]] = {self.par: {self.rules.start: None}}
        while (left := max(waiting)) > 0:
            group = [(state, made) for state in waiting.pop(left) for made in self.best_steps(state)]
            yield group
            for _, made in group:
                waiting.setdefault(left - made.cost, {})[made.state] = None

    def count_routes(self, max_steps: int = MAX_STEPS_COUNTED) -> int | None:
        """How many different shortest routes there are, or None if they have too many steps to count."""
        if self.scout or self.par > max_steps:
            return None
        routes_to = Counter({self.rules.start: int(self.par != UNREACHED)})
        for group in self.shortest_steps():
            if (max_steps := max_steps - len(group)) < 0:
                return None
            for state, made in group:
                routes_to[made.state] += routes_to[state]
            for state, _ in group:
                del routes_to[state]
        return routes_to.total()


def _advance(work: Work, states: int) -> bool:
    """Say whether there may be more to do."""
    return sum(1 for _ in islice(work, states)) == states


def route_to_keep(maze: Maze, *routes: str) -> str:
    """The best of these for a maze's file, if it may be impossible to find again. Otherwise none."""
    scout = Guide(maze).scout if CRATE in maze.specials and any(routes) else None
    if not scout:
        return ""
    for route in routes:
        scout.offer(route)
    return "".join(made.move for made in scout.best_known)
