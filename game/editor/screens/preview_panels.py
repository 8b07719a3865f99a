"""The three panels of the preview: the maze, its symbols and the notes."""

import re
import unicodedata
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import islice

import pygame
from pygame import Rect

from game.core.maze import Tile
from game.core.messages import N_, MeiroError, Message
from game.core.tiles import FLOOR, GOAL, START, WALL
from game.editor.interpretation import Interpretation
from game.formats.grid import UNKNOWN, Doubt, Legend
from game.i18n.phrases import printable, sentence, without_flags
from game.i18n.translations import _, explain
from game.look.themes import Colour
from game.ui.art import shapes, tiles
from game.ui.art.fonts import has_glyph, letter
from game.ui.art.shapes import stamp
from game.ui.board.board import MIN_MARK_SIZE, Board
from game.ui.board.camera import MIN_DRAWN_TILE
from game.ui.canvas import Canvas
from game.ui.layout import GAP, LARGE, SMALL
from game.ui.widgets import Button, Widget, arranged

# The maze as it was read, with the symbols that still need a role, and the picture that it came from.


MAX_MARKED = 4000  # More tiles than this would slow the drawing, and be too small to tell apart.
MAX_PICKED_OUT = 30  # A commoner symbol is plain to see, and frames would only hide the maze.
MIN_LETTER_SIZE = 9  # units
MAX_PICTURE_SIDE = 2000  # pixels; half of a large screen shows no more
BACKDROP = (150, 150, 150)  # Both black and white walls show on it, where the picture is transparent.
CRISP_FROM = 3  # A picture that is enlarged this many times keeps square pixels.


class MazeView:
    def __init__(self, interpretation: Interpretation, earlier: "MazeView | None" = None) -> None:
        self._interpretation, self.board = interpretation, Board(interpretation.rules)
        self.board.shows_player, self.board.camera.overview = False, True
        if earlier:  # The zoom and the position are kept.
            self.board.camera = earlier.board.camera
            self.board.camera.maze = self.board.maze

    def draw(self, canvas: Canvas, area: Rect, pointed_symbol: str) -> None:
        """The tiles of `pointed_symbol` are picked out, so that the player sees what a choice will change."""
        camera, theme = self.board.camera, canvas.theme
        with self.board.drawing(canvas, area):
            canvas.surface.set_clip(canvas.pixels(area))
            if not self._interpretation.run:
                self._draw_unsettled(canvas)
            frame = shapes.frame(max(MIN_DRAWN_TILE, round(camera.tile)), theme.accent)
            pointed = list(islice(self._visible(pointed_symbol), MAX_PICKED_OUT + 1))
            if len(pointed) <= MAX_PICKED_OUT:
                for tile, _symbol in pointed:
                    stamp(canvas.surface, frame, camera.pixel(tile))

    def _draw_unsettled(self, canvas: Canvas) -> None:
        """Draw the ends and the unknown symbols, which a grid that is not yet a maze has no place for."""
        camera, theme, choices = self.board.camera, canvas.theme, self._interpretation.choices
        roles, size = self._interpretation.legend.roles, round(camera.tile * 0.7)
        placed = {START: choices.start, GOAL: choices.goal}
        for tile, symbol in self._visible([symbol for symbol in roles if roles[symbol] == UNKNOWN]):
            if size < canvas.px(MIN_LETTER_SIZE):
                sprite = shapes.disc(max(2, size), theme.warning)
            else:
                sprite = letter(
                    symbol if has_glyph(symbol) and symbol.strip() else UNKNOWN, size, theme.warning
                )
            stamp(canvas.surface, sprite, camera.pixel(tile))
        for end, chosen in placed.items():
            if isinstance(chosen, tuple):
                marked = [chosen]
            else:
                symbols = [symbol for symbol in roles if roles[symbol] == end]
                marked = [tile for tile, _symbol in self._visible(symbols)]
            sprite = tiles.special(theme, max(round(camera.tile), canvas.px(MIN_MARK_SIZE)), end)
            for tile in marked:
                stamp(canvas.surface, sprite, camera.pixel(tile))

    def _visible(self, symbols: Collection[str]) -> Iterator[tuple[Tile, str]]:
        if not symbols or self.board.camera.tile < 1:
            return iter(())
        pattern, (rows, columns) = re.compile(f"[{re.escape(''.join(symbols))}]"), self.board.camera.visible()
        found = (
            ((row, match.start()), match[0])
            for row in rows
            for match in pattern.finditer(self._interpretation.legend.rows[row], columns.start, columns.stop)
        )
        return islice(found, MAX_MARKED)


class Original:
    def __init__(self, surface: pygame.Surface) -> None:
        self._surface = self._scaled = surface

    def draw(self, canvas: Canvas, area: Rect) -> None:
        box = self._surface.get_rect().fit(canvas.pixels(area))
        if self._scaled.get_size() != box.size:
            is_crisp = box.width >= CRISP_FROM * self._surface.get_width()
            scale = pygame.transform.scale if is_crisp else pygame.transform.smoothscale
            self._scaled = scale(self._surface, box.size)
        canvas.surface.fill(BACKDROP, box)
        canvas.surface.blit(self._scaled, box)


