"""What the editor finds out about a maze while it is being drawn, a little in each frame."""

from collections.abc import Iterator, Sequence
from itertools import islice, repeat

from game.core.maze import Maze, Tile, find
from game.core.messages import TooManyStatesError
from game.core.rules import MOVES, Rules, Step, beside
from game.core.search.grid_search import UNREACHED, DistanceTable
from game.core.search.solving import waypoints
from game.core.search.state_search import STATES_WITH_CRATES, Search, state_budget
from game.core.tiles import FLOOR, ICE, WALL

# What the editor shows of a maze: its shortest route, and the floor that can't be reached.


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

    def _find_route(self, search: Search) -> Iterator[None]:
        """Among crates, A* finds a route long before every state has been seen."""
        for state in search.states():
            if search.rules.is_goal(state):
                self.route = search.route_to(state)
                return
            yield

    def _over_states(self) -> Iterator[None]:
        rules = Rules(self.maze)
        search, crossed = Search.for_shortest(rules), set()
        passed_over = [*find(self.maze.rows, ICE), *self.maze.twins]  # a move can cross these and not stop
        before_those = {beside(tile, move) for tile in passed_over for move in MOVES}
        try:
            if rules.crate_count:
                yield from self._find_route(Search.for_goal(rules))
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


# What the editor shows of a puzzle: how many waypoints it has, and which special tiles change nothing.


# How many tiles can be searched by the walls alone, or made into `Rules`, in the time that one state takes.
TILES_SEARCHED_A_STATE, TILES_PREPARED_A_STATE = 10, 100
LEAST_PREPARATION = 20  # in states


class PuzzleSurvey:
    """It is worked out a little at a time. All its searches together have the budget of one."""

    def __init__(self, rules: Rules, shortest: Sequence[Step]) -> None:
        self._maze, self._shortest = rules.maze, shortest
        self._par = sum(made.cost for made in shortest)
        self._budget = state_budget(rules) or STATES_WITH_CRATES
        self.waypoints: int | None = None
        self.idle: list[Tile] = []  # par is the same if any one of these is floor
        self.tried_every_tile = self.complete = False
        self._work = self._survey()

    def advance(self, states: int) -> "PuzzleSurvey":
        self.complete = self.complete or sum(1 for _ in islice(self._work, states)) < states
        return self

    def _survey(self) -> Iterator[None]:
        maze, count = self._maze, 0
        if maze.specials:  # without them, a shortest route is one by the walls alone
            for _ in waypoints(maze, self._shortest):
                count += 1
                yield from repeat(None, maze.width * maze.height // TILES_SEARCHED_A_STATE)
        self.waypoints = count
        try:
            yield from islice(self._try_tiles(), self._budget)
        except TooManyStatesError:
            return

    def _try_tiles(self) -> Iterator[None]:
        maze = self._maze
        for tiles in _removable(maze):
            yield from repeat(None, LEAST_PREPARATION + maze.width * maze.height // TILES_PREPARED_A_STATE)
            rules = Rules(maze.painted(dict.fromkeys(tiles, FLOOR)))
            search = Search.for_shortest(rules)
            for state in search.states():
                if search.distances[state] > self._par:
                    break
                if rules.is_goal(state):
                    if search.distances[state] == self._par:
                        self.idle += tiles
                    break
                yield
        self.tried_every_tile = True


def _removable(maze: Maze) -> Iterator[list[Tile]]:
    """Each special tile, and each pair of portals. Rare kinds come first, in case the budget runs out."""
    kinds = [list(find(maze.rows, symbol)) for symbol in maze.specials]
    for tiles in sorted(kinds, key=len):
        if tiles[0] in maze.twins:
            yield tiles
        else:
            yield from ([tile] for tile in tiles)
