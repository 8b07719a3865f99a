import sys

import pytest
from platformdirs import user_data_path

from game.storage.files import database_path

USUAL = user_data_path("meiro", appauthor=False) / "meiro.db"


@pytest.fixture
def build(tmp_path, monkeypatch):
    """The folder of a portable build that is running."""
    (folder := tmp_path.resolve() / "stick" / "meiro-1").mkdir(parents=True)
    monkeypatch.delenv("MEIRO_HOME")
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    monkeypatch.setattr(sys, "executable", str(folder / "meiro"))
    return folder


@pytest.mark.parametrize("program", ["meiro", "Meiro.app/Contents/MacOS/meiro"])
def test_the_nearest_data_folder_is_used(build, program, monkeypatch):
    monkeypatch.setattr(sys, "executable", str(build / program))
    assert database_path() == USUAL
    for place in (build.parent, build):
        (place / "meiro-data").mkdir()
        assert database_path() == place / "meiro-data" / "meiro.db"


def test_the_variable_comes_first(build, monkeypatch, home):
    (build / "meiro-data").mkdir()
    monkeypatch.setenv("MEIRO_HOME", str(home))
    assert database_path() == home / "meiro.db"


def test_a_folder_beside_an_ordinary_python_is_not_used(build, monkeypatch):
    (build / "meiro-data").mkdir()
    monkeypatch.delattr(sys, "frozen")
    assert database_path() == USUAL
