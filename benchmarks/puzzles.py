"""Making a puzzle."""

import statistics
from collections.abc import Iterator

from benchmarks.measuring import Row, at_most, seconds
from game.core.generate.edition2.layouts import CHANCES
from game.core.generate.edition2.puzzles import PUZZLE_KINDS
from game.core.generate.recipe import Puzzle, Recipe

SEEDS, LIMIT_SECONDS = 20, 2


def _slow_time(plan: Puzzle) -> float:
    times = [seconds(Recipe(plan, seed, edition=2).build) for seed in range(SEEDS)]
    return statistics.quantiles(times, n=20, method="inclusive")[-1]


def rows() -> Iterator[Row]:
    for kind in PUZZLE_KINDS:
        time, grade = max((_slow_time(Puzzle(kind, grade)), grade) for grade in CHANCES)
        yield at_most(
            f"an edition-2 puzzle, {kind} at grade {grade}, 95th percentile",
            time,
            "the limit",
            LIMIT_SECONDS,
            1,
        )
