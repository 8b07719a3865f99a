"""Which puzzles of the library a player has seen. A maze has been seen if it has a row in `histories`."""

import random
from datetime import date
from functools import cache

from game.core.generate.library import LIBRARY_SEEDS, PUZZLES_PER_GRADE, library_puzzle
from game.core.generate.recipe import Puzzle
from game.core.maze import Maze
from game.storage.database import Database
from game.storage.packing import pack

SEEDS = range(LIBRARY_SEEDS)
MARK = "INSERT OR IGNORE INTO histories VALUES (?, 0, 0, 0, 0, 0)"
HELPED = "SELECT maze FROM histories WHERE max(hinted_on, nudged_on) >= ? AND NOT solved_unaided"


def mark_seen(database: Database, maze: Maze) -> None:
    digest = pack(maze)[0]
    if not database.read("SELECT 1 FROM histories WHERE maze = ?", [digest]):
        database.write(("seen", digest), (MARK, [digest]))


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
    return [pack(library_puzzle(plan.kind, plan.grade, seed))[0] for seed in SEEDS]
