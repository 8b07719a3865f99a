"""The evidence for each cause: an experiment that undoes the mistake, or answers that match it.

Each function takes a `Case`. If the evidence is there, it returns the *sign* by which a failure shows
that cause. The table in diagnosis.py puts them in order.
"""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import cached_property
from itertools import pairwise
from typing import Any

from game.classroom import mazes, mistakes
from game.classroom.answers import TASKS, AnswerKind, Form, Style, from_start, route_fault
from game.classroom.mazes import Group, distance_apart, has_loops, is_small, is_walled, shortest
from game.classroom.mistakes import SEVERAL, FlawedSearch, matches
from game.classroom.program import Program, ProgramText, Trial, mazes_for
from game.core.tiles import FLOOR, WALL

MANY = 2 * SEVERAL
OFTEN, MOSTLY = 1 / 3, 2 / 3  # shares of the mazes
CONTESTS = Style.SCRIPT, Style.COMMAND

Sign = Callable[[Trial], bool]


class Case:
    """All that is known of a program that has failed. *Ordinary* mazes are walled, and have a route."""

    def __init__(self, program: Program, source: ProgramText, trials: list[Trial]) -> None:
        self.program, self.source, self.style = program, source, program.style
        trials = trials + self._walled_in(trials)
        self.failures = [trial for trial in trials if not trial.right]
        self.basic = mazes_for(self.style)[Group.WALLED]
        if not any(trial.maze == self.basic[0] for trial in trials):  # They don't count, but are evidence.
            trials = program.attempt_each(self.basic) + trials
        self.trials = trials
        self.ordinary = [trial for trial in trials if self.is_ordinary(trial)]
        self.small = [trial for trial in self.ordinary if is_small(trial.maze)]
        self.finished = [trial for trial in self.ordinary if not trial.cut_short]
        self.small_finished = [trial for trial in self.small if not trial.cut_short]
        self.wrong = [trial for trial in self.finished if not trial.right]
        self.knows_the_basics = all(trial.right for trial in self.small)
        # Where there is only one route, even a stack finds the shortest, so only the count can be at fault.
        self.excess_on_one_route = {trial.excess for trial in self.finished if not has_loops(trial.maze)}

    def _walled_in(self, trials: list[Trial]) -> list[Trial]:
        """Failures with no outer wall, tried again with one, to see if the edge is really what matters."""
        failed = [trial for trial in trials if not trial.right]
        if self.style is Style.DIGITS or any(
            self.is_ordinary(each) and is_small(each.maze) for each in failed
        ):
            return []
        edged = [trial.maze for trial in failed if not is_walled(trial.maze) and shortest(trial.maze)]
        return self.program.attempt_each([mazes.with_outer_wall(maze) for maze in edged])

    def is_ordinary(self, trial: Trial) -> bool:
        return self.program.is_ordinary(trial.maze)

    def is_finished(self, trial: Trial) -> bool:
        return self.is_ordinary(trial) and not trial.cut_short

    def is_any(self, trial: Trial) -> bool:
        return True

    @cached_property
    def shared_table(self) -> tuple[int, Form] | None:
        """The line of a `[row] * height` whose mending changes the answers, and the mended program."""
        for line, mended in [] if self.knows_the_basics else self.source.with_separate_rows():
            changed = replace(self.program.form, source=mended)
            pairs = zip(self.ordinary, self.program.attempt_each(self.basic, form=changed), strict=False)
            differing = sum(
                (a.answer.kind, a.answer.moves) != (b.answer.kind, b.answer.moves) for a, b in pairs
            )
            if differing >= min(SEVERAL, len(self.ordinary)):
                return line, changed
        return None


def every_failure(trial: Trial) -> bool:
    return True


# Whether the program was written for the style that it was tried in.


def finds_its_way(trials: Iterable[Trial]) -> bool:
    """It is right, or right backwards, on several mazes whose walls force a detour. That is not chance."""

    def is_found(trial: Trial) -> bool:
        maze, back = trial.maze, trial.answer.tiles[::-1]
        return trial.right or (len(back) - 1 == shortest(maze) and not route_fault(maze, back))

    detours = (t for t in trials if (shortest(t.maze) or 0) > distance_apart(t.maze.start, t.maze.goals[0]))
    return sum(map(is_found, detours)) >= SEVERAL


def always(case: Case) -> bool:
    return True


def never(case: Case) -> bool:
    return False