def load_original(picture: bytes) -> Original | None:
    """Return None if there is no picture. This may be slow, and is safe to call on a thread."""
    if not picture:
        return None
    from game.formats.image.reader import load_picture  # Only pictures need Pillow, which is slow to import.

    image = load_picture(picture).convert("RGBA")
    image.thumbnail((MAX_PICTURE_SIDE, MAX_PICTURE_SIDE))
    return Original(pygame.image.frombytes(image.tobytes(), image.size, "RGBA"))


# The symbols or colours of a file, each with a button for every role that it can be given.


ROLE_NAMES = {WALL: N_("Wall"), FLOOR: N_("Floor"), START: N_("Start"), GOAL: N_("Goal")}
FACE_WIDTH, SWATCH = 62, 24
# The font has no emoji or blocks, but Unicode's name for one tells its colour.
COLOUR_NAME = re.compile(r"\b(BLACK|WHITE|RED|GREEN|BLUE|YELLOW|ORANGE|PURPLE|BROWN)\b.*(SQUARE|CIRCLE)$")


@dataclass
class RoleButton(Button):
    is_chosen: bool = False

    def draw(self, canvas: Canvas, lit: bool) -> None:
        theme, rect = canvas.theme, self.rect
        if lit:
            canvas.panel(rect, theme.raised, theme.accent, width=3)
        if self.is_chosen:
            canvas.panel(rect.inflate(-8, -8), theme.text, radius=6)
            colour = theme.background
        else:
            colour = theme.text if lit else theme.muted
        canvas.text(self.label, rect.center, SMALL, colour, anchor="center", bold=True, width=rect.width - 10)


def listed_symbols(legend: Legend) -> list[str]:
    """Return the symbols with the unknown ones first, since they need an answer."""
    return sorted(legend.roles, key=lambda symbol: legend.roles[symbol] != UNKNOWN)


def role_buttons(symbol: str, role: str, row: Rect, choose: Callable[[str, str], object]) -> list[Widget]:
    buttons = [
        RoleButton(f"{symbol} {each}", _(name), partial(choose, symbol, each), is_chosen=each == role)
        for each, name in ROLE_NAMES.items()
    ]
    area = Rect(row.left + FACE_WIDTH, row.top, row.width - FACE_WIDTH, row.height)
    return arranged(buttons, area, len(buttons), gap=0)


def draw_row(canvas: Canvas, legend: Legend, symbol: str, row: Rect) -> None:
    """Draw what lies behind a symbol's buttons, and the symbol itself."""
    theme, centre = canvas.theme, (row.left + FACE_WIDTH // 2, row.centery)
    canvas.panel(row, edge=theme.warning if legend.roles.get(symbol) == UNKNOWN else theme.line)
    if colour := swatch_colour(legend, symbol):
        swatch = Rect(0, 0, SWATCH, SWATCH)
        swatch.center = centre
        canvas.panel(swatch, colour, theme.muted, radius=5)
    elif (name := _("Space") if symbol == " " else legible(legend.words.get(symbol, symbol))) == symbol:
        canvas.text(symbol, centre, LARGE, anchor="center", bold=True)
    else:
        colour = theme.text if symbol in legend.words else theme.muted
        canvas.text(name, centre, SMALL, colour, anchor="center", width=FACE_WIDTH - 4)


def swatch_colour(legend: Legend, symbol: str) -> Colour | None:
    if not has_glyph(symbol) and (named := COLOUR_NAME.search(unicodedata.name(symbol, ""))):
        colour = pygame.Color(named[1].lower())
        return colour.r, colour.g, colour.b
    return legend.colours.get(symbol)


def legible(text: str) -> str:
    """Write each character that the font lacks as its number in Unicode."""
    return "".join(char if has_glyph(char) else f"U+{ord(char):04X}" for char in text)


# The notes on how a file was read, a page at a time.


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
        doubts = [note for note in self._interpretation.notes if isinstance(note, Doubt)]
        warnings = [_worded(each) for each in (problem, *doubts) if each]
        canvas.panel(rect)
        for text, height in pages[self.page % len(pages)]:
            colour = theme.warning if text in warnings else theme.text
            canvas.stamp(shapes.disc(canvas.px(DOT), colour), (rect.left + INDENT / 2 + 2, top + 10))
            canvas.paragraph(
                text, Rect(rect.left + INDENT, top, rect.width - INDENT - GAP, height), SMALL, colour
            )
            top += height


def _height(page: Sequence[tuple[str, int]]) -> int:
    return sum(height for _text, height in page) - SPACING + 2 * GAP


def _worded(message: MeiroError | Message) -> str:
    text = legible(printable(without_flags(explain(message))))
    return sentence(text if len(text) <= MAX_LENGTH else text[:MAX_LENGTH] + "…")
