"""Meiro: a maze game that knows the shortest route.

>>> import game
>>> maze = game.generate("easy", seed=1)
>>> maze.width, maze.height, maze.start, maze.goals
(21, 13, (1, 1), ((11, 19),))
>>> len(game.solve(maze))
36

These names are the whole of the public interface. The modules beneath may change.
"""

from game.api import generate, load, solve
from game.core.errors import MeiroError
from game.core.maze import Maze

__all__ = ["Maze", "MeiroError", "generate", "load", "solve"]
