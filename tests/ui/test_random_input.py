"""Thousands of random events, beginning on every screen."""

from pathlib import Path
from random import Random

import pygame
import pytest
from pygame.event import Event

from game.classroom.screens import check, class_marks
from game.core.rules import Rules
from game.ui import file_dialogs
from tests.support import sampled
from tests.ui.driver import key_event
from tests.ui.screens import SCREENS

KEYS = [
    *"wasdhzrnmfcvgbextykq=-1",
    "return",
    "space",
    "escape",
    "tab",
    "backspace",
    "f1",
    "f11",
    "left shift",
]
KEYS += ["up", "down", "left", "right"] * 4
SIZES = [(800, 600), (1100, 640), (300, 900), (900, 40), (1, 1)]


def random_event(chance, game):
    width, height = game.app.window.surface.get_size()
    anywhere = chance.randint(-5, width + 5), chance.randint(-5, height + 5)
    on_widget = game.app.canvas.pixel(chance.choice(list(game.widgets().values())).rect.center)
    key = chance.choice(["", "", "", "", "shift+", "ctrl+"]) + chance.choice(KEYS)
    weighted = [
        (12, key_event(pygame.KEYDOWN, key)),
        (8, key_event(pygame.KEYUP, key)),
        (
            3,
            Event(
                pygame.MOUSEBUTTONDOWN,
                pos=chance.choice([anywhere, on_widget]),
                button=chance.choice([1, 1, 3]),
            ),
        ),
        (1, Event(pygame.MOUSEBUTTONUP, pos=anywhere, button=1)),
        (2, Event(pygame.MOUSEMOTION, pos=anywhere, rel=(1, 1), buttons=(chance.randint(0, 1), 0, 0))),
        (1, Event(pygame.MOUSEWHEEL, x=0, y=chance.randint(-2, 2))),
        (1, Event(pygame.TEXTINPUT, text=chance.choice(["a", "１", "迷", "\0", "😀"]))),
        (
            2,
            Event(
                chance.choice([pygame.CONTROLLERBUTTONDOWN, pygame.CONTROLLERBUTTONUP]),
                button=chance.randrange(16),
            ),
        ),
        (
            1,
            Event(pygame.CONTROLLERAXISMOTION, axis=chance.randrange(6), value=chance.randint(-32768, 32767)),
        ),
        (
            0.2,
            Event(
                chance.choice([pygame.CONTROLLERDEVICEADDED, pygame.CONTROLLERDEVICEREMOVED]), device_index=0
            ),
        ),
        (1, Event(chance.choice([pygame.WINDOWFOCUSLOST, pygame.WINDOWFOCUSGAINED, pygame.WINDOWLEAVE]))),
    ]
    return chance.choices([event for _, event in weighted], [weight for weight, _ in weighted])[0]


@pytest.mark.parametrize("name", sampled(SCREENS, every=15))
def test_random_input_breaks_nothing(launch, monkeypatch, name):
    # It wanders through folders, and must not save into them.
    monkeypatch.setattr(file_dialogs, "write_atomically", lambda path, data: None)
    monkeypatch.setattr(check, "write_starter", lambda path, translate, blanks: None)
    monkeypatch.setattr(class_marks, "write_atomically", lambda path, data: None)
    # Nor may it run the programs that it finds there.
    monkeypatch.setattr(check, "is_program", lambda path: path.parent == Path.cwd())
    chance = Random(name)
    game = launch(chance.choice(["en", "ja"]))
    SCREENS[name](game)
    for _ in range(120):
        if chance.random() < 0.02:
            game.resize(chance.choice(SIZES))
        game.send(random_event(chance, game), after=chance.choice([0, 0.016, 0.1, 1]))
        if game.screen == "Play":
            assert list(Rules(game.run.maze).follow(game.run.route)) == game.run.steps
    assert game.app.database.trouble is None
