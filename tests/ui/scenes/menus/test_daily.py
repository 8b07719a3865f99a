from datetime import date, datetime, timedelta
from types import SimpleNamespace

import pytest

from game.core import codes
from game.core.play.daily import daily_recipe, daily_run
from game.i18n.phrases import share_text
from game.storage import runs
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
    assert ("Keys" in game.status(), game.app.rest() > 60) == (True, True)
    clock.day += timedelta(2)
    assert game.app.rest() == 0
    game.send()
    assert ("Ice" in game.status(), game.app.rest() > 60) == (True, True)


def test_days_played_in_the_first_release_keep_their_maze_and_their_streak(launch, clock):
    clock.day = date(2026, 12, 26)
    with released_database("database.sql"):
        game = launch()
    game.click("daily", "2026-12-26")
    assert (game.run.maze, game.run.moves) == (daily_run(clock.day, 1).maze, 30)
    game.walk(game.run.guide.route[30:])
    assert calendar.streak_text(game.app.runs) == "3-day streak"
