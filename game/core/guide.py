"""One search from the goal answers every state: par, the moves left and the hint."""

from collections import Counter
from collections.abc import Container, Iterator

from game.core.maze import Maze
from game.core.rules import State, Step, only_way_on, steps_from
from game.core.search import UNREACHED, DistanceTable
from game.core.state_search import Search


class Guide:
    def __init__(self, maze: Maze) -> None:
        self.maze = maze
        self._to_goal = Search(maze).moves_to_goal() if maze.specials else DistanceTable(maze, maze.goals)
        self.par = self.moves_left(State(maze.start))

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

    def route_to_fork(self, state: State) -> Iterator[Step]:
        """The shortest route as far as the next fork."""
        for made in self.route_from(state):
            yield made
            if not only_way_on(self.maze, made):
                return

    def layers(self) -> Iterator[list[tuple[State, Step]]]:
        """For the first move, the second and so on: each step of any shortest route, and from where."""
        states = [State(self.maze.start)]
        while layer := [(state, made) for state in states for made in self.best_steps(state)]:
            yield layer
            states = list(dict.fromkeys(made.state for _, made in layer))

    def count_routes(self) -> int:
        """How many different shortest routes there are."""
        ways = Counter({State(self.maze.start): 1})
        for layer in self.layers():
            for state, made in layer:
                ways[made.state] += ways[state]
        return sum(count for state, count in ways.items() if state.tile in self.maze.goals)
