"""Checks a learner's program. These functions take a few seconds at worst, and may run on any thread."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, NamedTuple

from game.classroom import host
from game.classroom.advice import (
    ADVICE,
    IS_CONSTANT,
    RECURSES_DEEPLY,
    USES_MEIRO,
    advice,
    passed_over,
    why_it_cannot_run,
    why_no_style,
)
from game.classroom.answers import TASKS, Answer, AnswerKind, Error, Style
from game.classroom.diagnosis import Cause, Finding, diagnose, diagnose_stale
from game.classroom.mazes import Group, is_small, shortest
from game.classroom.notebooks import Code, code_in
from game.classroom.program import Program, ProgramText, Trial, mazes_for
from game.classroom.runner import Runner, Setup
from game.classroom.starter import starter_text
from game.classroom.styles import SAMPLES, CannotRunError, guesses, load
from game.core.maze import Maze
from game.core.messages import Message, Progress, Stage

MAX_FAILURES_NOTED = 3
PLAIN_RECURSION = 1000, host.RECURSION_LIMITS[1]


class Cancelled(Exception):
    """The caller's `cancelled` function returned True. The program has been ended."""


class GroupScore(NamedTuple):
    passed: int
    total: int


@dataclass(frozen=True)
class Report:
    """The fields after `groups` describe the failure, and are empty if the program passed."""

    style: Style | None  # None if the file can't be run, or its style is unknown
    groups: dict[Group, GroupScore]
    cause: Cause | None = None
    advice: Message | None = None  # the cause in words
    maze: Maze | None = None
    answer: Answer | None = None  # the program's, on that maze; `answer.tiles` is its route
    earlier: tuple[Maze, ...] = ()  # the mazes that a stale function must be given first
    input: str | None = None  # exactly what it was given for that maze
    call: str | None = None  # the function that was called, such as solve(maze)
    notes: tuple[Message, ...] = ()  # remarks that fail nothing, which a program that passed can have too

    @property
    def passed(self) -> bool:
        return self.cause is None

    @property
    def fits_no_style(self) -> bool:
        """Then it has no score, and its groups only say which mazes would have counted."""
        return self.cause is Cause.UNKNOWN_STYLE

    @property
    def maze_count(self) -> int:
        return sum(score.total for score in self.groups.values())

    @property
    def expected(self) -> int | None:
        moves = shortest(self.maze) if self.maze else None
        return None if moves is None else moves + self.extra

    @property
    def got(self) -> int | str | None:
        got = self.answer.got if self.answer else None
        return got + self.extra if isinstance(got, int) else got

    @property
    def extra(self) -> int:
        return TASKS[self.style].extra if self.style else 0

    @property
    def printed(self) -> str | None:
        return self.answer.printed if self.answer else None

    @property
    def has_only_challenges_left(self) -> bool:
        """It is right on what most courses ask, and nobody has chosen the groups that it fails."""
        if self.passed or len(self.groups) < len(Group) or self.cause is Cause.STALE:
            return False
        return self.groups[Group.WALLED].passed == self.groups[Group.WALLED].total

    @property
    def error(self) -> Error | None:
        return self.answer.error if self.answer else None


def check(
    path: Path,
    *,
    progress: Progress | None = None,
    cancelled: Callable[[], bool] | None = None,
    style: Style | None = None,
    groups: Sequence[Group] = tuple(Group),
    **how: Any,
) -> Report:
    """`how` takes the other fields of a `Setup`. `progress` too can cancel, by raising."""
    setup, code = with_code(Setup(path, **how))
    checker = Checker(ProgramText(code.python), groups)
    if any(map(checker.text.has_solve_of, _starters())):
        return Report(Style.FUNCTION, checker.no_scores, Cause.NOT_BEGUN, Message(ADVICE[Cause.NOT_BEGUN]))

    def on_wait() -> None:
        if progress:
            progress(Stage.CHECKING, checker.share)

    with running(setup, cancelled, on_wait) as runner:
        program = Program(runner)
        failures = [] if setup.command else load(program, code)
        report = checker.judge(program, style)
        notes = [Message(USES_MEIRO)] if checker.text.uses_meiros_search(runner.path.parent) else []
    if report.fits_no_style and code.broken and re.search(rb"(?m)^# def ", code.python):
        answer = Answer(AnswerKind.ERROR, error=code.broken[-1])  # Its search is in a cell that is broken.
        return Report(None, checker.no_scores, Cause.CRASH, why_it_cannot_run(answer), answer=answer)
    if report.style and TASKS[report.style].is_called:
        failed = sorted([*code.broken, *failures], key=lambda error: error.line or 0)
    else:  # A script was not loaded as a module, with the input that it expects.
        failed = list(code.broken)
    notes += map(passed_over, failed[:MAX_FAILURES_NOTED])
    return replace(report, notes=(*notes, *report.notes))


