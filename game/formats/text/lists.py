"""Scanning a list that no parser takes: one in C or JavaScript, or one that was printed or has a title."""

import re
from collections.abc import Iterator

from game.core.errors import MeiroError
from game.core.messages import Message
from game.formats.grid import Grid, Overrides, check_sides, error_at, in_text
from game.formats.roles import symbols_in
from game.formats.source import Line, Source
from game.formats.text.captions import skipped_note
from game.formats.text.rows import grid_of_lines
from game.formats.text.tables import EntrySymbols, split_row

SEARCHED_CHARACTERS = 4000  # A list must begin within this many characters.
COMMENT = r"(?:#|//)[^\n]*+|/\*.*?(?:\*/|\Z)"
ASSIGNMENT = r"""^(?:[\w .:<>*+\[\]]++=\s*+|[ \t{]*+"[^"\n]*+"\s*:\s*+|[ \t]*+)(?:[\w.]*array\(\s*)?"""
LIST_START = rf"{ASSIGNMENT}([\[({{])(?:\s|{COMMENT})*+"
# A list begins a line, optionally after `name =` and `array(`. Its first item is a row or a tile.
LIST_OF_ROWS = re.compile(LIST_START + r"""(?:[\[({]|'|"[^"\n]*+"(?!\s*:))""", re.MULTILINE | re.DOTALL)
LIST_OF_TILES = re.compile(LIST_START + r"""\d[\d.]*[,\s]\s*[\d'"]""", re.MULTILINE | re.DOTALL)
TOKEN = re.compile(
    r"""\[|\]|\(|\)|\{|\}|'[^'\n]*+'|"[^"\n]*+"|#[^\n]*+|//[^\n]*+|/\*.*?(?:\*/|\Z)""", re.DOTALL
)
LIST_END = re.compile(r"""(?:,\s*dtype\s*=\s*[\w.'"]+)?[ \t),;}]*+(?:#|//|/\*|"|$)""", re.MULTILINE)
PAIRS = re.compile(r"(?:[\[({]\s*+){2}-?\d++\s*+,\s*+-?\d++\s*+[\])}]")
ANOTHER_ROW = re.compile(r"[\s,]*+(?=[\[({])")
OPENING, CLOSING = "[({", "])}"


def _lists_of_rows(text: str, start: int = 0) -> list[re.Match[str]]:
    """Lists of pairs come last, as they are more often directions than a maze. So do lists in comments."""

    def is_unlikely(found: re.Match[str]) -> bool:
        at = found.start(1)
        return bool(PAIRS.match(text, at)) or text.rfind("/*", start, at) > text.rfind("*/", start, at)

    return sorted(LIST_OF_ROWS.finditer(text, start, start + SEARCHED_CHARACTERS), key=is_unlikely)


def _find_list(text: str) -> int | None:
    """Return the index of the list's first bracket, or None if the text has no list."""
    nested, flat = _lists_of_rows(text), LIST_OF_TILES.search(text, 0, SEARCHED_CHARACTERS)
    # A flat list before the nested ones is skipped if it is assigned, like `start = (0, 0)`. Otherwise it is
    # the first row of the maze.
    if flat and (not nested or ("=" not in flat[0] and all(flat.start() < each.start() for each in nested))):
        return flat.start(1)
    return nested[0].start(1) if nested else None


def read_list(source: Source, overrides: Overrides) -> Grid | None:
    text = source.text
    begin = _find_list(text)
    if begin is None:
        return None
    spans: list[tuple[int, int]] = []
    for span in _row_spans(text, begin):
        spans.append(span)
        check_sides(len(spans))
        if len(spans) == 1:
            # Parse the first row now, so that a maze that is too wide is refused before the rest is scanned.
            _row(text, *span, text.count("\n", 0, span[0]) + 1, EntrySymbols())
    lines, symbols, number, counted = [], EntrySymbols(), 1, 0
    for start, end in spans:
        number, counted = number + text.count("\n", counted, start), start
        lines.append(_row(text, start, end, number, symbols))
    grid = grid_of_lines(lines)
    others = _lists_of_rows(text, spans[-1][1])
    if others and (PAIRS.match(text, begin) or not PAIRS.match(text, others[0].start(1))):
        line = text.count("\n", 0, others[0].start(1)) + 1
        grid.notes.append(Message("another list begins on line {line}, and was skipped", line=line))
    else:
        grid.notes += map(skipped_note, _stray_rows(text, spans[0][0], spans[-1][1], symbols_in(grid.rows)))
    return grid


def _stray_rows(text: str, start: int, end: int, symbols: set[str]) -> Iterator[Line]:
    """Yield the lines around a list that hold its symbols and at most one other, as a broken row would."""
    above = text[: text.rfind("\n", 0, start) + 1].split("\n")
    below = text[end : end + SEARCHED_CHARACTERS].split("\n")[1:]
    for number, line in [*enumerate(above, 1), *enumerate(below, text.count("\n", 0, end) + 2)]:
        entries = re.sub(r"""[][(){}'",;\s]""", "", line)
        if len(entries) > 1 and sum(entry not in symbols for entry in entries) <= 1:
            yield Line(number, line)


def _row_spans(text: str, begin: int) -> Iterator[tuple[int, int]]:
    """Yield where each row starts and ends. A row is an inner list or a string.

    Rows may also follow each other with no outer list.
    """
    opened: list[int] = []
    between, strings, is_nested = begin, [], False
    for token in TOKEN.finditer(text, begin):
        at, symbol = token.start(), token[0][0]
        if len(opened) == 1 and is_nested and (stray := re.search(r"[^\s,]", text[between:at])):
            raise _error(
                text, between + stray.start(), Message("only rows may stand between the outer brackets")
            )
        between = token.end()
        if symbol in OPENING:
            opened.append(at + 1)
            if len(opened) == 2:
                is_nested = True
            if len(opened) > 2:
                raise _error(
                    text, at, Message("the brackets are nested too deeply; a maze is a list of rows")
                )
        elif symbol in "'\"" and len(opened) == 1:
            strings.append((at + 1, token.end() - 1))
            check_sides(len(strings))
        elif symbol in CLOSING:
            start = opened.pop()
            if opened:
                yield start, at
                continue
            if not is_nested:
                is_strings = any(end - first > 1 for first, end in strings)
                if not is_strings and "\n" in text[start:at].strip():
                    raise _error(
                        text, start - 1, Message("this list has no rows; put each row in brackets of its own")
                    )
                yield from strings if is_strings else [(start, at)]
            strings = []
            if is_nested or not ANOTHER_ROW.match(text, at + 1):
                if not LIST_END.match(text, at + 1):
                    raise _error(text, at, Message("more follows this list; keep the maze alone in the file"))
                return
    raise _error(text, opened[-1] - 1, Message("this bracket is never closed; add its partner"))


def _row(text: str, start: int, end: int, number: int, symbols: EntrySymbols) -> Line:
    line = Line(number, text[start:end], lambda index: start + index - text.rfind("\n", 0, start) - 1, True)
    if text[start - 1] not in OPENING:
        return line
    if "#" in line.text or "/" in line.text:
        bare = TOKEN.sub(lambda token: " " * len(token[0]) if token[0][0] in "#/" else token[0], line.text)
        line = line._replace(text=bare)
    line = line._replace(text=line.text.rstrip().removesuffix(","))
    return split_row(line, "," if "," in line.text else None, symbols)


def _error(text: str, at: int, cause: Message) -> MeiroError:
    return error_at(in_text(text.count("\n", 0, at) + 1, at - text.rfind("\n", 0, at) - 1), cause)
