"""From bytes to a maze: a reader gives a grid of symbols, and their roles make that a maze."""

import re
import shlex
from collections.abc import Mapping, Sequence
from contextlib import suppress
from types import MappingProxyType
from typing import NamedTuple

from game.core.maze import Maze, check_ends_apart
from game.core.messages import N_, MeiroError, Message, Progress, no_progress
from game.core.run import FILE, Origin, Run
from game.core.search.guide import Guide
from game.core.search.solving import solve
from game.core.tiles import FLOOR, GOAL, SPECIAL, START, WALL, version_needed
from game.formats.grid import (
    NO_OVERRIDES,
    ROUTE_MARKS,
    UNKNOWN,
    Doubt,
    Grid,
    Legend,
    NeedsChoicesError,
    Overrides,
    Remark,
    border_tiles,
    check_bytes,
    is_outer_wall,
    settle_ends,
)
from game.formats.source import Source, normalize


class Opened(NamedTuple):
    """A maze, where it came from, and notes on whatever had to be assumed."""

    maze: Maze
    origin: Origin
    notes: Sequence[Message] = ()
    has_cells: bool = False  # The walls were drawn as lines, so one cell is two moves.
    fields: Mapping[str, str] = MappingProxyType({})  # such as "title"
    legend: Legend | None = None  # A maze from a code has none.

    @property
    def doubts(self) -> list[Message]:
        return [note for note in self.notes if isinstance(note, Doubt)]

    @property
    def is_guessed(self) -> bool:
        return not all(isinstance(note, Remark) for note in self.notes)

    def run(self, report: Progress = no_progress) -> Run:
        check_ends_apart(self.maze)
        return Run(self.origin, Guide(self.maze, report, known_route=self.fields.get("route", "")))


def read_maze(data: bytes, overrides: Overrides = NO_OVERRIDES) -> Opened:
    # Most runs read no file, and start sooner without these.
    from game.formats.readers import other_kind_error, read_grid

    check_bytes(len(data))
    source = Source(data)
    overrides = overrides._replace(wall=normalize(overrides.wall))
    is_guessed = not (source.is_picture or overrides.wall or overrides.roles or overrides.is_swapped)
    try:
        grid = read_grid(source, overrides)
        maze = settle_ends(grid, overrides)
    except MeiroError as error:
        if is_guessed and (other_kind := other_kind_error(source.written)):
            raise other_kind from None
        if isinstance(error, NeedsChoicesError):
            raise with_flags(error, source) from None
        raise
    assert grid.legend
    if is_guessed and (note := inside_out_note(maze, grid, source, overrides)):
        grid.notes.append(note)
    return Opened(maze, Origin(FILE), grid.notes, grid.has_cells, grid.fields, grid.legend)


# Naming the flags that settle a refusal or a doubt.


MAX_TILES_SEARCHED = 250_000  # A larger maze would be slow to open if it were searched for a note.
OWN_CSV = re.compile(r"(?:[0-3*](?:,[0-3*])*+\n)++")  # Meiro writes this, and means 1 as wall.


def with_flags(error: NeedsChoicesError, source: Source) -> NeedsChoicesError:
    cause, unknown = error.cause, [symbol for symbol, role in error.legend.roles.items() if role == UNKNOWN]
    if not unknown:
        return error
    if set(unknown) <= set(SPECIAL) and not any(map(str.isdigit, unknown)):
        version = version_needed("".join(unknown))
        header = Message("special tiles need the first line 'meiro {version}'", version=version)
        cause = Message("{cause}; {advice}", cause=cause, advice=header)
    if not ("".join(unknown).isascii() or source.is_utf8):
        advice = Message("if the file has no such symbol, save it as UTF-8")
        cause = Message("{cause}; {advice}", cause=cause, advice=advice)
    flags = Message(
        "name the walls with --wall and the ends with --start and --goal,"
        " or open the file in the window and choose in its preview"
    )
    return NeedsChoicesError(
        Message("{cause}; {advice}", cause=cause, advice=flags), error.legend, error.notes
    )


def inside_out_note(maze: Maze, grid: Grid, source: Source, overrides: Overrides) -> Message | None:
    """Return a note if the maze looks as though its wall and floor are the other way round."""
    legend, has_placed_start = grid.legend, bool(overrides.start or grid.start)
    assert legend
    walls = [symbol for symbol, role in legend.roles.items() if role == WALL]
    if not walls or maze.specials or min(maze.height, maze.width) <= 2:
        return None
    under_ends = {legend.rows[row][column] for row, column in (maze.start, *maze.goals)}
    border = border_tiles(legend.rows)
    around = {symbol for symbol in set(border) if legend.roles[symbol] not in (START, GOAL)}
    if len(around) == 1 and not (has_placed_start and around & under_ends):
        symbol = around.pop()
        could_be_wall = symbol not in ". " + ROUTE_MARKS and is_outer_wall(border.count(symbol), gaps=0)
        if legend.roles[symbol] == FLOOR and could_be_wall:
            may_be_meant = symbol * len(border) == border and not OWN_CSV.fullmatch(source.text)
            kind = Doubt if may_be_meant and _has_route(source, overrides._replace(wall=symbol)) else Message
            template = N_("{symbol!r} runs all round and is read as floor; if it is wall, give {flags}")
            return kind(template, symbol=symbol, flags="--wall " + shlex.quote(symbol))
    if walls == ["1"] and "0" not in under_ends and maze.width * maze.height <= MAX_TILES_SEARCHED:
        tiles = {ord(symbol): WALL if symbol == "0" else FLOOR for symbol in legend.roles}
        swapped = Maze(tuple(row.translate(tiles) for row in legend.rows), maze.start, maze.goals)
        if "0" in legend.roles and solve(maze) is None and solve(swapped) is not None:
            return Message("there is a route only if 1 is floor; if it is, give --wall 0")
    return None


def _has_route(source: Source, overrides: Overrides) -> bool:
    with suppress(MeiroError):
        return solve(read_maze(source.data, overrides).maze) is not None
    return False
