"""Waypoints: the places where a route goes out of its way. They measure how deep a puzzle is.

A *stretch* of a route goes on for as long as it is also a shortest walk, by the walls alone, from where the
stretch began. The tile where it stops being one is a waypoint, and the next stretch begins there.
"""

from collections.abc import Iterable, Iterator, Sequence

from game.core.maze import Maze, Tile
from game.core.rules import Step
from game.core.search.distance_table import DistanceTable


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
