"""What the editor shows of a maze: its shortest route, and the floor that can't be reached."""

from collections.abc import Iterator
from itertools import islice

from game.core.errors import TooManyStatesError
from game.core.maze import Maze, Tile, find
from game.core.rules import MOVES, Rules, beside
from game.core.search.distance_table import DistanceTable
from game.core.search.grid_search import UNREACHED
from game.core.search.state_search import Search
from game.core.tiles import ICE, WALL


class Reachability:
    """It is worked out a little at a time, so that a long search over states never delays the brush."""

    def __init__(self, maze: Maze) -> None:
        self.maze = maze
        self.route: str | None = None
        self.unreachable: list[Tile] = []
        self.complete = self.has_too_many_states = False
        self._work = self._over_states() if maze.specials else self._over_tiles()

    def advance(self, states: int) -> "Reachability":
        self.complete = self.complete or sum(1 for _ in islice(self._work, states)) < states
        return self

    def _floor(self) -> Iterator[Tile]:
        rows = enumerate(self.maze.rows)
        return ((row, column) for row, line in rows for column, symbol in enumerate(line) if symbol != WALL)

    def _over_tiles(self) -> Iterator[None]:
        distances = DistanceTable(self.maze, [self.maze.start])
        self.unreachable = [tile for tile in self._floor() if distances[tile] == UNREACHED]
        self.route = distances.route_to_nearest(self.maze.goals)
        yield

    def _over_states(self) -> Iterator[None]:
        rules = Rules(self.maze)
        search, crossed = Search.for_shortest(rules), set()
        passed_over = [*find(self.maze.rows, ICE), *self.maze.twins]  # a move can cross these and not stop
        before_those = {beside(tile, move) for tile in passed_over for move in MOVES}
        try:
            for state in search.states():
                if self.route is None and rules.is_goal(state):
                    self.route = search.route_to(state)
                crossed.add(tile := rules.tile_of(state))
                if tile in before_those:
                    for made in rules.steps_from(state):
                        crossed.update(made.path)
                yield
        except TooManyStatesError:
            self.has_too_many_states = True
        else:
            self.unreachable = [tile for tile in self._floor() if tile not in crossed]
