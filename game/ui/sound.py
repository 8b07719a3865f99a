"""Sound effects. Without an audio device there are none."""

from contextlib import suppress
from typing import Literal, get_args

import pygame

from game.assets import ASSETS
from game.storage.settings import Settings

Effect = Literal["step", "bump", "hint", "finish", "par"]
MAX_VOLUME = 10


class Sounds:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._effects: dict[Effect, pygame.mixer.Sound] = {}

    def open(self) -> None:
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
