from pathlib import Path
from threading import Event
from types import SimpleNamespace

import pytest
from PIL import Image

from game.cli import commands, main
from game.editor.screens import preview as screen
from game.i18n.translations import explain
from game.ui import clipboard
from tests.formats.cell_files import svg, svg_lines
from tests.support import maze_of

UNKNOWN_ENDS = "#####\n#D..#\n###.#\n#C..#\n#####"
NO_ENDS = "#####\n#...#\n###.#\n#...#\n#####"
MEANT = maze_of("##### #S..# ###.# #G..# #####")


def dropped(game, text):
    Path("maze.txt").write_text(text, encoding="utf-8")
    game.drop("maze.txt")


def par(game):
    run = game.scene.interpretation.run
    return run.par if run else None


def click_tile(game, tile):
    game.click_at(game.scene.view.board.camera.pixel(tile))


def test_a_clean_file_goes_straight_into_play(game):
    dropped(game, str(MEANT))
    assert (game.screen, game.run.maze) == ("Play", MEANT)


@pytest.mark.parametrize("is_pasted", [False, True])
def test_unknown_symbols_must_be_given_roles(game, monkeypatch, is_pasted):
    monkeypatch.setattr(clipboard, "paste", lambda: UNKNOWN_ENDS)
    game.press("ctrl+v") if is_pasted else dropped(game, UNKNOWN_ENDS)
    game.click("D S", "accept")
    assert (game.screen, par(game)) == ("Preview", None)
    game.click("C G")
    assert par(game) == 6
    game.click("accept")
    assert game.run.maze == MEANT


def test_clicks_place_the_start_and_then_the_goal(game):
    dropped(game, NO_ENDS)
    assert par(game) == 4
    click_tile(game, (0, 0))
    click_tile(game, (1, 2))
    assert par(game) == 3
    click_tile(game, (3, 1))
    assert (par(game), game.scene.notes.texts) == (5, [])
    game.click("reset")
    assert par(game) == 4


def test_clicking_unknown_symbols_makes_them_the_ends(game):
    dropped(game, UNKNOWN_ENDS)
    click_tile(game, (1, 1))
    click_tile(game, (3, 1))
    assert game.scene.interpretation.run.maze == MEANT


def test_an_end_is_placed_with_a_gamepad(game):
    dropped(game, NO_ENDS)
    game.scene.focus = "goal"
    game.pad("A", "DPAD_LEFT", "B")
    assert (game.screen, par(game)) == ("Preview", 4)
    game.pad("A", "DPAD_LEFT", "DPAD_LEFT", "A")
    assert game.scene.interpretation.run.maze == MEANT


def test_swapping_wall_and_floor_finds_the_route(game):
    dropped(game, "2,1,0\n0,1,0\n0,1,3")
    assert game.scene.interpretation.run.stuck
    game.click("swap", "accept")
    assert game.run.maze == maze_of("S.# #.# #.G")


def test_a_picture_offers_its_colours(game):
    picture = Image.new("RGB", (5, 5))
    for tile in [(1, 1), (2, 1), (3, 1), (3, 2), (3, 3), (2, 3)]:
        picture.putpixel(tile, (255, 255, 255))
    picture.putpixel((1, 3), (0, 0, 255))
    picture.save("maze.png")
    game.drop("maze.png")
    assert game.scene.interpretation.legend.colours["b"] == (0, 0, 255)
    game.click("b G")
    click_tile(game, (1, 1))
    assert (game.scene.interpretation.run.maze, game.scene.notes.texts) == (MEANT, [])


def test_an_svg_is_shown_beside_the_maze_that_was_read_from_it(game):
    dropped(game, svg(svg_lines(MEANT)))
    assert game.screen == "Preview"
    assert game.scene._original is not None


@pytest.mark.parametrize("language", ["en", "ja"])
@pytest.mark.parametrize("text", [UNKNOWN_ENDS, NO_ENDS, "2,1,0\n0,1,0\n0,1,3", "S.S\n..G", "S..\n.#."])
def test_notes_do_not_ask_for_flags(launch, language, text):
    game = launch(language)
    dropped(game, text)
    interpretation = game.scene.interpretation
    first = explain(interpretation.problem or interpretation.notes[0])
    shown = game.scene.notes.texts[0]
    assert "--" in first
    assert "--" not in shown
    assert first.lower().startswith(shown.lower())


def test_choices_come_back_with_a_recent_file_and_a_resumed_run(launch):
    game = launch()
    dropped(game, UNKNOWN_ENDS)
    game.click("C G")
    click_tile(game, (1, 1))
    game.click("accept")
    game.walk("R")
    game.wait(1)
    game = launch()
    game.press("return")
    assert (game.run.maze, game.run.route) == (MEANT, "R")
    game.app.home()
    game.click("file", "entry 0")
    assert (game.screen, game.scene.interpretation.run.maze) == ("Preview", MEANT)
    game.press("escape")
    game.click("side 0", "accept")
    assert game.scene.draft.maze == MEANT


def test_the_window_goes_on_while_a_slow_file_is_read_and_the_last_choice_wins(game, monkeypatch):
    dropped(game, NO_ENDS)
    finished, read = Event(), screen.interpret

    def read_slowly(*given):
        finished.wait(10)
        return read(*given)

    monkeypatch.setattr(screen, "interpret", read_slowly)
    game.app.progress_delay_seconds = 0
    click_tile(game, (1, 2))
    click_tile(game, (3, 1))
    game.click("accept")
    assert (game.screen, par(game)) == ("Preview", 4)
    finished.set()
    game.app.progress_delay_seconds = 60
    while game.scene.rest() < 1:
        game.wait(1, frame=1)
    assert par(game) == 5


@pytest.mark.parametrize(
    ("text", "has_display", "expected"),
    [
        (UNKNOWN_ENDS, True, (2, [])),
        (NO_ENDS, True, (0, ["preview"])),
        (str(MEANT), True, (0, ["play"])),
        ("..#..", False, (1, [])),
        ("S#G", True, (1, [])),
    ],
)
def test_the_play_command_asks_in_the_window(monkeypatch, text, has_display, expected):
    opened = []
    window = SimpleNamespace(
        has_display=lambda: has_display,
        preview=lambda *_: opened.append("preview"),
        play=lambda *_: opened.append("play"),
    )
    monkeypatch.setattr(commands, "_window", lambda: window)
    Path("maze.txt").write_text(text)
    assert (main(["play", "maze.txt"]), opened) == expected
