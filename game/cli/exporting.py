"""The commands that write files."""

import sys
from argparse import Namespace
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from game.assets import font_path
from game.cli.exits import NO_ROUTE, SUCCESS
from game.cli.inputs import open_maze, recipe_from
from game.cli.progress import progress_bar
from game.core import codes
from game.core.errors import MeiroError
from game.core.generate.recipe import MAX_SEED
from game.core.progress import Stage
from game.core.rules import route_cost
from game.core.search.solving import solve
from game.core.tiles import kinds_among
from game.formats.export.files import write_atomically
from game.formats.export.writing import check_format, write_maze
from game.i18n import phrases
from game.i18n.translations import _

MAX_SHEET_MAZES = 200


def export(arguments: Namespace) -> int:
    opened, out = open_maze(arguments), Path(arguments.out)
    check_format(opened.maze, out.suffix.lower())
    with suppress(OSError):
        if out.samefile(arguments.maze):
            raise MeiroError("{name} is the maze that is being read: choose another name", name=out)
    with progress_bar() as report:
        route = solve(opened.maze, report) if arguments.solution else ""
    write_atomically(out, write_maze(opened.maze, out.suffix.lower(), route or "", opened.fields))
    if route is None:
        print("meiro:", _("there is no route, so the maze was written without one"), file=sys.stderr)
    return NO_ROUTE if route is None else SUCCESS


def sheet(arguments: Namespace) -> int:
    from game.formats.export.worksheet import SheetLabels, SheetMaze, as_pdf

    out, first = Path(arguments.out), recipe_from(arguments)
    if out.suffix.lower() != ".pdf":
        raise MeiroError("a sheet is a PDF: end its name with .pdf")
    if not 1 <= arguments.count <= MAX_SHEET_MAZES:
        raise MeiroError("--count must be from 1 to {most}", most=MAX_SHEET_MAZES)
    items = []
    with progress_bar() as report:
        for index in range(arguments.count):
            report(Stage.BUILDING, index / arguments.count)
            recipe = replace(first, seed=(first.seed + index) % (MAX_SEED + 1))
            maze = recipe.build()
            route = solve(maze) or ""
            caption = _("No. {number}    Code {code}    Par {par}").format(
                number=index + 1, code=codes.encode(recipe), par=route_cost(maze, route)
            )
            legend = [(kind.samples, _(kind.rule)) for kind in kinds_among(maze.specials)]
            items.append(SheetMaze(maze, route, caption, legend))
    title = f"Meiro · {phrases.kind_name(first.kind)}"
    task = _("Find the shortest way from S to G. Each step to the next dot is one move. Can you make par?")
    labels = SheetLabels(
        title, task, _("Name"), _("My moves"), f"{title} · " + _("Answers"), font_path(bold=False)
    )
    write_atomically(out, as_pdf(items, arguments.paper, labels))
    return SUCCESS
