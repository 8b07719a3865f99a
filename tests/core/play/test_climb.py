from itertools import accumulate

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


def test_every_tile_is_met_alone_at_grade_1_before_anything_harder_even_on_a_streak():
    met = []
    for standing in standings([PAR] * 30):
        met += filter(None, [new_tile_on(standing.rung)])
        for plan in (kind for kind in LADDER[standing.rung - 1] if isinstance(kind, PuzzlePlan)):
            assert plan.kind in met or (plan.kind == "mixed" and len(met) == len(KINDS))
    assert sorted(met) == sorted(kind.id for kind in KINDS)
