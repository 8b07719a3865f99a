"""The controls for anything that is watched: play, step either way, scrub and speed."""

import math
from collections.abc import Sequence

from pygame import Rect

from game.i18n.translations import _
from game.ui.app import App
from game.ui.board.board import Board
from game.ui.board.camera import steer_camera
from game.ui.canvas import Canvas
from game.ui.input import Action, Press
from game.ui.layout import FOOTER, GAP, HEADER, HEADING, MARGIN, ROW, SMALL, STATUS
from game.ui.scene import Scene
from game.ui.widgets import Button, Chooser, Timeline, Widget, arranged, cells

SPEEDS = (1, 2, 4, 8, 15, 30, 60, 120, 250, 500, 1000, 2000, 5000, 10000, 25000, 50000)  # steps a second
USUAL_SECONDS = 25
TIMELINE = "timeline"


class Playback(Scene):
    opens_paused = False

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.position, self.playing = 0, self._plays_at_once
        self.speed = SPEEDS[1]
        self.boards: list[Board] = []
        self.focus = TIMELINE
        self._due = 0.0

    # Subclasses override these methods.

    @property
    def length(self) -> int:
        raise NotImplementedError

    def choosers(self) -> list[Widget]:
        raise NotImplementedError

    def buttons(self) -> list[Button]:
        raise NotImplementedError

    def pace(self) -> float:
        """Return the current speed in steps per second."""
        return self.speed

    # All subclasses share these methods.

    @property
    def _plays_at_once(self) -> bool:
        return not (self.opens_paused or self.app.settings.reduced_motion)

    def rewind(self, expected_length: int) -> None:
        """Begin again, at a speed that suits the length."""
        self.speed = next(
            (speed for speed in SPEEDS[1:] if speed * USUAL_SECONDS >= expected_length), SPEEDS[-1]
        )
        self.position, self.playing = 0, self._plays_at_once

    def seek(self, position: int) -> None:
        self.position, self.playing = min(max(position, 0), self.length), False

    def seek_end(self) -> None:
        self.seek(self.length)

    def _set_speed(self, speed: int) -> None:
        self.speed = speed

    def toggle(self) -> None:
        self.playing, self._due = not self.playing, 0.0
        if self.position >= self.length:
            self.position = 0

    def update(self, seconds: float) -> None:
        if self.playing:
            steps, self._due = divmod(self._due + seconds * self.pace(), 1)
            self.position = min(self.position + int(steps), self.length)
            self.playing = self.position < self.length

    def rest(self) -> float:
        if any(board.camera.moving for board in self.boards):
            return 0
        return (1 - self._due) / self.pace() if self.playing else math.inf

    def press(self, press: Press) -> None:
        jumps = {
            Action.STEP: self.position + 1,
            Action.STEP_BACK: self.position - 1,
            Action.TO_START: 0,
        }
        if press.action in jumps:
            self.seek(jumps[press.action])
        elif press.action is Action.TO_END:
            self.seek_end()
        elif press.shift and press.action in (Action.LEFT, Action.RIGHT):
            self.seek(
                self.position + max(10, self.length // 20) * (1 if press.action is Action.RIGHT else -1)
            )
        else:
            steered = [steer_camera(board.camera, press.action) for board in self.boards]
            if not any(steered):
                super().press(press)

    def wheel(self, notches: int, canvas: Canvas) -> None:
        if self.pointer and self.room(canvas).collidepoint(self.pointer):
            for board in self.boards:
                board.camera.zoom(notches)
        else:
            super().wheel(notches, canvas)

    def room(self, canvas: Canvas) -> Rect:
        """Return the area between the choosers and the timeline."""
        height = canvas.area.height - HEADER - 2 * STATUS - FOOTER + GAP
        return Rect(MARGIN, HEADER - 4, canvas.area.width - 2 * MARGIN, height)

    def widgets(self, canvas: Canvas) -> Sequence[Widget]:
        room = self.room(canvas)
        speeds = {speed: _("{n} steps/s").format(n=speed) for speed in SPEEDS}
        choosers = [
            *self.choosers(),
            Chooser("speed", "", speeds, self.speed, self._set_speed, False),
        ]
        bar = Rect(room.left + 8, room.bottom, room.width - 16, STATUS - 6)
        play = Button("play", _("Stop") if self.playing else _("Play"), self.toggle)
        return [
            Timeline(TIMELINE, self.position, self.length, self.seek, on_press=self.toggle, rect=bar),
            *arranged(choosers, Rect(room.left, GAP, room.width, ROW), columns=len(choosers), gap=8),
            *self.footer(
                canvas,
                self.back_button(),
                Button("step back", _("Step back"), lambda: self.seek(self.position - 1)),
                play,
                Button("step", _("Step"), lambda: self.seek(self.position + 1)),
                *self.buttons(),
            ),
        ]

    def status(self) -> str:
        return _("← and → step, {key} plays and pauses, ↑ and ↓ reach the other controls.").format(
            key=self.app.controls.label(Action.CONFIRM)
        )


COUNTS_HEIGHT = 54


def draw_numbers(canvas: Canvas, rect: Rect, counts: list[tuple[str, str]]) -> None:
    """Draw each value over its label, side by side."""
    theme = canvas.theme
    for (label, value), cell in zip(counts, cells(rect, len(counts), 1, gap=6), strict=True):
        canvas.panel(cell)
        room = cell.width - 8
        canvas.text(value, (cell.centerx, cell.top + 19), HEADING - 4, anchor="center", bold=True, width=room)
        canvas.text(label, (cell.centerx, cell.bottom - 13), SMALL, theme.muted, anchor="center", width=room)
