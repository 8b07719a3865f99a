"""The calendar of daily mazes."""

import calendar
from collections.abc import Sequence
from datetime import date, timedelta
from functools import cache, partial

from pygame import Rect

from game.core.generate.recipe import MazeKind
from game.core.play.daily import daily_origin, daily_recipe, daily_run
from game.core.play.run import DAILY
from game.i18n.phrases import kind_name, weekday_names
from game.i18n.translations import _
from game.ui.app import App
from game.ui.canvas import Canvas
from game.ui.input.actions import Action
from game.ui.scene import Scene
from game.ui.scenes.menus.progress import month_name
from game.ui.scenes.play.daily_panel import (
    PANEL_HEIGHT,
    PANEL_WIDTH,
    DailyPanel,
    copy_daily_result,
    draw_tiles,
    tiles_of_day,
)
from game.ui.scenes.play.starting import play_or_resume
from game.ui.theme import BODY, GAP, SMALL
from game.ui.widgets import Button, Card, Widget, cells, centred

WEEKDAY_HEIGHT = 26


def open_daily(app: App) -> None:
    """Open today's maze, or the calendar once that is done."""
    today = date.today()
    if today.isoformat() in app.runs.stars(DAILY):
        app.open(Calendar(app, today))
    else:
        edition = app.runs.daily_edition(today)
        play_or_resume(app, daily_origin(today, edition), partial(daily_run, today, edition))


class Calendar(Scene):
    def __init__(self, app: App, day: date) -> None:
        super().__init__(app)
        self.month = day.replace(day=1)
        self.focus = day.isoformat()

    def enter(self) -> None:
        self._stars = self.app.runs.stars(DAILY)
        self._edition = cache(self.app.runs.daily_edition)
        self.panel = DailyPanel(self.app.runs)

    def _is_open(self, day: date) -> bool:
        """A finished day stays on the calendar even if the date has gone back."""
        return day <= date.today() or day.isoformat() in self._stars

    def _turn(self, by: int) -> None:
        self.month = (self.month + timedelta(days=31 if by > 0 else -1)).replace(day=1)
        if by > 0 and self.month == date.today().replace(day=1):
            self.focus = date.today().isoformat()

    def _days(self, canvas: Canvas) -> list[tuple[date, Rect]]:
        days = list(calendar.Calendar().itermonthdates(self.month.year, self.month.month))
        area = centred(canvas.content, 9999, PANEL_HEIGHT)
        width = area.width - PANEL_WIDTH - GAP
        grid = Rect(area.left, area.top + WEEKDAY_HEIGHT, width, area.height - WEEKDAY_HEIGHT)
        return list(zip(days, cells(grid, 7, len(days) // 7, gap=5), strict=True))

    def widgets(self, canvas: Canvas) -> Sequence[Widget]:
        today = date.today().isoformat()
        cards = [
            Card(day.isoformat(), partial(self._play, day), partial(self._face, day), rect=rect)
            for day, rect in self._days(canvas)
            if day.month == self.month.month and self._is_open(day)
        ]
        buttons = [self.back_button(), Button("earlier", _("Earlier month"), partial(self._turn, -1))]
        if self.month < date.fromisoformat(max([today, *self._stars])).replace(day=1):
            buttons.append(Button("later", _("Later month"), partial(self._turn, 1)))
        if today in self._stars:
            buttons.append(self.button(Action.COPY, partial(self._copy, today), _("Copy today's result")))
        return [*cards, *self.footer(canvas, *buttons)]

    def _copy(self, day: str) -> None:
        records = [record for record in self.app.runs.of_level(DAILY) if record.origin.name == day]
        best = min(records, key=lambda record: (-record.stars, record.attempt))
        copy_daily_result(self.app, best.origin, best)

    def _kind(self, day: date) -> MazeKind:
        return daily_recipe(day, self._edition(day)).shown_kind

    @property
    def _focused_day(self) -> date | None:
        return date.fromisoformat(self.focus) if self.focus[:1].isdigit() else None

    def _play(self, day: date) -> None:
        edition = self._edition(day)
        play_or_resume(self.app, daily_origin(day, edition), partial(daily_run, day, edition))

    def _face(self, day: date, canvas: Canvas, rect: Rect) -> None:
        if day == date.today():
            canvas.tag(str(day.day), (rect.centerx, rect.top + 18), canvas.theme.accent, BODY)
        else:
            canvas.text(str(day.day), (rect.centerx, rect.top + 18), BODY, anchor="center", bold=True)
        lower = Rect(rect.left + 5, rect.bottom - 32, rect.width - 10, 22)
        if stars := self._stars.get(day.isoformat()):
            canvas.stars(stars, lower.centerx - 27, lower.centery, 17)
        else:
            draw_tiles(canvas, tiles_of_day(day, self._edition(day)), lower)

    def status(self) -> str:
        text = _("A maze counts for your streak if you begin it on its day or the next.")
        day = self._focused_day
        return f"{kind_name(self._kind(day))}  ·  {text}" if day else text

    def paint(self, canvas: Canvas) -> None:
        if self.panel.today != date.today():
            self.enter()
        theme, days, area = canvas.theme, self._days(canvas), canvas.content
        self.heading(canvas, _("{month} {year}").format(month=month_name(self.month), year=self.month.year))
        self.panel.draw(canvas, Rect(area.right - PANEL_WIDTH, area.top, PANEL_WIDTH, area.height))
        for name, (_day, rect) in zip(weekday_names(), days, strict=False):
            canvas.text(
                name, (rect.centerx, rect.top - WEEKDAY_HEIGHT / 2), SMALL, theme.muted, anchor="center"
            )
        for day, rect in days:
            if day.month == self.month.month and not self._is_open(day):
                canvas.text(str(day.day), (rect.centerx, rect.top + 18), BODY, theme.muted, anchor="center")
