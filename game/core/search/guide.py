"""One search from the goal answers every state: par, the moves left and the hint."""

from collections import Counter
from collections.abc import Container, Iterator
from functools import cached_property

from game.core.maze import Maze
from game.core.progress import Report, no_progress
from game.core.rules import State, Step, steps_from
from game.core.search.grid_search import UNREACHED
from game.core.search.solving import DistanceTable
from game.core.search.state_search import Search

MOST_COUNTED = 25_000  # steps; about a quarter of a second


class Guide:
    def __init__(self, maze: Maze, report: Report = no_progress) -> None:
        self.maze = maze
        self._to_goal = (
            Search(maze, report=report).moves_to_goal()
            if maze.specials
            else DistanceTable(maze, maze.goals, report=report).compact()
        )
        self.par = self.moves_left(State(maze.start))

    @cached_property
    def route(self) -> str:
        """The shortest route that `route_from` takes from the start."""
        if isinstance(self._to_goal, DistanceTable):
            return self._to_goal.route_from(self.maze.start)
        return "".join(made.move for made in self.route_from(State(self.maze.start)))

    def moves_left(self, state: State) -> int:
        """The length of the shortest route from a state, or UNREACHED."""
        if isinstance(self._to_goal, DistanceTable):
            return self._to_goal[state.tile]
        return self._to_goal.get(state, UNREACHED)

    def best_steps(self, state: State) -> list[Step]:
        """The moves that begin a shortest route."""
        left = self.moves_left(state)
        if left == UNREACHED:
            return []
        return [made for made in steps_from(self.maze, state) if self.moves_left(made.state) == left - 1]

    def route_from(self, state: State, like: Container[Step] = ()) -> Iterator[Step]:
        """A shortest route. Between equally good moves it takes one that is in `like`."""
        while best := self.best_steps(state):
            chosen = max(best, key=lambda made: made in like)
            yield chosen
            state = chosen.state

    def layers(self) -> Iterator[list[tuple[State, Step]]]:
        """For the first move, the second and so on: each step of any shortest route, and from where."""
        states = [State(self.maze.start)]
        while layer := [(state, made) for state in states for made in self.best_steps(state)]:
            yield layer
            states = list(dict.fromkeys(made.state for _, made in layer))

    def count_routes(self, most_steps: int = MOST_COUNTED) -> int | None:
        """How many different shortest routes there are. None if they have too many steps to go through."""
        if self.par > most_steps:
            return None
        ways, arrived = Counter({State(self.maze.start): 1}), int(self.par == 0)
        for layer in self.layers():
            if (most_steps := most_steps - len(layer)) < 0:
                return None
            before, ways = ways, Counter()
            for state, made in layer:
                ways[made.state] += before[state]
            arrived = ways.total()
        return arrived
