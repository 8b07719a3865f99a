"""What each version and kind digit of a code stands for, and what the digits after them hold.

To add a kind, add a row with a new version. A released row never changes. Each row can `write` what it
names, giving None for anything else, and `read` that back.
"""

from dataclasses import dataclass

from game.core.codes import base32
from game.core.codes.grid_code import decode_grid, encode_grid
from game.core.generate.edition1.generators import LOOP_STEPS, Plan
from game.core.generate.recipe import DailyPool, Puzzle, Recipe
from game.core.maze import Maze
from game.core.tiles import version_needed

SEED_DIGITS = 5  # or more, for a large seed
FOG, SECOND_EDITION = 1, 2  # the bits of the options digit


@dataclass(frozen=True)
class LevelCode:
    """The seed."""

    level: str
    edition: int

    def write(self, named: Recipe | Maze) -> str | None:
        if not isinstance(named, Recipe) or (named.kind, named.edition) != (self.level, self.edition):
            return None
        return base32.write(named.seed, SEED_DIGITS)

    def read(self, digits: str) -> Recipe:
        return Recipe(self.level, base32.read(digits), self.edition)


@dataclass(frozen=True)
class PuzzleCode:
    """The grade of a puzzle, and its seed."""

    kind: str
    edition: int

    def write(self, named: Recipe | Maze) -> str | None:
        if not (isinstance(named, Recipe) and isinstance(named.kind, Puzzle)):
            return None
        if (named.kind.kind, named.edition) != (self.kind, self.edition):
            return None
        return base32.write(named.kind.grade, 1) + base32.write(named.seed, SEED_DIGITS)

    def read(self, digits: str) -> Recipe:
        return Recipe.of(Puzzle(self.kind, base32.read(digits[:1])), base32.read(digits[1:]), self.edition)


@dataclass(frozen=True)
class DailyCode:
    """The seed of a puzzle from the daily's own pool."""

    def write(self, named: Recipe | Maze) -> str | None:
        if not (isinstance(named, Recipe) and isinstance(named.kind, DailyPool)):
            return None
        return base32.write(named.seed, SEED_DIGITS)

    def read(self, digits: str) -> Recipe:
        return Recipe(DailyPool(), base32.read(digits), edition=3)


@dataclass(frozen=True)
class CustomCode:
    """The width, the height, the loops, a bit for each kind of tile, perhaps the options, and the seed."""

    method: str
    tile_bits: tuple[str, ...]  # the kind of tile that each bit stands for, from the lowest
    has_options: bool = True

    @property
    def _tile_digits(self) -> int:
        return base32.digits_for(len(self.tile_bits))

    def write(self, named: Recipe | Maze) -> str | None:
        if not (isinstance(named, Recipe) and isinstance(named.kind, Plan)):
            return None
        plan = named.kind
        if plan.method != self.method or not plan.tile_kinds.issubset(self.tile_bits):
            return None
        options = 0
        if named.fog:
            options |= FOG
        if named.edition == 2:
            options |= SECOND_EDITION
        if options and not self.has_options:
            return None
        digits = (
            base32.write(plan.width, 3)
            + base32.write(plan.height, 3)
            + base32.write(round(plan.loops * LOOP_STEPS), 2)
            + base32.write(
                sum(1 << self.tile_bits.index(kind) for kind in plan.tile_kinds), self._tile_digits
            )
        )
        if self.has_options:
            digits += base32.write(options, 1)
        return digits + base32.write(named.seed, SEED_DIGITS)

    def read(self, digits: str) -> Recipe:
        width, height, loops = base32.read(digits[:3]), base32.read(digits[3:6]), base32.read(digits[6:8])
        bits, rest = base32.read(digits[8 : 8 + self._tile_digits]), digits[8 + self._tile_digits :]
        kinds = frozenset(kind for bit, kind in enumerate(self.tile_bits) if bits >> bit & 1)
        plan = Plan(width, height, self.method, loops / LOOP_STEPS, kinds)
        if not self.has_options:
            return Recipe(plan, base32.read(rest), edition=1)
        options = base32.read(rest[:1])
        edition = 2 if options & SECOND_EDITION else 1
        return Recipe.of(plan, base32.read(rest[1:]), edition, fog=bool(options & FOG))


