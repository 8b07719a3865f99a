"""The last tab of the puzzles: a kind and a grade of puzzle from the library."""

from collections import defaultdict
from collections.abc import Iterable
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
from game.ui.app import App
from game.ui.art import shapes, tiles
from game.ui.canvas import Canvas
from game.ui.layout import LARGE, SMALL
from game.ui.widgets import Card, cells

NAME_WIDTH = 250
PLANS = {f"{kind} {grade}": Puzzle(kind, grade) for kind in LIBRARY_KINDS for grade in GRADES}


class Endless:
    """A table with a row for each kind and a button for each grade."""

    def __init__(self, app: App) -> None:
        self.app = app
        records = [each for each in app.runs.finished() if each.origin.edition == LIBRARY_EDITION]
        self._solved = _puzzles_of(record for record in records if not record.hinted)
        self._at_par = _puzzles_of(record for record in records if record.stars == 3)

    def _rows(self, area: Rect) -> list[Rect]:
        return cells(area, 1, len(LIBRARY_KINDS), gap=6)

    def cards(self, canvas: Canvas, area: Rect) -> list[Card]:
        names = canvas.for_text(NAME_WIDTH)
        strips = [Rect(row.left + names, row.top, row.width - names, row.height) for row in self._rows(area)]
        rects = [rect for strip in strips for rect in cells(strip, len(GRADES), 1, gap=6)]
        return [
            Card(name, partial(self._play, plan), partial(self._face, plan), rect=rect)
            for (name, plan), rect in zip(PLANS.items(), rects, strict=True)
        ]

    def _play(self, plan: Puzzle) -> None:
        start(self.app, fresh_maker(self.app.database, plan))

    def _face(self, plan: Puzzle, canvas: Canvas, rect: Rect) -> None:
        theme, upper, pars = canvas.theme, rect.centery - 11, len(self._at_par[plan])
        x = rect.centerx - 22 if pars else rect.centerx
        canvas.text(str(plan.grade), (x, upper), LARGE, anchor="center", bold=True)
        if pars:
            canvas.stamp(shapes.star(canvas.px(14), theme.star, True), (rect.centerx + 2, upper))
            canvas.text(str(pars), (rect.centerx + 12, upper), SMALL, theme.muted)
        solved = f"{len(self._solved[plan])}/{PUZZLES_PER_GRADE}"
        canvas.text(solved, (rect.centerx, rect.centery + 15), SMALL, theme.muted, anchor="center")

    def status(self, focus: str) -> str:
        plan = PLANS.get(focus)
        rules = {kind.id: _(kind.rule) for kind in KINDS} | {MIXED: _("Two or three kinds of tile at once.")}
        return rules[plan.kind] if plan else _("Thousands more, by kind and grade.")

    def progress_text(self, plan: Puzzle) -> str:
        return _("{solved} of {all} solved, {pars} at par").format(
            solved=len(self._solved[plan]), all=PUZZLES_PER_GRADE, pars=len(self._at_par[plan])
        )

    def draw(self, canvas: Canvas, area: Rect) -> None:
        for kind, row in zip(LIBRARY_KINDS, self._rows(area), strict=True):
            symbols = tiles.samples_of(kind)
            for number, symbol in enumerate(symbols):
                shift = 14 * (number - (len(symbols) - 1) / 2)
                icon = tiles.icon(canvas.theme, canvas.px(34 if len(symbols) == 1 else 24), symbol)
                canvas.stamp(icon, (row.left + 22 + shift, row.centery + shift))
            canvas.text(
                _(PUZZLE_NAMES[kind]),
                (row.left + 56, row.centery),
                bold=True,
                width=canvas.for_text(NAME_WIDTH) - 64,
            )


def _puzzles_of(records: Iterable[Record]) -> defaultdict[Puzzle, set[int]]:
    """The numbers of the puzzles that these runs were on. A mirror image counts as its puzzle."""
    puzzles = defaultdict(set)
    for record in records:
        with suppress(MeiroError):  # a stored code may be spoilt
            recipe = codes.decode(record.origin.code or "")
            if isinstance(recipe, Recipe) and isinstance(recipe.kind, Puzzle):
                puzzles[recipe.kind].add(recipe.seed % PUZZLES_PER_GRADE)
    return puzzles
