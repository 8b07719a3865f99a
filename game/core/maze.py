"""The maze: an immutable grid of tiles with a start and one or more goals."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import groupby

from game.core.messages import MeiroError
from game.core.tiles import FLOOR, GOAL, SPECIAL, START, TYPES, WALL

Tile = tuple[int, int]  # (row, column), counted from 0

MAX_SIDE = 8192
MAX_TILES_FOR_STATES = 1024 * 1024  # with three keys, a search over states then needs about 400 MB
MAX_TILES_WITH_CAT = 1500  # the player and the cat can each be anywhere, so the states grow with the square


def find(rows: Sequence[str], symbol: str) -> Iterator[Tile]:
    """Every tile that holds a symbol, in reading order."""
    for row, line in enumerate(rows):
        column = -1
        while (column := line.find(symbol, column + 1)) >= 0:
            yield row, column


@dataclass(frozen=True)
class Maze:
    rows: tuple[str, ...] = field(repr=False)  # the start and the goals are FLOOR here
    start: Tile
    goals: tuple[Tile, ...]

    @classmethod
    def from_rows(cls, rows: Sequence[str]) -> "Maze":
        """The inverse of `str`, for rows that are known to be sound: one S, and equally long."""
        (start,) = find(rows, START)
        plain = tuple(row.replace(START, FLOOR).replace(GOAL, FLOOR) for row in rows)
        return cls(plain, start, tuple(find(rows, GOAL)))

    @property
    def width(self) -> int:
        return len(self.rows[0])

    @property
    def height(self) -> int:
        return len(self.rows)

    @cached_property
    def open_tiles(self) -> int:
        """How many tiles are not wall."""
        return sum(len(row) - row.count(WALL) for row in self.rows)

    @cached_property
    def specials(self) -> str:
        """The symbols of the special tiles that it has."""
        tiles = "".join(self.rows)
        return "".join(symbol for symbol in SPECIAL if symbol in tiles)

    @cached_property
    def twins(self) -> dict[Tile, Tile]:
        """Where each portal leads. One that has no twin is floor."""
        pairs = [list(find(self.rows, portal)) for portal in self.specials if TYPES[portal].teleports]
        return {pair[side]: pair[1 - side] for pair in pairs if len(pair) == 2 for side in (0, 1)}

    def __len__(self) -> int:
        return len(self.rows)

    def __getitem__(self, tile: Tile | int) -> str:
        """The symbol on a tile, where outside the grid is wall. One number gives a row, as in a list."""
        if isinstance(tile, int):
            return self.rows[tile]
        row, column = tile
        if 0 <= row < len(self.rows) and 0 <= column < len(self.rows[0]):
            return self.rows[row][column]
        return WALL

    def clamp(self, tile: Tile) -> Tile:
        """The nearest tile that is in the grid."""
        return min(max(tile[0], 0), self.height - 1), min(max(tile[1], 0), self.width - 1)

    def painted(self, symbols: dict[Tile, str]) -> "Maze":
        """A copy with some tiles changed."""
        rows = list(self.rows)
        for row, changes in groupby(sorted(symbols.items()), key=lambda change: change[0][0]):
            tiles = list(rows[row])
            for (_, column), symbol in changes:
                tiles[column] = symbol
            rows[row] = "".join(tiles)
        return replace(self, rows=tuple(rows))

    def to_list(self) -> list[list[int | str]]:
        """New lists of 1 for wall, 0 for floor, "S" and "G". A special tile keeps its symbol."""
        numbers = {WALL: 1, FLOOR: 0}
        return [[numbers.get(symbol, symbol) for symbol in row] for row in str(self).split("\n")]

    def __str__(self) -> str:
        return "\n".join(self.painted({self.start: START} | dict.fromkeys(self.goals, GOAL)).rows)


def check_ends_apart(maze: Maze) -> None:
    """A maze that starts on its goal has a route of no moves, but it can't be played or saved."""
    if maze.start in maze.goals:
        raise MeiroError("the start is on the goal: choose two different tiles")


def check_size_for_special_tiles(width: int, height: int) -> None:
    if width * height > MAX_TILES_FOR_STATES:
        raise MeiroError("this maze is too large for special tiles: with them the limit is 1024x1024 tiles")


def check_size_for_cat(width: int, height: int) -> None:
    if width * height > MAX_TILES_WITH_CAT:
        raise MeiroError(
            "this maze is too large for a cat: with one the limit is {n} tiles", n=MAX_TILES_WITH_CAT
        )


def is_end(maze: Maze, tile: Tile) -> bool:
    return tile == maze.start or tile in maze.goals


def wall_toggled(maze: Maze, tile: Tile) -> Maze:
    return maze if is_end(maze, tile) else maze.painted({tile: FLOOR if maze[tile] == WALL else WALL})


def end_moved(maze: Maze, end: Tile, to: Tile) -> Maze:
    """Move the start or a goal to another tile, provided that is free floor."""
    if is_end(maze, to) or maze[to] != FLOOR:
        return maze
    if end == maze.start:
        return replace(maze, start=to)
    return replace(maze, goals=tuple(sorted(to if goal == end else goal for goal in maze.goals)))


# A maze laid out in one line, which makes searching it several times faster.
#
# A tile is then a single number, its *index*. Its neighbours are that number ±1 and ±one row. An extra wall
# runs all round, so that no step can fall off the edge.


class FlatGrid:
    def __init__(self, maze: Maze) -> None:
        self._maze = maze
        self.row = maze.width + 2  # the length of a row, with the extra wall at each end
        self.size = self.row * (maze.height + 2)

    def symbols(self) -> bytes:
        border = WALL * (self.row - 1)
        return (WALL * 2).join([border, *self._maze.rows, border]).encode()

    def index(self, tile: Tile) -> int:
        return (tile[0] + 1) * self.row + tile[1] + 1

    def tile(self, index: int) -> Tile:
        row, column = divmod(index, self.row)
        return row - 1, column - 1
