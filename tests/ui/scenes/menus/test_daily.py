from datetime import date, datetime, timedelta
from types import SimpleNamespace

import pytest

from game.core import codes
from game.core.play.daily import daily_origin, daily_recipe, daily_run
from game.formats.opening import open_pasted
from game.i18n.phrases import kind_name, share_text
from game.storage import runs
from game.ui import entry_points
from game.ui.scenes.menus import calendar, main_menu
from game.ui.scenes.play import active_run
from tests.support import released_database

MONDAY = date(2030, 1, 7)


@pytest.fixture
def clock(monkeypatch):
    """Its `day` is the date that the game sees."""
    clock = SimpleNamespace(day=MONDAY)

    class Date(date):
        @classmethod
        def today(cls):
            return clock.day

    for module in (calendar, main_menu, active_run):
        monkeypatch.setattr(module, "date", Date)
    monkeypatch.setattr(runs.time, "time", lambda: datetime(*clock.day.timetuple()[:3], 12).timestamp())
    return clock


def test_the_week_begins_gently_and_ends_hard_and_tuesdays_take_turns():
    plans = [daily_recipe(MONDAY + timedelta(days)).kind for days in range(14)]
    names = [f"{plan.kind} {plan.grade}" for plan in plans]
    from_wednesday = ["ice 3", "mud 4", "switches 4", "chaser 4", "mixed 5"]
    assert names == ["keys 2", "portals 3", *from_wednesday, "keys 2", "one-ways 3", *from_wednesday]


def test_the_shared_result_tells_the_day_the_kind_the_attempts_and_the_time(game):
    run = game.play(daily_run(MONDAY))
    game.walk(run.guide.route[0])
    game.press("r")
    game.wait(65, frame=5)
    game.walk(run.guide.route)
    assert share_text(game.run).split("\n") == [
        "Meiro · Daily 2030-01-07 · Mon · Keys and doors, grade 2 · ★★★",
        f"{run.par} moves, par {run.par}. Perfect! · 1:05 · attempt 2",
        "Code: 282K-BGAB-3Y",
    ]
    assert codes.decode(codes.find(share_text(game.run))).build() == run.maze


def test_a_daily_begun_before_midnight_counts_for_its_day(launch, clock):
    first = launch()
    first.click("daily", MONDAY.isoformat())
    first.walk(first.run.guide.route[0])
    first.press("m")
    clock.day += timedelta(1)
    game = launch()
    game.press("return", "r")
    game.walk(game.run.guide.route)
    assert calendar.streak_text(game.app.runs) == "1-day streak"


def test_a_past_day_begun_later_makes_no_streak(game, clock):
    clock.day += timedelta(1)
    game.walk(game.play(daily_run(MONDAY)).guide.route)
    assert calendar.streak_text(game.app.runs) == "No streak yet"


def test_the_menus_card_turns_over_at_midnight(launch, clock):
    game = launch()
    game.scene.focus = "daily"
    monday = game.status()
    assert game.app.rest() > 60
    clock.day += timedelta(6)
    assert game.app.rest() == 0
    game.send()
    assert (game.status() != monday, game.app.rest() > 60) == (True, True)
    assert game.status().endswith(kind_name(daily_recipe(clock.day, 3).shown_kind))


def test_days_played_in_the_first_release_keep_their_maze_and_their_streak(launch, clock):
    clock.day = date(2026, 12, 26)
    with released_database("database.sql"):
        game = launch()
    game.click("daily", "2026-12-26")
    assert (game.run.maze, game.run.moves) == (daily_run(clock.day, 1).maze, 30)
    game.walk(game.run.guide.route[30:])
    assert calendar.streak_text(game.app.runs) == "3-day streak"


def test_a_day_begun_in_the_second_release_keeps_its_maze_and_the_streak_goes_on_in_the_library(
    launch, clock
):
    clock.day = date(2027, 1, 5)
    with released_database("database.sql", "release2"):
        game = launch("en")
    game.scene.focus = "daily"
    assert game.status().endswith(kind_name(daily_recipe(clock.day, 2).kind))
    game.click("daily", "2027-01-05")
    assert (game.run.code, game.run.moves) == ("293K-AK0S-WH", 11)
    game.press("r")
    game.walk(game.run.guide.route)
    clock.day += timedelta(1)
    game = launch("en")
    game.click("daily", "2027-01-06")
    assert game.run.maze == daily_recipe(clock.day, 3).build()
    game.walk(game.run.guide.route)
    assert calendar.streak_text(game.app.runs) == "3-day streak"


def test_a_day_keeps_its_maze_when_its_only_run_is_given_up(game):
    game.walk(game.play(daily_run(MONDAY, 2)).guide.route[0])
    game.press("r", "m")
    assert (game.app.runs.unfinished(), game.app.runs.daily_edition(MONDAY)) == ([], 2)


@pytest.mark.parametrize("editions", [(2, 3), (3, 2), (3, 1)])
def test_a_friends_code_of_another_edition_does_not_change_the_days_maze(game, editions):
    for edition in editions:
        game.walk(game.play(daily_run(MONDAY, edition)).guide.route)
    assert game.app.runs.daily_edition(MONDAY) == editions[0]


@pytest.mark.parametrize(("begun_in", "edition", "steps"), [(None, 3, 0), (2, 2, 1), (3, 3, 1)])
def test_the_command_opens_what_the_menu_would(launch, monkeypatch, begun_in, edition, steps):
    if begun_in:
        first = launch()
        first.walk(first.play(daily_run(MONDAY, begun_in)).guide.route[0])
        first.press("m")
    game = launch()
    monkeypatch.setattr(entry_points, "launch", lambda language, begin: begin(game.app))
    entry_points.play_daily(MONDAY, None)
    assert (game.run.origin, len(game.run.steps)) == (daily_origin(MONDAY, edition), steps)


def test_a_pasted_result_is_that_days_maze():
    run = daily_run(date.today() - timedelta(3), 3)
    run.replay(run.guide.route)
    assert open_pasted(share_text(run), "").origin == run.origin
