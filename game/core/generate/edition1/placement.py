"""The first edition's own small search, and the special tiles that it places with it."""

from collections import defaultdict
from collections.abc import Iterable

from game.core.generate.dice import Dice
from game.core.maze import Maze, Tile, find
from game.core.rules import MOVES, OPPOSITE, Rules, Step, beside
from game.core.tiles import DOORS, FLOOR, ICE, KEYS, ONE_WAYS, PORTALS, WALL

# Distances in a maze of walls and floor.
#
# The editions keep a search of their own, so that the one in `core/search` is free to change.


UNREACHED, BLOCKED = -1, -2
FIRST_DISTANCES = bytes((BLOCKED if code == ord(WALL) else UNREACHED) % 256 for code in range(256))


class Distances:
    """Each tile's distance from the nearest origin, or UNREACHED. Every special tile counts as floor."""

    def __init__(self, maze: Maze, origins: Iterable[Tile]) -> None:
        # The tiles lie in one list, with an extra wall all round.
        self._row = row = maze.width + 2
        border = WALL * (row - 1)
        symbols = (WALL * 2).join([border, *maze.rows, border]).encode()
        self._table = table = memoryview(symbols.translate(FIRST_DISTANCES)).cast("b").tolist()
        queue = [self._index(origin) for origin in origins]
        for origin in queue:
            table[origin] = 0
        for here in queue:
            further = table[here] + 1
            # Four times the same, because a loop would take half as long again.
            if table[down := here + row] == UNREACHED:
                table[down] = further
                queue.append(down)
            if table[up := here - row] == UNREACHED:
                table[up] = further
                queue.append(up)
            if table[right := here + 1] == UNREACHED:
                table[right] = further
                queue.append(right)
            if table[left := here - 1] == UNREACHED:
                table[left] = further
                queue.append(left)

    def _index(self, tile: Tile) -> int:
        return (tile[0] + 1) * self._row + tile[1] + 1

    def __getitem__(self, tile: Tile) -> int:
        return max(UNREACHED, self._table[self._index(tile)])

    @property
    def reaches_all_floor(self) -> bool:
        return UNREACHED not in self._table

    def route_from(self, tile: Tile) -> str:
        """A shortest route to the nearest origin. Of equally good moves it takes the first of D, U, R, L."""
        strides = (("D", self._row), ("U", -self._row), ("R", 1), ("L", -1))
        here, moves = self._index(tile), []
        for nearer in reversed(range(self[tile])):
            for move, stride in strides:
                if self._table[here + stride] == nearer:
                    here += stride
                    moves.append(move)
                    break
        return "".join(moves)

    def route_to(self, tile: Tile) -> str:
        return "".join([OPPOSITE[move] for move in reversed(self.route_from(tile))])


# Placing special tiles in a first-edition custom maze.
#
# First a tour is planned that collects every key and ends at the goal. No later tile is put where it would
# get in the tour's way, so the maze is solvable by construction.


FIRST_EDITION_KINDS = frozenset({"keys", "one-ways", "ice", "portals"})
# How many tiles of floor a maze needs for each key, one-way, patch of ice and pair of portals.
PER_KEY, PER_ONE_WAY, PER_ICE_PATCH, PER_PORTAL_PAIR = 120, 30, 30, 250
SHORTCUTS_TURNED, SHORTCUT_TRIES = 2, 4
ARROWS = {move: arrow for arrow, move in ONE_WAYS.items()}


def place_special_tiles(maze: Maze, dice: Dice, tile_kinds: frozenset[str]) -> Maze:
    placement = _Placement(maze, dice)
    if "one-ways" in tile_kinds:
        placement.turn_shortcuts()
    if "keys" in tile_kinds:
        placement.add_keys()
    placement.plan_tour()
    if "portals" in tile_kinds:
        placement.add_portals()
    if "one-ways" in tile_kinds:
        placement.add_one_ways()
    if "ice" in tile_kinds:
        placement.add_ice()
    return maze.painted(placement.placed)


