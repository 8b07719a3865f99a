"""The grid of symbols that every reader gives, and the choices, limits and errors that they share."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from game.core.errors import MeiroError
from game.core.maze import MAX_SIDE, Tile
from game.core.messages import Message
from game.core.tiles import FLOOR, WALL

MAX_BYTES = 256 * 2**20  # This fits the largest grid at three bytes a tile.
OUTER_WALL_SHARE = 0.75  # A border counts as an outer wall if this share of it is wall.
END_GAPS = 2  # An outer wall may have two gaps: one for the entrance and one for the exit.
UNKNOWN = "?"  # the role of a symbol that nothing explains
OPPOSITE = {WALL: FLOOR, FLOOR: WALL}

Colour = tuple[int, int, int]


class Overrides(NamedTuple):
    """The player's choices, which take priority over what the file says. The first three are the flags.

    A role is WALL, FLOOR, START or GOAL. Once a symbol is chosen as an end, the file's own is floor.
    """

    start: Tile | str | None = None  # a tile, or the symbol that marks it
    goal: Tile | str | None = None
    wall: str = ""  # These symbols alone are wall, and unknown ones are floor.
    roles: tuple[tuple[str, str], ...] = ()  # pairs of a symbol and its role
    is_swapped: bool = False  # Wall and floor change places, except for the symbols in `roles`.

    def with_role(self, symbol: str, role: str) -> "Overrides":
        return self._replace(roles=tuple((dict(self.roles) | {symbol: role}).items()))

    def swapped(self) -> "Overrides":
        """The same choices with every wall as floor and all floor as wall."""
        roles = tuple((symbol, OPPOSITE.get(role, role)) for symbol, role in self.roles)
        return self._replace(roles=roles, is_swapped=not self.is_swapped)

    @property
    def end_symbols(self) -> str:
        return "".join(end for end in (self.start, self.goal) if isinstance(end, str))


NO_OVERRIDES = Overrides()


class Legend(NamedTuple):
    """The grid as the file has it, tile for tile with the maze, and what each symbol was taken for."""

    rows: tuple[str, ...]
    roles: Mapping[str, str]  # For every symbol found: WALL, FLOOR, START, GOAL, a special tile or UNKNOWN.
    colours: Mapping[str, Colour]  # In a picture, a symbol stands for a colour.
    picture: bytes  # This is the picture that was read, if there was one.


class NeedsChoicesError(MeiroError):
    """A refusal that other `Overrides` could mend, with the grid and the notes that were found."""

    def __init__(self, cause: Message, legend: Legend, notes: Sequence[Message]) -> None:
        super().__init__(cause.template, **cause.values)
        self.cause, self.legend, self.notes = cause, legend, notes


@dataclass
class Grid:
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
    colours: dict[str, Colour] = field(default_factory=dict)
    picture: bytes = b""
    legend: Legend | None = None  # `roles.assign_roles` sets this.

    def error(self, tile: Tile, cause: Message) -> MeiroError:
        return error_at(self.place(tile), cause)

    def doubt(self, cause: Message, tile: Tile | None = None) -> NeedsChoicesError:
        """Make an error that the player's choices could mend."""
        assert self.legend
        if tile is not None:
            cause = Message("{place}: {cause}", place=self.place(tile), cause=cause)
        return NeedsChoicesError(cause, self.legend, self.notes)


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


def is_outer_wall(count: int, gaps: int) -> bool:
    """Tell whether a symbol that takes `count` tiles of the border, and leaves `gaps`, runs all round."""
    return gaps <= END_GAPS and count > 2 * END_GAPS


def border_tiles(rows: Sequence[str]) -> str:
    """Return the outermost tiles, clockwise from the top left."""
    if min(len(rows), len(rows[0])) == 1:
        return "".join(rows)
    inner = rows[1:-1]
    return (
        rows[0] + "".join(row[-1] for row in inner) + rows[-1][::-1] + "".join(row[0] for row in inner[::-1])
    )
