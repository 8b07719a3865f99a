"""The player's progress in words and pictures, as both the menu's cards and their screens show it."""

from datetime import date

from pygame import Rect

from game.assets import puzzle_files
from game.core.generate.edition2.contest import ContestLevel
from game.core.generate.recipe import LEVELS, Recipe
from game.core.play.climb import FIRST_MEETINGS, TOP, Standing
from game.core.play.run import Origin
from game.i18n.translations import _
from game.storage.runs import Record, RunStore
from game.ui.art import sprites, tiles
from game.ui.canvas import Canvas
from game.ui.theme import mix


def best_of_level(runs: RunStore, level: str) -> Record | None:
    return runs.best(Origin.of(Recipe.of(level)))


def level_text(name: str) -> str:
    level = LEVELS[name]
    size = f"{level.width}×{level.height}"
    if not isinstance(level, ContestLevel):
        return _("{size} tiles, and exactly one way through.").format(size=size)
    text = _("{size} tiles, par {least} to {most}, and at least {choices} real choices on the way.")
    return text.format(size=size, least=level.par[0], most=level.par[1], choices=level.choices)


def month_name(day: date) -> str:
    months = _("January February March April May June July August September October November December")
    return months.split()[day.month - 1]


def draw_ladder(canvas: Canvas, rect: Rect, standing: Standing) -> None:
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
        elif rung != standing.rung and (kind := FIRST_MEETINGS.get(rung)):
            canvas.stamp(tiles.icon(theme, canvas.px(20), tiles.SAMPLES[kind]), above)
    mine = step(standing.rung)
    canvas.stamp(
        sprites.player(theme, canvas.px(figure), "R", glow=False), (mine.centerx, mine.top - figure * 0.47)
    )


def rung_text(standing: Standing) -> str:
    return _("Rung {n} of {top}").format(n=standing.rung, top=TOP)


def standing_text(standing: Standing) -> str:
    if standing.best == standing.rung:
        return rung_text(standing)
    return _("Rung {n} of {top}, best {best}").format(n=standing.rung, top=TOP, best=standing.best)


def stars_text(stars: dict[str, int]) -> str:
    names = [path.stem for path in puzzle_files()]
    return _("{earned} of {all} stars").format(
        earned=sum(stars.get(name, 0) for name in names), all=3 * len(names)
    )
