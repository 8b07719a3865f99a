"""Meiro: a maze game that knows the shortest route. `import meiro` offers the same as `import game`."""

# pyproject.toml installs this folder as the package `meiro`. An editable install copies it, so it must not
# list the names itself.
from importlib.util import find_spec as _find_spec

# Python looks in the program's own folder first, and `game.py` is a likely name for a learner's program.
if (_found := _find_spec("game")) and _found.submodule_search_locations is None:
    raise ImportError(f"{_found.origin} hides Meiro's own package, which is called game: rename that file")

from game import *  # noqa: F403
from game import __all__ as __all__
