"""What `trace` reports of a search, for the command line and for Python alike."""

import unicodedata
from collections.abc import Iterator

from game.core.errors import MeiroError
from game.core.maze import Tile
from game.core.rules import USUAL_ORDER, route_cost
from game.core.search.grid_search import UNREACHED
from game.core.search.state_search import Search


def order_from(text: str) -> str:
    order = unicodedata.normalize("NFKC", text).upper()
    if sorted(order) != sorted(USUAL_ORDER):
        raise MeiroError("--order needs each of D, U, R and L once, not {order!r}", order=text)
    return order


class Summary:
    """`expanded` runs the search. It can give millions of tiles, so it keeps none of them."""

    def __init__(self, search: Search) -> None:
        self._search, maze = search, search.rules.maze
        self._distances = [[UNREACHED] * maze.width for _row in maze.rows]
        self._distances[maze.start[0]][maze.start[1]] = 0

    def expanded(self) -> Iterator[Tile]:
        search, tile_of, distances = self._search, self._search.rules.tile_of, self._distances
        for here, added in search.to_goal():
            yield tile_of(here)
            for state in added:  # a tile that is reached in several states has the least of its distances
                (row, column), distance = tile_of(state), search.distances[state]
                if not 0 <= distances[row][column] <= distance:
                    distances[row][column] = distance

    def result(self) -> dict[str, object]:
        """The other fields, once the search has run."""
        route = self._search.route_found()
        moves = None if route is None else route_cost(self._search.rules.maze, route)
        return {"distances": self._distances, "moves": moves, "route": route}
