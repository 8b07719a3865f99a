from pathlib import Path

import pygame
import pytest
from pygame.event import Event

from game import load
from game.core import codes
from game.core.generate.recipe import Recipe
from game.core.run import Run
from game.formats.export.writing import SUFFIXES
from game.ui import clipboard
from tests.support import maze_of, run_of

ROOM = "##### #S..# #...# #..G# #####"


def type_in(game, text):
    game.send(Event(pygame.TEXTINPUT, text=text))
    game.press("return")


def editing(game, text=ROOM):
    game.play(run_of(text))
    game.press("e")
    return game.scene.draft


def pixel(game, tile):
    editor = next(scene for scene in game.app.scenes if hasattr(scene, "editor_board"))
    return editor.editor_board.board.camera.pixel(tile)


def drag(game, *tiles, button=1):
    game.send(Event(pygame.MOUSEBUTTONDOWN, pos=pixel(game, tiles[0]), button=button))
    for tile in tiles[1:]:
        game.send(
            Event(
                pygame.MOUSEMOTION, pos=pixel(game, tile), rel=(1, 1), buttons=(button == 1, 0, button == 3)
            )
        )


def test_a_dropped_file_continues_and_replays_after_it_is_gone(launch):
    Path("mine.csv").write_text("2,0,0\n1,1,3")
    first = launch()
    first.drop("mine.csv")
    first.walk("R")
    first.wait(1)
    Path("mine.csv").unlink()
    game = launch()
    game.press("return")
    game.walk("RD")
    assert (game.screen, game.run.route, game.run.origin.name) == ("Result", "RRD", "mine.csv")
    game.press("m")
    game.click("records", "replay 0")
    assert (game.screen, game.run.route) == ("Review", "RRD")
    game.app.home()
    game.click("file")
    assert "entry 0" not in game.widgets()


@pytest.mark.parametrize(
    ("text", "said"),
    [("", "maze: "), ("S#G", "no way")],
)
def test_errors_appear_in_the_window(game, text, said):
    Path("maze").write_text(text)
    game.drop("maze")
    assert game.screen == "Dialog"
    assert said in game.scene.text


@pytest.mark.parametrize("text", ["2 0\r\n1 3", "m = [[2, 0], [1, 3]]", codes.encode(maze_of("S. #G"))])
def test_a_maze_is_pasted(game, monkeypatch, text):
    monkeypatch.setattr(clipboard, "paste", lambda: text)
    game.press("ctrl+v")
    assert game.run.maze == maze_of("S. #G")


def test_a_file_is_found_by_browsing_or_typing_and_is_remembered(launch):
    Path("a folder").mkdir()
    Path("a folder/deep.txt").write_text("S.G")
    game = launch()
    game.click("file", "open", "entry 0", "entry 0")
    assert game.run.origin.name == "deep.txt"
    game = launch()
    game.click("file", "open")
    type_in(game, "DEE")
    assert game.run.origin.name == "deep.txt"
    game = launch()
    game.click("file", "side 0")
    assert game.scene.draft.maze == maze_of("S.G")


def test_drawing_by_mouse_updates_par_and_is_undone_by_the_stroke(game):
    draft = editing(game)
    drag(game, (2, 1), (2, 3))
    reachability = game.scene.editor_board.reachability
    assert (reachability.route, len(reachability.unreachable)) == (None, 3)
    drag(game, (2, 1), button=3)
    drag(game, (1, 1), (1, 3))
    assert (draft.maze, game.scene.editor_board.reachability.route) == (
        maze_of("##### #..S# #.### #..G# #####"),
        "LLDDRR",
    )
    game.press("z", "z", "z", "z")
    assert (draft.maze, draft.is_unsaved) == (maze_of(ROOM), False)
    game.press("ctrl+y", "shift+z")
    assert draft.maze == maze_of("##### #S..# #.### #..G# #####")


