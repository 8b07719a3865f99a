import pygame
import pytest
from pygame.event import Event

from game.play.campaign import puzzles
from game.play.screens.picker import PuzzleMap

NAMES = list(puzzles())


@pytest.fixture(autouse=True)
def chooser(game):
    game.app.open(PuzzleMap(game.app))


def solve_and_return(game):
    game.press("return")
    game.walk("".join(made.move for made in game.run.nearest_shortest()))
    game.press("escape")


def test_the_keyboard_turns_chapters_at_the_tabs_and_past_the_last_picture(game):
    game.press("up", "right", "right", "down")
    assert game.scene.focus == NAMES[16]
    game.press("left", "return")
    assert game.run.origin.name == NAMES[15]


def test_the_gamepad_reaches_the_last_chapter(game):
    game.pad("DPAD_UP", "DPAD_LEFT", "A", "A")
    assert game.run.origin.name == NAMES[80]


def test_the_mouse_turns_chapters_by_their_tabs_and_the_wheel(game):
    game.click("chapters")
    assert NAMES[80] in game.widgets()
    game.send(Event(pygame.MOUSEWHEEL, x=0, y=1))
    game.click(NAMES[75])
    assert game.run.origin.name == NAMES[75]


def test_the_focus_moves_on_after_a_first_solution_but_not_after_a_second(game):
    game.press(*["right"] * 7)
    solve_and_return(game)
    assert game.scene.focus == NAMES[8]
    assert NAMES[8] in game.widgets()
    game.press("left")
    solve_and_return(game)
    assert game.scene.focus == NAMES[7]
