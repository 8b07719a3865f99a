"""How far a layout is from being a good puzzle of its grade."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from game.core.generate.puzzles.layout import Layout
from game.core.generate.puzzles.simulated_player import chance_of_par, forks_along
from game.core.generate.relevance import without
from game.core.maze import Tile
from game.core.rules import Rules, State
from game.core.search.distance_table import DistanceTable
from game.core.search.state_search import Search
from game.core.tiles import DOORS, ICE, MUD, PORTALS, TileKind

FLAW = 30  # what a broken demand multiplies the badness by
TIE = 2  # the same, for each place where another route is as short


@dataclass(frozen=True)
class Demands:
    kinds: tuple[TileKind, ...]
    chance: tuple[float, float]  # that the simulated player makes par: the least and the most
    steps: tuple[int, int]  # of the shortest route: the least and the most
    reads_map: bool  # whether a second player, who sees the walls as well as G, must fail as often


class Verdict(NamedTuple):
    badness: float  # 1 if every demand is met, and more the further it is from that
    par: int
    ties: list[int]  # the last tile of each equally short way that joins the route
    chance: float
    route: list[int]  # its tiles, numbered as in `Layout`


def judge(layout: Layout, demands: Demands) -> Verdict | None:
    """None if the layout has no route, or has floor that is walled off."""
    maze = layout.maze()
    bare, rules = DistanceTable(without(maze), maze.goals), Rules(maze)
    if not bare.reaches_all_floor:
        return None
    search = Search.for_shortest(rules)
    goal = next(filter(rules.is_goal, search.states()), None)
    if goal is None:
        return None
    route, ties = _trace_back(search, goal)
    tiles, forks, par = list(map(rules.tile_of, route)), forks_along(rules, route), search.distances[goal]
    goal_row, goal_column = maze.goals[0]
    chance = chance_of_par(forks, lambda tile: (tile[0] - goal_row) ** 2 + (tile[1] - goal_column) ** 2)
    if demands.reads_map:
        by_map = chance_of_par(forks, bare.__getitem__, commits=True)
        # One detour round mud takes several tiles of it, and has to be counted out, so each weighs double.
        chance = max(chance, by_map * by_map if maze.specials == MUD else by_map)

    steps, stops = len(route) - 1, "".join(map(maze.__getitem__, tiles))
    hops = [abs(row - y) + abs(column - x) for (row, column), (y, x) in pairwise(tiles)]
    is_bare_route = sum(hops) == bare[maze.start] and not set(stops) & set(PORTALS)
    flaws = (
        (is_bare_route or par == bare[maze.start])
        + sum(door in maze.specials and door.lower() not in maze.specials for door in DOORS)
        + sum(not _is_used(kind, maze.specials, stops, max(hops)) for kind in demands.kinds)
    )
    (least, most), (fewest, longest) = demands.chance, demands.steps
    off_length = max(0, fewest - steps, steps - longest)
    badness = max(1, chance / most, least / chance) * FLAW**flaws * TIE ** len(ties) * (1 + off_length) ** 2

    def numbers(tiles: Iterable[Tile]) -> list[int]:
        return [row * maze.width + column for row, column in tiles]

    return Verdict(badness, par, numbers(map(rules.tile_of, ties)), chance, numbers(_crossed(tiles)))


def _trace_back(search: Search, goal: State) -> tuple[list[State], list[State]]:
    """The states of a shortest route, and those from which equally short ways join it."""
    route, ties, distances = [goal], [], search.distances
    while distances[route[-1]]:
        nearer = distances[route[-1]] - search.rules.cost_of_reaching(route[-1])
        ways = [before for before in search.predecessors(route[-1]) if distances[before] == nearer]
        route.append(ways[0])
        ties += ways[1:]
    return route[::-1], ties


def _is_used(kind: TileKind, present: str, stops: str, longest_hop: int) -> bool:
    """The route must take a key, press a switch, use a portal or slide. Other kinds need only be there."""
    active = [tile.symbol for tile in kind.types if tile.gives or tile.flips or tile.teleports]
    passive = [tile.symbol for tile in kind.types if tile.symbol not in active]
    return (
        (not active or any(symbol in stops for symbol in active))
        and (not passive or any(symbol in present for symbol in passive))
        and (kind.symbols != ICE or longest_hop > 1)
    )


def _crossed(stops: list[Tile]) -> list[Tile]:
    """The tiles of a route, with those that it slides over."""
    tiles = []
    for (row, column), (y, x) in pairwise(stops):
        if row == y:
            tiles += [(row, along) for along in range(column, x, 1 if x > column else -1)]
        elif column == x:
            tiles += [(along, column) for along in range(row, y, 1 if y > row else -1)]
    return tiles
