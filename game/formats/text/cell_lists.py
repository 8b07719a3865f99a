"""Reading files that list the four sides of every cell: JSON objects, and the CSV that pyamaze saves."""

import re
from collections.abc import Sequence

from game.core.errors import MeiroError
from game.core.maze import Tile
from game.core.messages import Message
from game.formats.cell_walls import EAST, NORTH, SOUTH, WEST, grid_of_sides
from game.formats.grid import Grid, Overrides, error_at, in_text
from game.formats.source import Source
from game.formats.text.tables import EntrySymbols

SIDE_NAMES = {"north": NORTH, "east": EAST, "south": SOUTH, "west": WEST}
PYAMAZE_SIDES = {"n": NORTH, "e": EAST, "s": SOUTH, "w": WEST}
PYAMAZE_CELL = re.compile(r"\((\d{1,9}), *(\d{1,9})\)", re.ASCII)
SEARCHED_CHARACTERS = 1000


def read_pyamaze(source: Source, overrides: Overrides) -> Grid | None:
    """Cells count from 1, a side that is 1 is open, and the route runs from the last cell to the first."""
    top = source.text[:SEARCHED_CHARACTERS].split("\n")
    header = next((at for at, line in enumerate(top) if _is_pyamaze_header(line)), None)
    if header is None:
        return None
    names, symbols, cells = _entries(top[header]), EntrySymbols(), []
    for number, line in enumerate(source.text.split("\n")[header + 1 :], header + 2):
        if not line.strip(",; \t`"):
            continue
        cell = PYAMAZE_CELL.search(line)
        entries = dict(zip(names, _entries(PYAMAZE_CELL.sub("", line)), strict=False))
        sides = {side: symbols[entries.get(name, "")] for name, side in PYAMAZE_SIDES.items()}
        if not cell or not set(sides.values()) <= {"0", "1"}:
            cause = Message(
                "a pyamaze file has one line for each cell: its row and column, then 0 or 1 for E W N S"
            )
            raise error_at(in_text(number, 0), cause)
        walls = sum(side for side, is_open in sides.items() if is_open == "0")
        cells.append(((int(cell[1]) - 1, int(cell[2]) - 1), walls))
    grid = _grid_of(cells)
    grid.start, grid.goal = (len(grid.rows) - 2, len(grid.rows[0]) - 2), (1, 1)
    return grid


def _is_pyamaze_header(line: str) -> bool:
    entries = set(_entries(line))
    return "cell" in entries and len(entries & PYAMAZE_SIDES.keys()) > 1


def _entries(line: str) -> list[str]:
    """A spreadsheet may change the separator, and add quotes and spaces."""
    return [entry.strip(' "').lower() for entry in re.split("[,;\t]", line)]


def is_cell(value: object) -> bool:
    return _walls_of(value) is not None


def grid_of_json_cells(items: Sequence[object], document: object) -> Grid:
    """The cells are in rows, or each gives its `row` and `col`. So may the document's `start` and `goal`."""
    cells: list[tuple[Tile | None, int | None]] = []
    for row, item in enumerate(items):
        if isinstance(item, list):
            cells += [(_place_of(cell) or (row, at), _walls_of(cell)) for at, cell in enumerate(item)]
        else:
            cells.append((_place_of(item), _walls_of(item)))
    grid = _grid_of(cells)
    grid.notes.append(Message("a side that is true is read as wall"))
    if isinstance(document, dict):
        ends = _place_of(document.get("start")), _place_of(document.get("goal", document.get("end")))
        grid.start, grid.goal = (end and (2 * end[0] + 1, 2 * end[1] + 1) for end in ends)
    return grid


def _walls_of(cell: object) -> int | None:
    sides = cell.get("walls", cell) if isinstance(cell, dict) else None
    if not isinstance(sides, dict) or any(sides.get(name) not in (True, False) for name in SIDE_NAMES):
        return None
    return sum(side for name, side in SIDE_NAMES.items() if sides[name])


def _place_of(value: object) -> Tile | None:
    match value:
        case {"row": row, "col": column} | {"row": row, "column": column} | {"y": row, "x": column}:
            if found := re.fullmatch(r"(\d{1,9})(?:\.0)? (\d{1,9})(?:\.0)?", f"{row} {column}", re.ASCII):
                return int(found[1]), int(found[2])
    return None


def _grid_of(listed: Sequence[tuple[Tile | None, int | None]]) -> Grid:
    cells = {place: walls for place, walls in listed if place and min(place) >= 0 and walls is not None}
    height, width = (1 + max((place[axis] for place in cells), default=0) for axis in (0, 1))
    if not len(listed) == len(cells) == height * width:
        raise MeiroError(
            "the cells must fill a rectangle, each once: list them row by row, or give each a row and a col"
        )
    return grid_of_sides(cells, height, width)
