"""The functions that `game` offers to other programs."""

import os

from game.core.errors import MeiroError
from game.core.generate.generators import Plan
from game.core.generate.levels import LATEST_EDITION
from game.core.generate.recipe import Recipe, fresh_seed
from game.core.maze import Maze
from game.core.search import solving
from game.formats.opening import open_bytes, open_named


def generate(
    level: str | None = None,
    *,
    size: tuple[int, int] | None = None,
    method: str | None = None,
    loops: float | None = None,
    seed: int | None = None,
    edition: int | None = None,
) -> Maze:
    """The maze that `meiro generate` prints: of a level, or of a size given as (width, height).

    Unless an edition is given, a seed names a level of edition 1, and a level with no seed is of edition 2.

    >>> print(generate(size=(9, 5), method="prim", seed=2))
    #########
    #S..#...#
    ###.###.#
    #......G#
    #########
    """
    if edition is None:
        edition = LATEST_EDITION if seed is None else 1
    seed = fresh_seed() if seed is None else seed
    if size is None:
        if method is not None or loops is not None:
            raise MeiroError("a method or loops need a size")
        return Recipe(level or "normal", seed, edition).build()
    if level is not None:
        raise MeiroError("give a level or a size, not both")
    return Recipe(Plan(*size, method or Plan.method, loops or 0), seed).build()


def load(source: str | os.PathLike[str] | bytes) -> Maze:
    """A maze from a file's path, a file's bytes or a code. Whatever is wrong with it raises MeiroError.

    >>> load(b"S.#\\n#.G").goals
    ((1, 2),)
    >>> load("100-000-12M") == generate("easy", seed=1)
    True
    """
    return (open_bytes(source, "bytes") if isinstance(source, bytes) else open_named(os.fspath(source))).maze


def solve(maze: Maze) -> str | None:
    """A shortest route as the letters U, D, L and R, or None where there is none.

    >>> solve(load(b"S.#\\n#.G")), solve(load(b"S#G"))
    ('RDR', None)
    """
    return solving.solve(maze)
