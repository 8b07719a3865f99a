"""The `trace` command: a search as a table of steps."""

import json
import sys
from argparse import Namespace
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache, partial
from itertools import islice, takewhile

from game.cli.exits import NO_ROUTE, SUCCESS, is_output_read
from game.cli.inputs import open_maze
from game.cli.terminal import column_widths, print_rows
from game.core.rules import Rules, State, route_cost
from game.core.search.frontiers import CallStack
from game.core.search.solving import Summary, order_from
from game.core.search.state_search import Search, check_traceable
from game.core.tiles import CRATE, SWITCH
from game.i18n.phrases import moves_text, tile_text
from game.i18n.translations import _

LONGEST_FRONTIER = 100  # entries that a row of the table spells out


def trace(arguments: Namespace) -> int:
    order = order_from(arguments.order)
    maze = open_maze(arguments).maze
    check_traceable(maze)
    new_search = partial(Search.named, Rules(maze), arguments.search, order)
    if CRATE in maze.specials:  # a search that runs out of budget must not leave half an answer
        new_search().route()
    route = _print_json(new_search()) if arguments.json else _print_table(new_search)
    return NO_ROUTE if route is None else SUCCESS


def _print_table(new_search: Callable[[], Search]) -> str | None:
    """The search runs twice, first to measure the columns, so that no row has to be kept in memory."""
    search = new_search()
    widths = column_widths(_rows(search, with_frontier=False))
    route = search.route_found()
    search = new_search()
    print_rows(takewhile(lambda row: is_output_read(), _rows(search, with_frontier=True)), widths)
    moves = route_cost(search.rules.maze, route or "")
    print(_("no route") if route is None else f"{moves_text(moves)}: {route}")
    return route


def _state_name(rules: Rules, state: State) -> str:
    """Such as (1,2)a!M(3,4): the tile, the keys held, whether the gates are swapped, and each piece."""
    name = tile_text(rules.tile_of(state)) + rules.keys_held(state)
    if rules.is_switched(state):
        name += SWITCH
    return name + "".join(piece.symbol + tile_text(piece.tile) for piece in rules.pieces(state))


def _rows(search: Search, with_frontier: bool) -> Iterator[list[str]]:
    @lru_cache(maxsize=4096)  # a state is listed again in every row for as long as it waits
    def name(state: State) -> str:
        return _state_name(search.rules, state)

    def listed(states: Iterable[State]) -> str:
        names = list(map(name, islice(states, LONGEST_FRONTIER + 1)))
        return " ".join([*names[:-1], "..."] if len(names) > LONGEST_FRONTIER else names) or "-"

    if isinstance(stack := search.frontier, CallStack):
        yield [_("No."), _("Entered"), _("Distance"), _("Call stack")]
        for number, (here, _added) in enumerate(search.to_goal(), 1):
            yield [
                str(number),
                name(here),
                str(search.distances[here]),
                listed(stack) if with_frontier else "",
            ]
        return
    yield [_("No."), _("Taken"), _("Distance"), _("Added"), _("Frontier after")]
    for number, (here, added) in enumerate(search.to_goal(), 1):
        frontier = listed(search.frontier) if with_frontier else ""
        yield [str(number), name(here), str(search.distances[here]), listed(added), frontier]


def _print_json(search: Search) -> str | None:
    """`expanded` can have millions of entries, so it is written as the search goes."""
    summary, separator = Summary(search), ""
    sys.stdout.write('{"expanded": [')
    for row, column in summary.expanded():
        sys.stdout.write(f"{separator}[{row}, {column}]")
        separator = ", "
    print("], " + json.dumps(summary.result()).removeprefix("{"))
    return search.route_found()
