from pathlib import Path
from zipfile import ZipFile

import pytest

from game.core.messages import MeiroError
from game.formats import packs
from game.formats.packs import is_pack, read_pack
from game.formats.reading import read_maze
from tests.support import folder_of


def titles(pack):
    return [entry.title for entry in pack.mazes]


def test_names_are_in_natural_order_in_either_width():
    names = ["1", "２", "3", "10", "１１", "cave", "Cave 2", "cave 10"]
    assert titles(read_pack(folder_of("pack", {f"{name}.txt": "S.G" for name in names}))) == names


def test_a_zip_is_read_without_its_clutter():
    with ZipFile("caves.zip", "w") as archive:
        archive.writestr("caves/10.txt", "S.G")
        archive.writestr("caves/2.maze", "meiro 1\ntitle: Two\nS..G")
        for clutter in ("__MACOSX/caves/._2.maze", "caves/.DS_Store", "caves/Thumbs.db"):
            archive.writestr(clutter, "\0")
    pack = read_pack(Path("caves.zip"))
    assert (pack.title, titles(pack), pack.skipped) == ("caves", ["Two", "10"], [])


def test_a_file_that_cannot_be_played_is_named_and_skipped(monkeypatch):
    monkeypatch.setattr(packs, "MAX_TILES", 8)
    files = {"1.txt": "S.G", "2.txt": "S#G", "3.txt": "\0\1", "4.txt": "S....G", "5.txt": "S..G"}
    pack = read_pack(folder_of("pack", files))
    assert titles(pack) == ["1", "5"]
    assert [str(error).split(":")[0] for error in pack.skipped] == ["2.txt", "3.txt", "4.txt"]


def test_a_maze_with_a_short_route_but_too_many_states_is_played_too(small_budget):
    crates = "meiro 3\n\nGS......\n..$.$...\n........\n..$.$...\n........\n........"
    pack = read_pack(folder_of("pack", {"1.maze": crates, "2.txt": "S.G"}))
    assert titles(pack) == ["1", "2"]


@pytest.mark.parametrize(
    ("files", "words"),
    [
        ({}, "holds no maze"),
        ({"shut.txt": "S#G"}, "holds no maze"),
        ({f"{number}.txt": "S.G" for number in range(201)}, "may have 200"),
    ],
)
def test_a_pack_is_refused(files, words):
    with pytest.raises(MeiroError, match=words):
        read_pack(folder_of("pack", files))


def test_a_maze_named_like_a_zip_is_no_pack():
    Path("maze.zip").write_text("S.G")
    assert not is_pack(Path("maze.zip"))


@pytest.mark.parametrize("text", ["meiro 1\nS.G\nmeiro 1\ntitle: B\nS..G", "meiro 1\n\nS.G\n\nS..G"])
def test_two_mazes_in_one_file_are_called_that(text):
    with pytest.raises(MeiroError, match=r"a second maze begins on line [35]"):
        read_maze(text.encode())
