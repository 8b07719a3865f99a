"""Help marks one run, and attempts are counted."""

import json

import pytest

from game.cli import main
from game.core.generate.recipe import Recipe
from game.core.run import Run
from game.play.campaign import puzzle_run, puzzles
from game.play.screens.menu import best_of_level
from game.storage.histories import HistoryStore
from game.storage.runs import RunStore
from tests.support import released_database, run_of
from tests.ui.pixels import tiles_with

LINE, AT_PAR, A_MISS = ".S...G", "RRRR", "LRRRRR"


def records(capsys, field):
    main(["records", "--json"])
    return [record[field] for record in json.loads(capsys.readouterr().out)][::-1]


def run_at_the_next_start(launch):
    game = launch()
    run = game.play(run_of(LINE))
    game.walk(AT_PAR)
    return run


HELP = {
    "hint": (1, lambda game: game.press("h")),
    "nudge": (2, lambda game: game.press("k")),
    "watch": (1, lambda game: game.press("b", "escape")),
    "editor": (1, lambda game: (game.press("e", "escape"), game.click("close"))),
    "file": (1, lambda game: (game.press("x"), game.click("solution", "choose"))),
}


@pytest.mark.parametrize("how", HELP)
def test_help_marks_its_run_alone(game, capsys, how):
    stars, take_help = HELP[how]
    game.play(run_of(LINE))
    take_help(game)
    game.walk(AT_PAR)
    game.press("r")
    game.walk(AT_PAR)
    assert records(capsys, "stars") == [stars, 3]
    assert records(capsys, "hinted" if stars == 1 else "checked") == [True, False]


@pytest.mark.parametrize("how", HELP)
def test_help_with_no_move_is_an_attempt_even_after_a_kill(launch, how):
    game = launch()
    game.play(run_of(LINE))
    HELP[how][1](game)
    run = run_at_the_next_start(launch)
    assert (run.stars, run.attempt, run.is_first_try_par) == (3, 2, False)
    assert game.app.runs.best(run.origin) is None


@pytest.mark.parametrize("keys", [["h"], ["v", "escape"], ["e"]])
def test_the_route_after_the_finish_costs_nothing(launch, capsys, keys):
    game = launch()
    game.play(run_of(LINE))
    game.walk(A_MISS)
    game.press(*keys)
    assert game.screen != "Dialog"
    assert (run_at_the_next_start(launch).stars, records(capsys, "hinted")) == (3, [False, False])


def test_the_review_of_an_earlier_run_is_a_hint_for_one_that_waits(game):
    game.play(run_of(LINE))
    game.walk(A_MISS)
    game.press("r", "right", "m")
    game.click("records", "replay 0")
    game.app.home()
    game.click("continue")
    assert (game.run.route, game.run.hinted) == ("R", True)


def test_a_run_that_comes_back_after_help_is_no_first_try(game):
    run = game.play(run_of(LINE, "R"))
    game.press("r", "h", "z")
    game.walk("RRR")
    assert (game.run, run.hinted, run.attempt) == (run, False, 3)


def test_a_hint_in_another_window_leaves_no_first_try(launch):
    first, second = launch(), launch()
    run = first.play(run_of(LINE, "R"))
    second.play(run_of(LINE))
    second.press("h")
    first.app.database.flush()  # as its thread does every second
    first.walk("RRR")
    assert (run.stars, run.is_first_try_par) == (3, False)


def test_a_miss_keeps_the_secret_until_asked_and_its_own_stars_after(game):
    game.app.change(reduced_motion=True)
    game.play(run_of(LINE))
    game.walk(A_MISS)
    assert not tiles_with(game, game.app.theme.route)
    game.press("h")
    assert tiles_with(game, game.app.theme.route)
    assert not game.app.runs.finished()[0].hinted


def test_attempts_count_restarts_and_retries_after_a_move(launch, capsys):
    game = launch()
    game.play(run_of(LINE))
    game.press("r", "r")
    game.walk(A_MISS)
    game.press("r", "right", "z", "r", "r")
    game.walk(AT_PAR)
    assert not game.run.is_first_try_par
    run_at_the_next_start(launch)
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


@pytest.mark.parametrize(("choice", "route"), [("Go back there", ""), ("Go on from here", "RR")])
def test_when_par_is_lost_a_nudge_offers_to_go_back_and_then_gives_the_idea(game, choice, route):
    run = game.play(run_of("a..S...A.G", "RR"))
    game.press("k")
    assert "2 moves ago" in game.scene.text
    game.click(choice)
    assert (run.route, run.nudged, game.scene.helping.ringed_tile) == (route, True, (0, 0))
    game.press("k")
    assert game.screen == "Play"


def test_records_count_the_mazes_that_were_given_up(game):
    for number, name in enumerate(list(puzzles())[:6]):
        run = game.play(puzzle_run(name))
        if number == 0:
            game.walk(run.guide.route)
        elif number == 1:  # It can still be finished at par.
            game.walk(run.guide.route[0])
        else:
            game.press("h" if number % 2 else "k")
        game.app.home()
    game.click("records")
    assert game.scene.summaries["puzzle"] == game.scene.summaries["all"] == ("", "20%")


def test_each_edition_has_its_own_best(game):
    for edition, seconds in ((1, 1), (2, 9)):
        run = game.play(Run.of(Recipe("easy", 1, edition)))
        game.wait(seconds, frame=1)
        game.walk(run.guide.route)
        assert game.scene.news == ""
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
        mazes = [Recipe(*named, edition=1).build() for named in [("easy", 1), ("normal", 2), ("classic", 5)]]
        assert [histories.attempts_on(maze) for maze in mazes] == [2, 1, 1]


def test_a_code_resumes_its_unfinished_run(game):
    run = game.play(Run.of(Recipe("easy", 1, 2)))
    game.wait(5, frame=1)
    game.walk(run.guide.route[0])
    game.press("m")
    game.click("code", *(f"digit {digit}" for digit in run.code.replace("-", "")), "open")
    assert (game.run.moves, game.run.seconds) == (1, 5)
