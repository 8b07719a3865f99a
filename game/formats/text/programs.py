"""Finding the maze in a program or a JSON document, which is never run. Python and JSON are parsed."""

import ast
import json
import re
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from textwrap import dedent

from game.core.messages import MeiroError, Message
from game.core.tiles import START
from game.formats.cells import grid_of_json_cells, is_cell
from game.formats.grid import Doubt, Grid, Overrides, check_sides, error_at, in_grid, in_text
from game.formats.source import Line, Source, normalize
from game.formats.text.plain import read_plain_grid, skipped_note
from game.formats.text.rows import NO_SYMBOL, EntrySymbols, grid_of_lines, no_tile_error, split_row
from game.formats.text.symbols import FLOORS, MARKERS, WALLS, WALLS_IF_ALONE
from game.formats.text.word_tables import WordSymbols

MAX_PROGRAM = 2**18  # characters; a syntax tree takes hundreds of bytes for each
FENCE = re.compile(r"^```.*", re.MULTILINE)  # Markdown puts code between two such lines.
TERRAIN = WALLS + WALLS_IF_ALONE + FLOORS
STRING_TERRAIN = TERRAIN + "+-|"
SAMPLED_ROWS = 40
TINY, FEW_WORDS = 12, 6  # entries
LARGEST_NUMBER = 10**20  # Python refuses to write a huge number as text.
MAX_TYPOS = 0.1  # With a larger share of entries like 255, a list holds colours or other numbers.

Entries = Sequence[Sequence[object]]


def read_json(source: Source, overrides: Overrides) -> Grid | None:
    """A faulty matrix is left to the readers that can name its line and column."""
    text = FENCE.sub("", source.text) if "```" in source.text else source.text
    if text.lstrip()[:1] not in ("[", "{") and '"north"' not in text:
        return None
    if first_row := re.match(r"\s*+\[\s*+\[([^][{]*+)", text):  # A huge maze is refused before it is parsed.
        check_sides(first_row[1].count(","))
    try:
        document = json.loads(text)
        found = list(_mazes_in_json(document, _is_maze)) or list(_mazes_in_json(document, _is_table_of_words))
    except json.JSONDecodeError as error:
        if re.search(r'"north"\s*:\s*(?:true|false)', text):
            cause = Message("this is not valid JSON; look for a comment, or a comma too many or too few")
            raise error_at(in_text(error.lineno, error.colno - 1), cause) from None
        return None
    except (ValueError, RecursionError):
        return None
    found = [rows for rows in found if _has_cells(rows) or not _is_tiny(rows)] or found
    if not found:
        return None
    grid = grid_of_json_cells(found[0], document) if _has_cells(found[0]) else _grid_of_matrix(found[0])
    return grid and _noting_others(grid, len(found))


def _mazes_in_json(value: object, fits: Callable[[Entries], bool]) -> Iterator[list[Sequence[object]]]:
    if isinstance(value, dict):
        for item in value.values():
            yield from _mazes_in_json(item, fits)
    elif isinstance(value, list) and value:
        if all(isinstance(row, dict) and len(row) == 1 for row in value):  # such as {"cells": [0, 1]}
            value = [entry for row in value for entry in row.values()]
        has_rows = all(isinstance(row, list | str) for row in value)
        if _has_cells(value) or (has_rows and fits(value)):
            yield value
        elif isinstance(value[0], list | dict) and not isinstance(next(iter(value[0]), 0), int):
            for item in value:
                yield from _mazes_in_json(item, fits)


def _has_cells(items: Sequence[object]) -> bool:
    first = items[0]
    return is_cell(first[0] if isinstance(first, list) and first else first)


def _grid_of_matrix(rows: Entries) -> Grid | None:
    check_sides(len(rows), *map(len, rows))
    symbols = WordSymbols()
    texts = ["".join(map(symbols.__getitem__, map(str, row))) for row in rows]
    if len(set(map(len, texts))) > 1 or any(NO_SYMBOL in text for text in texts):
        return None
    grid = grid_of_lines([Line(number, text, is_exact=True) for number, text in enumerate(texts, 1)])
    grid.place, grid.words = in_grid, symbols.words
    return grid


