"""The pictures on the menu's cards. Each is drawn in a square, at whatever size that has."""

from collections.abc import Sequence
from datetime import date
from functools import lru_cache

import pygame
from pygame import Rect

from game.core.play.climb import TOP, Standing
from game.core.tiles import CRATE, KEYS
from game.ui.art import sprites, tiles
from game.ui.art.cat import cat
from game.ui.art.sheet import Point, Sheet
from game.ui.canvas import Canvas
from game.ui.scenes.menus.progress import month_name
from game.ui.theme import DISPLAY, SMALL, Theme, mix
from game.ui.widgets import cells

STEPS = 5
DISTANCES = ("0123", "1##4", "23#5", "3456")  # from the top left corner, as breadth-first search finds them
SKETCHED_WALLS = ((0, 0, 5, 0), (0, 0, 0, 5), (0, 5, 2, 5), (5, 0, 5, 1), (2, 0, 2, 2), (0, 3, 1, 3))
SKETCH_CELLS = 5


def _at(square: Rect, across: float, down: float) -> Point:
    return square.left + square.width * across, square.top + square.height * down


def draw_day(canvas: Canvas, square: Rect, day: date, week: Sequence[int]) -> None:
    """A page of a tear-off calendar, over a mark for each day of the week. `week` has each day's stars."""
    theme = canvas.theme
    page = Rect(square.left + 8, square.top, square.width - 16, square.height - 24)
    canvas.panel(page, theme.panel, theme.accent, width=2)
    canvas.panel(Rect(page.topleft, (page.width, 28)), theme.accent)
    canvas.text(
        month_name(day), (page.centerx, page.top + 14), SMALL, theme.on_accent, anchor="center", bold=True
    )
    canvas.text(str(day.day), (page.centerx, page.centery + 13), DISPLAY, anchor="center", bold=True)
    for weekday, stars in enumerate(week):
        if stars:
            mark = sprites.star(canvas.px(15), theme.star, True)
        elif weekday == day.weekday():
            mark = sprites.ring(canvas.px(11), theme.accent, 0.2)
        else:
            mark = sprites.disc(canvas.px(5), theme.muted)
        canvas.stamp(mark, (square.left + square.width * (weekday + 0.5) / len(week), square.bottom - 7))


def draw_pieces(canvas: Canvas, square: Rect) -> None:
    """The cat looks over a crate at a key."""
    theme, side = canvas.theme, canvas.px(square.width)
    canvas.stamp(cat(theme, round(side * 0.56), gaze=(1, 1)), _at(square, 0.42, 0.3))
    canvas.stamp(tiles.icon(theme, round(side * 0.52), CRATE), _at(square, 0.3, 0.76))
    canvas.stamp(tiles.icon(theme, round(side * 0.44), KEYS[0]), _at(square, 0.8, 0.78))


def draw_stairs(canvas: Canvas, square: Rect, standing: Standing) -> None:
    """The mouse stands as far up the stairs as the player is up the ladder."""
    theme = canvas.theme
    reached = (standing.rung - 1) * (STEPS - 1) // (TOP - 1)
    for number, column in enumerate(cells(square, STEPS, 1, gap=3)):
        height = round(square.height * (0.14 + 0.15 * number))
        step = Rect(column.left, square.bottom - height, column.width, height)
        colour = theme.route if number <= reached else mix(theme.panel, theme.route, 0.5)
        canvas.panel(step, colour, radius=4)
        above = step.centerx, step.top - square.width * 0.14
        if number == reached:
            canvas.stamp(sprites.player(theme, canvas.px(square.width * 0.28), "R", glow=False), above)
        elif number == STEPS - 1:
            canvas.stamp(sprites.star(canvas.px(square.width * 0.24), theme.star, True), above)


def draw_distances(canvas: Canvas, square: Rect) -> None:
    theme, side = canvas.theme, len(DISTANCES)
    for symbol, cell in zip("".join(DISTANCES), cells(square, side, side, gap=3), strict=True):
        if symbol.isdigit():
            canvas.panel(cell, theme.heat[int(symbol) // 2], radius=5)
            canvas.text(symbol, cell.center, anchor="center", bold=True)


def draw_sketch(canvas: Canvas, square: Rect) -> None:
    """A pencil has drawn half a maze on squared paper."""
    theme, pitch = canvas.theme, (square.width - 4) // SKETCH_CELLS
    for row in range(SKETCH_CELLS + 1):
        for column in range(SKETCH_CELLS + 1):
            at = square.left + column * pitch + 2, square.top + row * pitch + 2
            canvas.stamp(sprites.disc(canvas.px(3), theme.muted), at)
    for left, top, right, bottom in SKETCHED_WALLS:
        size = (right - left) * pitch + 4, (bottom - top) * pitch + 4
        canvas.panel(Rect((square.left + left * pitch, square.top + top * pitch), size), theme.text, radius=2)
    canvas.stamp(_pencil(theme, canvas.px(square.width * 0.66)), _at(square, 0.7, 0.66))


@lru_cache(maxsize=4)
def _pencil(theme: Theme, size: int) -> pygame.Surface:
    sheet = Sheet(size)
    along, across = (sheet.x - sheet.y) / 2**0.5, abs(sheet.x + sheet.y) / 2**0.5
    half_width = ((along + 0.62) * 0.42).clip(max=0.105)  # it narrows to the point
    for end, colour in (
        (0.52, theme.goal),
        (0.38, theme.cat),
        (0.32, theme.player),
        (-0.36, theme.trail),
        (-0.52, theme.text),
    ):
        sheet.paint((across - half_width).clip(min=along - end), colour)
    return sheet.surface()
