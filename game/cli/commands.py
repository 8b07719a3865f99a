"""What each command does."""

import json
import sys
import textwrap
from argparse import Namespace
from contextlib import closing
from types import ModuleType

from game.cli import prepare_for_pygame
from game.cli.exits import NO_ROUTE, SUCCESS
from game.cli.inputs import (
    day_from,
    open_maze,
    overrides_from,
    pack_from,
    recipe_from,
    route_from,
    source_from,
)
from game.cli.terminal import fits_terminal, print_maze, print_table, progress_bar
from game.core import codes
from game.core.maze import Maze, check_ends_apart
from game.core.messages import MeiroError
from game.core.replays import replayed
from game.core.rules import Rules, route_cost
from game.core.run import Run
from game.core.search import solving
from game.core.search.grid_search import UNREACHED
from game.core.search.state_search import check_traceable
from game.formats.export.writing import write_maze
from game.formats.reading import Opened
from game.i18n import phrases
from game.i18n.translations import _, ngettext
from game.play.race import race_run
from game.play.review import find_mistakes, is_wholly_judged, mistake_text
from game.storage.backups import has_saved_data
from game.storage.database import Database
from game.storage.files import Trouble, database_path
from game.storage.runs import Record, RunStore, finished_routes

LONGEST_CODE = 40  # in the table
MAX_STEPS_COUNTED = 500_000  # steps of shortest routes, which take a few seconds to count


def play(arguments: Namespace) -> int:
    if arguments.replay is not None:
        return _replay(arguments)
    if arguments.daily is not None and arguments.maze is None:
        day = day_from(arguments)
        _window().play_daily(day, arguments.edition, arguments.lang)
        return SUCCESS
    if pack := pack_from(arguments, can_ask=True):
        _window().play_pack(pack, arguments.lang)
        return SUCCESS
    source, choices = source_from(arguments), overrides_from(arguments)
    if source:
        # A refusal stays an error, since programs rely on its exit code.
        opened = open_maze(arguments, source, can_ask=True)
        if opened.notes and not arguments.as_read and _window().has_display():
            _window().preview(source, choices, arguments.lang)
            return SUCCESS
        run: Run | None = _run_of(opened)
    else:
        run = _first_run(arguments)
    if run and run.stuck:
        print("meiro:", _("this maze has no route from S to G"), file=sys.stderr)
        return NO_ROUTE
    _window().play(run, arguments.lang, source, choices)
    return SUCCESS


def _replay(arguments: Namespace) -> int:
    run = _run_of(open_maze(arguments))
    if run.stuck:
        print("meiro:", _("this maze has no route from S to G"), file=sys.stderr)
        return NO_ROUTE
    replay = replayed(run, route_from(arguments.replay))
    _window().review(replay, arguments.lang)
    return SUCCESS


def watch(arguments: Namespace) -> int:
    maze = open_maze(arguments).maze
    check_ends_apart(maze)
    check_traceable(maze)
    _window().watch(maze, arguments.lang)
    return SUCCESS


def _window() -> ModuleType:
    prepare_for_pygame()
    from game import destinations

    return destinations


def _first_run(arguments: Namespace) -> Run | None:
    if arguments.race:
        return race_run(recipe_from(arguments))
    if arguments.maze is not None:
        return _run_of(open_maze(arguments))
    if (arguments.level, arguments.puzzle, arguments.grade) != (None, None, None):
        return Run.of(recipe_from(arguments))
    if (arguments.seed, arguments.edition) != (None, None):
        raise MeiroError("--seed and --edition need --level or --puzzle")
    return None


def _run_of(opened: Opened) -> Run:
    with progress_bar() as report:
        return opened.run(report)


def generate(arguments: Namespace) -> int:
    recipe = recipe_from(arguments)
    with progress_bar() as report:
        maze = recipe.build(report)
    if maze.specials:
        print(write_maze(maze, ".maze", fields={"code": codes.encode(recipe)}).decode(), end="")
    else:
        print(maze)
    return SUCCESS


