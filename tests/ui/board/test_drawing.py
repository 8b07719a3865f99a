"""What the board shows during a run."""

import numpy as np
import pytest

from game.core.generate.recipe import Recipe
from game.core.run import Run
from game.look.themes import THEMES
from game.ui.board.miniatures import minimap_rect
from tests.ui.pixels import is_plain, matching, pixels_in, play, tile_pixels, tiles_with

FORKED = "S..... ##.##. ##.##G"
LONG = "S" + "." * 120 + "G"  # too wide for the window


def is_bare(game, tile, like):
    """Whether the middle of a tile looks like that of another, which is known to be empty floor."""
    return is_plain(tile_pixels(game, tile, part=0.5), tile_pixels(game, like, part=0.5))


def test_the_start_every_goal_and_the_player_are_drawn_on_their_tiles(game):
    play(game, "G...S.... ########G")
    game.walk("RR")
    theme = game.app.theme
    assert tiles_with(game, theme.start) == {(0, 4)}
    assert tiles_with(game, theme.cheese) == {(0, 0), (1, 8)}
    assert tiles_with(game, theme.player) == {(0, 6)}


def test_the_hint_is_drawn_from_the_player_to_the_goal_until_it_is_put_away(game):
    play(game, FORKED)
    route, under_figures = game.app.theme.route, {(0, 0), (0, 2), (2, 5)}
    assert tiles_with(game, route) == set()
    game.press("h")
    assert tiles_with(game, route) - {(0, 0), (2, 5)} == {(0, 1), (0, 2), (0, 3), (0, 4), (0, 5), (1, 5)}
    game.walk("RR")
    assert tiles_with(game, route) - under_figures == {(0, 3), (0, 4), (0, 5), (1, 5)}
    game.press("h")
    assert tiles_with(game, route) == set()


def test_the_nudge_marks_only_the_way_at_the_next_fork(game):
    play(game, FORKED)
    game.press("shift+h")
    assert tiles_with(game, game.app.theme.route) == {(0, 2), (0, 3)}


def test_the_trail_lies_on_the_tiles_walked_and_undo_takes_it_up(game):
    play(game, FORKED)
    game.walk("RRDD")
    assert tiles_with(game, game.app.theme.trail) - {(0, 0), (2, 2)} == {(0, 1), (0, 2), (1, 2)}
    game.press("z", "z")
    assert tiles_with(game, game.app.theme.trail) - {(0, 0), (0, 2)} == {(0, 1)}


def test_where_the_player_doubled_back_the_trail_has_another_colour(game):
    play(game, FORKED)
    game.walk("RRDDUURR")
    assert tiles_with(game, game.app.theme.doubled) == {(0, 2), (1, 2), (2, 2)}


def test_a_key_leaves_the_floor_for_the_header_and_undo_puts_it_back(game):
    play(game, "S.a...G")
    colour, canvas = game.app.theme.keys[0], game.app.canvas

    def in_header():
        header = (0, 0, canvas.surface.get_width(), canvas.px(canvas.stage.top))
        return matching(pixels_in(game, header), colour).any()

    assert (tiles_with(game, colour), in_header()) == ({(0, 2)}, False)
    game.walk("RRRR")
    assert (tiles_with(game, colour), in_header()) == (set(), True)
    game.press("z", "z", "z")
    assert (tiles_with(game, colour), in_header()) == ({(0, 2)}, False)


def test_a_key_opens_its_own_door_and_no_other(game):
    play(game, "Sa..A.b.B...G")

    def are_open():
        return [
            matching(tile_pixels(game, (0, door), part=0.3), game.app.theme.floor).all() for door in (4, 8)
        ]

    assert are_open() == [False, False]
    game.walk("R")
    assert are_open() == [True, False]


@pytest.mark.parametrize("theme", THEMES)
def test_each_tile_of_an_open_room_differs_from_its_neighbours(game, theme):
    game.app.change(theme=theme)
    play(game, " ".join(["S" + "." * 18 + "G", *["." * 20] * 11]))  # more than one chunk each way
    shades = np.array([[tile_pixels(game, (y, x), part=0.5).mean() for x in range(20)] for y in range(2, 12)])
    assert min(np.abs(np.diff(shades, axis=axis)).min() for axis in (0, 1)) > 5


def test_a_wall_leaves_no_gap_that_looks_like_a_way(game):
    play(game, "S.... ..#.. ....G")
    across = tile_pixels(game, (1, 2))[int(game.scene.board.camera.tile / 2)]
    assert matching(across, game.app.theme.wall).mean() > 0.8


@pytest.mark.parametrize("size", [(800, 600), (1280, 720), (1920, 1080)])
def test_expert_fills_most_of_the_window(game, size):
    game.play(Run.of(Recipe.of("expert", 1)))
    game.resize(size)
    assert game.scene.board.camera.bounds.width > 0.8 * size[0]


def test_fog_hides_keys_and_the_goal(game):
    play(game, "S.##### #.##### #...a.G", fog=True)
    game.send()
    assert [is_plain(tile_pixels(game, (2, x)), game.app.theme.background) for x in (4, 6)] == [True, True]


def columns_on_minimap(game, colour):
    """Where a colour is found, from 0 at the minimap's left edge to 1 at its right."""
    canvas = game.app.canvas
    box = canvas.pixels(minimap_rect(canvas, game.scene.board))
    found = matching(pixels_in(game, box.inflate(0, 10)), colour).any(axis=0)
    return found.nonzero()[0] / box.width


def test_the_minimap_of_a_maze_larger_than_the_window_shows_the_goal_in_its_place(game):
    play(game, LONG)
    goal = columns_on_minimap(game, game.app.theme.cheese)
    assert goal.size
    assert goal.min() > 0.9


def test_in_fog_the_minimap_does_not_give_the_goal_away(game):
    play(game, f"S{'#' * 121} {'.' * 121}G", fog=True)
    assert not columns_on_minimap(game, game.app.theme.cheese).size
    game.walk("D")
    assert columns_on_minimap(game, game.app.theme.cheese).size
