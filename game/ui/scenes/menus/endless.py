"""Choosing a kind and a grade of puzzle, to be made on the spot."""

from collections import Counter
from collections.abc import Sequence
from functools import partial

from pygame import Rect

from game.core.generate.edition2.puzzles.grades import CHANCES, MIXED
from game.core.generate.edition2.puzzles.plan import PUZZLE_KINDS, PuzzlePlan
from game.core.generate.recipe import GENERATED_PUZZLE
from game.core.tiles import KINDS
from game.i18n.phrases import PUZZLE_NAMES
from game.i18n.translations import _
from game.ui.art import sprites, tiles
from game.ui.canvas import Canvas
from game.ui.mazes import fresh_maker
from game.ui.scene import Scene
from game.ui.scenes.play.starting import start
from game.ui.theme import LARGE, SMALL
from game.ui.widgets import Card, Widget, cells, centred

NAME_WIDTH, ROW_HEIGHT = 250, 58
PLANS = {f"{kind} {grade}": PuzzlePlan(kind, grade) for kind in PUZZLE_KINDS for grade in CHANCES}


class Endless(Scene):
    """A table with a row for each kind and a button for each grade."""

    def enter(self) -> None:
        records = self.app.runs.of_level(GENERATED_PUZZLE)
        self._pars = Counter(
            name for name, _code in {(r.origin.name, r.origin.code) for r in records if r.stars == 3}
        )
        self.focus = self.focus or next(iter(PLANS))

    def update(self, seconds: float) -> None:
        plan = PLANS.get(self.focus)
        self.app.prefetcher.prepare({plan: fresh_maker(plan)} if plan else {})

    def _rows(self, canvas: Canvas) -> list[Rect]:
        return cells(
            centred(canvas.content, 760, ROW_HEIGHT * len(PUZZLE_KINDS)), 1, len(PUZZLE_KINDS), gap=6
        )

    def widgets(self, canvas: Canvas) -> Sequence[Widget]:
        strips = [
            Rect(row.left + NAME_WIDTH, row.top, row.width - NAME_WIDTH, row.height)
            for row in self._rows(canvas)
        ]
        rects = [rect for strip in strips for rect in cells(strip, len(CHANCES), 1, gap=6)]
        cards = [
            Card(name, partial(self._play, plan), partial(self._face, name), rect=rect)
            for (name, plan), rect in zip(PLANS.items(), rects, strict=True)
        ]
        return [*cards, *self.footer(canvas, self.back_button())]

    def _play(self, plan: PuzzlePlan) -> None:
        start(self.app, self.app.prefetcher.take(plan, fresh_maker(plan)))

    def _face(self, name: str, canvas: Canvas, rect: Rect) -> None:
        pars, grade = self._pars[name], str(PLANS[name].grade)
        x = rect.centerx - 22 if pars else rect.centerx
        canvas.text(grade, (x, rect.centery), LARGE, anchor="center", bold=True)
        if pars:
            canvas.stamp(
                sprites.star(canvas.px(14), canvas.theme.star, True), (rect.centerx + 2, rect.centery)
            )
            canvas.text(str(min(pars, 999)), (rect.centerx + 12, rect.centery), SMALL, canvas.theme.muted)

    def status(self) -> str:
        plan = PLANS.get(self.focus)
        rules = {kind.id: _(kind.rule) for kind in KINDS} | {MIXED: _("Two or three kinds of tile at once.")}
        return rules[plan.kind] if plan else ""

    def paint(self, canvas: Canvas) -> None:
        self.heading(canvas, _("Endless puzzles"), _("Choose a grade"))
        for kind, row in zip(PUZZLE_KINDS, self._rows(canvas), strict=True):
            symbols = tiles.samples_of(kind)
            for number, symbol in enumerate(symbols):
                shift = 14 * (number - (len(symbols) - 1) / 2)
                icon = tiles.icon(canvas.theme, canvas.px(34 if len(symbols) == 1 else 24), symbol)
                canvas.stamp(icon, (row.left + 22 + shift, row.centery + shift))
            canvas.text(_(PUZZLE_NAMES[kind]), (row.left + 56, row.centery), bold=True, width=NAME_WIDTH - 64)
