"""Saying what may settle a refusal or a doubt: a flag, a first line, or that the file is no maze."""

import shlex
from collections.abc import Callable

from game.core.errors import MeiroError
from game.core.maze import Maze
from game.core.messages import Message
from game.core.search.solving import solve
from game.core.tiles import FLOOR, GOAL, SPECIAL, START, WALL, version_needed
from game.formats.grid import (
    OUTER_WALL_SHARE,
    UNKNOWN,
    Legend,
    NeedsChoicesError,
    border_tiles,
    is_outer_wall,
)
from game.formats.roles import ROUTE_MARKS
from game.formats.source import Source

WithWall = Callable[[str], Maze | None]  # It reads the file again with this symbol as wall.

# Above this size, an outer wall of 1 is trusted without searching the maze for a route.
MAX_TILES_SEARCHED = 250_000


def with_advice(error: MeiroError, source: Source, with_wall: WithWall) -> MeiroError:
    from game.formats.other_kinds import other_kind_error  # Only a refusal needs it.

    if other_kind := other_kind_error(source.written):
        return other_kind
    if not isinstance(error, NeedsChoicesError):
        return error
    cause, unknown = error.cause, "".join(_having(error.legend, UNKNOWN))
    if unknown:
        if set(unknown) <= set(SPECIAL) and not any(map(str.isdigit, unknown)):
            advice = Message(
                "special tiles need the first line 'meiro {version}'", version=version_needed(unknown)
            )
            cause = Message("{cause}; {advice}", cause=cause, advice=advice)
        advice = Message(
            "name the walls with --wall and the ends with --start and --goal,"
            " or open the file in the window and choose in its preview"
        )
    elif _is_binary(error.legend) and _has_route(with_wall("0")):
        advice = Message("if 1 is floor, give --wall 0")
    else:
        return error
    return NeedsChoicesError(
        Message("{cause}; {advice}", cause=cause, advice=advice), error.legend, error.notes
    )


def doubt_about_walls(maze: Maze, legend: Legend, with_wall: WithWall) -> Message | None:
    """Return a note if the maze looks as though its wall and floor are the other way round."""
    if not _having(legend, WALL) or min(maze.height, maze.width) <= 2:
        return None
    border = border_tiles(legend.rows)
    around = set(border).difference(_having(legend, START, GOAL))
    if len(around) == 1:
        symbol = around.pop()
        could_be_wall = symbol not in ". " + ROUTE_MARKS and is_outer_wall(border.count(symbol), gaps=0)
        if legend.roles[symbol] == FLOOR and could_be_wall and with_wall(symbol):
            return Message(
                "{symbol!r} runs all round and is read as floor; if it is wall, give {flags}",
                symbol=symbol,
                flags=f"--wall {shlex.quote(symbol)}",
            )
    is_walled = border.count("1") >= OUTER_WALL_SHARE * len(border)
    if not _is_binary(legend) or (is_walled and maze.width * maze.height > MAX_TILES_SEARCHED):
        return None
    if not _has_route(maze) and _has_route(with_wall("0")):
        return Message("there is a route only if 1 is floor; if it is, give --wall 0")
    return None


def _has_route(maze: Maze | None) -> bool:
    return maze is not None and solve(maze) is not None


def _having(legend: Legend, *roles: str) -> list[str]:
    return [symbol for symbol, role in legend.roles.items() if role in roles]


def _is_binary(legend: Legend) -> bool:
    return _having(legend, WALL) == ["1"] and legend.roles.get("0") == FLOOR
