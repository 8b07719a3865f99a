from contextlib import closing

import pytest

from game.core.generate.recipe import Puzzle, Recipe
from game.core.run import Run
from game.play.climb import ClimbStore, Outcome, climb_origin
from game.storage.database import Database
from tests.storage.support import locked


@pytest.mark.parametrize("repeats", [0, 1])
def test_a_maze_can_be_dealt_again_even_if_the_writes_are_repeated(tmp_path, monkeypatch, repeats):
    recipe = Recipe.of(Puzzle("chaser", 1), 0)
    run = Run(climb_origin(3, recipe), Run.of(recipe).guide)
    with closing(Database(tmp_path / "meiro.db")) as database:
        climbs, write, written = ClimbStore(database), database.write, {}

        def record(key, *statements):
            written[key] = statements
            write(key, *statements)

        monkeypatch.setattr(database, "write", record)
        for outcome in (Outcome.MISS, Outcome.PAR):
            climbs.deal(run)
            climbs.settle(run, outcome)
        climbs.deal(run)
        for key, statements in [*written.items()] * repeats:
            write(key, *statements)
        assert (climbs.outcomes(), climbs.is_at_stake(run)) == ([Outcome.MISS, Outcome.PAR], True)
        assert (len(written), len(climbs.kinds_dealt())) == (5, 3)


def climb_run(seed):
    recipe = Recipe.of(Puzzle("chaser", 1), seed)
    return Run(climb_origin(3, recipe), Run.of(recipe).guide)


def test_a_maze_that_was_settled_during_a_lock_counts_though_another_window_has_dealt(opened, impatient):
    (database, _), (other, _) = opened(), opened()
    climbs = ClimbStore(database)
    with locked():
        climbs.deal(climb_run(0))
        climbs.settle(climb_run(0), Outcome.PAR)
    ClimbStore(other).deal(climb_run(1))
    assert database.flush()
    assert (climbs.outcomes(), climbs.is_at_stake(climb_run(1))) == ([Outcome.PAR], True)
