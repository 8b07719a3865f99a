"""Meiro: a maze game that knows the shortest route.

>>> import game
>>> maze = game.generate("easy", seed=1)
>>> maze.width, maze.height, maze.start, maze.goals
(21, 13, (5, 13), ((11, 3),))
>>> len(game.solve(maze))
28

These names are the whole of the public interface, and once Meiro is installed `import meiro` has them too.
The modules beneath may change.
"""

TYPE_CHECKING = False  # Type checkers go by the name, and `typing` is slow to import.
if TYPE_CHECKING:
    from game.api import check, distances, generate, load, show, solve, trace
    from game.core.maze import Maze
    from game.core.messages import MeiroError

__all__ = ["Maze", "MeiroError", "check", "distances", "generate", "load", "show", "solve", "trace"]

if not TYPE_CHECKING:
    # The command line can't handle Ctrl-C until this file has run, so the names are imported on first use.

    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module 'game' has no attribute {name!r}")
        from game import api

        return getattr(api, name)

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
