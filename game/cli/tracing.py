"""The `trace` command: a search as a table of steps."""

import json
import unicodedata
from argparse import Namespace
from collections.abc import Iterable
from itertools import islice

from game.cli.exits import NO_ROUTE, SUCCESS
from game.cli.inputs import open_maze
from game.cli.terminal import print_table
from game.core.errors import MeiroError
from game.core.rules import State
from game.core.search.grid_search import UNREACHED
from game.core.search.state_search import USUAL_ORDER, Search, check_traceable
from game.i18n.phrases import moves_text, tile_text
from game.i18n.translations import _

LONGEST_FRONTIER = 100  # entries that a row of the table spells out


def trace(arguments: Namespace) -> int:
    order = unicodedata.normalize("NFKC", arguments.order).upper()
    if sorted(order) != sorted(USUAL_ORDER):
        raise MeiroError("--order needs each of D, U, R and L once, not {order!r}", order=arguments.order)
    maze = open_maze(arguments).maze
    check_traceable(maze)
    search = Search(maze, arguments.search, order)
    taken, rows = [], [[_("No."), _("Taken"), _("Distance"), _("Added"), _("Frontier after")]]
    for here, added in search.to_goal():
        taken.append(here)
        if not arguments.json:
            distance = str(search.distances[here])
            rows.append(
                [str(len(taken)), _listed([here]), distance, _listed(added), _listed(search.frontier)]
            )
    route = search.route_to(taken[-1]) if taken[-1].tile in maze.goals else None
    if arguments.json:
        moves = None if route is None else len(route)
        expanded = [state.tile for state in taken]
        print(json.dumps({"expanded": expanded, "distances": _table(search), "moves": moves, "route": route}))
    else:
        print_table(rows)
        print(_("no route") if route is None else f"{moves_text(len(route))}: {route}")
    return NO_ROUTE if route is None else SUCCESS


def _listed(states: Iterable[State]) -> str:
    names = [tile_text(state.tile) + state.keys for state in islice(states, LONGEST_FRONTIER + 1)]
    return " ".join([*names[:-1], "..."] if len(names) > LONGEST_FRONTIER else names) or "-"


def _table(search: Search) -> list[list[int]]:
    """A tile that was reached with different keys has the least of its distances."""
    rows = [[UNREACHED] * search.maze.width for _row in search.maze.rows]
    for ((row, column), _keys), distance in sorted(search.distances.items(), key=lambda item: -item[1]):
        rows[row][column] = distance
    return rows
