"""Making a puzzle of a kind and a grade.

A random layout is changed one tile at a time, and a change is kept unless it takes the layout further from
what the grade demands. A layout that stops getting better is dropped for a new one. When one meets every
aim, or enough work has been done, whatever changes nothing in the best one is cleared away.

A seed names a puzzle for ever, so neither the numbers here nor the order of the dice's rolls may change.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from game.core.errors import MeiroError
from game.core.generate.dice import Dice
from game.core.generate.edition2.best_routes import BestRoutes
from game.core.generate.edition2.puzzles.grades import CHANCES, GRADES, MAX_SIZE_WITH_CAT, MIXED, MIXED_PIECES
from game.core.generate.edition2.puzzles.judging import Demands, Judge
from game.core.generate.edition2.puzzles.layout import Board, Layout
from game.core.generate.edition2.puzzles.tidying import Candidate, relabelled, tidied
from game.core.maze import Maze
from game.core.progress import Report, Stage, no_progress

PUZZLE_KINDS = tuple(GRADES)
MAX_IDLE_TRIES = 400  # changes without a gain, after which a layout is dropped
WORK = 800_000  # by `Judge`'s count; after this much, the best acceptable layout will do


@dataclass(frozen=True)
class PuzzlePlan:
    kind: str
    grade: int

    def __post_init__(self) -> None:
        if self.kind not in PUZZLE_KINDS:
            names = ", ".join(PUZZLE_KINDS)
            raise MeiroError("unknown puzzle {name!r}: choose from {names}", name=self.kind, names=names)
        if self.grade not in CHANCES:
            raise MeiroError("the grade must be from 1 to 5")

    def build(self, dice: Dice, report: Report = no_progress) -> Maze:
        for _ in range(PUZZLE_KINDS.index(self.kind)):  # or one seed would give every kind the same walls
            dice.below(2)
        return _PuzzleSearch(partial(self._first_layout, dice), dice, report).run()

    def _first_layout(self, dice: Dice) -> tuple[Layout, Demands]:
        grade, names = GRADES[self.kind][self.grade - 1], [self.kind]
        size, pieces = (grade.width, grade.height), grade.pieces
        if self.kind == MIXED:
            names = dice.shuffled(MIXED_PIECES)
            names.sort(
                key=lambda name: self.grade == 5 and name != "chaser"
            )  # the cat makes the hardest ones
            del names[2 if self.grade < 4 else 3 :]
            pieces = "".join(MIXED_PIECES[name] for name in names)
        if "chaser" in names:
            size = min(size, MAX_SIZE_WITH_CAT)
        demands = Demands(tuple(names), CHANCES[self.grade], grade, reads_map=self.grade > 1)
        return Layout.random(Board(*size, is_rink=self.kind == "ice"), pieces, dice), demands


class _PuzzleSearch:
    def __init__(
        self, first_layout: Callable[[], tuple[Layout, Demands]], dice: Dice, report: Report
    ) -> None:
        self._first_layout, self._dice, self._report = first_layout, dice, report
        self._judge = Judge()
        self._start_afresh()

    def run(self) -> Maze:
        best = None
        while self._judge.work < WORK:
            if (found := self._try_change()) and not (best and best.verdict.badness < found.verdict.badness):
                best = found
                if best.verdict.badness == 1:
                    if maze := self._finished(best, settles=False):
                        return maze
                    best = None
        # Now any acceptable layout will do, so the aims that go beyond that are dropped.
        if best and (maze := self._finished(best, settles=True)):
            return maze
        self._take(self._layout, self._demands)
        while not ((found := self._try_change()) and (maze := self._finished(found, settles=True))):
            pass
        return maze

    def _start_afresh(self) -> None:
        self._take(*self._first_layout())

    def _take(self, layout: Layout, demands: Demands) -> None:
        if self._judge.work >= WORK:
            demands = replace(demands, grade=demands.grade._replace(max_chance=demands.band[1], rivals=0))
        self._layout, self._demands, self._tries_left = layout, demands, MAX_IDLE_TRIES
        self._verdict = self._judge(layout, demands)

    def _try_change(self) -> Candidate | None:
        """Keep one random change unless it makes things worse. Gives the result if that is acceptable."""
        self._report(Stage.BUILDING, min(1, self._judge.work / WORK))
        self._tries_left -= 1
        if not self._tries_left:
            self._start_afresh()
        old, dice = self._verdict, self._dice
        focus = (old.ties if old.ties and dice.below(3) == 0 else old.route) if old else []
        if not (changed := self._layout.changed(dice, focus)):
            return None
        new = self._judge(changed, self._demands, old.badness if old else math.inf)
        if old and not (new and (new.badness, changed.mud) <= (old.badness, self._layout.mud)):
            return None
        if old and new and new.badness < old.badness * 0.9:
            self._tries_left = MAX_IDLE_TRIES
        self._layout, self._verdict = changed, new
        return Candidate(changed, new, self._demands) if new and new.is_acceptable else None

    def _finished(self, candidate: Candidate, settles: bool) -> Maze | None:
        """The puzzle, if it is still good enough when it is tidy. If not, the search goes on from there."""
        layout, verdict, demands = tidied(candidate, self._judge)
        if verdict.badness == 1 or (settles and verdict.is_acceptable):
            best = BestRoutes(layout.maze())
            if best.count() == 1 and best.tiles_matter():
                return relabelled(best.maze)
        self._take(layout, demands)
        return None
