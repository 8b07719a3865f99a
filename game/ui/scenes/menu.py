"""The first screen."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache, partial

from pygame import Rect

from game.core.generators import Plan
from game.core.levels import LEVELS
from game.core.maze import Maze
from game.core.recipe import CUSTOM, Recipe
from game.core.run import Origin, Run
from game.storage import phrases
from game.storage.runs import Record
from game.storage.translations import _
from game.ui.art import sprites
from game.ui.board.miniatures import draw_preview
from game.ui.canvas import Canvas
from game.ui.input.actions import Action, Press
from game.ui.scene import Scene
from game.ui.scenes.custom import Custom, custom_origin
from game.ui.scenes.help import Help
from game.ui.scenes.play import Play
from game.ui.scenes.settings import SettingsScreen
from game.ui.sitting import fresh_seed
from game.ui.theme import CLASSIC, DISPLAY, GAP, LARGE, SMALL
from game.ui.widgets import Button, Card, Widget, arranged, centred

TITLE_HEIGHT = 96
CONTINUE_WIDTH = 310
# A level's own maze would be a blur on a card, so each shows a smaller one of its kind.
PREVIEW_SIZES = {
    "easy": (13, 7),
    "normal": (19, 11),
    "hard": (27, 15),
    "expert": (39, 21),
    "classic": (15, 15),
}


@cache
def _preview_maze(level: str) -> Maze:
    if level not in LEVELS:
        return Recipe(Plan(23, 13, "prim", 0.8), 3).build()
    width, height = PREVIEW_SIZES[level]
    return Recipe(replace(LEVELS[level].plan, width=width, height=height), 3).build()


class Menu(Scene):
    def enter(self) -> None:
        runs = self.app.runs
        self._unfinished = runs.latest_unfinished()
        self._bests = {level: runs.best(Origin(level)) for level in LEVELS}
        self._bests[CUSTOM] = runs.best(custom_origin(self.app.settings))
        if not self.focus or self.focus in self._bests or self.focus == "continue":
            self.focus = "continue" if self._unfinished else self.app.settings.last_choice

    def press(self, press: Press) -> None:
        if press.action is Action.BACK:
            self.focus = "quit"
        else:
            super().press(press)

    def _choose(self, level: str) -> None:
        if level == CUSTOM:
            self.app.open(Custom(self.app))
        else:
            self.app.change(last_choice=level)
            self.app.open(Play(self.app, Run.of(Recipe(level, fresh_seed()))))

    def _continue(self, record: Record) -> None:
        if run := self.app.runs.resume(record):
            self.app.open(Play(self.app, run))
        else:
            self.enter()
            self.app.tell(_("That run can no longer be continued."))

    def _area(self, canvas: Canvas) -> Rect:
        """For the title and the cards."""
        return centred(
            Rect(canvas.content.left, GAP, canvas.content.width, canvas.stage.bottom - GAP), 9999, 560
        )

    def widgets(self, canvas: Canvas) -> Sequence[Widget]:
        app, area = self.app, self._area(canvas)
        cards = [
            Card(level, partial(self._choose, level), partial(self._level_face, level))
            for level in self._bests
        ]
        widgets = arranged(
            cards, Rect(area.left, area.top + TITLE_HEIGHT, area.width, area.height - TITLE_HEIGHT), 3
        )
        if record := self._unfinished:
            rect = Rect(area.right - CONTINUE_WIDTH, area.top + 10, CONTINUE_WIDTH, 64)
            face = partial(_continue_face, record)
            widgets.append(Card("continue", partial(self._continue, record), face, rect=rect))
        return widgets + self.footer(
            canvas,
            Button("settings", _("Settings"), lambda: app.open(SettingsScreen(app))),
            self.button(Action.HELP, lambda: app.open(Help(app))),
            Button("quit", _("Quit"), app.quit),
        )

    def _level_face(self, level: str, canvas: Canvas, rect: Rect) -> None:
        inner, theme = rect.inflate(-20, -20), canvas.theme
        picture = Rect(inner.topleft, (inner.width, inner.height - 52))
        draw_preview(canvas, picture, _preview_maze(level), theme=CLASSIC if level == "classic" else None)
        left, upper, lower = inner.left + 2, inner.bottom - 31, inner.bottom - 8
        canvas.text(phrases.level_name(level), (left, upper), LARGE, bold=True, width=inner.width - 52)
        best = self._bests[level]
        canvas.stars(best.stars if best else 0, inner.right - 48, upper, 14)
        line = _("No best yet")
        if best:
            line = _("Best: {over}, {time}").format(
                over=phrases.over_text(best.over), time=phrases.clock_text(best.seconds)
            )
        canvas.text(line, (left, lower), SMALL, theme.muted, width=inner.width - 2)

    def status(self) -> str:
        if self.app.database.trouble:
            return phrases.trouble_text(self.app.database)
        if level := LEVELS.get(self.focus):
            size = f"{level.plan.width}×{level.plan.height}"
            if level.par is None:
                return _("{size} tiles, and exactly one way through.").format(size=size)
            text = _("{size} tiles, par {least} to {most}.")
            if level.traps:
                text = _("{size} tiles, par {least} to {most}, and at least {traps} forks that mislead.")
            return text.format(size=size, least=level.par[0], most=level.par[1], traps=level.traps)
        return _("Your own size, generator and loops.") if self.focus == CUSTOM else ""

    def paint(self, canvas: Canvas) -> None:
        area = self._area(canvas)
        canvas.stamp(
            sprites.player(canvas.theme, canvas.px(58), "R", glow=False), (area.left + 32, area.top + 44)
        )
        canvas.text("Meiro", (area.left + 78, area.top + 32), DISPLAY, bold=True)
        room = area.width - CONTINUE_WIDTH - 90
        canvas.text(
            _("Find the shortest way."),
            (area.left + 80, area.top + 66),
            colour=canvas.theme.muted,
            width=room,
        )


def _continue_face(record: Record, canvas: Canvas, rect: Rect) -> None:
    details = [
        phrases.title(record.origin),
        phrases.moves_text(record.moves),
        phrases.clock_text(record.seconds),
    ]
    canvas.text(_("Continue"), (rect.left + 16, rect.top + 22), LARGE, bold=True)
    canvas.text(
        "  ·  ".join(details),
        (rect.left + 16, rect.top + 45),
        SMALL,
        canvas.theme.muted,
        width=rect.width - 32,
    )
    canvas.stamp(sprites.chevron(canvas.px(22), canvas.theme.accent, "R"), (rect.right - 22, rect.top + 22))
