"""Every entry of a frontier that is too long to fit beneath its maze."""

import math
from collections.abc import Sequence

from pygame import Rect

from game.i18n.translations import _
from game.ui.app import App
from game.ui.board.search_drawing import Snapshot
from game.ui.canvas import Canvas
from game.ui.input.actions import Action, Press
from game.ui.scene import Scene
from game.ui.scenes.learn.entry_labels import draw_label, label_pitch
from game.ui.scenes.learn.search_view import frontier_title
from game.ui.widgets import Button, Widget


class WholeFrontier(Scene):
    def __init__(self, app: App, snapshot: Snapshot) -> None:
        super().__init__(app)
        self.snapshot, self._page = snapshot, 0

    def _slots(self, canvas: Canvas) -> list[Rect]:
        area, (across, down) = canvas.content, label_pitch(canvas, self.snapshot)
        return [
            Rect(area.left + column * across, area.top + row * down, across - 4, down - 4)
            for row in range(area.height // down)
            for column in range(area.width // across)
        ]

    def _pages(self, canvas: Canvas) -> int:
        return math.ceil(len(self.snapshot.frontier) / len(self._slots(canvas)))

    def _turn(self, by: int) -> None:
        self._page = (self._page + by) % self._pages(self.app.canvas)

    def press(self, press: Press) -> None:
        if press.action in (Action.STEP, Action.STEP_BACK):
            self._turn(1 if press.action is Action.STEP else -1)
        else:
            super().press(press)

    def widgets(self, canvas: Canvas) -> Sequence[Widget]:
        if self._pages(canvas) <= 1:
            return self.footer(canvas, self.back_button())
        turning = [
            Button("previous", _("Previous page"), lambda: self._turn(-1)),
            Button("next", _("Next page"), lambda: self._turn(1)),
        ]
        return self.footer(canvas, self.back_button(), *turning)

    def status(self) -> str:
        return _("The first entry is the next to leave.")

    def paint(self, canvas: Canvas) -> None:
        slots, pages = self._slots(canvas), self._pages(canvas)
        self._page = min(self._page, pages - 1)  # a window that has grown needs fewer
        self.heading(
            canvas, frontier_title(self.snapshot), f"{self._page + 1} / {pages}" if pages > 1 else ""
        )
        first = self._page * len(slots)
        for slot, entry in zip(slots, self.snapshot.frontier[first : first + len(slots)], strict=False):
            draw_label(canvas, slot, self.snapshot, entry)
