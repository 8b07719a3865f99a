import pygame
import pytest
from pygame.event import Event

from tests.ui.screens import SCREENS


@pytest.mark.parametrize(
    ("screen", "back", "on", "entry", "counts"),
    [
        ("records", "newer", "older", "replay", (5, 4)),
        ("own mazes", "newer", "older", "entry", (7, 3)),
        ("open", "earlier", "later", "entry", (16, 8)),
    ],
)
def test_a_long_list_turns_by_button_or_wheel_and_stops_at_its_ends(game, screen, back, on, entry, counts):
    def shown():
        return sum(name.startswith(entry) for name in game.widgets())

    SCREENS[screen](game)
    for name, page in ((back, 0), (on, 1), (on, 1), (back, 0)):
        game.click(name)
        assert shown() == counts[page]
    game.send(Event(pygame.MOUSEWHEEL, x=0, y=-1))
    assert shown() == counts[1]


def test_typing_that_shortens_the_list_turns_back_to_its_page(game):
    SCREENS["open"](game)
    game.click("later")
    assert game.status() == "Page 2 of 2"
    game.send(Event(pygame.TEXTINPUT, text="迷路"))
    assert "later" not in game.widgets()
    game.click("entry 0")
    assert game.run.origin.name == "迷路.txt"
