"""The mazes of the demonstrations."""

from functools import cache

from game.core.generate.build_history import BuildHistory
from game.core.generate.edition1.generators import Plan
from game.core.generate.recipe import Recipe
from game.core.maze import Maze

SAMPLE = Plan(15, 11, "kruskal", 0.7)
KEY_MAZE = "########### #a..#.....# #.#.#.###.# #.#..S..#.# #.###.#A### #.....#..G# ###########"
SAMPLE_SEED = 17  # depth-first search takes a longer route here in every neighbour order


@cache
def sample(show: str) -> Maze:
    if show == "build":
        building = BuildHistory(Plan(SAMPLE.width, SAMPLE.height, "backtracker"), 2)
        return building.after(building.length // 3)
    return Maze.from_rows(KEY_MAZE.split()) if show == "keys" else Recipe.of(SAMPLE, SAMPLE_SEED).build()
