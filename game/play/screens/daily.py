"""The screens of the daily maze."""

import calendar
from collections.abc import Sequence
from datetime import date, timedelta
from functools import cache, lru_cache, partial

from pygame import Rect

from game.core.generate.recipe import DailyPool, MazeKind, daily_recipe
from game.core.run import DAILY, Origin, Score, daily_origin, daily_run
from game.core.tiles import kinds_among
from game.i18n import phrases
from game.i18n.phrases import kind_name, weekday_names
from game.i18n.translations import _, ngettext
from game.look.themes import mix
from game.play.daily import daily_streak, stars_of_week
from game.play.screens.menu import month_name
from game.play.screens.starting import play_or_resume
from game.play.sharing import daily_share_text
from game.storage.runs import RunStore
from game.ui.app import App
from game.ui.art import tiles
from game.ui.canvas import Canvas
from game.ui.input import Action
from game.ui.layout import BODY, GAP, SMALL
from game.ui.scene import Scene
from game.ui.widgets import Button, Card, Widget, cells, centred

# The panel that ends a day: the streak, this week's days and the puzzle that comes next.


PANEL_WIDTH, PANEL_HEIGHT = 228, 440
STREAK_SIZE, WEEK_HEIGHT = 56, 7 * 27


@lru_cache(maxsize=128)
def tiles_of_day(day: date, edition: int | None) -> tuple[str, ...]:
    """One symbol for each kind of special tile in the day's maze, if that can be had without making it."""
    recipe = daily_recipe(day, edition)
    if not isinstance(recipe.kind, DailyPool):
        return ()
    return tuple(tiles.SAMPLES[kind.id] for kind in kinds_among(recipe.build().specials))


def draw_tiles(canvas: Canvas, symbols: tuple[str, ...], rect: Rect) -> None:
    """Draw them in a row in the middle of `rect`, as large as they fit."""
    for number, symbol in enumerate(symbols):
        pitch = min(rect.height + 2, rect.width / len(symbols))
        x = rect.centerx + pitch * (number - (len(symbols) - 1) / 2)
        canvas.stamp(tiles.icon(canvas.theme, canvas.px(pitch - 2), symbol), (x, rect.centery))


def daily_result_text(app: App, origin: Origin, score: Score) -> str:
    day, today = date.fromisoformat(origin.name), date.today()
    streak = daily_streak(app.runs, today) if (today - day).days <= 1 else 0  # an old day is no part of it
    week = stars_of_week(app.runs.stars(DAILY), day)
    return daily_share_text(origin, score, week, streak)


def copy_daily_result(app: App, origin: Origin, score: Score) -> None:
    app.copy(daily_result_text(app, origin, score), _("The result is copied."))


class DailyPanel:
    def __init__(self, runs: RunStore) -> None:
        self.today = date.today()
        self.streak = daily_streak(runs, self.today)
        self.week = stars_of_week(runs.stars(DAILY), self.today)
        self.next_day = self.today + timedelta(1) if self.week[self.today.weekday()] else self.today
        self._next_edition = runs.daily_edition(self.next_day)

    def draw(self, canvas: Canvas, area: Rect) -> None:
        theme, panel = canvas.theme, centred(area, PANEL_WIDTH, PANEL_HEIGHT)
        canvas.panel(panel, edge=theme.line)
        colour = theme.accent if self.streak else theme.muted
        canvas.text(
            str(self.streak), (panel.centerx, panel.top + 46), STREAK_SIZE, colour, anchor="center", bold=True
        )
        label = ngettext("day in a row", "days in a row", self.streak)
        canvas.text(label, (panel.centerx, panel.top + 90), anchor="center", bold=True)
        week = Rect(panel.left + GAP, panel.top + 114, panel.width - 2 * GAP, WEEK_HEIGHT)
        self._draw_week(canvas, week)
        self._draw_next(
            canvas, Rect(week.left, week.bottom + GAP, week.width, panel.bottom - week.bottom - 2 * GAP)
        )

    def _draw_week(self, canvas: Canvas, rect: Rect) -> None:
        theme = canvas.theme
        rows = zip(phrases.weekday_names(), self.week, cells(rect, 1, 7, gap=0), strict=True)
        for weekday, (name, stars, row) in enumerate(rows):
            is_today = weekday == self.today.weekday()
            if is_today:
                canvas.panel(row, theme.raised, radius=6)
            ink = theme.text if stars or is_today else theme.muted
            canvas.text(name, (row.left + GAP, row.centery), BODY, ink, bold=is_today)
            if stars or weekday <= self.today.weekday():
                canvas.stars(stars, row.right - GAP - 54, row.centery, 17)

    def _draw_next(self, canvas: Canvas, rect: Rect) -> None:
        theme = canvas.theme
        canvas.panel(rect, mix(theme.panel, theme.background, 0.7), radius=6)
        when = _("Still to play today") if self.next_day == self.today else _("Tomorrow")
        canvas.text(when, (rect.centerx, rect.top + 18), SMALL, theme.muted, anchor="center", bold=True)
        icons = Rect(rect.left + GAP, rect.centery - 19, rect.width - 2 * GAP, 36)
        draw_tiles(canvas, tiles_of_day(self.next_day, self._next_edition), icons)
        kind = phrases.kind_name(daily_recipe(self.next_day, self._next_edition).shown_kind)
        canvas.text(kind, (rect.centerx, rect.bottom - 20), anchor="center", bold=True, width=rect.width - 8)


# The calendar of daily mazes.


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
