"""Help stays with the maze, and attempts are counted."""

import json

import pytest

from game.cli import main
from game.core.generate.recipe import Recipe
from game.core.run import Origin, Run
from game.play.screens.menu import best_of_level
from game.storage.histories import History, HistoryStore
from game.storage.runs import RunStore
from tests.support import released_database, run_of
from tests.ui.pixels import tiles_with

LINE, AT_PAR, A_MISS = ".S...G", "RRRR", "LRRRRR"


def records(capsys, field):
    main(["records", "--json"])
    return [record[field] for record in json.loads(capsys.readouterr().out)][::-1]


def stars_at_the_next_start(launch):
    game = launch()
    run = game.play(run_of(LINE))
    game.walk(AT_PAR)
    return run.stars


SHOWINGS = {
    "hint": lambda game: game.press("h"),
    "watch": lambda game: game.reveal("b"),
    "editor": lambda game: game.reveal("e"),
    "result": lambda game: (game.walk(A_MISS), game.press("h")),
    "review": lambda game: (game.walk(A_MISS), game.reveal("v")),
    "watch from the result": lambda game: (game.walk(A_MISS), game.reveal("b")),
    "editor from the result": lambda game: (game.walk(A_MISS), game.reveal("e")),
    "replay": lambda game: (
        game.walk(A_MISS),
        game.press("m"),
        game.click("records", "replay 0", "Show me"),
    ),
    "file": lambda game: (game.press("x"), game.click("solution", "Show me", "choose")),
}


@pytest.mark.parametrize("how", SHOWINGS)
def test_a_route_that_was_shown_stays_with_the_maze_even_after_a_kill(launch, how):
    game = launch()
    game.play(run_of(LINE))
    SHOWINGS[how](game)
    assert stars_at_the_next_start(launch) == 1


@pytest.mark.parametrize("route", ["", A_MISS])
@pytest.mark.parametrize("key", "eb")
def test_a_stray_key_asks_first_and_enter_declines(launch, key, route):
    game = launch()
    game.play(run_of(LINE))
    game.walk(route)
    game.press(key)
    assert game.screen == "Dialog"
    game.press("return")
    assert stars_at_the_next_start(launch) == 3


def test_retry_after_a_hint_earns_no_clean_stars(game):
    game.play(run_of(LINE))
    game.press("h")
    game.walk(AT_PAR)
    game.press("r")
    game.walk(AT_PAR)
    assert [record.stars for record in game.app.runs.finished()] == [1, 1]


def test_a_run_that_was_put_aside_is_hinted_when_it_comes_back(game):
    run = game.play(run_of(LINE, "R"))
    game.press("r", "h", "z")
    assert (game.run, run.hinted) == (run, True)


def test_a_hint_in_another_window_counts(launch):
    first, second = launch(), launch()
    run = first.play(run_of(LINE, "R"))
    second.play(run_of(LINE))
    second.press("h")
    first.app.database.flush()  # as its thread does every second
    first.walk("RRR")
    assert run.stars == 1


def test_a_miss_keeps_the_secret_until_asked_and_its_own_stars_after(game):
    game.app.change(reduced_motion=True)
    game.play(run_of(LINE))
    game.walk(A_MISS)
    assert (list(game.widgets())[:2], game.scene.focus) == (["RESTART", "HINT"], "RESTART")
    assert not tiles_with(game, game.app.theme.route)
    game.press("h")
    assert tiles_with(game, game.app.theme.route)
    assert not game.app.runs.finished()[0].hinted


def test_after_par_unaided_the_route_spoils_nothing(launch):
    game = launch()
    game.play(run_of(LINE))
    game.walk(AT_PAR)
    game.press("v")
    assert game.screen == "Review"
    assert stars_at_the_next_start(launch) == 3


