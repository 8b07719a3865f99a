"""Search for a puzzle by simulated annealing, and print its grid.

    python -m scripts.find_puzzles 13x9 --par 40 --pieces aAbB --seed 1
    python -m scripts.find_puzzles 11x9 --par 12 --pieces .. --ice --room

The same arguments give the same grid. The score only proposes: try a few seeds and look at each.
"""

import argparse
import math
from dataclasses import dataclass

from game.core.generate.dice import Dice
from game.core.maze import Maze
from game.core.rules import route_cost
from game.core.search.guide import Guide
from game.core.search.solving import solve
from game.core.search.state_search import Search
from game.core.tiles import DOORS, FLOOR, GOAL, ICE, KEYS, KINDS, ONE_WAYS, PORTALS, START, WALL
from scripts.rival_routes import find_rivals

ARROWS = "".join(ONE_WAYS)
HOT, COLD = 2.0, 0.25
HOPELESS = -1000.0


@dataclass(frozen=True)
class Wish:
    width: int
    height: int
    par: int
    pieces: str = ""  # the tiles to place besides S and G; an arrow may be turned
    lures: int = 2  # forks at which heading for the goal should be wrong
    decoys: int = 0  # pieces that may leave par alone, if a close rival uses them
    returns: int = 0  # tiles that the route should stop on again
    apart: int = 0  # from S to G, by Manhattan distance; 0 for any
    ice: bool = False
    room: bool = False  # rocks anywhere, instead of walls between cells
    symmetric: bool = False  # the walls look the same after half a turn


@dataclass(frozen=True)
class Draft:
    walls: frozenset[int]
    pieces: dict[int, str]


