"""The layout of a column of choices with a preview beside it."""

from pygame import Rect

from game.ui.canvas import Canvas
from game.ui.theme import MARGIN, ROW
from game.ui.widgets import centred

FORM_WIDTH, FORM_GAP = 400, 6


def form_areas(canvas: Canvas, rows: int) -> tuple[Rect, Rect]:
    whole = centred(
        canvas.content.inflate(0, -4), canvas.content.width, rows * (ROW + 4 + FORM_GAP) - FORM_GAP
    )
    form = Rect(whole.topleft, (FORM_WIDTH, whole.height))
    return form, Rect(form.right + MARGIN, whole.top, whole.width - FORM_WIDTH - MARGIN, whole.height)