def has_no_other_symbols(case: Case) -> bool:
    """A right program for a task with other symbols walks through our walls too."""
    if TASKS[case.style].is_called or (case.program.command and case.style is not Style.COMMAND):
        return False
    return case.source.symbols() <= set("01" if case.style is Style.DIGITS else "#.SG")


def looks_for_the_ends(case: Case) -> bool:
    """Many tasks go from corner to corner."""
    return case.style is not Style.MARKED or case.source.mentions("SG")


# Experiments. Each undoes one mistake, in the input or in the program.


def _is_right_as(case: Case, changed: Form) -> Sign:
    return lambda trial: case.program.attempt(trial.maze, form=changed).right


def _cured_by(case: Case, *experiments: dict[str, Any]) -> Sign | None:
    def cures(changed: Form) -> bool:
        """A longer route is let pass, since a stack may be a second mistake."""
        right = 0
        for maze in case.basic:
            trial = case.program.attempt(maze, form=changed)
            if not (trial.right or (_is_detour(trial) and has_loops(maze))):
                return False
            right += trial.right
        return right >= SEVERAL + sum(trial.right for trial in case.ordinary if trial.maze in case.basic)

    for changes in () if case.knows_the_basics else experiments:
        if cures(changed := replace(case.program.form, **changes)):
            return _is_right_as(case, changed)
    return None


def right_with_separate_rows(case: Case) -> Sign | None:
    return _is_right_as(case, case.shared_table[1]) if case.shared_table else None


def changed_by_separate_rows(case: Case) -> Sign | None:
    return every_failure if case.shared_table else None


def right_from_zero(case: Case) -> Sign | None:
    if case.style not in CONTESTS:
        return None
    return _cured_by(case, *({"origins": origins} for origins in ((0, 0), (0, 1), (1, 0))))


def right_column_first(case: Case) -> Sign | None:
    ends: dict[str, Any] = {"column_first": True}
    if case.style in CONTESTS:
        return _cured_by(case, ends, ends | {"width_first": True}, ends | {"origins": (0, 0)})
    return _cured_by(case, ends) if case.style is Style.ENDS else None


def right_if_goal_is_floor(case: Case) -> Sign | None:
    return _cured_by(case, {"goal_is_floor": True}) if TASKS[case.style].is_called else None


def right_with_text_for_tiles(case: Case) -> Sign | None:
    ignores_walls = matches(mistakes.ignoring_walls, case.small) or any(map(_steps_into_a_wall, case.small))
    if ignores_walls or not TASKS[case.style].is_called:
        return None
    return _cured_by(case, {"drawn": "#."}, {"drawn": "10"})


# Answers that are those of a search which makes the mistake.


def _like(case: Case, models: Iterable[FlawedSearch], offsets: tuple[int, ...] = (0, 1)) -> Sign | None:
    for model in models:
        if matches(model, case.small_finished, offsets):
            return lambda trial: model(trial.maze) not in (None, shortest(trial.maze))
    return None


def like_shared_rows(case: Case) -> Sign | None:
    if case.knows_the_basics or not case.source.with_separate_rows():
        return None
    return every_failure if any(matches(model, case.small) for model in mistakes.sharing_rows()) else None


def like_no_walls(case: Case) -> Sign | None:
    return _like(case, [mistakes.ignoring_walls])


def like_fewer_steps(case: Case) -> Sign | None:
    return _like(case, mistakes.with_fewer_steps())


def like_diagonal_steps(case: Case) -> Sign | None:
    return _like(case, mistakes.with_diagonal_steps())


def like_a_count_of_tiles(case: Case) -> Sign | None:
    return _like(case, mistakes.counting_tiles(), offsets=(0, -1, 1, -2))


def like_wrapping(case: Case) -> Sign | None:
    return _like(case, [mistakes.wrapping]) if case.style is Style.DIGITS else None


def like_a_fixed_start(case: Case) -> Sign | None:
    return None if case.style is Style.DIGITS else _like(case, mistakes.with_fixed_start())


def like_a_fixed_goal(case: Case) -> Sign | None:
    return None if case.style is Style.DIGITS else _like(case, mistakes.with_fixed_goal())


def like_a_start_in_a_corner(case: Case) -> Sign | None:
    """In a walled maze a corner is a wall, so a search from there shows itself only on the others."""
    edged = [trial for trial in case.trials if not is_walled(trial.maze) and shortest(trial.maze)]
    if case.style is not Style.DIGITS and any(matches(each, edged) for each in mistakes.with_fixed_start()):
        return every_failure
    return None


# Patterns in the wrong answers.


