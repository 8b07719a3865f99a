"""Making a puzzle of a kind and a grade.

A random layout is changed one tile at a time, and a change is kept unless it takes the layout further from
what the grade demands. Once the demands are met, whatever changes nothing is cleared away. A layout that
stops getting better is dropped for a new one.

A seed names a puzzle for ever, so neither the numbers here nor the order of the dice's rolls may change.
"""

from dataclasses import dataclass
from itertools import count

from game.core.errors import MeiroError
from game.core.generate.dice import Dice
from game.core.generate.puzzles.grades import CHANCES, GRADES, MAX_SIZE_WITH_CAT, MIXED, MIXED_PIECES
from game.core.generate.puzzles.judging import Demands, Verdict, judge
from game.core.generate.puzzles.layout import Board, Layout
from game.core.generate.relevance import tiles_matter
from game.core.maze import Maze
from game.core.progress import Report, Stage, no_progress
from game.core.search.guide import Guide
from game.core.tiles import KEYS, KINDS

PUZZLE_KINDS = tuple(GRADES)
MAX_IDLE_TRIES = 400  # changes without a gain, after which a layout is dropped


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
        layouts = (self._first_layout(dice, dropped) for dropped in count())
        return next(filter(None, (_improve(layout, demands, dice, report) for layout, demands in layouts)))

    def _first_layout(self, dice: Dice, dropped: int) -> tuple[Layout, Demands]:
        """Each dropped layout eases the demand, within the grade's band, so that nobody waits long."""
        width, height, pieces, steps, max_chance = GRADES[self.kind][self.grade - 1]
        names = [self.kind]
        if self.kind == MIXED:
            names = dice.shuffled(MIXED_PIECES)[: 2 if self.grade < 4 else 3]
            pieces = "".join(MIXED_PIECES[name] for name in names)
        if "chaser" in names:
            width, height = min((width, height), MAX_SIZE_WITH_CAT)
        least, most = CHANCES[self.grade]
        chance = least, min(most, max_chance * 10 ** min(dropped, 9))
        demands = Demands(tuple(kind for kind in KINDS if kind.id in names), chance, steps, self.grade > 1)
        return Layout.random(Board(width, height, is_rink=self.kind == "ice"), pieces, dice), demands


def _improve(layout: Layout, demands: Demands, dice: Dice, report: Report) -> Maze | None:
    verdict, tries_left = judge(layout, demands), MAX_IDLE_TRIES
    while tries_left := tries_left - 1:
        report(Stage.BUILDING, 0)
        focus = (verdict.ties if verdict.ties and dice.below(3) == 0 else verdict.route) if verdict else []
        changed = layout.changed(dice, focus)
        new = judge(changed, demands) if changed else None
        if changed and not verdict:
            layout, verdict = changed, new
        elif changed and new and verdict and (new.badness, changed.mud) <= (verdict.badness, layout.mud):
            if new.badness == 1:
                changed, new = _tidied(changed, new, demands)
                guide = Guide(changed.maze())
                if new.badness == 1 and guide.count_routes() == 1 and tiles_matter(guide):
                    return guide.maze
            elif new.badness < verdict.badness * 0.8:
                tries_left = MAX_IDLE_TRIES
            layout, verdict = changed, new
    return None


def _tidied(layout: Layout, verdict: Verdict, demands: Demands) -> tuple[Layout, Verdict]:
    """Take away each piece on which neither par nor its one route depends.

    A key stays as long as its door does, and a rock stays if it tempts the simulated player.
    """
    before = None
    while layout is not before:
        before = layout
        for number, (tile, symbol) in enumerate(layout.pieces[2:], 2):
            if tile and not (symbol in KEYS and symbol.upper() in layout.maze().specials):
                fewer = layout.with_piece(number, 0, symbol)
                if (new := judge(fewer, demands)) and (new.par, new.ties) == (verdict.par, []):
                    layout, verdict = fewer, new
        for rock in sorted(layout.walls) if layout.board.is_rink else ():
            cleared = layout.with_wall_toggled(rock)
            new = judge(cleared, demands) if cleared else None
            if cleared and new and (new.par, new.ties) == (verdict.par, []) and new.chance <= verdict.chance:
                layout, verdict = cleared, new
    return layout, verdict