def read_python(source: Source, overrides: Overrides) -> Grid | None:
    """The maze is a list of rows or, failing that, a string of several lines."""
    if len(source.written) > MAX_PROGRAM or not any(sign in source.written for sign in "[(="):
        return None
    text = dedent(FENCE.sub("", source.written))
    tree = _parse(text)
    values = sorted(_values_in(tree), key=lambda node: (node.lineno, node.col_offset)) if tree else []
    every_list = [node for node in values if isinstance(node, ast.List | ast.Tuple)]
    lists = [node for node in every_list if _is_maze(_entries(node))]
    larger = [node for node in lists if not _is_tiny(_entries(node))]
    if larger:
        lists = larger
    elif strings := [node for node in values if _is_maze(_text_of(node).strip().split("\n"), STRING_TERRAIN)]:
        return _noting_others(_grid_of_string(strings[0], overrides), len(strings))
    lists = lists or [node for node in every_list if _is_table_of_words(_entries(node))]
    if not lists:
        return None
    lines, symbols = text.split("\n"), WordSymbols()
    grid = grid_of_lines([_line_of(row, lines, symbols) for row in _rows_in(lists[0])])
    grid.words = symbols.words
    return _noting_others(grid, len(lists))


def _grid_of_string(node: ast.expr, overrides: Overrides) -> Grid:
    text = _text_of(node)
    first, _, rest = text.partition("\n")
    rest = dedent(rest)
    # A row that follows the opening quotes is not indented as the others are.
    if first.strip() and len(first.rstrip()) == len(rest.strip("\n").partition("\n")[0].rstrip()):
        text = f"{first}\n{rest}"
    above = "\n" * (node.lineno - 1)  # This keeps the line numbers in an error those of the file.
    return read_plain_grid(Source((above + text).encode()), overrides)


def _parse(text: str) -> ast.Module | None:
    with (
        suppress(SyntaxError, ValueError, RecursionError, MemoryError),
        warnings.catch_warnings(action="ignore"),
    ):
        return ast.parse(text)
    return None


def _values_in(tree: ast.Module) -> Iterator[ast.expr]:
    """Leave out a docstring, a part of a sum or product, and a line of CSV, which is a bare tuple."""
    for parent in ast.walk(tree):
        if not isinstance(parent, ast.BinOp | ast.Expr):
            yield from (node for node in ast.iter_child_nodes(parent) if isinstance(node, ast.expr))


def _text_of(node: ast.expr) -> str:
    """Return a string or a number as text, and a word that is no tile for any other value."""
    match node:
        case ast.Constant(str(text)):
            return normalize(text.encode(errors="replace").decode())  # An escape can spell half a character.
        case ast.Constant(int(number) | float(number)) if number < LARGEST_NUMBER:
            return str(number)
        case ast.UnaryOp(ast.USub(), ast.Constant() as positive):
            return "-" + _text_of(positive)
    return "(other)"


def _rows_in(node: ast.List | ast.Tuple) -> Iterator[ast.expr]:
    for row in node.elts:
        following: list[ast.expr] = []
        while isinstance(row, ast.Subscript):  # With no comma before it, a row parses as an index.
            following.insert(0, row.slice)
            row = row.value
        match row:
            case ast.Call(ast.Name("list"), [string]):
                yield string
            case _:
                yield row
        yield from following


def _entries(node: ast.List | ast.Tuple) -> Entries:
    return [_entries_of_row(row) for row in _rows_in(node)]


def _entries_of_row(row: ast.expr) -> Sequence[object]:
    """What is not a constant becomes None."""
    match row:
        case ast.Constant(str()) if row.lineno == row.end_lineno:
            return _text_of(row)
        case ast.List(entries) | ast.Tuple(entries):
            return [
                _text_of(entry) if isinstance(entry, ast.Constant | ast.UnaryOp) else None
                for entry in entries
            ]
    return [None]


