"""Skipping the lines above and below a grid that are not rows of it, which are called captions here.

A line is a row if it is written with the symbols that the other rows share, and with marks for the ends.
"""

import re
from collections import Counter
from itertools import takewhile
from string import digits

from game.core.messages import Message
from game.formats.grid import Overrides
from game.formats.source import Line
from game.formats.text.headers import NUMBERS
from game.formats.text.symbols import FLOORS, KNOWN, MARKERS

SEPARATORS = " \t,;"
ENTRY = re.compile(f"[^{SEPARATORS}]+")
NUMBERED_OR_DATED = re.compile(r"#\s*\d{1,3}|\d\.|\d{4}[-/]\d\d?[-/]\d\d?")
NUMBER_PAIR = re.compile(r"\d+[ ,]+\d+")
IN_DRAWINGS = "+-|"
SAMPLED_LINES, SAMPLED_WIDTH = 40, 400
FEWEST_ROWS, SHORTEST_OUTER_WALL = 3, 5


def without_captions(lines: list[Line], overrides: Overrides) -> tuple[list[Line], list[Message]]:
    """Return the lines without their captions, and a note for each caption that could have been a row."""
    filled = [line for line in lines if line.text.strip(SEPARATORS)]
    if not filled:
        return lines, []
    rows = _UsualRows([line.text.strip() for line in filled], overrides)
    above, below = rows.leading_captions(filled), rows.leading_captions(filled[::-1])
    if len(above) + len(below) >= len(filled):
        return lines, []
    first = above[-1].number if above else 0
    last = below[-1].number if below else lines[-1].number + 1
    notes = [skipped_note(line) for line in above + below[::-1] if rows.could_include(line.text)]
    return [line for line in lines if first < line.number < last], notes


def skipped_note(line: Line) -> Message:
    return Message(
        "line {line} ({text!r}) was skipped as a title or a remark",
        line=line.number,
        text=line.text.strip()[:20],
    )


def _symbols(text: str) -> list[str]:
    return [symbol for symbol in text[:SAMPLED_WIDTH] if symbol not in SEPARATORS + "\"'"]


def _is_outer_wall(text: str) -> bool:
    """Tell whether a row is one symbol throughout, but for an entrance. A space in it could be any floor."""
    symbols = _symbols(text)
    if len(symbols) < SHORTEST_OUTER_WALL or text[0] in FLOORS or text[0] != text[-1]:
        return False
    is_evenly_spaced = len(set(ENTRY.split(text)[1:-1])) < 2 and len(ENTRY.findall(text)) in (1, len(symbols))
    return is_evenly_spaced and symbols.count(text[0]) >= len(symbols) - 1


class _UsualRows:
    """The width that most lines have, and the symbols that occur in more than one line of that width."""

    def __init__(self, texts: list[str], overrides: Overrides) -> None:
        if not NUMBER_PAIR.fullmatch(texts[-1]):  # The lines of a header could outnumber the rows.
            texts = [text for text in texts if not NUMBER_PAIR.fullmatch(text)]
        lengths = Counter(map(len, texts))
        is_known = {len(text) for text in texts[:SAMPLED_LINES] if set(KNOWN).issuperset(_symbols(text))}
        self.width = max(lengths, key=lambda length: (lengths[length], length in is_known, length))
        rows = [text for text in texts if len(text) == self.width]
        counts = Counter(symbol for row in rows[:SAMPLED_LINES] for symbol in set(_symbols(row)))
        self.shared = {symbol for symbol, count in counts.items() if count > 1} | set(overrides.wall)
        usual = counts if len(rows) >= FEWEST_ROWS else KNOWN
        self.tiles = self.shared | {symbol for symbol in usual if symbol in KNOWN and not symbol.isalpha()}
        self.marks = self.shared.union(MARKERS, overrides.end_symbols, dict(overrides.roles))
        self.known = self.marks.union(KNOWN, IN_DRAWINGS)
        if len(rows) < FEWEST_ROWS or not self.shared:  # These rows do not show which symbols the maze uses.
            self.marks = self.known
        self.is_walled = len(rows) >= FEWEST_ROWS and _is_outer_wall(rows[0]) and _is_outer_wall(rows[-1])
        self.wall_length = len(_symbols(rows[0]))
        self.entries = len(ENTRY.findall(rows[len(rows) // 2]))
        self.takes_any_symbol = bool(overrides.wall)

    def leading_captions(self, lines: list[Line]) -> list[Line]:
        """Return the captions that the lines begin with. Reverse the lines to get those at the end."""
        return list(takewhile(lambda line: not self._is_row(line.text.strip()), lines[:SAMPLED_LINES]))

    def could_include(self, line: str) -> bool:
        """Tell whether a caption is shaped like a row, begins or ends with one, or is a third tiles."""
        text, width = line.strip(), self.width
        edges = [set(_symbols(edge)) for whole in (line, text) for edge in (whole[:width], whole[-width:])]
        if any(edge <= self.known and edge & self.tiles for edge in edges):
            return True
        symbols = _symbols(text)
        tiles = sum(symbol in self.tiles for symbol in symbols)
        has_as_many_entries = tiles > 0 and self.entries > 2 and len(ENTRY.findall(text)) == self.entries
        return (
            len(text) in (1, width) or len(line) == width or has_as_many_entries or 3 * tiles >= len(symbols)
        )

    def _is_row(self, text: str) -> bool:
        if NUMBERS.fullmatch(text) or not text.strip(digits + SEPARATORS):
            return True  # A header stays with the rows.
        symbols = _symbols(text)
        shared = sum(symbol in self.shared for symbol in symbols)
        if NUMBERED_OR_DATED.fullmatch(text) or not (shared or text.strip("-")):
            return False  # These are titles and underlines, whatever symbols the maze uses.
        is_mostly_shared = 2 * shared > len(symbols)
        if len(text) == self.width:
            if self.takes_any_symbol:
                return shared > 0 or " " not in text
            # A row with one typo is kept, so that the typo is reported.
            return is_mostly_shared or sum(symbol not in self.known for symbol in symbols) < 2
        if self.is_walled:  # Beyond the outer wall, only a mistyped outer wall belongs to the maze.
            return (
                shared == len(symbols)
                and max(abs(shared - self.wall_length), abs(len(text) - self.width)) <= 1
            )
        return sum(symbol not in self.marks for symbol in symbols) <= is_mostly_shared
