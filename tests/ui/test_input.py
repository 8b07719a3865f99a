import pygame
import pytest
from pygame.event import Event

from game.core.search.solving import solve
from game.ui import input as keymap
from game.ui.input import Action, Key, Keymap
from tests.support import run_of, sampled
from tests.ui.screens import SCREENS

PAD = {"U": "DPAD_UP", "D": "DPAD_DOWN", "L": "DPAD_LEFT", "R": "DPAD_RIGHT"}
# What the keys type that are a to z on a US keyboard.
LAYOUTS = {
    "us": "abcdefghijklmnopqrstuvwxyz",
    "french": "qbcdefghijkl,noparstuvzxyw",
    "russian": "фисвуапршолдьтщзйкыегмцчня",
    "dvorak": "axje.uidchtnmbrl'poygk,qf;",
}


@pytest.mark.parametrize(
    ("layout", "typed", "cross", "undo_label"),
    [
        ("us", "wasdhz", "WASD", "Z"),
        ("french", "zqsdhw", "ZQSD", "W"),
        ("russian", "цфывря", "WASD", "Z"),
    ],
)
def test_keys_on_other_layouts(game, monkeypatch, layout, typed, cross, undo_label):
    places = {ord(char): pygame.KSCAN_A + index for index, char in enumerate(LAYOUTS[layout])}
    monkeypatch.setattr(keymap, "position_of", lambda code: places.get(code, 0))
    keys = Keymap({})
    actions = [Action.UP, Action.LEFT, Action.DOWN, Action.RIGHT, Action.HINT, Action.UNDO]
    assert [keys.action_for(Key(ord(char), places[ord(char)])) for char in typed] == actions
    assert "".join(map(keys.label, actions)) == f"{cross}H{undo_label}"


def test_a_letter_that_moved_leaves_nothing_behind(game, monkeypatch):
    places = {ord(char): pygame.KSCAN_A + index for index, char in enumerate(LAYOUTS["dvorak"])}
    monkeypatch.setattr(keymap, "position_of", lambda code: places.get(code, 0))
    assert Keymap({}).action_for(Key(ord("h"), pygame.KSCAN_J)) is Action.HINT
    assert Keymap({}).action_for(Key(ord("d"), pygame.KSCAN_H)) is None


def test_the_desktops_shortcuts_are_left_alone(game):
    run = game.play(run_of("S..G"))
    game.press("ctrl+d", "ctrl+h")
    assert not run.has_moved


def test_a_rebound_key_works_and_is_remembered_until_the_reset(launch):
    first = launch()
    first.click("settings", "keys", "HINT")
    first.press("j")
    game = launch()
    run = game.play(run_of("S..G"))
    game.press("h")
    assert not run.hinted
    game.press("j", "f1")
    assert run.hinted
    game.click("change", "reset")
    assert launch().app.controls.label(Action.HINT) == "H"


def test_a_conflict_is_shown_and_a_second_press_swaps(game):
    label = game.app.controls.label
    game.click("settings", "keys", "UNDO")
    game.press("return")
    assert "can't be changed" in game.status()
    game.press("w")
    assert "W is already “Up”" in game.status()
    assert label(Action.UNDO) == "Z"
    game.press("w")
    assert (label(Action.UNDO), label(Action.UP)) == ("W", "Z")


def test_keys_that_are_changed_in_two_windows_are_all_kept(launch):
    first, second = launch(), launch()
    for game, action, key in [(first, "HINT", "j"), (second, "UNDO", "u")]:
        game.app.go.settings()
        game.click("keys", action)
        game.press(key)
    first.app.database.flush()
    first.focus(gained=True)
    assert [first.app.controls.label(action) for action in (Action.HINT, Action.UNDO)] == ["J", "U"]


def test_a_whole_game_by_gamepad(game):
    game.pad("DPAD_RIGHT", "A")
    assert game.run.origin.level == "normal"
    route = solve(game.run.maze)
    game.pad(PAD[route[0]], "X", "Y", "START", "A", *(PAD[move] for move in route))
    assert (game.screen, game.run.hinted, game.run.undone, game.run.route) == ("Result", True, True, route)
    game.pad("B")
    assert game.screen == "Menu"


def test_a_trembling_stick_is_one_press(game):
    run = game.play(run_of("S.....G"))
    for value in (5000, 20000, 18000, 32000, 15000, 20000, 0, 25000):
        game.send(Event(pygame.CONTROLLERAXISMOTION, axis=pygame.CONTROLLER_AXIS_LEFTX, value=value))
    assert run.route == "RR"
    game.send(Event(pygame.CONTROLLERDEVICEREMOVED, instance_id=0))
    game.wait(1)
    assert run.route == "RR"


def test_holding_a_on_the_gamepad_is_shift(game):
    run = game.play(run_of("S....#G .####.. ......#"))
    game.send(Event(pygame.CONTROLLERBUTTONDOWN, button=pygame.CONTROLLER_BUTTON_A))
    game.pad("DPAD_RIGHT")
    assert run.route == "RRRR"


@pytest.mark.parametrize("name", sampled(SCREENS, every=3))
def test_the_d_pad_alone_reaches_every_widget(game, name):
    SCREENS[name](game)
    if name in (
        "rebind",
        "watch normal",
        "watch large",
        "watch new tiles",
    ):  # these wait for a key or steer a cursor
        game.pad("B")
    game.wait(0.8, frame=0.8)  # A result ignores an arrow too many.
    scene = game.scene
    wanted = {widget.name for widget in game.widgets().values() if widget.focusable}
    reached = [first.name] if (first := scene.focused(list(game.widgets().values()))) else []
    for start in reached:
        for action in (Action.UP, Action.DOWN, Action.LEFT, Action.RIGHT):
            scene.focus = start
            scene.repeat([action])
            if scene.focus not in reached:
                reached.append(scene.focus)
    assert set(reached) >= wanted
