"""The player's progress in words and pictures, as both the menu's cards and their screens show it."""

from datetime import date

from pygame import Rect

from game.assets import puzzle_files
from game.core.play.climb import FIRST_MEETINGS, TOP, Standing
from game.core.play.daily import streak
from game.core.play.run import DAILY
from game.i18n.translations import _, ngettext
from game.storage.runs import RunStore
from game.ui.art import sprites, tiles
from game.ui.canvas import Canvas
from game.ui.theme import DISPLAY, SMALL, mix
from game.ui.widgets import centred


def streak_text(runs: RunStore) -> str:
    """A maze counts towards the streak if it was finished, and was begun or finished on its own day."""
    days = {
        day
        for record in runs.of_level(DAILY)
        for day in (record.begun_on, record.saved_at.date())
        if day and day.isoformat() == record.origin.name
    }
    length = streak(days, date.today())
    return ngettext("{n}-day streak", "{n}-day streak", length) if length else _("No streak yet")


def month_name(day: date) -> str:
    months = _("January February March April May June July August September October November December")
    return months.split()[day.month - 1]


def draw_calendar_page(canvas: Canvas, rect: Rect, day: date) -> None:
    """Draw a date as a page of a tear-off calendar."""
    theme = canvas.theme
    canvas.panel(rect, theme.background, radius=6)
    page = centred(rect.inflate(-12, -16), 116, 104)
    canvas.panel(page, theme.raised, theme.accent, width=2)
    canvas.panel(Rect(page.topleft, (page.width, 28)), theme.accent)
    canvas.text(
        month_name(day), (page.centerx, page.top + 14), SMALL, theme.on_accent, anchor="center", bold=True
    )
    canvas.text(
        str(day.day),
        (page.centerx, page.centery + 13),
        min(DISPLAY, page.height * 0.42),
        anchor="center",
        bold=True,
    )


def draw_ladder(canvas: Canvas, rect: Rect, standing: Standing, with_tiles: bool = False) -> None:
    """Rising steps, with the player on theirs and a star over the best."""
    theme, pitch, figure = canvas.theme, rect.width / TOP, min(34, max(22, rect.height // 4))

    def step(rung: int) -> Rect:
        height = round(5 + (rect.height - figure - 5) * (rung - 1) / (TOP - 1))
        return Rect(rect.left + round((rung - 1) * pitch), rect.bottom - height, round(pitch) - 3, height)

    for rung in range(1, TOP + 1):
        reached = theme.wall if rung <= standing.best else mix(theme.raised, theme.wall, 0.35)
        canvas.panel(step(rung), theme.accent if rung <= standing.rung else reached, radius=3)
        above = step(rung).centerx, step(rung).top - 13
        if rung == standing.best != standing.rung:
            canvas.stamp(sprites.star(canvas.px(15), theme.star, True), above)
        elif with_tiles and rung != standing.rung and (kind := FIRST_MEETINGS.get(rung)):
            canvas.stamp(tiles.icon(theme, canvas.px(20), tiles.SAMPLES[kind]), above)
    mine = step(standing.rung)
    canvas.stamp(
        sprites.player(theme, canvas.px(figure), "R", glow=False), (mine.centerx, mine.top - figure * 0.47)
    )


def standing_text(standing: Standing) -> str:
    text = _("Rung {n} of {top}, best {best}") if standing.best > standing.rung else _("Rung {n} of {top}")
    return text.format(n=standing.rung, top=TOP, best=standing.best)


def stars_text(stars: dict[str, int]) -> str:
    names = [path.stem for path in puzzle_files()]
    return _("{earned} of {all} stars").format(
        earned=sum(stars.get(name, 0) for name in names), all=3 * len(names)
    )
