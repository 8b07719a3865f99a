"""Drawing in units instead of pixels, so that one layout serves every window."""

import re
import unicodedata
from copy import copy

import pygame
from pygame import Rect

from game.look.themes import Colour, Theme
from game.ui.art import shapes
from game.ui.art.fonts import rendered, text_width
from game.ui.art.shapes import Pixel, rounded_box, stamp
from game.ui.art.sheet import Point
from game.ui.layout import BODY, FOOTER, HEADER, MARGIN, RADIUS, SMALL, STATUS

MIN_WINDOW_SIZE = (800, 600)
MAX_CONTENT_WIDTH = 980
SPARE_WIDTH = 1.1  # how much wider its text may be than the smallest layout was made for
KEYCAP_HEIGHT = 22
LINE_GAP = 0.55
MAX_NAME_LENGTH = 100
# A line may break after a Latin word or any Japanese character, but never before closing punctuation.
UNBREAKABLE = re.compile(r"[「（]?(?:[!-~]{1,36}|.)[、。」）ー！？っゃゅょ]* *")


class Canvas:
    def __init__(
        self,
        surface: pygame.Surface,
        theme: Theme,
        scale: float | None = None,
        magnification: float = 1,
        text_size: float = 1,
    ) -> None:
        self.surface = surface
        self.theme = theme
        room = min(surface.get_width() / MIN_WINDOW_SIZE[0], surface.get_height() / MIN_WINDOW_SIZE[1])
        # A larger window gives some of its room to the maze rather than to larger text.
        usual = max(0.05, min(room, magnification + (room - magnification) * 0.8))
        self.scale = scale or max(usual, min(room, usual * text_size))
        # Where there is no room to enlarge everything, the text alone grows, as far as the window is wide.
        widest = surface.get_width() / MIN_WINDOW_SIZE[0] * SPARE_WIDTH
        self.text_growth = max(1, min(usual * text_size, widest) / self.scale) if text_size > 1 else 1
        width, height = (round(side / self.scale) for side in surface.get_size())
        self.area = Rect(0, 0, max(width, MIN_WINDOW_SIZE[0]), max(height, MIN_WINDOW_SIZE[1]))
        # What lies between the header and the status line.
        self.stage = Rect(0, HEADER, self.area.width, self.area.height - HEADER - STATUS - FOOTER)
        self._status_height = STATUS

    def with_theme(self, theme: Theme) -> "Canvas":
        canvas = copy(self)
        canvas.theme = theme
        return canvas

    def crowded(self, most: float = 1.2) -> "Canvas":
        """For text that has little room, and so grows by no more than this."""
        canvas = copy(self)
        canvas.text_growth = min(self.text_growth, most)
        return canvas

    def with_stage(self, stage: Rect, status_height: int = STATUS) -> "Canvas":
        """The status line follows the stage, and the footer has what is left below that."""
        canvas = copy(self)
        canvas.stage, canvas._status_height = stage, status_height
        return canvas

    @property
    def status_line(self) -> Rect:
        return Rect(self.content.left, self.stage.bottom, self.content.width, self._status_height)

    @property
    def content(self) -> Rect:
        """The stage, kept to a readable width."""
        width = min(self.area.width - 2 * MARGIN, self.for_text(MAX_CONTENT_WIDTH))
        return Rect((self.area.width - width) // 2, self.stage.top, width, self.stage.height)

    def px(self, length: float) -> int:
        return max(1, round(length * self.scale))

    def for_text(self, length: float) -> int:
        """A length that has to grow with the text size."""
        return round(length * self.text_growth)

    def _grown(self, size: float) -> float:
        """Small text grows in proportion. A heading is easy to read already, and grows less."""
        return max(size, min(size, BODY) * self.text_growth + max(0, size - BODY) / 2)

    def pixel(self, point: Point) -> Pixel:
        return round(point[0] * self.scale), round(point[1] * self.scale)

    def pixels(self, rect: Rect) -> Rect:
        (left, top), (right, bottom) = self.pixel(rect.topleft), self.pixel(rect.bottomright)
        return Rect(left, top, right - left, bottom - top)

    def measure(self, text: str, size: float = BODY, bold: bool = False) -> int:
        return round(text_width(text, self.px(self._grown(size)), bold) / self.scale + 0.5)

    def text(
        self,
        text: str,
        at: Point,
        size: float = BODY,
        colour: Colour | None = None,
        *,
        anchor: str = "midleft",
        bold: bool = False,
        width: float | None = None,
    ) -> int:
        """Draw one line of text, shrinking it to fit `width` if needed. Return the width drawn."""
        pixels = self.px(self._grown(size))
        if not text:
            return 0
        while width and pixels > 4 and text_width(text, pixels, bold) > width * self.scale:
            pixels -= 1
        line = rendered(text, pixels, bold, colour or self.theme.text)
        rect = line.get_rect(**{anchor: self.pixel(at)})
        self.place_text(text, pixels, line, rect)
        return round(line.get_width() / self.scale)

    def place_text(self, text: str, size: int, line: pygame.Surface, rect: Rect) -> None:
        """Blit a line of text. All text goes through here so that the layout tests can inspect it."""
        self.surface.blit(line, rect)

    def _wrapped(self, text: str, width: int, size: float) -> list[str]:
        lines = [""]
        for word in UNBREAKABLE.findall(unicodedata.normalize("NFC", text)):
            if lines[-1] and self.measure((lines[-1] + word).rstrip(), size) > width:
                lines.append("")
            lines[-1] += word
        return lines

    def _leading(self, size: float) -> int:
        return round(self._grown(size) + size * LINE_GAP)

    def paragraph_height(self, text: str, width: int, size: float = BODY) -> int:
        return self._leading(size) * len(self._wrapped(text, width, size))

    def paragraph(self, text: str, rect: Rect, size: float = BODY, colour: Colour | None = None) -> int:
        """Draw wrapped text from the top of a rectangle. Returns the y below it."""
        lines, leading = self._wrapped(text, rect.width, size), self._leading(size)
        for number, line in enumerate(lines):
            self.text(line.rstrip(), (rect.left, rect.top + leading * (number + 0.5)), size, colour)
        return rect.top + leading * len(lines)

    def shortened(self, text: str, width: float, size: float = BODY, bold: bool = False) -> str:
        """Replace the middle of the text with an ellipsis if it is too wide."""
        text = unicodedata.normalize("NFC", text)  # so that a letter is not parted from its mark
        half = min(len(text), MAX_NAME_LENGTH) // 2
        short = text if len(text) <= MAX_NAME_LENGTH else f"{text[:half]}…{text[-half:]}"
        while half > 1 and self.measure(short, size, bold) > width:
            half -= 1
            short = f"{text[:half]}…{text[-half:]}"
        return short

    def panel(
        self,
        rect: Rect,
        fill: Colour | None = None,
        edge: Colour | None = None,
        width: float = 1,
        radius: float = RADIUS,
    ) -> None:
        box, corner = self.pixels(rect), self.px(radius)
        if edge:
            rounded_box(self.surface, box, edge, corner)
            inset = self.px(width)
            box, corner = box.inflate(-2 * inset, -2 * inset), max(0, corner - inset)
        rounded_box(self.surface, box, fill or self.theme.panel, corner)

    def stamp(self, sprite: pygame.Surface, centre: Point) -> None:
        stamp(self.surface, sprite, self.pixel(centre))

    def tag(self, text: str, centre: Point, fill: Colour, size: float = SMALL) -> None:
        """Draw a word on a pill. The word has the background colour, so `fill` must contrast with that."""
        rect = Rect(0, 0, self.measure(text, size, bold=True) + 12, round(self._grown(size)) + 7)
        rect.center = round(centre[0]), round(centre[1])
        self.panel(rect, fill)
        self.text(text, rect.center, size, self.theme.background, anchor="center", bold=True)

    def keycap_width(self, label: str) -> int:
        return max(KEYCAP_HEIGHT, self.measure(label, SMALL, bold=True) + 12)

    def keycap(self, label: str, left: int, middle: int) -> int:
        """Draw a label as a keyboard key, and return its width."""
        rect = Rect(left, middle - KEYCAP_HEIGHT // 2, self.keycap_width(label), KEYCAP_HEIGHT)
        self.panel(rect, self.theme.raised, self.theme.line, radius=5)
        self.text(label, (rect.left + rect.width / 2, middle), SMALL, anchor="center", bold=True)
        return rect.width

    def stars(self, earned: int, left: float, middle: float, size: int) -> int:
        """Three stars, hollow where not earned. Returns their width."""
        for index in range(3):
            colour = self.theme.star if index < earned else self.theme.muted
            self.stamp(
                shapes.star(self.px(size), colour, index < earned),
                (left + size * (index * 1.1 + 0.5), middle),
            )
        return round(size * 3.2)

    def veil(self) -> None:
        """Dim everything drawn so far."""
        veil = pygame.Surface(self.surface.get_size())
        veil.fill(self.theme.background)
        veil.set_alpha(232)
        self.surface.blit(veil, (0, 0))
