"""The base class for screens. The keyboard, the mouse and the gamepad all move one focus."""

import math
from collections.abc import Callable, Sequence
from pathlib import Path

import pygame
from pygame import Rect

from game.core.maze import Maze
from game.core.rules import MOVES
from game.i18n.translations import _
from game.ui.app import App
from game.ui.art.sheet import Point
from game.ui.canvas import Canvas
from game.ui.input import DIRECTIONS, Action, Press
from game.ui.layout import FOOTER, GAP, HEADER, HEADING, LARGE, MARGIN, SMALL
from game.ui.widgets import Button, Widget


class Scene:
    def __init__(self, app: App) -> None:
        self.app = app
        self.focus = ""
        self.pointer: Point | None = None
        self._grabbed: Widget | None = None

    # Subclasses override these methods.

    def widgets(self, canvas: Canvas) -> Sequence[Widget]:
        return []

    def paint(self, canvas: Canvas) -> None:
        """Draw everything that lies behind the widgets."""

    def status(self) -> str:
        return ""

    def enter(self) -> None:
        """Called when this screen becomes the top one."""

    def leave(self) -> None:
        """Called just before this screen is covered or closed."""

    def close(self) -> None:
        """Called when this screen is closed for good, whether or not it was the top one."""

    def delays_leaving(self, leave: Callable[[], object]) -> bool:
        """A screen with work that would be lost asks about it, returns True, and may call `leave` later."""
        return False

    def takes_dropped(self, path: Path) -> bool:
        """A screen that has its own use for a dropped file returns True."""
        return False

    def route_was_shown(self, maze: Maze) -> None:
        """Called when this screen or one above it shows a maze's shortest route."""

    def update(self, seconds: float) -> None:
        pass

    def rest(self) -> float:
        """Return the seconds until this screen needs to be drawn again."""
        return math.inf

    def click(self, at: Point) -> None:
        """Handle a click that hit no widget."""

    def drag(self, at: Point) -> None:
        """Handle a drag that began outside every widget."""

    def release(self) -> None:
        """Handle the left button coming up."""

    def wheel(self, notches: int, canvas: Canvas) -> None:
        if widget := self._pointed(self.widgets(canvas)):
            widget.adjust(notches)

    # All subclasses share these methods.

    def handle(self, event: pygame.event.Event) -> bool:
        """Handle a raw event. Return True to stop it from also being read as an action."""
        if event.type == pygame.MOUSEWHEEL and event.y:
            self.wheel(1 if event.y > 0 else -1, self.app.canvas)
        elif event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN):
            clicked = event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT
            canvas = self.app.canvas
            self.pointer = event.pos[0] / canvas.scale, event.pos[1] / canvas.scale
            widget = self._pointed(self.widgets(canvas))
            # A window that opens under the pointer gets a zero-length motion, which must not move the focus.
            if widget and widget.focusable and (clicked or any(getattr(event, "rel", ()))):
                self.focus = widget.name
            if clicked:
                self._grabbed = widget
                self.app.controls.hold_button(widget.shortcut if widget else None, self.app.now)
                target = widget or self
                target.click(self.pointer)
            elif event.type == pygame.MOUSEMOTION and event.buttons[0]:
                target = self._grabbed or self
                target.drag(self.pointer)
        elif event.type == pygame.MOUSEBUTTONUP and event.button == pygame.BUTTON_LEFT:
            self.app.controls.release_button()
            self.release()
        elif event.type in (pygame.WINDOWLEAVE, pygame.KEYDOWN):
            self.pointer = None
        return False

    def press(self, press: Press) -> None:
        widgets = self.widgets(self.app.canvas)
        focused = self.focused(widgets)
        if target := next((widget for widget in widgets if widget.shortcut is press.action), None):
            target.activate()
        elif focused and press.action is Action.CONFIRM:
            focused.activate()
        elif focused and press.action is Action.NEXT:
            order = [widget.name for widget in widgets if widget.focusable]
            self.focus = order[(order.index(focused.name) + (-1 if press.shift else 1)) % len(order)]
        elif focused and press.action in DIRECTIONS:
            down, right = MOVES[DIRECTIONS[press.action]]
            if down or not focused.adjust(right):
                self.focus = _nearest(focused, widgets, down, right).name

    def repeat(self, held: list[Action]) -> None:
        if held[0] in DIRECTIONS:
            self.press(Press(held[0]))

    def focused(self, widgets: Sequence[Widget]) -> Widget | None:
        candidates = [widget for widget in widgets if widget.focusable]
        return next(
            (widget for widget in candidates if widget.name == self.focus), next(iter(candidates), None)
        )

    def _pointed(self, widgets: Sequence[Widget]) -> Widget | None:
        return next(
            (widget for widget in widgets if self.pointer and widget.rect.collidepoint(self.pointer)), None
        )

    def draw(self, canvas: Canvas) -> None:
        self.paint(canvas)
        widgets = self.widgets(canvas)
        focused, pointed = self.focused(widgets), self._pointed(widgets)
        for widget in widgets:
            widget.draw(canvas, widget is (focused if widget.focusable else pointed))
        colour = canvas.theme.accent if self.app.notice else canvas.theme.muted
        at = canvas.status_line.center
        line = self.app.notice or self.status()
        canvas.text(line, at, SMALL, colour, anchor="center", width=canvas.area.width - 2 * GAP)

    def heading(self, canvas: Canvas, title: str, score: str = "") -> None:
        content, y = canvas.content, HEADER / 2 + 4
        canvas.text(title, (content.left, y), HEADING, bold=True)
        if score:
            canvas.text(score, (content.right, y), LARGE, canvas.theme.accent, anchor="midright", bold=True)

    def button(
        self, action: Action, on_press: Callable[[], object], label: str = "", quiet: bool = False
    ) -> Button:
        """Make a button that shows an action's key and is also pressed by that key."""
        key = self.app.controls.label(action)
        return Button(
            action.name, label or _(action.value), on_press, key, shortcut=action, focusable=not quiet
        )

    def back_button(self) -> Button:
        return self.button(Action.BACK, self.app.back)

    def footer(self, canvas: Canvas, *buttons: Button) -> list[Widget]:
        """Lay out buttons side by side along the bottom of the window."""
        gap = 8 if buttons[0].focusable else 0
        widths = [button.natural_width(canvas) for button in buttons]
        room = canvas.area.width - MARGIN - gap * (len(buttons) - 1)
        padding = min(36 if gap else 22, (room - sum(widths)) // len(buttons))
        left = (canvas.area.width - sum(widths) - (padding + gap) * len(buttons) + gap) // 2
        top = canvas.status_line.bottom + 2
        height = min(FOOTER - 12, canvas.area.bottom - top - 2)
        for button, width in zip(buttons, widths, strict=True):
            button.rect = Rect(left, top, width + padding, height)
            left = button.rect.right + gap
        return list(buttons)


def _nearest(origin: Widget, widgets: Sequence[Widget], down: int, right: int) -> Widget:
    """Find the next widget in a direction. Left and right stay in the row until it ends."""
    order = [widget for widget in widgets if widget.focusable]
    here = origin.rect
    if right:
        row = [w for w in order if w.rect.top < here.bottom and w.rect.bottom > here.top]
        ahead = [w for w in row if (w.rect.centerx - here.centerx) * right > 0]
        following = order[(order.index(origin) + right) % len(order)]
        return min(ahead, key=lambda w: abs(w.rect.centerx - here.centerx), default=following)

    def gap(widget: Widget) -> int:
        return widget.rect.top - here.bottom if down > 0 else here.top - widget.rect.bottom

    ahead = [widget for widget in order if gap(widget) >= 0]
    if not ahead:  # At the edge, the focus wraps around.
        ahead = order
    return min(ahead, key=lambda widget: (gap(widget), abs(widget.rect.centerx - here.centerx)))
