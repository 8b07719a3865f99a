"""The commands and their flags."""

import argparse
from collections.abc import Callable, Sequence
from typing import NoReturn

from game.cli import commands, exporting, sheets, tracing
from game.cli.inputs import TODAY
from game.core.generate.edition1.generators import GENERATORS
from game.core.generate.recipe import EDITIONS, LEVELS
from game.core.messages import N_, MeiroError
from game.core.rules import USUAL_ORDER
from game.core.search.frontiers import FRONTIERS
from game.formats.export.writing import ALL_SUFFIXES
from game.i18n.phrases import PUZZLE_NAMES
from game.i18n.translations import LANGUAGES, _, set_language
from game.storage.files import database_path
from game.storage.settings import stored_language

# These are the argparse messages that users can see. Listing them puts them in our translations.
ARGPARSE_MESSAGES = (
    N_("usage: "),
    N_("options"),
    N_("positional arguments"),
    N_("show this help message and exit"),
    N_("argument %(argument_name)s: %(message)s"),
    N_("expected one argument"),
    N_("ignored explicit argument %r"),
    N_("invalid %(type)s value: %(value)r"),
    N_("invalid choice: %(value)r (choose from %(choices)s)"),
    N_("the following arguments are required: %s"),
    N_("unrecognized arguments: %s"),
)


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise MeiroError("{cause} (see --help)", cause=message)


def parse_arguments(argv: Sequence[str]) -> argparse.Namespace:
    """Parse the command line. The language is set first, because help and errors are translated."""
    early = Parser(add_help=False, allow_abbrev=False)
    early.add_argument("--lang", nargs="?")
    asked = early.parse_known_args(argv)[0].lang
    set_language(asked or stored_language(database_path()))
    # argparse translates through its own `_`, which follows the environment. Replace it so that argparse uses
    # the language chosen above.
    vars(argparse)["_"] = _
    arguments = _parser().parse_args(argv)
    has_other_maze = any(
        getattr(arguments, name) is not None for name in ("maze", "daily", "puzzle", "grade")
    )
    if arguments.race and (has_other_maze or arguments.run is not commands.play):
        raise MeiroError("--race goes with --level and --seed: leave out the rest")
    return arguments


def _parser() -> Parser:
    parser = Parser(
        prog="meiro",
        description=_("A maze game that knows the shortest route. With no command, it opens the menu."),
        allow_abbrev=False,
    )
    parser.set_defaults(
        run=commands.play,
        lang=None,
        level=None,
        seed=None,
        daily=None,
        edition=None,
        puzzle=None,
        grade=None,
        maze=None,
        start=None,
        goal=None,
        wall=None,
        as_read=False,
        replay=None,
    )
    _add_language(parser)
    _add_level(parser)
    parser.add_argument("--race", action="store_true", help=_("race the search to G"))
    subparsers = parser.add_subparsers(metavar="COMMAND")

    def command(name: str, run: Callable[[argparse.Namespace], int], summary: str) -> Parser:
        added = subparsers.add_parser(name, help=summary, description=summary, allow_abbrev=False)
        added.set_defaults(run=run)
        _add_language(added)
        return added

    play = command("play", commands.play, _("play a maze from a file or a code"))
    _add_maze(play)
    play.add_argument("--replay", metavar="ROUTE", help=_("open the review of a route, such as RRDDL"))

    generate = command("generate", commands.generate, _("print a new maze"))
    _add_level(generate)
    _add_size(generate)

    solve = command("solve", commands.solve, _("show a maze's shortest route"))
    _add_maze(solve)
    _add_json(solve)

    score = command("score", commands.score, _("show where a route lost its moves"))
    _add_maze(score)
    score.add_argument("route", metavar="ROUTE", help=_("moves as letters, such as RRDDL"))
    _add_json(score)

    _add_maze(command("watch", commands.watch, _("watch the search in a window")))

    trace = command("trace", tracing.trace, _("print the steps of a search"))
    _add_maze(trace)
    trace.add_argument(
        "--search", choices=FRONTIERS, default="bfs", type=str.lower, help=_("the search to run")
    )
    trace.add_argument("--order", default=USUAL_ORDER, metavar=USUAL_ORDER, help=_("the order of neighbours"))
    _add_json(trace)

    export = command("export", exporting.export, _("write a maze as a file or a picture"))
    _add_maze(export)
    export.add_argument("out", metavar="OUT", help=", ".join(ALL_SUFFIXES))
    export.add_argument("--solution", action="store_true", help=_("show the shortest route"))
    _add_gaps(export)

    site = command("site", exporting.site, _("write a web site with the daily and the campaign"))
    site.add_argument("out", metavar="OUT", help=_("the folder to write"))
    site.add_argument("--from", dest="first", metavar="DATE", help=_("the first day, or else a week ago"))
    site.add_argument(
        "--days", metavar="N", type=int, default=730, help=_("how many days, or else two years")
    )

    sheet = command("sheet", sheets.sheet, _("make worksheets to print"))
    sheet.add_argument("out", metavar="OUT.pdf", help=_("the file to write"))
    sheet.add_argument(
        "--kind", choices=sheets.SHEET_KINDS, default="route", type=str.lower, help=_("what the pupil writes")
    )
    _add_level(sheet)
    _add_size(sheet)
    _add_maze(sheet, "--maze")
    sheet.add_argument("--count", metavar="N", type=int, help=_("how many mazes"))
    sheet.add_argument("--order", default=USUAL_ORDER, metavar=USUAL_ORDER, help=_("the order of neighbours"))
    sheet.add_argument(
        "--no-par", dest="par", action="store_false", help=_("print par only with the answers")
    )
    _add_gaps(sheet)
    sheet.add_argument(
        "--paper", choices=("a4", "letter"), default="a4", type=str.lower, help=_("the paper size")
    )

    check = command("check", _check, _("check a program that solves mazes"))
    check.add_argument("programs", metavar="PROGRAM", nargs="*", help=_("a Python file, or a folder of them"))
    _add_json(check)
    check.add_argument("--csv", metavar="OUT", help=_("also write a class list for a spreadsheet"))
    check.add_argument(
        "--run", dest="command", metavar="COMMAND", help=_("the command that runs a program in any language")
    )
    check.add_argument(
        "--style", metavar="NAME", help=_("how the program takes a maze; found by trying if left out")
    )
    check.add_argument(
        "--groups", metavar="LIST", help=_("the groups of mazes that count, such as walled,large")
    )
    check.add_argument(
        "--feedback", metavar="FOLDER", help=_("also write a report for each pupil, to hand back")
    )
    check.add_argument(
        "--assignment", metavar="NAME", help=_("the assignment to mark, in a download from Teams")
    )
    check.add_argument(
        "--unconfined",
        action="store_true",
        help=_("let the programs do anything that you can; only if you trust them"),
    )
    check.add_argument("--starter", metavar="FILE", help=_("write a .py or .ipynb file to begin from"))
    check.add_argument(
        "--blanks", action="store_true", help=_("with --starter, write the whole search with five blanks")
    )

    _add_json(command("records", commands.records, _("list finished runs, newest first")))
    return parser


