"""The calendar of daily mazes."""

import calendar
from collections.abc import Sequence
from datetime import date, timedelta
from functools import cache, partial

from pygame import Rect

from game.core.generate.edition2.puzzles.plan import PuzzlePlan
from game.core.generate.library import LibraryPlan
from game.core.generate.recipe import Kind
from game.core.play.daily import daily_origin, daily_recipe, daily_run
from game.core.play.run import DAILY, Origin
from game.i18n.phrases import kind_name, weekday_names
from game.i18n.translations import _
from game.ui.app import App
from game.ui.art import tiles
from game.ui.canvas import Canvas
from game.ui.prefetch import Maker
from game.ui.scene import Scene
from game.ui.scenes.menus.progress import month_name, streak_text
from game.ui.scenes.play.starting import play_or_resume
from game.ui.theme import BODY, SMALL
from game.ui.widgets import Button, Card, Widget, cells, centred

WEEKDAY_HEIGHT = 26


class Calendar(Scene):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.month = date.today().replace(day=1)
        self.focus = date.today().isoformat()

    def enter(self) -> None:
        self._stars = self.app.runs.stars(DAILY)
        self._edition = cache(self.app.runs.daily_edition)
        self.streak = streak_text(self.app.runs)

    def _turn(self, by: int) -> None:
        self.month = (self.month + timedelta(days=31 if by > 0 else -1)).replace(day=1)
        if by > 0 and self.month == date.today().replace(day=1):
            self.focus = date.today().isoformat()

    def _days(self, canvas: Canvas) -> list[tuple[date, Rect]]:
        days = list(calendar.Calendar().itermonthdates(self.month.year, self.month.month))
        area = canvas.content
        grid = centred(
            Rect(area.left, area.top + WEEKDAY_HEIGHT, area.width, area.height - WEEKDAY_HEIGHT), 9999, 520
        )
        return list(zip(days, cells(grid, 7, len(days) // 7, gap=6), strict=True))

    def widgets(self, canvas: Canvas) -> Sequence[Widget]:
        today = date.today()
        cards = [
            Card(day.isoformat(), partial(self._play, day), partial(self._face, day), rect=rect)
            for day, rect in self._days(canvas)
            if day.month == self.month.month and day <= today
        ]
        buttons = [self.back_button(), Button("earlier", _("Earlier month"), partial(self._turn, -1))]
        if self.month < today.replace(day=1):
            buttons.append(Button("later", _("Later month"), partial(self._turn, 1)))
        return [*cards, *self.footer(canvas, *buttons)]

    def _kind(self, day: date) -> Kind:
        return daily_recipe(day, self._edition(day)).shown_kind

    def _maker(self, day: date) -> tuple[Origin, Maker]:
        return daily_origin(day, self._edition(day)), partial(daily_run, day, self._edition(day))

    def update(self, seconds: float) -> None:
        self.app.prefetcher.prepare(dict([self._maker(day)]) if (day := self._focused_day) else {})

    @property
    def _focused_day(self) -> date | None:
        return date.fromisoformat(self.focus) if self.focus[:1].isdigit() else None

    def _play(self, day: date) -> None:
        origin, make = self._maker(day)
        play_or_resume(self.app, origin, self.app.prefetcher.take(origin, make))

    def _face(self, day: date, canvas: Canvas, rect: Rect) -> None:
        canvas.text(str(day.day), (rect.left + 10, rect.top + 18), BODY, bold=True)
        if day == date.today():
            canvas.text(
                _("Today"),
                (rect.right - 9, rect.top + 18),
                SMALL,
                canvas.theme.accent,
                anchor="midright",
                bold=True,
            )
        if stars := self._stars.get(day.isoformat()):
            canvas.stars(stars, rect.centerx - 29, rect.bottom - 20, 18)
        elif isinstance(plan := self._kind(day), PuzzlePlan | LibraryPlan):
            symbols = tiles.samples_of(plan.kind)
            for number, symbol in enumerate(reversed(symbols)):
                icon = tiles.icon(canvas.theme, canvas.px(22), symbol)
                canvas.stamp(icon, (rect.right - 20 - 24 * number, rect.bottom - 20))

    def status(self) -> str:
        text = _("Play each day's maze on that day to keep your streak.")
        day = self._focused_day
        return f"{kind_name(self._kind(day))}  ·  {text}" if day else text

    def paint(self, canvas: Canvas) -> None:
        theme, days = canvas.theme, self._days(canvas)
        title = _("{month} {year}").format(month=month_name(self.month), year=self.month.year)
        self.heading(canvas, title, self.streak)
        for name, (_day, rect) in zip(weekday_names(), days, strict=False):
            canvas.text(
                name, (rect.centerx, rect.top - WEEKDAY_HEIGHT / 2), SMALL, theme.muted, anchor="center"
            )
        for day, rect in days:
            if day.month == self.month.month and day > date.today():
                canvas.text(str(day.day), (rect.left + 10, rect.top + 18), BODY, theme.muted)
