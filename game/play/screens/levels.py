"""What lies behind the Mazes card: every level with its best, Classic and Custom."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache, lru_cache, partial

from pygame import Rect, Surface

from game.core.generate.dice import Dice
from game.core.generate.edition1.generators import GENERATORS, MIN_SIDE, Plan
from game.core.generate.edition2.custom_tiles import sketch
from game.core.generate.edition2.search import SYMBOLS
from game.core.generate.recipe import CUSTOM, LEVELS, Recipe
from game.core.maze import MAX_TILES_WITH_CAT, Maze
from game.core.messages import MeiroError
from game.core.run import RACE, Origin, Run
from game.core.tiles import KINDS, TileKind
from game.i18n import phrases
from game.i18n.phrases import METHODS
from game.i18n.translations import _
from game.look.themes import Colour
from game.play.race import best_streaks
from game.play.screens.menu import best_of_level, level_text, start_level
from game.play.screens.starting import start
from game.storage.settings import Settings
from game.ui.app import App
from game.ui.art import tiles
from game.ui.art.sheet import Sheet
from game.ui.board.miniatures import draw_preview
from game.ui.canvas import Canvas
from game.ui.layout import LARGE, SMALL
from game.ui.scene import Scene
from game.ui.widgets import (
    FORM_GAP,
    Button,
    Card,
    Chooser,
    Widget,
    arranged,
    cells,
    centred,
    form_areas,
    switch,
)

# A level's own maze would be a blur on a card, so each shows a smaller one of its kind.
PREVIEWS = {
    "easy": Plan(9, 7, "backtracker", 0.4),
    "normal": Plan(15, 11, "digging", 0.4),
    "hard": Plan(21, 15, "wilson", 0.15),
    "expert": Plan(29, 21, "kruskal", 0.1),
    "classic": Plan(15, 15),
    CUSTOM: Plan(19, 13, "prim", 0.8),
}


@cache
def _preview_maze(level: str) -> Maze:
    return Recipe.of(PREVIEWS[level], 3).build()


class Levels(Scene):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.focus = "classic"

    def enter(self) -> None:
        runs = self.app.runs
        self._bests = {level: best_of_level(runs, level) for level in LEVELS}
        self._streaks = best_streaks(self.app.facts)
        self._bests[CUSTOM] = runs.best(custom_origin(self.app.settings))

    def widgets(self, canvas: Canvas) -> Sequence[Widget]:
        cards = [
            Card(level, partial(start_level, self.app, level), partial(self._face, level))
            for level in self._bests
        ]
        area = centred(canvas.content, 9999, 520)
        return [*arranged(cards, area, 3), *self.footer(canvas, self.back_button())]

    def _face(self, level: str, canvas: Canvas, rect: Rect) -> None:
        inner, best = rect.inflate(-20, -20), self._bests[level]
        draw_preview(canvas, Rect(inner.topleft, (inner.width, inner.height - 52)), _preview_maze(level))
        left, upper, lower = inner.left + 2, inner.bottom - 31, inner.bottom - 8
        if self.app.settings.race and level in self._streaks:
            canvas.text(phrases.title(Origin(RACE, name=level)), (left, upper), LARGE, bold=True)
            line = _("Best streak {n}").format(n=self._streaks[level])
            canvas.text(line, (left, lower), SMALL, canvas.theme.muted)
            return
        canvas.text(phrases.level_name(level), (left, upper), LARGE, bold=True)
        line = phrases.best_text(best.over, best.seconds) if best else _("No best yet")
        canvas.text(line, (left, lower), SMALL, canvas.theme.muted)
        if best:
            canvas.stars(best.stars, inner.right - 52, upper, 16)

    def status(self) -> str:
        if self.focus == CUSTOM:
            return _("Your own size, generator, loops and special tiles.")
        return level_text(self.focus) if self.focus in LEVELS else ""

    def paint(self, canvas: Canvas) -> None:
        self.heading(canvas, _("Mazes"))


# The maze that the choices on the Custom screen describe.


LARGEST_WITH_SPECIAL_TILES = 201  # tiles a side
CUSTOM_KINDS = [kind for kind in KINDS if kind.id in SYMBOLS]  # those that the generator can place


def why_left_out(kind: str, settings: Settings) -> str:
    """Say why a maze of this size can't have a kind of tile. If it can, say nothing."""
    width, height = settings.custom_width, settings.custom_height
    if max(width, height) > LARGEST_WITH_SPECIAL_TILES:
        return _("Special tiles are left out above {n} tiles a side.").format(n=LARGEST_WITH_SPECIAL_TILES)
    if kind == "chaser" and width * height > MAX_TILES_WITH_CAT:
        return _("The cat is left out of mazes with more than {n} tiles.").format(n=MAX_TILES_WITH_CAT)
    return ""


def chosen_kinds(settings: Settings) -> list[TileKind]:
    return [kind for kind in CUSTOM_KINDS if kind.id in settings.custom_extras]


def custom_plan(settings: Settings) -> Plan:
    tile_kinds = frozenset(kind.id for kind in chosen_kinds(settings) if not why_left_out(kind.id, settings))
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
    return Origin.of(Recipe.of(custom_plan(settings), fog=settings.custom_fog))


# Choosing a custom maze.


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
