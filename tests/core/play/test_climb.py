from itertools import accumulate

import pytest

from game.core.generate.edition2.puzzles.plan import PuzzlePlan
from game.core.play.climb import LADDER, TOP, Outcome, Standing, new_tile_on, standings
from game.core.tiles import KINDS

PAR, MISS = Outcome.PAR, Outcome.MISS


def test_par_moves_up_a_streak_faster_and_all_else_down():
    outcomes = [PAR, PAR, PAR, MISS, PAR, Outcome.HELP, Outcome.SKIP]
    found = accumulate(outcomes, Standing.after, initial=Standing(15, 15))
    assert [(each.rung, each.best) for each in found][1:] == [
        (16, 16),
        (17, 17),
        (19, 19),
        (18, 19),
        (19, 19),
        (18, 19),
        (17, 19),
    ]


def test_the_ladder_has_a_bottom_and_a_top():
    assert (standings([MISS] * 3)[-1].rung, standings([PAR] * 40)[-1]) == (1, Standing(TOP, TOP, 40))
    assert TOP >= 30


@pytest.mark.parametrize("pars_before_a_miss", range(8))
def test_every_tile_is_met_alone_at_grade_1_before_anything_harder_even_on_a_streak(pars_before_a_miss):
    # A streak lands on every other rung, and the miss decides which ones.
    met = set()
    for standing in standings([PAR] * pars_before_a_miss + [MISS] + [PAR] * 30):
        if tile := new_tile_on(standing.rung):
            met.add(tile)
        for plan in (kind for kind in LADDER[standing.rung - 1] if isinstance(kind, PuzzlePlan)):
            assert plan.kind in met or (plan.kind == "mixed" and len(met) == len(KINDS))
    assert met == {kind.id for kind in KINDS}


def test_a_streak_jumps_over_a_tile_only_if_it_has_been_met():
    assert new_tile_on(5) == "ice"
    assert Standing(rung=4, best=4, streak=2).after(PAR).rung == 5
    assert Standing(rung=4, best=5, streak=2).after(PAR).rung == 6
