"""Titles and file names are the player's, so they may hold anything."""

import unicodedata
from contextlib import suppress
from pathlib import Path
from xml.etree import ElementTree

import pygame
import pytest
from pygame.event import Event

from game.assets import font_path
from game.cli import main
from game.formats.opening import open_bytes
from game.i18n.phrases import title_fields
from game.learn.paper import Page
from game.ui import file_dialogs
from game.ui.art import fonts
from game.ui.art.fonts import has_glyph, rendered, text_width
from game.ui.file_dialogs import Browser

DECOMPOSED = unicodedata.normalize("NFD", "がっこう é")
UNASSIGNED = "\u0378"


def drawn(text):
    line = rendered(text, 20, False, (255, 255, 255))
    assert line.get_width() == text_width(text, 20, False)
    return pygame.image.tobytes(line, "RGBA")


def browser(game):
    game.app.open(Browser(game.app, game.drop))
    assert game.scene.go_to(Path.cwd())
    return game.scene


@pytest.mark.parametrize("text", ["\ufe0f", "\u034f"])
def test_text_of_no_width_can_be_a_title_a_file_name_or_typed(game, text):
    Path(text).write_text(f"meiro 1\ntitle: {text}\n\nS.G", encoding="utf-8")
    browser(game)
    game.send(Event(pygame.TEXTINPUT, text=text))
    game.click("entry 0")
    assert game.run.origin.name == text


@pytest.mark.parametrize(
    ("text", "seen"),
    [("\ufe0f", "□"), ("A\ufe0fB", "AB"), (f"A\0\udc80{UNASSIGNED}", "A□□□"), (DECOMPOSED, "がっこう é")],
    ids=ascii,
)
def test_what_is_drawn(game, text, seen):
    assert drawn(text) == drawn(seen)


def test_a_letter_that_our_font_lacks_comes_from_another(game, monkeypatch):
    other = Path(pygame.__file__).with_name(pygame.font.get_default_font())
    monkeypatch.setattr(fonts, "_system_files", lambda: ["missing.ttf", str(other)])
    assert not has_glyph("ł")
    assert len({drawn("Pawe" + last) for last in ("ł", "ś", "□", "")}) == 4


def test_a_worksheet_loses_no_character_either():
    def printed(text):
        page = Page((40, 10), font_path(bold=False))
        page.text(text, 1, 8, 4)
        return page.image.tobytes()

    assert printed(DECOMPOSED + "한") == printed("がっこう é□")


def test_a_decomposed_name_is_found_by_typing_it(game):
    Path(DECOMPOSED).touch()
    scene = browser(game)
    game.send(Event(pygame.TEXTINPUT, text="がっ"))
    assert scene.listed() == [(True, DECOMPOSED)]


def test_a_link_that_loops_spoils_only_itself(game):
    with suppress(OSError):
        Path("loop").symlink_to("loop")
    if not Path("loop").is_symlink():
        pytest.skip("needs the right to make links")
    Path("maze.txt").write_text("S.G")
    assert {(True, "loop"), (True, "maze.txt")} <= set(browser(game).entries)
    game.send(Event(pygame.TEXTINPUT, text="loop"))
    game.press("return")
    assert game.screen == "Dialog"


def test_the_top_of_a_drive_leads_to_the_other_drives(game, monkeypatch, tmp_path):
    top, other = tmp_path.anchor, tmp_path / "stick"
    other.mkdir()
    monkeypatch.setattr(file_dialogs, "drives", lambda: [top, str(other)])
    scene = browser(game)
    assert (False, str(other)) not in scene.entries
    scene.go_to(Path(top))
    assert (False, top) not in scene.entries
    game.send(Event(pygame.TEXTINPUT, text=str(other)))
    game.click("entry 0")
    assert scene.folder == other


@pytest.mark.parametrize(
    ("field", "file", "suggested"),
    [
        ("title: maze v1.2 final", "a.maze", "maze v1.2 final"),
        ("title: Mr.Sato", "a.maze", "Mr.Sato"),
        ("title: 1/2", "a.maze", "1-2"),
        ("", "maze v1.2.TXT", "maze v1.2"),
    ],
)
def test_save_as_suggests_the_whole_title(game, field, file, suggested):
    run = open_bytes(f"meiro 1\n{field}\n\nS.G".encode(), file).run()
    game.play(run)
    game.press("x")
    assert game.scene.field.text == suggested
    assert title_fields(run.origin)["title"].replace("/", "-") == suggested


def test_an_exported_svg_is_well_formed_whatever_its_fields_hold():
    Path("a.maze").write_text("meiro 1\nau\x01thor<\uffff: \x02me&\n\nS.G", encoding="utf-8")
    assert main(["export", "a.maze", "a.svg"]) == 0
    assert "author<: me&" in "".join(ElementTree.parse("a.svg").getroot().itertext())


@pytest.mark.parametrize("digit", ["9", "0"])
@pytest.mark.parametrize("inside", ['<metadata id="meiro">meiro 1\n\nS{}G</metadata>', "<title>{}</title>"])
def test_a_character_reference_of_5000_digits_is_refused(capsys, inside, digit):
    Path("a.svg").write_text(f"<svg>{inside.format(f'&#{digit * 5000};')}</svg>")
    assert main(["solve", "a.svg"]) == 2
    assert capsys.readouterr().err.count("\n") == 1
