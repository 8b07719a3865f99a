"""The short list that opens over the main menu, and its screen for entering a code."""

from collections.abc import Callable, Sequence
from functools import partial

from pygame import Rect

from game.core import codes
from game.core.codes import DIGITS
from game.i18n.translations import _
from game.ui.app import App
from game.ui.canvas import Canvas
from game.ui.input import Action
from game.ui.layout import FOOTER, MARGIN, ROW, STATUS
from game.ui.scene import Scene
from game.ui.text_field import TextField, Typing
from game.ui.widgets import Button, ListItem, Widget, arranged, centred

WIDTH, ITEM_GAP = 320, 8


class More(Scene):
    def __init__(self, app: App, focus: str = "") -> None:
        super().__init__(app)
        self.focus, self._behind = focus, app.scene

    def _go(self, then: Callable[[], object]) -> None:
        self.app.back()
        then()

    def _items(self) -> list[ListItem]:
        app, key = self.app, self.app.controls.label
        return [
            ListItem("records", _("Records"), partial(self._go, partial(app.go.to, "records"))),
            ListItem("code", _("Enter a code"), partial(self._go, partial(app.go.to, "code"))),
            ListItem("settings", _("Settings"), partial(self._go, app.go.settings)),
            ListItem(
                "HELP", _("Keys"), partial(self._go, app.go.help), key(Action.HELP), shortcut=Action.HELP
            ),
            ListItem("quit", _("Quit"), app.quit),
        ]

    def _area(self, canvas: Canvas) -> Rect:
        return centred(canvas.stage, WIDTH, len(self._items()) * (ROW + 4 + ITEM_GAP) - ITEM_GAP)

    def widgets(self, canvas: Canvas) -> Sequence[Widget]:
        items = arranged(self._items(), self._area(canvas), gap=ITEM_GAP)
        return [*items, *self.footer(canvas, self.back_button())]

    def paint(self, canvas: Canvas) -> None:
        self._behind.draw(canvas)
        canvas.veil()
        bar = Rect(canvas.stage.bottomleft, (canvas.area.width, STATUS + FOOTER))
        canvas.panel(bar, canvas.theme.background, radius=0)
        canvas.panel(self._area(canvas).inflate(2 * MARGIN, 2 * MARGIN), edge=canvas.theme.line)


# Opening a maze by its code: typed, pasted, or picked out by mouse or gamepad.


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
                self.button(Action.PASTE, self.app.go.clipboard),
                Button("open", _("Open"), lambda: self.app.go.code(codes.find(field.text))),
            ),
        ]

    def status(self) -> str:
        return _("Type a code, or paste a friend's whole result.")

    def paint(self, canvas: Canvas) -> None:
        self.heading(canvas, _("Enter a code"))
        area = self._area(canvas)
        self.field.draw(canvas, Rect(area.topleft, (area.width, 56)), "121-5NM-79D")
