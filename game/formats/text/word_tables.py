"""Tables whose cells hold words or numbers. Each word is given a symbol, so the rest is read as any grid."""

import re
from collections import Counter
from itertools import chain
from statistics import mode

from game.core.maze import MAX_SIDE
from game.formats.grid import WORD, Overrides
from game.formats.source import Line
from game.formats.text.rows import (
    MOST_CAPTIONS,
    NO_SYMBOL,
    SAMPLED_LINES,
    EntrySymbols,
    separator_in,
    split_row,
    without_labels,
)
from game.formats.text.symbols import KNOWN

WORD_SYMBOLS = "".join(map(chr, range(0xFDD0, 0xFDF0)))  # Unicode keeps these for a program's own use.
NUMBER = re.compile(r"-?[0-9]+(?:\.[0-9]+)?")


class WordSymbols(EntrySymbols):
    """These also give a symbol to each short word or number, such as `wall` or `-1`."""

    def __init__(self) -> None:
        super().__init__()
        self._given: dict[str, str] = {}

    @property
    def words(self) -> dict[str, str]:
        """The word that each such symbol stands for."""
        return {symbol: word for word, symbol in self._given.items()}

    def _for_word(self, word: str) -> str:
        if word not in self._given and WORD.fullmatch(word) and len(self._given) < len(WORD_SYMBOLS):
            self._given[word] = WORD_SYMBOLS[len(self._given)]
        return self._given.get(word, NO_SYMBOL)


def with_words_as_symbols(lines: list[Line], symbols: WordSymbols, overrides: Overrides) -> list[Line]:
    """Rewrite the rows of a table with one character for each entry. Its titles and headings stay words."""
    separator = separator_in([text.strip() for text in _sample(lines)])
    unlabelled = without_labels(lines, separator) if separator else lines
    sample = [[entry.strip() for entry in text.split(separator, MAX_SIDE)] for text in _sample(unlabelled)]
    width = mode(map(len, sample)) if sample else 0
    rows = [row for row in sample if len(row) == width]
    is_table = (
        width > (1 if separator else 2)
        and len(rows) > 1
        and len(sample) - len(rows) <= min(MOST_CAPTIONS, len(rows) / 2)
    )
    words = {entry for entry in set(chain(*rows)) if EntrySymbols()[entry] == NO_SYMBOL}
    if not (is_table and words) or (separator is None and any(map(_is_run_of_tiles, words))):
        return lines
    shared = {entry for entry, count in Counter(chain(*map(set, rows))).items() if count > 1}
    shared.update(overrides.wall.split(","), overrides.end_symbols)

    def is_row(entries: list[str]) -> bool:
        if len(entries) != width:  # It is a row of the wrong length, or else a title.
            return len(entries) > 1 and not words.isdisjoint(entries) and shared.issuperset(entries)
        is_familiar = 2 * sum(entry in shared for entry in entries if entry) >= sum(map(bool, entries))
        return is_familiar or not shared.isdisjoint(words.intersection(entries)) or _are_numbers(entries)

    def rewritten(line: Line) -> Line:
        if not is_row([entry.strip() for entry in line.text.split(separator, MAX_SIDE + 1)]):
            return line
        row = split_row(line, separator, symbols)
        text = (separator or ",").join(row.text)
        return row._replace(text=text, index_of=lambda index: row.index_of(index // 2))

    return list(map(rewritten, unlabelled))


def _sample(lines: list[Line]) -> list[str]:
    return [line.text for line in lines[:SAMPLED_LINES] if line.text.strip()]


def _are_numbers(entries: list[str]) -> bool:
    return all(len(entry) < 2 or NUMBER.fullmatch(entry) for entry in entries)


def _is_run_of_tiles(text: str) -> bool:
    """Where floor is a space, what stands between the spaces is no word."""
    return not NUMBER.fullmatch(text) and (set(text) <= set(KNOWN) or not WORD.fullmatch(text))
