"""A recipe is all that is needed to make one maze again: a kind of maze, a seed and an edition.

An *edition* is one way of turning kinds and seeds into mazes. A released edition never changes, so better
mazes come as a new one. `edition_for` chooses among them, for the window, the commands and Python alike.
"""

from dataclasses import dataclass
from datetime import date, timedelta
from random import randrange

from game.core.generate.dice import Dice
from game.core.generate.edition1.generators import Plan
from game.core.generate.edition1.levels import FIRST_EDITION, MeasuredLevel
from game.core.generate.edition1.placement import FIRST_EDITION_KINDS
from game.core.generate.edition2.custom_tiles import place_tiles_that_matter
from game.core.generate.edition2.levels import SECOND_EDITION, ContestLevel
from game.core.generate.edition2.puzzles import PUZZLE_KINDS, PuzzlePlan, puzzle_of_day
from game.core.generate.library import (
    GRADES,
    LIBRARY_KINDS,
    LIBRARY_SEEDS,
    daily_kind_and_grade,
    daily_puzzle,
    library_puzzle,
)
from game.core.maze import Maze
from game.core.messages import MeiroError, Progress, no_progress

EDITIONS = (1, 2, 3)
LIBRARY_EDITION = 3
MAX_SEED = 2**64 - 1
FRESH_SEEDS = 2**25  # seeds that we pick ourselves stay below this, so that their codes are short

CLASSIC, CUSTOM, GENERATED_PUZZLE = "classic", "custom", "generated-puzzle"
LEVELS: dict[str, ContestLevel | MeasuredLevel] = {**SECOND_EDITION, CLASSIC: FIRST_EDITION[CLASSIC]}
ALL_PUZZLE_KINDS = tuple(dict.fromkeys(PUZZLE_KINDS + LIBRARY_KINDS))


@dataclass(frozen=True)
class Puzzle:
    kind: str
    grade: int

    def __post_init__(self) -> None:
        if self.kind not in ALL_PUZZLE_KINDS:
            names = ", ".join(ALL_PUZZLE_KINDS)
            raise MeiroError("unknown puzzle {name!r}: choose from {names}", name=self.kind, names=names)
        if self.grade not in GRADES:
            raise MeiroError("the grade must be from 1 to 5")


@dataclass(frozen=True)
class DailyPool:
    """The library's puzzles for the daily, whose seed decides their kind and grade too."""


MazeKind = str | Plan | Puzzle  # a level's name, custom settings, or a kind and grade of puzzle


def editions_of(kind: MazeKind | DailyPool) -> list[int]:
    """The editions that make this kind of maze in a way of their own."""
    if isinstance(kind, DailyPool):
        return [3]
    if isinstance(kind, Puzzle):
        return [edition for edition, kinds in ((2, PUZZLE_KINDS), (3, LIBRARY_KINDS)) if kind.kind in kinds]
    if isinstance(kind, Plan):
        if not kind.tile_kinds:
            return [1]
        return [1, 2] if kind.tile_kinds <= FIRST_EDITION_KINDS else [2]
    if kind not in LEVELS:
        raise MeiroError("unknown level {name!r}: choose from {names}", name=kind, names=", ".join(LEVELS))
    return [1] if kind == CLASSIC else [1, 2]


def edition_for(kind: MazeKind | DailyPool, asked: int | None = None) -> int:
    """The newest edition that has a kind of maze, unless another is asked for.

    A level or a size that an edition left as it was keeps its earlier number, so that it has one code and
    one best. Classic of edition 2 is thus Classic of edition 1.
    """
    editions = editions_of(kind)
    if asked is None:
        return max(editions)
    if asked not in EDITIONS:
        raise MeiroError("the edition must be 1, 2 or 3")
    if isinstance(kind, str | Plan):
        return min(asked, max(editions))
    return asked


def fresh_seed() -> int:
    return randrange(FRESH_SEEDS)


@dataclass(frozen=True)
class Recipe:
    kind: MazeKind | DailyPool
    seed: int
    edition: int
    fog: bool = False  # it changes no tile, but a code must carry it

    def __post_init__(self) -> None:
        if not 0 <= self.seed <= MAX_SEED:
            raise MeiroError("the seed must be from 0 to {most}", most=MAX_SEED)
        if self.edition not in editions_of(self.kind):
            raise MeiroError(
                "this kind of maze is not in edition {edition}, only in {editions}",
                edition=self.edition,
                editions=", ".join(map(str, editions_of(self.kind))),
            )

    @classmethod
    def of(
        cls,
        kind: MazeKind | DailyPool,
        seed: int | None = None,
        edition: int | None = None,
        fog: bool = False,
    ) -> "Recipe":
        """Without a seed it is a new maze, and without an edition it is of the newest."""
        edition = edition_for(kind, edition)
        if seed is None:
            seed = fresh_seed()
        if isinstance(kind, Puzzle) and edition == LIBRARY_EDITION and 0 <= seed <= MAX_SEED:
            seed %= LIBRARY_SEEDS  # so that one puzzle has one code
        return cls(kind, seed, edition, fog)

    @property
    def shown_kind(self) -> MazeKind:
        """What sort of maze it is, to a player."""
        if isinstance(self.kind, DailyPool):
            return Puzzle(*daily_kind_and_grade(self.seed))
        return self.kind

    @property
    def level(self) -> str:
        if isinstance(self.kind, str):
            return self.kind
        return CUSTOM if isinstance(self.kind, Plan) else GENERATED_PUZZLE

    def build(self, report: Progress = no_progress) -> Maze:
        dice = Dice(self.seed)
        match self.kind, self.edition:
            case str(level), 1:
                return FIRST_EDITION[level].build(dice, report)
            case str(level), 2:
                return SECOND_EDITION[level].build(dice, report)
            case Plan() as plan, 1:
                return plan.build(dice, report=report)
            case Plan() as plan, 2:
                bare = plan.bare().build(dice, report=report)
                return place_tiles_that_matter(bare, dice, plan.tile_kinds, report)
            case Puzzle(kind, grade), 2:
                return PuzzlePlan(kind, grade).build(dice, report)
            case Puzzle(kind, grade), 3:
                return library_puzzle(kind, grade, self.seed)
            case _:
                return daily_puzzle(self.seed)


def daily_recipe(day: date, edition: int | None = None) -> Recipe:
    date_as_number = day.year * 10000 + day.month * 100 + day.day
    if edition == 1:
        return Recipe("hard", date_as_number, edition)
    if edition == 2:
        plan = puzzle_of_day(day)
        return Recipe(Puzzle(plan.kind, plan.grade), date_as_number, edition)
    return Recipe.of(DailyPool(), day.toordinal() - 1, edition)


def day_of(recipe: Recipe, today: date) -> date | None:
    """The day of the past year whose maze this is. A friend further east may be on tomorrow's already."""
    days = (today - timedelta(days=ago) for ago in range(-1, 366))
    return next((day for day in days if daily_recipe(day, recipe.edition) == recipe), None)
