"""What the editor says of a maze: its shortest route, and the floor that can't be reached."""

from collections.abc import Iterator
from itertools import islice

from game.core.maze import WALL, Maze, Tile
from game.core.rules import steps_from
from game.core.search.grid_search import UNREACHED
from game.core.search.solving import DistanceTable
from game.core.search.state_search import Search


class Survey:
    """It is made a little at a time, because a search over states would hold the brush up."""

    def __init__(self, maze: Maze) -> None:
        self.maze = maze
        self.route: str | None = None
        self.unreachable: list[Tile] = []
        self.complete = False
        self._work = self._over_states() if maze.specials else self._over_tiles()

    def advance(self, states: int) -> "Survey":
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
        search, crossed = Search(self.maze), {self.maze.start}
        for state, _ in search:
            if self.route is None and state.tile in self.maze.goals:
                self.route = search.route_to(state)
            for made in steps_from(self.maze, state):
                crossed.update(made.path, [made.state.tile])
            yield
        self.unreachable = [tile for tile in self._floor() if tile not in crossed]
