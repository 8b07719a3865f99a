"""The result of a daily maze. It ends the day, and so offers no next maze."""

from collections.abc import Sequence

from pygame import Rect

from game.i18n.translations import _
from game.ui.canvas import Canvas
from game.ui.input.actions import Action
from game.ui.scenes.play.daily_panel import PANEL_WIDTH, DailyPanel, daily_result_text
from game.ui.scenes.play.result import Result
from game.ui.theme import MARGIN, Theme
from game.ui.widgets import Button, Widget


class BesidePanel(Canvas):
    """A canvas whose stage leaves room for the panel on its right."""

    def with_theme(self, theme: Theme) -> "BesidePanel":
        return BesidePanel(self.surface, theme, self.scale)

    @property
    def stage(self) -> Rect:
        stage = super().stage
        stage.width -= PANEL_WIDTH + MARGIN
        return stage


class DailyResult(Result):
    def enter(self) -> None:
        super().enter()
        self.panel = DailyPanel(self.app.runs)
        if self.focus == Action.NEW.name and self.run.origin.name == self.panel.today.isoformat():
            self.focus = Action.MENU.name

    def share_text(self) -> str:
        return daily_result_text(self.app, self.run.origin, self.run)

    def widgets(self, canvas: Canvas) -> Sequence[Widget]:
        buttons = [widget for widget in super().widgets(canvas) if isinstance(widget, Button)]
        for button in buttons:
            if button.shortcut is Action.NEW:
                button.label = _("Calendar")
        return self.footer(canvas, *buttons)

    def paint(self, canvas: Canvas) -> None:
        beside = BesidePanel(canvas.surface, canvas.theme, canvas.scale)
        super().paint(beside)
        self.panel.draw(canvas, Rect(beside.stage.topright, (PANEL_WIDTH, canvas.stage.height)))
