"""Mazes and tables as the terminal shows them."""

import os
import shutil
import sys
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import cache
from itertools import groupby
from unicodedata import east_asian_width

from game.core.maze import Maze
from game.core.messages import Progress, Stage, no_progress
from game.core.tiles import FLOOR, GOAL, SPECIAL, START, WALL
from game.formats.export.writing import with_route
from game.i18n.phrases import STAGE_NAMES
from game.i18n.translations import _

ROUTE = "*"
WIDEST_TILE = 3
LOOKS = {  # a tile as one, two and three characters, and its style
    WALL: (("#", "##", "###"), "green on green"),
    FLOOR: ((" ", "  ", "   "), ""),
    ROUTE: (("*", "* ", " * "), "black on bright_yellow"),
    START: (("S", "S ", "STA"), "bold bright_white on red"),
    GOAL: (("G", "G ", "GOA"), "bold bright_white on red"),
}
LOOKS |= {symbol: ((symbol, f"{symbol} ", f" {symbol} "), "bold cyan") for symbol in SPECIAL}
# A special tile on the route needs a symbol of its own to be painted with.
ON_ROUTE = {symbol: chr(0x80 + ord(symbol)) for symbol in SPECIAL}
LOOKS |= {
    marked: ((symbol, f"{symbol}*", f"*{symbol}*"), LOOKS[ROUTE][1]) for symbol, marked in ON_ROUTE.items()
}


def _tile_width(maze: Maze) -> int:
    """As many characters as the terminal has room for. A file or a pipe takes any width."""
    if not sys.stdout.isatty():
        return WIDEST_TILE
    return min(WIDEST_TILE, shutil.get_terminal_size().columns // maze.width)


def fits_terminal(maze: Maze) -> bool:
    return _tile_width(maze) > 0


def print_maze(maze: Maze, route: str) -> None:
    rows, width = with_route(maze, route, {FLOOR: ROUTE, **ON_ROUTE}).split("\n"), _tile_width(maze)
    texts = {symbol: forms[width - 1] for symbol, (forms, _) in LOOKS.items()}
    if os.environ.get("NO_COLOR") or not sys.stdout.isatty():
        # Each of a tile's characters has a table of its own, which is many times quicker.
        tables = [str.maketrans({symbol: text[at] for symbol, text in texts.items()}) for at in range(width)]
        for row in rows:
            line = bytearray(width * len(row))
            for at, table in enumerate(tables):
                line[at::width] = row.translate(table).encode()
            print(line.decode())
        return

    from rich.console import Console
    from rich.text import Text

    console = Console()
    for row in rows:
        stretches = [(texts[symbol] * len(list(same)), LOOKS[symbol][1]) for symbol, same in groupby(row)]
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


# A progress bar for slow work. It is shown only if stderr is a terminal.


QUIET_SECONDS = 0.5


@contextmanager
def progress_bar() -> Iterator[Progress]:
    if not (sys.stderr and sys.stderr.isatty()):
        yield no_progress
        return
    shown_from = time.monotonic() + QUIET_SECONDS

    @cache
    def bar() -> Progress:
        from rich.console import Console
        from rich.progress import Progress

        columns = Progress.get_default_columns()[:3]  # This leaves out the estimate of the time remaining.
        shown = stack.enter_context(Progress(*columns, console=Console(stderr=True), transient=True))
        task = shown.add_task("", total=1)
        return lambda stage, share: shown.update(task, description=_(STAGE_NAMES[stage]), completed=share)

    def report(stage: Stage, share: float) -> None:
        if time.monotonic() >= shown_from:
            bar()(stage, share)

    with ExitStack() as stack:
        yield report
