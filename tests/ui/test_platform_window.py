"""The window on Windows and macOS, simulated."""

import ctypes
import math
import os
import sys
from types import SimpleNamespace

import pygame
import pytest

from game.play.screens.more import CodeEntry
from game.storage.settings import Settings
from game.ui import app
from game.ui.input import Action
from game.ui.sound import Sounds
from game.ui.window import connect_to_display


@pytest.mark.parametrize("devices", [0, 1])
def test_windows_is_asked_for_sound_only_if_it_has_a_device(monkeypatch, devices):
    monkeypatch.setattr(sys, "platform", "win32")
    monkeypatch.setattr(ctypes, "CDLL", lambda name: SimpleNamespace(waveOutGetNumDevs=lambda: devices))
    pygame.mixer.quit()  # an earlier test may have left it open
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy,")  # SDL reads this as a list, and we as a real driver.
    Sounds(Settings()).open()
    is_open = pygame.mixer.get_init() is not None
    pygame.mixer.quit()
    assert is_open == bool(devices)


def test_animation_keeps_its_rate_when_the_monotonic_clock_is_coarse(game, monkeypatch):
    now, frames = 0.0, 0

    def sleep(seconds):
        nonlocal now
        now += max(seconds, 1e-6)
        game.app.running = now < 1

    def flip():
        nonlocal frames
        frames += 1

    clock = SimpleNamespace(
        sleep=sleep, perf_counter=lambda: now, monotonic=lambda: math.floor(now * 64) / 64
    )
    monkeypatch.setattr(app, "time", clock)
    monkeypatch.setattr(app, "MAX_FPS", 0)
    monkeypatch.setattr(game.app.window, "flip", flip)
    monkeypatch.setattr(pygame.event, "get", list)
    monkeypatch.setattr(game.app, "draw", lambda: None)
    monkeypatch.setattr(game.scene, "rest", lambda: 0)
    app.main_loop(game.app)
    assert frames == pytest.approx(60, abs=1)


def test_sdl_is_told_to_show_the_ime_candidates_before_it_starts(monkeypatch):
    seen, start = [], pygame.display.init
    monkeypatch.delenv("SDL_IME_SHOW_UI", raising=False)
    monkeypatch.setattr(pygame.display, "init", lambda: (seen.append(os.getenv("SDL_IME_SHOW_UI")), start()))
    connect_to_display()
    assert seen == ["1"]


@pytest.mark.parametrize(
    ("system", "labels", "toggles"),
    [("darwin", ["Cmd+V", "Ctrl+Cmd+F"], 2), ("win32", ["Ctrl+V", "F11"], 0)],
)
def test_a_mac_has_its_own_keys(game, monkeypatch, system, labels, toggles):
    toggled = []
    monkeypatch.setattr(game.app.window, "toggle_fullscreen", lambda: toggled.append(True))
    monkeypatch.setattr(sys, "platform", system)
    assert [game.app.controls.label(action) for action in (Action.PASTE, Action.FULLSCREEN)] == labels
    game.press("cmd+f", "ctrl+f", "ctrl+cmd+f")
    game.app.open(CodeEntry(game.app))
    game.press("ctrl+cmd+f")
    assert len(toggled) == toggles
