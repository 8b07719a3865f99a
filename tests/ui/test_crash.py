"""A bug in the window costs the player no moves, and leaves a log."""

import pygame
import pytest
from pygame._sdl2 import video

from game import launch as launching
from game.cli import main
from game.play.screens.menu import Menu
from tests.ui.driver import ARROWS, key_event


@pytest.fixture
def crash(monkeypatch):
    """Plays three moves, which are too recent to have been saved, and then meets a bug."""
    boxes = []

    def loop(app):
        moves = [ARROWS[move] for move in app.scene.run.guide.route[:3]]
        app.tick(0, [key_event(kind, move) for move in moves for kind in (pygame.KEYDOWN, pygame.KEYUP)])
        raise ZeroDivisionError("a bug")

    def play():
        assert main(["--level", "easy", "--seed", "1"]) == 70
        return boxes.pop()

    monkeypatch.setattr(launching, "main_loop", loop)
    message_box = (video, "messagebox") if hasattr(video, "messagebox") else (pygame.display, "message_box")
    monkeypatch.setattr(*message_box, lambda title, text, **options: boxes.append(text))
    monkeypatch.setattr(pygame, "quit", lambda: None)  # Other tests hold fonts.
    return play


def test_the_run_is_saved_and_the_player_is_told_where_the_log_is(crash, launch, home, capsys):
    log = home / "crash.log"
    assert str(log) in crash()
    assert str(log) in capsys.readouterr().err
    assert "ZeroDivisionError: a bug" in log.read_text()
    game = launch()
    game.click("continue")
    assert game.run.moves == 3


def test_the_log_keeps_earlier_crashes_and_any_failure_while_closing(crash, home, monkeypatch):
    crash()
    monkeypatch.setattr(Menu, "close", lambda menu: {}["second bug"])
    crash()
    log = (home / "crash.log").read_text()
    assert log.count("ZeroDivisionError: a bug") == 2
    assert "KeyError: 'second bug'" in log


def test_without_a_log_or_a_console_the_box_names_the_error(crash, home, monkeypatch):
    (home / "crash.log").mkdir(parents=True)
    monkeypatch.setattr("sys.stdout", None)
    monkeypatch.setattr("sys.stderr", None)
    told = crash()
    assert "cannot be written" in told
    assert "ZeroDivisionError: a bug" in told
