"""How far a layout is from being a good puzzle of its grade."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from game.core.generate.edition1.distances import Distances
from game.core.generate.edition2.kinds import SYMBOLS
from game.core.generate.edition2.puzzles.grades import Grade
from game.core.generate.edition2.puzzles.layout import PuzzleLayout
from game.core.generate.edition2.puzzles.simulated_player import chance_of_par, forks_along
from game.core.generate.edition2.search import FrozenSearch
from game.core.maze import Maze, Tile
from game.core.rules import Rules, State
from game.core.tiles import DOORS, ICE, KEYS, MUD, PORTALS, SWITCH

FLAW = 30  # what a broken demand multiplies the badness by
TIE = 2  # the same, for each place where another route is as short
LACK = 12  # how much a lack of rivals counts
TRIGGERS = KEYS + SWITCH + PORTALS  # the tiles that do something when they are entered
RIVAL_MOVES, RIVAL_SLIDES = 4, 2  # how far over par a rival may end, in a maze and on a rink


@dataclass(frozen=True)
class Demands:
    kinds: tuple[str, ...]  # of the tiles that it must use
    band: tuple[float, float]  # the simulated player's chance of par must lie between these
    grade: Grade  # its chance and its rivals are aimed at, but a puzzle can do without them
    reads_map: bool  # whether a second player, who sees the walls as well as G, must fail as often


class Verdict(NamedTuple):
    badness: float  # 1 if every aim is met, and more the further it is from that
    is_acceptable: bool
    par: int
    route: list[int]  # its tiles, numbered as in `PuzzleLayout`
    ties: list[int]  # the last tile of each equally short way that joins the route
    rival_tiles: list[int]


class Judge:
    """It counts its work, in units of about a microsecond, since a seed must not depend on a clock."""

    def __init__(self) -> None:
        self.work = 0

    def __call__(self, layout: PuzzleLayout, demands: Demands, worst: float = math.inf) -> Verdict | None:
        """None if the layout has no route, has floor that is walled off, or is plainly worse than `worst`."""
        maze = layout.maze()
        bare = Distances(maze, maze.goals)
        self.work += 150 + maze.width * maze.height
        if not bare.reaches_all_floor:
            return None
        rules = Rules(maze)
        search = FrozenSearch(rules)
        goal = next(filter(rules.is_goal, search.states()), None)
        verdict = None if goal is None else _verdict(search, goal, bare, demands, worst)
        work = search.moves_found * _work_per_move(rules)
        self.work += work if verdict else work // 2
        return verdict


def _work_per_move(rules: Rules) -> int:
    work = 2
    if rules.has_cat:
        work += 3
    elif ICE in rules.maze.specials:
        work += 2
    if rules.has_costs:
        work += 1
    return work


def _verdict(
    search: FrozenSearch, goal: State, bare: Distances, demands: Demands, worst: float
) -> Verdict | None:
    rules, maze, grade, par = search.rules, search.rules.maze, demands.grade, search.distances[goal]
    route, ties = _trace_back(search, goal)
    rival_goals = [
        state for state in search.waiting() if rules.is_goal(state) and search.distances[state] == par
    ]
    ties += [search.predecessors[state][0] for state in rival_goals]
    tiles, steps = list(map(rules.tile_of, route)), len(route) - 1
    chance = _chance(rules, route, bare if demands.reads_map else None)
    flaws = _flaws(maze, tiles, par, bare, demands)
    off_length = max(0, grade.steps[0] - steps, steps - grade.steps[1])
    least, most = demands.band
    badness = (
        max(1, chance / grade.max_chance, least / chance)
        * FLAW**flaws
        * TIE ** len(ties)
        * (1 + off_length) ** 2
    )
    if badness > worst:
        return None
    slack = RIVAL_SLIDES if maze.specials == ICE else RIVAL_MOVES
    rivals = _rival_states(search, route, slack) if grade.rivals else []
    lack = 1 + LACK * max(0, grade.rivals - len(rivals)) / max(1, grade.rivals)

    def numbers(tiles: Iterable[Tile]) -> list[int]:
        return [row * maze.width + column for row, column in tiles]

    return Verdict(
        badness * lack * lack,
        least <= chance <= most and not (flaws or ties or off_length),
        par,
        numbers(_crossed(tiles)),
        numbers(map(rules.tile_of, ties)),
        numbers(map(rules.tile_of, rivals)),
    )


def _chance(rules: Rules, route: list[State], bare: Distances | None) -> float:
    """The chance of par for a player who goes by the straight line to G or, if it is better, by the walls."""
    forks, (goal_row, goal_column) = forks_along(rules, route), rules.maze.goals[0]
    chance = chance_of_par(forks, lambda tile: (tile[0] - goal_row) ** 2 + (tile[1] - goal_column) ** 2)
    if bare is None:
        return chance
    by_map = chance_of_par(forks, bare.__getitem__, commits=True)
    # One detour round mud takes several tiles of it, and has to be counted out, so each weighs double.
    return max(chance, by_map * by_map if rules.maze.specials == MUD else by_map)


def _flaws(maze: Maze, tiles: list[Tile], par: int, bare: Distances, demands: Demands) -> int:
    """A route that the bare maze has too, a door with no key and a kind that goes unused are one each."""
    stops = "".join(map(maze.__getitem__, tiles))
    hops = [abs(row - y) + abs(column - x) for (row, column), (y, x) in pairwise(tiles)]
    is_bare_route = sum(hops) == bare[maze.start] and not set(stops) & set(PORTALS)
    keyless = [door for door in DOORS if door in maze.specials and door.lower() not in maze.specials]
    unused = [kind for kind in demands.kinds if not _is_used(kind, maze.specials, stops, max(hops))]
    flaws = len(keyless) + len(unused)
    if is_bare_route or par == bare[maze.start]:
        flaws += 1
    return flaws


def _trace_back(search: FrozenSearch, goal: State) -> tuple[list[State], list[State]]:
    """The states of a shortest route, and those from which equally short ways join it."""
    route, ties, distances = [goal], [], search.distances
    while distances[route[-1]]:
        nearer = distances[route[-1]] - search.rules.cost_of_reaching(route[-1])
        ways = [before for before in search.predecessors[route[-1]] if distances[before] == nearer]
        route.append(ways[0])
        ties += ways[1:]
    return route[::-1], ties


def _rival_states(search: FrozenSearch, route: list[State], slack: int) -> list[State]:
    """The states off the route through which G can be reached at most `slack` moves over par.

    Stepping aside and straight back is no rival, so states that lead only back where they came from are cut.
    """
    successors, left = search.successors, search.finish()
    limit = search.distances[route[-1]] + slack
    near = dict.fromkeys(route)
    states = route.copy()
    for here in states:
        for there in successors(here):
            if there not in near and there in left and search.distances[there] + left[there] <= limit:
                near[there] = None
                states.append(there)
    for state in reversed(states[len(route) :]):
        tiles = {
            search.rules.tile_of(other)
            for other in (*successors(state), *search.predecessors[state])
            if other in near
        }
        if len(tiles) < 2 and left[state]:
            del near[state]
    return list(near)[len(route) :]


def _is_used(kind: str, present: str, stops: str, longest_hop: int) -> bool:
    """The route must open a door or a gate, use a portal or slide. Other kinds need only be there."""
    symbols = set(SYMBOLS[kind])
    triggers = symbols.intersection(TRIGGERS)
    barriers = symbols - triggers
    if kind == "ice" and longest_hop <= 1:
        return False
    if not triggers:
        return not symbols.isdisjoint(present)
    if triggers.isdisjoint(stops):
        return False
    return not barriers or not barriers.isdisjoint(stops)


def _crossed(stops: list[Tile]) -> list[Tile]:
    """The tiles of a route, with those that it slides over."""
    tiles = []
    for (row, column), (y, x) in pairwise(stops):
        if row == y:
            tiles += [(row, along) for along in range(column, x, 1 if x > column else -1)]
        elif column == x:
            tiles += [(along, column) for along in range(row, y, 1 if y > row else -1)]
    return tiles
