"""A recipe is all that is needed to make one maze again."""

from dataclasses import dataclass
from random import randrange

from game.core.errors import MeiroError
from game.core.generate.dice import Dice
from game.core.generate.edition1.generators import Plan
from game.core.generate.edition1.placement import FIRST_EDITION_KINDS
from game.core.generate.edition2.custom_tiles import place_tiles_that_matter
from game.core.generate.edition2.puzzles.plan import PuzzlePlan
from game.core.generate.levels import CLASSIC, EDITIONS, LATEST_EDITION, LEVELS
from game.core.generate.library import (
    LIBRARY_EDITION,
    MIRROR_IMAGES,
    PUZZLES_PER_GRADE,
    DailyPlan,
    LibraryPlan,
)
from game.core.maze import Maze
from game.core.progress import Report, no_progress

MAX_SEED = 2**64 - 1
FRESH_SEEDS = 2**25  # seeds that we pick ourselves stay below this, so that their codes are short
CUSTOM, GENERATED_PUZZLE = "custom", "generated-puzzle"
# A level's name, custom settings, or the kind and grade of a puzzle that is made or is in the library.
Kind = str | Plan | PuzzlePlan | LibraryPlan


def fresh_seed() -> int:
    return randrange(FRESH_SEEDS)


@dataclass(frozen=True)
class Recipe:
    kind: Kind | DailyPlan
    seed: int
    edition: int = 1
    fog: bool = False  # it changes no tile, but a code must carry it

    def __post_init__(self) -> None:
        if isinstance(self.kind, str) and self.kind not in LEVELS:
            names = ", ".join(LEVELS)
            raise MeiroError("unknown level {name!r}: choose from {names}", name=self.kind, names=names)
        if not 0 <= self.seed <= MAX_SEED:
            raise MeiroError("the seed must be from 0 to {most}", most=MAX_SEED)
        if not 1 <= self.edition <= LIBRARY_EDITION:
            raise MeiroError("the edition must be 1, 2 or 3")
        if isinstance(self.kind, Plan) and self.edition == 1 and self.kind.tile_kinds - FIRST_EDITION_KINDS:
            raise MeiroError("the first edition has no mud, switches or cat")
        # The same maze must have one code and one best, whichever edition or seed was asked for.
        object.__setattr__(self, "edition", self._first_edition_with_it())
        if isinstance(self.kind, LibraryPlan):
            object.__setattr__(self, "seed", self.seed % (PUZZLES_PER_GRADE * MIRROR_IMAGES))

    def _first_edition_with_it(self) -> int:
        if isinstance(self.kind, LibraryPlan | DailyPlan):
            return LIBRARY_EDITION
        if isinstance(self.kind, PuzzlePlan):
            return 2
        if self.kind == CLASSIC or (isinstance(self.kind, Plan) and not self.kind.tile_kinds):
            return 1
        return min(self.edition, LATEST_EDITION)  # the library brought no new levels

    @classmethod
    def fresh(cls, kind: Kind, fog: bool = False) -> "Recipe":
        """A new maze of the latest edition."""
        return cls(kind, fresh_seed(), LATEST_EDITION, fog)

    @property
    def shown_kind(self) -> Kind:
        """What sort of maze it is, to a player."""
        return self.kind.plan_of(self.seed) if isinstance(self.kind, DailyPlan) else self.kind

    @property
    def level(self) -> str:
        if isinstance(self.kind, str):
            return self.kind
        return CUSTOM if isinstance(self.kind, Plan) else GENERATED_PUZZLE

    def build(self, report: Report = no_progress) -> Maze:
        if isinstance(self.kind, LibraryPlan | DailyPlan):
            return self.kind.build(self.seed)
        dice = Dice(self.seed)
        if isinstance(self.kind, Plan) and self.edition == 2:
            bare = self.kind.bare().build(dice, report=report)
            return place_tiles_that_matter(bare, dice, self.kind.tile_kinds, report)
        if isinstance(self.kind, str):
            return EDITIONS[self.edition][self.kind].build(dice, report)
        return self.kind.build(dice, report=report)
