"""Search over states, for any maze. It asks the rules what each move does, so par always agrees with play."""

from collections import defaultdict, deque
from collections.abc import Iterator
from itertools import count

from game.core.errors import MeiroError
from game.core.maze import KEYS, MOST_FOR_STATES, Maze
from game.core.progress import Report, Stage, no_progress
from game.core.rules import MOVES, OPPOSITE, State, steps_from
from game.core.search.frontiers import FRONTIERS

USUAL_ORDER = "".join(MOVES)
STINT = 5000  # states between two reports of progress


def check_traceable(maze: Maze) -> None:
    if maze.width * maze.height > MOST_FOR_STATES:
        raise MeiroError("this maze is too large to follow step by step: the limit is 1024x1024 tiles")


def check_size_for_special_tiles(width: int, height: int) -> None:
    if width * height > MOST_FOR_STATES:
        raise MeiroError("this maze is too large for special tiles: with them the limit is 1024x1024 tiles")


class Search:
    def __init__(
        self, maze: Maze, method: str = "bfs", order: str = USUAL_ORDER, report: Report = no_progress
    ) -> None:
        self._report = report
        self.maze = maze
        self.order = order
        self.distances = {State(maze.start): 0}
        self.frontier = FRONTIERS[method](maze)
        self.frontier.put(State(maze.start), 0)
        # For each state: by which moves it can be entered, and from where.
        self._arrivals: defaultdict[State, list[tuple[str, State]]] = defaultdict(list)

    def __iter__(self) -> Iterator[tuple[State, list[State]]]:
        """Each state as it leaves the frontier, with the neighbours that it adds."""
        distances, frontier = self.distances, self.frontier
        for taken in count(1):
            if not frontier:
                return
            if taken % STINT == 0:
                self._report(Stage.SEARCHING, min(1, taken / self._expected()))
            here, added = frontier.take(), []
            further = distances[here] + 1
            for move, there, _ in steps_from(self.maze, here, self.order):
                self._arrivals[there].append((move, here))
                if there not in distances or (frontier.reconsiders and further < distances[there]):
                    distances[there] = further
                    frontier.put(there, further)
                    added.append(there)
            yield here, added

    def _expected(self) -> int:
        """Keys are mostly collected in one order, and each opens the floor to another visit."""
        return self.maze.open_tiles * (1 + sum(key in self.maze.specials for key in KEYS))

    def to_goal(self) -> Iterator[tuple[State, list[State]]]:
        """The search as far as the first goal that leaves the frontier."""
        for here, added in self:
            yield here, added
            if here.tile in self.maze.goals:
                return

    def route(self) -> str | None:
        ((last, _),) = deque(self.to_goal(), maxlen=1)
        return self.route_to(last) if last.tile in self.maze.goals else None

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
        left = {state: 0 for state, _ in self if state.tile in self.maze.goals}
        queue = deque(left)
        while queue:
            here = queue.popleft()
            for _, before in self._arrivals[here]:
                if before not in left:
                    left[before] = left[here] + 1
                    queue.append(before)
        return left
