"""A file in a pack that may be no maze is not a level until the player has looked at it."""

from pathlib import Path

import pytest

from game.cli import main
from tests.support import folder_of

FILES = {"a scores.csv": "0,1,0\n0,0,0\n1,1,0", "b.txt": "S.G", "c.txt": "403"}


@pytest.fixture
def pack(game):
    game.app.go.file(Path(folder_of("pack", FILES)).resolve())
    return game.scene


def test_it_is_listed_last_and_counts_for_nothing(pack, written):
    assert [entry.title for entry in pack.pack.mazes] == ["b", "c", "a scores"]
    assert (written().count("In doubt"), "0 of 6 stars" in written()) == (1, True)


def test_choosing_it_opens_the_preview_and_accepting_plays_it(game, pack):
    game.click("maze 2")
    assert game.screen == "Preview"
    game.press("return")
    assert (game.screen, game.run.par, game.run.origin.name) == ("Play", 4, "a scores")


def test_a_command_skips_it_unless_told(capsys):
    folder_of("pack", FILES)
    assert main(["export", "pack", "page.html"]) == 0
    assert "skipped a scores.csv, which is in doubt" in capsys.readouterr().err
    assert "a scores" not in Path("page.html").read_text("utf-8")
    assert main(["export", "pack", "all.html", "--as-read"]) == 0
    assert "a scores" in Path("all.html").read_text("utf-8")
