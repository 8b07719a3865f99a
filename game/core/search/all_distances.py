"""The distance of every tile from the start, as rows of numbers."""

from dataclasses import replace

from game.core.maze import Maze
from game.core.rules import Rules
from game.core.search.distance_table import DistanceTable
from game.core.search.grid_search import UNREACHED
from game.core.search.state_search import Search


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
