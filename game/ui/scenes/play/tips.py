"""What the first runs teach. Each tip is shown once, when it is of use, and only one at a time."""

from collections.abc import Iterator

from pygame import Rect

from game.core.play.run import Run
from game.core.rules import OPPOSITE
from game.core.tiles import kinds_among
from game.i18n.translations import _
from game.ui.app import App
from game.ui.canvas import Canvas
from game.ui.input.actions import Action
from game.ui.theme import SMALL

TIP_SECONDS = 8.0
READING_SECONDS = 1.5  # a tip that vanishes sooner has not been seen, and comes again
STEPS_BEFORE_RUNNING = 8


class Tips:
    def __init__(self, app: App) -> None:
        self.text, self.seconds_left = "", 0.0
        self._app, self._name = app, ""
        self._has_finished_one = False

    def start_run(self) -> None:
        self.text, self.seconds_left = "", 0.0
        self._has_finished_one = self._app.runs.any_finished()

    def update(self, seconds: float, run: Run) -> None:
        """Call this only while a tip can be seen, so that none is used up unread."""
        self.seconds_left = max(0.0, self.seconds_left - seconds)
        seen = self._app.settings.tips_seen
        if self.text and self._name not in seen and self.seconds_left <= TIP_SECONDS - READING_SECONDS:
            self._app.change(tips_seen=(seen := [*seen, self._name]))
        if not self.seconds_left:
            self._name, self.text = next((tip for tip in self._due(run) if tip[0] not in seen), ("", ""))
            self.seconds_left = TIP_SECONDS if self.text else 0

    def _due(self, run: Run) -> Iterator[tuple[str, str]]:
        """The name and text of each tip that would be of use now, the most urgent first."""
        controls, last = self._app.controls, run.steps[-2:]
        for kind in reversed(kinds_among(run.maze.specials)):  # the cat's rule is the most pressing
            yield kind.id, _(kind.rule)
        if not (self._has_finished_one or run.steps):
            if controls.on_gamepad:
                yield "walk", _("Walk to G with the D-pad. Par is the shortest route: can you match it?")
            yield "walk", _("Walk to G with the arrow keys. Par is the shortest route: can you match it?")
        if run.over > 0 or (len(last) == 2 and last[0].move == OPPOSITE[last[1].move]):
            text = _("Wrong turn? {key} takes moves back, and off the count.")
            yield "undo", text.format(key=controls.label(Action.UNDO))
        if len(run.steps) >= STEPS_BEFORE_RUNNING:
            key = controls.label(Action.CONFIRM) if controls.on_gamepad else "Shift"
            yield "run", _("Hold {key} with a direction to run to the next fork.").format(key=key)
        if self._has_finished_one and not run.steps:
            if not controls.on_gamepad:
                yield "sketch", _("Drag from your figure to sketch a route, and count it before you walk it.")
            if not run.maze.specials:
                yield "par", _("Each move away from G has to be walked back, so it costs two.")

    def draw(self, canvas: Canvas) -> None:
        line = canvas.status_line
        pill = Rect(0, 0, min(canvas.measure(self.text, SMALL) + 32, canvas.area.width - 16), line.height - 2)
        pill.center = line.center
        canvas.panel(pill, canvas.theme.raised, canvas.theme.accent, radius=13)
        canvas.text(self.text, pill.center, SMALL, anchor="center", width=pill.width - 20)
