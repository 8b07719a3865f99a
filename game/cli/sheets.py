"""The `sheet` command: choosing the mazes of a worksheet, and its words."""

import sys
from argparse import Namespace
from collections.abc import Generator
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING

from game.assets import font_path
from game.cli.exits import NO_ROUTE, SUCCESS
from game.cli.exporting import check_not_the_source, tell_of_missing_gaps, write_file
from game.cli.inputs import convert_each, names_a_pack, open_maze, pack_from, recipe_from
from game.cli.terminal import progress_bar
from game.core import codes
from game.core.generate.edition1.generators import Plan
from game.core.generate.recipe import MAX_SEED, Recipe
from game.core.maze import Maze, check_ends_apart
from game.core.messages import MeiroError, Stage
from game.core.rules import USUAL_ORDER, Rules, route_cost
from game.core.search.frontiers import frontier_for_shortest
from game.core.search.solving import order_from, solve
from game.core.search.state_search import Search
from game.core.tiles import kinds_among
from game.formats.packs import PackMaze
from game.i18n import phrases
from game.i18n.translations import _

if TYPE_CHECKING:  # Pillow is imported late, to keep start-up fast
    from game.learn.worksheets import SheetLabels, SheetMaze

SHEET_KINDS = ROUTE, DISTANCES, QUEUE = "route", "distances", "queue"
USUAL_COUNT, MAX_SHEET_MAZES = 2, 200
# Small enough to do by hand, and with loops, so that the search meets tiles that it has seen.
USUAL_SETTINGS = {DISTANCES: {"size": "13x9", "loops": 0.5}, QUEUE: {"size": "7x7", "loops": 1.0}}
# The width and height in tiles that leave room for a pencil, on either paper.
LARGEST = {ROUTE: (91, 101), DISTANCES: (25, 27), QUEUE: (25, 27)}
LARGEST_WITH_SPECIAL_TILES = (45, 45)
MAX_STEPS, LONGEST_NAME = 60, 32
CHOOSERS = ("level", "puzzle", "grade", "daily", "size")


def sheet(arguments: Namespace) -> int:
    from game.learn.worksheets import as_pdf, distance_sections, queue_sections, route_sections

    out, kind, order = Path(arguments.out), arguments.kind, order_from(arguments.order)
    if out.suffix.lower() != ".pdf":
        raise MeiroError("a sheet is a PDF: end its name with .pdf")
    if arguments.gaps and kind != ROUTE:
        raise MeiroError("--gaps is for --kind route: on other sheets a gap would be one more tile")
    if arguments.maze is None:
        first = _first_recipe(arguments)
        subject = phrases.kind_name(first.shown_kind)
        with closing(_generated(first, arguments.count)) as mazes:  # a refusal must end the progress bar
            items = [
                _item(maze, number, name, kind, order, arguments.par)
                for number, (maze, name) in enumerate(mazes, 1)
            ]
    elif names_a_pack(arguments.maze):
        subject, items = _of_pack(arguments, order)
    else:
        maze, name = _opened(arguments, out)
        subject, items = _("Shortest route"), [_item(maze, 1, name, kind, order, arguments.par)]
    layout = {ROUTE: route_sections, DISTANCES: distance_sections, QUEUE: queue_sections}[kind]
    items = [item._replace(has_gaps=arguments.gaps) for item in items]
    write_file(out, as_pdf(items, layout, arguments.paper, _labels(kind, subject, order, arguments.par)))
    if arguments.gaps:
        tell_of_missing_gaps([item.maze for item in items])
    if all(item.route for item in items):
        return SUCCESS
    print("meiro:", _("there is no route, so the maze was written without one"), file=sys.stderr)
    return NO_ROUTE


def _given(arguments: Namespace, *names: str) -> bool:
    return any(getattr(arguments, name) is not None for name in names)


def _first_recipe(arguments: Namespace) -> Recipe:
    if _given(arguments, "start", "goal", "wall"):
        raise MeiroError("--start, --goal and --wall need --maze")
    if not _given(arguments, *CHOOSERS):
        for name, usual in USUAL_SETTINGS.get(arguments.kind, {}).items():
            if not _given(arguments, name):
                setattr(arguments, name, usual)
    recipe = recipe_from(arguments)
    if isinstance(recipe.kind, Plan):  # before the work of building it
        _check_size(recipe.kind.width, recipe.kind.height, LARGEST[arguments.kind])
    return recipe


def _generated(first: Recipe, count: int | None) -> Generator[tuple[Maze, str], None, None]:
    count = USUAL_COUNT if count is None else count
    if not 1 <= count <= MAX_SHEET_MAZES:
        raise MeiroError("--count must be from 1 to {most}", most=MAX_SHEET_MAZES)
    with progress_bar() as report:
        for index in range(count):
            report(Stage.BUILDING, index / count)
            recipe = Recipe.of(first.kind, (first.seed + index) % (MAX_SEED + 1), first.edition)
            yield recipe.build(), _("Code {code}").format(code=codes.encode(recipe))


