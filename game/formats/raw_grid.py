"""What passes between the readers, and the limits that they share."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from game.core.errors import MeiroError
from game.core.maze import MAX_SIDE, Maze, Tile
from game.core.messages import Message

MAX_BYTES = 256 * 2**20  # the largest grid at three bytes a tile, with room to spare
OUTER_WALL_SHARE = 0.75  # of the outermost tiles


class Overrides(NamedTuple):
    """What a person says about a file, to settle what it leaves open."""

    start: Tile | None = None
    goal: Tile | None = None
    wall: str = ""


class MazeFile(NamedTuple):
    maze: Maze
    fields: dict[str, str]  # such as "title"
    notes: list[Message]
    has_cells: bool  # drawn with lines, so that two moves make one cell


@dataclass
class RawGrid:
    """A maze on its way in: equally long rows of symbols, and where in the file each tile is."""

    rows: Sequence[str]
    place: Callable[[Tile], Message]
    start: Tile | None = None  # where something other than a symbol gives it
    goal: Tile | None = None
    fields: dict[str, str] = field(default_factory=dict)
    notes: list[Message] = field(default_factory=list)
    has_cells: bool = False

    def error(self, tile: Tile, cause: Message) -> MeiroError:
        return error_at(self.place(tile), cause)


def in_text(line: int, index: int) -> Message:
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
    """The outermost tiles, clockwise from the top left."""
    if min(len(rows), len(rows[0])) == 1:
        return "".join(rows)
    inner = rows[1:-1]
    return (
        rows[0] + "".join(row[-1] for row in inner) + rows[-1][::-1] + "".join(row[0] for row in inner[::-1])
    )
