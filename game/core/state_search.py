"""Search over states, for any maze. It asks the rules what each move does, so par always agrees with play."""

from collections import defaultdict, deque
from collections.abc import Iterator

from game.core.maze import Maze
from game.core.rules import OPPOSITE, State, steps_from


class Search:
    def __init__(self, maze: Maze, order: str = "DURL") -> None:
        self.maze = maze
        self.order = order
        self.distances = {State(maze.start): 0}
        self._arrivals: defaultdict[State, list[tuple[str, State]]] = defaultdict(
            list
        )  # by which move, from where

    def __iter__(self) -> Iterator[State]:
        """Breadth-first search. Yields each state as it leaves the queue."""
        queue = deque(self.distances)
        while queue:
            here = queue.popleft()
            for move, there, _ in steps_from(self.maze, here, self.order):
                self._arrivals[there].append((move, here))
                if there not in self.distances:
                    self.distances[there] = self.distances[here] + 1
                    queue.append(there)
            yield here

    def route(self) -> str | None:
        """Search until a goal leaves the queue."""
        goal = next((state for state in self if state.tile in self.maze.goals), None)
        return None if goal is None else self.route_to(goal)

    def route_to(self, state: State) -> str:
        """Traced back along falling distances, looking round in the same order as the search."""
        moves = []
        while distance := self.distances[state]:
            falling = [
                arrival for arrival in self._arrivals[state] if self.distances[arrival[1]] == distance - 1
            ]
            move, state = min(falling, key=lambda arrival: self.order.index(OPPOSITE[arrival[0]]))
            moves.append(move)
        return "".join(reversed(moves))

    def moves_to_goal(self) -> dict[State, int]:
        """For every state that can be reached and can still reach a goal.

        Ice and one-ways can't be walked backwards, so this first finds every move and then turns them round.
        """
        left = {state: 0 for state in self if state.tile in self.maze.goals}
        queue = deque(left)
        while queue:
            here = queue.popleft()
            for _, before in self._arrivals[here]:
                if before not in left:
                    left[before] = left[here] + 1
                    queue.append(before)
        return left
