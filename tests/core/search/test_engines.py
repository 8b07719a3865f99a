"""The search gives the same in one go or in batches, as written or compiled."""

import importlib.util
import os

import pytest
from hypothesis import given

from game.core.generate.edition1.generators import GENERATORS, Plan
from game.core.generate.recipe import Recipe
from game.core.messages import Stage
from game.core.search import grid_search, solving
from game.core.search.guide import Guide
from tests.support import random_mazes


def results(maze, engine):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(grid_search, "engine_for", lambda tiles: engine)
        patch.setattr(solving, "SMALL_MAZE", 0)
        table = grid_search.DistanceTable(maze, maze.goals).compact()
        distances = [table[row, column] for row in range(maze.height) for column in range(maze.width)]
        return solving.solve(maze), Guide(maze).route, distances


@given(random_mazes())
def test_batches_change_nothing(maze):
    assert results(maze, grid_search.PLAIN._replace(batch_size=1)) == results(maze, grid_search.PLAIN)


@pytest.mark.skipif(
    not importlib.util.find_spec("numba") and not os.environ.get("MEIRO_TEST_FAST"),
    reason="needs the fast extra",
)
@given(random_mazes())
def test_the_compiled_search_gives_the_same(maze):
    compiled = grid_search.compiled()
    assert (
        results(maze, compiled)
        == results(maze, compiled._replace(batch_size=2))
        == results(maze, grid_search.PLAIN)
    )


def test_numba_is_only_imported_for_a_giant_maze():
    grid_search.compiled.cache_clear()
    assert grid_search.engine_for(2001 * 2001) is grid_search.PLAIN
    assert grid_search.compiled.cache_info().misses == 0
    assert (grid_search.engine_for(4001 * 4001) is grid_search.PLAIN) == (
        not importlib.util.find_spec("numba")
    )


@pytest.mark.parametrize("method", GENERATORS)
def test_long_work_reports_progress_and_can_be_stopped(method):
    recipe, heard = Recipe.of(Plan(521, 521, method), 1), []

    def stop_at_second(stage, share):
        heard.append((stage, share))
        if len(heard) == 2:
            raise InterruptedError

    with pytest.raises(InterruptedError):
        recipe.build(stop_at_second)
    (stage, earlier), (_, later) = heard
    assert stage is Stage.BUILDING
    assert 0 <= earlier <= later <= 1