def _check(arguments: argparse.Namespace) -> int:
    from game.cli import checking  # Importing it for every command would slow the launch.

    return checking.run(arguments)


# SUPPRESS keeps a command's defaults from overwriting the same flag given before the command.
def _add_language(parser: Parser) -> None:
    parser.add_argument("--lang", choices=LANGUAGES, default=argparse.SUPPRESS, help=_("the language to use"))


def _add_level(parser: Parser) -> None:
    parser.add_argument("--level", metavar="L", default=argparse.SUPPRESS, help=", ".join(LEVELS))
    parser.add_argument("--puzzle", metavar="KIND", default=argparse.SUPPRESS, help=", ".join(PUZZLE_NAMES))
    parser.add_argument(
        "--grade", metavar="1..5", type=int, default=argparse.SUPPRESS, help=_("how hard the puzzle is")
    )
    parser.add_argument(
        "--daily",
        metavar="YYYY-MM-DD",
        nargs="?",
        const=TODAY,
        default=argparse.SUPPRESS,
        help=_("the daily maze: today's, or that of a date"),
    )
    parser.add_argument(
        "--seed",
        metavar="N",
        type=int,
        default=argparse.SUPPRESS,
        help=_("the same seed gives the same maze"),
    )
    parser.add_argument(
        "--edition",
        type=int,
        choices=EDITIONS,
        default=argparse.SUPPRESS,
        help=_("the mazes of an earlier edition; the newest if left out"),
    )


def _add_size(parser: Parser) -> None:
    parser.add_argument("--size", metavar="WxH", help=_("width and height in tiles, both odd"))
    parser.add_argument("--method", metavar="M", help=", ".join(GENERATORS))
    parser.add_argument("--loops", metavar="P", type=float, help=_("the share of dead ends to open, 0 to 1"))


def _add_maze(parser: Parser, name: str = "maze") -> None:
    parser.add_argument(name, metavar="MAZE", help=_("a file, a code, or - for standard input"))
    parser.add_argument(
        "--start", metavar="ROW,COL", help=_("the tile to start on, counted from 0, or its symbol")
    )
    parser.add_argument(
        "--goal", metavar="ROW,COL", help=_("the tile to reach, counted from 0, or its symbol")
    )
    parser.add_argument(
        "--wall", metavar="SYMBOLS", help=_("the symbols that are wall; all others are floor")
    )
    parser.add_argument("--as-read", action="store_true", help=_("accept a maze that is in doubt"))


def _add_gaps(parser: Parser) -> None:
    parser.add_argument(
        "--gaps", action="store_true", help=_("open the outer wall beside the start and the goal")
    )


def _add_json(parser: Parser) -> None:
    parser.add_argument("--json", action="store_true", help=_("print JSON"))
