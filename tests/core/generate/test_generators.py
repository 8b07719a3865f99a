from hashlib import sha256

import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.core.generate.edition1.generators import GENERATORS, Plan
from game.core.generate.recipe import Recipe
from game.core.messages import MeiroError
from tests.support import graph_of

sides = st.integers(2, 12).map(lambda cells: 2 * cells + 1)
seeds = st.integers(0, 2**64 - 1)


def dead_ends(maze):
    return sum(degree == 1 for _, degree in graph_of(maze).degree)


@pytest.mark.parametrize("method", GENERATORS)
@given(sides, sides, seeds)
def test_without_loops_a_maze_is_perfect(method, width, height, seed):
    maze = Recipe.of(Plan(width, height, method), seed).build()
    graph = graph_of(maze)
    assert nx.is_tree(graph)
    assert len(graph) == 2 * (width // 2) * (height // 2) - 1
    assert (maze.width, maze.height, maze.start, maze.goals) == (
        width,
        height,
        (1, 1),
        ((height - 2, width - 2),),
    )
    assert all(0 < row < height - 1 and 0 < column < width - 1 for row, column in graph)


@pytest.mark.parametrize("seed", range(8))
def test_wall_extending_seals_off_no_floor_when_it_backs_up(seed):
    assert nx.is_tree(graph_of(Recipe.of(Plan(101, 101, "wall-extending"), seed).build()))


@pytest.mark.parametrize("method", GENERATORS)
def test_no_generator_runs_out_of_stack(method):
    assert nx.is_tree(graph_of(Recipe.of(Plan(2501, 5, method), 1).build()))


@given(st.sampled_from(list(GENERATORS)), sides, sides, st.integers(0, 100), seeds)
def test_loops_open_that_share_of_the_dead_ends(method, width, height, percent, seed):
    before = dead_ends(Recipe.of(Plan(width, height, method), seed).build())
    after = dead_ends(Recipe.of(Plan(width, height, method, percent / 100), seed).build())
    # One opening can join two dead ends.
    assert before - after - round(percent / 100 * before) in (0, 1)


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ((10, 11), "even"),
        ((11, 10), "even"),
        ((3, 11), "too small"),
        ((8193, 11), "too large"),
        ((11, 11, "maze"), "unknown method"),
        ((11, 11, "prim", 1.01), "0 to 1"),
        ((11, 11, "prim", float("nan")), "0 to 1"),
    ],
)
def test_bad_settings_are_named(settings, cause):
    with pytest.raises(MeiroError, match=cause):
        Plan(*settings)


# Seeds and codes name mazes for ever. If one of these fails, the change is wrong, not the digest.
GOLDEN = {
    "wall-extending": "da377a6bd972deb2",
    "digging": "57bdf0952dccb668",
    "stick-knocking": "44ac0c5dbe42f766",
    "backtracker": "5a425a20143da3a5",
    "kruskal": "10a01328dde6a420",
    "prim": "673d09e1ae8337cd",
    "wilson": "8494d5f5eda81ace",
    "easy": "8f36be406cefb869",
    "normal": "196016830afdeb22",
    "hard": "19fdbdec3fdc8760",
    "expert": "2a4de8d7bd63b1cf",
    "classic": "44537d52f2b753be",
}


def digest(name):
    kinds = [Plan(25, 15, name), Plan(15, 25, name, 0.35)] if name in GENERATORS else [name]
    mazes = [
        Recipe.of(kind, seed, edition=1).build() for kind in kinds for seed in (0, 1, 2, 3, 4, 2**64 - 1)
    ]
    return sha256("\n\n".join(map(str, mazes)).encode()).hexdigest()[:16]


@pytest.mark.parametrize("name", GOLDEN)
def test_golden_mazes(name):
    assert digest(name) == GOLDEN[name]