@dataclass(frozen=True)
class GridCode:
    """The whole grid of a maze that no recipe makes: see `grid_code.py`."""

    version: int  # it holds the tiles of this version and of earlier ones

    def write(self, named: Recipe | Maze) -> str | None:
        if not isinstance(named, Maze) or version_needed(named.specials) > self.version:
            return None
        return encode_grid(named)

    def read(self, digits: str) -> Maze:
        return decode_grid(digits)


FIRST_TILE_BITS = ("keys", "one-ways", "ice", "portals")
SECOND_TILE_BITS = (*FIRST_TILE_BITS, "mud", "switches", "chaser")

CODE_KINDS: dict[tuple[int, str], LevelCode | PuzzleCode | DailyCode | CustomCode | GridCode] = {
    (1, "0"): LevelCode("easy", edition=1),
    (1, "1"): LevelCode("normal", edition=1),
    (1, "2"): LevelCode("hard", edition=1),
    (1, "3"): LevelCode("expert", edition=1),
    (1, "4"): LevelCode("classic", edition=1),
    (1, "G"): CustomCode("wall-extending", FIRST_TILE_BITS, has_options=False),
    (1, "H"): CustomCode("digging", FIRST_TILE_BITS, has_options=False),
    (1, "J"): CustomCode("stick-knocking", FIRST_TILE_BITS, has_options=False),
    (1, "K"): CustomCode("backtracker", FIRST_TILE_BITS, has_options=False),
    (1, "M"): CustomCode("kruskal", FIRST_TILE_BITS, has_options=False),
    (1, "N"): CustomCode("prim", FIRST_TILE_BITS, has_options=False),
    (1, "P"): CustomCode("wilson", FIRST_TILE_BITS, has_options=False),
    (1, "Z"): GridCode(version=1),
    (2, "0"): LevelCode("easy", edition=2),
    (2, "1"): LevelCode("normal", edition=2),
    (2, "2"): LevelCode("hard", edition=2),
    (2, "3"): LevelCode("expert", edition=2),
    (2, "4"): LevelCode("classic", edition=1),
    (2, "8"): PuzzleCode("keys", edition=2),
    (2, "9"): PuzzleCode("one-ways", edition=2),
    (2, "A"): PuzzleCode("ice", edition=2),
    (2, "B"): PuzzleCode("portals", edition=2),
    (2, "C"): PuzzleCode("switches", edition=2),
    (2, "D"): PuzzleCode("mud", edition=2),
    (2, "E"): PuzzleCode("chaser", edition=2),
    (2, "F"): PuzzleCode("mixed", edition=2),
    (2, "G"): CustomCode("wall-extending", SECOND_TILE_BITS),
    (2, "H"): CustomCode("digging", SECOND_TILE_BITS),
    (2, "J"): CustomCode("stick-knocking", SECOND_TILE_BITS),
    (2, "K"): CustomCode("backtracker", SECOND_TILE_BITS),
    (2, "M"): CustomCode("kruskal", SECOND_TILE_BITS),
    (2, "N"): CustomCode("prim", SECOND_TILE_BITS),
    (2, "P"): CustomCode("wilson", SECOND_TILE_BITS),
    (2, "Z"): GridCode(version=2),
    (3, "A"): PuzzleCode("ice", edition=3),
    (3, "B"): PuzzleCode("crates", edition=3),
    (3, "C"): PuzzleCode("switches", edition=3),
    (3, "D"): DailyCode(),
    (3, "E"): PuzzleCode("chaser", edition=3),
    (3, "F"): PuzzleCode("mixed", edition=3),
    (3, "Z"): GridCode(version=3),
}
