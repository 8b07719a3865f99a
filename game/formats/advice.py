"""Naming the flags that settle a refusal or a doubt."""

import shlex

from game.core.maze import Maze
from game.core.messages import Message
from game.core.search.solving import solve
from game.core.tiles import FLOOR, GOAL, SPECIAL, START, WALL, version_needed
from game.formats.grid import UNKNOWN, Legend, NeedsChoicesError, border_tiles, is_outer_wall
from game.formats.roles import ROUTE_MARKS

MAX_TILES_SEARCHED = 250_000  # A larger maze would be slow to open if it were searched for a note.


def with_flags(error: NeedsChoicesError) -> NeedsChoicesError:
    cause, unknown = error.cause, [symbol for symbol, role in error.legend.roles.items() if role == UNKNOWN]
    if not unknown:
        return error
    if set(unknown) <= set(SPECIAL) and not any(map(str.isdigit, unknown)):
        version = version_needed("".join(unknown))
        header = Message("special tiles need the first line 'meiro {version}'", version=version)
        cause = Message("{cause}; {advice}", cause=cause, advice=header)
    flags = Message(
        "name the walls with --wall and the ends with --start and --goal,"
        " or open the file in the window and choose in its preview"
    )
    return NeedsChoicesError(
        Message("{cause}; {advice}", cause=cause, advice=flags), error.legend, error.notes
    )


def inside_out_note(maze: Maze, legend: Legend, has_placed_start: bool) -> Message | None:
    """Return a note if the maze looks as though its wall and floor are the other way round."""
    walls = [symbol for symbol, role in legend.roles.items() if role == WALL]
    if not walls or min(maze.height, maze.width) <= 2:
        return None
    under_ends = {legend.rows[row][column] for row, column in (maze.start, *maze.goals)}
    border = border_tiles(legend.rows)
    around = {symbol for symbol in set(border) if legend.roles[symbol] not in (START, GOAL)}
    if len(around) == 1 and not (has_placed_start and around & under_ends):
        symbol = around.pop()
        could_be_wall = symbol not in ". " + ROUTE_MARKS and is_outer_wall(border.count(symbol), gaps=0)
        if legend.roles[symbol] == FLOOR and could_be_wall:
            return Message(
                "{symbol!r} runs all round and is read as floor; if it is wall, give {flags}",
                symbol=symbol,
                flags="--wall " + shlex.quote(symbol),
            )
    if walls == ["1"] and "0" not in under_ends and maze.width * maze.height <= MAX_TILES_SEARCHED:
        tiles = {ord(symbol): WALL if symbol == "0" else FLOOR for symbol in legend.roles}
        swapped = Maze(tuple(row.translate(tiles) for row in legend.rows), maze.start, maze.goals)
        if "0" in legend.roles and solve(maze) is None and solve(swapped) is not None:
            return Message("there is a route only if 1 is floor; if it is, give --wall 0")
    return None
