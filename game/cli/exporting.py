"""The `export` command."""

import sys
from argparse import Namespace
from contextlib import suppress
from pathlib import Path

from game.cli.exits import NO_ROUTE, SUCCESS
from game.cli.inputs import open_maze
from game.cli.progress import progress_bar
from game.core.errors import MeiroError
from game.core.search.solving import solve
from game.formats.export.files import write_atomically
from game.formats.export.writing import check_format, write_maze
from game.i18n.translations import _


def export(arguments: Namespace) -> int:
    opened, out = open_maze(arguments), Path(arguments.out)
    check_format(opened.maze, out.suffix.lower())
    check_not_the_source(out, arguments.maze)
    with progress_bar() as report:
        route = solve(opened.maze, report) if arguments.solution else ""
    write_atomically(out, write_maze(opened.maze, out.suffix.lower(), route or "", opened.fields))
    if route is None:
        print("meiro:", _("there is no route, so the maze was written without one"), file=sys.stderr)
    return NO_ROUTE if route is None else SUCCESS


def check_not_the_source(out: Path, source: str) -> None:
    with suppress(OSError):
        if out.samefile(source):
            raise MeiroError("{name} is the maze that is being read: choose another name", name=out)
