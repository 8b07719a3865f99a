import shutil

import pytest

from tests.support import folder_of


@pytest.fixture
def pack():
    return folder_of("pack", {"1.txt": "S.G", "2.txt": "S..G", "10.txt": "S...G", "shut.txt": "S#G"})


def solve(game):
    game.walk(game.run.guide.route)
    game.wait(3, frame=0.5)


def test_a_pack_is_played_to_its_end(game, pack):
    game.drop(pack)
    assert "shut.txt" in game.status()
    game.press("return")
    for title in ("1", "2", "10"):
        assert game.run.origin.name == title
        solve(game)
        game.press("return")
    assert game.scene.stars == [3, 3, 3]
    assert "every maze" in game.status()


def test_the_ending_leads_to_a_maze_that_was_passed_over(game, pack):
    game.drop(pack)
    game.press("return", "n", "n", "n")
    assert (game.scene.focus, game.status()) == ("maze 0", "That was the last maze. Some are still unsolved.")


def test_stars_outlast_a_restart_and_a_new_name(launch, pack):
    game = launch()
    game.drop(pack)
    game.press("return")
    solve(game)
    game.app.database.close()
    (pack / "1.txt").rename(pack / "0.txt")
    game = launch()
    game.click("file", "entry 0")
    assert (game.scene.stars, game.scene.focus) == ([3, 0, 0], "maze 1")


def test_namesakes_share_neither_stars_nor_runs(game, pack):
    game.drop(pack)
    game.press("return")
    solve(game)
    game.press("n", "right")
    game.drop(folder_of("other", {"1.txt": "G.S", "2.txt": "G..S"}))
    assert game.scene.stars == [0, 0]
    game.click("maze 1")
    assert (game.run.moves, game.run.guide.route) == (0, "LLL")
    game.drop(pack)
    game.click("maze 1")
    assert game.run.moves == 1


@pytest.mark.parametrize("is_gone", [False, True])
def test_a_continued_run_goes_on_in_its_pack(launch, pack, is_gone):
    game = launch()
    game.drop(pack)
    game.press("return", "right", "m")
    game.app.database.close()
    if is_gone:
        shutil.rmtree(pack)
    game = launch()
    game.click("continue")
    solve(game)
    game.press("n")
    if is_gone:
        assert "cannot be read" in game.scene.text
    else:
        assert game.run.origin.name == "2"


def test_the_browser_plays_its_folder_and_the_list_can_forget_it(game, pack):
    game.click("file", "pack")
    game.scene.go_to(pack)
    game.click("folder")
    assert game.screen == "PackMap"
    game.press("escape")
    game.click("side 0")
    assert "entry 0" not in game.widgets()


def test_a_pack_without_a_maze_says_why(game):
    game.drop(folder_of("pack", {"shut.txt": "S#G"}))
    assert game.scene.title == "pack holds no maze that can be played"
    assert game.scene.reasons == ["shut.txt: this maze has no route from S to G"]


def test_a_folder_with_a_program_is_a_class(game, pack):
    (pack / "sato.py").write_text("print(1)")
    game.drop(pack)
    assert game.scene.title == "Run these programs?"
