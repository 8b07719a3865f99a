"""The `export` and `site` commands."""

import os
import sys
from argparse import Namespace
from collections.abc import Sequence
from contextlib import suppress
from datetime import date, timedelta
from pathlib import Path

from game.cli.exits import NO_ROUTE, SUCCESS
from game.cli.inputs import convert_each, date_from, names_a_pack, open_maze, pack_from
from game.cli.terminal import progress_bar
from game.core.maze import Maze
from game.core.messages import MeiroError
from game.core.search.solving import solve
from game.formats.export.web.page import TitledMaze, write_page
from game.formats.export.web.table import check_fits_a_page
from game.formats.export.writing import (
    PAGE_SUFFIX,
    PICTURE_SUFFIXES,
    check_format,
    write_atomically,
    write_maze,
)
from game.formats.gaps import ends_without_gap, gaps_beside_ends
from game.formats.packs import PackMaze
from game.i18n.phrases import printable, title
from game.i18n.translations import _


def export(arguments: Namespace) -> int:
    if names_a_pack(arguments.maze):
        return _export_pack(arguments)
    opened, out = open_maze(arguments), Path(arguments.out)
    if arguments.gaps and out.suffix.lower() not in PICTURE_SUFFIXES:
        raise MeiroError("--gaps is for pictures: end the name with .png or .svg")
    check_not_the_source(out, arguments.maze)
    if out.suffix.lower() == PAGE_SUFFIX:
        name = (opened.fields or {}).get("title")
        name = name or title(opened.origin).removesuffix(Path(arguments.maze).suffix)
        return export_page(arguments, name, [TitledMaze(name, opened.maze, opened.origin)])
    check_format(opened.maze, out.suffix.lower())
    with progress_bar() as report:
        route = solve(opened.maze, report) if arguments.solution else ""
    write_file(out, write_maze(opened.maze, out.suffix.lower(), route or "", opened.fields, arguments.gaps))
    if arguments.gaps:
        tell_of_missing_gaps([opened.maze])
        if out.suffix.lower() == ".png" and gaps_beside_ends(opened.maze):
            _tell(_("when this picture is opened, its gaps are floor tiles; the ends and par stay the same"))
    if route is None:
        _tell(_("there is no route, so the maze was written without one"))
    return NO_ROUTE if route is None else SUCCESS


def _export_pack(arguments: Namespace) -> int:
    if Path(arguments.out).suffix.lower() != PAGE_SUFFIX:
        raise MeiroError("a pack is exported as one page: end the name with .html, or print it with sheet")
    if arguments.gaps:
        raise MeiroError("--gaps is for pictures: end the name with .png or .svg")
    pack = pack_from(arguments)
    assert pack
    return export_page(arguments, pack.title, convert_each(pack, _for_page))


def _for_page(entry: PackMaze, number: int) -> TitledMaze:
    check_fits_a_page(entry.maze)
    return TitledMaze(entry.title, entry.maze)


def export_page(arguments: Namespace, name: str, mazes: Sequence[TitledMaze]) -> int:
    if arguments.solution:
        raise MeiroError("a page shows its route as a hint: leave out --solution")
    with progress_bar() as report:
        page = write_page(name, mazes, report)
    write_file(Path(arguments.out), page)
    return SUCCESS


def site(arguments: Namespace) -> int:
    from game.play.site import build_site

    first = date.today() - timedelta(days=7) if arguments.first is None else date_from(arguments.first)
    with progress_bar() as report:
        last = build_site(Path(arguments.out), first, arguments.days, report)
    text = _("{name}: the campaign, and the dailies from {first} to {last}")
    print(text.format(name=printable(arguments.out), first=first, last=last))
    return SUCCESS


def write_file(out: Path, data: bytes) -> None:
    was_there = os.path.lexists(out)
    write_atomically(out, data)
    if was_there:
        _tell(_("replaced {name}").format(name=printable(str(out))))


def tell_of_missing_gaps(mazes: Sequence[Maze]) -> None:
    if any(maze.specials for maze in mazes):
        _tell(_("a maze with special tiles gets no gaps, because they could change its answer"))
    elif any(map(ends_without_gap, mazes)):
        _tell(
            _("a start or goal has no gap where it is away from the outer wall, or next to another opening")
        )


def _tell(text: str) -> None:
    print("meiro:", text, file=sys.stderr)


def check_not_the_source(out: Path, source: str) -> None:
    with suppress(OSError):
        if out.samefile(source):
            raise MeiroError("{name} is the maze that is being read: choose another name", name=out)
