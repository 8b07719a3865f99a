"""What the editor shows of a puzzle: how many waypoints it has, and which special tiles change nothing."""

from collections.abc import Iterator, Sequence
from itertools import islice, repeat

from game.core.errors import TooManyStatesError
from game.core.maze import Maze, Tile, find
from game.core.rules import Rules, Step
from game.core.search.state_search import STATES_WITH_CRATES, Search, state_budget
from game.core.search.waypoints import waypoints
from game.core.tiles import FLOOR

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
