"""Finding the maze in a Python program or a JSON document. Both are parsed, and never run."""

import ast
import json
import warnings
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import accumulate

from game.core.messages import Message
from game.formats.grid import Grid, Overrides, check_sides, in_grid
from game.formats.source import Line, Source
from game.formats.text.cell_lists import grid_of_json_cells, is_cell
from game.formats.text.lists import list_row
from game.formats.text.rows import grid_of_lines
from game.formats.text.symbols import FLOORS, WALLS, WALLS_IF_ALONE
from game.formats.text.tables import NO_SYMBOL, EntrySymbols

MAX_PROGRAM = 2**18  # characters; a syntax tree takes hundreds of bytes for each
TERRAIN = WALLS + WALLS_IF_ALONE + FLOORS
SAMPLED_ROWS = 40

Entries = Sequence[Sequence[object]]


def read_json(source: Source, overrides: Overrides) -> Grid | None:
    """A faulty matrix is left to the readers that can name its line and column."""
    if source.text.lstrip()[:1] not in ("[", "{"):
        return None
    try:
        document = json.loads(source.text)
        found = list(_mazes_in_json(document))
    except (ValueError, RecursionError):
        return None
    if not found:
        return None
    grid = grid_of_json_cells(found[0], document) if _has_cells(found[0]) else _grid_of_matrix(found[0])
    return grid and _noting_others(grid, len(found))


def _mazes_in_json(value: object) -> Iterator[list[Sequence[object]]]:
    if isinstance(value, dict):
        for item in value.values():
            yield from _mazes_in_json(item)
    elif isinstance(value, list) and value:
        has_rows = all(isinstance(row, list | str) for row in value)
        if _has_cells(value) or (has_rows and _is_maze(value)):
            yield value
        elif isinstance(value[0], list | dict) and not isinstance(next(iter(value[0]), 0), int):
            for item in value:
                yield from _mazes_in_json(item)


def _has_cells(items: Sequence[object]) -> bool:
    first = items[0]
    return is_cell(first[0] if isinstance(first, list) and first else first)


def _grid_of_matrix(rows: Entries) -> Grid | None:
    check_sides(len(rows), *map(len, rows))
    symbols = EntrySymbols()
    texts = ["".join(map(symbols.__getitem__, map(str, row))) for row in rows]
    if len(set(map(len, texts))) > 1 or any(NO_SYMBOL in text for text in texts):
        return None
    grid = grid_of_lines([Line(number, text, is_exact=True) for number, text in enumerate(texts, 1)])
    grid.place = in_grid
    return grid


def read_python(source: Source, overrides: Overrides) -> Grid | None:
    text = source.text
    tree = _parse(text) if len(text) <= MAX_PROGRAM and ("[" in text or "(" in text) else None
    found = [node for node in _lists_in(tree) if _is_maze(_entries(node))] if tree else []
    if not found:
        return None
    lines = text.split("\n")
    starts = [0, *accumulate(len(line) + 1 for line in lines)]

    def index(line: int | None, offset: int | None) -> int:
        """`ast` counts columns in bytes."""
        assert line
        return starts[line - 1] + len(lines[line - 1].encode()[:offset].decode())

    rows, symbols = [], EntrySymbols()
    for row in min(found, key=lambda node: (node.lineno, node.col_offset)).elts:
        start, end = index(row.lineno, row.col_offset) + 1, index(row.end_lineno, row.end_col_offset) - 1
        line = list_row(text, start, end, row.lineno, symbols)
        rows.append(line._replace(text=str(row.value)) if isinstance(row, ast.Constant) else line)
    return _noting_others(grid_of_lines(rows), len(found))


def _parse(text: str) -> ast.Module | None:
    with (
        suppress(SyntaxError, ValueError, RecursionError, MemoryError),
        warnings.catch_warnings(action="ignore"),
    ):
        return ast.parse(text)
    return None


def _lists_in(tree: ast.Module) -> Iterator[ast.List | ast.Tuple]:
    """Leave out a list that is only part of a sum or product, and a line of CSV, which is a bare tuple."""
    for parent in ast.walk(tree):
        if not isinstance(parent, ast.BinOp | ast.Expr):
            yield from (
                node for node in ast.iter_child_nodes(parent) if isinstance(node, ast.List | ast.Tuple)
            )


def _entries(node: ast.List | ast.Tuple) -> Entries:
    """Return the rows of a list, or none unless it holds only rows. What is not a constant becomes None."""
    rows: list[Sequence[object]] = []
    for row in node.elts:
        if isinstance(row, ast.Constant) and isinstance(row.value, str) and row.lineno == row.end_lineno:
            rows.append(row.value)
        elif isinstance(row, ast.List | ast.Tuple):
            rows.append([entry.value if isinstance(entry, ast.Constant) else None for entry in row.elts])
        else:
            return []
    return rows


def _is_maze(rows: Entries) -> bool:
    """A maze is mostly wall and floor. Rows of two entries are taken for directions or coordinates."""
    if len(rows) < 2 or len(rows[0]) <= 2:
        return False
    symbols = EntrySymbols()
    entries = [entry for row in rows[:SAMPLED_ROWS] for entry in row[: 10 * SAMPLED_ROWS]]
    if any(entry is None or isinstance(entry, list | dict) for entry in entries):
        return False
    return 3 * sum(symbols[str(entry)] in TERRAIN for entry in entries) >= 2 * len(entries)


def _noting_others(grid: Grid, count: int) -> Grid:
    if count > 1:
        grid.notes.append(Message("this file holds several mazes, and the first is read"))
    return grid
