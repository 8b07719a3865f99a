import re
from pathlib import Path

import pytest

from game import destinations
from game.cli import main
from game.formats.export.web import table
from game.learn import worksheets
from tests.support import folder_of


@pytest.fixture(autouse=True)
def pack():
    folder_of("pack", {"10.txt": "S..G", "2.txt": "S.G", "shut.txt": "S#G", "wide.txt": f"S{'.' * 99}G"})


def test_play_opens_the_pack_and_names_what_it_skips(monkeypatch, capsys):
    opened = []
    monkeypatch.setattr(destinations, "play_pack", lambda pack, language: opened.extend(pack.mazes))
    assert main(["play", "pack"]) == 0
    assert [entry.title for entry in opened] == ["2", "10", "wide"]
    assert "skipped shut.txt: this maze has no route" in capsys.readouterr().err


def test_a_skipped_file_gets_no_advice_that_a_pack_would_refuse(capsys):
    Path("pack/README.md").write_text("Enjoy these mazes")
    assert main(["export", "pack", "out.html"]) == 0
    told = capsys.readouterr().err
    assert "skipped README.md" in told
    assert "--wall" not in told


def test_one_page_has_every_maze_that_fits(monkeypatch, capsys):
    monkeypatch.setattr(table, "MAX_STATES", 50)
    assert main(["export", "pack", "out.html"]) == 0
    assert re.findall(r'"title":"(\w+)","digest"', Path("out.html").read_text("utf-8")) == ["2", "10"]
    assert "skipped wide.txt" in capsys.readouterr().err


def test_a_sheet_has_every_maze_that_fits(monkeypatch, capsys):
    printed = []
    monkeypatch.setattr(worksheets, "as_pdf", lambda items, *rest: printed.extend(items) or b"")
    assert main(["sheet", "out.pdf", "--maze", "pack"]) == 0
    assert [item.route for item in printed] == ["RR", "RRR"]
    assert "skipped wide.txt" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("solve pack", "takes one maze"),
        ("watch pack", "takes one maze"),
        ("export pack out.png", "end the name with .html"),
        ("play pack --wall x", "not for a pack"),
        ("sheet out.pdf --maze pack --count 2", "leave out"),
    ],
)
def test_what_a_pack_cannot_do_is_explained(command, words, capsys):
    assert main(command.split()) == 2
    assert words in capsys.readouterr().err
