import math
from itertools import groupby

import numpy as np
import pytest

from game.core.generate.recipe import Puzzle, Recipe
from game.core.run import Origin, Run
from game.play.campaign import puzzle_run, puzzles
from tests.support import run_of
from tests.ui.pixels import matching, pixels_in, play, tile_pixels, tiles_with

GATED = puzzle_run("9-8-everything-at-once")


def solve(game, run, detour=""):
    game.play(run)
    game.walk(detour)
    game.walk("".join(made.move for made in run.guide.route_from(run.state)))


def states_until_rest(game):
    """Each state that the board shows, in order, and the seconds that this took."""
    states, began = [], game.app.now
    while game.scene.rest() == 0 and game.app.now - began < 30:
        game.app.tick(1 / 120)
        states.append(game.scene.board.walker.state)
    return [state for state, _ in groupby(states)], game.app.now - began


def test_at_par_one_route_is_drawn_and_it_is_the_one_that_was_walked(game):
    play(game, "S.. .#. ..G")
    game.walk("RRDD")
    game.wait(1, frame=0.5)
    assert tiles_with(game, game.app.theme.route) - {(0, 0), (2, 2)} == {(0, 1), (0, 2), (1, 2)}
    assert not tiles_with(game, game.app.theme.trail)


def test_the_finished_board_stays_until_a_replay_is_asked_for(game):
    solve(game, run := GATED.again())
    states, _ = states_until_rest(game)
    assert (states[-1], states.count(run.state)) == (run.state, 1)
    game.wait(10, frame=1)
    assert (game.scene.board.walker.state, game.scene.rest()) == (run.state, math.inf)
    game.press("p")
    states, seconds = states_until_rest(game)
    assert states == [run.rules.start, *(made.state for made in run.steps)]
    assert seconds < 12


def test_a_miss_in_a_puzzle_leads_with_the_success_and_has_nothing_red(game, written):
    game.app.change(reduced_motion=True)
    solve(game, run_of("a...S.A.G"), detour="RL")
    game.wait(1, frame=0.5)
    assert written().startswith("Solved! | 14 moves, par 12")
    assert "Can you do it in 12 moves?" in written()
    assert not tiles_with(game, game.app.theme.doubled)
    game.press("v", "shift+right", "shift+right")
    game.wait(1, frame=0.5)
    assert not tiles_with(game, game.app.theme.doubled)


@pytest.mark.parametrize("detour", ["", "LR"])
@pytest.mark.parametrize("level", ["easy", "file"])
def test_enter_leads_on_after_any_finish(game, level, detour):
    run = run_of(".S.G")
    run.origin = Origin(level)
    solve(game, run, detour)
    game.press("right", "b", "return")
    assert (game.screen, game.run.maze != run.maze) == ("Play", True)


def test_a_long_run_is_replayed_briskly(game):
    solve(game, run := run_of("S" + "." * 900 + "G"))
    states_until_rest(game)
    game.press("p")
    states, seconds = states_until_rest(game)
    assert (states[0] < run.steps[9].state, states[-1]) == (True, run.state)
    assert seconds < 7


def test_with_reduced_motion_the_result_is_a_still_of_the_end(game):
    play(game, "a.S.A.G")
    game.walk("LLRRRRRR")
    game.wait(0.1, frame=0.1)
    assert game.scene.rest() == math.inf
    assert not matching(tile_pixels(game, (0, 0)), game.app.theme.keys[0]).any()  # the key has been taken


def test_on_a_board_that_changes_the_shortest_route_gets_a_replay_of_its_own(game):
    solve(game, run := run_of("a.S.A.G"), detour="RL")
    states_until_rest(game)
    game.press("h")
    assert states_until_rest(game)[0] == [run.rules.start, *(made.state for made in run.nearest_shortest())]


def test_only_the_last_unsolved_puzzle_of_a_chapter_gets_the_fanfare(game, monkeypatch):
    game.app.change(reduced_motion=True)
    sounds, names = [], list(puzzles())[:8]
    monkeypatch.setattr(game.app.sounds, "play", sounds.append)
    for name in [*reversed(names), names[0]]:
        game.app.home()
        solve(game, puzzle_run(name))
        game.app.tick(0.1)
    assert [sound for sound in sounds if sound != "step"] == ["par"] * 7 + ["fanfare", "par"]


def test_the_celebration_grows_with_the_puzzle(game):
    confetti = []
    for run in (run_of("S.....G"), GATED.again(), Run.of(Recipe.of(Puzzle("ice", 5), 0))):
        game.app.home()
        solve(game, run)
        confetti.append(game.scene.celebration.pieces * game.scene.celebration.bursts)
    assert 0 < confetti[0] < confetti[1] < confetti[2]


@pytest.mark.parametrize(("detours", "stars"), [(0, 3), (1, 2), (2, 1)])
def test_as_many_stars_are_filled_as_were_earned(game, detours, stars):
    play(game, "S" + "." * 19 + "G")
    game.walk("RL" * detours + "R")
    game.press("z")  # so that there is no tag for a first try, which has the stars' colour
    game.walk("R" * 20)
    game.wait(1, frame=0.5)
    canvas = game.app.canvas
    half = canvas.surface.get_width() // 2
    corner = pixels_in(game, (0, 0, half, canvas.px(canvas.stage.top)))
    filled = matching(corner, game.app.theme.star).any(axis=0)
    assert np.count_nonzero(filled[1:] & ~filled[:-1]) == stars


def is_new_best(game, seconds, maze):
    run = run_of(maze)
    run.seconds = seconds
    game.app.home()
    game.play(run)
    game.walk("RR")
    return bool(game.scene.news)


def test_with_the_same_moves_only_a_quicker_run_than_an_earlier_one_is_a_new_best(game):
    news = [is_new_best(game, seconds, "S.G" + "." * tiles) for tiles, seconds in enumerate((5, 6, 5, 4))]
    assert news == [False, False, False, True]


def test_only_a_first_attempt_sets_a_best(game):
    assert [is_new_best(game, seconds, "S.G") for seconds in (50, 2)] == [False, False]
    assert game.app.runs.best(run_of("S.G").origin).seconds == 50


def test_puzzles_have_no_best_time(game):
    for seed, seconds in enumerate((50, 2)):
        run = Run.of(Recipe.of(Puzzle("ice", 1), seed))
        run.seconds = seconds
        game.app.home()
        solve(game, run)
    assert game.scene.news == ""
