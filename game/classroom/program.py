"""A learner's program, as something that answers mazes."""

from collections.abc import Sequence
from typing import NamedTuple

from game.classroom.answers import Answer, Kind, read_reply
from game.classroom.child import Json
from game.classroom.mazes import Group, corner_groups, groups, has_corner_ends, is_small, is_walled, shortest
from game.classroom.runner import Runner
from game.classroom.styles import TASKS, Form, Style
from game.core.maze import Maze


class Trial(NamedTuple):
    maze: Maze
    answer: Answer

    @property
    def right(self) -> bool:
        return self.answer.is_right(self.maze)

    @property
    def excess(self) -> int | None:
        """How many moves too many it gave."""
        moves, least = self.answer.moves, shortest(self.maze)
        return None if moves is None or least is None else moves - least

    @property
    def cut_short(self) -> bool:
        """It was stopped at a limit, which is too costly to repeat often."""
        return self.answer.kind is Kind.OVER_LIMIT


def mazes_for(style: Style | None) -> dict[Group, list[Maze]]:
    return corner_groups() if style is Style.DIGITS else groups()


class Program:
    def __init__(self, runner: Runner, command: Sequence[str] = ()) -> None:
        self.runner, self.command = runner, list(command)
        self.form = Form(Style.COMMAND if command else Style.FUNCTION)
        self.last_reply: Json = {}
        self._stopped_on: dict[tuple[Form, Maze], Trial] = {}
        self._hurried: set[Form] = set()  # the forms in which a small maze with a route took too long

    @property
    def style(self) -> Style:
        return self.form.style

    def settle(self, form: Form) -> None:
        """Time lost on input that was not meant for it is not held against it."""
        self.form = form
        self._stopped_on = {key: trial for key, trial in self._stopped_on.items() if key[0] == form}

    def accepts(self, maze: Maze) -> bool:
        return self.style is not Style.DIGITS or has_corner_ends(maze)

    def is_ordinary(self, maze: Maze) -> bool:
        """Whether it is a maze of the kind that every course sets."""
        return shortest(maze) is not None and (self.style is Style.DIGITS or is_walled(maze))

    def attempt(self, maze: Maze, again: bool = False, record: str = "", form: Form | None = None) -> Trial:
        """Each attempt is the program's first, unless `again` calls the function that is already loaded."""
        form = form or self.form
        if not record and (form, maze) in self._stopped_on:
            return self._stopped_on[form, maze]
        patient = not (self._stopped_on if is_small(maze) else form in self._hurried)
        trial = self._ask(form, maze, {"again": again, "record": record}, patient)
        if trial.cut_short and not again:
            self.note_stopped(form, trial)
        return trial

    def attempt_each(
        self, mazes: Sequence[Maze], again: bool = False, form: Form | None = None
    ) -> list[Trial]:
        """Gives up at the first maze on which the program passes a limit."""
        trials = []
        for maze in mazes:
            trials.append(self.attempt(maze, again, form=form))
            if trials[-1].cut_short:
                break
        return trials

    def attempt_within(self, maze: Maze, recursion: tuple[int, int], patient: bool) -> Trial:
        """An attempt with other limits than `child.RECURSION_LIMITS`."""
        return self._ask(self.form, maze, {"recursion": recursion}, patient)

    def note_stopped(self, form: Form, trial: Trial) -> None:
        self._stopped_on[form, trial.maze] = trial
        if trial.maze in mazes_for(form.style)[Group.WALLED]:
            self._hurried.add(form)

    def _ask(self, form: Form, maze: Maze, request: Json, patient: bool) -> Trial:
        task = TASKS[form.style]
        request |= {"input": form.standard_input(maze), "source": form.source}
        if task.is_called:
            request |= {
                "style": "function",
                "function": form.function,
                "arguments": form.arguments(maze),
                "ends_as_lists": form.ends_as_lists,
                "goal_is_floor": form.goal_is_floor,
            }
        else:
            request |= {"style": "command" if self.command else "script", "command": self.command}
        self.last_reply = self.runner.ask(request, patient) | {"called": task.is_called}
        return Trial(maze, read_reply(self.last_reply, maze, task.extra))
