"""The functions that `game` offers to other programs."""

import os
from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, Any

from game.core.generate.edition1.generators import Plan
from game.core.generate.recipe import Recipe
from game.core.maze import Maze
from game.core.messages import MeiroError
from game.core.rules import USUAL_ORDER, Rules
from game.core.search import solving
from game.core.search.frontiers import FRONTIERS
from game.core.search.solving import Summary, all_distances, order_from
from game.core.search.state_search import Search, check_traceable
from game.formats.export.writing import Picture
from game.formats.opening import (
    beyond_doubt,
    maze_from_rows,
    maze_from_string,
    open_bytes,
    open_named,
    route_from_tiles,
)

if TYPE_CHECKING:
    from game.cli.checking import Checked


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

    >>> print(generate(size=(9, 5), method="prim", seed=2))
    #########
    #S..#...#
    ###.###.#
    #......G#
    #########
    """
    if size is None:
        if method is not None or loops is not None:
            raise MeiroError("a method or loops need a size")
        return Recipe.of(level or "normal", seed, edition).build()
    if level is not None:
        raise MeiroError("give a level or a size, not both")
    return Recipe.of(Plan(*size, method or Plan.method, loops or 0), seed, edition).build()


def load(source: str | os.PathLike[str] | bytes | Iterable[Iterable[object]]) -> Maze:
    """A maze from a file's path, a code, text, bytes or a list of rows. Bad input raises MeiroError.

    >>> load("S.#\\n#.G") == load(["S.#", "#.G"]) == load([["S", 0, 1], [1, 0, "G"]])
    True
    >>> load("100-000-12M") == generate("easy", seed=1, edition=1)
    True
    """
    if isinstance(source, str):
        return maze_from_string(source)
    if isinstance(source, os.PathLike):
        return beyond_doubt(open_named(os.fspath(source)))
    if isinstance(source, bytes):
        return beyond_doubt(open_bytes(source, "bytes"))
    return source if isinstance(source, Maze) else maze_from_rows(source)


def solve(maze: Maze) -> str | None:
    """A shortest route as the letters U, D, L and R, or None where there is none.

    >>> solve(load(b"S.#\\n#.G")), solve(load(b"S#G"))
    ('RDR', None)
    """
    return solving.solve(_checked(maze))


def distances(maze: Maze) -> list[list[int]]:
    """The fewest moves from the start to every tile, row by row, with -1 for walls and tiles out of reach.

    >>> distances(load("SG.#."))
    [[0, 1, 2, -1, -1]]
    """
    return all_distances(_checked(maze))


def trace(maze: Maze, search: str = "bfs", order: str = USUAL_ORDER) -> dict[str, Any]:
    """What `meiro trace --json` prints. The search stops at the goal.

    >>> trace(load(".SG."), "bfs", "RLDU")
    {'expanded': [[0, 1], [0, 2]], 'distances': [[1, 0, 1, -1]], 'moves': 1, 'route': 'R'}
    """
    if search.lower() not in FRONTIERS:
        raise MeiroError(
            "unknown search {name!r}: choose from {names}", name=search, names=", ".join(FRONTIERS)
        )
    check_traceable(_checked(maze))
    summary = Summary(Search.named(Rules(maze), search.lower(), order_from(order)))
    expanded = [list(tile) for tile in summary.expanded()]
    return {"expanded": expanded, **summary.result()}


def show(maze: Maze, route: str | Iterable[Sequence[int]] | None = None) -> Picture:
    """A picture for a notebook, which prints as text elsewhere. The route is letters, or tiles from S.

    >>> show(load("S..#\\n#..G"), "RDRR")
    S*.#
    #**G
    """
    if route is not None and not isinstance(route, str):
        route = route_from_tiles(Rules(_checked(maze)), route)
    return Picture(_checked(maze), (route or "").upper())


def check(
    function: Callable[..., object], *, groups: str | None = None, lang: str | None = None
) -> "Checked":
    """What `meiro check` would say of a function. It runs in another process, so an endless loop is safe.

    A notebook shows the result if this is a cell's last line. Elsewhere, print it.

    >>> check(lambda maze: 1, groups="walled").passed
    False
    """
    from game.cli.checking import check_function  # The other functions need none of the checker.

    return check_function(function, groups, lang)


def _checked(maze: Maze) -> Maze:
    if not isinstance(maze, Maze):
        raise MeiroError("this is not a Maze: make one with load()")
    return maze


# A notebook looks for this method. It is added here because `core` knows nothing of pictures.
Maze._repr_svg_ = lambda maze: Picture(maze)._repr_svg_()  # type: ignore[attr-defined]
