"""From grid to route."""

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np

from benchmarks import peers
from benchmarks.measuring import KINDS, Row, best_of, duration, faster, sample
from game import Maze, solve

COMPILED_PEERS = (peers.scipy, peers.tcod, peers.dijkstra3d, peers.pyastar2d)


def agreed(maze: Maze, solver: Callable[..., int], floor: object) -> Callable[[], None]:
    length = len(solve(maze) or "")

    def checked() -> None:
        if (found := solver(floor, maze.start, maze.goals[0])) != length:
            raise SystemExit(f"{solver.__name__} finds {found} moves, and Meiro {length}")

    return checked


def _solve_afresh(maze: Maze) -> None:
    solve(Maze(maze.rows, maze.start, maze.goals))  # a Maze remembers what it has worked out


def rows() -> Iterator[Row]:
    for kind, loops in KINDS.items():
        maze = sample(1001, loops)
        floor, what = peers.as_lists(maze), f"solve 1001×1001, {kind}"
        ours, theirs = best_of(9, partial(_solve_afresh, maze), agreed(maze, peers.textbook, floor))
        yield faster(what, ours, "textbook BFS", theirs, 2.5)
        for peer in (peers.pathfinding, peers.networkx):
            yield faster(what, ours, peer.__name__, best_of(2, agreed(maze, peer, floor))[0], 20)
        grid = np.array(floor, bool)
        others = best_of(7, *(agreed(maze, peer, grid) for peer in COMPILED_PEERS))
        quickest, theirs = COMPILED_PEERS[others.index(min(others))].__name__, min(others)
        yield Row(
            what, duration(ours), f"{quickest}, {duration(theirs)}", f"{ours / theirs:.2f}×", "none", True
        )
