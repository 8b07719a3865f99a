import pygame
import pytest
from pygame.event import Event

from game.play.campaign import puzzle_run, puzzles
from game.play.screens.picker import PuzzleMap

NAMES = list(puzzles())


@pytest.fixture(autouse=True)
def chooser(game):
    game.app.open(PuzzleMap(game.app))


def test_the_keyboard_turns_chapters_at_the_tabs_and_past_the_last_picture(game):
    game.press("up", "right", "right", "down")
    assert game.scene.focus == NAMES[16]
    game.press("left", "return")
    assert game.run.origin.name == NAMES[15]


def test_the_gamepad_reaches_the_last_chapter(game):
    game.pad("DPAD_UP", "DPAD_LEFT", "DPAD_LEFT", "A", "A")
    assert game.run.origin.name == NAMES[80]


def test_the_mouse_turns_chapters_by_their_tabs_and_the_wheel(game):
    game.click("chapters")
    assert "crates 5" in game.widgets()
    game.send(*[Event(pygame.MOUSEWHEEL, x=0, y=1)] * 2)
    game.click(NAMES[75])
    assert game.run.origin.name == NAMES[75]


@pytest.mark.parametrize(
    "leave",
    [
        lambda game: game.press("m"),
        lambda game: game.click("BACK", "MENU"),
        lambda game: (game.walk(game.run.guide.route[1:]), game.click("MENU")),
    ],
)
def test_leaving_a_puzzle_returns_to_its_chapter_even_after_continue(launch, leave):
    game = launch()
    game.walk(game.play(puzzle_run(NAMES[76])).guide.route[0])
    game.app.home()
    game.click("continue")
    leave(game)
    assert (game.screen, game.scene.chapter, game.scene.focus) == ("PuzzleMap", 9, NAMES[76])
    game.press("escape")
    assert game.screen == "Menu"


@pytest.mark.parametrize(("keys", "place"), [(["right"] * 11, NAMES[11]), (["n", "right"], "chaser 2")])
def test_the_puzzles_open_where_the_player_last_was(game, launch, keys, place):
    game.press(*keys, "return")
    later = launch()
    later.click("puzzle")
    assert later.scene.focus == place
    assert place in later.widgets()
