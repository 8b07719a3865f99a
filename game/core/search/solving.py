"""Questions about any maze, each put to the search that suits it: a route, every distance, or its depth."""

import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise

from game.core.maze import Maze, Tile
from game.core.messages import MeiroError, Progress, TooManyStatesError, no_progress
from game.core.rules import USUAL_ORDER, Rules, Step, route_cost
from game.core.search import bfs
from game.core.search.grid_search import UNREACHED, DistanceTable
from game.core.search.state_search import Search

SMALL_MAZE = 3000  # tiles; every level is smaller, and the textbook search takes a few milliseconds


def solve(maze: Maze, report: Progress = no_progress) -> str | None:
    """A shortest route from the start to a goal, or None where there is none."""
    if maze.specials:
        rules = Rules(maze)
        with suppress(TooManyStatesError):
            return Search.at_once(rules, report).route()
        return Search.for_goal(rules, report).route()
    if maze.width * maze.height > SMALL_MAZE:
        return DistanceTable(maze, [maze.start], maze.goals[0], report).route_to_nearest(maze.goals)
    distances = bfs.distances_from(maze, maze.start)
    reached = [goal for goal in maze.goals if goal in distances]
    if not reached:
        return None
    tiles = bfs.trace_back(distances, min(reached, key=distances.__getitem__))
    return "".join(USUAL_ORDER[bfs.neighbours(here).index(there)] for here, there in pairwise(tiles))


def all_distances(maze: Maze) -> list[list[int]]:
    """The least cost of standing on each tile, or UNREACHED. The search goes on through the goals."""
    if not maze.specials:
        table = DistanceTable(maze, [maze.start])
        return [[table[row, column] for column in range(maze.width)] for row in range(maze.height)]
    rules = Rules(maze)
    if not rules.has_cat:  # the cat stops when the player reaches a goal, so with a cat the goals must stay
        rules = Rules(replace(maze, goals=()))
    search, rows = Search.for_shortest(rules), [[UNREACHED] * maze.width for _row in maze.rows]
    for state in search.states():
        row, column = rules.tile_of(state)
        if rows[row][column] == UNREACHED:  # the nearest states leave the frontier first
            rows[row][column] = search.distances[state]
    return rows


# What `trace` reports of a search, for the command line and for Python alike.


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


# Waypoints: the places where a route goes out of its way. They measure how deep a puzzle is.
#
# A *stretch* of a route goes on for as long as it is also a shortest walk, by the walls alone, from where the
# stretch began. The tile where it stops being one is a waypoint, and the next stretch begins there.


def waypoints(maze: Maze, steps: Iterable[Step]) -> Iterator[int]:
    """How many steps lead to each waypoint. A portal begins a new stretch without making one."""
    distances = None
    for earlier_steps, made in enumerate(steps):
        distances = distances or DistanceTable(maze, [made.origin])
        if distances[made.entered] != distances[made.origin] + len(made.path) - 1:
            yield earlier_steps
            distances = DistanceTable(maze, [made.origin])
        if made.tile != made.entered:
            distances = None


def waypoint_tiles(maze: Maze, steps: Sequence[Step]) -> set[Tile]:
    return {steps[count].origin for count in waypoints(maze, steps)}
