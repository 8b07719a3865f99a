"""The levels of the second edition."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from math import ceil
from typing import NamedTuple

from game.core.generate.dice import Dice
from game.core.generate.edition1.generators import Plan
from game.core.maze import Maze
from game.core.messages import Progress, Stage, no_progress
from game.core.tiles import FLOOR, WALL

# A perfect maze in which walls are opened one by one, with its distances from S and to G kept up to date.
#
# A tile is one number, row * width + column, and cells and pillars are as in `CellGrid`.


SOLID, FAR = -1, 10**6  # in a table of distances: a wall, and floor that has not been reached
Wall = tuple[int, int]  # the two cells that it parts


class GrowingMaze:
    def __init__(self, perfect: Maze, pause: Callable[[], None]) -> None:
        """`pause` is called every millisecond or so, which lets the work give way to the window."""
        self._width, self._pause = perfect.width, pause
        self._blank = [SOLID if tile == WALL else FAR for tile in "".join(perfect.rows)]
        width, height = perfect.width, perfect.height
        self.sides = (width, -width, 1, -1)
        self.cells = [row * width + column for row in range(1, height, 2) for column in range(1, width, 2)]
        pairs = [(cell, cell + 2) for cell in self.cells if cell % width < width - 2]
        pairs += [(cell, cell + 2 * width) for cell in self.cells if cell // width < height - 2]
        self.walls: list[Wall] = [pair for pair in pairs if self._blank[sum(pair) // 2] == SOLID]
        self.opened = 0

    def place_ends(self, start: int, goal: int) -> None:
        self.from_start, self.to_goal = self.distances_from(start), self.distances_from(goal)
        self.par, self.route = self.to_goal[start], [start]
        while self.route[-1] != goal:
            self.route.append(self.downhill(self.route[-1], self.to_goal))

    def maze(self) -> Maze:
        tiles, width = "".join([WALL if tile == SOLID else FLOOR for tile in self._blank]), self._width
        rows = tuple(tiles[left : left + width] for left in range(0, len(tiles), width))
        return Maze(rows, divmod(self.route[0], width), (divmod(self.route[-1], width),))

    def length_through(self, wall: Wall) -> int:
        """The length of the best route through a wall, if it were opened."""
        one, other = wall
        return 2 + min(self.from_start[one] + self.to_goal[other], self.from_start[other] + self.to_goal[one])

    def try_to_open(self, wall: Wall) -> bool:
        """Open a wall, unless that would make a route as short as par or leave a pillar standing alone."""
        gap, along = sum(wall) // 2, self._width if wall[1] - wall[0] == 2 else 1
        is_last_wall = any(self._walls_at(pillar) == 1 for pillar in (gap - along, gap + along))
        if self._blank[gap] != SOLID or self.length_through(wall) <= self.par or is_last_wall:
            return False
        self._blank[gap] = FAR
        self.opened += 1
        for distances in (self.from_start, self.to_goal):
            self.lower(distances, gap, 1 + min(distances[cell] for cell in wall))
        return True

    def blank_table(self) -> list[int]:
        return self._blank.copy()

    def distances_from(self, tile: int) -> list[int]:
        distances = self.blank_table()
        self.lower(distances, tile, 0)
        return distances

    def lower(self, distances: list[int], tile: int, distance: int) -> None:
        """Give a tile a distance, and pass the gain on to every tile that is nearer through it.

        Only those tiles are touched, which is what makes this quicker than searching again.
        """
        self._pause()
        distances[tile], changed = distance, [tile]
        for here in changed:
            further = distances[here] + 1
            for side in self.sides:
                if distances[here + side] > further:
                    distances[here + side] = further
                    changed.append(here + side)

    def downhill(self, tile: int, distances: list[int]) -> int:
        """The first neighbour whose distance is one less."""
        nearer = distances[tile] - 1
        for side in self.sides:
            if distances[tile + side] == nearer:
                break
        return tile + side

    def junction_finder(self, distances: list[int]) -> Callable[[int], tuple[int, int]]:
        """A function that walks downhill from a tile to the route, and remembers the ways that it has been.

        It gives the tile at which it meets the route and the one before, which is 0 if it began there.
        """
        known = {tile: (tile, 0) for tile in self.route}

        def junction(tile: int) -> tuple[int, int]:
            walked = []
            while tile not in known:
                walked.append(tile)
                tile = self.downhill(tile, distances)
            found = known[tile]
            if walked and not found[1]:
                found = tile, walked[-1]
            known.update(dict.fromkeys(walked, found))
            return found

        return junction

    def is_fork(self, cell: int) -> bool:
        return self._walls_at(cell) < 2

    def offset(self, one: int, other: int) -> tuple[int, int]:
        """How many rows and how many columns apart two tiles are."""
        width = self._width
        return abs(one // width - other // width), abs(one % width - other % width)

    def _walls_at(self, tile: int) -> int:
        blank, width = self._blank, self._width
        around = (
            blank[tile - 1],
            blank[tile - width],
            blank[(tile + 1) % len(blank)],
            blank[(tile + width) % len(blank)],
        )
        return around.count(SOLID)


# Levels in which par is a contest: there is one shortest route, and many others are nearly as short.
#
# A maze starts perfect, with S and G placed so that the one route between them has the right length. Walls
# are then opened one at a time, but only where the best route through the gap is longer than par. Par and its
# route therefore never change, while rival routes grow up around it. `docs/manual.md` defines the words
# *choice*, *close call* and *lure*.
#
# A seed names a maze for ever, so the order in which this rolls the dice must never change.


CLOSE_CALL_PERCENT = 15
MIN_EXCESS = 4  # two routes between the same cells differ by a multiple of four moves
MAX_RIVAL_PERCENT = 25  # over par; a longer rival tempts nobody
METHODS = ("wilson", "kruskal", "wall-extending", "prim")  # the other generators branch too seldom
# How far apart S and G are by Manhattan distance, in percent of par. Nearer ends would leave most of the
# maze unused, and between farther ones the route would hardly ever have to turn away from G.
MIN_APART_PERCENT, MAX_APART_PERCENT = 45, 72
STARTS_TRIED, ROUNDS = 3, 5
CELLS_PER_OPENING = 8


@dataclass(frozen=True)
class ContestLevel:
    width: int
    height: int
    par: tuple[int, int]  # the least and the most
    choices: int
    close_calls: int
    lures: int

    def build(self, dice: Dice, report: Progress = no_progress) -> Maze:
        while True:
            perfect = Plan(self.width, self.height, dice.pick(METHODS)).build(dice)
            draft = GrowingMaze(perfect, partial(report, Stage.BUILDING, 0))
            if self._place_ends(draft, dice) and self._add_rivals(draft):
                _add_decoys(draft, dice)
                return draft.maze()

    def _place_ends(self, draft: GrowingMaze, dice: Dice) -> bool:
        """Of the pairs of cells that are the right distance apart, take the one whose route forks most."""
        least = max(self.par[0], ceil(100 * MIN_EXCESS / CLOSE_CALL_PERCENT))
        options = []
        for start in [dice.pick(draft.cells) for _ in range(STARTS_TRIED)]:
            distances, forks = draft.distances_from(start), {start: 0}
            for cell in sorted(draft.cells, key=distances.__getitem__)[1:]:
                if (par := distances[cell]) > self.par[1]:
                    break
                forks[cell] = forks[2 * draft.downhill(cell, distances) - cell]
                if draft.is_fork(cell):
                    forks[cell] += 1
                apart = 100 * sum(draft.offset(start, cell)) // par
                if (
                    par >= least
                    and forks[cell] >= self.choices
                    and MIN_APART_PERCENT <= apart <= MAX_APART_PERCENT
                ):
                    # A longer route has more forks anyway. Without this, par would crowd the top of its band.
                    options.append((4 * forks[cell] - par, start, cell))
        if not options:
            return False
        draft.place_ends(*max(options)[1:])
        return True

    def _add_rivals(self, draft: GrowingMaze) -> bool:
        """Open walls until the route has its choices, close calls and lures. Say whether that worked."""
        longest = draft.par * (100 + MAX_RIVAL_PERCENT) // 100
        for _ in range(ROUNDS):
            tally = _measure(draft)
            if tally.meets(self):
                return True
            rivals = list(_rivals(draft, longest))
            opened = draft.opened
            # Of equally useful rivals, the hardest to judge by eye is long and hardly worse than par.
            rivals.sort(key=lambda rival: (tally.gain(rival), 10 * rival.span // rival.excess), reverse=True)
            for rival in rivals:
                # A round's first two openings may gain nothing: they bring further walls within reach.
                is_wanted = rival.span > 0 and (tally.gain(rival) > 0 or draft.opened < opened + 2)
                if is_wanted and draft.try_to_open(rival.wall):
                    tally.add(rival.leaves, rival.is_close, rival.is_lure)
        return False


class _Rival(NamedTuple):
    """The best route through a wall, if it were opened."""

    wall: Wall
    leaves: int  # after how many moves it leaves the shortest route
    span: int  # how many moves of the shortest route it goes round
    excess: int  # how many moves longer than par it is
    is_close: bool
    is_lure: bool


class _Tally:
    """The choices, close calls and lures of the shortest route, each as the number of moves before it."""

    def __init__(self) -> None:
        self.choices, self.close_calls, self.lures = set[int](), set[int](), set[int]()

    def add(self, moves: int, is_close: bool, is_lure: bool) -> None:
        self.choices.add(moves)
        if is_close:
            self.close_calls.add(moves)
        if is_lure:
            self.lures.add(moves)

    def gain(self, rival: _Rival) -> int:
        gain = 0
        if rival.leaves not in self.choices:
            gain += 1
        if rival.is_close and rival.leaves not in self.close_calls:
            gain += 2
        if rival.is_lure and rival.leaves not in self.lures:
            gain += 2
        return gain

    def meets(self, level: ContestLevel) -> bool:
        return (
            len(self.choices) >= level.choices
            and len(self.close_calls) >= level.close_calls
            and len(self.lures) >= level.lures
        )


def _measure(draft: GrowingMaze) -> _Tally:
    """A wrong way may not cross the tiles walked so far. So the route is walled up, and reopened from G."""
    tally, to_goal = _Tally(), draft.blank_table()
    for tile in draft.route:
        to_goal[tile] = SOLID
    for moves in reversed(range(draft.par)):
        here, right = draft.route[moves : moves + 2]
        draft.lower(to_goal, right, draft.par - moves - 1)
        for wrong in (here + side for side in draft.sides):
            if wrong != right and 0 <= to_goal[wrong] < FAR:
                is_close = _is_close(draft, moves + 1 + to_goal[wrong])
                tally.add(moves, is_close, _looks_better(draft, wrong, right))
    return tally


def _rivals(draft: GrowingMaze, longest: int) -> Iterator[_Rival]:
    leaving, rejoining = draft.junction_finder(draft.from_start), draft.junction_finder(draft.to_goal)
    for wall in draft.walls:
        if not draft.par < (length := draft.length_through(wall)) <= longest:
            continue
        near, far = sorted(wall, key=lambda cell: draft.from_start[cell] - draft.to_goal[cell])
        (fork, first), (end, _) = leaving(near), rejoining(far)
        leaves = draft.from_start[fork]
        span = draft.from_start[end] - leaves
        if not first:  # the wall is beside the route
            first = sum(wall) // 2
        is_lure = span > 0 and _looks_better(draft, first, draft.route[leaves + 1])
        yield _Rival(wall, leaves, span, length - draft.par, _is_close(draft, length), is_lure)


def _is_close(draft: GrowingMaze, length: int) -> bool:
    return 100 * length <= (100 + CLOSE_CALL_PERCENT) * draft.par


def _looks_better(draft: GrowingMaze, wrong: int, right: int) -> bool:
    """Whether a tile is nearer to G in a straight line. Squares of distances compare exactly."""
    one, other = (sum(side**2 for side in draft.offset(tile, draft.route[-1])) for tile in (wrong, right))
    return one < other


def _add_decoys(draft: GrowingMaze, dice: Dice) -> None:
    """Open walls elsewhere too, or the loops would crowd round the route and give it away."""
    walls = draft.walls.copy()
    while walls and draft.opened < len(draft.cells) // CELLS_PER_OPENING:
        draft.try_to_open(dice.take(walls))


SECOND_EDITION = {
    "easy": ContestLevel(21, 13, par=(26, 34), choices=4, close_calls=3, lures=1),
    "normal": ContestLevel(31, 19, par=(46, 60), choices=10, close_calls=8, lures=3),
    "hard": ContestLevel(47, 27, par=(72, 94), choices=18, close_calls=15, lures=5),
    "expert": ContestLevel(71, 41, par=(112, 146), choices=28, close_calls=24, lures=8),
}
