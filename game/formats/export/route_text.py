"""A maze as text with a route marked on it."""

from collections.abc import Iterable, Mapping
from itertools import accumulate

from game.core.maze import Maze
from game.core.rules import MOVES, Rules


def with_route(maze: Maze, route: str, marks: Mapping[str, str]) -> str:
    """Each symbol on the route is replaced by its mark, if it has one. The route must be walkable."""
    text, row = bytearray(str(maze).encode()), maze.width + 1
    if maze.specials:
        places: Iterable[int] = (y * row + x for made in Rules(maze).follow(route) for y, x in made.path)
    else:  # the same places, found quickly enough for a million moves
        strides = {move: down * row + right for move, (down, right) in MOVES.items()}
        places = accumulate(map(strides.__getitem__, route), initial=maze.start[0] * row + maze.start[1])
    codes = {ord(symbol): ord(mark) for symbol, mark in marks.items()}
    for place in places:
        text[place] = codes.get(text[place], text[place])
    return text.decode("latin-1")
