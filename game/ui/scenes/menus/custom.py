"""Choosing a custom maze."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache, partial

from pygame import Rect, Surface

from game.core.generate.dice import Dice
from game.core.generate.edition1.generators import GENERATORS, MIN_SIDE, Plan
from game.core.generate.edition2.decoys import sketch
from game.core.generate.recipe import Recipe
from game.core.maze import Maze
from game.core.play.run import Run
from game.core.tiles import TileKind
from game.i18n.translations import _
from game.ui.art import tiles
from game.ui.art.sheet import Sheet
from game.ui.board.miniatures import draw_preview
from game.ui.canvas import Canvas
from game.ui.mazes import METHODS
from game.ui.scene import Scene
from game.ui.scenes.menus.custom_plan import CUSTOM_KINDS, chosen_kinds, custom_plan, why_left_out
from game.ui.scenes.play.starting import start
from game.ui.theme import SMALL, Colour
from game.ui.widgets import FORM_GAP, Button, Card, Chooser, Widget, arranged, cells, form_areas, switch

SIDES = {
    side: str(side)
    for side in (*range(5, 51, 2), *range(51, 101, 10), *range(101, 202, 20), 301, 501, 1001, 2001)
}
LARGEST_SAMPLE = 101  # tiles a side. A larger preview would blur into grey.
LOOPS = {percent: f"{percent}%" for percent in range(0, 101, 5)}
ROWS = 8  # five choosers, the special tiles with their heading, and Start
TOGGLE_HEIGHT = 68


@lru_cache(maxsize=4)
def _sample(plan: Plan) -> Maze:
    shrink = max(1, max(plan.width, plan.height) / LARGEST_SAMPLE)
    width, height = (max(MIN_SIDE, int(side / shrink) | 1) for side in (plan.width, plan.height))
    bare = Recipe.of(replace(plan.bare(), width=width, height=height), 0).build()
    return sketch(bare, Dice(0), plan.tile_kinds)


def _rows(canvas: Canvas) -> list[Rect]:
    return cells(form_areas(canvas, ROWS)[0], 1, ROWS, FORM_GAP)


@lru_cache(maxsize=4)
def _tick(size: int, colour: Colour) -> Surface:
    sheet = Sheet(size)
    sheet.paint(sheet.stroke([(-0.24, 0.02), (-0.07, 0.19), (0.25, -0.18)], 0.07), colour)
    return sheet.surface()


class Custom(Scene):
    def _choosers(self) -> list[Widget]:
        change, now = self.app.change, self.app.settings
        methods = {method: _(METHODS[method][0]) for method in GENERATORS}
        return [
            Chooser("width", _("Width"), SIDES, now.custom_width, lambda n: change(custom_width=n), False),
            Chooser(
                "height", _("Height"), SIDES, now.custom_height, lambda n: change(custom_height=n), False
            ),
            Chooser(
                "method", _("Generator"), methods, now.custom_method, lambda name: change(custom_method=name)
            ),
            Chooser("loops", _("Loops"), LOOPS, now.custom_loops, lambda n: change(custom_loops=n), False),
            switch("fog", _("Fog"), now.custom_fog, lambda on: change(custom_fog=on)),
        ]

    def _toggle(self, kind: str) -> None:
        chosen = self.app.settings.custom_extras
        others = [other for other in chosen if other != kind]
        self.app.change(custom_extras=others if kind in chosen else [*others, kind])

    def _draw_toggle(self, kind: TileKind, canvas: Canvas, rect: Rect) -> None:
        """A box under the tile is ticked or empty, and has a dash if the maze is too large for the tile."""
        theme, settings = canvas.theme, self.app.settings
        ground, box = Rect(0, 0, 34, 34), Rect(0, 0, 18, 18)
        ground.midtop, box.midbottom = (rect.centerx, rect.top + 6), (rect.centerx, rect.bottom - 7)
        canvas.panel(ground, theme.floor, radius=6)
        canvas.stamp(tiles.icon(theme, canvas.px(28), kind.symbols[0]), ground.center)
        if kind.id not in settings.custom_extras:
            canvas.panel(box, theme.panel, theme.muted, radius=4)
        elif why_left_out(kind.id, settings):
            canvas.panel(box, theme.muted, radius=4)
            canvas.panel(box.inflate(-8, -16), theme.background, radius=0)
        else:
            canvas.panel(box, theme.accent, radius=4)
            canvas.stamp(_tick(canvas.px(18), theme.background), box.center)

    def enter(self) -> None:
        self.focus = "start"

    def _start(self) -> None:
        settings = self.app.settings
        start(self.app, partial(Run.of, Recipe.of(custom_plan(settings), fog=settings.custom_fog)))

    def widgets(self, canvas: Canvas) -> Sequence[Widget]:
        rows, choosers = _rows(canvas), self._choosers()
        for chooser, row in zip(choosers, rows, strict=False):
            chooser.rect = row
        toggles = [
            Card(kind.id, partial(self._toggle, kind.id), partial(self._draw_toggle, kind))
            for kind in CUSTOM_KINDS
        ]
        area = Rect(rows[-2].left, rows[-2].bottom - TOGGLE_HEIGHT, rows[-2].width, TOGGLE_HEIGHT)
        return [
            *choosers,
            *arranged(toggles, area, len(toggles), FORM_GAP),
            Button("start", _("Start"), self._start, rect=rows[-1]),
            *self.footer(canvas, self.back_button()),
        ]

    def status(self) -> str:
        settings = self.app.settings
        if kind := next((kind for kind in CUSTOM_KINDS if kind.id == self.focus), None):
            return why_left_out(kind.id, settings) or _(kind.rule)
        left_out = max([why_left_out(kind.id, settings) for kind in chosen_kinds(settings)], default="")
        return {
            "method": _(METHODS[custom_plan(settings).method][1]),
            "loops": _("The share of dead ends that are opened. Loops give a choice of routes."),
            "fog": _("Only what you have seen is drawn. Runs in fog have their own best."),
        }.get(self.focus, left_out)

    def paint(self, canvas: Canvas) -> None:
        self.heading(canvas, _("Custom"))
        row = _rows(canvas)[-2]
        name = next((_(kind.name) for kind in CUSTOM_KINDS if kind.id == self.focus), _("Special tiles"))
        canvas.text(name, (row.left + 16, row.bottom - TOGGLE_HEIGHT - 13), SMALL, canvas.theme.muted)
        draw_preview(canvas, form_areas(canvas, ROWS)[1], _sample(custom_plan(self.app.settings)))
