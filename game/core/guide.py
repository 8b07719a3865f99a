"""One search from the goal answers every state: par, the moves left and the hint."""

from collections.abc import Iterator

from game.core.maze import Maze
from game.core.rules import State, Step, steps_from, ways_on
from game.core.search import UNREACHED, DistanceTable


class Guide:
    def __init__(self, maze: Maze) -> None:
        self.maze = maze
        self._to_goal = DistanceTable(maze, maze.goals)
        self.par = self.moves_left(State(maze.start))

    def moves_left(self, state: State) -> int:
        """The length of the shortest route from a state, or UNREACHED."""
        return self._to_goal[state.tile]

    def best_steps(self, state: State) -> list[Step]:
        """The moves that begin a shortest route."""
        left = self.moves_left(state)
        if left == UNREACHED:
            return []
        return [made for made in steps_from(self.maze, state) if self.moves_left(made.state) == left - 1]

    def route_from(self, state: State, like: frozenset[State] = frozenset()) -> Iterator[Step]:
        """A shortest route. Between equally good moves it takes one that leads to a state in `like`."""
        while best := self.best_steps(state):
            chosen = max(best, key=lambda made: made.state in like)
            yield chosen
            state = chosen.state

    def route_to_fork(self, state: State) -> Iterator[Step]:
        """The shortest route as far as the next fork."""
        for made in self.route_from(state):
            yield made
            if len(ways_on(self.maze, made)) > 1:
                return