def _line_of(row: ast.expr, lines: list[str], symbols: EntrySymbols) -> Line:
    def column_of(node: ast.expr) -> int:
        return len(lines[node.lineno - 1].encode()[: node.col_offset].decode())  # `ast` counts bytes.

    if not isinstance(row, ast.List | ast.Tuple):
        return Line(row.lineno, _text_of(row), lambda tile: column_of(row) + 1 + tile, is_exact=True)
    for entry in row.elts:
        if symbols[_text_of(entry)] == NO_SYMBOL:
            raise no_tile_error(_text_of(entry), in_text(entry.lineno, column_of(entry)))
    text = "".join(symbols[_text_of(entry)] for entry in row.elts)
    nodes = [*row.elts, row]  # An error that lies past the last entry points at the row itself.
    return Line(row.lineno, text, lambda tile: column_of(nodes[min(tile, len(text))]), is_exact=True)


def _is_maze(rows: Entries, terrain: str = TERRAIN) -> bool:
    """A maze is mostly wall and floor, and not all alike. Rows of two are directions or coordinates."""
    if len(rows) < 2 or len(rows[0]) <= 2:
        return False
    entries = _sampled(rows)
    if any(entry is None or isinstance(entry, list | dict) for entry in entries):
        return False
    symbols = list(map(EntrySymbols().__getitem__, map(str, entries)))
    if START in symbols and _is_table_of_words(rows):
        return True
    if len(set(symbols)) == 1 or symbols.count(NO_SYMBOL) > MAX_TYPOS * len(symbols):
        return False
    return 3 * sum(symbol in terrain for symbol in symbols) >= 2 * len(symbols)


def _is_table_of_words(rows: Entries) -> bool:
    """Failing a likelier maze, a list will do whose rows are made of a few words or numbers."""
    if len(rows) < 2 or len(rows[0]) <= 2 or any(isinstance(row, str) for row in rows):
        return False
    entries = _sampled(rows)
    symbols = set(map(WordSymbols().__getitem__, map(str, entries)))
    return None not in entries and NO_SYMBOL not in symbols and 1 < len(symbols) <= FEW_WORDS


def _sampled(rows: Entries) -> list[object]:
    return [entry for row in rows[:SAMPLED_ROWS] for entry in row[: 10 * SAMPLED_ROWS]]


def _is_tiny(rows: Entries) -> bool:
    """A few numbers that are 0 or 1 may be colours or directions, so any other maze comes before them."""
    entries = [str(entry) for row in rows[:TINY] for entry in row[:TINY]]
    return len(rows) * len(rows[0]) <= TINY and set(entries).isdisjoint(MARKERS)


def _noting_others(grid: Grid, count: int) -> Grid:
    if count > 1:
        grid.notes.append(Doubt("this file holds several mazes, and the first is read"))
    return grid


# A list that neither parser takes, because it is in C or JavaScript, was printed, or is too large.
#
# Only its brackets are matched. A row's entries are read as a line of CSV is, which is quick at any size.


NEARBY = 4000  # A list must begin within this many characters.
OPEN, CLOSE = r"[\[({]", r"[\])}]"
STRING = r"""(?:'[^'\n]*+'|"[^"\n]*+"(?!\s*:))"""  # but not a key, such as "maze":
CODE_OR_COMMENT = re.compile(rf"""((?:[^'"#/]++|{STRING})++)|(?:#|//)[^\n]*+|/\*.*?(?:\*/|\Z)""", re.DOTALL)
BEGINNING = re.compile(
    rf"""
    ^(?: [\w\ .:<>*+\[\]]++ = \s*+                       # int maze[5][7] =
       | [\ \t{{]*+ "[^"\n]*+" \s*: \s*+                 # "maze":
       | [\ \t]*+ )
    (?: [\w.]*array\(\s* )?                              # np.array(
    (?: (?= {OPEN} \s*+ \d[\d.]*[,\s]\s*[\d'"] )         # a bare row, as a loop prints it: [1, 0
      | (?= {OPEN} \s*+ ['"].['"] \s*, )                 # or ['S',
      | (?P<outer>{OPEN}) (?= \s*+ (?:{OPEN}|'|{STRING}) )  # or a bracket round all the rows
    )""",
    re.MULTILINE | re.VERBOSE,
)
GAP = re.compile(r"[\s,]*+")
ROW = re.compile(rf"""{GAP.pattern}(?:{OPEN}(?:[^][(){{}}'"]++|{STRING}|['"])*+{CLOSE}|{STRING})""")
PAIR = re.compile(rf"\s*+{OPEN}\s*+-?\d++\s*+,\s*+-?\d++\s*+{CLOSE}")  # (0, -1)
ENDING = re.compile(r"""(?:,\s*dtype\s*=\s*[\w.'"]+)?[ \t),;}]*+(?:"|$)""", re.MULTILINE)  # , dtype=int);


