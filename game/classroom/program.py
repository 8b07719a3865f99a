"""A learner's program, as something that answers mazes."""

from collections.abc import Sequence
from typing import NamedTuple

from game.classroom.answers import Answer, Kind, read_reply
from game.classroom.child import Json
from game.classroom.mazes import Group, as_contest_input, groups, is_small, shortest
from game.classroom.runner import Runner
from game.classroom.styles import Style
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


class Program:
    def __init__(self, runner: Runner, command: Sequence[str] = ()) -> None:
        self._runner, self._command = runner, list(command)
        self.style = Style.COMMAND if command else Style.FUNCTION
        self._stopped_on: dict[tuple[Style, Maze], Trial] = {}
        self._hurried: set[Style] = set()  # the styles in which a small maze with a route took too long
        self._last_reply: Json = {}

    def attempt(self, maze: Maze, again: bool = False, record: str = "") -> Trial:
        """Each attempt is the program's first, unless `again` calls the function that is already loaded."""
        if not record and (self.style, maze) in self._stopped_on:
            return self._stopped_on[self.style, maze]
        request: Json = {"input": as_contest_input(maze), "again": again, "command": self._command}
        if self.style is Style.FUNCTION:
            request |= {"grid": maze.to_list(), "record": record}
        patient = not (self._stopped_on if is_small(maze) else self.style in self._hurried)
        self._last_reply = self._runner.ask(request | {"style": self.style}, patient)
        trial = Trial(maze, read_reply(self._last_reply, maze))
        if trial.cut_short and not again:
            self._stopped_on[self.style, maze] = trial
            if maze in groups()[Group.WALLED]:
                self._hurried.add(self.style)
        return trial

    def attempt_each(self, mazes: Sequence[Maze], again: bool = False) -> list[Trial]:
        """Gives up at the first maze on which the program passes a limit."""
        trials = []
        for maze in mazes:
            trials.append(self.attempt(maze, again))
            if trials[-1].cut_short:
                break
        return trials

    def find_style(self) -> Trial | None:
        """Settle the style by trying both. If the program has neither, return the trial that shows it."""
        if self.style is Style.COMMAND:
            return None
        samples = groups()[Group.WALLED][:8]
        # Loading it alone shows how long its imports take, which every later time limit allows for.
        loading = self._runner.ask({"style": "imports", "input": as_contest_input(samples[0])})
        if "limit" in loading:
            self._stopped_on[self.style, samples[0]] = Trial(samples[0], read_reply(loading, samples[0]))
            self._hurried.add(self.style)
        as_function = self.attempt_each(samples)
        if all(trial.right for trial in as_function):
            return None
        if loading.get("compiled") is False:
            return as_function[0]
        self.style = Style.SCRIPT
        has_function = "error" not in loading and as_function[0].answer.kind is not Kind.NO_FUNCTION
        first = self.attempt(samples[0])
        if not self._reads_input():
            self.style = Style.FUNCTION
            if has_function:
                return None
            return first if first.answer.error else as_function[0]
        if has_function and _function_fits_better(as_function, self.attempt_each(samples)):
            self.style = Style.FUNCTION
        return None

    def _reads_input(self) -> bool:
        if "read_input" in self._last_reply:
            return bool(self._last_reply["read_input"])
        # The process is gone and can't say. A script that does read soon fails on an empty line.
        reply = self._runner.ask({"style": Style.SCRIPT, "input": "\n"}, patient=False)
        return bool(reply.get("read_input"))


def _function_fits_better(as_function: list[Trial], as_script: list[Trial]) -> bool:
    """For a file that reads its input and also has a `solve`: which of the two responds to the maze?"""

    def fit(trials: list[Trial]) -> tuple[bool, int]:
        answers = {(each.answer.moves, each.answer.tiles) for each in trials} - {(None, ())}
        if len(answers) < 2:
            return False, 0
        return True, sum(each.right for each in trials)

    if fit(as_function) != fit(as_script):
        return fit(as_function) > fit(as_script)
    # It may only be waiting for Enter before it closes.
    answers = {each.answer for each in as_script}
    return len(answers) == 1 and answers.pop().kind is Kind.UNREADABLE
