from itertools import combinations

import numpy as np
import pytest

from game.core.generate.library import LIBRARY_KINDS
from game.core.generate.recipe import Puzzle, Recipe
from game.core.run import Run
from game.look.scenery import OF_CHAPTER, PALACE, TOWN, with_scenery
from game.look.themes import CLASSIC, CONTRAST, DARK, LIGHT
from game.play.campaign import puzzle_run, puzzles
from game.ui.art.ground import floor_ink, wall_ink
from game.ui.board.routes import Links, draw_route
from tests.ui.pixels import is_plain, matching, pixels_in, play, tile_pixels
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
    assert not matching(tile_pixels(game, (0, 0)), DARK.start).any()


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


# Machado, Oliveira and Fernandes (2009), at full severity, for linear RGB.
BLINDNESS = {
    "protanopia": [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
    "deuteranopia": [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
    "tritanopia": [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]],
}
TO_XYZ = np.array([[0.434, 0.376, 0.190], [0.213, 0.715, 0.072], [0.018, 0.109, 0.873]])  # relative to white


def as_seen(colour, blindness):
    """In CIELAB."""
    linear = np.clip(np.array(BLINDNESS[blindness]) @ (np.array(colour) / 255) ** 2.2, 0, 1)
    x, y, z = np.cbrt(TO_XYZ @ linear)
    return np.array([116 * y - 16, 500 * (x - y), 200 * (y - z)])


@pytest.mark.parametrize("blindness", BLINDNESS)
@pytest.mark.parametrize("base", [DARK, LIGHT], ids=["dark", "light"])
def test_the_chief_things_keep_apart_in_colour_for_the_colour_blind(base, blindness):
    for chapter, scenery in enumerate(OF_CHAPTER):
        theme, names = with_scenery(base, scenery), list(puzzles())[8 * chapter : 8 * chapter + 8]
        symbols = "".join(puzzles()[name].maze.specials for name in names)
        colours = {"mouse": theme.player, "wall": theme.wall, "cheese": theme.cheese}
        if scenery is PALACE or "$" in symbols:  # Mixed puzzles of the library are set in the palace.
            colours["crate"] = theme.crate
        if scenery is PALACE or "A" in symbols:
            colours["door"] = theme.keys[0]
        for (one, colour), (other, second) in combinations(colours.items(), 2):
            distance = np.linalg.norm(as_seen(colour, blindness) - as_seen(second, blindness))
            assert distance > 18, (scenery.place, one, other)


@pytest.mark.parametrize(("theme", "has_scenery"), [("dark", True), ("contrast", False), ("classic", False)])
def test_there_is_scenery_beyond_the_walls_except_in_the_plain_themes(game, theme, has_scenery):
    game.app.change(theme=theme, reduced_motion=True)
    game.play(puzzle_run(list(puzzles())[76]))
    beside = pixels_in(game, (0, 100, game.scene.board.camera.bounds.left - 2, 400))
    assert is_plain(beside, game.app.theme.background) != has_scenery
