from pathlib import Path

import pytest

from game.formats.packs import read_pack
from tests.support import maze_of, run_of

FILES = {"one.txt": "S..G", "迷路 two.csv": "2,0\n0,3", "shut.txt": "S#G"}


@pytest.fixture
def listed(game):
    """Newest first: a draft, then the files from the last to the first."""
    for name, text in FILES.items():
        Path(name).write_text(text)
        game.drop(name)
        game.app.home()
    game.play(run_of("S...G .#..."))
    game.press("e", "down", "return")
    game.app.home()
    game.click("file", "make pack")


def test_the_ticked_mazes_become_a_pack_in_the_order_of_ticking(game, listed):
    game.click("entry 3", "entry 1", "entry 0", "entry 2", "entry 1", "save", "choose")
    pack = read_pack(Path("My mazes.zip"))
    assert [(entry.title, entry.maze) for entry in pack.mazes] == [
        ("one", maze_of("S..G")),
        ("Untitled", maze_of("S...G ##...")),
        ("迷路 two", maze_of("S. .G")),
    ]
    game.press("escape")
    game.click("entry 1")
    assert game.screen == "PackMap"


def test_they_can_be_one_page_instead(game, listed):
    game.click("entry 3")
    game.drop(Path("迷路 two.csv").absolute())
    game.click("save", "format", "choose")
    page = Path("My mazes.html").read_text("utf-8")
    assert page.index('"title":"one"') < page.index('"title":"迷路 two"')


def test_a_maze_with_no_route_is_refused_by_name_and_nothing_is_written(game, listed):
    game.click("entry 3", "entry 1", "save", "choose")
    assert (game.scene.text, list(Path().glob("My*"))) == ("shut.txt: this maze has no route from S to G", [])
