"""Meiro: a maze game that knows the shortest route.

>>> import game
>>> maze = game.generate("easy", seed=1)
>>> maze.width, maze.height, maze.start, maze.goals
(21, 13, (1, 1), ((11, 19),))
>>> len(game.solve(maze))
36

These names are the whole of the public interface, and once Meiro is installed `import meiro` has them too.
The modules beneath may change.
"""

from game.api import distances, generate, load, show, solve, trace
from game.core.errors import MeiroError
from game.core.maze import Maze

__all__ = ["Maze", "MeiroError", "distances", "generate", "load", "show", "solve", "trace"]
