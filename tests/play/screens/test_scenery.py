import numpy as np
import pytest

from game.core.generate.library import LIBRARY_KINDS
from game.core.generate.recipe import Puzzle, Recipe
from game.core.run import Run
from game.play.campaign import puzzle_run
from game.play.screens.scenery import OF_CHAPTER, TOWN, with_scenery
from game.ui.art.ground import floor_ink, wall_ink
from game.ui.board.routes import Links, draw_route
from game.ui.theme import CLASSIC, CONTRAST, DARK, LIGHT
from tests.ui.pixels import matching, play, tile_pixels
from tests.ui.test_look import contrast


@pytest.mark.parametrize("base", [DARK, LIGHT], ids=["dark", "light"])
@pytest.mark.parametrize("chapter", range(len(OF_CHAPTER)))
def test_everything_is_legible_in_every_chapter(base, chapter):
    theme = with_scenery(base, OF_CHAPTER[chapter])
    assert contrast(theme.wall, theme.floor) >= 3
    assert contrast(theme.wall, theme.ice) >= 1.4
    lines = [theme.trail, theme.doubled, theme.route, theme.start, theme.goal, theme.gate, theme.bubble]
    for colour in (*lines, *theme.keys, theme.text):
        assert contrast(colour, floor_ink(theme)) >= 3, colour
    for colour in (theme.player, theme.cat, theme.crate, theme.ice, theme.mud):
        assert contrast(colour, theme.floor) >= 0.9 * contrast(colour, base.floor), colour


def test_each_chapter_has_its_own_walls_but_not_in_the_plain_themes():
    for theme, looks in [(DARK, 11), (LIGHT, 11), (CONTRAST, 1), (CLASSIC, 1)]:
        assert len({with_scenery(theme, scenery).wall for scenery in OF_CHAPTER}) == looks


def test_a_library_puzzle_looks_like_the_chapter_of_its_kind(game):
    chapters = {}
    for kind in LIBRARY_KINDS:
        game.play(Run.of(Recipe.of(Puzzle(kind, 1), 0)))
        chapters[kind] = OF_CHAPTER.index(game.scene.mode.scenery()) + 1
    assert chapters == {"ice": 4, "switches": 7, "chaser": 8, "mixed": 9, "crates": 10}


def test_play_the_result_and_the_review_have_the_same_textured_walls(game):
    game.app.change(reduced_motion=True)
    run, theme = game.play(puzzle_run("3-1-no-entry")), with_scenery(DARK, TOWN)
    route = "".join(made.move for made in run.nearest_shortest())
    for screen, go_on in [
        ("Play", game.send),
        ("Result", lambda: game.walk(route)),
        ("Review", lambda: game.press("v")),
    ]:
        go_on()
        wall = tile_pixels(game, (0, 1))
        assert game.screen == screen
        assert matching(wall, theme.wall).any()
        assert matching(wall, wall_ink(theme)).any()


def test_the_start_does_not_show_under_the_mouse(game):
    play(game, "S..G")
    assert matching(tile_pixels(game, (0, 0)), DARK.start, tolerance=60).sum() < 9  # The glow tints it.


@pytest.mark.parametrize(("theme", "has_cheese"), [("dark", True), ("classic", False)])
def test_the_goal_is_cheese_except_in_the_classic_theme(game, theme, has_cheese):
    game.app.change(theme=theme)
    play(game, "S..G")
    assert matching(tile_pixels(game, (0, 3)), DARK.cheese).any() == has_cheese


def test_the_arrows_of_a_route_that_doubles_back_stand_apart(game):
    run = play(game, "S....G")
    surface, camera = game.app.window.surface, game.scene.board.camera
    draw_route(surface, camera, DARK, Links(run.maze, run.rules.follow("RRRL")))
    has_ink = matching(tile_pixels(game, (0, 2.5)), DARK.on_route).any(axis=0)
    assert np.count_nonzero(has_ink[1:] & ~has_ink[:-1]) == 2
