"""Settings."""

from collections.abc import Sequence
from functools import cache

from game.core.generate.edition1.generators import Plan
from game.core.generate.recipe import Recipe
from game.core.maze import Maze
from game.i18n.translations import LANGUAGES, _
from game.ui.board.miniatures import draw_preview
from game.ui.canvas import Canvas
from game.ui.scene import Scene
from game.ui.scenes.menus.rebind import Rebind
from game.ui.sound import MAX_VOLUME
from game.ui.theme import THEMES
from game.ui.widgets import FORM_GAP, Button, Chooser, Widget, arranged, form_areas, switch


@cache
def _sample() -> Maze:
    return Recipe.of(Plan(13, 11, "backtracker", 0.3), 4).build()


class SettingsScreen(Scene):
    def _rows(self) -> list[Widget]:
        app, now = self.app, self.app.settings
        languages = {"": _("System"), **LANGUAGES}
        themes = {name: _(theme.name) for name, theme in THEMES.items()}
        volumes = {level: f"{level * 100 // MAX_VOLUME}%" for level in range(1, MAX_VOLUME + 1)}
        return [
            Chooser(
                "language", _("Language"), languages, now.language, lambda code: app.change(language=code)
            ),
            Chooser("theme", _("Theme"), themes, now.theme, lambda name: app.change(theme=name)),
            switch(
                "motion", _("Reduced motion"), now.reduced_motion, lambda on: app.change(reduced_motion=on)
            ),
            switch("clock", _("Show the clock"), now.clock, lambda on: app.change(clock=on)),
            Chooser(
                "volume", _("Volume"), volumes, now.volume, lambda level: self._sound(volume=level), False
            ),
            switch("mute", _("Mute"), now.muted, lambda on: self._sound(muted=on)),
            switch(
                "fullscreen",
                _("Full screen"),
                app.window.fullscreen,
                lambda on: app.window.toggle_fullscreen(),
            ),
            Button("keys", _("Change keys"), lambda: app.open(Rebind(app))),
        ]

    def _sound(self, **changes: object) -> None:
        self.app.change(**changes)
        self.app.sounds.play("hint")

    def widgets(self, canvas: Canvas) -> Sequence[Widget]:
        rows = self._rows()
        form = form_areas(canvas, len(rows))[0]
        return [*arranged(rows, form, gap=FORM_GAP), *self.footer(canvas, self.back_button())]

    def paint(self, canvas: Canvas) -> None:
        self.heading(canvas, _("Settings"))
        draw_preview(canvas, form_areas(canvas, len(self._rows()))[1], _sample(), solved=True)