def test_drawing_by_keyboard_and_by_gamepad(game):
    draft = editing(game)
    game.press("down", "shift+right", "right", "tab", "tab", "return")
    assert draft.maze == maze_of("##### #...# ###S# #..G# #####")
    game.pad("Y", "Y", "DPAD_UP")
    game.send(Event(pygame.CONTROLLERBUTTONDOWN, button=pygame.CONTROLLER_BUTTON_A))
    game.pad("DPAD_LEFT")
    assert draft.maze == maze_of("##### #.~~# ###S# #..G# #####")


RESHAPINGS = {
    "keyboard": lambda game: game.press("r", "left", "tab", "down", "tab", "right", "tab", "up", "escape"),
    "mouse": lambda game: game.click(
        "RESTART", "LEFT", "Trim", "DOWN", "Shift", "RIGHT", "Mirror", "UP", "BACK"
    ),
    "gamepad": lambda game: (
        choose_by_pad(game, "RESTART"),
        game.pad("DPAD_LEFT", "Y", "DPAD_DOWN", "Y", "DPAD_RIGHT", "Y", "DPAD_UP", "B"),
    ),
}


def choose_by_pad(game, name):
    game.pad("B")
    game.pad(*["DPAD_RIGHT"] * list(game.widgets()).index(name), "A")


@pytest.mark.parametrize("device", RESHAPINGS)
def test_each_reshaping_is_one_undo(game, device):
    draft = editing(game)
    RESHAPINGS[device](game)
    assert (game.screen, draft.maze) == ("Editor", maze_of("###### #G...# #..S.# ######"))
    game.press("z", "z", "z")
    assert draft.maze == maze_of("###### #.S..# #....# #...G# ######")


def test_trimming_says_that_it_moved_an_end_and_growing_stops_at_the_limit(game):
    draft = editing(game, "S" + "." * 199 + "G")
    game.press("r", "right")
    assert (draft.maze.width, "201" in game.status()) == (201, True)
    game.press("tab", "right")
    assert (draft.maze.goals, "has moved" in game.status()) == (((0, 199),), True)


FILLINGS = {
    "keyboard": lambda game: game.press("g", "return", "right", "right", "down", "return", "escape"),
    "two clicks": lambda game: (
        game.click("FILL"),
        drag(game, (2, 3)),
        drag(game, (1, 1)),
        game.click("BACK"),
    ),
    "drag": lambda game: (
        game.click("FILL"),
        drag(game, (1, 3), (2, 1)),
        game.send(Event(pygame.MOUSEBUTTONUP, pos=pixel(game, (2, 1)), button=1)),
        game.click("BACK"),
    ),
    "gamepad": lambda game: (
        choose_by_pad(game, "FILL"),
        game.pad("A", "DPAD_RIGHT", "DPAD_RIGHT", "DPAD_DOWN", "A", "B"),
    ),
}


@pytest.mark.parametrize("device", FILLINGS)
def test_a_filled_rectangle_is_one_undo(game, device):
    draft = editing(game)
    FILLINGS[device](game)
    assert (game.screen, draft.maze) == ("Editor", maze_of("##### #S### ##### #..G# #####"))
    game.press("z")
    assert draft.maze == maze_of(ROOM)


def test_a_rectangle_can_be_given_up_and_takes_no_cat(game):
    draft = editing(game)
    game.press("g", "return", "down", "escape")
    game.click("brush M")
    game.press("return", "right", "return")
    assert (game.screen, draft.maze, "another brush" in game.status()) == ("Fill", maze_of(ROOM), True)


def test_one_key_test_plays_and_sets_no_record(game):
    game.click("file", "blank")
    game.press("t")
    game.walk("R" * 18 + "D" * 10)
    assert game.screen == "Result"
    game.press("e")
    assert (game.screen, len(game.app.scenes), game.app.runs.finished()) == ("Editor", 3, [])