def with_code(setup: Setup) -> tuple[Setup, Code]:
    if setup.command or setup.source is not None:
        source = setup.source or b""
        return setup, Code(source if isinstance(source, bytes) else source.encode(errors="replace"))
    code = code_in(setup.path)
    return replace(
        setup, source=None if code.is_whole_file else code.python, is_notebook=code.is_notebook
    ), code


class Checker:
    def __init__(self, text: ProgramText, groups: Sequence[Group]) -> None:
        self.text, self.groups = text, groups
        self.no_scores = _scores({group: [] for group in groups})
        self.share = 0.0  # of the work

    def judge(self, program: Program, named: Style | None) -> Report:
        try:
            for guess in guesses(program, self.text, named):
                program.settle(guess.form)
                if report := self._in_its_style(program, guess.is_certain):
                    return report
        except CannotRunError as error:
            return Report(
                None, self.no_scores, Cause.CRASH, why_it_cannot_run(error.trial.answer), *error.trial
            )
        return Report(None, self.no_scores, Cause.UNKNOWN_STYLE, why_no_style(named))

    def _in_its_style(self, program: Program, is_certain: bool) -> Report | None:
        """None if its answers don't show that this is its style."""
        results = self._attempt_all(program, again=False, until=0.7)
        trials = _joined(results)
        if _is_constant(trials):  # It may be right, if only mazes with no route count.
            trials = program.attempt_each(mazes_for(program.style)[Group.WALLED][:SAMPLES]) + trials
            if not _is_constant(trials):
                trials = _joined(results)
        if not all(trial.right for trial in trials):
            if not (finding := diagnose(program, self.text, trials, is_certain)):
                return None
            report = _report(program, results, finding)
            if _is_constant(trials):
                return replace(report, groups=self.no_scores, notes=(Message(IS_CONSTANT),))
            return report
        if TASKS[program.style].is_called:
            program.runner.restart()
            results = self._attempt_all(program, again=True, until=0.9)
            if not all(trial.right for trial in _joined(results)):
                return _report(program, results, diagnose_stale(program, _joined(results)))
        return _report(program, results, None)

    def _attempt_all(self, program: Program, again: bool, until: float) -> dict[Group, list[Trial]]:
        step, results = (until - self.share) / len(self.groups), {}
        for group in self.groups:
            results[group] = program.attempt_each(mazes_for(program.style)[group], again)
            self.share += step
        return results


def _is_constant(trials: list[Trial]) -> bool:
    return len({trial.answer.text for trial in trials}) == 1 and bool(trials[0].answer.text)


def _starters() -> list[ProgramText]:
    """Only their comments are translated, so these stand for every language."""
    return [ProgramText(starter_text(str, blanks)) for blanks in (False, True)]


@contextmanager
def running(
    setup: Setup, cancelled: Callable[[], bool] | None, on_wait: Callable[[], None]
) -> Iterator[Runner]:
    def wait() -> None:
        if cancelled and cancelled():
            raise Cancelled
        on_wait()

    with closing(Runner(setup, wait)) as runner:
        yield runner


def _joined(results: dict[Group, list[Trial]]) -> list[Trial]:
    return [trial for trials in results.values() for trial in trials]


def _scores(results: dict[Group, list[Trial]]) -> dict[Group, GroupScore]:
    return {
        group: GroupScore(sum(trial.right for trial in trials), len(mazes_for(None)[group]))
        for group, trials in results.items()
    }


def _recurses_deeply(program: Program, trials: list[Trial]) -> bool:
    """The mazes with the longest routes are tried again, with the limit of plain Python."""
    solved = [trial.maze for trial in trials if trial.right and not is_small(trial.maze)]
    longest = [] if program.command else sorted(solved, key=lambda maze: shortest(maze) or 0)[-2:]
    return any(
        program.attempt_within(maze, PLAIN_RECURSION, True).answer.limit == "recursion" for maze in longest
    )


def _report(program: Program, results: dict[Group, list[Trial]], finding: Finding | None) -> Report:
    style, scores = program.style, _scores(results)
    notes = (Message(RECURSES_DEEPLY),) if _recurses_deeply(program, _joined(results)) else ()
    if finding is None:
        return Report(style, scores, call=program.form.call, notes=notes)
    maze, answer = finding.failure
    words, given = advice(finding, style), program.form.input(maze)
    return Report(
        style, scores, finding.cause, words, maze, answer, finding.earlier, given, program.form.call, notes
    )
