"""Mazes and tables as the terminal shows them."""

import os
import shutil
import sys
from collections.abc import Iterable, Sequence
from itertools import groupby
from unicodedata import east_asian_width

from game.core.maze import Maze
from game.core.tiles import FLOOR, GOAL, SPECIAL, START, WALL
from game.formats.export.route_text import with_route

ROUTE = "*"
LOOKS = {  # three characters a tile, and their style
    WALL: ("###", "green on green"),
    FLOOR: ("   ", ""),
    ROUTE: (" * ", "black on bright_yellow"),
    START: ("STA", "bold bright_white on red"),
    GOAL: ("GOA", "bold bright_white on red"),
}
LOOKS |= {symbol: (f" {symbol} ", "bold cyan") for symbol in SPECIAL}
# A special tile on the route needs a symbol of its own to be painted with.
ON_ROUTE = {symbol: chr(0x80 + ord(symbol)) for symbol in SPECIAL}
LOOKS |= {marked: (f"*{symbol}*", LOOKS[ROUTE][1]) for symbol, marked in ON_ROUTE.items()}


def fits_terminal(maze: Maze) -> bool:
    """A file or a pipe takes any width."""
    return not sys.stdout.isatty() or maze.width * len(LOOKS[WALL][0]) <= shutil.get_terminal_size().columns


def print_maze(maze: Maze, route: str) -> None:
    rows = with_route(maze, route, {FLOOR: ROUTE, **ON_ROUTE}).split("\n")
    if os.environ.get("NO_COLOR") or not sys.stdout.isatty():
        # Each of a tile's three characters has a table of its own, which is many times quicker.
        tables = [str.maketrans({symbol: text[at] for symbol, (text, _) in LOOKS.items()}) for at in range(3)]
        for row in rows:
            line = bytearray(3 * len(row))
            line[::3], line[1::3], line[2::3] = (row.translate(table).encode() for table in tables)
            print(line.decode())
        return

    from rich.console import Console
    from rich.text import Text

    console = Console()
    for row in rows:
        stretches = [(LOOKS[symbol][0] * len(list(same)), LOOKS[symbol][1]) for symbol, same in groupby(row)]
        console.print(Text.assemble(*stretches), soft_wrap=True)


def print_table(rows: list[list[str]]) -> None:
    print_rows(rows, column_widths(rows))


def column_widths(rows: Iterable[Sequence[str]]) -> list[int]:
    widths: list[int] = []
    for row in rows:
        widths = list(map(max, map(_columns, row), widths or [0] * len(row)))
    return widths


def print_rows(rows: Iterable[Sequence[str]], widths: Sequence[int]) -> None:
    """Print each row as it comes. The last column needs no width."""
    for *cells, last in rows:
        padded = [cell + " " * (width - _columns(cell)) for cell, width in zip(cells, widths, strict=False)]
        print("  ".join([*padded, last]).rstrip())


def _columns(text: str) -> int:
    return len(text) if text.isascii() else sum(2 if east_asian_width(char) in "WF" else 1 for char in text)
