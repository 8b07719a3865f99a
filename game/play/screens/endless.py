"""Choosing a kind and a grade of puzzle from the library."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import partial

from pygame import Rect

from game.core import codes
from game.core.generate.edition2.layouts import MIXED
from game.core.generate.library import GRADES, LIBRARY_KINDS, PUZZLES_PER_GRADE
from game.core.generate.recipe import LIBRARY_EDITION, Puzzle, Recipe
from game.core.messages import MeiroError
from game.core.tiles import KINDS
from game.i18n.phrases import PUZZLE_NAMES
from game.i18n.translations import _
from game.play.dealing import fresh_maker
from game.play.screens.starting import start
from game.storage.runs import Record
from game.ui.art import sprites, tiles
from game.ui.canvas import Canvas
from game.ui.scene import Scene
from game.ui.theme import LARGE, SMALL
from game.ui.widgets import Card, Widget, cells, centred

NAME_WIDTH, ROW_HEIGHT = 250, 80
PLANS = {f"{kind} {grade}": Puzzle(kind, grade) for kind in LIBRARY_KINDS for grade in GRADES}


class Endless(Scene):
    """A table with a row for each kind and a button for each grade."""

    def enter(self) -> None:
        records = [each for each in self.app.runs.finished() if each.origin.edition == LIBRARY_EDITION]
        self._solved = _puzzles_of(record for record in records if not record.hinted)
        self._at_par = _puzzles_of(record for record in records if record.stars == 3)
        self.focus = self.focus or next(iter(PLANS))

    def _rows(self, canvas: Canvas) -> list[Rect]:
        return cells(
            centred(canvas.content, 760, ROW_HEIGHT * len(LIBRARY_KINDS)), 1, len(LIBRARY_KINDS), gap=6
        )

    def widgets(self, canvas: Canvas) -> Sequence[Widget]:
        strips = [
            Rect(row.left + NAME_WIDTH, row.top, row.width - NAME_WIDTH, row.height)
            for row in self._rows(canvas)
        ]
        rects = [rect for strip in strips for rect in cells(strip, len(GRADES), 1, gap=6)]
        cards = [
            Card(name, partial(self._play, plan), partial(self._face, plan), rect=rect)
            for (name, plan), rect in zip(PLANS.items(), rects, strict=True)
        ]
        return [*cards, *self.footer(canvas, self.back_button())]

    def _play(self, plan: Puzzle) -> None:
        start(self.app, fresh_maker(self.app.database, plan))

    def _face(self, plan: Puzzle, canvas: Canvas, rect: Rect) -> None:
        theme, upper, pars = canvas.theme, rect.centery - 11, len(self._at_par[plan])
        x = rect.centerx - 22 if pars else rect.centerx
        canvas.text(str(plan.grade), (x, upper), LARGE, anchor="center", bold=True)
        if pars:
            canvas.stamp(sprites.star(canvas.px(14), theme.star, True), (rect.centerx + 2, upper))
            canvas.text(str(pars), (rect.centerx + 12, upper), SMALL, theme.muted)
        solved = f"{len(self._solved[plan])}/{PUZZLES_PER_GRADE}"
        canvas.text(solved, (rect.centerx, rect.centery + 15), SMALL, theme.muted, anchor="center")

    def status(self) -> str:
        plan = PLANS.get(self.focus)
        rules = {kind.id: _(kind.rule) for kind in KINDS} | {MIXED: _("Two or three kinds of tile at once.")}
        return rules[plan.kind] if plan else ""

    def progress_text(self, plan: Puzzle) -> str:
        return _("{solved} of {all} solved, {pars} at par").format(
            solved=len(self._solved[plan]), all=PUZZLES_PER_GRADE, pars=len(self._at_par[plan])
        )

    def paint(self, canvas: Canvas) -> None:
        plan = PLANS.get(self.focus)
        self.heading(canvas, _("Endless puzzles"), self.progress_text(plan) if plan else _("Choose a grade"))
        for kind, row in zip(LIBRARY_KINDS, self._rows(canvas), strict=True):
            symbols = tiles.samples_of(kind)
            for number, symbol in enumerate(symbols):
                shift = 14 * (number - (len(symbols) - 1) / 2)
                icon = tiles.icon(canvas.theme, canvas.px(34 if len(symbols) == 1 else 24), symbol)
                canvas.stamp(icon, (row.left + 22 + shift, row.centery + shift))
            canvas.text(_(PUZZLE_NAMES[kind]), (row.left + 56, row.centery), bold=True, width=NAME_WIDTH - 64)


def _puzzles_of(records: Iterable[Record]) -> defaultdict[Puzzle, set[int]]:
    """The numbers of the puzzles that these runs were on. A mirror image counts as its puzzle."""
    puzzles = defaultdict(set)
    for record in records:
        with suppress(MeiroError):  # a stored code may be spoilt
            recipe = codes.decode(record.origin.code or "")
            if isinstance(recipe, Recipe) and isinstance(recipe.kind, Puzzle):
                puzzles[recipe.kind].add(recipe.seed % PUZZLES_PER_GRADE)
    return puzzles
