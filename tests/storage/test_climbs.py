from game.core.generate.recipe import Puzzle, Recipe
from game.core.run import Run
from game.play.climb import ClimbStore, Outcome, climb_origin
from tests.storage.support import locked


def test_a_maze_can_be_dealt_again(opened):
    climbs, run = ClimbStore(opened()[0]), climb_run(0)
    for outcome in (Outcome.MISS, Outcome.PAR):
        climbs.deal(run)
        climbs.settle(run, outcome)
    climbs.deal(run)
    assert (climbs.outcomes(), climbs.is_at_stake(run)) == ([Outcome.MISS, Outcome.PAR], True)
    assert len(climbs.kinds_dealt()) == 3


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
