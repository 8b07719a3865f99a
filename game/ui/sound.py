"""Sound effects. Without an audio device there are none."""

import ctypes
import os
import random
import sys
from collections.abc import Sequence
from contextlib import suppress
from typing import Literal, get_args

import pygame

from game.assets import ASSETS
from game.core.rules import Rules, State, Step
from game.core.tiles import CRATE, DOORS, ICE, KEYS, MUD, PIT, PORTALS, SWITCH
from game.storage.settings import Settings

Effect = Literal[
    "step", "bump", "hint", "finish", "par", "fanfare", "mud", "switch", "caught", "push", "fill",
    "key", "door", "portal", "ice", "cat", "count", "go", "wave", "lost",
]  # fmt: skip
MAX_VOLUME = 10
FOOTSTEPS = ("step", "step-2", "step-3", "step-4")
# One sound stands for all the steps of a gesture, so the most important comes first.
SOUND_OF_TILE: dict[str, Effect] = {
    KEYS: "key",
    SWITCH: "switch",
    PORTALS: "portal",
    DOORS: "door",
    MUD: "mud",
}


def sound_of(rules: Rules, before: State, steps: Sequence[Step]) -> Effect:
    if rules.is_caught(steps[-1].state):
        return "caught"
    if any(made.path_of(PIT) for made in steps):
        return "fill"
    if any(made.path_of(CRATE) for made in steps):
        return "push"
    entered = {rules.maze[made.entered] for made in steps}.difference(rules.keys_held(before))
    for symbols, effect in SOUND_OF_TILE.items():
        if entered.intersection(symbols):
            return effect
    return "ice" if any(rules.maze[made.path[1]] == ICE for made in steps) else "step"


def _lacks_device() -> bool:
    """On Windows, SDL waits 8 seconds for a missing device to appear, and pygame blocks every thread."""
    is_virtual = os.environ.get("SDL_AUDIODRIVER") in ("dummy", "disk")  # These two need no device.
    return sys.platform == "win32" and not is_virtual and ctypes.CDLL("winmm").waveOutGetNumDevs() == 0


class Sounds:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._effects: dict[str, pygame.mixer.Sound] = {}
        self._footstep = FOOTSTEPS[0]

    def open(self) -> None:
        if _lacks_device():
            return
        with suppress(pygame.error, NotImplementedError):
            pygame.mixer.init(buffer=512)
            self._effects = {
                name: pygame.mixer.Sound(ASSETS / "sounds" / f"{name}.wav")
                for name in {*get_args(Effect), *FOOTSTEPS}
            }

    def play(self, name: Effect) -> None:
        if name == "step":
            self._footstep = random.choice([other for other in FOOTSTEPS if other != self._footstep])
        effect = self._effects.get(self._footstep if name == "step" else name)
        if effect and not self._settings.muted:
            effect.stop()  # quick steps must not use up every channel
            # Squaring makes the volume steps sound more even.
            effect.set_volume((self._settings.volume / MAX_VOLUME) ** 2)
            effect.play()
