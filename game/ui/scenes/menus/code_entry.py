"""Opening a maze by its code: typed, pasted, or picked out by mouse or gamepad."""

from collections.abc import Sequence
from functools import partial

from pygame import Rect

from game.core import codes
from game.core.codes.base32 import DIGITS
from game.i18n.translations import _
from game.ui.app import App
from game.ui.canvas import Canvas
from game.ui.input.actions import Action
from game.ui.scenes.opening import open_pasted, open_typed
from game.ui.text_field import TextField, Typing
from game.ui.widgets import Button, Widget, arranged, centred


class CodeEntry(Typing):
    def __init__(self, app: App) -> None:
        super().__init__(app, TextField(longest=codes.LONGEST_MESSAGE), "open")

    def _area(self, canvas: Canvas) -> Rect:
        return centred(canvas.content, 560, 300)

    def widgets(self, canvas: Canvas) -> Sequence[Widget]:
        area, field = self._area(canvas), self.field
        keys = [Button(f"digit {digit}", digit, partial(field.type, digit)) for digit in DIGITS]
        return [
            *arranged(keys, Rect(area.left, area.top + 80, area.width, area.height - 80), columns=8, gap=8),
            *self.footer(
                canvas,
                self.back_button(),
                Button("erase", _("Erase"), field.erase),
                self.button(Action.PASTE, lambda: open_pasted(self.app)),
                Button("open", _("Open"), lambda: open_typed(self.app, codes.find(field.text))),
            ),
        ]

    def status(self) -> str:
        return _("Type a code, or paste a friend's whole result.")

    def paint(self, canvas: Canvas) -> None:
        self.heading(canvas, _("Enter a code"))
        area = self._area(canvas)
        self.field.draw(canvas, Rect(area.topleft, (area.width, 56)), "121-5NM-79D")