def read_list(source: Source, overrides: Overrides) -> Grid | None:
    beginnings = list(BEGINNING.finditer(_without_comments(source.text[:NEARBY])))
    if not beginnings:
        return None
    text = _without_comments(source.text)
    later_lists = [found for found in beginnings[1:] if found["outer"]]  # A later bare row is inside a list.
    first = min([beginnings[0], *later_lists], key=_unlikeliness)
    rows: list[Line] = []
    at, number, symbols = first.end(), _line_at(text, first.end()), WordSymbols()
    while row := ROW.match(text, at):
        rows.append(_line_of_match(row, number, symbols))
        check_sides(len(rows))
        at, number = row.end(), number + row[0].count("\n")
    if not first["outer"] and len(rows) == 1 and "\n" in text[first.end() : at]:
        raise _error(text, first.end(), Message("this list has no rows; put each row in brackets of its own"))
    end = _end_of_list(text, first, at)
    grid = grid_of_lines(rows)
    grid.words = symbols.words
    grid.notes += _notes_on_the_rest(text, first, end, set("".join(grid.rows)))
    return grid


def _end_of_list(text: str, first: re.Match[str], after_rows: int) -> int:
    gap = GAP.match(text, after_rows)
    assert gap
    following, end = text[gap.end() : gap.end() + 1], after_rows
    if re.match(OPEN, following):
        raise _error(text, gap.end(), Message("this row is never closed, or has brackets inside it"))
    if first["outer"]:
        if not following:
            raise _error(text, first.start("outer"), Message("this bracket is never closed; add its partner"))
        if not re.match(CLOSE, following):
            raise _error(text, gap.end(), Message("only rows may stand between the outer brackets"))
        end = gap.end() + 1
    if not ENDING.match(text, end):
        raise _error(text, end, Message("more follows this list; keep the maze alone in the file"))
    return end


def _notes_on_the_rest(text: str, first: re.Match[str], end: int, tiles: set[str]) -> list[Message]:
    others = [found for found in BEGINNING.finditer(text, end, end + NEARBY) if found["outer"]]
    if others and _unlikeliness(others[0]) <= _unlikeliness(first):
        line = _line_at(text, others[0].end())
        return [Doubt("another list begins on line {line}, and was skipped", line=line)]
    above = enumerate(text[: first.start()].split("\n"), 1)
    below = enumerate(text[end : end + NEARBY].split("\n")[1:], _line_at(text, end) + 1)
    return [
        skipped_note(Line(*line), may_be_a_row=True)
        for line in (*above, *below)
        if _may_be_a_row(line[1], tiles)
    ]


def _line_at(text: str, at: int) -> int:
    return text.count("\n", 0, at) + 1


def _error(text: str, at: int, cause: Message) -> MeiroError:
    return error_at(in_text(_line_at(text, at), at - text.rfind("\n", 0, at) - 1), cause)


def _without_comments(text: str) -> str:
    """They become spaces, so that an error still names the right line and column."""
    return CODE_OR_COMMENT.sub(lambda found: found[1] or re.sub(r".", " ", found[0]), text)


def _unlikeliness(beginning: re.Match[str]) -> int:
    if "=" in beginning[0] and not beginning["outer"]:
        return 2  # such as `start = (0, 0)`
    if beginning["outer"] and PAIR.match(beginning.string, beginning.end()):
        return 1  # A list of pairs is more often directions than a maze.
    return 0


def _line_of_match(row: re.Match[str], number: int, symbols: EntrySymbols) -> Line:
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