def test_unsaved_work_survives_a_crash_until_it_is_saved(launch):
    first = launch()
    draft = editing(first)
    drag(first, (2, 2), (2, 3))
    first.wait(0.5)
    game = launch()
    game.click("file", "entry 0")
    assert game.scene.draft.maze == draft.maze != maze_of(ROOM)
    game.press("ctrl+s")
    type_in(game, "kept")
    assert (game.screen, load("kept.maze")) == ("Editor", draft.maze)
    game.press("escape")
    game.click("close")
    assert game.widgets()["side 0"].label == "Edit"
    assert "entry 1" not in game.widgets()


def test_saving_asks_before_it_overwrites(game):
    Path("maze.maze").write_text("precious")
    editing(game)
    game.press("x", "return", "return")
    assert Path("maze.maze").read_text() == "precious"
    game.press("return")
    game.click("Replace")
    assert load("maze.maze") == maze_of(ROOM)


def test_a_lone_portal_is_neither_saved_nor_coded(game):
    editing(game)
    game.click("brush 1")
    drag(game, (2, 2))
    for key in "xct":
        game.press(key)
        assert (game.screen, "no twin" in game.status()) == ("Editor", True)


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_a_maze_is_exported_from_a_run(game, suffix):
    run = game.play(Run.of(Recipe("easy", 1, edition=1)))
    game.press("x")
    game.click(*["format"] * SUFFIXES.index(suffix), "choose")
    assert (game.screen, load(run.code + suffix), run.hinted) == ("Play", run.maze, False)


def test_the_editor_and_an_exported_solution_count_as_hints(game):
    run = game.play(run_of(ROOM))
    game.press("x")
    game.click("solution", "choose")
    assert run.hinted
    run = game.play(run_of("S.G"))
    game.press("e")
    assert run.hinted


def test_a_format_that_cannot_hold_the_maze_says_so(game):
    game.play(run_of("SaAG"))
    game.press("x")
    type_in(game, "keys.txt")
    assert ("can't hold special tiles" in game.scene.text, Path("keys.txt").exists()) == (True, False)


def test_a_file_that_was_just_saved_is_saved_again_without_a_question(game):
    draft = editing(game)
    game.press("x")
    type_in(game, "class 1.2")
    drag(game, (2, 2))
    game.press("ctrl+s", "return")
    assert (game.screen, load("class 1.2.maze")) == ("Editor", draft.maze)


def test_a_held_backspace_goes_on_erasing(game):
    game.click("code")
    game.send(Event(pygame.TEXTINPUT, text="123456"))
    game.hold("backspace")
    game.wait(0.2)
    assert game.scene.field.text == "12345"
    game.wait(1)
    assert game.scene.field.text == ""


def test_changes_made_while_watching_come_back_to_the_editor(game):
    draft = editing(game)
    game.press("b", "e", "down", "return", "escape", "escape")
    assert (game.screen, draft.maze[2, 1]) == ("Editor", "#")


def test_a_file_keeps_its_name_in_the_editor_until_it_is_saved_under_another(game):
    Path("first.txt").write_text("S.G")
    game.drop("first.txt")
    game.press("e")
    game.press("x")
    assert game.scene.field.text == "first"
    type_in(game, "second")
    game.drop("second.maze")
    assert game.run.origin.name == "second"


@pytest.mark.parametrize(("button", "modifiers"), [(2, 0), (1, pygame.KMOD_LALT)])
def test_a_middle_click_or_alt_click_takes_the_brush_and_paints_nothing(game, monkeypatch, button, modifiers):
    game.play(run := run_of("S.~B2#2G"))
    game.press("e")
    monkeypatch.setattr(pygame.key, "get_mods", lambda: modifiers)
    brushes = ""
    for column in range(8):
        at = game.scene.editor_board.board.camera.pixel((0, column))
        game.send(Event(pygame.MOUSEBUTTONDOWN, pos=at, button=button))
        brushes += game.scene.brush
    assert (brushes, game.scene.draft.maze) == ("S.~B1#1G", run.maze)
