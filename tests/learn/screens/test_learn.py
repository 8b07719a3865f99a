import pygame
import pytest
from pygame.event import Event

from game.learn.screens.narration import sentence
from game.learn.trace import Beat
from tests.support import run_of

RING = "S..G .##. ...."


@pytest.fixture
def watch(game):
    game.play(run_of(RING))
    game.press("b")
    return game.scene


def route_length(watch):
    return len(watch.views[0].snapshot.route)


def test_watching_during_a_run_counts_as_a_hint(game, watch):
    game.press("escape")
    assert (game.screen, game.run.hinted) == ("Play", True)


def test_stepping_back_shows_the_same_picture_again(game, watch):
    game.app.change(reduced_motion=True)
    pictures = []
    for key in ("right", "right", "right", "left", "left"):
        game.press(key)
        pictures.append(pygame.image.tobytes(game.app.window.surface, "RGB"))
    assert pictures == pictures[::-1]
    assert len(set(pictures)) == 3


def test_it_plays_to_the_end_and_then_rests(game, watch):
    game.press("return")
    game.wait(20, frame=0.1)
    assert sentence(watch.views[0].snapshot) == "Back at S. The route is 3 moves long."
    assert game.app.rest() > 60


def test_a_toggled_wall_changes_the_result_at_once(game, watch):
    watch.seek(watch.length)
    game.click_at(watch.boards[0].camera.pixel((0, 1)))
    assert route_length(watch) == 7
    game.press("e", "down", "return")
    assert watch.views[0].snapshot.kind is Beat.NO_ROUTE
    game.press("escape", "escape")
    assert str(game.run.maze).split() == RING.split()


def test_dragging_the_goal_and_hovering(game, watch):
    watch.seek(watch.length)
    pixel = watch.boards[0].camera.pixel
    game.click_at(pixel((0, 3)))
    game.send(Event(pygame.MOUSEMOTION, pos=pixel((2, 2)), rel=(1, 1), buttons=(1, 0, 0)))
    assert route_length(watch) == 4
    assert game.status().startswith("(2,2) distance 4")


def test_side_by_side_depth_first_is_longer(game):
    game.click("learn", "compare")
    queue, stack = game.scene.traces
    assert len(stack.route) > len(queue.route)


def test_a_maze_whose_building_was_watched_can_be_walked(game):
    game.click("learn", "build", "method")
    built = game.scene.building.maze
    game.click("walk")
    assert game.run.maze == built
