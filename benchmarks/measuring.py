"""Timing side by side, and the rows that come of it."""

import time
import tracemalloc
from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from game.core.generate.edition1.generators import Plan
from game.core.generate.recipe import Recipe
from game.core.maze import Maze

KINDS = {"perfect": 0.0, "with loops": 0.3}


class Row(NamedTuple):
    what: str
    ours: str
    against: str
    result: str
    target: str
    holds: bool

    def __str__(self) -> str:
        result = self.result if self.holds else f"{self.result}, **missed**"
        return f"| {self.what} | {self.ours} | {self.against} | {result} | {self.target} |"


@cache
def sample(side: int, loops: float) -> Maze:
    return Recipe.of(Plan(side, side, "backtracker", loops), 1).build()


def seconds(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def best_of(rounds: int, *works: Callable[[], object]) -> list[float]:
    """The least time of each. They take turns, so that a busy moment does not fall on one alone."""
    return [
        min(times) for times in zip(*([seconds(work) for work in works] for _ in range(rounds)), strict=True)
    ]


def peak_memory(work: Callable[[], object]) -> int:
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def duration(time: float) -> str:
    return f"{time:.2f} s" if time >= 0.9995 else f"{time * 1000:.3g} ms"


def faster(what: str, ours: float, rival: str, theirs: float, target: float) -> Row:
    ratio = theirs / ours
    return Row(
        what,
        duration(ours),
        f"{rival}, {duration(theirs)}",
        f"{ratio:.1f}× faster",
        f"{target:g}× faster",
        ratio >= target,
    )


def at_most(what: str, ours: float, rival: str, theirs: float, target: float) -> Row:
    ratio = ours / theirs
    return Row(
        what,
        duration(ours),
        f"{rival}, {duration(theirs)}",
        f"{ratio:.2f}×",
        f"at most {target:g}×",
        ratio <= target,
    )
