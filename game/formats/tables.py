"""Rows whose tiles stand apart, by commas, semicolons, tabs or spaces, brought to one symbol a tile."""

import re
from contextlib import suppress
from itertools import islice

from game.core.errors import Note
from game.core.maze import MAX_SIDE
from game.formats.blocks import Line
from game.formats.sketch import check_sides, error_at, in_text

NO_SYMBOL = "\0"


class Symbols(dict[str, str]):
    """The one symbol that an entry stands for: `'S'` is S, 1.0 is 1, and nothing is a space."""

    def __missing__(self, entry: str) -> str:
        bare = entry.strip().strip("'\"")
        with suppress(ValueError):
            if len(bare) > 1 and float(bare) in range(10):
                bare = str(int(float(bare)))
        self[entry] = symbol = NO_SYMBOL if len(bare) > 1 else bare or " "
        return symbol


def split_tiles(lines: list[Line]) -> list[Line]:
    texts = [text for line in lines if (text := line.text.strip())]
    check_sides(len(texts))
    for separator in ",;\t":
        if sum(separator in text for text in texts) * 2 > len(texts):
            return _split(lines, separator)
    first = texts[0].split(None, MAX_SIDE) if texts else []
    if len(first) > 1 and len(texts) > 1 and NO_SYMBOL not in map(Symbols().__getitem__, first):
        check_sides(len(first))
        if any(map(str.isdigit, first)) or all(
            len(text.split(None, MAX_SIDE)) == len(first) for text in texts
        ):
            return _split(lines, None)
        if spread := _every_other(lines):
            return spread
    return lines


def _split(lines: list[Line], separator: str | None) -> list[Line]:
    symbols = Symbols()
    return [split_row(line, separator, symbols) for line in lines]


def split_row(line: Line, separator: str | None, symbols: Symbols) -> Line:
    """With no separator, any run of spaces is one."""
    entry = re.compile(f"(?:^|(?<={separator}))\\ *([^{separator}]*)") if separator else re.compile(r"(\S+)")

    def index_of(tile: int) -> int:
        found = next(islice(entry.finditer(line.text), tile, None), None)
        return line.index_of(found.start(1) if found else len(line.text))

    entries = line.text.rstrip().rstrip(separator).split(separator, MAX_SIDE + 1)
    check_sides(len(entries))
    text = "".join(map(symbols.__getitem__, entries))
    if (tile := text.find(NO_SYMBOL)) >= 0:
        cause = Note(
            "{entry!r} is no tile; write each as one symbol, such as 0 or 1", entry=entries[tile].strip()[:20]
        )
        raise error_at(in_text(line.number, index_of(tile)), cause)
    return Line(line.number, text, index_of)


def _every_other(lines: list[Line]) -> list[Line]:
    """Tiles with a space after each, where floor is a space as well. Empty if the lines are not like that."""
    filled = [line for line in lines if line.text.strip()]
    indent = min(len(line.text) - len(line.text.lstrip()) for line in filled)
    if any(line.text[indent + 1 :: 2].strip() for line in filled):
        return []
    return [Line(line.number, line.text[indent::2], lambda tile: indent + 2 * tile) for line in filled]
