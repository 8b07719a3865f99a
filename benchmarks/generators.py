"""Making a maze."""

from collections.abc import Iterator
from functools import partial

from benchmarks.measuring import Row, best_of, faster
from game import generate


def rows() -> Iterator[Row]:
    from mazelib.generate.BacktrackingGenerator import BacktrackingGenerator
    from mazelib.generate.Prims import Prims

    for method, peer in (("backtracker", BacktrackingGenerator), ("prim", Prims)):
        ours, theirs = best_of(
            4, partial(generate, size=(501, 501), method=method, seed=1), peer(250, 250).generate
        )
        yield faster(f"generate 501×501, {method}", ours, "mazelib", theirs, 10)
