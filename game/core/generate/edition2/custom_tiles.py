"""Special tiles for a custom maze of the second edition: guessed, hidden among decoys, and then checked."""

from collections.abc import Callable, Iterable
from itertools import accumulate, groupby
from typing import NamedTuple

from game.core.generate.dice import Dice
from game.core.generate.edition1.placement import ARROWS, Distances
from game.core.generate.edition2.search import ALL_SYMBOLS, SYMBOLS, BestRoutes, without
from game.core.maze import Maze, Tile, find
from game.core.messages import Progress, Stage
from game.core.rules import MOVES, OPPOSITE, Rules, beside
from game.core.tiles import CAT, DOORS, FLOOR, ICE, KEYS, MUD, OPEN_GATE, PORTALS, SHUT_GATE, SWITCH, WALL

# Guesses at where each kind of tile would change the best route. They are checked below.
#
# A *cell* has an odd row and column, and a *gap* lies between two cells. A seed names a maze for ever, so the
# order in which these roll the dice must never change.


Changes = dict[Tile, str]  # empty when a guess has come to nothing

REACH = 12  # how many tiles away from the route a wall may be opened
LONGEST_STRETCH, LONGEST_ERRAND = 40, 24  # in moves
MAX_MUD, MAX_DOORS = 7, 4  # in one place, and with one letter
MIN_PORTAL_PERCENT = 75  # of par, which is what a portal must leave to be walked


def is_free(maze: Maze, tile: Tile) -> bool:
    return maze[tile] == FLOOR and tile != maze.start and tile not in maze.goals


def free_tiles(maze: Maze) -> list[Tile]:
    ends = {maze.start, *maze.goals}
    return [tile for tile in find(maze.rows, FLOOR) if tile not in ends]


def is_gap(tile: Tile) -> bool:
    return sum(tile) % 2 == 1


def exits(maze: Maze, tile: Tile) -> str:
    return "".join(move for move in MOVES if maze[beside(tile, move)] != WALL)


def is_straight(maze: Maze, tile: Tile) -> bool:
    """Ice on such a tile cuts nothing off."""
    return is_free(maze, tile) and exits(maze, tile) in ("DU", "RL")


def _dead_ends_first(maze: Maze, tiles: list[Tile]) -> list[Tile]:
    dead_ends = [tile for tile in tiles if len(exits(maze, tile)) == 1]
    return dead_ends if dead_ends else tiles


def _path(table: Distances, tile: Tile) -> list[Tile]:
    return list(accumulate(table.route_from(tile), beside, initial=tile))


def _walled(maze: Maze, symbols: str, tiles: Iterable[Tile]) -> Maze:
    table = str.maketrans(dict.fromkeys(symbols, WALL))
    rows = tuple(row.translate(table) for row in maze.rows)
    return Maze(rows, maze.start, maze.goals).painted(dict.fromkeys(tiles, WALL))


class _TwoWays(NamedTuple):
    """A short way and a long way round one part of the route, each without the tiles that they share."""

    opened: Changes
    gaps: dict[Tile, str]  # the gaps that bar the short way and its equals, each with the move into it
    short: list[Tile]
    long: list[Tile]


def _two_ways(best: BestRoutes, dice: Dice) -> _TwoWays | None:
    """Find a second way round some gap of the route, and open a wall if the maze has none."""
    maze, route = best.maze, best.one_route()
    runs = groupby(route, lambda made: maze[made.origin] == maze[made.tile] == FLOOR and len(made.path) == 2)
    stretches = [list(steps) for is_plain, steps in runs if is_plain]
    spots = [(steps, at) for steps in stretches for at, made in enumerate(steps[:-1]) if is_gap(made.tile)]
    if not spots:
        return None
    steps, at = dice.pick(spots)
    chosen, steps = steps[at], steps[max(0, at - LONGEST_STRETCH) : at + LONGEST_STRETCH]
    old = [steps[0].origin, *(made.tile for made in steps)]
    cost = next(cost for cost, _, made in best.steps if made == chosen)
    gaps = {made.entered: made.move for before, _, made in best.steps if before == cost}
    if len(gaps) > MAX_DOORS or not all(is_free(maze, gap) for gap in gaps):
        return None

    barred = _walled(maze, ALL_SYMBOLS, gaps)
    behind, ahead = Distances(barred, old[:1]), Distances(barred, old[-1:])
    around = behind[old[-1]]
    if len(steps) < around <= len(steps) + 8:
        return _parted({}, gaps, old, _path(ahead, old[0]))
    options = [
        (abs(length - len(steps)), length, wall, move)
        for wall, move, near, far in _walls_near(maze, chosen.tile)
        if min(behind[near], ahead[far]) >= 0
        and (length := behind[near] + 2 + ahead[far]) != len(steps)
        and not 0 <= around <= length
    ]
    if not options:
        return None
    _, length, wall, move = dice.pick(sorted(options)[:3])
    new = [*_path(behind, beside(wall, OPPOSITE[move]))[::-1], wall, *_path(ahead, beside(wall, move))]
    if length < len(steps):
        return _parted({wall: FLOOR}, {wall: move}, new, old)
    return _parted({wall: FLOOR}, gaps, old, new)


