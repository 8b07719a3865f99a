"""Sound effects. Without an audio device there are none."""

import ctypes
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from typing import Literal, get_args

import pygame

from game.assets import ASSETS
from game.core.rules import Rules, Step
from game.core.tiles import CRATE, PIT, SWITCH
from game.storage.settings import Settings

Effect = Literal[
    "step", "bump", "hint", "finish", "par", "fanfare", "mud", "switch", "caught", "push", "fill",
    "count", "go", "lost",
]  # fmt: skip
MAX_VOLUME = 10


def sound_of(rules: Rules, steps: Sequence[Step]) -> Effect:
    """One sound stands for all the steps of a gesture, so it is that of the most important."""
    if rules.is_caught(steps[-1].state):
        return "caught"
    if any(made.path_of(PIT) for made in steps):
        return "fill"
    if any(made.path_of(CRATE) for made in steps):
        return "push"
    if any(rules.maze[made.entered] == SWITCH for made in steps):
        return "switch"
    return "mud" if any(made.cost > 1 for made in steps) else "step"


def _lacks_device() -> bool:
    """On Windows, SDL waits 8 seconds for a missing device to appear, and pygame blocks every thread."""
    is_virtual = os.environ.get("SDL_AUDIODRIVER") in ("dummy", "disk")  # These two need no device.
    return sys.platform == "win32" and not is_virtual and ctypes.CDLL("winmm").waveOutGetNumDevs() == 0


class Sounds:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._effects: dict[Effect, pygame.mixer.Sound] = {}

    def open(self) -> None:
        if _lacks_device():
            return
        with suppress(pygame.error, NotImplementedError):
            pygame.mixer.init(buffer=512)
            self._effects = {
                name: pygame.mixer.Sound(ASSETS / "sounds" / f"{name}.wav") for name in get_args(Effect)
            }

    def play(self, name: Effect) -> None:
        if (effect := self._effects.get(name)) and not self._settings.muted:
            effect.stop()  # quick steps must not use up every channel
            # Squaring makes the volume steps sound more even.
            effect.set_volume((self._settings.volume / MAX_VOLUME) ** 2)
            effect.play()
