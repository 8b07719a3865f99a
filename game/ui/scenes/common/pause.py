"""The pause menu, over the dimmed maze."""

from collections.abc import Callable, Sequence

from game.i18n.translations import _
from game.ui.app import App
from game.ui.canvas import Canvas
from game.ui.input.actions import Action
from game.ui.scene import Scene
from game.ui.theme import HEADING, ROW
from game.ui.widgets import Button, ListItem, Widget, arranged, centred


class Pause(Scene):
    def __init__(
        self,
        app: App,
        behind: Scene,
        choices: Callable[[], Sequence[Button]],
        title: str = "",
        keys: Callable[[], object] | None = None,
    ) -> None:
        super().__init__(app)
        self._behind = behind
        self._choices, self._title = choices, title
        self._keys = keys or app.go.help

    def _buttons(self) -> list[Button]:
        app = self.app
        return [
            self.button(Action.BACK, app.back, _("Resume")),
            *self._choices(),
            self.button(Action.HELP, self._keys),
            Button("settings", _("Settings"), app.go.settings),
            self.button(Action.MENU, app.home),
        ]

    def widgets(self, canvas: Canvas) -> Sequence[Widget]:
        buttons = self._buttons()
        items = [
            ListItem(button.name, button.label, button.on_press, button.key, shortcut=button.shortcut)
            for button in buttons
        ]
        area = centred(canvas.area, 640, (len(buttons) + 1) // 2 * (ROW + 8) - 8)
        return arranged(items, area.move(0, 16), columns=2, gap=8)

    def paint(self, canvas: Canvas) -> None:
        self._behind.paint(canvas)
        canvas.veil()
        top = self.widgets(canvas)[0].rect.top
        canvas.text(
            self._title or _("Paused"), (canvas.area.centerx, top - 32), HEADING, anchor="center", bold=True
        )


class MorePause(Pause):
    """The second page of a pause menu, for what few players need."""

    def _buttons(self) -> list[Button]:
        return [self.back_button(), *self._choices()]