class Annealer:
    def __init__(self, wish: Wish, dice: Dice) -> None:
        self.wish, self.dice = wish, dice
        inner = [
            (row * wish.width + column, row % 2 + column % 2)
            for row in range(1, wish.height - 1)
            for column in range(1, wish.width - 1)
        ]
        self.pillars, self.gaps, self.cells = ([tile for tile, odd in inner if odd == n] for n in range(3))
        if wish.room:
            self.pillars, self.gaps = [], [tile for tile, _ in inner]
            self.cells = self.gaps
        self.blank = [WALL] * (wish.width * wish.height)
        for tile in self.cells + self.gaps:
            self.blank[tile] = ICE if wish.ice else FLOOR

    def search(self, steps: int) -> str | None:
        """The best grid met that has no flaw."""
        draft = Draft(frozenset(), {})
        for symbol in START + GOAL + self.wish.pieces:
            draft = self.with_piece(draft, symbol)
        score, best_score, best = HOPELESS, HOPELESS, None
        for count in range(steps):
            heat = HOT * (COLD / HOT) ** (count / steps)
            # Rolling first lets the judge give up early on a grid that can't pass.
            bar = score + heat * math.log((1 + self.dice.below(10**6)) / 10**6)
            changed = self.changed(draft)
            while self.dice.below(3) == 0:
                changed = self.changed(changed)
            grid = self.grid(changed)
            new_score, sound = self.judge(grid, changed.pieces, bar)
            if new_score >= bar:
                draft, score = changed, new_score
                if sound and score > best_score:
                    best_score, best = score, grid
        return best

    def with_piece(self, draft: Draft, symbol: str) -> Draft:
        places = self.gaps if symbol in DOORS + ARROWS else self.cells
        tile = self.dice.pick([tile for tile in places if tile not in draft.pieces])
        if symbol in ARROWS:
            across = tile // self.wish.width % 2
            symbol = self.dice.pick(ARROWS if self.wish.room else "<>" if across else "^v")
        return Draft(draft.walls - {tile}, draft.pieces | {tile: symbol})

    def changed(self, draft: Draft) -> Draft:
        if self.dice.below(3) == 0:
            pieces = dict(draft.pieces)
            symbol = pieces.pop(self.dice.pick(list(pieces)))
            return self.with_piece(Draft(draft.walls, pieces), symbol)
        # Picking among the walls themselves keeps a room from filling up.
        remove = draft.walls and self.dice.below(3) == 0
        tile = self.dice.pick(sorted(draft.walls) if remove else self.gaps)
        tiles = {tile, len(self.blank) - 1 - tile} if self.wish.symmetric else {tile}
        return Draft(draft.walls - tiles if tile in draft.walls else draft.walls | tiles, draft.pieces)

    def grid(self, draft: Draft) -> str:
        tiles = self.blank.copy()
        for tile, symbol in (dict.fromkeys(draft.walls, WALL) | draft.pieces).items():
            tiles[tile] = symbol
        return "".join(tiles)

    def maze(self, grid: str) -> Maze:
        return Maze.from_rows(
            [grid[at : at + self.wish.width] for at in range(0, len(grid), self.wish.width)]
        )

    def par(self, grid: str) -> int:
        maze = self.maze(grid)
        return route_cost(maze, solve(maze) or "")

    def judge(self, grid: str, pieces: dict[int, str], bar: float) -> tuple[float, bool]:
        """A score, and whether the grid is fit to ship."""
        wish = self.wish
        if wish.room and self.has_diagonal_gap(grid):
            return HOPELESS - 100, False
        guide = Guide(self.maze(grid))
        if guide.par < 0:
            return HOPELESS, False
        rules, rivals, routes = guide.rules, find_rivals(guide), guide.count_routes() or 1
        stops = [guide.maze.start, *(made.tile for made in guide.route_from(rules.start))]
        route = [row * wish.width + column for row, column in stops]
        states = list(Search.for_shortest(rules).states())
        stuck = sum(guide.moves_left(state) < 0 for state in states) / len(states)
        crossed = {
            tile for state in states for made in rules.steps_from(state) for tile in (*made.path, made.tile)
        }
        apart = sum(abs(a - b) for a, b in zip(stops[0], stops[-1], strict=True))
        close = [rival for rival in rivals if 0 < rival.cost <= (2 if wish.ice else 4)]
        lures = sum(rival.lures for rival in rivals)
        unreached = len(grid) - grid.count(WALL) - len(crossed)
        # The best rival is tempting, barely longer and goes quite another way.
        rivalry = max((len(rival.tiles) * (1 + rival.lures) for rival in close), default=0) / wish.par
        in_play = set(stops).union(*(rival.tiles for rival in rivals))
        turns = sum(b - a != c - b for a, b, c in zip(route, route[1:], route[2:], strict=False))
        # Stepping off a portal and straight back in makes cheap rivals, and would fill every puzzle.
        portals = [grid[tile] for tile in route if grid[tile] in PORTALS]
        crowding = sum(tile + side in pieces for tile in pieces for side in (1, wish.width))
        score = (
            -40 * abs(guide.par - wish.par) / wish.par
            - 4 * math.log2(routes)
            + 3 * (min(lures, wish.lures) + bool(lures))
            + 10 * min(rivalry, 1.4)
            + 6 * any(rival.other_keys for rival in close)
            + 8 * min(turns / wish.par, 0.3) / 0.3
            - 3 * (len(portals) - len(set(portals)))
            - crowding
            + min(len(close), wish.lures)
            + 8 * len(in_play) / len(set(map(rules.tile_of, states)))
            + 6 * min(len(route) - len(set(route)), wish.returns) / max(wish.returns, 1)
            - (abs(apart - wish.apart) if wish.apart else 0)
            - 1.5 * unreached
            - 10 * stuck
            - self.clutter(grid)
        )
        if score < bar:
            return score, False
        idle = self.idle_pieces(grid, pieces, guide.par)
        tempting = set(route) | {row * wish.width + column for rival in close for row, column in rival.tiles}
        decoys = min(sum(not group.isdisjoint(tempting) for group in idle), wish.decoys)
        # A key that no good route takes makes its door a mere wall.
        ignored = sum(symbol in KEYS and tile not in tempting for tile, symbol in pieces.items())
        flaws = len(idle) - decoys + ignored + self.idle_kinds(grid, guide.par)
        sound = routes == 1 and lures > 0 and not unreached and not flaws
        return score - 4 * flaws - 2 * (wish.decoys - decoys), sound

    def has_diagonal_gap(self, grid: str) -> bool:
        """Walls are drawn slim, so two that touch only at a corner look like a way through."""
        width = self.wish.width
        return any(
            grid[tile + width + side] == WALL and WALL not in (grid[tile + side], grid[tile + width])
            for tile in self.gaps
            if grid[tile] == WALL
            for side in (-1, 1)
        )

    def clutter(self, grid: str) -> float:
        """Rocks in a room; elsewhere, empty dead ends and pillars that no wall touches."""
        width = self.wish.width

        def walls_round(tile: int) -> int:
            return (grid[tile - 1] + grid[tile + 1] + grid[tile - width] + grid[tile + width]).count(WALL)

        if self.wish.room:
            return sum(0.3 + 0.15 * walls_round(tile) for tile in self.gaps if grid[tile] == WALL)
        dead_ends = sum(grid[tile] in FLOOR + ICE and walls_round(tile) == 3 for tile in self.cells)
        return 0.8 * dead_ends + 1.2 * sum(not walls_round(tile) for tile in self.pillars)

    def idle_pieces(self, grid: str, pieces: dict[int, str], par: int) -> list[set[int]]:
        """Those that par does not depend on. A portal goes with its twin; a key is judged by its doors."""
        groups: dict[int | str, set[int]] = {}
        for tile, symbol in pieces.items():
            if symbol not in START + GOAL + KEYS:
                groups.setdefault(symbol if symbol in PORTALS else tile, set()).add(tile)
        idle = []
        for group in groups.values():
            without = list(grid)
            for tile in group:
                without[tile] = self.blank[tile]
            if self.par("".join(without)) == par:
                idle.append(group)
        return idle

    def idle_kinds(self, grid: str, par: int) -> int:
        kinds = [kind.symbols for kind in KINDS]
        plainer = {grid.translate(dict.fromkeys(map(ord, kind), FLOOR)) for kind in [*kinds, "".join(kinds)]}
        return sum(self.par(other) == par for other in plainer - {grid})


def find_puzzle(wish: Wish, seed: int, steps: int) -> Maze | None:
    annealer = Annealer(wish, Dice(seed))
    grid = annealer.search(steps)
    return annealer.maze(grid) if grid else None


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("size", help="WIDTHxHEIGHT, both odd unless it is a room")
    parser.add_argument("--par", type=int, required=True)
    parser.add_argument("--pieces", default="")
    for name, default in {
        "lures": 2,
        "decoys": 0,
        "returns": 0,
        "apart": 0,
        "seed": 1,
        "steps": 8000,
    }.items():
        parser.add_argument(f"--{name}", type=int, default=default)
    for name in ("ice", "room", "symmetric"):
        parser.add_argument(f"--{name}", action="store_true")
    options = vars(parser.parse_args())
    width, height = map(int, options.pop("size").split("x"))
    seed, steps = options.pop("seed"), options.pop("steps")
    if not (maze := find_puzzle(Wish(width, height, **options), seed, steps)):
        raise SystemExit("nothing found: try another seed or more steps")
    print(maze)


if __name__ == "__main__":
    main()
