"""Finds the cause of a program's failures. One is named only if its answers or an experiment show it."""

from collections.abc import Callable, Iterator
from enum import Enum, StrEnum, auto
from typing import NamedTuple

from game.classroom import evidence
from game.classroom.evidence import Case, Sign
from game.classroom.mazes import is_small, is_walled
from game.classroom.mistakes import shrink
from game.classroom.program import Program, ProgramText, Trial
from game.core.maze import Maze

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
    UNKNOWN_STYLE = "unknown-style"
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


class Suspect(NamedTuple):
    cause: Cause
    find_sign: Callable[[Case], Sign | None]
    among: Callable[[Case, Trial], bool] = Case.is_finished  # the failures that it can explain
    shows_style: Callable[[Case], bool] = evidence.always  # that the program was written for this style
    clue: Clue | None = None


# The first that has evidence is reported, so a fault on walled mazes with a route comes before any other.
SUSPECTS = (
    Suspect(Cause.SHARED_ROWS, evidence.right_with_separate_rows, Case.is_ordinary),
    Suspect(Cause.SHARED_ROWS, evidence.like_shared_rows, Case.is_ordinary),
    Suspect(Cause.SHARED_ROWS, evidence.changed_by_separate_rows, Case.is_ordinary, evidence.never),
    Suspect(Cause.FROM_ONE, evidence.right_from_zero, Case.is_ordinary),
    Suspect(Cause.SWAPPED, evidence.right_column_first, Case.is_ordinary),
    Suspect(Cause.OTHER, evidence.right_if_goal_is_floor, Case.is_ordinary, clue=Clue.AVOIDS_GOAL),
    Suspect(
        Cause.OTHER, evidence.right_with_text_for_tiles, Case.is_ordinary, evidence.never, Clue.OTHER_SYMBOLS
    ),
    Suspect(Cause.OFF_BY_ONE, evidence.always_one_out),
    Suspect(Cause.SWAPPED, evidence.routes_transposed),
    Suspect(Cause.DIAGONAL, evidence.routes_cut_corners),
    Suspect(Cause.WALLS, evidence.routes_cross_walls, shows_style=evidence.has_no_other_symbols),
    Suspect(Cause.WALLS, evidence.like_no_walls, shows_style=evidence.has_no_other_symbols),
    Suspect(Cause.OTHER, evidence.like_fewer_steps, clue=Clue.FEWER_STEPS),
    Suspect(Cause.DIAGONAL, evidence.like_diagonal_steps),
    Suspect(Cause.COUNTS_TILES, evidence.like_a_count_of_tiles),
    Suspect(Cause.WRAPS, evidence.like_wrapping),
    Suspect(Cause.FIXED_START, evidence.like_a_fixed_start, shows_style=evidence.looks_for_the_ends),
    Suspect(Cause.OTHER, evidence.like_a_fixed_goal, shows_style=evidence.never, clue=Clue.FIXED_GOAL),
    Suspect(Cause.FIXED_START, evidence.like_a_start_in_a_corner, shows_style=evidence.looks_for_the_ends),
    Suspect(Cause.STACK, evidence.only_detours),
    Suspect(Cause.SWAPPED, evidence.right_only_when_symmetric),
    Suspect(Cause.SIZE, evidence.wrong_only_when_larger),
    Suspect(Cause.BAD_ROUTE, evidence.a_broken_route, shows_style=evidence.never),
    Suspect(Cause.CRASH, evidence.an_error, shows_style=evidence.never),
    Suspect(Cause.OTHER, evidence.nothing, shows_style=evidence.never),
    Suspect(Cause.SLOW, evidence.a_limit, Case.is_ordinary, evidence.never),
    Suspect(Cause.NO_ROUTE, evidence.wrong_only_without_a_route, Case.is_any),
    Suspect(Cause.WRAPS, evidence.wrong_only_without_an_outer_wall, Case.is_any),
    Suspect(Cause.SLOW, evidence.a_limit, Case.is_any, evidence.never),
    Suspect(Cause.CRASH, evidence.an_error, Case.is_any, evidence.never),
    Suspect(Cause.OTHER, evidence.nothing, Case.is_any, evidence.never),
)


def diagnose(program: Program, source: ProgramText, trials: list[Trial], is_certain: bool) -> Finding | None:
    """None if the style is only a guess, and nothing shows that the program was written for it."""
    case = Case(program, source, trials)
    suspect, sign, failure = next(_with_evidence(case))
    if not (is_certain or suspect.shows_style(case) or evidence.finds_its_way(case.trials)):
        return None
    failure = shrink(
        _as_recursion(program, failure),
        program.attempt,
        lambda trial: suspect.among(case, trial) and sign(trial),
        program.accepts,
    )
    cause = suspect.cause
    if cause is Cause.SIZE and not evidence.is_larger(failure, case.trials):
        cause = Cause.CRASH if failure.answer.error else Cause.OTHER
    table = case.shared_table if cause is Cause.SHARED_ROWS else None
    return Finding(cause, failure, clue=suspect.clue, line=table[0] if table else None)


def _with_evidence(case: Case) -> Iterator[tuple[Suspect, Sign, Trial]]:
    for suspect in SUSPECTS:
        failures = sorted((each for each in case.failures if suspect.among(case, each)), key=_simplest_first)
        if failures and (sign := suspect.find_sign(case)) and (failure := next(filter(sign, failures), None)):
            yield suspect, sign, failure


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
