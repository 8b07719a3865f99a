import numpy as np
import pytest

from tests.support import run_of
from tests.ui.pixels import matching, pixels_in, play, tiles_with


def test_at_par_the_shortest_route_shown_is_the_one_that_was_walked(game):
    play(game, "S.. .#. ..G")
    game.walk("RRDD")
    game.wait(1, frame=0.5)
    for colour in (game.app.theme.route, game.app.theme.trail):
        assert tiles_with(game, colour) - {(0, 0), (2, 2)} == {(0, 1), (0, 2), (1, 2)}


@pytest.mark.parametrize(("detours", "stars"), [(0, 3), (1, 2), (2, 1)])
def test_as_many_stars_are_filled_as_were_earned(game, detours, stars):
    play(game, "S" + "." * 19 + "G")
    game.walk("RL" * detours + "R" * 20)
    game.wait(1, frame=0.5)
    canvas = game.app.canvas
    half = canvas.surface.get_width() // 2
    corner = pixels_in(game, (half, 0, half, canvas.px(canvas.stage.top)))
    filled = matching(corner, game.app.theme.star).any(axis=0)
    assert np.count_nonzero(filled[1:] & ~filled[:-1]) == stars


def is_new_best(game, seconds, maze):
    run = run_of(maze)
    run.seconds = seconds
    game.app.home()
    game.play(run)
    game.walk("RR")
    return bool(game.scene.news)


def test_with_the_same_moves_only_a_quicker_run_is_a_new_best(game):
    news = [is_new_best(game, seconds, "S.G" + "." * tiles) for tiles, seconds in enumerate((5, 6, 5, 4))]
    assert news == [True, False, False, True]


def test_only_a_first_attempt_sets_a_best(game):
    assert [is_new_best(game, seconds, "S.G") for seconds in (50, 2)] == [True, False]
    assert game.app.runs.best(run_of("S.G").origin).seconds == 50