def _opened(arguments: Namespace, out: Path) -> tuple[Maze, str]:
    if _given(arguments, *CHOOSERS, "seed", "edition", "method", "loops") or arguments.count not in (None, 1):
        raise MeiroError("--maze gives the sheet its one maze: leave out the settings that make mazes")
    check_not_the_source(out, arguments.maze)
    maze, origin, *_rest = open_maze(arguments)
    check_ends_apart(maze)
    if origin.code and len(origin.code) <= LONGEST_NAME:
        return maze, _("Code {code}").format(code=origin.code)
    name = "" if origin.name == _("standard input") else origin.name
    return maze, _shortened(name)


def _of_pack(arguments: Namespace, order: str) -> tuple[str, list["SheetMaze"]]:
    def item(entry: PackMaze, number: int) -> "SheetMaze":
        return _item(entry.maze, number, _shortened(entry.title), arguments.kind, order, arguments.par)

    if _given(arguments, *CHOOSERS, "seed", "edition", "method", "loops", "count"):
        raise MeiroError("a pack gives the sheet its mazes: leave out the settings that make mazes")
    pack = pack_from(arguments)
    assert pack
    return _shortened(pack.title), convert_each(pack, item)


def _shortened(name: str) -> str:
    return phrases.printable(name if len(name) <= LONGEST_NAME else name[:LONGEST_NAME] + "…")


def _check_size(width: int, height: int, largest: tuple[int, int]) -> None:
    if width > largest[0] or height > largest[1]:
        size = f"{width}x{height}"
        raise MeiroError(
            "a maze of {size} is too large to write on: the limit for this sheet is {largest}",
            size=size,
            largest="{}x{}".format(*largest),
        )


def _item(maze: Maze, number: int, name: str, kind: str, order: str, shows_par: bool) -> "SheetMaze":
    from game.learn.worksheets import SheetMaze

    if maze.specials and kind != ROUTE:
        raise MeiroError("--kind {kind} needs a maze without special tiles", kind=kind)
    _check_size(maze.width, maze.height, LARGEST_WITH_SPECIAL_TILES if maze.specials else LARGEST[kind])
    rules = Rules(maze)
    route = solve(maze) if rules.crate_count else Search(rules, frontier_for_shortest(rules), order).route()
    par = _("no route") if route is None else _("Par {par}").format(par=route_cost(maze, route))
    name = (_("No. {number}").format(number=number) + "    " + name).strip()
    with_par = f"{name}    {par}"
    legend = [(tiles.samples, _(tiles.rule)) for tiles in kinds_among(maze.specials)]
    steps = queue_steps(maze, order) if kind == QUEUE else []
    return SheetMaze(maze, route or "", with_par if shows_par else name, with_par, legend, steps)


def queue_steps(maze: Maze, order: str = USUAL_ORDER) -> list[list[str]]:
    """For each step of breadth-first search: its number, the tile taken, its distance and the queue."""
    search, steps = Search.named(Rules(maze), "bfs", order), []
    for number, (here, _added) in enumerate(search.to_goal(), 1):
        if number > MAX_STEPS:
            raise MeiroError(
                "this search takes more than {most} steps: choose a smaller maze", most=MAX_STEPS
            )
        taken, *waiting = (
            phrases.tile_text(search.rules.tile_of(state)) for state in (here, *search.frontier)
        )
        steps.append([str(number), taken, str(search.distances[here]), " ".join(waiting) or "-"])
    return steps


def _labels(kind: str, subject: str, order: str, shows_par: bool) -> "SheetLabels":
    from game.learn.worksheets import SheetLabels

    if kind == ROUTE:
        task = [_("Find the shortest way from S to G. Each step to the next dot is one move.")]
    elif kind == DISTANCES:
        subject = _("Table of distances")
        task = [
            _("In each white tile, write the fewest moves from S. A move goes up, down, left or right."),
            _("Write × where you can't get to. Then trace back from G, and circle a shortest route."),
        ]
    else:
        subject = _("Follow the queue")
        names = {"D": _("down"), "U": _("up"), "R": _("right"), "L": _("left")}
        task = [
            _("Take the tile at the front of the queue. Add its new neighbours at the back: {order}.").format(
                order=" → ".join(names[move] for move in order)
            ),
            _("No tile is added twice. Stop when you take G, or the queue is empty. A tile is (row,column)."),
        ]
    if shows_par:
        task.append(_("Par is the fewest moves from S to G."))
    title = f"Meiro · {subject}"
    columns = [_("No."), _("Taken"), _("Distance"), _("The queue afterwards, front first")]
    answers = f"{title} · " + _("Answers")
    boxes = _("Year|Class|No.|Name").split("|")  # They are one message, as "No." is also a step's number.
    return SheetLabels(title, task, boxes, _("My moves"), answers, columns, font_path(bold=False))