def _parted(opened: Changes, gaps: dict[Tile, str], short: list[Tile], long: list[Tile]) -> _TwoWays:
    shared = set(short) & set(long)
    return _TwoWays(opened, gaps, *([tile for tile in way if tile not in shared] for way in (short, long)))


def _walls_near(maze: Maze, centre: Tile) -> Iterable[tuple[Tile, str, Tile, Tile]]:
    """Each inner wall between two cells, once from each side: the wall, the move and the two cells."""
    for row in range(max(1, centre[0] - REACH), min(maze.height - 1, centre[0] + REACH)):
        for column in range(max(1, centre[1] - REACH), min(maze.width - 1, centre[1] + REACH)):
            if is_gap(wall := (row, column)) and maze[wall] == WALL:
                for move in "RL" if row % 2 else "DU":
                    yield wall, move, beside(wall, OPPOSITE[move]), beside(wall, move)


def one_way(best: BestRoutes, dice: Dice) -> Changes:
    """Arrows that point against the short way."""
    if not (ways := _two_ways(best, dice)):
        return {}
    return {gap: ARROWS[OPPOSITE[move]] for gap, move in ways.gaps.items()}


def mud(best: BestRoutes, dice: Dice) -> Changes:
    """Just enough mud on the short way to make it the dearer one."""
    if not (ways := _two_ways(best, dice)):
        return {}
    needed = (len(ways.long) - len(ways.short)) // 2 + 1
    if needed > MAX_MUD:
        return {}
    changes, allowed = dict(ways.opened), (best.tiles | set(ways.short)) - set(ways.long)
    for gap in ways.gaps:
        patch = [gap]
        for tile in patch:
            if len(patch) < needed:
                near = [beside(tile, move) for move in MOVES]
                patch += [t for t in near if t in allowed and t not in patch and is_free(best.maze, t)]
        if len(patch) < needed:
            return {}
        changes |= dict.fromkeys(patch, MUD)
    return changes


def ice(best: BestRoutes, dice: Dice) -> Changes:
    """Just enough ice on the long way to make it the quicker one. Each tile of ice saves a move."""
    if not (ways := _two_ways(best, dice)):
        return {}
    maze, needed = best.maze.painted(ways.opened), len(ways.long) - len(ways.short) + 1
    lanes = [list(lane) for fits, lane in groupby(ways.long, lambda tile: is_straight(maze, tile)) if fits]
    frozen: list[Tile] = []
    for lane in sorted(lanes, key=len, reverse=True):
        if len(frozen) < needed:
            frozen += lane
    if len(frozen) < needed:
        return {}
    return ways.opened | dict.fromkeys(frozen, ICE)


