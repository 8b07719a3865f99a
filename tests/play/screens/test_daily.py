from datetime import date, datetime, timedelta
from types import SimpleNamespace

import pytest

from game import destinations
from game.core.generate.recipe import daily_recipe
from game.core.run import daily_origin, daily_run
from game.core.tiles import kinds_among
from game.formats.opening import open_pasted
from game.i18n.phrases import kind_name
from game.play.daily import daily_streak
from game.play.screens import active_run, daily, menu, modes
from game.play.screens.daily import PANEL_WIDTH, tiles_of_day
from game.storage import runs
from game.ui import clipboard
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

    for module in (active_run, daily, menu, modes):
        monkeypatch.setattr(module, "date", Date)
    monkeypatch.setattr(runs.time, "time", lambda: datetime(*clock.day.timetuple()[:3], 12).timestamp())
    return clock


def test_the_week_begins_gently_and_ends_hard_and_tuesdays_take_turns():
    plans = [daily_recipe(MONDAY + timedelta(days), 2).kind for days in range(14)]
    names = [f"{plan.kind} {plan.grade}" for plan in plans]
    from_wednesday = ["ice 3", "mud 4", "switches 4", "chaser 4", "mixed 5"]
    assert names == ["keys 2", "portals 3", *from_wednesday, "keys 2", "one-ways 3", *from_wednesday]


@pytest.fixture
def copied(monkeypatch):
    texts = []
    monkeypatch.setattr(clipboard, "copy", lambda text: texts.append(text) or True)
    return texts


def finish(game, day):
    game.walk(game.play(daily_run(day, 3)).guide.route)


def finish_days(game, clock, count):
    for later in range(count):
        clock.day = MONDAY + timedelta(later)
        finish(game, clock.day)


def test_the_card_opens_todays_maze_and_the_calendar_once_that_is_done(clock, game):
    game.click("daily")
    assert game.run.origin == daily_origin(MONDAY, 3)
    game.walk(game.run.guide.route)
    panel = game.scene.panel
    assert (panel.streak, panel.week, panel.next_day) == (1, [3, 0, 0, 0, 0, 0, 0], MONDAY + timedelta(1))
    game.press("return")
    assert game.screen == "Calendar"
    game.press("escape", "return")
    assert (game.screen, game.scene.focus) == ("Calendar", MONDAY.isoformat())


def test_the_panel_does_not_cover_the_board(game):
    finish(game, MONDAY)
    canvas = game.app.canvas
    assert game.scene.board.camera.view.right <= canvas.px(canvas.area.width - PANEL_WIDTH)


def test_the_calendar_is_behind_an_unfinished_maze_which_is_kept(clock, game):
    game.click("daily")
    game.walk(game.run.guide.route[0])
    game.press("n")
    assert game.screen == "Calendar"
    game.press("return")
    assert len(game.run.steps) == 1


def test_a_past_day_leads_back_to_the_calendar_and_points_to_today(clock, game):
    finish(game, MONDAY - timedelta(40))
    assert game.scene.panel.next_day == MONDAY
    game.press("return")
    assert (game.screen, game.scene.focus) == ("Calendar", "2029-11-28")


def test_the_copied_result_has_stars_attempts_and_the_week_and_opens_the_maze(clock, game, copied):
    game.play(daily_run(MONDAY, 3))
    game.press("h")
    game.walk(game.run.guide.route)
    game.press("c")
    clock.day += timedelta(1)
    run = game.play(daily_run(clock.day, 3))
    game.walk(run.guide.route[0])
    game.press("r")
    game.walk(run.guide.route)
    game.press("c", "n", "c")
    hinted, at_the_goal, from_the_calendar = copied
    assert hinted.split("\n")[1] == "⭐ 🐭🧀 💡"
    assert at_the_goal.split("\n") == [
        "Meiro Daily 2030-01-08",
        "⭐⭐⭐ 🐭🐭🧀",
        "🟧🟩⬜⬜⬜⬜⬜ 🔥2",
        f"Code: {run.code}",
    ]
    assert from_the_calendar == at_the_goal
    assert open_pasted(at_the_goal, "").origin == run.origin


def test_finished_days_stay_when_the_date_goes_back(clock, game):
    finish_days(game, clock, 3)
    clock.day = MONDAY
    game.press("n")
    assert (game.scene.panel.streak, game.scene.panel.week[:4]) == (3, [3, 3, 3, 0])
    clock.day = date(2029, 12, 30)
    game.press("escape")
    game.click("daily", "BACK", "NEW", "later")
    days = [name for name in game.widgets() if name.startswith("2030")]
    assert (days, game.scene.panel.streak) == (["2030-01-07", "2030-01-08", "2030-01-09"], 3)


def test_a_days_icons_are_the_kinds_of_tile_in_its_maze():
    for later in range(28):
        day = MONDAY + timedelta(later)
        in_the_maze = kinds_among(str(daily_recipe(day, 3).build()))
        assert kinds_among("".join(tiles_of_day(day, 3))) == in_the_maze


def test_a_daily_begun_on_its_day_counts_however_late_it_is_finished(launch, clock):
    first = launch()
    first.click("daily")
    first.walk(first.run.guide.route[0])
    first.press("m")
    clock.day += timedelta(2)
    game = launch()
    game.press("return", "r")
    game.walk(game.run.guide.route)
    assert daily_streak(game.app.runs, MONDAY) == 1


def test_a_daily_begun_a_day_early_counts_if_it_is_continued_on_its_day(launch, clock):
    clock.day = MONDAY - timedelta(1)
    early = launch()
    early.walk(early.play(daily_run(MONDAY)).guide.route[:2])
    early.press("m")
    clock.day = MONDAY
    game = launch()
    game.press("return")
    game.walk(game.run.guide.route[2:])
    assert daily_streak(game.app.runs, MONDAY) == 1


@pytest.mark.parametrize(("days_late", "streak"), [(-1, 0), (0, 1), (1, 1), (2, 0)])
def test_a_day_counts_if_it_is_begun_on_that_day_or_the_next(game, clock, days_late, streak):
    clock.day += timedelta(days_late)
    finish(game, MONDAY)
    assert daily_streak(game.app.runs, MONDAY) == streak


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
    game.click("daily")
    assert (game.run.maze, game.run.moves) == (daily_run(clock.day, 1).maze, 30)
    game.walk(game.run.guide.route[30:])
    assert game.scene.panel.streak == 3


def test_a_day_begun_in_the_second_release_keeps_its_maze_and_the_streak_goes_on_in_the_library(
    launch, clock
):
    clock.day = date(2027, 1, 5)
    with released_database("database.sql", "release2"):
        game = launch("en")
    game.scene.focus = "daily"
    assert game.status().endswith(kind_name(daily_recipe(clock.day, 2).kind))
    game.click("daily")
    assert (game.run.code, game.run.moves) == ("293K-AK0S-WH", 11)
    game.press("r")
    game.walk(game.run.guide.route)
    clock.day += timedelta(1)
    game = launch("en")
    game.click("daily")
    assert game.run.maze == daily_recipe(clock.day, 3).build()
    game.walk(game.run.guide.route)
    assert game.scene.panel.streak == 3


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
    monkeypatch.setattr(destinations, "launch", lambda language, begin: begin(game.app))
    destinations.play_daily(MONDAY, None, None)
    assert (game.run.origin, len(game.run.steps)) == (daily_origin(MONDAY, edition), steps)
