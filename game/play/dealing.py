"""Dealing a new maze. From the library it is one that is unseen, which means that it has no history."""

import random
from collections.abc import Callable
from datetime import date
from functools import cache

from game.core.generate.library import LIBRARY_SEEDS, PUZZLES_PER_GRADE, library_puzzle
from game.core.generate.recipe import LIBRARY_EDITION, MazeKind, Puzzle, Recipe, edition_for
from game.core.maze import Maze
from game.core.messages import Progress
from game.core.run import Run
from game.storage.database import Database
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
MARK = "INSERT OR IGNORE INTO main.histories VALUES (?, 0, 0, 0, 0, 0)"
HELPED = "SELECT maze FROM histories WHERE max(hinted_on, nudged_on) >= ? AND NOT solved_unaided"


def mark_seen(database: Database, maze: Maze) -> None:
    database.write(MARK, [pack_maze(maze)[0]])


def next_seed(database: Database, plan: Puzzle) -> int:
    """One of the puzzles that have been seen least often, at random, in a mirror image that is new."""
    digests = _digests(plan)
    seen = {digest for (digest,) in database.read("SELECT maze FROM histories")}
    unseen_images = [
        [seed for seed in SEEDS[puzzle::PUZZLES_PER_GRADE] if digests[seed] not in seen]
        for puzzle in range(PUZZLES_PER_GRADE)
    ]
    if most := max(map(len, unseen_images)):
        return random.choice([seeds[0] for seeds in unseen_images if len(seeds) == most])
    # A maze that has had help today would cost a rung of the climb before the first move.
    helped = {digest for (digest,) in database.read(HELPED, [date.today().toordinal()])}
    return random.choice([seed for seed in SEEDS if digests[seed] not in helped] or SEEDS)


@cache
def _digests(plan: Puzzle) -> list[str]:
    return [pack_maze(library_puzzle(plan.kind, plan.grade, seed))[0] for seed in SEEDS]
