"""A message or a question over the screen that led to it."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from pygame import Rect

from game.core.errors import MeiroError
from game.core.maze import Maze
from game.i18n.phrases import printable, sentence, without_flags
from game.i18n.translations import _, explain
from game.ui.app import App
from game.ui.canvas import Canvas
from game.ui.input.actions import Action
from game.ui.scene import Scene
from game.ui.theme import GAP, LARGE, MARGIN, ROW
from game.ui.widgets import Button, Widget, arranged, centred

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


def ask_before_showing(app: App, maze: Maze, show: Callable[[], object], spoils_run: bool = False) -> None:
    """Call `show`, but ask first if that would spoil the maze or the run in progress."""
    if app.histories.of(maze).is_secret:
        text = _(
            "This shows the shortest route. Until tomorrow, a run on this maze then gets one star at most."
        )
    elif spoils_run:
        text = _("This shows the shortest route, so this run will get one star at most.")
    else:
        show()
        return
    app.open(Dialog(app, _("Show the route?"), text, {_("Show me"): show}))
