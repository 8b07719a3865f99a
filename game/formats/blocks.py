"""Finding the grid among the lines of a file, and squaring it up."""

import re
from collections import Counter
from collections.abc import Callable
from itertools import dropwhile, pairwise
from typing import NamedTuple

from game.core.errors import MeiroError, Note
from game.core.maze import Tile
from game.formats.legend import FLOORS
from game.formats.sketch import Sketch, check_sides, error_at, in_text

PUNCTUATION = " \t,;\"'+-|"  # between tiles, or drawing walls
SAMPLED_LINES, SAMPLED_WIDTH = 40, 400


class Line(NamedTuple):
    number: int  # in the file
    text: str
    index_of: Callable[[int], int] = lambda tile: tile  # where in the file's line a tile's symbol stood


def without_prose(lines: list[Line], known: str) -> list[Line]:
    """Drop a title above and remarks below. A row with a typo in it is no prose: it stays, to be reported."""
    texts = [text for line in lines if (text := line.text.strip())]
    width = Counter(map(len, texts)).most_common(1)[0][0] if texts else 0
    sample = [text[:SAMPLED_WIDTH] for text in texts if len(text) == width][:SAMPLED_LINES]
    counts = Counter(symbol for text in sample for symbol in set(text))
    recurring = {symbol for symbol, lines_with_it in counts.items() if lines_with_it > 1} - set(PUNCTUATION)

    def is_prose(line: Line) -> bool:
        text = line.text.strip()
        symbols = [symbol for symbol in text[:SAMPLED_WIDTH] if symbol not in PUNCTUATION]
        foreign = {symbol for symbol in symbols if symbol not in known and symbol not in recurring}
        foreign -= set("0123456789x×e")  # sizes, and numbers such as 1.0e+00
        letters = set(filter(str.isalpha, foreign))
        if not symbols:
            return not re.search(r"[+|]", text) and not line.text.isspace()
        if foreign == set(text) == {"="}:
            return True
        if len(text) == width:
            return len(letters) > 1 and sum(symbol in recurring for symbol in symbols) * 2 < len(symbols)
        has_word = text[0] in letters or re.search(r"[^\W\d_][a-z]{2}", text[:SAMPLED_WIDTH])
        return len(letters) > 1 or bool(letters and has_word) or foreign.issuperset(symbols)

    def trimmed(some: list[Line]) -> list[Line]:
        edge = len(some) - len(list(dropwhile(lambda line: line.text.isspace() or is_prose(line), some)))
        return some[max((at + 1 for at in range(edge) if not some[at].text.isspace()), default=0) :]

    rest = trimmed(trimmed(lines)[::-1])[::-1]
    return rest if any(line.text.strip() for line in rest) else lines


def as_sketch(lines: list[Line]) -> Sketch:
    """Spaces round the grid are margin. Within it they are floor, so a trimmed row is filled up again."""
    filled = [line._replace(text=text) for line in lines if (text := line.text.rstrip())]
    if not filled:
        raise MeiroError("the file is empty: it has no rows of tiles")
    indent = min(len(line.text) - len(line.text.lstrip()) for line in filled)
    end = max(len(line.text) for line in filled)
    check_sides(len(filled), end - indent)
    notes = []
    if any(len(line.text) < end for line in filled) and not _space_is_floor(filled, indent):
        raise _ragged(filled, indent)
    if any(line.text[indent] == " " for line in filled) and any(len(line.text) < end for line in filled):
        # With no wall down either side, a line of spaces may be a row of floor.
        filled = sorted([*filled, *(line for line in lines if line.text == " " * end)])
        gaps = [upper.number + 1 for upper, lower in pairwise(filled) if lower.number > upper.number + 1]
        if gaps:
            notes.append(
                Note("line {line} is empty and was skipped; write a row of floor as dots", line=gaps[0])
            )
    places = [(line.number, line.index_of) for line in filled]

    def place(tile: Tile) -> Note:
        number, index_of = places[tile[0]]
        return in_text(number, index_of(indent + tile[1]))

    return Sketch([line.text[indent:].ljust(end - indent) for line in filled], place, notes=notes)


def _space_is_floor(lines: list[Line], indent: int) -> bool:
    texts = [line.text[indent:] for line in lines]
    return any(" " in text.strip() for text in texts) or not any(
        symbol in text for symbol in FLOORS.replace(" ", "") for text in texts
    )


def _ragged(lines: list[Line], indent: int) -> MeiroError:
    usual = Counter(len(line.text) for line in lines).most_common(1)[0][0]
    odd = next(line for line in lines if len(line.text) != usual)
    cause = Note(
        "this row has {found} tiles where others have {expected}; make the rows equally long",
        found=len(odd.text) - indent,
        expected=usual - indent,
    )
    return error_at(in_text(odd.number, odd.index_of(min(usual, len(odd.text) - 1))), cause)
