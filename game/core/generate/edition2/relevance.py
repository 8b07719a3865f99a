"""Whether the special tiles of a maze matter."""

from itertools import pairwise

from game.core.maze import Maze
from game.core.search.distance_table import DistanceTable
from game.core.search.guide import Guide
from game.core.tiles import FLOOR, SPECIAL


def without(maze: Maze, symbols: str = SPECIAL) -> Maze:
    """The maze with some special tiles as floor. With all of them as floor it is the *bare* maze."""
    table = str.maketrans(dict.fromkeys(symbols, FLOOR))
    return Maze(tuple(row.translate(table) for row in maze.rows), maze.start, maze.goals)


def tiles_matter(guide: Guide) -> bool:
    """Whether the maze can be solved, and no shortest route of the bare maze makes par in it."""
    bare = DistanceTable(without(guide.maze), guide.maze.goals)
    if guide.par < 0 or guide.par == bare[guide.maze.start]:
        return False
    on_bare_routes = {guide.rules.start}
    for layer in guide.layers():
        for state, made in layer:
            keeps_to_bare = made.tile == made.entered and all(
                bare[a] == bare[b] + 1 for a, b in pairwise(made.path)
            )
            if state in on_bare_routes and keeps_to_bare:
                on_bare_routes.add(made.state)
    return not any(map(guide.rules.is_goal, on_bare_routes))
