"""Seven ways to build a perfect maze, and loops to add to any of them."""

from array import array
from collections.abc import Callable
from dataclasses import dataclass, replace

from game.core.generate.dice import Dice
from game.core.generate.edition1.placement import place_special_tiles
from game.core.maze import MAX_SIDE, Maze, check_size_for_cat, check_size_for_special_tiles
from game.core.messages import MeiroError, Progress, Stage, no_progress
from game.core.tiles import FLOOR, WALL

# The grid that a generator builds on.
#
# A tile is one number, row * width + column. *Cells* lie at odd row and column and end up as floor. *Pillars*
# lie at even row and column and end up as wall. Halfway between two of either kind is the tile that joins
# them.


SOLID, OPEN = ord(WALL), ord(FLOOR)
SAMPLES = 4000


def _ways_along(place: int, length: int) -> int:
    """A bit that says whether there is room two tiles on, and then one for two tiles back."""
    bits = 0
    if place + 2 < length:
        bits |= 1
    if place >= 2:
        bits |= 2
    return bits


class CellGrid:
    def __init__(self, width: int, height: int) -> None:
        self.width = width
        self.height = height
        self.tiles = bytearray([SOLID]) * (width * height)
        # For each tile, which of the four ways stay inside the grid: one bit each.
        across = bytes(_ways_along(column, width) << 2 for column in range(width))
        rows = [bytes(bits + down for bits in across) for down in range(4)]
        self._inside = b"".join(rows[_ways_along(row, height)] for row in range(height))
        ways = (2 * width, -2 * width, 2, -2)
        self._ways = [[way for bit, way in enumerate(ways) if bits >> bit & 1] for bits in range(16)]

    def cells(self) -> "array[int]":
        return self._lattice(1)

    def inner_pillars(self) -> "array[int]":
        return self._lattice(2)

    def _lattice(self, first: int) -> "array[int]":
        tiles = array("i")
        for left in range(first * self.width, (self.height - 1) * self.width, 2 * self.width):
            tiles.extend(range(left + first, left + self.width - 1, 2))
        return tiles

    def ways(self, tile: int) -> list[int]:
        """From a cell to the next cells, or a pillar to the next pillars: down, up, right, left."""
        return self._ways[self._inside[tile]]

    def share_built(self) -> float:
        """How far the generator has got. A grid begins all wall or all floor, and ends about half wall."""
        sample = self.tiles[:: len(self.tiles) // SAMPLES | 1]
        return 1 - abs(2 * sample.count(SOLID) / len(sample) - 1)

    def clear_room(self) -> None:
        """Open everything inside the border."""
        for left in range(self.width, len(self.tiles) - self.width, self.width):
            self.tiles[left + 1 : left + self.width - 1] = bytes([OPEN]) * (self.width - 2)

    def dig(self, here: int, there: int) -> None:
        """Open two cells and the tile between them."""
        self.tiles[here] = self.tiles[(here + there) // 2] = self.tiles[there] = OPEN

    def to_maze(self) -> Maze:
        text = self.tiles.decode("ascii")
        rows = tuple(text[left : left + self.width] for left in range(0, len(text), self.width))
        return Maze(rows, start=(1, 1), goals=((self.height - 2, self.width - 2),))


# The generators.

MIN_SIDE = 5
LOOP_STEPS = 1000  # a share of loops counts to three decimals, which is what a code can carry


def wall_extending(grid: CellGrid, dice: Dice) -> None:
    """壁伸ばし法: grow a wall from each free pillar until it meets an older wall."""
    grid.clear_room()
    for origin in dice.shuffled(grid.inner_pillars()):
        if grid.tiles[origin] == SOLID:
            continue
        grid.tiles[origin] = SOLID
        # Backing up shortens `growing` but never `own`: a wall that met itself would seal off floor.
        growing, own = [origin], {origin}
        while True:
            tip = growing[-1]
            ahead = [tip + way for way in grid.ways(tip) if tip + way not in own]
            if not ahead:
                growing.pop()
                continue
            pillar = dice.pick(ahead)
            grid.tiles[(tip + pillar) // 2] = SOLID
            if grid.tiles[pillar] == SOLID:
                break
            grid.tiles[pillar] = SOLID
            growing.append(pillar)
            own.add(pillar)


def digging(grid: CellGrid, dice: Dice) -> None:
    """穴掘り法: dig until stuck, then start again from any cell that is already dug."""
    starts = [dice.pick(grid.cells())]
    while starts:
        here = dice.take(starts)
        while ahead := _undug(grid, here):
            there = dice.pick(ahead)
            grid.dig(here, there)
            starts.append(here)
            here = there


def stick_knocking(grid: CellGrid, dice: Dice) -> None:
    """棒倒し法: knock a stick over from each pillar. Only the top row may fall upwards."""
    grid.clear_room()
    for pillar in grid.inner_pillars():
        sides = [pillar + grid.width, pillar + 1, pillar - 1]
        if pillar // grid.width == 2:
            sides.append(pillar - grid.width)
        fallen = dice.pick([side for side in sides if grid.tiles[side] == OPEN])
        grid.tiles[pillar] = grid.tiles[fallen] = SOLID


def backtracker(grid: CellGrid, dice: Dice) -> None:
    """Dig until stuck, then back up to the last cell with a way left to dig."""
    stack = [dice.pick(grid.cells())]
    while stack:
        if ahead := _undug(grid, here := stack[-1]):
            there = dice.pick(ahead)
            grid.dig(here, there)
            stack.append(there)
        else:
            stack.pop()


def kruskal(grid: CellGrid, dice: Dice) -> None:
    """Open walls in random order wherever they part two regions."""
    width = grid.width
    parent = array("i", range(len(grid.tiles)))

    def region(cell: int) -> int:
        while parent[cell] != cell:
            parent[cell] = parent[parent[cell]]
            cell = parent[cell]
        return cell

    last_row = len(grid.tiles) - 2 * width
    walls = array("i")
    for cell in grid.cells():
        if cell < last_row:
            walls.append(cell + width)
        if cell % width < width - 2:
            walls.append(cell + 1)
    while walls:
        wall = dice.take(walls)
        side = 1 if wall // width % 2 else width
        one, other = region(wall - side), region(wall + side)
        if one != other:
            parent[max(one, other)] = min(one, other)
            grid.dig(wall - side, wall + side)


def prim(grid: CellGrid, dice: Dice) -> None:
    """Grow one region, each time by a random cell on its edge."""
    first = dice.pick(grid.cells())
    grid.tiles[first] = OPEN
    edge = _undug(grid, first)
    seen = bytearray(len(grid.tiles))
    for cell in edge:
        seen[cell] = True
    while edge:
        here, inside = dice.take(edge), []
        for way in grid.ways(here):
            if grid.tiles[there := here + way] == OPEN:
                inside.append(there)
            elif not seen[there]:
                seen[there] = True
                edge.append(there)
        grid.dig(here, dice.pick(inside))


def wilson(grid: CellGrid, dice: Dice) -> None:
    """Join each cell by a random walk with its loops erased. Every maze is equally likely."""
    cells = grid.cells()
    grid.tiles[dice.pick(cells)] = OPEN
    for origin in cells:
        left_by: dict[int, int] = {}  # keeping only the last way out of a cell erases the loops
        here = origin
        while grid.tiles[here] == SOLID:
            left_by[here] = there = here + dice.pick(grid.ways(here))
            here = there
        joined, here = here, origin
        while here != joined:
            grid.dig(here, left_by[here])
            here = left_by[here]


def _undug(grid: CellGrid, cell: int) -> list[int]:
    tiles, found = grid.tiles, []
    for way in grid.ways(cell):  # before Python 3.12, a comprehension would cost a third more
        if tiles[cell + way] == SOLID:
            found.append(cell + way)
    return found


def open_dead_ends(grid: CellGrid, dice: Dice, share: float, report: Progress) -> None:
    """Make loops by opening a share of the dead ends."""
    tiles, width = grid.tiles, grid.width

    def is_dead_end(cell: int) -> bool:
        return (
            tiles[cell + width] + tiles[cell - width] + tiles[cell + 1] + tiles[cell - 1] == 3 * SOLID + OPEN
        )

    to_open = wanted = 1
    dice.call_periodically(lambda: report(Stage.LOOPING, 1 - to_open / wanted))
    dead_ends = dice.shuffled(filter(is_dead_end, grid.cells()))
    to_open = wanted = round(share * len(dead_ends))
    for here in dead_ends:
        if to_open <= 0:
            return
        if is_dead_end(here):
            behind_walls = [here + way for way in grid.ways(here) if tiles[here + way // 2] == SOLID]
            there = dice.pick(behind_walls)
            to_open -= 2 if is_dead_end(there) else 1
            grid.dig(here, there)


GENERATORS: dict[str, Callable[[CellGrid, Dice], None]] = {
    "wall-extending": wall_extending,
    "digging": digging,
    "stick-knocking": stick_knocking,
    "backtracker": backtracker,
    "kruskal": kruskal,
    "prim": prim,
    "wilson": wilson,
}


@dataclass(frozen=True)
class Plan:
    """What to generate: a size, a generator, a share of loops and any special tiles."""

    width: int
    height: int
    method: str = "wall-extending"
    loops: float = 0.0
    tile_kinds: frozenset[str] = frozenset()  # the ids of kinds in `tiles.KINDS`

    def __post_init__(self) -> None:
        size = f"{self.width}x{self.height}"
        if min(self.width, self.height) < MIN_SIDE:
            raise MeiroError("size {size} is too small: the least is {n}x{n}", size=size, n=MIN_SIDE)
        if max(self.width, self.height) > MAX_SIDE:
            raise MeiroError("size {size} is too large: the limit is {n} a side", size=size, n=MAX_SIDE)
        if self.width % 2 == 0 or self.height % 2 == 0:
            raise MeiroError("size {size} has an even side: width and height must be odd", size=size)
        if self.method not in GENERATORS:
            raise MeiroError(
                "unknown method {name!r}: choose from {names}", name=self.method, names=", ".join(GENERATORS)
            )
        if not 0 <= self.loops <= 1:
            raise MeiroError("loops must be from 0 to 1, not {loops}", loops=self.loops)
        if self.tile_kinds:
            check_size_for_special_tiles(self.width, self.height)
        if "chaser" in self.tile_kinds:
            check_size_for_cat(self.width, self.height)

    def bare(self) -> "Plan":
        """The same plan without special tiles."""
        return replace(self, tile_kinds=frozenset())

    def build(self, dice: Dice, grid: CellGrid | None = None, report: Progress = no_progress) -> Maze:
        """Special tiles go where the first edition put them. `Recipe.build` knows the later editions."""
        if grid is None:
            grid = CellGrid(self.width, self.height)
        dice.call_periodically(lambda: report(Stage.BUILDING, grid.share_built()))
        GENERATORS[self.method](grid, dice)
        if self.loops:
            open_dead_ends(grid, dice, round(self.loops * LOOP_STEPS) / LOOP_STEPS, report)
        dice.call_periodically(lambda: report(Stage.LOOPING, 1))
        if self.tile_kinds:
            return place_special_tiles(grid.to_maze(), dice, self.tile_kinds)
        return grid.to_maze()
