from pathlib import Path

import pytest

from tests.archives import laid_out, zipped
from tests.support import system_can_confine
from tests.ui import programs

CLASS = {"Ito/a.py": programs.QUEUE, "Sato/a.py": programs.STACK, "Ueda/report.pdf": ""}


def settle(game):
    while game.screen == "Waiting":
        assert game.scene.job.wait(60)
        game.send()


def drop(game, path):
    game.drop(path)
    settle(game)


@pytest.mark.parametrize(("make", "name"), [(zipped, "class.zip"), (laid_out, "class")])
def test_a_dropped_class_is_marked_and_saved(game, make, name):
    drop(game, make(name, CLASS))
    game.click("Run them")
    settle(game)
    assert [mark.report.cause for mark in game.scene.marks] == [None, "stack", "missing"]
    for row, pupil in (("pupil 1", "Sato"), ("pupil 2", "Ueda")):
        game.click(row)
        assert game.scene.mark.pupil == pupil
        game.press("escape")
    game.click("save", "choose")
    assert game.screen == "ClassMarks" and '"Ueda",0,"Not handed in"' in Path("class.csv").read_text("utf-8")
    game.click("save", "choose")
    assert game.scene.title == "Replace the file?"


def test_the_teacher_chooses_the_groups_that_count(game):
    drop(game, zipped("class.zip", {"Ito/a.py": programs.QUEUE + "    return 0"}))
    game.click("Run them")
    settle(game)
    assert not game.scene.marks[0].report.passed
    game.click("no-route", "no-outer-wall", "large", "walled", "again")
    settle(game)
    assert game.scene.marks[0].report.passed and list(game.scene.marks[0].report.groups) == ["walled"]
    game.press("escape")
    assert game.screen != "ClassMarks"


def test_dropping_a_class_runs_nothing(game):
    drop(game, zipped("class.zip", {"Ito/a.py": f"open({str(Path('ran').absolute())!r}, 'w')"}))
    assert game.scene.title == "Run these programs?"
    game.press("return")
    assert game.screen != "Waiting" and not Path("ran").exists()


def test_a_zip_without_programs_is_not_a_class(game):
    drop(game, zipped("pack.zip", {"a.maze": "S.G"}))
    assert game.screen == "PackMap"


def test_the_window_offers_the_blanks(game):
    programs.open_screen(game)
    game.app.change(folder=str(Path.cwd()))
    game.click("blanks", "choose")
    assert Path("my_search.py").read_text("utf-8").count("____") == 5


def test_the_window_asks_which_assignment(game):
    members = {"Ito/Maze/Version 1/a.py": programs.QUEUE, "Ito/Sums/Version 2/a.py": ""}
    drop(game, zipped("class.zip", {f"Submitted files/{name}": text for name, text in members.items()}))
    game.click("assignment 0", "Run them")
    settle(game)
    game.click("again")
    settle(game)
    assert [mark.report.passed for mark in game.scene.marks] == [True]


def test_a_style_that_is_not_recognised_can_be_named(game):
    assert programs.check(game, "input()\nprint(1 / 0)").fits_no_style
    game.click("script")
    programs.finish(game, game.scene.checking)
    assert game.scene.view.report.error.line == 2


@pytest.mark.skipif(not system_can_confine(), reason="Nothing can be confined here.")
def test_the_window_confines_what_it_runs(game):
    leaves_a_mark = f"open({str(Path('mark').absolute())!r}, 'w')"
    drop(game, zipped("class.zip", {"Ito/a.py": leaves_a_mark}))
    game.click("Run them")
    settle(game)
    programs.check(game, leaves_a_mark)
    assert not Path("mark").exists()
