"""The ways in which a program can be given a maze, and give its answer."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Any, NamedTuple

from game.core.errors import MeiroError
from game.core.maze import Maze
from game.core.messages import N_
from game.core.tiles import WALL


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
        return "\n".join([f"{maze.height} {maze.width}", *lines, ""])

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
