"""The levels of the second edition against their definitions, measured with networkx alone."""

import math
from hashlib import sha256
from itertools import islice, pairwise, product

import networkx as nx
import pytest

from game.core.generate.recipe import Recipe
from tests.support import graph_of

LEVELS = {  # size, par, and the least choices, close calls and lures
    "easy": ((21, 13), range(26, 35), (4, 3, 1)),
    "normal": ((31, 19), range(46, 61), (10, 8, 3)),
    "hard": ((47, 27), range(72, 95), (18, 15, 5)),
    "expert": ((71, 41), range(112, 147), (28, 24, 8)),
}


def measured(maze):
    graph, (goal,) = graph_of(maze), maze.goals
    (route,) = islice(nx.all_shortest_paths(graph, maze.start, goal), 2)
    par, choices, close_calls, lures = len(route) - 1, 0, 0, 0
    for moves, (here, right) in enumerate(pairwise(route), 1):
        ways = [way for way in graph[here] if way != right]
        graph.remove_node(here)
        left = nx.single_source_shortest_path_length(graph, goal) if ways else {}
        if wrong := [way for way in ways if way in left]:
            choices += 1
            close_calls += (moves + min(map(left.get, wrong))) * 100 <= par * 115
            lures += any(math.dist(way, goal) < math.dist(right, goal) for way in wrong)
    return par, (choices, close_calls, lures)


@pytest.mark.parametrize(("level", "seed"), [*product(LEVELS, range(6)), *product(["easy"], range(6, 40))])
def test_a_maze_meets_its_row_and_has_one_shortest_route(level, seed):
    maze, (size, pars, least) = Recipe(level, seed, 2).build(), LEVELS[level]
    par, counts = measured(maze)
    assert ((maze.width, maze.height), par in pars) == (size, True)
    assert all(count >= wanted for count, wanted in zip(counts, least, strict=True)), counts


@pytest.mark.parametrize("level", LEVELS)
def test_no_pillar_stands_alone_and_all_floor_can_be_reached(level):
    maze = Recipe(level, 1, 2).build()
    assert nx.is_connected(graph_of(maze))
    for row, column in product(range(2, maze.height - 1, 2), range(2, maze.width - 1, 2)):
        assert "#" in (
            maze[row - 1, column],
            maze[row + 1, column],
            maze[row, column - 1],
            maze[row, column + 1],
        )


def test_the_ends_can_be_anywhere():
    mazes = [Recipe("easy", seed, 2).build() for seed in range(40)]
    for ends in ([maze.start for maze in mazes], [maze.goals[0] for maze in mazes]):
        assert len({(row > 6, column > 10) for row, column in ends}) == 4


# Seeds and codes name mazes for ever. If one of these fails, the change is wrong, not the digest.
@pytest.mark.parametrize(
    ("level", "digest"),
    [
        ("easy", "949cd9343ac8c590"),
        ("normal", "1977d2715f033b55"),
        ("hard", "ef9d7c1d06b82154"),
        ("expert", "d6893155bf416bb9"),
    ],
)
def test_golden_mazes(level, digest):
    mazes = [Recipe(level, seed, 2).build() for seed in (0, 1, 2, 2**64 - 1)]
    assert sha256("".join(map(str, mazes)).encode()).hexdigest()[:16] == digest
