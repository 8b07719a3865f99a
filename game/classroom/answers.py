"""Reads what a program returned or printed, and judges it."""

import re
import signal
from dataclasses import dataclass, replace
from enum import Enum, auto
from itertools import accumulate, pairwise
from typing import Any

from game.classroom.child import MAX_TEXT, Json
from game.classroom.mazes import distance_apart, shortest
from game.core.maze import Maze, Tile
from game.core.messages import Message
from game.core.rules import MOVES
from game.core.tiles import WALL

LIMITS_BY_ERROR = {"MemoryError": "memory", "RecursionError": "recursion"}
# Python itself ends like this only when its stack is full: SIGSEGV, and the same on Windows.
STACK_OVERFLOWS = (-11, 0xC00000FD)
PRINTED_LINES = 10
PRINTED_ANSWER = re.compile(r"-?[0-9]{1,18}(\.0*)?|None")
WIDE_SPACE = "\u3000"


class Kind(Enum):
    MOVES = auto()  # a number, or a route that can be walked
    NO_ROUTE = auto()
    BAD_ROUTE = auto()
    UNREADABLE = auto()
    ERROR = auto()
    OVER_LIMIT = auto()
    NO_FUNCTION = auto()


@dataclass(frozen=True)
class Error:
    text: str  # such as "IndexError: list index out of range"
    file: str = ""  # the name alone; it may be a file that the program imports
    line: int | None = None
    source: str = ""

    @property
    def is_wide_space(self) -> bool:
        is_syntax = self.text.startswith(("SyntaxError", "IndentationError"))
        return is_syntax and ("U+3000" in self.text or WIDE_SPACE in re.split("[#'\"]", self.source)[0])

    @property
    def marked_source(self) -> str:
        return self.source.replace(WIDE_SPACE, "□") if self.is_wide_space else self.source


@dataclass(frozen=True)
class Answer:
    """The texts come from the learner, and may hold control characters."""

    kind: Kind
    moves: int | None = None
    text: str = ""  # what was returned or printed
    tiles: tuple[Tile, ...] = ()  # the route, if it gave one; a bad route can leave the grid
    error: Error | None = None
    limit: str = ""  # time, memory, output or recursion
    printed: str = ""  # the last lines
    undecodable: bool = False  # the error comes of a file's encoding

    def is_right(self, maze: Maze) -> bool:
        return self.kind in (Kind.MOVES, Kind.NO_ROUTE) and self.moves == shortest(maze)

    @property
    def got(self) -> int | str | None:
        """The number of moves, None for no route, or a text for anything else."""
        if self.kind in (Kind.MOVES, Kind.NO_ROUTE):
            return self.moves
        if self.limit:
            return f"{self.limit} limit"
        return self.error.text if self.error else self.text


def read_reply(reply: Json, maze: Maze, extra: int = 0) -> Answer:
    """`extra` is what the program's task adds to the number of moves."""
    lines = [line.strip()[:MAX_TEXT] for line in reply["output"].split("\n") if line.strip()]
    answers = list(filter(PRINTED_ANSWER.fullmatch, lines[-2:]))
    if answers and reply.get("error", "").startswith("EOFError") and not reply.get("called"):
        # It has given its answer and waits for Enter, perhaps after a line that says so.
        reply, lines = {"status": 0, "output": reply["output"]}, answers
    answer = _read_reply(reply, maze, lines[-1] if lines else "")
    moves = None if answer.moves is None else answer.moves - extra
    return replace(answer, moves=moves, printed=_last_lines(reply))


def _last_lines(reply: Json) -> str:
    streams = (reply.get(name, "").rstrip().splitlines()[-PRINTED_LINES:] for name in ("errors", "output"))
    return "\n".join([line[:MAX_TEXT] for lines in streams for line in lines][-PRINTED_LINES:])


