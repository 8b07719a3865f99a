"""The `trace` command: a search as a table of steps."""

import json
import sys
import unicodedata
from argparse import Namespace
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache, partial
from itertools import islice

from game.cli.exits import NO_ROUTE, SUCCESS
from game.cli.inputs import open_maze
from game.cli.terminal import column_widths, print_rows
from game.core.errors import MeiroError
from game.core.rules import USUAL_ORDER, Rules, State, route_cost
from game.core.search.frontiers import CallStack
from game.core.search.grid_search import UNREACHED
from game.core.search.state_search import Search, check_traceable
from game.core.tiles import CAT, SWITCH
from game.i18n.phrases import moves_text, tile_text
from game.i18n.translations import _

LONGEST_FRONTIER = 100  # entries that a row of the table spells out


def trace(arguments: Namespace) -> int:
    order = unicodedata.normalize("NFKC", arguments.order).upper()
    if sorted(order) != sorted(USUAL_ORDER):
        raise MeiroError("--order needs each of D, U, R and L once, not {order!r}", order=arguments.order)
    maze = open_maze(arguments).maze
    check_traceable(maze)
    new_search = partial(Search.named, Rules(maze), arguments.search, order)
    route = _print_json(new_search()) if arguments.json else _print_table(new_search)
    return NO_ROUTE if route is None else SUCCESS


def _print_table(new_search: Callable[[], Search]) -> str | None:
    """The search runs twice, first to measure the columns, so that no row has to be kept in memory."""
    widths = column_widths(_rows(new_search(), with_frontier=False))
    search = new_search()
    print_rows(_rows(search, with_frontier=True), widths)
    route = search.route_found()
    moves = route_cost(search.rules.maze, route or "")
    print(_("no route") if route is None else f"{moves_text(moves)}: {route}")
    return route


def _state_name(rules: Rules, state: State) -> str:
    """Such as (1,2)a!M(3,4): the tile, the keys held, whether the gates are swapped, and the cat's tile."""
    cat = rules.cat_tile_of(state)
    flags = rules.keys_held(state) + SWITCH * rules.is_switched(state)
    return tile_text(rules.tile_of(state)) + flags + (CAT + tile_text(cat) if cat else "")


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
    rules, separator = search.rules, ""
    distances = [[UNREACHED] * rules.maze.width for _row in rules.maze.rows]
    distances[rules.maze.start[0]][rules.maze.start[1]] = 0
    sys.stdout.write('{"expanded": [')
    for here, added in search.to_goal():
        row, column = rules.tile_of(here)
        sys.stdout.write(f"{separator}[{row}, {column}]")
        separator = ", "
        for state in added:  # a tile that is reached in several states has the least of its distances
            (row, column), distance = rules.tile_of(state), search.distances[state]
            if not 0 <= distances[row][column] <= distance:
                distances[row][column] = distance
    route = search.route_found()
    moves = None if route is None else route_cost(rules.maze, route)
    print("], " + json.dumps({"distances": distances, "moves": moves, "route": route}).removeprefix("{"))
    return route
