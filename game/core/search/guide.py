"""One search from the goal answers every question of play: par, the moves left and the hint."""

from collections import Counter
from collections.abc import Container, Iterator
from functools import cached_property

from game.core.maze import Maze
from game.core.messages import Progress, no_progress
from game.core.rules import Rules, State, Step
from game.core.search.grid_search import UNREACHED, DistanceTable
from game.core.search.state_search import Search

MAX_STEPS_COUNTED = 25_000  # about a quarter of a second


class Guide:
    def __init__(self, maze: Maze, report: Progress = no_progress) -> None:
        self.maze, self.rules = maze, Rules(maze)
        self._to_goal = (
            Search.for_shortest(self.rules, report).moves_to_goal()
            if maze.specials
            else DistanceTable(maze, maze.goals, report=report).compact()
        )
        self.par = self.moves_left(self.rules.start)

    @cached_property
    def route(self) -> str:
        """The shortest route that `route_from` takes from the start."""
        if isinstance(self._to_goal, DistanceTable):
            return self._to_goal.route_from(self.maze.start)
        return "".join(made.move for made in self.route_from(self.rules.start))

    def moves_left(self, state: State) -> int:
        """The cost of the shortest route from a state, or UNREACHED."""
        if isinstance(self._to_goal, DistanceTable):
            return self._to_goal[self.rules.tile_of(state)]
        return self._to_goal[state]

    def best_steps(self, state: State) -> list[Step]:
        """The moves that begin a shortest route."""
        left = self.moves_left(state)
        return [
            made
            for made in self.rules.steps_from(state)
            if 0 <= self.moves_left(made.state) == left - made.cost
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
        if self.par > max_steps:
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