class _Placement:
    def __init__(self, maze: Maze, dice: Dice) -> None:
        self.maze, self.dice = maze, dice
        self.floor = [
            tile for tile in find(maze.rows, FLOOR) if tile != maze.start and tile not in maze.goals
        ]
        self.placed: dict[Tile, str] = {}
        self.doors: list[Tile] = []
        self.keys: list[Tile] = []
        self.toured: defaultdict[Tile, set[str]] = defaultdict(set)  # the moves into and out of each tile

    def _count(self, per: int, most: int | None = None) -> int:
        if most is None:
            most = len(self.floor)
        return min(1 + len(self.floor) // per, most)

    def _exits(self, tile: Tile) -> list[str]:
        return [move for move in MOVES if self.maze[beside(tile, move)] != WALL]

    def _directions(self, tile: Tile) -> list[str]:
        """The exits of a tile or, if it is walled in, all four moves."""
        exits = self._exits(tile)
        return exits if exits else list(MOVES)

    def _searched_from(self, tile: Tile, keys_held: int) -> Distances:
        return Distances(self.maze.painted(dict.fromkeys(self.doors[keys_held:], WALL)), [tile])

    def _dead_ends(self, tiles: list[Tile]) -> list[Tile]:
        """The dead ends among some tiles or, failing those, all of them."""
        free = [tile for tile in tiles if tile not in self.placed]
        dead_ends = [tile for tile in free if len(self._exits(tile)) == 1]
        return dead_ends if dead_ends else free

    def _shortest_route(self) -> list[Step]:
        return list(
            Rules(self.maze).follow(self._searched_from(self.maze.start, 0).route_to(self.maze.goals[0]))
        )

    def turn_shortcuts(self) -> None:
        """Point a one-way or two against the shortest route, where a loop leaves another way round."""
        for _ in range(SHORTCUT_TRIES):
            made = self.dice.pick(self._shortest_route()[::2])  # an odd number of moves ends between pillars
            tile, closed = made.tile, self.maze.painted({made.tile: WALL})
            if len(self.placed) < SHORTCUTS_TURNED and Distances(closed, closed.goals)[closed.start] > 0:
                self.maze = closed  # the tour must treat this tile as a wall
                self.placed[tile] = ARROWS[OPPOSITE[made.move]]
                self.floor.remove(tile)

    def add_keys(self) -> None:
        """Doors go along the shortest route, and each key somewhere before its door."""
        route = [self.maze.start, *(made.tile for made in self._shortest_route())]
        count = self._count(PER_KEY, len(KEYS))
        # An odd number of moves from the start is a gap between two pillars.
        self.doors = [route[len(route) * number // (count + 1) | 1] for number in range(1, count + 1)]
        self.placed |= dict(zip(self.doors, DOORS, strict=False))
        for held in range(count):
            reached = self._searched_from(self.maze.start, held)
            self.keys.append(
                self.dice.pick(self._dead_ends([tile for tile in self.floor if reached[tile] > 0]))
            )
            self.placed[self.keys[-1]] = KEYS[held]

    def plan_tour(self) -> None:
        tile = self.maze.start
        for held, target in enumerate([*self.keys, self.maze.goals[0]]):
            for move in self._searched_from(tile, held).route_to(target):
                self.toured[tile].add(move)
                tile = beside(tile, move)
                self.toured[tile].add(move)

    def add_portals(self) -> None:
        """Twins lie about equally far along the way, so that no portal gives the maze away."""
        from_start, to_goal = (
            Distances(self.maze, [self.maze.start]),
            Distances(self.maze, self.maze.goals),
        )
        free = [tile for tile in self.floor if tile not in self.toured and tile not in self.placed]
        dead_ends = self._dead_ends(free)
        spots = dead_ends if len(dead_ends) > 1 else free
        count = min(self._count(PER_PORTAL_PAIR, len(PORTALS)), len(spots) // 2)
        for portal in PORTALS[:count]:
            first = self.dice.take(spots)
            apart = [
                abs(from_start[tile] - to_goal[tile] - from_start[first] + to_goal[first]) for tile in spots
            ]
            # A portal saves at most half of this many moves.
            most = max(min(apart), to_goal[self.maze.start] // (1 + count))
            second = self.dice.pick([tile for tile, gap in zip(spots, apart, strict=True) if gap <= most])
            spots.remove(second)
            self.placed[first] = self.placed[second] = portal

    def add_one_ways(self) -> None:
        gaps = [tile for tile in self.floor if sum(tile) % 2 and tile not in self.placed]
        usable = [tile for tile in gaps if len(self.toured.get(tile, ())) < 2]
        for tile in self.dice.shuffled(usable)[: self._count(PER_ONE_WAY)]:
            moves = list(self.toured[tile]) if tile in self.toured else self._directions(tile)
            self.placed[tile] = ARROWS[self.dice.pick(moves)]

    def add_ice(self) -> None:
        """Straight stretches, and on the tour only where it goes straight through."""
        free = {tile for tile in self.floor if tile not in self.placed and len(self.toured.get(tile, ())) < 2}
        for tile in self.dice.shuffled(sorted(free))[: self._count(PER_ICE_PATCH)]:
            move = self.dice.pick(self._directions(tile))
            for _ in range(3 + self.dice.below(4)):
                if tile not in free:
                    break
                self.placed[tile] = ICE
                tile = beside(tile, move)
