"""The thin bars above and below a run, which leave the window to the board."""

from pygame import Rect

from game.core.run import Run, Score
from game.i18n.translations import _
from game.play.screens.modes import Mode, Stat
from game.ui.art import shapes, tiles
from game.ui.art.sheet import Point
from game.ui.canvas import Canvas
from game.ui.layout import BODY, GAP, MARGIN, SMALL

TOP_BAR, STATUS_LINE, BOTTOM_BAR = 36, 24, 30
MIDDLE, FIGURES = 19, 20  # of the top bar: the line through its text, and the size of that
BULB = 16


def slim(canvas: Canvas) -> Canvas:
    height = canvas.area.height - TOP_BAR - STATUS_LINE - BOTTOM_BAR
    return canvas.with_stage(Rect(0, TOP_BAR, canvas.area.width, height), STATUS_LINE)


def draw_hud(canvas: Canvas, mode: Mode, title: str, sketched: int) -> None:
    """`sketched` is the length of a sketch. It is shown added to the moves, to be compared with par."""
    theme, run = canvas.theme, mode.run
    stats = [(stat, theme.text) for stat in mode.stats()]
    if sketched and not mode.is_timed:
        label = _("With sketch") if run.moves else _("Sketch")
        stats[0] = Stat(label, str(run.moves + sketched)), theme.accent
    right = canvas.area.right - MARGIN
    for (label, value), colour in reversed(stats):
        # Two digits always have room, so that the bar does not shift as they change.
        right -= canvas.measure("0" * max(2, len(value)), FIGURES, bold=True)
        canvas.text(value, (right, MIDDLE), FIGURES, colour, bold=True)
        right -= canvas.text(label, (right - 6, MIDDLE + 1), SMALL, theme.muted, anchor="midright") + MARGIN
    for key in reversed(run.rules.keys_held(run.state)):
        canvas.stamp(tiles.special(theme, canvas.px(26), key), (right - 13, MIDDLE))
        right -= 30
    _draw_title(canvas, run, title, mode.subtitle(), right - GAP)


def _draw_title(canvas: Canvas, run: Run, title: str, subtitle: str, right: int) -> None:
    room = right - MARGIN - (BULB + canvas.measure(help_word(run), SMALL) + GAP if run.had_help else 0)
    title = canvas.shortened(title, room, FIGURES, bold=True)
    left = MARGIN + canvas.text(title, (MARGIN, MIDDLE), FIGURES, bold=True) + GAP
    for detail in (_("practice") if run.practice else "", subtitle):
        if detail and left + canvas.measure(detail) <= MARGIN + room:
            left += canvas.text(detail, (left, MIDDLE + 1), BODY, canvas.theme.muted) + GAP
    draw_help_mark(canvas, run, (left, MIDDLE + 1))


def help_word(score: Score) -> str:
    return _("hinted") if score.hinted else _("nudged")


def draw_help_mark(canvas: Canvas, score: Score, at: Point) -> int:
    """The one sign that a run had help. Returns its width, which is 0 if it had none."""
    if not score.had_help:
        return 0
    left, middle = at
    canvas.stamp(shapes.bulb(canvas.px(BULB), canvas.theme.star), (left + BULB / 2, middle))
    return BULB + 2 + canvas.text(help_word(score), (left + BULB + 2, middle), SMALL, canvas.theme.muted)
