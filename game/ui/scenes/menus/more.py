"""The short list that opens over the main menu, with everything that is not a way to play."""

from collections.abc import Callable, Sequence
from functools import partial

from pygame import Rect

from game.i18n.translations import _
from game.ui.app import App
from game.ui.canvas import Canvas
from game.ui.input.actions import Action
from game.ui.scene import Scene
from game.ui.theme import FOOTER, MARGIN, ROW, STATUS
from game.ui.widgets import ListItem, Widget, arranged, centred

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
            ListItem("records", _("Records"), partial(self._go, partial(app.go.menu_choice, "records"))),
            ListItem("code", _("Enter a code"), partial(self._go, partial(app.go.menu_choice, "code"))),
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
