import math
from itertools import groupby

import numpy as np
import pytest

from game.core.generate.recipe import Puzzle, Recipe
from game.core.run import Run
from game.play.campaign import puzzle_run, puzzles
from game.ui.canvas import Canvas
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


def test_the_run_is_replayed_from_its_start_and_then_the_screen_rests(game):
    solve(game, run := GATED.again())
    states, seconds = states_until_rest(game)
    assert states[-len(run.steps) - 1 :] == [run.rules.start, *(made.state for made in run.steps)]
    assert seconds < 12


def test_a_long_run_is_replayed_briskly(game):
    solve(game, run := run_of("S" + "." * 900 + "G"))
    states, seconds = states_until_rest(game)
    assert states[-1] == run.state
    assert states != sorted(states)  # it went back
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
    assert game.app.histories.of(run.maze).is_hinted


@pytest.mark.parametrize("practice", [False, True])
def test_a_route_that_was_just_walked_is_no_hint(game, practice):
    run = run_of("S..G")
    run.practice = practice
    solve(game, run)
    states_until_rest(game)
    assert not game.app.histories.of(run.maze).hinted_on


@pytest.mark.parametrize(("key", "limit"), [("h", "one star"), ("k", "two stars")])
def test_the_result_says_how_help_limited_the_stars(game, monkeypatch, key, limit):
    play(game, "S.. .#. ..G")
    game.press(key)
    game.walk("RRDD")
    texts = []
    monkeypatch.setattr(Canvas, "place_text", lambda canvas, text, *rest: texts.append(text))
    game.send()
    assert f"{limit} at most until tomorrow" in texts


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
