"""The symbols or colours of a file, each with a button for every role that it can be given."""

import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import pygame
from pygame import Rect

from game.core.messages import N_
from game.core.tiles import FLOOR, GOAL, START, WALL
from game.formats.grid import UNKNOWN, Legend
from game.i18n.translations import _
from game.ui.art.fonts import has_glyph
from game.ui.canvas import Canvas
from game.ui.theme import LARGE, SMALL, Colour
from game.ui.widgets import Button, Widget, arranged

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
    elif (name := _("Space") if symbol == " " else legible(symbol)) == symbol:
        canvas.text(symbol, centre, LARGE, anchor="center", bold=True)
    else:
        canvas.text(name, centre, SMALL, theme.muted, anchor="center", width=FACE_WIDTH - 4)


def swatch_colour(legend: Legend, symbol: str) -> Colour | None:
    if not has_glyph(symbol) and (named := COLOUR_NAME.search(unicodedata.name(symbol, ""))):
        colour = pygame.Color(named[1].lower())
        return colour.r, colour.g, colour.b
    return legend.colours.get(symbol)


def legible(text: str) -> str:
    """Write each character that the font lacks as its number in Unicode."""
    return "".join(char if has_glyph(char) else f"U+{ord(char):04X}" for char in text)
