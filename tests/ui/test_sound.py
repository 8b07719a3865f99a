from itertools import pairwise
from typing import get_args

import pygame
import pytest

from game.storage.settings import Settings
from game.ui.sound import Effect, Sounds


@pytest.fixture
def settings():
    yield Settings()
    pygame.mixer.quit()


@pytest.mark.parametrize("name", get_args(Effect))
def test_an_effect_plays_at_the_set_volume_unless_muted(settings, monkeypatch, name):
    started = []

    class Spy(pygame.mixer.Sound):
        def play(self):
            started.append((self.get_volume(), self.get_length() < (2.5 if name == "fanfare" else 1.5)))

    monkeypatch.setattr(pygame.mixer, "Sound", Spy)
    sounds = Sounds(settings)
    sounds.open()
    for volume, muted in [(10, False), (5, False), (10, True)]:
        settings.volume, settings.muted = volume, muted
        sounds.play(name)
    assert started == [(1, True), (0.25, True)]


def test_without_an_audio_device_the_game_is_silent(settings, monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "none")
    sounds = Sounds(settings)
    sounds.open()
    sounds.play("step")
    assert pygame.mixer.get_init() is None


def test_no_footstep_is_like_the_one_before(settings, monkeypatch):
    heard = []
    monkeypatch.setattr(
        pygame.mixer,
        "Sound",
        type("Spy", (pygame.mixer.Sound,), {"play": lambda self: heard.append(self.get_raw())}),
    )
    sounds = Sounds(settings)
    sounds.open()
    for _ in range(20):
        sounds.play("step")
    assert (len(heard), all(one != other for one, other in pairwise(heard))) == (20, True)
