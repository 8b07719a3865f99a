"""What a program is asked, and what its answer is worth."""

import re
import signal
from dataclasses import dataclass, replace
from enum import Enum, StrEnum, auto
from itertools import accumulate, pairwise
from typing import Any, NamedTuple

from game.classroom.host import MAX_TEXT, Json
from game.classroom.mazes import distance_apart, shortest
from game.core.maze import Maze, Tile
from game.core.messages import N_, MeiroError, Message
from game.core.rules import MOVES
from game.core.tiles import WALL

# The ways in which a program can be given a maze, and give its answer.


class Style(StrEnum):
    FUNCTION = "function"
    SCRIPT = "script"
    COMMAND = "command"  # a script in any language
    ENDS = "ends"
    MARKED = "marked"
    DIGITS = "digits"


class Task(NamedTuple):
    description: str
    is_called: bool = False  # Otherwise it reads its input, and prints its answer.
    extra: int = 0  # what it adds to the number of moves


_CONTEST = Task(N_("reads the height and width, S and G counted from 1, then rows of # and ."))
TASKS = {
    Style.FUNCTION: Task(N_("has a function solve(maze)"), is_called=True),
    Style.ENDS: Task(N_("has a function that takes (maze, start, goal)"), is_called=True),
    Style.SCRIPT: _CONTEST,
    Style.COMMAND: _CONTEST,
    Style.MARKED: Task(N_("reads the height and width, then rows of # and . with S and G in them")),
    Style.DIGITS: Task(
        N_("reads the height and width, then rows where 1 is floor; counts tiles from corner to corner"),
        extra=1,
    ),
}
EXAMPLE = Maze.from_rows(["S.#", "#.G"])


@dataclass(frozen=True)
class Form:
    """A style, with the details in which its programs differ."""

    style: Style
    function: str = "solve"
    marks_ends: bool = True  # S and G are in the list
    ends_as_lists: bool = False
    separator: str = ""  # between digits
    # The rest are experiments: a program that is right only with one of them has shown its mistake.
    origins: tuple[int, int] = (1, 1)  # what S and G are counted from
    column_first: bool = False
    width_first: bool = False
    drawn: str = ""  # the symbols for wall and floor in a list, in place of 1 and 0
    goal_is_floor: bool = False
    source: str = ""  # to be run in place of the program's own

    def arguments(self, maze: Maze) -> list[Any]:
        grid: list[list[Any]] = maze.to_list()
        if not self.marks_ends:
            grid = [[int(tile == WALL) for tile in row] for row in maze.rows]
        if self.drawn:
            symbols = {1: self.drawn[0], 0: self.drawn[1]}
            grid = [[symbols.get(tile, tile) for tile in row] for row in grid]
        if self.style is not Style.ENDS:
            return [grid]
        ends = [end[::-1] if self.column_first else end for end in (maze.start, *maze.goals)]
        return [grid, *(list(end) if self.ends_as_lists else end for end in ends)]

    @property
    def call(self) -> str | None:
        """The function that Meiro calls, if it calls one."""
        if not TASKS[self.style].is_called:
            return None
        return f"{self.function}(maze, start, goal)" if self.style is Style.ENDS else f"{self.function}(maze)"

    def standard_input(self, maze: Maze) -> str:
        if TASKS[self.style].is_called:
            # Its file may read before the call. The maze is another, so that only the arguments can help it.
            return Form(Style.SCRIPT).standard_input(EXAMPLE)
        if self.style is Style.MARKED:
            lines = str(maze).split()
        elif self.style is Style.DIGITS:
            lines = [self.separator.join("0" if tile == WALL else "1" for tile in row) for row in maze.rows]
        else:
            ends = [end[::-1] if self.column_first else end for end in (maze.start, *maze.goals)]
            lines = [f"{a + first} {b + first}" for (a, b), first in zip(ends, self.origins, strict=True)]
            lines += maze.rows
        size = f"{maze.width} {maze.height}" if self.width_first else f"{maze.height} {maze.width}"
        return "\n".join([size, *lines, ""])

    def input(self, maze: Maze) -> str:
        """Exactly what the program is given: its standard input, or Python to paste between its brackets."""
        if not TASKS[self.style].is_called:
            return self.standard_input(maze)
        grid, *ends = self.arguments(maze)
        return ", ".join(["[" + ",\n ".join(map(repr, grid)) + "]", *map(repr, ends)])


