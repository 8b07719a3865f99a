"""Small random mazes for the quizzes.

Every pillar is wall, so two walls never meet only at a corner, where they would seem to leave a gap.
"""

from itertools import product

from game.core.generate.dice import Dice
from game.core.maze import Maze, find
from game.core.search.distance_table import DistanceTable
from game.core.search.grid_search import UNREACHED
from game.core.tiles import FLOOR, MUD, WALL

SIDE = 9
CELLS = list(product(range(1, SIDE, 2), range(1, SIDE, 2)))
BETWEEN_CELLS = [(row, column) for row, column in product(range(1, SIDE - 1), repeat=2) if (row + column) % 2]
WALLS_WHEN_JOINED, WALLS_WHEN_DIVIDED, MUDDY_TILES = 6, 9, 7
SMALLEST_PART = 7  # tiles on each side of a dividing wall


def _with_walls(dice: Dice, walls: int) -> Maze:
    start, goal = dice.shuffled(CELLS)[:2]
    floor = CELLS + dice.shuffled(BETWEEN_CELLS)[walls:]
    return Maze((WALL * SIDE,) * SIDE, start, (goal,)).painted(dict.fromkeys(floor, FLOOR))


def joined(dice: Dice) -> Maze:
    """Every tile can be reached."""
    while True:
        maze = _with_walls(dice, WALLS_WHEN_JOINED)
        if DistanceTable(maze, [maze.start]).reaches_all_floor:
            return maze


def divided(dice: Dice) -> Maze:
    """A wall parts S from G, and neither is in so small a part that this is seen at a glance."""
    while True:
        maze = _with_walls(dice, WALLS_WHEN_DIVIDED)
        tables = [DistanceTable(maze, [end]) for end in (maze.start, *maze.goals)]
        sizes = [sum(table[tile] != UNREACHED for tile in find(maze.rows, FLOOR)) for table in tables]
        if tables[0][maze.goals[0]] == UNREACHED and min(sizes) >= SMALLEST_PART:
            return maze


def perhaps_divided(dice: Dice) -> Maze:
    """Half of these have a route. They have as many walls as the others, so counting walls tells nothing."""
    if dice.below(2):
        return divided(dice)
    while True:
        maze = _with_walls(dice, WALLS_WHEN_DIVIDED)
        if DistanceTable(maze, [maze.start])[maze.goals[0]] >= SIDE:
            return maze


def muddy(dice: Dice) -> Maze:
    maze = joined(dice)
    floor = [tile for tile in find(maze.rows, FLOOR) if tile not in (maze.start, *maze.goals)]
    return maze.painted(dict.fromkeys(dice.shuffled(floor)[:MUDDY_TILES], MUD))
