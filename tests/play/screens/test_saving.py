import pytest

from game.storage import files
from game.storage.files import database_path
from tests.storage.support import locked
from tests.support import run_of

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