def always_one_out(case: Case) -> Sign | None:
    is_never_right = len(case.wrong) == len(case.finished) >= SEVERAL
    if is_never_right and case.excess_on_one_route in ({1}, {-1}):
        return lambda trial: trial.excess in case.excess_on_one_route
    return None


def routes_transposed(case: Case) -> Sign | None:
    return _is_transposed if len(case.wrong) >= SEVERAL and all(map(_is_transposed, case.wrong)) else None


def routes_cut_corners(case: Case) -> Sign | None:
    return _steps_diagonally if sum(map(_steps_diagonally, case.wrong)) >= SEVERAL else None


def routes_cross_walls(case: Case) -> Sign | None:
    return _steps_into_a_wall if sum(map(_steps_into_a_wall, case.wrong)) >= SEVERAL else None


def only_detours(case: Case) -> Sign | None:
    if case.excess_on_one_route == {0} and len(case.wrong) > 1 and all(map(_is_detour, case.wrong)):
        return _is_detour
    return None


def right_only_when_symmetric(case: Case) -> Sign | None:
    """On square mazes, or else on those whose ends lie on the diagonal."""
    program, wrong = case.program, case.wrong
    squares = [trial for trial in case.finished if trial.maze.width == trial.maze.height]
    wrong_squares = sum(not trial.right for trial in squares)

    def right_when_square(trial: Trial) -> bool:
        return program.attempt(mazes.made_square(trial.maze)).right

    if len(wrong) < SEVERAL:
        return None
    if case.style is Style.DIGITS:  # Its mazes can't be made square, nor their ends moved.
        is_shape = not wrong_squares and len(wrong) >= MOSTLY * (len(case.finished) - len(squares))
        return every_failure if is_shape else None
    if not wrong_squares:
        return right_when_square if all(map(right_when_square, wrong[:SEVERAL])) else None
    on_the_diagonal = map(program.attempt, mazes.mazes_with_ends_on_the_diagonal())
    if wrong_squares >= OFTEN * len(squares) and all(trial.right for trial in on_the_diagonal):
        return lambda trial: any(row != column for row, column in (trial.maze.start, *trial.maze.goals))
    return None


def wrong_only_when_larger(case: Case) -> Sign | None:
    is_often_right = sum(trial.right for trial in case.small_finished) >= MANY
    if is_often_right and all(is_larger(trial, case.small_finished) for trial in case.wrong):
        return every_failure
    return None


def wrong_only_without_a_route(case: Case) -> Sign | None:
    def lacks_only_a_route(trial: Trial) -> bool:
        if shortest(trial.maze) is not None:
            return False
        if is_walled(trial.maze) or case.style is Style.DIGITS:
            return True
        return not case.program.attempt(mazes.with_outer_wall(trial.maze)).right

    return lacks_only_a_route if case.knows_the_basics else None


def wrong_only_without_an_outer_wall(case: Case) -> Sign | None:
    if case.knows_the_basics and case.style is not Style.DIGITS:
        return lambda trial: not (is_walled(trial.maze) or trial.cut_short)
    return None


# What one answer shows by itself.


def a_broken_route(case: Case) -> Sign:
    return lambda trial: trial.answer.kind is AnswerKind.BAD_ROUTE


def an_error(case: Case) -> Sign:
    return lambda trial: trial.answer.kind is AnswerKind.ERROR


def a_limit(case: Case) -> Sign:
    return lambda trial: trial.cut_short


def nothing(case: Case) -> Sign:
    return every_failure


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


def _steps_diagonally(trial: Trial) -> bool:
    steps = [(abs(a[0] - b[0]), abs(a[1] - b[1])) for a, b in pairwise(trial.answer.tiles)]
    is_whole = trial.answer.tiles[-1:] == trial.maze.goals and len(steps) <= (shortest(trial.maze) or 0)
    return is_whole and (1, 1) in steps and max(map(max, steps)) == 1


def _steps_into_a_wall(trial: Trial) -> bool:
    """The route would do if there were no walls."""
    maze, tiles = trial.maze, trial.answer.tiles
    cleared = replace(maze, rows=tuple(row.replace(WALL, FLOOR) for row in maze.rows))
    return trial.answer.kind is AnswerKind.BAD_ROUTE and not route_fault(cleared, tiles)


def is_larger(failure: Trial, trials: list[Trial]) -> bool:
    """Whether its maze is higher or wider than every small one that the program got right."""
    right = [trial.maze for trial in trials if trial.right and is_small(trial.maze) and shortest(trial.maze)]
    maze = failure.maze
    return all(maze.height > each.height for each in right) or all(maze.width > each.width for each in right)