def examples() -> dict[Style, str]:
    """What each style of Python program would be given for one small maze."""
    return {style: Form(style).input(EXAMPLE) for style in TASKS if style is not Style.COMMAND}


def style_named(name: str | None, has_command: bool) -> Style | None:
    """The style that `--style` asks for. None leaves it to be found."""
    if name is None:
        return None
    if name not in list(Style):
        raise MeiroError("{name} is not a style: choose from {names}", name=name, names=", ".join(Style))
    style = Style(name)
    if style is Style.COMMAND and not has_command:
        raise MeiroError("--style command needs --run")
    if TASKS[style].is_called and has_command:
        raise MeiroError("--run can't call a function: choose a style that reads its input")
    return style


# Reads what a program returned or printed, and judges it.


LIMITS_BY_ERROR = {"MemoryError": "memory", "RecursionError": "recursion"}
# Python itself ends like this only when its stack is full: SIGSEGV, and the same on Windows.
STACK_OVERFLOWS = (-11, 0xC00000FD)
PRINTED_LINES = 10
PRINTED_ANSWER = re.compile(r"-?[0-9]{1,18}(\.0*)?|None")
WIDE_SPACE = "\u3000"


class AnswerKind(Enum):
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

    @classmethod
    def of(cls, reply: Json) -> "Error":
        return cls(reply["error"], reply["file"], reply["line"], reply["source"])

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

    kind: AnswerKind
    moves: int | None = None
    text: str = ""  # what was returned or printed
    tiles: tuple[Tile, ...] = ()  # the route, if it gave one; a bad route can leave the grid
    error: Error | None = None
    limit: str = ""  # time, memory, output or recursion
    printed: str = ""  # the last lines
    undecodable: bool = False  # the error comes of a file's encoding

    def is_right(self, maze: Maze) -> bool:
        return self.kind in (AnswerKind.MOVES, AnswerKind.NO_ROUTE) and self.moves == shortest(maze)

    @property
    def got(self) -> int | str | None:
        """The number of moves, None for no route, or a text for anything else."""
        if self.kind in (AnswerKind.MOVES, AnswerKind.NO_ROUTE):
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
        return Answer(AnswerKind.OVER_LIMIT, limit="recursion")
    if "limit" in reply or "stopped" in reply:
        return Answer(AnswerKind.OVER_LIMIT, limit=reply.get("limit", "time"))
    if "error" in reply:
        limit = LIMITS_BY_ERROR.get(reply["error"].partition(":")[0], "")
        error = Error.of(reply)
        kind = AnswerKind.OVER_LIMIT if limit else AnswerKind.ERROR
        return Answer(kind, error=error, limit=limit, undecodable=reply["undecodable"])
    if "missing" in reply:
        return Answer(AnswerKind.NO_FUNCTION)
    if "value" in reply:
        return _read_value(reply["value"], reply["text"], maze)
    if reply.get("status"):
        return Answer(AnswerKind.ERROR, error=Error(_last_words(reply["errors"], reply["status"])))
    if PRINTED_ANSWER.fullmatch(printed):
        return _read_value(None if printed == "None" else int(printed.partition(".")[0]), printed, maze)
    return Answer(AnswerKind.UNREADABLE, text=printed)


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
    if value in (None, [], "") or _whole(value) == -1:
        return Answer(AnswerKind.NO_ROUTE, text=text)
    if (moves := _whole(value)) is not None:
        return Answer(AnswerKind.MOVES, moves, text)
    if not (tiles := _tiles_of(value, maze)):
        return Answer(AnswerKind.UNREADABLE, text=text)
    if route_fault(maze, tiles):
        return Answer(AnswerKind.BAD_ROUTE, text=text, tiles=tiles)
    return Answer(AnswerKind.MOVES, len(tiles) - 1, text, tiles)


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
