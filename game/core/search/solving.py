"""A shortest route or every distance in any maze, by whichever of the three searches suits it."""

from dataclasses import replace
from itertools import pairwise

from game.core.maze import Maze
from game.core.progress import Report, no_progress
from game.core.rules import USUAL_ORDER, Rules
from game.core.search import bfs
from game.core.search.distance_table import DistanceTable
from game.core.search.grid_search import UNREACHED
from game.core.search.state_search import Search

SMALL_MAZE = 3000  # tiles; every level is smaller, and the textbook search takes a few milliseconds


def solve(maze: Maze, report: Report = no_progress) -> str | None:
    """A shortest route from the start to a goal, or None where there is none."""
    if maze.specials:
        return Search.for_shortest(Rules(maze), report).route()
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
