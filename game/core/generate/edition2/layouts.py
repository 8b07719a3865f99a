"""What the second edition's puzzles are made of."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from game.core.generate.dice import Dice
from game.core.generate.edition1.generators import Plan
from game.core.maze import Maze
from game.core.tiles import DOORS, FLOOR, GOAL, ICE, MUD, ONE_WAYS, OPEN_GATE, SHUT_GATE, START, WALL

# What each kind of puzzle is made of at each grade, and how rarely the simulated player may make par.
#
# A low chance alone makes long puzzles rather than deep ones. So from grade 3 a puzzle should also have
# rivals: other routes that end just over par. The numbers are about what can be reached within two seconds.


MIXED = "mixed"


class Grade(NamedTuple):
    width: int
    height: int
    pieces: str  # the most that it may have; ">" stands for a one-way in any direction
    steps: tuple[int, int]  # of the shortest route: the least and the most
    max_chance: float
    rivals: int  # the least number of states on routes that come close to par


# For each grade, the simulated player's chance of par lies between these, whatever the kind.
CHANCES = {1: (0.27, 0.42), 2: (0.02, 0.12), 3: (5e-4, 1e-2), 4: (1e-7, 8e-4), 5: (0, 2e-4)}

# The order of the kinds is part of what a seed names: see `PuzzlePlan.build`.
GRADES = {
    "keys": (
        Grade(9, 7, "aA", (10, 18), 0.42, 0),
        Grade(11, 7, "aAA", (16, 28), 0.08, 0),
        Grade(13, 9, "aAAbB", (20, 36), 4e-3, 12),
        Grade(15, 11, "aAAbBBcC", (26, 44), 1e-4, 40),
        Grade(17, 11, "aaAAAbBBBcCCC", (30, 52), 1e-5, 90),
    ),
    "one-ways": (
        Grade(9, 7, ">" * 2, (10, 18), 0.42, 0),
        Grade(11, 9, ">" * 4, (16, 28), 0.08, 0),
        Grade(13, 9, ">" * 7, (20, 36), 4e-3, 10),
        Grade(17, 11, ">" * 12, (26, 46), 1e-4, 30),
        Grade(21, 15, ">" * 20, (34, 60), 1e-6, 70),
    ),
    "ice": (
        Grade(8, 7, "", (4, 6), 0.42, 0),
        Grade(9, 8, "", (7, 10), 0.05, 0),
        Grade(11, 9, ".", (9, 12), 3e-3, 4),
        Grade(13, 11, "...", (12, 17), 1e-4, 14),
        Grade(15, 13, ".....", (14, 24), 1e-6, 32),
    ),
    "portals": (
        Grade(9, 7, "11", (8, 18), 0.42, 0),
        Grade(11, 9, "1122", (12, 24), 0.1, 4),
        Grade(13, 9, "112233", (16, 30), 8e-3, 12),
        Grade(17, 11, "1122334455", (20, 38), 4e-4, 32),
        Grade(19, 13, "11223344556677", (24, 48), 1e-4, 64),
    ),
    "switches": (
        Grade(9, 7, "!=", (10, 18), 0.42, 0),
        Grade(11, 7, "!==-", (16, 28), 0.08, 0),
        Grade(13, 9, "!!==--", (20, 36), 4e-3, 12),
        Grade(15, 11, "!!!====----", (26, 44), 1e-4, 40),
        Grade(17, 11, "!!!!======------", (32, 54), 2e-5, 85),
    ),
    "mud": (
        Grade(11, 7, ":" * 5, (8, 20), 0.42, 0),
        Grade(11, 9, ":" * 7, (14, 26), 0.1, 0),
        Grade(13, 9, ":" * 12, (18, 34), 6e-3, 16),
        Grade(15, 11, ":" * 20, (22, 44), 2e-4, 36),
        Grade(17, 13, ":" * 28, (28, 52), 2e-5, 60),
    ),
    "chaser": (
        Grade(9, 7, "M", (6, 18), 0.42, 0),
        Grade(9, 7, "M", (12, 24), 0.1, 0),
        Grade(11, 7, "M", (16, 34), 8e-3, 0),
        Grade(11, 9, "M", (20, 44), 3e-4, 0),
        Grade(13, 9, "M", (26, 60), 2e-5, 20),
    ),
    MIXED: (
        Grade(9, 7, "", (10, 18), 0.42, 0),
        Grade(11, 7, "", (14, 28), 0.08, 0),
        Grade(11, 9, "", (20, 36), 4e-3, 8),
        Grade(15, 11, "", (26, 44), 1e-4, 30),
        Grade(13, 9, "", (30, 56), 2e-5, 24),
    ),
}
# A mixed puzzle draws two of these kinds, or three from grade 4.
MIXED_PIECES = {
    "keys": "aAAbB",
    "one-ways": ">>>>",
    "ice": "~~~~",
    "portals": "1122",
    "switches": "!!==--",
    "mud": "::::",
    "chaser": "M",
}
MAX_SIZE_WITH_CAT = (13, 9)  # a search with the cat is slow


# A puzzle in the making, and the small random changes that are tried on it.
#
# A tile is one number, row * width + column, and cells and pillars are as in `CellGrid`.


IN_GAPS = DOORS + SHUT_GATE + OPEN_GATE + "".join(ONE_WAYS)  # these stand where a wall could
GOALS_TRIED = 4  # the farthest is taken, since a layout seldom grows out of ends that begin close together


class PuzzleBoard:
    """Where things may go. A *rink* is a room of ice with rocks anywhere. Other boards are mazes of cells."""

    def __init__(self, width: int, height: int, is_rink: bool) -> None:
        self.width, self.height, self.is_rink = width, height, is_rink
        inner = [
            (row * width + column, row % 2 + column % 2)
            for row in range(1, height - 1)
            for column in range(1, width - 1)
        ]
        self.pillars, self.gaps, self.cells = ([tile for tile, odd in inner if odd == n] for n in range(3))
        if is_rink:
            self.pillars, self.gaps = [], [tile for tile, _ in inner]
            self.cells = self.gaps
        self.ground = ICE if is_rink else FLOOR
        self.blank = [WALL] * (width * height)
        for tile in self.cells + self.gaps:
            self.blank[tile] = self.ground
        self._sides = (1, -1, width, -width)

    def places_for(self, symbol: str) -> list[int]:
        if symbol == MUD:
            return self.gaps + self.cells
        return self.gaps if symbol in IN_GAPS else self.cells

    def distance(self, one: int, other: int) -> int:
        return abs(one // self.width - other // self.width) + abs(one % self.width - other % self.width)

    def looks_right(self, tiles: str, changed: int) -> bool:
        """Walls are drawn slim, so two that meet at a corner look like a gap. A lone pillar is clutter."""
        around = [changed + side for side in self._sides]
        if not self.is_rink:
            pillars = (tile for tile in around if tile in self.pillars)
            return all(any(tiles[pillar + side] == WALL for side in self._sides) for pillar in pillars)
        for across in (1, -1):
            for down in (self.width, -self.width):
                corner, beside, below = (
                    tiles[changed + across + down],
                    tiles[changed + across],
                    tiles[changed + down],
                )
                if tiles[changed] == corner and beside == below and corner != beside:
                    return False
        return True


@dataclass(frozen=True)
class PuzzleLayout:
    board: PuzzleBoard
    walls: frozenset[int]  # of the board's gaps; it is only ever asked what it holds, or sorted
    # The tile and the symbol of each, or tile 0 while it is off the board.
    pieces: tuple[tuple[int, str], ...]

    @classmethod
    def random(cls, board: PuzzleBoard, pieces: str, dice: Dice) -> "PuzzleLayout":
        if board.is_rink:
            layout = cls(board, frozenset(), ())
            for _ in range(len(board.gaps) // 8):
                if toggled := layout.with_wall_toggled(dice.pick(board.gaps)):
                    layout = toggled
        else:
            tiles = "".join(Plan(board.width, board.height, "kruskal").build(dice).rows)
            layout = cls(board, frozenset(gap for gap in board.gaps if tiles[gap] == WALL), ())
            for _ in range(len(board.cells) // 4):
                if toggled := layout.with_wall_toggled(dice.pick(sorted(layout.walls))):
                    layout = toggled
        start, *others = dice.shuffled(cell for cell in board.cells if cell not in layout.walls)
        goal = max(others[:GOALS_TRIED], key=lambda cell: board.distance(start, cell))
        ends = (start, START), (goal, GOAL)
        return replace(layout, pieces=(*ends, *((0, symbol) for symbol in pieces)))

    @cached_property
    def bare_tiles(self) -> str:
        tiles = self.board.blank.copy()
        for wall in self.walls:
            tiles[wall] = WALL
        return "".join(tiles)

    @property
    def mud(self) -> int:
        """How much is on the board. Mud that gains nothing is refused, or it would soon all be used up."""
        return sum(tile > 0 and symbol == MUD for tile, symbol in self.pieces)

    def maze(self) -> Maze:
        tiles, width = list(self.bare_tiles), self.board.width
        for tile, symbol in self.pieces:
            if tile:
                tiles[tile] = FLOOR if symbol in START + GOAL else symbol
        text, (start, goal) = "".join(tiles), (divmod(tile, width) for tile, _ in self.pieces[:2])
        return Maze(tuple([text[left : left + width] for left in range(0, len(text), width)]), start, (goal,))

    def changed(self, dice: Dice, route: Sequence[int]) -> "PuzzleLayout | None":
        """One random change, or None if the one that was rolled can't be made.

        Half of the changes are made on the tiles of `route`, where they are sure to have an effect.
        """
        board, roll = self.board, dice.below(10)
        if roll == 0 and self.walls:
            return self.with_wall_toggled(dice.pick(sorted(self.walls)))
        number = dice.below(len(self.pieces)) if roll >= (7 if board.is_rink else 4) else None
        places = board.gaps if number is None else board.places_for(self.pieces[number][1])
        if dice.below(2) and (on_route := [tile for tile in route if tile in places]):
            places = on_route
        tile = dice.pick(places)
        if number is None:
            return self.with_wall_toggled(tile)
        symbol = self.pieces[number][1]
        if symbol == MUD and route and dice.below(4):
            return self._with_puddle(dice, route)
        if symbol in ONE_WAYS:
            symbol = dice.pick("<>" if tile // board.width % 2 else "^v")
        if self._is_taken(tile) or (tile in self.walls and symbol not in IN_GAPS):
            return None
        opened = self.with_wall_toggled(tile) if tile in self.walls else self
        if opened is None:
            return None
        return opened.with_piece(number, tile, symbol)

    def _with_puddle(self, dice: Dice, route: Sequence[int]) -> "PuzzleLayout":
        """Three to five tiles of mud in a row, since it takes three to make a way round worth while."""
        numbers = dice.shuffled(number for number, (_, symbol) in enumerate(self.pieces) if symbol == MUD)
        numbers.sort(key=lambda number: self.pieces[number][0] > 0)  # those off the board go first
        layout, first = self, dice.below(len(route))
        for number, tile in zip(numbers, route[first : first + 3 + dice.below(3)], strict=False):
            if not (layout._is_taken(tile) or tile in self.walls):
                layout = layout.with_piece(number, tile, MUD)
        return layout

    def with_piece(self, number: int, tile: int, symbol: str) -> "PuzzleLayout":
        return PuzzleLayout(
            self.board, self.walls, (*self.pieces[:number], (tile, symbol), *self.pieces[number + 1 :])
        )

    def with_wall_toggled(self, tile: int) -> "PuzzleLayout | None":
        if self._is_taken(tile):
            return None
        layout = PuzzleLayout(self.board, self.walls ^ {tile}, self.pieces)
        return layout if self.board.looks_right(layout.bare_tiles, tile) else None

    def _is_taken(self, tile: int) -> bool:
        return any(tile == taken for taken, _ in self.pieces)
