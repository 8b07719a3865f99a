"""Text at any size in pixels: in our font, or else in one of the system's, or else as a box."""

import unicodedata
from functools import cache, lru_cache
from itertools import groupby

import pygame

from game.assets import font_path
from game.look.themes import Colour

BOX, NO_CHARACTER = "□", "\uffff"
PROBE_SIZE = 24
# These are the beginnings of names as pygame spells them. Japanese comes first, for its forms of the kanji.
SYSTEM_FONTS = (
    *("yugothic", "meiryo", "msgothic", "hiragino", "notosanscjk"),
    *("segoeui", "malgungothic", "microsoftyahei", "applesdgothic", "arial", "dejavusans", "droidsans"),
)


@lru_cache(maxsize=48)
def _font(file: str, size: int) -> pygame.font.Font:
    return pygame.font.Font(file, max(size, 4))


@cache
def _own_file(bold: bool) -> str:
    return str(font_path(bold))


@cache
def _system_files() -> list[str]:
    names = sorted(pygame.font.get_fonts())
    wanted = (name for start in SYSTEM_FONTS for name in names if name.startswith(start))
    return list(dict.fromkeys(filter(None, map(pygame.font.match_font, wanted))))


def _probe(file: str, char: str) -> bytes:
    font = _font(file, PROBE_SIZE)
    return pygame.image.tobytes(font.render(char, True, "white"), "RGBA") if font.size(char)[0] else b""


@lru_cache(maxsize=4096)
def _has(file: str, char: str) -> bool:
    """pygame.font can't be asked, but a font draws one and the same thing for every character it lacks."""
    try:
        return _probe(file, char) not in (b"", _probe(file, NO_CHARACTER))
    except (OSError, pygame.error):  # The system lists a font that can't be read.
        return False


def has_glyph(char: str) -> bool:
    """Say whether our own font has this character, so that it looks the same on every computer."""
    return char.isprintable() and _has(_own_file(False), char)


@lru_cache(maxsize=4096)
def _drawn_as(char: str, bold: bool) -> tuple[str, str]:
    """The font file for a character, and what to draw: itself, a box, or nothing."""
    own = _own_file(bold)
    if unicodedata.category(char) in ("Cc", "Cs"):  # pygame refuses a null and a lone surrogate
        return own, BOX
    if char.isascii() or _has(own, char):
        return own, char
    if not _probe(own, char):  # such as a variation selector
        return own, ""
    return next(((file, char) for file in _system_files() if _has(file, char)), (own, BOX))


def _parts(text: str, size: int, bold: bool) -> list[tuple[pygame.font.Font, str]]:
    """Split the text where the font changes. Every part has some width, or pygame would refuse to draw it."""
    # macOS spells が as か and a separate mark, which our font lacks.
    drawn = (_drawn_as(char, bold) for char in unicodedata.normalize("NFC", text))
    parts = [
        (_font(file, size), "".join(char for _, char in same))
        for file, same in groupby(drawn, key=lambda each: each[0])
    ]
    seen = [(font, part) for font, part in parts if font.size(part)[0]]
    return seen or [(_font(_own_file(bold), size), text and BOX)]


@lru_cache(maxsize=512)
def rendered(text: str, size: int, bold: bool, colour: Colour) -> pygame.Surface:
    own = _font(_own_file(bold), size)
    pieces = [(font, font.render(part, True, colour)) for font, part in _parts(text, size, bold)]
    if len(pieces) == 1 and pieces[0][0] is own:
        return pieces[0][1]
    line = pygame.Surface((sum(piece.get_width() for _, piece in pieces), own.get_height()), pygame.SRCALPHA)
    left = 0
    for font, piece in pieces:
        line.blit(piece, (left, own.get_ascent() - font.get_ascent()))
        left += piece.get_width()
    return line


@lru_cache(maxsize=2048)
def text_width(text: str, size: int, bold: bool) -> int:
    return sum(font.size(part)[0] for font, part in _parts(text, size, bold))


def letter(text: str, size: int, colour: Colour) -> pygame.Surface:
    """Bold text cropped to its ink, for centring on a tile."""
    surface = rendered(text, size, True, colour)
    return surface.subsurface(surface.get_bounding_rect())