def solve(arguments: Namespace) -> int:
    opened = open_maze(arguments)
    maze, has_cells = opened.maze, opened.has_cells
    with progress_bar() as report:
        route = solving.solve(maze, report)
    moves = None if route is None else route_cost(maze, route)
    answer = {"moves": moves, "route": route}
    cells = _cells_entered(maze, route) if has_cells and route is not None else None
    if has_cells:
        answer["cells"] = cells
    if arguments.json:
        print(json.dumps(answer))
    else:
        if fits_terminal(maze):
            print_maze(maze, route or "")
        else:
            print(_("Too wide for this terminal. For a picture: meiro export MAZE maze.png --solution"))
        line = _("no route") if moves is None else phrases.moves_text(moves)
        if route and cells is not None:
            line += " (" + ngettext("{n} cell", "{n} cells", cells) + ")"
        print(line)
    return NO_ROUTE if route is None else SUCCESS


def _cells_entered(maze: Maze, route: str) -> int:
    tiles = (made.tile for made in Rules(maze).follow(route))
    return sum(1 for row, column in tiles if row % 2 == 1 and column % 2 == 1)


def score(arguments: Namespace) -> int:
    run = _run_of(open_maze(arguments))
    run.replay(route_from(arguments.route))
    with progress_bar() as report:
        guide = run.guide.think_through(report, run.steps)
    run.update_par()
    run.offer_route(run.route)
    mistakes = find_mistakes(guide, run.steps)
    if arguments.json:
        answer = {
            "finished": run.finished,
            "moves": run.moves,
            "par": run.par if run.par >= 0 else None,
            "mistakes": [{"move": mistake.move, "cost": mistake.cost} for mistake in mistakes],
            "proven": run.proven,
        }
        print(json.dumps(answer))
    elif run.par == UNREACHED:
        print(_("no route"))
    else:
        print(phrases.score_text(run) if run.finished else phrases.unfinished_text(run))
        print(
            *map(mistake_text, mistakes), phrases.routes_text(guide.count_routes(MAX_STEPS_COUNTED)), sep="\n"
        )
    if not is_wholly_judged(guide, run.steps):
        print("meiro:", _("there are too many positions to judge every move"), file=sys.stderr)
    return NO_ROUTE if run.par == UNREACHED else SUCCESS


def records(arguments: Namespace) -> int:
    found, routes = _finished_runs()
    if arguments.json:
        print(json.dumps([_record_json(record, routes.get(record.id)) for record in found]))
    elif found:
        heading = [_("Date"), _("Level"), _("Moves"), _("Par"), _("Time"), _("Stars"), _("Code"), ""]
        print_table([heading, *map(_record_cells, found)])
    else:
        print(_("No finished runs yet."))
    return SUCCESS


def _finished_runs() -> tuple[list[Record], dict[str, str]]:
    """The records, and the route of each by its id."""
    if not has_saved_data(database_path()):
        return [], {}
    with closing(Database(database_path())) as database:
        database.check()
        found, routes = RunStore(database).finished(), finished_routes(database)
    if database.trouble is Trouble.NEWER:
        raise MeiroError("{name} is from a newer Meiro: update to read it", name=database.path)
    if database.trouble and not found:
        raise MeiroError("{name} cannot be opened", name=database.path)
    if not database.trouble and (notice := database.notice()):
        print(f"meiro: {notice}", file=sys.stderr)
    return found, routes


def _record_json(record: Record, route: str | None) -> dict[str, object]:
    return {
        "level": record.origin.level,
        "name": record.origin.name,
        "moves": record.moves,
        "par": record.par,
        "proven": record.proven,
        "hinted": record.hinted,
        "checked": record.nudged,
        "undone": record.undone,
        "attempt": record.attempt,
        "edition": record.origin.edition,
        "fog": record.origin.fog,
        "stars": record.stars,
        "seconds": round(record.seconds, 2),
        "finished_at": record.saved_at.isoformat(timespec="seconds"),
        "code": record.origin.code,
        "route": route,
    }


def _record_cells(record: Record) -> list[str]:
    return [
        f"{record.saved_at:%Y-%m-%d %H:%M}",
        phrases.title(record.origin),
        str(record.moves),
        str(record.par),
        phrases.clock_text(record.seconds),
        "*" * record.stars,
        textwrap.shorten(record.origin.code or "", LONGEST_CODE, placeholder="..."),
        ", ".join(phrases.result_marks(record)),
    ]
