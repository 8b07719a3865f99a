"""Choosing a custom maze."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache, partial

from game.core.errors import MeiroError
from game.core.generate.generators import GENERATORS, MIN_SIDE, Plan
from game.core.generate.recipe import Recipe
from game.core.maze import Maze
from game.core.play.run import Origin, Run
from game.core.tiles import KINDS
from game.i18n.translations import _
from game.storage.settings import Settings
from game.ui.board.miniatures import draw_preview
from game.ui.canvas import Canvas
from game.ui.mazes import METHODS
from game.ui.scene import Scene
from game.ui.scenes.menus.forms import FORM_GAP, form_areas
from game.ui.scenes.play.starting import start
from game.ui.widgets import Button, Chooser, Widget, arranged, switch

SIDES = {
    side: str(side)
    for side in (*range(5, 51, 2), *range(51, 101, 10), *range(101, 202, 20), 301, 501, 1001, 2001)
}
# These are side lengths in tiles. A larger preview would blur into grey.
LARGEST_WITH_SPECIAL_TILES, LARGEST_SAMPLE = 201, 101
LOOPS = {percent: f"{percent}%" for percent in range(0, 101, 5)}


def _has_room(settings: Settings) -> bool:
    return max(settings.custom_width, settings.custom_height) <= LARGEST_WITH_SPECIAL_TILES


def custom_plan(settings: Settings) -> Plan:
    tile_kinds = frozenset(
        kind.id for kind in KINDS if kind.id in settings.custom_extras and _has_room(settings)
    )
    try:
        return Plan(
            settings.custom_width,
            settings.custom_height,
            settings.custom_method,
            settings.custom_loops / 100,
            tile_kinds,
        )
    except MeiroError:  # The settings were edited by hand or written by a later version.
        return custom_plan(Settings())


def custom_origin(settings: Settings) -> Origin:
    return Origin.of(Recipe.fresh(custom_plan(settings), settings.custom_fog))


@lru_cache(maxsize=4)
def _sample(plan: Plan) -> Maze:
    shrink = max(1, max(plan.width, plan.height) / LARGEST_SAMPLE)
    width, height = (max(MIN_SIDE, int(side / shrink) | 1) for side in (plan.width, plan.height))
    return Recipe(replace(plan, width=width, height=height), 0).build()


class Custom(Scene):
    def _rows(self) -> list[Widget]:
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
            *(
                switch(kind.id, _(kind.name), kind.id in now.custom_extras, partial(self._add, kind.id))
                for kind in KINDS
            ),
            Button("start", _("Start"), self._start),
        ]

    def _add(self, kind: str, wanted: bool) -> None:
        others = [other for other in self.app.settings.custom_extras if other != kind]
        self.app.change(custom_extras=[*others, kind] if wanted else others)

    def enter(self) -> None:
        self.focus = "start"

    def _start(self) -> None:
        settings = self.app.settings
        start(self.app, partial(Run.of, Recipe.fresh(custom_plan(settings), settings.custom_fog)))

    def widgets(self, canvas: Canvas) -> Sequence[Widget]:
        rows = self._rows()
        form = form_areas(canvas, len(rows))[0]
        return [*arranged(rows, form, gap=FORM_GAP), *self.footer(canvas, self.back_button())]

    def status(self) -> str:
        if self.app.settings.custom_extras and not _has_room(self.app.settings):
            return _("Special tiles are left out above {n} tiles a side.").format(
                n=LARGEST_WITH_SPECIAL_TILES
            )
        return {
            "method": _(METHODS[custom_plan(self.app.settings).method][1]),
            "loops": _("The share of dead ends that are opened. Loops give a choice of routes."),
            "fog": _("Only what you have seen is drawn. Runs in fog have their own best."),
            **{kind.id: _(kind.rule) for kind in KINDS},
        }.get(self.focus, "")

    def paint(self, canvas: Canvas) -> None:
        self.heading(canvas, _("Custom"))
        draw_preview(
            canvas, form_areas(canvas, len(self._rows()))[1], _sample(custom_plan(self.app.settings))
        )
