"""The levels of the first edition.

Each makes mazes until one passes its measures. Classic has none, and is the same in every edition.
"""

from collections.abc import Iterator
from dataclasses import dataclass

from game.core.generate.dice import Dice
from game.core.generate.edition1.generators import Plan
from game.core.generate.edition1.placement import Distances
from game.core.maze import Maze, Tile
from game.core.messages import Progress, no_progress
from game.core.tiles import WALL

NEAR_MISS_PERCENT = 15


@dataclass(frozen=True)
class MeasuredLevel:
    plan: Plan
    par: tuple[int, int] | None = None  # least and most
    traps: int = 0
    near_miss: bool = False

    @property
    def width(self) -> int:
        return self.plan.width

    @property
    def height(self) -> int:
        return self.plan.height

    def accepts(self, maze: Maze) -> bool:
        if self.par is None:
            return True
        to_goal = Distances(maze, maze.goals)
        return (
            self.par[0] <= to_goal[maze.start] <= self.par[1]
            and count_traps(maze, to_goal) >= self.traps
            and (not self.near_miss or has_near_miss(maze, to_goal))
        )

    def build(self, dice: Dice, report: Progress = no_progress) -> Maze:
        while not self.accepts(maze := self.plan.build(dice)):
            pass
        return maze


def count_traps(maze: Maze, to_goal: Distances) -> int:
    """The forks where the way on that lies nearest to G in a straight line is on no shortest route.

    Where the count is open to doubt, the lower one is taken. Of several shortest routes, the one with the
    fewest traps decides. A tie for nearest is a trap only if every tied way is wrong. S is never a trap.
    """
    (goal,) = maze.goals
    steps = [step for layer in _layers(maze, to_goal) for step in layer]
    on_route = {tile for _, tile in steps}

    def is_trap(before: Tile, tile: Tile) -> bool:
        ways = [way for way in _neighbours(maze, tile) if way != before]
        if tile == goal or len(ways) < 2:
            return False
        nearest = min(_squared_distance(way, goal) for way in ways)
        return not any(way in on_route for way in ways if _squared_distance(way, goal) == nearest)

    fewest = {maze.start: 0}
    for before, tile in steps:
        traps = fewest[before] + int(is_trap(before, tile))
        fewest[tile] = min(traps, fewest.get(tile, traps))
    return fewest[goal]


def has_near_miss(maze: Maze, to_goal: Distances) -> bool:
    """Whether walling up some one tile makes par longer, but by at most 15%."""
    par = to_goal[maze.start]
    longest = par * (100 + NEAR_MISS_PERCENT) // 100
    was_corridor = False
    for layer in _layers(maze, to_goal):
        tile, *others = {tile for _, tile in layer}
        # Only a tile that every shortest route crosses can lengthen par, and a corridor's tiles act alike.
        is_corridor = not others and len(_neighbours(maze, tile)) == 2
        worth_trying = not others and not (is_corridor and was_corridor) and tile not in maze.goals
        if worth_trying and par < Distances(maze.painted({tile: WALL}), maze.goals)[maze.start] <= longest:
            return True
        was_corridor = is_corridor
    return False


def _layers(maze: Maze, to_goal: Distances) -> Iterator[list[tuple[Tile, Tile]]]:
    """The first steps of all the shortest routes, then their second steps, and so on."""
    tiles = [maze.start]
    for left in reversed(range(to_goal[maze.start])):
        layer = [(tile, way) for tile in tiles for way in _neighbours(maze, tile) if to_goal[way] == left]
        yield layer
        tiles = list(dict.fromkeys(way for _, way in layer))


def _neighbours(maze: Maze, tile: Tile) -> list[Tile]:
    row, column = tile
    around = (row + 1, column), (row - 1, column), (row, column + 1), (row, column - 1)
    return [way for way in around if maze[way] != WALL]


def _squared_distance(one: Tile, other: Tile) -> int:
    return (one[0] - other[0]) ** 2 + (one[1] - other[1]) ** 2


# Each generator and share of loops is one whose mazes often pass, so that nobody waits.
FIRST_EDITION = {
    "easy": MeasuredLevel(Plan(21, 13, "backtracker", 0.4), par=(36, 48)),
    "normal": MeasuredLevel(Plan(31, 19, "digging", 0.4), par=(64, 84), traps=3, near_miss=True),
    "hard": MeasuredLevel(Plan(47, 27, "wilson", 0.15), par=(104, 136), traps=6, near_miss=True),
    "expert": MeasuredLevel(Plan(71, 41, "kruskal", 0.1), par=(160, 208), traps=10, near_miss=True),
    "classic": MeasuredLevel(Plan(29, 29, "wall-extending")),
}
