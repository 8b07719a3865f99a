"""Mazes and tables as the terminal shows them."""

import os
import shutil
import sys
from itertools import groupby
from unicodedata import east_asian_width

from game.core.maze import FLOOR, GOAL, SPECIAL, START, WALL, Maze
from game.core.rules import with_route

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
    widths = [max(map(_columns, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        cells = (cell + " " * (width - _columns(cell)) for cell, width in zip(row, widths, strict=True))
        print("  ".join(cells).rstrip())


def _columns(text: str) -> int:
    return sum(2 if east_asian_width(char) in "WF" else 1 for char in text)
