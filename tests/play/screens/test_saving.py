import threading
from contextlib import contextmanager

import pytest

from game.storage import files
from game.storage.database import Database
from game.storage.files import database_path
from tests.storage.support import DAMAGES, locked, spoil, sql
from tests.support import released_file, run_of, sampled
from tests.ui.screens import SCREENS

LINE = "S" + "." * 30 + "G"


def test_after_a_kill_enter_continues_the_run(launch):
    killed = launch()
    killed.play(run_of(LINE))
    killed.wait(4)
    killed.walk("RRRRL")
    killed.press("z", "h")
    killed.wait(0.9)

    game = launch()
    game.press("return")
    run = game.run
    assert (run.route, run.hinted, run.undone) == ("RRRR", True, True)
    assert run.seconds == pytest.approx(4.9, abs=1)
    game.press("z")
    assert run.route == "RRR"


def test_closing_the_window_loses_nothing(launch):
    closed = launch()
    closed.play(run_of(LINE))
    closed.walk("RR")
    closed.app.close()
    game = launch()
    game.press("return")
    assert game.run.route == "RR"


def test_a_long_run_outlives_a_stray_key_and_a_kill(launch):
    killed = launch()
    killed.play(run_of(LINE))
    killed.walk("R" * 20)
    killed.press("n")
    killed.wait(1)
    game = launch()
    game.press("return")
    assert game.run.moves == 20


def test_there_is_nothing_to_continue_once_a_restarted_run_is_finished(game):
    game.play(run_of(LINE))
    game.walk("R" * 20)
    game.press("r", "shift+right", "m")
    assert "continue" not in game.widgets()


def test_finishing_another_maze_keeps_a_run_that_was_left_for_the_menu(game):
    game.play(run_of(LINE))
    game.press("right", "m")
    game.play(run_of("SG"))
    game.press("right", "m", "return")
    assert game.run.par == 31


def test_the_player_is_told_of_damage(launch, home):
    home.mkdir()
    database_path().write_text("scribble" * 100)
    assert "meiro.db.damaged-1" in launch().status()


def test_with_nowhere_to_save_the_game_plays_and_says_so(launch, home):
    home.write_text("")
    game = launch()
    assert "can't save" in game.status()
    game.play(run_of("SG"))
    game.press("right")
    assert game.screen == "Result"
    assert "can't save" in game.status()


def test_walking_on_does_not_dismiss_a_warning_about_saving(launch, monkeypatch):
    monkeypatch.setattr(files, "LOCK_SECONDS", 0.01)
    game = launch()
    game.play(run_of(LINE))
    with locked():
        game.press("right")
        game.wait(0.5)
        game.press("right")
        assert "can't save" in game.status()


def test_settings_and_the_window_size_are_remembered(launch):
    first = launch()
    first.resize((900, 640))
    first.click("settings", "theme", "language", "language", "mute")
    app = launch().app
    assert (app.theme.name, app.settings.language, app.settings.muted) == ("Light", "ja", True)
    assert app.window.surface.get_size() == (900, 640)


def test_a_language_given_on_the_command_line_is_not_remembered(launch):
    launch("ja").click("settings", "theme")
    assert launch().app.settings.language == ""


@contextmanager
def stuck_disk(database):
    """The worker is inside a commit for as long as this lasts, and any read from this thread fails."""
    has_begun, may_end = threading.Event(), threading.Event()
    stuck = database._ask(database._save, lambda file: has_begun.set() or may_end.wait(60))
    has_begun.wait(60)
    database.read = None
    try:
        yield
    finally:
        del database.read
        may_end.set()
        stuck.result()


@pytest.mark.parametrize("card", ["easy", "daily", "climb"])
def test_no_frame_of_a_run_waits_for_the_disk_and_its_result_comes_when_the_disk_is_free(launch, card):
    game = launch(database=Database(database_path()))
    game.click(card)
    if card == "climb":
        game.press("return")
    route = game.run.guide.route
    with stuck_disk(game.app.database):
        game.walk(route[:2])
        game.press("z", "y")
        game.wait(10, frame=0.5)
        if card != "climb":
            game.press("k", "h")
        game.walk(route[2:])
        game.wait(1, frame=0.5)
        assert (game.screen, game.run.finished) == ("Play", True)
    game.app.database.flush()
    game.send()
    assert (game.screen, len(launch().app.runs.finished())) == ("Result", 1)


def test_a_key_that_is_pressed_before_the_result_has_come_is_not_lost(launch):
    game = launch(database=Database(database_path()))
    game.play(run_of("SG"))
    with stuck_disk(game.app.database):
        game.walk("R")
    game.app.database._is_saving = True  # again
    game.press("v")
    assert game.screen == "Review"


@pytest.mark.parametrize("name", sampled(SCREENS, every=6))
def test_no_screen_reads_the_database_to_draw_itself(game, name):
    SCREENS[name](game)
    with stuck_disk(game.app.database):
        game.app.draw()


def test_dropping_another_computers_file_adds_its_records_and_leaves_it_unchanged(launch, home, tmp_path):
    with released_file("database.sql", "release3"):
        pass
    other = database_path().rename(tmp_path / "meiro.db")
    before = other.read_bytes()
    game = launch()
    game.play(run_of("SG"))
    game.press("right")
    game.drop(other)
    assert (game.screen, game.status()) == (
        "Menu",
        "Added to your records: 5 finished runs, 3 Climb results, 1 lesson, 1 draft.",
    )
    times = [record.saved_at for record in game.app.runs.finished()]
    assert (len(times), times) == (6, sorted(times, reverse=True))
    assert (game.climbs.standing().rung, game.app.settings.theme) == (2, "dark")
    game.drop(other)
    assert game.status() == "You already have every record in that file."
    assert (other.read_bytes(), list(tmp_path.glob("meiro.db-*"))) == (before, [])
    game.app.database.close()
    database_path().unlink()
    assert len(launch().app.runs.finished()) == 6


def test_a_dropped_file_that_is_damaged_is_said_to_be(launch, tmp_path):
    with released_file("database.sql", "release3"):
        pass
    other = database_path().rename(tmp_path / "meiro.db")
    spoil(DAMAGES["senseless version"], other)
    game = launch()
    game.drop(other)
    assert game.status().startswith("That file is damaged, so some may be missing. Added: 5 finished runs")
    game.drop(other)
    assert game.status() == "That file is damaged, and no new record could be read from it."


@pytest.mark.parametrize(("version", "cause"), [(0, "not Meiro's saved data"), (99, "newer Meiro")])
def test_a_dropped_database_that_cannot_be_merged_is_named(game, tmp_path, version, cause):
    sql("CREATE TABLE runs (of_another_program)", tmp_path / "other.db")
    sql(f"PRAGMA user_version = {version}", tmp_path / "other.db")
    game.drop(tmp_path / "other.db")
    assert cause in game.scene.text
