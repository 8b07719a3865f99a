from game.core import codes
from game.core.tiles import kinds_among
from game.play.screens.levels import CUSTOM_KINDS, custom_plan


def test_each_kind_is_turned_on_and_off_and_tells_its_rule(game):
    game.click("custom")
    for kind in CUSTOM_KINDS:
        game.click(kind.id)
        assert custom_plan(game.app.settings).tile_kinds == {kind.id}
        assert game.status() == kind.rule
        game.press("return")
        assert not custom_plan(game.app.settings).tile_kinds


def test_start_deals_the_second_edition_with_the_chosen_kinds(game):
    game.click("custom", "mud", "switches", "start")
    assert codes.decode(game.run.origin.code).edition == 2
    assert [kind.id for kind in kinds_among(game.run.maze.specials)] == ["mud", "switches"]


def test_a_large_maze_leaves_out_the_cat_and_says_so(game):
    game.app.change(custom_width=41, custom_height=37, custom_extras=["chaser", "ice"])
    game.click("custom")
    assert custom_plan(game.app.settings).tile_kinds == {"ice"}
    assert "The cat is left out" in game.status()
