"""One line of typed text, and a screen that has one."""

import math

import pygame
from pygame import Rect

from game.core.replays import MARK, VERSION
from game.ui import clipboard
from game.ui.app import App
from game.ui.canvas import Canvas
from game.ui.input import FIXED, Action, chord_for
from game.ui.layout import GAP, HEADING
from game.ui.scene import Scene

ERASE_DELAY, ERASE_INTERVAL = 0.4, 0.04


class TextField:
    """Text input is on only between `open` and `close`: elsewhere an IME would swallow the game's keys."""

    def __init__(self, text: str = "", longest: int = 200) -> None:
        self.text = text
        self.is_selected = bool(text)  # a suggestion, which typing replaces
        self.erase_in = math.inf  # seconds, while Backspace is held
        self.pixels = Rect(0, 0, 0, 0)  # where it was last drawn
        self._longest = longest
        self._composing = ""  # This is text that an IME is still composing.

    def open(self) -> None:
        pygame.key.start_text_input()

    def close(self) -> None:
        self._composing, self.erase_in = "", math.inf
        pygame.key.stop_text_input()

    def type(self, text: str) -> None:
        self.text, self.is_selected = "" if self.is_selected else self.text, False
        self.text = (self.text + "".join(filter(str.isprintable, " ".join(text.splitlines()))))[
            : self._longest
        ]

    def erase(self) -> None:
        self.text, self.is_selected = "" if self.is_selected else self.text[:-1], False

    def update(self, seconds: float) -> None:
        self.erase_in -= seconds
        if self.erase_in <= 0:
            self.erase()
            self.erase_in = ERASE_INTERVAL if self.text else math.inf

    def handle(self, event: pygame.event.Event) -> bool:
        """Handle typing, and return True if the event was used. Navigation keys are left to the screen."""
        if event.type in (pygame.KEYUP, pygame.KEYDOWN, pygame.WINDOWFOCUSLOST):
            self.erase_in = math.inf
        if event.type == pygame.TEXTINPUT:
            self._composing = ""
            self.type(event.text)
        elif event.type == pygame.TEXTEDITING:
            self._composing = event.text
        elif (
            event.type != pygame.KEYDOWN
            or (event.key in FIXED and not self._composing)
            or chord_for(event) is Action.FULLSCREEN
        ):
            return False
        elif chord_for(event) is Action.PASTE:
            pasted = clipboard.paste()
            if MARK + VERSION in pasted:  # A replay opens from any screen.
                return False
            self.type(pasted)
        elif event.key == pygame.K_BACKSPACE and not self._composing:
            self.erase()
            self.erase_in = ERASE_DELAY
        elif event.key == pygame.K_a and event.mod & (pygame.KMOD_CTRL | pygame.KMOD_GUI):
            self.is_selected = True
        return True

    def draw(self, canvas: Canvas, rect: Rect, example: str = "") -> None:
        theme, left = canvas.theme, rect.left + GAP + 4
        canvas.panel(rect, theme.background, theme.muted, width=2)
        self.pixels = canvas.pixels(rect)
        shown = (self.text + self._composing)[-80:]
        while shown and canvas.measure(shown, HEADING) > rect.width - 4 * GAP:
            shown = shown[1:]
        if self.is_selected and shown:
            canvas.panel(
                Rect(left - 3, rect.top + 7, canvas.measure(shown, HEADING) + 6, rect.height - 14),
                theme.raised,
                radius=4,
            )
        caret = left + canvas.text(shown, (left, rect.centery), HEADING)
        canvas.panel(Rect(caret + 1, rect.top + 10, 2, rect.height - 20), theme.accent)
        if not shown:
            canvas.text(example, (left + 8, rect.centery), colour=theme.muted)


class Typing(Scene):
    """A screen with a text field. Typing focuses the submit button, so that Enter submits the text."""

    def __init__(self, app: App, field: TextField, submit_button: str) -> None:
        super().__init__(app)
        self.field = field
        self.focus = self._submit_button = submit_button

    def enter(self) -> None:
        self.field.open()

    def leave(self) -> None:
        self.field.close()

    def handle(self, event: pygame.event.Event) -> bool:
        if self.field.handle(event):
            self.focus = self._submit_button
            self.app.tell("")
            return True
        return super().handle(event)

    def update(self, seconds: float) -> None:
        self.field.update(seconds)

    def rest(self) -> float:
        return self.field.erase_in

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        self.app.window.set_typing_area(self.field.pixels)
