"""Dealing a new maze. From the library it is one that is unseen, which means that it has no history."""

import random
from collections.abc import Callable
from functools import cache

from game.core.generate.library import LIBRARY_SEEDS, PUZZLES_PER_GRADE, library_puzzle
from game.core.generate.recipe import LIBRARY_EDITION, MazeKind, Puzzle, Recipe, edition_for
from game.core.messages import Progress
from game.core.run import Run
from game.storage.database import Database
from game.storage.histories import HistoryStore
from game.storage.runs import pack_maze, precomputed

Maker = Callable[[Progress], Run]


def fresh_recipe(database: Database, kind: MazeKind, fog: bool = False) -> Recipe:
    """Another maze of a kind. From the library, it is one that the player has not seen."""
    if isinstance(kind, Puzzle) and edition_for(kind) == LIBRARY_EDITION:
        return Recipe.of(kind, next_seed(database, kind))
    return Recipe.of(kind, fog=fog)


def fresh_maker(database: Database, kind: MazeKind, fog: bool = False) -> Maker:
    recipe = fresh_recipe(database, kind, fog)
    return lambda report: precomputed(Run.of(recipe, report))


SEEDS = range(LIBRARY_SEEDS)


def next_seed(database: Database, plan: Puzzle) -> int:
    """One of the puzzles that have been seen least often, at random, in a mirror image that is new."""
    digests = _digests(plan)
    seen = HistoryStore(database).seen()
    unseen_images = [
        [seed for seed in SEEDS[puzzle::PUZZLES_PER_GRADE] if digests[seed] not in seen]
        for puzzle in range(PUZZLES_PER_GRADE)
    ]
    if most := max(map(len, unseen_images)):
        return random.choice([seeds[0] for seeds in unseen_images if len(seeds) == most])
    return random.choice(SEEDS)


@cache
def _digests(plan: Puzzle) -> list[str]:
    return [pack_maze(library_puzzle(plan.kind, plan.grade, seed))[0] for seed in SEEDS]
