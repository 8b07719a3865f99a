"""What opens over another screen: a question, an error or the pause menu."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from pygame import Rect

from game.core.messages import MeiroError
from game.i18n.phrases import printable, sentence, without_flags
from game.i18n.translations import _, explain
from game.ui.app import App
from game.ui.canvas import Canvas
from game.ui.input import Action
from game.ui.layout import GAP, HEADING, LARGE, MARGIN, ROW
from game.ui.scene import Scene
from game.ui.widgets import Button, ListItem, Widget, arranged, centred

# A message or a question over the screen that led to it.


WIDTH, BUTTON_WIDTH, MAX_TEXT_LENGTH = 600, 170, 400


class Dialog(Scene):
    """The close button starts with the focus, so that pressing Enter twice can't destroy anything."""

    def __init__(
        self, app: App, title: str, text: str, choices: Mapping[str, Callable[[], object]] | None = None
    ) -> None:
        super().__init__(app)
        self.title, self.text = title, text[-MAX_TEXT_LENGTH:]
        self._choices = choices or {}
        self._behind = app.scene

    @property
    def _buttons_width(self) -> int:
        return (1 + len(self._choices)) * (BUTTON_WIDTH + GAP) - GAP

    def _box(self, canvas: Canvas) -> Rect:
        width = max(WIDTH, self._buttons_width + 2 * MARGIN)
        return centred(
            canvas.area,
            width,
            canvas.paragraph_height(self.text, width - 2 * MARGIN) + ROW + 4 * MARGIN + GAP,
        )

    def _choose(self, then: Callable[[], object]) -> None:
        self.app.back()
        then()

    def widgets(self, canvas: Canvas) -> Sequence[Widget]:
        buttons = [self.button(Action.BACK, self.app.back, _("Cancel") if self._choices else _("Close"))]
        buttons += [
            Button(label, label, partial(self._choose, then)) for label, then in self._choices.items()
        ]
        box, width = self._box(canvas), self._buttons_width
        return arranged(
            buttons, Rect(box.right - MARGIN - width, box.bottom - MARGIN - ROW, width, ROW), len(buttons)
        )

    def paint(self, canvas: Canvas) -> None:
        self._behind.paint(canvas)
        canvas.veil()
        box = self._box(canvas)
        canvas.panel(box, edge=canvas.theme.line)
        inner = box.inflate(-2 * MARGIN, -2 * MARGIN)
        canvas.text(self.title, (inner.left, inner.top + 10), LARGE, bold=True, width=inner.width)
        canvas.paragraph(self.text, inner.move(0, MARGIN + GAP))


def report_error(app: App, title: str, error: MeiroError) -> None:
    text = printable(without_flags(explain(error)))
    app.open(Dialog(app, title, text if "name" in error.values else sentence(text)))


# The pause menu, over the dimmed maze.


class Pause(Scene):
    def __init__(
        self,
        app: App,
        behind: Scene,
        choices: Callable[[], Sequence[Button]],
        title: str = "",
        keys: Callable[[], object] | None = None,
        leave: Button | None = None,
    ) -> None:
        super().__init__(app)
        self._behind = behind
        self._choices, self._title = choices, title
        self._keys = keys or app.go.help
        self._leave = leave

    def _buttons(self) -> list[Button]:
        app = self.app
        return [
            self.button(Action.BACK, app.back, _("Resume")),
            *self._choices(),
            self.button(Action.HELP, self._keys),
            Button("settings", _("Settings"), app.go.settings),
            self._leave or self.button(Action.MENU, app.home),
        ]

    def widgets(self, canvas: Canvas) -> Sequence[Widget]:
        buttons = self._buttons()
        items = [
            ListItem(button.name, button.label, button.on_press, button.key, shortcut=button.shortcut)
            for button in buttons
        ]
        area = centred(canvas.area, canvas.for_text(640), (len(buttons) + 1) // 2 * (ROW + 8) - 8)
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
