"""Suggesting flags for a text that was refused or is in doubt. Each is tried before it is suggested."""

import shlex
from collections.abc import Callable
from contextlib import suppress

from game.core.errors import MeiroError
from game.core.maze import find
from game.core.messages import Message
from game.core.search.solving import solve
from game.core.tiles import FLOOR, GOAL, SPECIAL, START, WALL, version_needed
from game.formats.raw_grid import (
    OUTER_WALL_SHARE,
    UNKNOWN,
    Legend,
    MazeFile,
    NeedsChoicesError,
    Overrides,
    border_tiles,
    is_outer_wall,
)
from game.formats.roles import ROUTE_MARKS, listed
from game.formats.text.other_kinds import other_kind_error

Reader = Callable[[str, Overrides], MazeFile]

# Above this size, an outer wall of 1 is trusted without searching the maze for a route.
MAX_TILES_SEARCHED = 250_000
MAX_UNKNOWN = 3  # With more unknown symbols, a route through them would be an accident.


def read_with_advice(read: Reader, text: str, overrides: Overrides) -> MazeFile:
    if overrides.wall or overrides.roles or overrides.is_swapped:
        return read(text, overrides)
    try:
        found = read(text, overrides)
    except MeiroError as error:
        if other_kind := other_kind_error(text):
            raise other_kind from None
        if not isinstance(error, NeedsChoicesError) or not (
            advice := _remedy(read, text, overrides, error.legend)
        ):
            raise
        cause = Message("{cause}; {advice}", cause=error.cause, advice=advice)
        raise NeedsChoicesError(cause, error.legend, error.notes) from None
    if note := _doubt_about_walls(read, text, overrides, found):
        found.notes.append(note)
    return found


def _tried(read: Reader, text: str, overrides: Overrides) -> MazeFile | None:
    with suppress(MeiroError):
        return read(text, overrides)
    return None


def _has_route(found: MazeFile | None) -> bool:
    return found is not None and solve(found.maze) is not None


def _having(legend: Legend, *roles: str) -> list[str]:
    return [symbol for symbol, role in legend.roles.items() if role in roles]


def _is_binary(legend: Legend) -> bool:
    return _having(legend, WALL) == ["1"] and legend.roles.get("0") == FLOOR


def _remedy(read: Reader, text: str, overrides: Overrides, legend: Legend) -> Message | None:
    """Return the first change with which a refused text would give a maze that has a route."""
    unknown, walls = _having(legend, UNKNOWN), _having(legend, WALL)
    if not unknown:
        if _is_binary(legend) and _has_route(_tried(read, text, overrides._replace(wall="0"))):
            return Message("if 1 is floor, give --wall 0")
        return None
    if set(unknown) <= set(SPECIAL) and not any(map(str.isdigit, unknown)):
        version = version_needed("".join(unknown))
        if _tried(read, f"meiro {version}\n" + "\n".join(legend.rows), overrides):
            return Message("special tiles need the first line 'meiro {version}'", version=version)
    if len(unknown) > MAX_UNKNOWN:
        return None
    counts = {symbol: sum(row.count(symbol) for row in legend.rows) for symbol in legend.roles}
    ends = _having(legend, START, GOAL, UNKNOWN)
    if len(ends) == 2 and min(map(counts.__getitem__, ends)) == 1:
        start, goal = sorted(
            ends, key=lambda end: (legend.roles[end] != START, counts[end], next(find(legend.rows, end)))
        )
        is_open = overrides.start is None and overrides.goal is None
        if is_open and walls and _has_route(_tried(read, text, Overrides(start, goal))):
            flags = f"--start {shlex.quote(start)} --goal {shlex.quote(goal)}"
            return Message(
                "if {start!r} is the start and {goal!r} the goal, give {flags}",
                start=start,
                goal=goal,
                flags=flags,
            )
    wall = "".join(walls) or max(unknown, key=counts.__getitem__)
    if not _has_route(_tried(read, text, overrides._replace(wall=wall))):
        return None
    flags = f"--wall {shlex.quote(wall)}"
    if floors := set(unknown) - set(wall):
        return Message("to read {symbols} as floor, give {flags}", symbols=listed(floors), flags=flags)
    return Message("if it is wall, give {flags}", flags=flags)


def _doubt_about_walls(read: Reader, text: str, overrides: Overrides, found: MazeFile) -> Message | None:
    """Return a note if the maze looks as though its wall and floor are the other way round."""
    legend, maze = found.legend, found.maze
    if not _having(legend, WALL) or min(maze.height, maze.width) <= 2:
        return None
    border = border_tiles(legend.rows)
    for floor in _having(legend, FLOOR):
        gaps = sum(legend.roles[symbol] not in (START, GOAL) for symbol in border.replace(floor, ""))
        if floor in ". " + ROUTE_MARKS or not is_outer_wall(border.count(floor), gaps):
            continue
        other = _tried(read, text, overrides._replace(wall=floor))
        if other and (not gaps or (_is_binary(legend) and _has_route(other))):
            flags = f"--wall {shlex.quote(floor)}"
            return Message(
                "{symbol!r} runs all round and is read as floor; if it is wall, give {flags}",
                symbol=floor,
                flags=flags,
            )
    is_walled = border.count("1") >= OUTER_WALL_SHARE * len(border)
    if not _is_binary(legend) or (is_walled and maze.width * maze.height > MAX_TILES_SEARCHED):
        return None
    if not _has_route(found) and _has_route(_tried(read, text, overrides._replace(wall="0"))):
        return Message("there is a route only if 1 is floor; if it is, give --wall 0")
    return None
