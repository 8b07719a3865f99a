from itertools import pairwise

import pytest

from game.core.generate.library import LIBRARY_KINDS
from game.core.generate.recipe import Puzzle, Recipe
from game.core.run import Run
from game.play.campaign import puzzle_run, puzzles
from game.play.help import first_stretch, nudge_for
from tests.support import run_of


def stretches(run):
    while not run.finished:
        steps = first_stretch(run.rules, run.state, run.guide.route_from(run.state))
        yield steps
        run.walk("".join(made.move for made in steps))


@pytest.mark.parametrize(
    ("text", "routes"),
    [
        ("S..G", ["RRR"]),
        ("S.aA.G", ["RR", "RRR"]),
        ("a.SAG", ["LL", "RRRR"]),
        ("S.$..O.G", ["RRRR", "RRR"]),
        ("S1#1.G", ["RRR"]),
    ],
)
def test_a_stretch_ends_where_the_board_changes(text, routes):
    assert ["".join(made.move for made in steps) for steps in stretches(run_of(text))] == routes


def test_no_stretch_of_the_campaign_crosses_itself_and_together_they_make_par():
    for name in puzzles():
        run = puzzle_run(name)
        for steps in stretches(run):
            tiles = [there for made in steps for _, there in pairwise(made.path)]
            assert len({steps[0].origin, *tiles}) == 1 + len(tiles), name
        assert run.moves == run.par


@pytest.mark.parametrize(
    ("text", "walked", "marked"),
    [
        ("a.SAG", "", ((0, 0), True)),
        ("a.SAG", "LLR", None),
        ("b.A.S.a.B.G", "", ((0, 0), True)),  # not the first errand, but the last
        ("S.$..O..G", "", ((0, 4), True)),
        ("S$G.", "", ((0, 1), True)),  # The last push ends on G, which is no news.
        ("S..G", "", None),
        ("S... ##.# ##.G", "", ((0, 2), False)),
        ("S... ##.# ##.G", "RRD", None),
        (".S.G", "", ((0, 1), False)),
    ],
)
def test_a_nudge_marks_the_last_decisive_position_or_else_the_next_fork(text, walked, marked):
    nudge = nudge_for(run_of(text, walked))
    if nudge:
        assert (nudge.step.tile if nudge.is_position else nudge.step.origin, nudge.is_position) == marked
    else:
        assert marked is None


@pytest.mark.parametrize("kind", LIBRARY_KINDS)
def test_further_nudges_come_about_half_as_far_down_to_one_step(kind):
    for seed in range(3):
        run = Run.of(Recipe.of(Puzzle(kind, 4), seed))
        nudge = nudge_for(run)
        assert run.par / 3 < len(nudge.way) < run.par
        while (steps := len(nudge.way)) > 1:
            nudge = nudge_for(run, nudge)
            assert steps / 3 <= len(nudge.way) <= steps * 2 / 3
            assert nudge.moves_from(run) == sum(made.cost for made in nudge.way)


def test_after_the_first_nudge_the_cat_can_be_ignored():
    for seed in range(5):
        run = Run.of(Recipe.of(Puzzle("chaser", 4), seed))
        step = nudge_for(run).step
        without_cat = run_of(str(run.maze).replace("M", ".")).guide
        assert run.guide.moves_left(step.state) == without_cat.moves_left(run.rules.without_cat(step.state))
