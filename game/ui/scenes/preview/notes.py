"""The notes on how a file was read, a page at a time."""

from collections.abc import Sequence

from pygame import Rect

from game.core.errors import MeiroError
from game.core.messages import Message
from game.i18n.phrases import printable, sentence, without_flags
from game.i18n.translations import explain
from game.ui.art import sprites
from game.ui.canvas import Canvas
from game.ui.scenes.preview.interpretation import Interpretation
from game.ui.scenes.preview.symbols import legible
from game.ui.theme import GAP, SMALL

MAX_HEIGHT, INDENT, SPACING, DOT = 130, 30, 4, 7
MAX_LENGTH = 300  # characters; a longer note would not fit on a page


class Notes:
    def __init__(self, interpretation: Interpretation) -> None:
        self._interpretation = interpretation
        self.page = 0

    @property
    def texts(self) -> list[str]:
        """The problem that stops the maze being played, if there is one, comes first."""
        messages = [self._interpretation.problem, *self._interpretation.notes]
        return [_worded(message) for message in messages if message]

    def pages(self, canvas: Canvas, width: int) -> list[list[tuple[str, int]]]:
        """Return the text and the height of each note on each page."""
        pages: list[list[tuple[str, int]]] = []
        for text in self.texts:
            note = text, canvas.paragraph_height(text, width - INDENT - GAP, SMALL) + SPACING
            if not pages or _height([*pages[-1], note]) > MAX_HEIGHT:
                pages.append([])
            pages[-1].append(note)
        return pages

    def height(self, canvas: Canvas, width: int) -> int:
        return max(map(_height, self.pages(canvas, width)), default=0)

    def draw(self, canvas: Canvas, rect: Rect) -> None:
        if not (pages := self.pages(canvas, rect.width)):
            return
        theme, top, problem = canvas.theme, rect.top + GAP, self._interpretation.problem
        canvas.panel(rect)
        for text, height in pages[self.page % len(pages)]:
            colour = theme.warning if problem and text == _worded(problem) else theme.text
            canvas.stamp(sprites.disc(canvas.px(DOT), colour), (rect.left + INDENT / 2 + 2, top + 10))
            canvas.paragraph(
                text, Rect(rect.left + INDENT, top, rect.width - INDENT - GAP, height), SMALL, colour
            )
            top += height


def _height(page: Sequence[tuple[str, int]]) -> int:
    return sum(height for _text, height in page) - SPACING + 2 * GAP


def _worded(message: MeiroError | Message) -> str:
    text = legible(printable(without_flags(explain(message))))
    return sentence(text if len(text) <= MAX_LENGTH else text[:MAX_LENGTH] + "…")
