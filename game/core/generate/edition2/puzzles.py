"""The second edition's puzzles: how a layout is judged, and the search for a good one."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from game.core.generate.dice import Dice
from game.core.generate.edition1.placement import Distances
from game.core.generate.edition2.layouts import (
    CHANCES,
    GRADES,
    MAX_SIZE_WITH_CAT,
    MIXED,
    MIXED_PIECES,
    Grade,
    PuzzleBoard,
    PuzzleLayout,
)
from game.core.generate.edition2.search import ORDER, SYMBOLS, BestRoutes, FrozenSearch
from game.core.maze import Maze, Tile
from game.core.messages import Progress, Stage, no_progress
from game.core.rules import Rules, State
from game.core.tiles import DOORS, ICE, KEYS, MUD, PORTALS, SWITCH

# How likely a simulated player is to make par, which is what a puzzle is graded by.
#
# The player never returns to a state and never walks into the cat. At each move they take the way that looks
# best four times in five, and any way at random otherwise. The chance that they keep to the shortest route is
# worked out exactly. Only multiplication and division are used, which give the same digits on every machine.


GREED = 0.8
Fork = tuple[Tile, list[Tile]]  # where the right move ends, and where each wrong one does


def forks_along(rules: Rules, route: Sequence[State]) -> list[Fork]:
    successors, visited, forks = rules.successor_function(ORDER), set(), []
    for here, right in pairwise(route):
        visited.add(here)
        if wrong := [
            rules.tile_of(there) for there in successors(here) if there != right and there not in visited
        ]:
            forks.append((rules.tile_of(right), wrong))
    return forks


def chance_of_par(forks: Sequence[Fork], distance: Callable[[Tile], int], commits: bool = False) -> float:
    """`distance` says how far from G a tile looks to the player.

    A player who `commits` has seen a reason to turn away from G, and picks freely until it is time to turn
    back. A long detour then counts as one surprise, however many forks it passes.
    """
    chance, has_turned_away = 1.0, False
    for right, wrong in forks:
        looks, others = distance(right), list(map(distance, wrong))
        looks_best = looks <= min(others)
        if commits and has_turned_away and not looks_best:
            chance /= 1 + sum(other >= looks for other in others)
        else:
            at_random = (1 - GREED) / (1 + len(wrong))
            by_looks = GREED / (1 + others.count(looks)) if looks_best else 0
            chance *= at_random + by_looks
        has_turned_away = not looks_best
    return chance


# How far a layout is from being a good puzzle of its grade.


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


# Making a puzzle of a kind and a grade.
#
# A random layout is changed one tile at a time, and a change is kept unless it takes the layout further from
# what the grade demands. A layout that stops getting better is dropped for a new one. When one meets every
# aim, or enough work has been done, whatever changes nothing in the best one is cleared away.
#
# A seed names a puzzle for ever, so neither the numbers here nor the order of the dice's rolls may change.


PUZZLE_KINDS = tuple(GRADES)
MAX_IDLE_TRIES = 400  # changes without a gain, after which a layout is dropped
WORK = 800_000  # by `Judge`'s count; after this much, the best acceptable layout will do


@dataclass(frozen=True)
class PuzzlePlan:
    kind: str
    grade: int

    def build(self, dice: Dice, report: Progress = no_progress) -> Maze:
        for _ in range(PUZZLE_KINDS.index(self.kind)):  # or one seed would give every kind the same walls
            dice.below(2)
        return _PuzzleSearch(partial(self._first_layout, dice), dice, report).run()

    def _first_layout(self, dice: Dice) -> tuple[PuzzleLayout, Demands]:
        grade, names = GRADES[self.kind][self.grade - 1], [self.kind]
        size, pieces = (grade.width, grade.height), grade.pieces
        if self.kind == MIXED:
            names = dice.shuffled(MIXED_PIECES)
            if self.grade == 5:  # the cat makes the hardest ones
                names.remove("chaser")
                names.insert(0, "chaser")
            count = 2 if self.grade < 4 else 3
            names = names[:count]
            pieces = "".join(MIXED_PIECES[name] for name in names)
        if "chaser" in names:
            size = min(size, MAX_SIZE_WITH_CAT)
        demands = Demands(tuple(names), CHANCES[self.grade], grade, reads_map=self.grade > 1)
        return PuzzleLayout.random(PuzzleBoard(*size, is_rink=self.kind == "ice"), pieces, dice), demands


class JudgedLayout(NamedTuple):
    layout: PuzzleLayout
    verdict: Verdict
    demands: Demands


class _PuzzleSearch:
    def __init__(
        self, first_layout: Callable[[], tuple[PuzzleLayout, Demands]], dice: Dice, report: Progress
    ) -> None:
        self._first_layout, self._dice, self._report = first_layout, dice, report
        self._judge = Judge()
        self._start_afresh()

    def run(self) -> Maze:
        best = None
        while self._judge.work < WORK:
            found = self._try_change()
            if found and (best is None or found.verdict.badness <= best.verdict.badness):
                best = found
                if best.verdict.badness == 1:
                    if maze := self._finished(best, settles=False):
                        return maze
                    best = None
        # Now any acceptable layout will do, so the aims that go beyond that are dropped.
        if best and (maze := self._finished(best, settles=True)):
            return maze
        self._take(self._layout, self._demands)
        while True:
            found = self._try_change()
            if found and (maze := self._finished(found, settles=True)):
                return maze

    def _start_afresh(self) -> None:
        self._take(*self._first_layout())

    def _take(self, layout: PuzzleLayout, demands: Demands) -> None:
        if self._judge.work >= WORK:
            demands = replace(demands, grade=demands.grade._replace(max_chance=demands.band[1], rivals=0))
        self._layout, self._demands, self._tries_left = layout, demands, MAX_IDLE_TRIES
        self._verdict = self._judge(layout, demands)

    def _try_change(self) -> JudgedLayout | None:
        """Keep one random change unless it makes things worse. Gives the result if that is acceptable."""
        self._report(Stage.BUILDING, min(1, self._judge.work / WORK))
        self._tries_left -= 1
        if not self._tries_left:
            self._start_afresh()
        old, dice = self._verdict, self._dice
        if old is None:
            focus = []
        elif old.ties and dice.below(3) == 0:
            focus = old.ties
        else:
            focus = old.route
        if not (changed := self._layout.changed(dice, focus)):
            return None
        new = self._judge(changed, self._demands, old.badness if old else math.inf)
        if old:
            if new is None or (new.badness, changed.mud) > (old.badness, self._layout.mud):
                return None
            if new.badness < old.badness * 0.9:
                self._tries_left = MAX_IDLE_TRIES
        self._layout, self._verdict = changed, new
        return JudgedLayout(changed, new, self._demands) if new and new.is_acceptable else None

    def _finished(self, candidate: JudgedLayout, settles: bool) -> Maze | None:
        """The puzzle, if it is still good enough when it is tidy. If not, the search goes on from there."""
        layout, verdict, demands = _tidied(candidate, self._judge)
        if verdict.badness == 1 or (settles and verdict.is_acceptable):
            best = BestRoutes(layout.maze())
            if best.count() == 1 and best.tiles_matter():
                return _relabelled(best.maze)
        self._take(layout, demands)
        return None


def _tidied(candidate: JudgedLayout, judge: Judge) -> JudgedLayout:
    """Without whatever the one shortest route does not depend on, unless it is a decoy that tempts."""
    layout, verdict, demands = candidate

    def try_instead(simpler: PuzzleLayout | None, is_decoy: bool = False) -> None:
        """A decoy goes only if the puzzle is as good without it."""
        nonlocal layout, verdict
        if simpler is None:
            return
        new = judge(simpler, demands)
        if new is None or new.route != verdict.route or new.ties:
            return
        is_harmless = new.badness <= verdict.badness if is_decoy else new.par == verdict.par
        if is_harmless:
            layout, verdict = simpler, new

    before = None
    while layout is not before:
        before = layout
        for number, (tile, symbol) in enumerate(layout.pieces[2:], 2):
            if tile and not (symbol in KEYS and symbol.upper() in layout.maze().specials):
                try_instead(layout.with_piece(number, 0, symbol), symbol == MUD and tile in verdict.route)
            is_still_there = layout.pieces[number][0] > 0
            if is_still_there and symbol in DOORS and tile not in verdict.route + verdict.rival_tiles:
                # The door was only a wall.
                try_instead(layout.with_piece(number, 0, symbol).with_wall_toggled(tile))
        if layout.board.is_rink:
            for rock in sorted(layout.walls):
                try_instead(layout.with_wall_toggled(rock), is_decoy=True)
    return JudgedLayout(layout, verdict, demands)


def _relabelled(maze: Maze) -> Maze:
    """With its keys counted from a and its portals from 1, and none missing."""
    names: dict[str, str] = {}
    for symbols in (KEYS, PORTALS):
        names.update(zip((symbol for symbol in symbols if symbol in maze.specials), symbols, strict=False))
    table = str.maketrans(names | {old.upper(): new.upper() for old, new in names.items()})
    return Maze(tuple(row.translate(table) for row in maze.rows), maze.start, maze.goals)


# The daily's kinds, from Monday to Sunday. There is one kind more than there are days,
# so Tuesday's takes turns week by week.
WEEK = (
    (PuzzlePlan("keys", 2),),
    (PuzzlePlan("one-ways", 3), PuzzlePlan("portals", 3)),
    (PuzzlePlan("ice", 3),),
    (PuzzlePlan("mud", 4),),
    (PuzzlePlan("switches", 4),),
    (PuzzlePlan("chaser", 4),),
    (PuzzlePlan("mixed", 5),),
)


def puzzle_of_day(day: date) -> PuzzlePlan:
    plans = WEEK[day.weekday()]
    return plans[day.toordinal() // 7 % len(plans)]
