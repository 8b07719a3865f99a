"""Removing a title above a grid and remarks below it, which are both called captions here."""

import re
from collections import Counter
from string import digits

from game.formats.text.rows import Line
from game.formats.text.symbols import FLOORS, KNOWN, MARKERS, ROUTE

# A line of up to six numbers may be a contest's header.
NUMBERS = re.compile(r"\s*\d{1,18}(?:\s*+[,x×]?\s*+(?<!\d)\d{1,18}){0,5}\s*", re.ASCII)
NUMBERED_OR_DATED = re.compile(r"#\s*\d{1,3}|\d{4}[-/]\d\d?[-/]\d\d?")
SEPARATORS = " \t,;"
PUNCTUATION = SEPARATORS + "\"'"
IN_NUMBERS, IN_DRAWINGS = "0123456789e+", "+-|"
SAMPLED_LINES, SAMPLED_WIDTH = 40, 400


def without_captions(lines: list[Line], wall: str) -> list[Line]:
    """Return the lines without their captions. A row with a typo is kept, so that it can be reported."""
    texts = [text for line in lines if (text := line.text.strip())]
    if not texts:
        return lines
    if set(texts[-1]) <= set("#.SGsg"):
        # The grid has no digits, so lines of numbers are a header. They are left out of the profile because
        # they could outnumber the rows.
        texts = [text for text in texts if not NUMBERS.fullmatch(text)]
    profile = _GridProfile(texts, wall)
    rest = profile.skip_captions(profile.skip_captions(lines)[::-1])[::-1]
    return rest if any(line.text.strip(SEPARATORS) for line in rest) else lines


def _symbols(text: str) -> list[str]:
    return [symbol for symbol in text[:SAMPLED_WIDTH] if symbol not in PUNCTUATION]


class _GridProfile:
    """The width and symbols that most lines share. A line that differs enough from them is a caption."""

    def __init__(self, texts: list[str], wall: str) -> None:
        lengths = Counter(map(len, texts))
        self.width = max(lengths, key=lambda length: (lengths[length], length))
        rows = [text for text in texts if len(text) == self.width]
        counts = Counter(symbol for row in rows[:SAMPLED_LINES] for symbol in set(_symbols(row)))
        self.recurring = {symbol for symbol, count in counts.items() if count > 1} | set(wall)
        self.known = self.recurring | set(KNOWN + IN_NUMBERS + IN_DRAWINGS)
        self.takes_any_symbol = bool(wall)
        self.is_regular = len(rows) > 2
        self.is_walled = self.is_regular and self._is_outer_wall(rows[0]) and self._is_outer_wall(rows[-1])

    def _is_outer_wall(self, text: str) -> bool:
        symbols = _symbols(text)
        if len(text) != self.width or len(symbols) < 5 or text[0] in FLOORS or text[0] != text[-1]:
            return False
        return symbols.count(text[0]) >= len(symbols) - 1

    def skip_captions(self, lines: list[Line]) -> list[Line]:
        """Drop the captions at the start of the lines. Reverse the lines to drop those at the end."""
        filled = [
            (at, line.text.strip())
            for at, line in enumerate(lines[:SAMPLED_LINES])
            if line.text.strip(SEPARATORS)
        ]
        first_row = next((text for _, text in filled if len(text) == self.width), "")
        is_outside_wall = self.is_walled and self._is_outer_wall(first_row)
        begin = 0
        for at, text in filled:
            if not self._is_caption(text, is_outside_wall):
                break
            begin = at + 1
        return lines[begin:]

    def _is_word_or_underline(self, text: str) -> bool:
        if len(text) == self.width:
            return self.takes_any_symbol and " " in text
        return len(text) > 1 and (text.isalpha() or not text.strip("-"))

    def _is_caption(self, text: str, is_outside_wall: bool) -> bool:
        symbols = _symbols(text)
        letters = set(filter(str.isalpha, symbols)) - self.known
        recurring_count = sum(symbol in self.recurring for symbol in symbols)
        if NUMBERS.fullmatch(text) or not text.strip(digits + SEPARATORS):
            return False
        if self.is_regular and not recurring_count and self._is_word_or_underline(text):
            return True
        if NUMBERED_OR_DATED.fullmatch(text):
            return True
        if len(text) == self.width:
            unknown = set(symbols) - self.recurring - set(KNOWN) if self.is_regular else letters
            is_underline = text.strip("-=") == "" and not recurring_count
            return not self.takes_any_symbol and (
                is_underline or (len(unknown) > 1 and recurring_count * 2 < len(symbols))
            )
        if is_outside_wall:
            # Beyond the outer wall, every line is a caption unless it looks like a mistyped outer wall.
            return recurring_count < self.width - 2 or recurring_count < len(symbols)
        usual = self.recurring | set(MARKERS + FLOORS + ROUTE) if self.is_regular else self.known - {"-"}
        return len(letters) > 1 or (not usual.issuperset(symbols) and recurring_count * 2 <= len(symbols))