def test_attempts_count_restarts_and_retries_after_a_move(launch, capsys):
    game = launch()
    game.play(run_of(LINE))
    game.press("r", "r")
    game.walk(A_MISS)
    game.press("r", "right", "z", "r", "r")
    game.walk(AT_PAR)
    assert not game.run.is_first_try_par
    stars_at_the_next_start(launch)
    assert records(capsys, "attempt") == [1, 3, 4]


def test_par_at_the_first_attempt_has_its_mark(game, capsys):
    game.play(run_of(LINE))
    game.walk(AT_PAR)
    main(["records"])
    assert "par at the first try" in capsys.readouterr().out


def test_a_restart_keeps_the_clock(game):
    game.play(run_of(LINE, "R"))
    game.wait(5, frame=1)
    game.press("r")
    game.wait(2, frame=1)
    assert game.run.seconds == 7
    game.press("z")
    assert (game.run.route, game.run.seconds) == ("R", 7)


def test_a_restarted_test_play_sets_no_record(game):
    game.click("file", "blank")
    game.press("t", "right", "r")
    game.walk("R" * 18 + "D" * 10)
    game.press("r")
    game.walk("R" * 18 + "D" * 10)
    assert (game.screen, game.app.runs.finished()) == ("Result", [])


def test_a_nudge_says_when_par_is_lost_goes_back_and_allows_two_stars(launch):
    game = launch()
    run = game.play(run_of(LINE, "RR"))
    game.press("k")
    assert game.screen == "Play"
    game.walk("LLR")
    game.press("k")
    assert "3 moves ago" in game.scene.text
    game.press("return")
    assert (run.route, run.hinted, run.nudged) == ("RR", False, True)
    game.press("m")
    assert stars_at_the_next_start(launch) == 2
    assert game.app.runs.best(Origin("easy")) is None


def test_each_edition_has_its_own_best(game):
    for edition, seconds in ((1, 1), (2, 9)):
        run = game.play(Run.of(Recipe("easy", 1, edition)))
        game.wait(seconds, frame=1)
        game.walk(run.guide.route)
        assert game.scene.news == "New best!"
        game.press("m")
    assert best_of_level(game.app.runs, "easy").seconds == 9
    game.click("records")
    assert {"easy", "easy old"} <= set(game.widgets())


def test_the_daily_card_resumes_todays_maze(game):
    game.click("daily")
    game.walk(route := game.run.guide.route[:1])
    game.press("m")
    game.click("daily")
    assert (game.run.route, game.run.origin.edition) == (route, 3)


def test_released_records_get_their_attempts_and_mazes_their_history():
    with released_database("database.sql") as database:
        store, histories = RunStore(database), HistoryStore(database)
        easy = sorted(store.of_level("easy"), key=lambda record: record.saved_at)
        assert [(record.attempt, record.origin.edition) for record in easy] == [(1, 1), (2, 1)]
        (hinted,) = (
            record.saved_at.date()
            for record in store.finished() + store.unfinished()
            if record.hinted and record.origin.level == "normal"
        )
        assert histories.of(Recipe("easy", 1, edition=1).build()) == History(2, solved_unaided=True)
        assert histories.of(Recipe("normal", 2, edition=1).build()) == History(
            1, hinted_on=hinted.toordinal()
        )
        assert histories.of(Recipe("classic", 5, edition=1).build()) == History(1)


def test_practice_after_the_review_gets_one_star(game):
    game.play(run_of(LINE))
    game.walk(A_MISS)
    game.reveal("v")
    game.press("z")
    game.walk(AT_PAR)
    assert (game.run.over, game.run.stars) == (0, 1)


def test_a_code_resumes_its_unfinished_run(game):
    run = game.play(Run.of(Recipe("easy", 1, 2)))
    game.wait(5, frame=1)
    game.walk(run.guide.route[0])
    game.press("m")
    game.click("code", *(f"digit {digit}" for digit in run.code.replace("-", "")), "open")
    assert (game.run.moves, game.run.seconds) == (1, 5)
