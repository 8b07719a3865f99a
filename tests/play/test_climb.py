from itertools import accumulate, pairwise

import pytest

from game.core.generate.recipe import LIBRARY_EDITION, Puzzle, edition_for
from game.core.tiles import KINDS
from game.play.climb import FIRST_MEETINGS, LADDER, TOP, Outcome, Standing, next_kind, standings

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
    met, dealt = set(), []
    for standing in standings([PAR] * pars_before_a_miss + [MISS] + [PAR] * 30):
        plan = next_kind(standing.rung, dealt)
        dealt.append(plan)
        assert plan in LADDER[standing.rung - 1]
        if isinstance(plan, str):
            continue
        if plan.kind == "mixed":
            assert met == {kind.id for kind in KINDS}
        elif plan.kind not in met:
            assert (plan.grade, FIRST_MEETINGS[standing.rung]) == (1, plan.kind)
            met.add(plan.kind)
    assert len(met) == len(KINDS)


def test_ideas_come_early_and_counting_never_lasts_three_rungs():
    assert Puzzle("chaser", 1) in [kinds[0] for kinds in LADDER[:5]]
    assert Puzzle("crates", 1) in [kinds[0] for kinds in LADDER[:8]]
    has_only_ideas = [all(edition_for(kind) == LIBRARY_EDITION for kind in kinds) for kinds in LADDER]
    assert all(any(has_only_ideas[at : at + 3]) for at in range(TOP - 2))


def test_once_every_tile_is_met_the_grades_rise_by_halves():
    rungs = [[kind.grade for kind in kinds if not isinstance(kind, str)] for kinds in LADDER[14:]]
    means = [sum(grades) / len(grades) for grades in rungs]
    assert (means[0], means[-1]) == (2, 5)
    assert all(0 <= upper - lower <= 0.5 for lower, upper in pairwise(means))


def test_the_kinds_of_a_rung_take_turns():
    dealt = []
    for _ in range(3):
        dealt.append(next_kind(21, dealt))
    assert dealt == [Puzzle("mixed", 3), Puzzle("crates", 3), Puzzle("mixed", 3)]


# The second release's own code gave these. A letter is the first of an outcome.
@pytest.mark.parametrize(
    ("history", "rungs", "best", "streak"),
    [
        ("pppppppppppppppppppppp", "2 3 5 7 9 11 13 15 17 19 21 23 25 27 29 31 32 32 32 32 32 32", 32, 22),
        ("pppmppppppppp", "2 3 5 4 5 6 7 9 11 13 15 17 19", 19, 9),
        ("ppppphsppppppppmppp", "2 3 5 7 9 8 7 8 9 11 13 15 17 19 21 20 21 22 24", 24, 3),
        ("ppppppppmmmmmppppppppp", "2 3 5 7 9 11 13 15 14 13 12 11 10 11 12 14 16 18 20 22 24 26", 26, 9),
        ("mppsppppmhp", "1 2 3 2 3 4 5 7 6 5 6", 7, 1),
    ],
)
def test_a_stored_history_leads_where_it_did_in_the_second_release(history, rungs, best, streak):
    outcomes = {outcome.value[0]: outcome for outcome in Outcome}
    found = standings([outcomes[letter] for letter in history])
    assert " ".join(str(each.rung) for each in found[1:]) == rungs
    assert (found[-1].best, found[-1].streak) == (best, streak)


def test_a_streak_jumps_over_a_tile_only_if_it_has_been_met():
    assert Standing(rung=4, best=4, streak=2).after(PAR).rung == 5
    assert Standing(rung=4, best=5, streak=2).after(PAR).rung == 6


def test_from_rung_18_up_there_is_no_pure_ice_or_switches():
    kinds = {kind.kind for rung in LADDER[17:] for kind in rung if isinstance(kind, Puzzle)}
    assert kinds == {"chaser", "crates", "mixed"}
