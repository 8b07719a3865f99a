"""What `meiro site` writes, and where it will not. tests/browser visits the site."""

import gzip
from datetime import date, timedelta
from pathlib import Path

import pytest

from game.cli import main
from game.core.run import daily_run
from game.play import sharing, site


def files():
    return {path.as_posix(): path.read_bytes() for path in Path("out").rglob("*") if path.is_file()}


@pytest.fixture
def one_chapter(monkeypatch):
    monkeypatch.setattr(site, "CHAPTERS", site.CHAPTERS[:1])
    monkeypatch.setattr(site, "OF_CHAPTER", site.OF_CHAPTER[:1])


def test_it_begins_a_week_ago_and_replaces_an_earlier_site(one_chapter):
    assert main(["site", "out", "--from", "2030-01-31", "--days", "2"]) == 0
    Path("out/.DS_Store").touch()
    assert main(["site", "out", "--days", "1", "--lang", "ja"]) == 0
    names = [".DS_Store", "chapter-1.html", f"days/{date.today() - timedelta(days=7)}.js", "index.html"]
    assert sorted(files()) == [f"out/{name}" for name in names]
    assert b'<html lang="ja">' in files()["out/index.html"]


@pytest.mark.parametrize("name", ["notes.txt", "index.html", ".git/config", "days/2030-01-31.js"])
def test_a_folder_that_holds_anything_else_is_left_alone(capsys, name):
    Path("out", name).parent.mkdir(parents=True)
    Path("out", name).write_text("mine")
    assert main(["site", "out", "--days", "1"]) == 2
    assert ("no part of a Meiro site" in capsys.readouterr().err, files()) == (True, {f"out/{name}": b"mine"})


@pytest.mark.parametrize("flags", ["--days 0", "--days 9999", "--from 31/1/30", "--from 9999-12-30"])
def test_bad_days_are_refused_before_anything_is_written(flags):
    assert (main(["site", "out", *flags.split()]), Path("out").exists()) == (2, False)


def test_a_file_in_the_way_is_refused(capsys):
    Path("out").write_text("mine")
    assert (main(["site", "out"]), "cannot be written" in capsys.readouterr().err) == (2, True)


def test_the_windows_result_has_a_link_only_once_there_is_an_address(monkeypatch):
    def last_line(edition=None):
        run = daily_run(date(2030, 1, 31), edition)
        return sharing.daily_share_text(run.origin, run, [0] * 7, 0).splitlines()[-1]

    monkeypatch.setattr(sharing, "SITE_ADDRESS", "")
    assert last_line().startswith("Code")
    monkeypatch.setattr(sharing, "SITE_ADDRESS", "https://example.org/meiro")
    assert last_line() == "https://example.org/meiro/?day=2030-01-31"
    assert last_line(edition=1).startswith("Code")


@pytest.mark.sweep
def test_a_first_visit_loads_under_150_kb(one_chapter):
    assert main(["site", "out", "--from", "2030-01-04", "--days", "31"]) == 0
    sizes = {name: len(gzip.compress(data)) for name, data in files().items()}
    assert sizes["out/index.html"] + max(size for name, size in sizes.items() if "days" in name) < 150_000
