"""The types, size limits and error helpers that all the readers share."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from game.core.errors import MeiroError
from game.core.maze import MAX_SIDE, Maze, Tile
from game.core.messages import Message

MAX_BYTES = 256 * 2**20  # This fits the largest grid at three bytes a tile.
OUTER_WALL_SHARE = 0.75  # A border counts as an outer wall if this share of it is wall.
END_GAPS = 2  # An outer wall may have two gaps: one for the entrance and one for the exit.


class Overrides(NamedTuple):
    """The user's `--start`, `--goal` and `--wall`, which take priority over what the file says."""

    start: Tile | None = None
    goal: Tile | None = None
    wall: str = ""


class MazeFile(NamedTuple):
    """A maze that was read from a file, with the file's fields and notes on what had to be assumed."""

    maze: Maze
    fields: dict[str, str]  # such as "title"
    notes: list[Message]
    has_cells: bool  # The walls were drawn as lines, so one cell is two moves.


@dataclass
class RawGrid:
    """A maze that is still being read, as rows of symbols of equal length.

    `place` tells where a tile stood in the file, so that an error can point to it.
    """

    rows: Sequence[str]
    place: Callable[[Tile], Message]
    start: Tile | None = None  # This is set when a header gives the start as coordinates.
    goal: Tile | None = None
    fields: dict[str, str] = field(default_factory=dict)
    notes: list[Message] = field(default_factory=list)
    has_cells: bool = False

    def error(self, tile: Tile, cause: Message) -> MeiroError:
        return error_at(self.place(tile), cause)


def in_text(line: int, index: int) -> Message:
    """Describe a position in a text file. `index` counts from 0, but the column shown counts from 1."""
    return Message("line {line}, column {column}", line=line, column=index + 1)


def in_grid(tile: Tile) -> Message:
    return Message("tile {row},{column}", row=tile[0], column=tile[1])


def error_at(place: Message, cause: Message) -> MeiroError:
    return MeiroError("{place}: {cause}", place=place, cause=cause)


def check_sides(*sides: int) -> None:
    if max(sides) > MAX_SIDE:
        raise MeiroError("the maze is too large: the limit is {n} tiles or pixels a side", n=MAX_SIDE)


def check_bytes(count: int) -> None:
    if count > MAX_BYTES:
        raise MeiroError("the file is too large: the limit is {size} MB", size=MAX_BYTES // 2**20)


def border_tiles(rows: Sequence[str]) -> str:
    """Return the outermost tiles, clockwise from the top left."""
    if min(len(rows), len(rows[0])) == 1:
        return "".join(rows)
    inner = rows[1:-1]
    return (
        rows[0] + "".join(row[-1] for row in inner) + rows[-1][::-1] + "".join(row[0] for row in inner[::-1])
    )
