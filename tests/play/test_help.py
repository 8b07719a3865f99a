from itertools import pairwise

import pytest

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
        ("S..G", "", None),
        ("S... ##.# ##.G", "", ((0, 2), False)),
        ("S... ##.# ##.G", "RRD", None),
        (".S.G", "", ((0, 1), False)),
    ],
)
def test_a_nudge_marks_the_next_waypoint_or_else_the_next_fork(text, walked, marked):
    nudge = nudge_for(run_of(text, walked))
    if nudge:
        assert (nudge.step.tile if nudge.is_waypoint else nudge.step.origin, nudge.is_waypoint) == marked
    else:
        assert marked is None
