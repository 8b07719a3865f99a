"""Finds the cause of a program's failures. One is named only if its answers or an experiment show it."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from enum import Enum, StrEnum, auto
from itertools import pairwise
from typing import NamedTuple

from game.classroom import mazes, mistakes
from game.classroom.answers import TASKS, AnswerKind, Form, Style, from_start, route_fault
from game.classroom.mazes import Group, has_loops, is_small, is_walled, shortest
from game.classroom.mistakes import SEVERAL, FlawedSearch, matches, shrink
from game.classroom.program import Program, ProgramText, Trial, mazes_for
from game.core.maze import Maze
from game.core.tiles import FLOOR, WALL

SHALLOW = 1000, 1000  # No search that ends needs more calls than this on a small maze.


class Cause(StrEnum):
    STACK = "stack"
    OFF_BY_ONE = "off-by-one"
    SWAPPED = "swapped"
    DIAGONAL = "diagonal"
    WRAPS = "wraps"
    NO_ROUTE = "no-route"
    STALE = "stale"
    BAD_ROUTE = "bad-route"
    SLOW = "slow"
    CRASH = "crash"
    FROM_ONE = "from-one"
    WALLS = "walls"
    SHARED_ROWS = "shared-rows"
    COUNTS_TILES = "counts-tiles"
    FIXED_START = "fixed-start"
    SIZE = "size"
    NOT_BEGUN = "not-begun"
    OTHER = "other"
    MISSING = "missing"


class Clue(Enum):
    """What was seen of a mistake that has no cause of its own."""

    FEWER_STEPS = auto()
    FIXED_GOAL = auto()
    AVOIDS_GOAL = auto()
    OTHER_SYMBOLS = auto()


class Finding(NamedTuple):
    cause: Cause
    failure: Trial
    earlier: tuple[Maze, ...] = ()  # the mazes that a stale function must be given first
    clue: Clue | None = None
    line: int | None = None


Sign = Callable[[Trial], bool]  # whether a failure shows a certain cause


class Suspect(NamedTuple):
    cause: Cause
    sign: Sign
    clue: Clue | None = None
    line: int | None = None


def diagnose(program: Program, source: ProgramText, trials: list[Trial]) -> Finding:
    """With several faults, the one that shows on walled mazes with a route comes first."""
    trials = trials + _walled_in(program, trials)
    failures = sorted((trial for trial in trials if not trial.right), key=_simplest_first)
    basic = mazes_for(program.style)[Group.WALLED]
    if not any(trial.maze == basic[0] for trial in trials):  # They don't count, but they are evidence.
        trials = program.attempt_each(basic) + trials
    for cause, sign, clue, line in _suspects(program, source, trials):
        if failure := next(filter(sign, failures), None):
            failure = shrink(_as_recursion(program, failure), program.attempt, sign, program.accepts)
            if cause is Cause.SIZE and not _is_larger(failure, trials):
                cause = Cause.CRASH if failure.answer.error else Cause.OTHER
            return Finding(cause, failure, clue=clue, line=line)
    failure = _as_recursion(program, failures[0])
    if failure.cut_short:
        return Finding(Cause.SLOW, failure)
    return Finding(Cause.CRASH if failure.answer.error else Cause.OTHER, failure)


def _as_recursion(program: Program, failure: Trial) -> Trial:
    """Endless recursion can use up the time or the memory before it reaches the limit on calls."""
    if failure.answer.limit in ("time", "memory") and is_small(failure.maze) and not program.command:
        shallow = program.attempt_within(failure.maze, SHALLOW, patient=False)
        if shallow.answer.limit == "recursion":
            return shallow
    return failure


def diagnose_stale(program: Program, in_turn: list[Trial]) -> Finding:
    """For a function that is right on every maze when it is freshly loaded, but not on these in turn."""
    index = next(index for index, trial in enumerate(in_turn) if not trial.right)
    failure, before = in_turn[index], tuple(trial.maze for trial in in_turn[:index])

    def after(earlier: tuple[Maze, ...], maze: Maze) -> Trial:
        for count, each in enumerate(earlier):
            program.attempt(each, again=count > 0)
        return program.attempt(maze, again=True)

    def right_at_first(trial: Trial) -> bool:
        return program.attempt(trial.maze).right

    if failure.cut_short:
        return Finding(Cause.STALE, failure, before)
    if not (twice := after((failure.maze,), failure.maze)).right:
        failure = shrink(twice, lambda maze: after((maze,), maze), right_at_first)
        return Finding(Cause.STALE, failure, (failure.maze,))
    for earlier in (before[:1], before[-1:], before):
        if earlier and not after(earlier, failure.maze).right:
            break
    else:  # The failure does not come back, so it was chance.
        return Finding(Cause.OTHER, failure)
    return Finding(Cause.STALE, shrink(failure, lambda maze: after(earlier, maze), right_at_first), earlier)


def _simplest_first(trial: Trial) -> tuple[bool, bool, bool, int]:
    maze = trial.maze
    return not is_small(maze), trial.cut_short, not is_walled(maze), maze.width * maze.height


def _walled_in(program: Program, trials: list[Trial]) -> list[Trial]:
    """Failures with no outer wall, tried again with one, to see if the edge is really what matters."""
    failed = [trial.maze for trial in trials if not trial.right]
    if program.style is Style.DIGITS or any(program.is_ordinary(maze) and is_small(maze) for maze in failed):
        return []
    edged = [maze for maze in failed if not is_walled(maze) and shortest(maze)]
    return program.attempt_each([mazes.with_outer_wall(maze) for maze in edged])


def _suspects(program: Program, source: ProgramText, trials: list[Trial]) -> Iterator[Suspect]:
    """The causes for which there is evidence. The first whose sign is on some failure is the one reported."""

    def lacks_only_a_route(trial: Trial) -> bool:
        if shortest(trial.maze) is not None:
            return False
        if is_walled(trial.maze) or program.style is Style.DIGITS:
            return True
        return not program.attempt(mazes.with_outer_wall(trial.maze)).right

    def only_ordinary(sign: Sign) -> Sign:
        return lambda trial: program.is_ordinary(trial.maze) and not trial.cut_short and sign(trial)

    ordinary = [trial for trial in trials if program.is_ordinary(trial.maze)]
    finished = [trial for trial in ordinary if not trial.cut_short]
    if not all(trial.right for trial in ordinary if is_small(trial.maze)):
        yield from _shown_by_experiment(program, source, ordinary)
    if wrong := [trial for trial in finished if not trial.right]:
        for suspect in _shown_by_answers(program, trials, finished, wrong):
            yield suspect._replace(sign=only_ordinary(suspect.sign))
    yield Suspect(Cause.SLOW, lambda trial: trial.cut_short and program.is_ordinary(trial.maze))
    if all(trial.right for trial in ordinary if is_small(trial.maze)):
        yield Suspect(Cause.NO_ROUTE, lacks_only_a_route)
        if program.style is not Style.DIGITS:
            yield Suspect(Cause.WRAPS, lambda trial: not is_walled(trial.maze))


def _shown_by_experiment(program: Program, source: ProgramText, ordinary: list[Trial]) -> Iterator[Suspect]:
    """Each experiment undoes one mistake, in the input or in the program."""
    form, basic = program.form, mazes_for(program.style)[Group.WALLED]

    def cures(changed: Form) -> bool:
        """A longer route is let pass, since a stack may be a second mistake."""
        right = 0
        for maze in basic:
            trial = program.attempt(maze, form=changed)
            if not (trial.right or (_is_detour(trial) and has_loops(maze))):
                return False
            right += trial.right
        return right >= SEVERAL + sum(trial.right for trial in ordinary if trial.maze in basic)

    def cured_by(changed: Form) -> Sign:
        return lambda trial: (
            program.is_ordinary(trial.maze) and program.attempt(trial.maze, form=changed).right
        )

    tables = source.with_separate_rows()
    for line, mended in tables:
        changed = replace(form, source=mended)
        after = program.attempt_each(basic, form=changed)
        pairs = zip(ordinary, after, strict=False)
        differing = sum((a.answer.kind, a.answer.moves) != (b.answer.kind, b.answer.moves) for a, b in pairs)
        if differing >= min(SEVERAL, len(ordinary)):
            yield Suspect(Cause.SHARED_ROWS, cured_by(changed), line=line)
            yield Suspect(Cause.SHARED_ROWS, lambda trial: program.is_ordinary(trial.maze), line=line)
    # Where mending the source did not help, the answers may still match a model of the mistake.
    small = [trial for trial in ordinary if is_small(trial.maze)]
    if tables and any(matches(model, small) for model in mistakes.sharing_rows()):
        yield Suspect(Cause.SHARED_ROWS, lambda trial: program.is_ordinary(trial.maze))
    experiments: list[tuple[Cause, Clue | None, Form]] = []
    if form.style in (Style.SCRIPT, Style.COMMAND):
        experiments += [
            (Cause.FROM_ONE, None, replace(form, origins=each)) for each in ((0, 0), (0, 1), (1, 0))
        ]
    if form.style in (Style.SCRIPT, Style.COMMAND, Style.ENDS):
        experiments.append((Cause.SWAPPED, None, replace(form, column_first=True)))
    if TASKS[form.style].is_called:
        experiments.append((Cause.OTHER, Clue.AVOIDS_GOAL, replace(form, goal_is_floor=True)))
        if not (matches(mistakes.ignoring_walls, small) or any(map(_steps_into_a_wall, small))):
            experiments += [
                (Cause.OTHER, Clue.OTHER_SYMBOLS, replace(form, drawn=each)) for each in ("#.", "10")
            ]
    for cause, clue, changed in experiments:
        if cures(changed):
            yield Suspect(cause, cured_by(changed), clue)


def _shown_by_answers(
    program: Program, trials: list[Trial], finished: list[Trial], wrong: list[Trial]
) -> Iterator[Suspect]:
    small = [trial for trial in finished if is_small(trial.maze)]

    def like(cause: Cause, models: Iterable[FlawedSearch], clue: Clue | None = None) -> Iterator[Suspect]:
        offsets = (0, -1, 1, -2) if cause is Cause.COUNTS_TILES else (0, 1)
        if model := next((each for each in models if matches(each, small, offsets)), None):
            yield Suspect(cause, lambda trial: model(trial.maze) not in (None, shortest(trial.maze)), clue)

    # Where there is only one route, even a stack finds the shortest, so only the counting can be at fault.
    one_route = {trial.excess for trial in finished if not has_loops(trial.maze)}
    if one_route in ({1}, {-1}) and len(wrong) >= SEVERAL and not any(trial.right for trial in finished):
        yield Suspect(Cause.OFF_BY_ONE, lambda trial: trial.excess in one_route)
    if len(wrong) >= SEVERAL and all(map(_is_transposed, wrong)):
        yield Suspect(Cause.SWAPPED, _is_transposed)
    if sum(map(_steps_diagonally, wrong)) >= SEVERAL:
        yield Suspect(Cause.DIAGONAL, _steps_diagonally)
    if sum(map(_steps_into_a_wall, wrong)) >= SEVERAL:
        yield Suspect(Cause.WALLS, _steps_into_a_wall)
    yield from like(Cause.WALLS, [mistakes.ignoring_walls])
    yield from like(Cause.OTHER, mistakes.with_fewer_steps(), Clue.FEWER_STEPS)
    yield from like(Cause.DIAGONAL, mistakes.with_diagonal_steps())
    yield from like(Cause.COUNTS_TILES, mistakes.counting_tiles())
    if program.style is Style.DIGITS:
        yield from like(Cause.WRAPS, [mistakes.wrapping])
    else:
        yield from like(Cause.FIXED_START, mistakes.with_fixed_start())
        yield from like(Cause.OTHER, mistakes.with_fixed_goal(), Clue.FIXED_GOAL)
        # In a walled maze a corner is a wall, so a search from there shows itself only on the others.
        edged = [trial for trial in trials if not is_walled(trial.maze) and shortest(trial.maze)]
        if any(matches(model, edged) for model in mistakes.with_fixed_start()):
            yield Suspect(Cause.FIXED_START, lambda trial: True)
    if one_route == {0} and len(wrong) > 1 and all(map(_is_detour, wrong)):
        yield Suspect(Cause.STACK, _is_detour)
    if sign := _sign_of_swapping(program, finished, wrong):
        yield Suspect(Cause.SWAPPED, sign)
    if (
        all(_is_larger(trial, small) for trial in wrong)
        and sum(trial.right for trial in small) >= 2 * SEVERAL
    ):
        yield Suspect(Cause.SIZE, lambda trial: True)
    yield Suspect(Cause.BAD_ROUTE, lambda trial: trial.answer.kind is AnswerKind.BAD_ROUTE)
    yield Suspect(Cause.CRASH, lambda trial: trial.answer.kind is AnswerKind.ERROR)
    yield Suspect(Cause.OTHER, lambda trial: True)


def _is_larger(failure: Trial, trials: list[Trial]) -> bool:
    """Whether its maze is higher or wider than every small one that the program got right."""
    right = [trial.maze for trial in trials if trial.right and is_small(trial.maze) and shortest(trial.maze)]
    maze = failure.maze
    return all(maze.height > each.height for each in right) or all(maze.width > each.width for each in right)


def _is_detour(trial: Trial) -> bool:
    """All routes between two tiles of a grid differ in length by an even number."""
    return trial.excess is not None and trial.excess > 0 and trial.excess % 2 == 0


def _is_transposed(trial: Trial) -> bool:
    """The route can be walked once its tiles are read as (column, row), or its moves are."""
    maze, tiles = trial.maze, trial.answer.tiles
    if trial.answer.kind is not AnswerKind.BAD_ROUTE:
        return False
    top, left = maze.start
    turned = tuple((top + column - left, left + row - top) for row, column in tiles)
    flipped = tuple((column, row) for row, column in tiles)
    # S is put in front of a list that begins beside it, which a flipped list can do by chance.
    readings = [turned, *(from_start(maze, each) for each in (flipped, flipped[1:]) if each)]
    return not all(route_fault(maze, reading) for reading in readings)


def _sign_of_swapping(program: Program, finished: list[Trial], wrong: list[Trial]) -> Sign | None:
    squares = [trial for trial in finished if trial.maze.width == trial.maze.height]

    def right_when_square(trial: Trial) -> bool:
        return program.attempt(mazes.made_square(trial.maze)).right

    if len(wrong) < SEVERAL:
        return None
    if program.style is Style.DIGITS:  # Its mazes can't be made square, nor their ends moved.
        is_shape = all(trial.right for trial in squares) and 3 * len(wrong) >= 2 * (
            len(finished) - len(squares)
        )
        return (lambda trial: True) if is_shape else None
    if all(trial.right for trial in squares):
        return right_when_square if all(map(right_when_square, wrong[:3])) else None
    often_wrong = 3 * sum(not trial.right for trial in squares) >= len(squares)
    if often_wrong and all(program.attempt(maze).right for maze in mazes.mazes_with_ends_on_the_diagonal()):
        return lambda trial: any(row != column for row, column in (trial.maze.start, *trial.maze.goals))
    return None


def _steps_diagonally(trial: Trial) -> bool:
    steps = [(abs(a[0] - b[0]), abs(a[1] - b[1])) for a, b in pairwise(trial.answer.tiles)]
    is_whole = trial.answer.tiles[-1:] == trial.maze.goals and len(steps) <= (shortest(trial.maze) or 0)
    return is_whole and (1, 1) in steps and max(map(max, steps)) == 1


def _steps_into_a_wall(trial: Trial) -> bool:
    """The route would do if there were no walls."""
    maze, tiles = trial.maze, trial.answer.tiles
    cleared = replace(maze, rows=tuple(row.replace(WALL, FLOOR) for row in maze.rows))
    return trial.answer.kind is AnswerKind.BAD_ROUTE and not route_fault(cleared, tiles)
