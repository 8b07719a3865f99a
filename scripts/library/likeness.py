"""Whether two puzzles are alike, however one is mirrored or turned."""

from collections import defaultdict
from itertools import product

# The eight ways to mirror or turn a route, each as what becomes of U, D, L and R.
TURNS = [
    str.maketrans("UDLR", moves)
    for upright, sideways in product(("UD", "DU"), ("LR", "RL"))
    for moves in (upright + sideways, sideways + upright)
]
LEAST_DIFFERENCE = 4  # tiles, between two boards of one size
# Separate runs of the search can arrive at the same idea, which shows as the same moves in a row.
SHARED_MOVES, SHARED_PART = 22, 0.7


def orientations(rows: str) -> list[str]:
    lines = rows.split("/")
    transposed = ["".join(column) for column in zip(*lines, strict=True)]
    return [
        "/".join(line[::across] for line in grid[::down])
        for grid, down, across in product((lines, transposed), (1, -1), (1, -1))
    ]


class Collection:
    """Two puzzles with the same kinds of piece are alike if they share most of a route or of their tiles."""

    def __init__(self) -> None:
        self._boards: defaultdict[tuple[str, int, int], list[str]] = defaultdict(list)
        self._routes: defaultdict[str, str] = defaultdict(str)  # for each set of symbols, between spaces

    def has_one_like(self, rows: str, route: str) -> bool:
        routes = self._routes[_symbols(rows)]
        if any(part in routes for turn in TURNS for part in _long_parts(route.translate(turn))):
            return True
        return any(
            sum(map(str.__ne__, turned, other)) < LEAST_DIFFERENCE
            for turned in orientations(rows)
            for other in self._boards[_shape(turned)]
        )

    def add(self, rows: str, route: str) -> None:
        self._boards[_shape(rows)].append(rows)
        self._routes[_symbols(rows)] += f" {route} "


def _long_parts(route: str) -> list[str]:
    """A short route has only itself, with the spaces that keep it from matching part of a longer one."""
    length = max(SHARED_MOVES, int(SHARED_PART * len(route)))
    return [route[start : start + length] for start in range(len(route) - length + 1)] or [f" {route} "]


def _symbols(rows: str) -> str:
    """Those that tell one recipe from another."""
    return "".join(symbol for symbol in "M$!~a1:" if symbol in rows)


def _shape(rows: str) -> tuple[str, int, int]:
    return _symbols(rows), len(rows), rows.index("/")
