"""Checks a learner's program. These functions take a few seconds at worst, and may run on any thread."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass, replace
from itertools import groupby, product
from pathlib import Path
from typing import NamedTuple

from game.classroom import child
from game.classroom.advice import ADVICE, RECURSES_DEEPLY, USES_MEIRO, advice, why_no_style
from game.classroom.answers import TASKS, Answer, Error, Form, Style
from game.classroom.diagnosis import Cause, Finding, diagnose, diagnose_stale
from game.classroom.mazes import Group, is_small, shortest
from game.classroom.notebooks import code_cells, is_notebook, python_in
from game.classroom.program import Program, ProgramText, Trial, find_style, mazes_for
from game.classroom.runner import MAX_OUTPUT, Runner
from game.classroom.starter import starter_text
from game.core.maze import Maze, Tile
from game.core.messages import MeiroError, Message, Progress, Stage
from game.core.search.bfs import neighbours

# The order in which a function looked at the tiles.


@dataclass(frozen=True)
class Reads:
    tiles: tuple[Tile, ...]  # with walls and repeats; empty if it searched a structure of its own
    answer: Answer


def search_reads(log: str, maze: Maze) -> tuple[Tile, ...]:
    """The tiles in a log, without the sweeps that find S and G or copy the maze before the search begins."""
    logged = [(int(row), int(column)) for row, column in map(str.split, log.split("\n")[:-1])]
    tiles = [tile for tile, _ in groupby(logged) if maze.clamp(tile) == tile]
    sought = {maze.start, *maze.goals}
    while swept := max(_sweep_length(tiles, order, sought) for order in _sweeps(maze)):
        if not sought and swept == len(tiles) and spreads_like_a_search(tuple(tiles), maze):
            break  # In a single corridor, the search itself can look like a sweep.
        sought -= {tiles[swept - 1]} if tiles[swept - 1] in sought else set(tiles[:swept])
        del tiles[:swept]
    return tuple(tiles)


def spreads_like_a_search(tiles: tuple[Tile, ...], maze: Maze) -> bool:
    """Whether each tile is beside an end or an earlier tile. Sorting and hashing compare tiles too."""
    seen = {maze.start, *maze.goals}
    for tile in tiles:
        if seen.isdisjoint([tile, *neighbours(tile)]):
            return False
        seen.add(tile)
    return True


def _sweeps(maze: Maze) -> list[list[Tile]]:
    """By rows and by columns, with the outer wall and without it."""
    spans = [(range(edge, maze.height - edge), range(edge, maze.width - edge)) for edge in (0, 1)]
    by_rows = [list(product(*span)) for span in spans]
    return by_rows + [sorted(order, key=lambda tile: tile[::-1]) for order in by_rows]


def _sweep_length(tiles: list[Tile], order: list[Tile], sought: set[Tile]) -> int:
    """A sweep covers every tile, or stops at an end that it was looking for."""
    same = next((at for at, pair in enumerate(zip(tiles, order, strict=False)) if pair[0] != pair[1]), None)
    if same is None:
        is_whole = len(tiles) >= len(order) and len(order) > 2
        return len(order) if is_whole else 0
    return max((at + 1 for at in range(2, same) if order[at] in sought), default=0)


# The check, and its report.

MAX_PROGRAM_BYTES = 2**20
PLAIN_RECURSION = 1000, child.RECURSION_LIMITS[1]


class Cancelled(Exception):
    """The caller's `cancelled` function returned True. The program has been ended."""


class GroupScore(NamedTuple):
    passed: int
    total: int


@dataclass(frozen=True)
class Report:
    """The fields after `groups` describe the failure, and are empty if the program passed."""

    style: Style | None  # None if the file can't be run in any style; the maze then tells nothing
    groups: dict[Group, GroupScore]
    cause: Cause | None = None
    advice: Message | None = None  # the cause in words
    maze: Maze | None = None
    answer: Answer | None = None  # the program's, on that maze; `answer.tiles` is its route
    earlier: tuple[Maze, ...] = ()  # the mazes that a stale function must be given first
    input: str | None = None  # exactly what it was given for that maze
    fits_no_style: bool = False  # though Python can run it
    notes: tuple[Message, ...] = ()  # remarks that fail nothing, which a program that passed can have too

    @property
    def passed(self) -> bool:
        return self.cause is None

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
            results[group] = program.attempt_each(mazes_for(program.style)[group], again)
            share += step
        return results

    def judged(program: Program) -> Report:
        if misfit := find_style(program, text, style):
            answer = misfit.trial.answer
            cause = Cause.CRASH if answer.error else Cause.OTHER
            words = why_no_style(answer, misfit.runs, style)
            given = Form(Style.SCRIPT).input(misfit.trial.maze) if misfit.runs and answer.error else None
            return Report(
                None, no_scores, cause, words, *misfit.trial, input=given, fits_no_style=misfit.runs
            )
        results = attempt_all(program, again=False, until=0.7)
        if not all(trial.right for trial in _joined(results)):
            return _report(program, results, diagnose(program, text, _joined(results)))
        if TASKS[program.style].is_called:
            program.runner.restart()
            results = attempt_all(program, again=True, until=0.9)
            if not all(trial.right for trial in _joined(results)):
                return _report(program, results, diagnose_stale(program, _joined(results)))
        return _report(program, results, None)

    if command or source is not None:
        text = ProgramText(source or "")
    else:
        code, source = _read(path), python_in(path)
        text = ProgramText(source or code)
    no_scores = _scores({group: [] for group in groups})
    if any(map(text.has_code_of, _starters())):
        return Report(Style.FUNCTION, no_scores, Cause.NOT_BEGUN, Message(ADVICE[Cause.NOT_BEGUN]))
    with _running(path, source, cancelled, on_wait) as runner:
        report = judged(Program(runner, command))
    if text.uses_meiros_search(path.parent):
        return replace(report, notes=(Message(USES_MEIRO), *report.notes))
    return report


def _starters() -> list[ProgramText]:
    """Only their comments are translated, so these stand for every language."""
    return [ProgramText(starter_text(str, blanks)) for blanks in (False, True)]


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
    _read(path)


def _read(path: Path) -> bytes:
    try:
        if path.exists() and not path.is_file():
            raise MeiroError("{name} is not a file", name=path)
        with path.open("rb") as file:
            code = code_cells(path) if is_notebook(path) else file.read(MAX_PROGRAM_BYTES + 1)
        if len(code) > MAX_PROGRAM_BYTES:
            raise MeiroError("{name} is too large for a program: the limit is 1 MB", name=path)
    except OSError as error:
        raise MeiroError("{name}: cannot be read ({cause})", name=path, cause=error.strerror) from None
    return code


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
        return Report(style, scores, notes=notes)
    maze, answer = finding.failure
    words, given = advice(finding, style), program.form.input(maze)
    return Report(style, scores, finding.cause, words, maze, answer, finding.earlier, given, notes=notes)
