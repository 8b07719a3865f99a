"""Checks a learner's program. These functions take a few seconds at worst, and may run on any thread."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from game.classroom import child
from game.classroom.advice import advice
from game.classroom.answers import Answer, Error
from game.classroom.diagnosis import Cause, Finding, diagnose, diagnose_stale
from game.classroom.mazes import Group, shortest
from game.classroom.mazes import groups as all_mazes
from game.classroom.notebooks import code_cells, is_notebook, python_in
from game.classroom.program import Program, Trial
from game.classroom.reads import Reads, search_reads, spreads_like_a_search
from game.classroom.runner import MAX_OUTPUT, Runner
from game.classroom.styles import Style
from game.core.errors import MeiroError
from game.core.maze import Maze
from game.core.messages import Message
from game.core.progress import Report as Progress
from game.core.progress import Stage

MAX_PROGRAM_BYTES = 2**20


class Cancelled(Exception):
    """The caller's `cancelled` function returned True. The program has been ended."""


class GroupScore(NamedTuple):
    passed: int
    total: int


@dataclass(frozen=True)
class Report:
    """The fields after `groups` describe the failure, and are empty if the program passed."""

    style: Style | None  # None if the file can't be run in either style; the maze then tells nothing
    groups: dict[Group, GroupScore]
    cause: Cause | None = None
    advice: Message | None = None  # the cause in words
    maze: Maze | None = None
    answer: Answer | None = None  # the program's, on that maze; `answer.tiles` is its route
    earlier: tuple[Maze, ...] = ()  # the mazes that a stale function must be given first

    @property
    def passed(self) -> bool:
        return self.cause is None

    @property
    def expected(self) -> int | None:
        return shortest(self.maze) if self.maze else None

    @property
    def got(self) -> int | str | None:
        return self.answer.got if self.answer else None

    @property
    def error(self) -> Error | None:
        return self.answer.error if self.answer else None


def check(
    path: Path,
    *,
    progress: Progress | None = None,
    cancelled: Callable[[], bool] | None = None,
    command: Sequence[str] = (),
    source: str | bytes | None = None,
    style: Style | None = None,
    groups: Sequence[Group] = tuple(Group),
) -> Report:
    """Check a Python file, or else what `command` runs. `progress` too can cancel, by raising.

    With `source`, the file is not read, and `path` gives only its name and the folder that it imports from.
    """
    share = 0.0

    def on_wait() -> None:
        if progress:
            progress(Stage.CHECKING, share)

    def attempt_all(program: Program, again: bool, until: float) -> dict[Group, list[Trial]]:
        nonlocal share
        step, results = (until - share) / len(groups), {}
        for group in groups:
            results[group] = program.attempt_each(all_mazes()[group], again)
            share += step
        return results

    if not command and source is None:
        check_readable(path)
        source = python_in(path)
    with _running(path, source, cancelled, on_wait) as runner:
        program = Program(runner, command)
        if style:
            program.style = Style.COMMAND if command else style
        elif unusable := program.find_style():
            cause = Cause.CRASH if unusable.answer.error else Cause.OTHER
            return _report(None, {group: [] for group in groups}, Finding(cause, unusable))
        results = attempt_all(program, again=False, until=0.7)
        if not all(trial.right for trial in _joined(results)):
            return _report(program.style, results, diagnose(program, _joined(results)))
        if program.style is Style.FUNCTION:
            runner.restart()
            results = attempt_all(program, again=True, until=0.9)
            if not all(trial.right for trial in _joined(results)):
                return _report(program.style, results, diagnose_stale(program, _joined(results)))
        return _report(program.style, results, None)


def reads_of(
    path: Path,
    maze: Maze,
    *,
    source: str | bytes | None = None,
    earlier: Sequence[Maze] = (),
    cancelled: Callable[[], bool] | None = None,
) -> Reads:
    """Where a function looks in a maze of walls and floor. Pass a report's `earlier` to see a stale call."""
    if source is None:
        check_readable(path)
        source = python_in(path)
    with _running(path, source, cancelled, lambda: None) as runner:
        program = Program(runner)

        def recorded(record: str) -> Reads:
            for count, each in enumerate(earlier):
                program.attempt(each, again=count > 0)
            answer = program.attempt(maze, again=bool(earlier), record=record).answer
            return Reads(search_reads(runner.written(child.READS, MAX_OUTPUT), maze), answer)

        indexed = recorded("indexing")
        if len(indexed.tiles) > 1:
            return indexed
        # It may search a copy of its own making. That still holds our tiles, which notice being compared.
        compared = recorded("comparisons")
        if compared.answer == indexed.answer and spreads_like_a_search(compared.tiles, maze):
            return compared
        return indexed


def check_readable(path: Path) -> None:
    try:
        if path.exists() and not path.is_file():
            raise MeiroError("{name} is not a file", name=path)
        with path.open("rb") as file:
            code = code_cells(path) if is_notebook(path) else file.read(MAX_PROGRAM_BYTES + 1)
        if len(code) > MAX_PROGRAM_BYTES:
            raise MeiroError("{name} is too large for a program: the limit is 1 MB", name=path)
    except OSError as error:
        raise MeiroError("{name}: cannot be read ({cause})", name=path, cause=error.strerror) from None


@contextmanager
def _running(
    path: Path, source: str | bytes | None, cancelled: Callable[[], bool] | None, on_wait: Callable[[], None]
) -> Iterator[Runner]:
    def wait() -> None:
        if cancelled and cancelled():
            raise Cancelled
        on_wait()

    with closing(Runner(path, wait, source)) as runner:
        yield runner


def _joined(results: dict[Group, list[Trial]]) -> list[Trial]:
    return [trial for trials in results.values() for trial in trials]


def _report(style: Style | None, results: dict[Group, list[Trial]], finding: Finding | None) -> Report:
    scores = {
        group: GroupScore(sum(trial.right for trial in trials), len(all_mazes()[group]))
        for group, trials in results.items()
    }
    if finding is None:
        return Report(style, scores)
    return Report(style, scores, finding.cause, advice(finding, style), *finding.failure, finding.earlier)
