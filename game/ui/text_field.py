"""One line of typed text."""

import pygame
from pygame import Rect

from game.ui import clipboard
from game.ui.canvas import Canvas
from game.ui.input.actions import Action
from game.ui.input.keymap import FIXED, chord_for
from game.ui.theme import GAP, HEADING


class TextField:
    """Text input is on only between `open` and `close`: elsewhere an IME would swallow the game's keys."""

    def __init__(self, text: str = "", longest: int = 200) -> None:
        self.text = text
        self._longest = longest
        self._composing = ""  # by an IME, and not yet settled

    def open(self) -> None:
        pygame.key.start_text_input()

    def close(self) -> None:
        self._composing = ""
        pygame.key.stop_text_input()

    def type(self, text: str) -> None:
        self.text = (self.text + "".join(filter(str.isprintable, " ".join(text.splitlines()))))[
            : self._longest
        ]

    def erase(self) -> None:
        self.text = self.text[:-1]

    def handle(self, event: pygame.event.Event) -> bool:
        """Takes every key but those that steer the screen."""
        if event.type == pygame.TEXTINPUT:
            self._composing = ""
            self.type(event.text)
        elif event.type == pygame.TEXTEDITING:
            self._composing = event.text
        elif event.type != pygame.KEYDOWN or (event.key in FIXED and not self._composing):
            return False
        elif chord_for(event) is Action.PASTE:
            self.type(clipboard.paste())
        elif event.key == pygame.K_BACKSPACE and not self._composing:
            self.erase()
        return True

    def draw(self, canvas: Canvas, rect: Rect, example: str = "") -> None:
        theme, left = canvas.theme, rect.left + GAP + 4
        canvas.panel(rect, theme.background, theme.muted, width=2)
        pygame.key.set_text_input_rect(canvas.pixels(rect))
        shown = (self.text + self._composing)[-80:]
        while shown and canvas.measure(shown, HEADING) > rect.width - 4 * GAP:
            shown = shown[1:]
        caret = left + canvas.text(shown, (left, rect.centery), HEADING)
        canvas.panel(Rect(caret + 1, rect.top + 10, 2, rect.height - 20), theme.accent)
        if not shown:
            canvas.text(example, (left + 8, rect.centery), colour=theme.muted)