def _read_reply(reply: Json, maze: Maze, printed: str) -> Answer:
    if reply.get("ended") and reply["status"] in STACK_OVERFLOWS:
        return Answer(Kind.OVER_LIMIT, limit="recursion")
    if "limit" in reply or "stopped" in reply:
        return Answer(Kind.OVER_LIMIT, limit=reply.get("limit", "time"))
    if "error" in reply:
        limit = LIMITS_BY_ERROR.get(reply["error"].partition(":")[0], "")
        error = Error(reply["error"], reply["file"], reply["line"], reply["source"])
        kind = Kind.OVER_LIMIT if limit else Kind.ERROR
        return Answer(kind, error=error, limit=limit, undecodable=reply["undecodable"])
    if "missing" in reply:
        return Answer(Kind.NO_FUNCTION)
    if "value" in reply:
        return _read_value(reply["value"], reply["text"], maze)
    if reply["status"]:
        return Answer(Kind.ERROR, error=Error(_last_words(reply["errors"], reply["status"])))
    if PRINTED_ANSWER.fullmatch(printed):
        return _read_value(None if printed == "None" else int(printed.partition(".")[0]), printed, maze)
    return Answer(Kind.UNREADABLE, text=printed)


def _last_words(errors: str, status: int) -> str:
    """The line that best says why a process failed. Other languages put it anywhere in their report."""
    lines = [line.strip() for line in errors.splitlines() if line.strip()]
    for line in lines:
        if re.search(r"(?i)error:|exception|panicked", line):
            return line[:MAX_TEXT]
    if lines:
        return lines[-1][:MAX_TEXT]
    try:
        return signal.Signals(-status).name
    except ValueError:
        return f"exit code {status}"


def _whole(value: Any) -> int | None:
    """True and False are not numbers here: they say whether there is a route, and not how long it is."""
    return int(value) if type(value) is int or (type(value) is float and value.is_integer()) else None


def _read_value(value: Any, text: str, maze: Maze) -> Answer:
    if value is None or _whole(value) == -1:
        return Answer(Kind.NO_ROUTE, text=text)
    if (moves := _whole(value)) is not None:
        return Answer(Kind.MOVES, moves, text)
    if not (tiles := _tiles_of(value, maze)):
        return Answer(Kind.UNREADABLE, text=text)
    if route_fault(maze, tiles):
        return Answer(Kind.BAD_ROUTE, text=text, tiles=tiles)
    return Answer(Kind.MOVES, len(tiles) - 1, text, tiles)


def _tiles_of(value: Any, maze: Maze) -> tuple[Tile, ...]:
    if not (value and isinstance(value, str | list)):
        return ()
    if all(isinstance(item, str) for item in value):
        letters = re.sub(r"[\s,]", "", "".join(value)).upper()
        if not (letters and set(letters) <= set(MOVES)):
            return ()
        steps = [MOVES[letter] for letter in letters]
        return tuple(accumulate(steps, lambda at, by: (at[0] + by[0], at[1] + by[1]), initial=maze.start))
    if not all(isinstance(item, list) and len(item) == 2 and None not in map(_whole, item) for item in value):
        return ()
    return from_start(maze, tuple((int(item[0]), int(item[1])) for item in value))


def from_start(maze: Maze, tiles: tuple[Tile, ...]) -> tuple[Tile, ...]:
    """A list of tiles may leave S out."""
    left_out = maze.start not in tiles and distance_apart(maze.start, tiles[0]) == 1
    return (maze.start, *tiles) if left_out else tiles


def route_fault(maze: Maze, tiles: tuple[Tile, ...]) -> Message | None:
    """Why a route can't be walked from S to G, if it can't."""
    if (tiles[0], tiles[-1]) == (maze.goals[0], maze.start):
        return Message("It runs backwards, from G to S.")
    if tiles[0] != maze.start:
        return Message("It begins at {tile}, and not at S.", tile=tiles[0])
    for before, tile in pairwise(tiles):
        if maze.clamp(tile) != tile:
            return Message("It leaves the maze at {tile}.", tile=tile)
        if distance_apart(before, tile) != 1:
            return Message("It goes from {one} to {other}, which are not neighbours.", one=before, other=tile)
        if maze[tile] == WALL:
            return Message("It walks into the wall at {tile}.", tile=tile)
    if tiles[-1] != maze.goals[0]:
        return Message("It ends at {tile}, and not at G.", tile=tiles[-1])
    return None
