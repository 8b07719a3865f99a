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
from typing import NamedTuple

from game.core.generate.dice import Dice
from game.core.generate.edition2.best_routes import BestRoutes
from game.core.generate.edition2.puzzles.grades import CHANCES, GRADES, MAX_SIZE_WITH_CAT, MIXED, MIXED_PIECES
from game.core.generate.edition2.puzzles.judging import Demands, Judge, Verdict
from game.core.generate.edition2.puzzles.layout import PuzzleBoard, PuzzleLayout
from game.core.maze import Maze
from game.core.progress import Report, Stage, no_progress
from game.core.tiles import DOORS, KEYS, MUD, PORTALS

PUZZLE_KINDS = tuple(GRADES)
MAX_IDLE_TRIES = 400  # changes without a gain, after which a layout is dropped
WORK = 800_000  # by `Judge`'s count; after this much, the best acceptable layout will do


@dataclass(frozen=True)
class PuzzlePlan:
    kind: str
    grade: int

    def build(self, dice: Dice, report: Report = no_progress) -> Maze:
        for _ in range(PUZZLE_KINDS.index(self.kind)):  # or one seed would give every kind the same walls
            dice.below(2)
        return _PuzzleSearch(partial(self._first_layout, dice), dice, report).run()

    def _first_layout(self, dice: Dice) -> tuple[PuzzleLayout, Demands]:
        grade, names = GRADES[self.kind][self.grade - 1], [self.kind]
        size, pieces = (grade.width, grade.height), grade.pieces
        if self.kind == MIXED:
            names = dice.shuffled(MIXED_PIECES)
            if self.grade == 5:  # the cat makes the hardest ones
                names.remove("chaser")
                names.insert(0, "chaser")
            count = 2 if self.grade < 4 else 3
            names = names[:count]
            pieces = "".join(MIXED_PIECES[name] for name in names)
        if "chaser" in names:
            size = min(size, MAX_SIZE_WITH_CAT)
        demands = Demands(tuple(names), CHANCES[self.grade], grade, reads_map=self.grade > 1)
        return PuzzleLayout.random(PuzzleBoard(*size, is_rink=self.kind == "ice"), pieces, dice), demands


class Candidate(NamedTuple):
    layout: PuzzleLayout
    verdict: Verdict
    demands: Demands


class _PuzzleSearch:
    def __init__(
        self, first_layout: Callable[[], tuple[PuzzleLayout, Demands]], dice: Dice, report: Report
    ) -> None:
        self._first_layout, self._dice, self._report = first_layout, dice, report
        self._judge = Judge()
        self._start_afresh()

    def run(self) -> Maze:
        best = None
        while self._judge.work < WORK:
            found = self._try_change()
            if found and (best is None or found.verdict.badness <= best.verdict.badness):
                best = found
                if best.verdict.badness == 1:
                    if maze := self._finished(best, settles=False):
                        return maze
                    best = None
        # Now any acceptable layout will do, so the aims that go beyond that are dropped.
        if best and (maze := self._finished(best, settles=True)):
            return maze
        self._take(self._layout, self._demands)
        while True:
            found = self._try_change()
            if found and (maze := self._finished(found, settles=True)):
                return maze

    def _start_afresh(self) -> None:
        self._take(*self._first_layout())

    def _take(self, layout: PuzzleLayout, demands: Demands) -> None:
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
        if old is None:
            focus = []
        elif old.ties and dice.below(3) == 0:
            focus = old.ties
        else:
            focus = old.route
        if not (changed := self._layout.changed(dice, focus)):
            return None
        new = self._judge(changed, self._demands, old.badness if old else math.inf)
        if old:
            if new is None or (new.badness, changed.mud) > (old.badness, self._layout.mud):
                return None
            if new.badness < old.badness * 0.9:
                self._tries_left = MAX_IDLE_TRIES
        self._layout, self._verdict = changed, new
        return Candidate(changed, new, self._demands) if new and new.is_acceptable else None

    def _finished(self, candidate: Candidate, settles: bool) -> Maze | None:
        """The puzzle, if it is still good enough when it is tidy. If not, the search goes on from there."""
        layout, verdict, demands = _tidied(candidate, self._judge)
        if verdict.badness == 1 or (settles and verdict.is_acceptable):
            best = BestRoutes(layout.maze())
            if best.count() == 1 and best.tiles_matter():
                return _relabelled(best.maze)
        self._take(layout, demands)
        return None


def _tidied(candidate: Candidate, judge: Judge) -> Candidate:
    """Without whatever the one shortest route does not depend on, unless it is a decoy that tempts."""
    layout, verdict, demands = candidate

    def try_instead(simpler: PuzzleLayout | None, is_decoy: bool = False) -> None:
        """A decoy goes only if the puzzle is as good without it."""
        nonlocal layout, verdict
        if simpler is None:
            return
        new = judge(simpler, demands)
        if new is None or new.route != verdict.route or new.ties:
            return
        is_harmless = new.badness <= verdict.badness if is_decoy else new.par == verdict.par
        if is_harmless:
            layout, verdict = simpler, new

    before = None
    while layout is not before:
        before = layout
        for number, (tile, symbol) in enumerate(layout.pieces[2:], 2):
            if tile and not (symbol in KEYS and symbol.upper() in layout.maze().specials):
                try_instead(layout.with_piece(number, 0, symbol), symbol == MUD and tile in verdict.route)
            is_still_there = layout.pieces[number][0] > 0
            if is_still_there and symbol in DOORS and tile not in verdict.route + verdict.rival_tiles:
                # The door was only a wall.
                try_instead(layout.with_piece(number, 0, symbol).with_wall_toggled(tile))
        if layout.board.is_rink:
            for rock in sorted(layout.walls):
                try_instead(layout.with_wall_toggled(rock), is_decoy=True)
    return Candidate(layout, verdict, demands)


def _relabelled(maze: Maze) -> Maze:
    """With its keys counted from a and its portals from 1, and none missing."""
    names: dict[str, str] = {}
    for symbols in (KEYS, PORTALS):
        names.update(zip((symbol for symbol in symbols if symbol in maze.specials), symbols, strict=False))
    table = str.maketrans(names | {old.upper(): new.upper() for old, new in names.items()})
    return Maze(tuple(row.translate(table) for row in maze.rows), maze.start, maze.goals)
