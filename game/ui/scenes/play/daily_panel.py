"""The panel that ends a day: the streak, this week's days and the puzzle that comes next."""

from datetime import date, timedelta
from functools import lru_cache

from pygame import Rect

from game.core.generate.recipe import DailyPool
from game.core.play.daily import daily_recipe, stars_of_week
from game.core.play.run import DAILY, Origin, Score
from game.core.tiles import kinds_among
from game.i18n import phrases
from game.i18n.translations import _, ngettext
from game.storage.runs import RunStore
from game.ui.app import App
from game.ui.art import tiles
from game.ui.canvas import Canvas
from game.ui.theme import BODY, GAP, SMALL, mix
from game.ui.widgets import cells, centred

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
    streak = app.runs.daily_streak(today) if (today - day).days <= 1 else 0  # an old day is no part of it
    week = stars_of_week(app.runs.stars(DAILY), day)
    return phrases.daily_share_text(origin, score, week, streak)


def copy_daily_result(app: App, origin: Origin, score: Score) -> None:
    app.copy(daily_result_text(app, origin, score), _("The result is copied."))


class DailyPanel:
    def __init__(self, runs: RunStore) -> None:
        self.today = date.today()
        self.streak = runs.daily_streak(self.today)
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