def portals(best: BestRoutes, dice: Dice) -> Changes:
    """A pair that saves a little, and a pair that looks as good but saves nothing."""
    maze, bare = best.maze, without(best.maze)
    digits = [digit for digit in PORTALS if digit not in maze.specials]
    from_start, to_goal = Distances(bare, [maze.start]), Distances(bare, maze.goals)
    cells = [tile for tile in free_tiles(maze) if not is_gap(tile) and tile not in best.tiles]
    if dice.below(2) and len(dead_ends := _dead_ends_first(maze, cells)) > 3:
        cells = dead_ends
    if not cells:
        return {}
    whole, changes = to_goal[maze.start], Changes()
    lengths = [(whole * MIN_PORTAL_PERCENT // 100, whole), (whole, 2 * whole)]  # of a route through each pair
    for digit, (least, most) in zip(digits, lengths, strict=False):
        for first in [dice.pick(cells) for _ in range(REACH)]:
            twins = [
                tile
                for tile in cells
                if least <= min(from_start[first] + to_goal[tile], from_start[tile] + to_goal[first]) < most
                and abs(tile[0] - first[0]) + abs(tile[1] - first[1]) > min(REACH, whole // 6)
                and tile not in changes
            ]
            if twins and first not in changes:
                changes[first] = changes[dice.pick(twins)] = digit
                break
        if not changes:
            break
    return changes


def _lock(best: BestRoutes, dice: Dice, barrier: str, opener: str) -> Changes:
    """Barriers across every way to the goal, and what opens them a little way off the route."""
    maze, bare, route = best.maze, without(best.maze), best.one_route()
    to_goal = Distances(bare, maze.goals)
    gaps = [tile for symbol in FLOOR + maze.specials for tile in find(maze.rows, symbol) if is_gap(tile)]
    distance = dice.below(to_goal[maze.start] * 3 // 4) | 1
    while True:  # Nearer to the goal there are fewer ways, and beside it at most two.
        ring = [gap for gap in gaps if to_goal[gap] == distance]
        outside = Distances(_walled(bare, "", ring), [maze.start])
        ring = [gap for gap in ring if any(outside[beside(gap, move)] >= 0 for move in MOVES)]
        if len(ring) <= MAX_DOORS:
            break
        distance = distance * 2 // 3 - 1 | 1
    crossing = next((at for at, made in enumerate(route) if made.tile in ring), 0)
    if not crossing or not all(is_free(maze, gap) for gap in ring):
        return {}
    walked = [made.tile for made in route[:crossing] if maze[made.tile] == FLOOR]
    errand = Distances(_walled(maze, ALL_SYMBOLS, ring), [maze.start, *walked])
    spots = [
        tile
        for tile in free_tiles(maze)
        if 0 < errand[tile] <= LONGEST_ERRAND and not is_gap(tile) and tile not in best.tiles
    ]
    if not spots:
        return {}
    spot = dice.pick(_dead_ends_first(maze, spots) if dice.below(4) else spots)
    return dict.fromkeys(ring, barrier) | {spot: opener}


def key(best: BestRoutes, dice: Dice) -> Changes:
    number = sum(symbol in best.maze.specials for symbol in KEYS)
    return _lock(best, dice, DOORS[number], KEYS[number])


def switch(best: BestRoutes, dice: Dice) -> Changes:
    """Shut gates and their switch, and an open gate that must be passed before the switch shuts it."""
    if not (changes := _lock(best, dice, SHUT_GATE, SWITCH)):
        return {}
    maze, (spot,) = best.maze, [tile for tile, symbol in changes.items() if symbol == SWITCH]
    to_switch = Distances(without(maze), [spot])
    route = [made.tile for made in best.one_route()]
    route = route[: next(at for at, tile in enumerate(route) if tile in changes)]
    leaves = min(range(len(route)), key=lambda at: to_switch[route[at]])
    early = [tile for tile in route[:leaves] if is_gap(tile) and is_free(maze, tile)]
    if early:
        changes[dice.pick(early)] = OPEN_GATE
    return changes


def cat(best: BestRoutes, dice: Dice) -> Changes:
    """A cat that catches whoever walks the route, and sometimes a new gap by which to get round it."""
    maze, route = best.maze, best.one_route()
    cells = [tile for tile in free_tiles(maze) if not is_gap(tile)]
    for tile in dice.shuffled(cells)[:40]:
        rules = Rules(maze.painted({tile: CAT}))
        state = rules.start
        for number, walked in enumerate(route):
            if made := rules.step(state, walked.move):
                state = made.state
            if rules.is_caught(state):
                if number < 3:  # The player should have time to see it coming.
                    break
                walls = [
                    wall
                    for wall, _, near, far in _walls_near(maze, walked.tile)
                    if maze[near] == maze[far] == FLOOR
                    and abs(wall[0] - walked.tile[0]) + abs(wall[1] - walked.tile[1]) <= 4
                ]
                if walls and dice.below(3) == 0:
                    return {tile: CAT, dice.pick(walls): FLOOR}
                return {tile: CAT}
    return {}


# The kinds that multiply the states come last, so that most searches are small.
PROPOSALS: dict[str, Callable[[BestRoutes, Dice], Changes]] = {
    "portals": portals,
    "ice": ice,
    "mud": mud,
    "one-ways": one_way,
    "keys": key,
    "switches": switch,
    "chaser": cat,
}


# Special tiles that need not matter. Without them, every special tile would point at the route.
#
# A seed names a maze for ever, so the order in which these roll the dice must never change.


TILES_PER_DECOY = 60


def _spots(maze: Maze, dice: Dice, kinds: frozenset[str], tiles: list[Tile]) -> list[Tile]:
    """Places for one kind. The kinds share the room, so that a mixture is no more crowded."""
    count = min(len(tiles), maze.open_tiles // (TILES_PER_DECOY * len(kinds)))
    return [dice.take(tiles) for _ in range(count)]


def with_patches(maze: Maze, dice: Dice, kinds: frozenset[str]) -> Maze:
    """Scatter ice and mud, on the route or off it. They change what routes cost, but bar none."""
    for kind, symbol in (("ice", ICE), ("mud", MUD)):
        if kind in kinds:
            cells = [tile for tile in free_tiles(maze) if not is_gap(tile) and is_straight(maze, tile)]
            patches = [
                tile
                for cell in _spots(maze, dice, kinds, cells)
                for tile in (cell, *(beside(cell, move) for move in exits(maze, cell)))
            ]
            maze = maze.painted(dict.fromkeys(patches, symbol))
    return maze


def with_barriers(maze: Maze, dice: Dice, kinds: frozenset[str], routes: list[BestRoutes]) -> Maze:
    """Scatter arrows, doors and gates where they hinder none of some routes, which therefore stay best."""
    links = {link for best in routes for link in best.links}
    used = {tile for link in links for tile in link}
    gaps = [
        tile
        for tile in free_tiles(maze)
        if is_gap(tile) and all(is_free(maze, beside(tile, move)) for move in exits(maze, tile))
    ]
    changes = Changes()
    if "one-ways" in kinds:
        for gap in _spots(maze, dice, kinds, gaps):
            if moves := [move for move in exits(maze, gap) if (beside(gap, move), gap) not in links]:
                changes[gap] = ARROWS[dice.pick(moves)]
    barriers = []
    if doors := [door for door in DOORS if door in maze.specials]:
        barriers.append(doors)
    if SWITCH in maze.specials:
        barriers.append([SHUT_GATE, OPEN_GATE])
    for symbols in barriers:
        for gap in _spots(maze, dice, kinds, gaps)[::2]:
            if gap not in used:
                changes[gap] = dice.pick(symbols)
    return maze.painted(changes)


def sketch(maze: Maze, dice: Dice, kinds: frozenset[str]) -> Maze:
    """What a maze with these kinds looks like, for a preview. It needs no search, and may have no route."""
    maze = with_barriers(with_patches(maze, dice, kinds), dice, kinds, [])
    spots, changes = free_tiles(maze), Changes()
    samples = {"keys": KEYS[0] + DOORS[0], "portals": PORTALS[0] * 2}
    for kind, symbols in SYMBOLS.items():
        if kind in kinds and not set(symbols) & set(maze.specials):
            for symbol in samples.get(kind, symbols)[: len(spots)]:
                changes[dice.take(spots)] = symbol
    return maze.painted(changes)


# Placing special tiles in a second-edition custom maze, so that each kind changes the best route.
#
# One kind after another, a change is proposed and then checked by searching. It is kept only if the maze can
# still be solved, and every kind so far matters: the best routes would be different with that kind as floor.
# Effort is counted in states searched, not in seconds, so that a seed gives the same maze on every machine.


TRIES, SPARE_TRIES, FRESH_STARTS = 100, 8, 16
TILES_PER_PLACE, MAX_PLACES = 150, 3  # for one kind; there are three keys
# After so many states, it stops adding second and third places, then stops starting afresh, then gives up.
SPARE_EFFORT, FRESH_START_EFFORT, MAX_EFFORT = 300_000, 1_000_000, 2_000_000
EFFORT_PER_TILE = 150  # on one kind, after which a fresh start is the better bet
# A cat that takes longer than this to outwit would be a slog, or can't be passed at all.
MAX_STATES_WITH_CAT = 1500
ESTIMATE_EFFORT = 5  # for each open tile, when a search with a cat first solves the maze without it


def place_tiles_that_matter(maze: Maze, dice: Dice, kinds: frozenset[str], report: Progress) -> Maze:
    """Where there is no room for every kind to matter, give the attempt in which most of them do."""
    attempts = list[_Attempt]()
    while len(attempts) < FRESH_STARTS and sum(each.effort for each in attempts) < FRESH_START_EFFORT:
        attempts.append(attempt := _Attempt(maze, dice, kinds, report))
        attempt.place_all_but_cat()
        if attempt.lacks() == {"chaser"}:
            attempt.place("chaser")
        if not attempt.lacks():
            return attempt.best.maze
    attempt = min(attempts, key=lambda each: len(each.lacks()))
    if "chaser" in attempt.lacks():
        attempt.place("chaser")
    return attempt.best.maze


class _Attempt:
    def __init__(self, maze: Maze, dice: Dice, kinds: frozenset[str], report: Progress) -> None:
        self.dice, self.kinds, self.report = dice, kinds, report
        self.effort = 0
        self.mattering: list[str] = []
        self.best = self._search(with_patches(maze, dice, kinds))
        self.rivals: list[BestRoutes] = []  # the best routes without each kind that matters, and without all

    def lacks(self) -> frozenset[str]:
        return self.kinds.difference(self.mattering)

    def place_all_but_cat(self) -> None:
        """Doors and gates steer the cat, so even the decoys must be there before it is."""
        places = min(MAX_PLACES, self.best.maze.open_tiles // (TILES_PER_PLACE * len(self.kinds)))
        for kind in PROPOSALS:
            if kind not in self.kinds or kind == "chaser":
                continue
            is_placed = self.place(kind)
            if is_placed and kind != "switches":
                for _ in range(places - 1):
                    self.place(kind, SPARE_TRIES, SPARE_EFFORT // len(self.kinds))
        # These barriers leave the best routes as they are, so there is no need to search again.
        self.best.maze = with_barriers(self.best.maze, self.dice, self.kinds, [self.best, *self.rivals])

    def place(self, kind: str, tries: int = TRIES, max_effort: int = MAX_EFFORT) -> bool:
        max_effort = min(max_effort, self.effort + EFFORT_PER_TILE * self.best.maze.open_tiles)
        for _ in range(tries):
            if self.effort > max_effort:
                break
            self.report(Stage.SEARCHING, 1)
            changes = PROPOSALS[kind](self.best, self.dice)
            if changes and self._keep_if_better(self.best.maze.painted(changes), kind):
                return True
        return False

    def _keep_if_better(self, maze: Maze, kind: str) -> bool:
        best = self._search(maze, MAX_STATES_WITH_CAT if kind == "chaser" else None)
        if best.par < 0:
            return False
        mattering, rivals = list(dict.fromkeys([kind, *self.mattering])), []
        if kind in self.mattering and not best.differ_from(self.best):
            return False
        removals = [SYMBOLS[each] for each in mattering]
        if len(self.kinds) > 1:
            removals.append(ALL_SYMBOLS)
        for symbols in removals:
            other = without(maze, symbols)
            rivals.append(self.best if other == self.best.maze else self._search(other))
            if not best.differ_from(rivals[-1]):
                return False
            if symbols == SYMBOLS["portals"] and not _is_fair_saving(best, rivals[-1]):
                return False
        self.best, self.mattering, self.rivals = best, mattering, rivals
        return True

    def _search(self, maze: Maze, max_states: int | None = None) -> BestRoutes:
        best = BestRoutes(maze, self.report, max_states)
        self.effort += best.states_searched
        if best.rules.has_cat:
            self.effort += ESTIMATE_EFFORT * maze.open_tiles
        return best


def _is_fair_saving(best: BestRoutes, on_foot: BestRoutes) -> bool:
    """Whether the portals shorten the route, but leave most of it to be walked."""
    return on_foot.par * 3 // 5 <= best.par < on_foot.par
