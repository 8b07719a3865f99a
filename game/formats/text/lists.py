"""A list that neither parser takes, because it is in C or JavaScript, was printed, or is too large.

Only its brackets are matched. A row's entries are read as a line of CSV is, which is quick at any size.
"""

import re

from game.core.messages import Message
from game.formats.grid import Grid, Overrides, check_sides, error_at, in_text
from game.formats.source import Line, Source
from game.formats.text.captions import skipped_note
from game.formats.text.rows import grid_of_lines
from game.formats.text.tables import EntrySymbols, split_row

NEARBY = 4000  # A list must begin within this many characters.
OPEN, CLOSE, STRING = r"[\[({]", r"[\])}]", r"""(?:'[^'\n]*+'|"[^"\n]*+"(?!\s*:))"""
CODE_OR_COMMENT = re.compile(rf"""((?:[^'"#/]++|{STRING})++)|(?:#|//)[^\n]*+|/\*.*?(?:\*/|\Z)""", re.DOTALL)
NAME = r"""^(?:[\w .:<>*+\[\]]++=\s*+|[ \t{]*+"[^"\n]*+"\s*:\s*+|[ \t]*+)(?:[\w.]*array\(\s*)?"""
FIRST_TILE = r"""(?:\d[\d.]*[,\s]\s*[\d'"]|['"].['"]\s*,)"""
# Rows stand inside outer brackets, or simply one after another, as a loop prints them.
BEGINNING = re.compile(
    rf"{NAME}(?:(?={OPEN}\s*+{FIRST_TILE})|(?P<outer>{OPEN})(?=\s*+(?:{OPEN}|'|{STRING})))", re.M
)
ROW = re.compile(rf"""[\s,]*+(?:{OPEN}(?:[^][(){{}}'"]++|{STRING}|['"])*+{CLOSE}|{STRING})""")
PAIR = re.compile(rf"\s*+{OPEN}\s*+-?\d++\s*+,\s*+-?\d++\s*+{CLOSE}")
ENDING = r"""(?:,\s*dtype\s*=\s*[\w.'"]+)?[ \t),;}]*+(?:"|$)"""


def read_list(source: Source, overrides: Overrides) -> Grid | None:
    beginnings = list(BEGINNING.finditer(_without_comments(source.text[:NEARBY])))
    if not beginnings:
        return None
    text = _without_comments(source.text)
    later_lists = [found for found in beginnings[1:] if found["outer"]]  # A later bare row is inside a list.
    first = min([beginnings[0], *later_lists], key=_unlikeliness)
    rows: list[Line] = []
    at, number, symbols = first.end(), text.count("\n", 0, first.end()) + 1, EntrySymbols()
    while row := ROW.match(text, at):
        rows.append(_line_of(row, number, symbols))
        check_sides(len(rows))
        at, number = row.end(), number + row[0].count("\n")
    closing = rf"[\s,]*+{CLOSE}" if first["outer"] else rf"(?![\s,]*+{OPEN})"
    is_one_row_on_many_lines = not first["outer"] and len(rows) == 1 and "\n" in text[first.end() : at]
    if is_one_row_on_many_lines or not (rows and re.compile(closing + ENDING, re.M).match(text, at)):
        cause = Message("a list must hold rows and nothing else, each in its own brackets or quotes")
        raise error_at(in_text(number, at - text.rfind("\n", 0, at) - 1), cause)
    grid = grid_of_lines(rows)
    others = [found for found in BEGINNING.finditer(text, at, at + NEARBY) if found["outer"]]
    if others and _unlikeliness(others[0]) <= _unlikeliness(first):
        line = text.count("\n", 0, others[0].end()) + 1
        grid.notes.append(Message("another list begins on line {line}, and was skipped", line=line))
        return grid
    above = enumerate(text[: first.start()].split("\n"), 1)
    below = enumerate(text[at : at + NEARBY].split("\n")[1:], number + 1)
    tiles = set("".join(grid.rows))
    grid.notes += [skipped_note(Line(*line)) for line in (*above, *below) if _may_be_a_row(line[1], tiles)]
    return grid


def _without_comments(text: str) -> str:
    """They become spaces, so that an error still names the right line and column."""
    return CODE_OR_COMMENT.sub(lambda found: found[1] or re.sub(r".", " ", found[0]), text)


def _unlikeliness(beginning: re.Match[str]) -> int:
    if "=" in beginning[0] and not beginning["outer"]:
        return 2  # such as `start = (0, 0)`
    if beginning["outer"] and PAIR.match(beginning.string, beginning.end()):
        return 1  # A list of pairs is more often directions than a maze.
    return 0


def _line_of(row: re.Match[str], number: int, symbols: EntrySymbols) -> Line:
    """`number` is that of the line on which the row before it ended."""
    written = row[0].lstrip(", \t\n")
    start = row.end() - len(written)
    number += row.string.count("\n", row.start(), start)
    line = Line(number, written[1:-1], lambda index: start + index - row.string.rfind("\n", 0, start), True)
    if written[0] in "'\"":
        return line
    line = line._replace(text=line.text.rstrip().removesuffix(","))
    return split_row(line, "," if "," in line.text else None, symbols)


def _may_be_a_row(text: str, tiles: set[str]) -> bool:
    """A line beside the list may be a row that has lost a bracket."""
    entries = re.sub(r"""[][(){}'",;\s]""", "", text)
    return len(entries) > 1 and sum(entry not in tiles for entry in entries) <= 1
