"""Crates and pits, as a player sees and hears them."""

import pytest

from game.learn.screens.narration import sentence
from game.look.themes import BLACK, THEMES
from tests.core.test_crates import CROWDED
from tests.support import maze_of, run_of
from tests.ui.pixels import matching, play, tile_pixels, tiles_with

LANE = "S.$.O..G"


def crate_columns(game):
    columns = range(game.run.maze.width)
    shares = [
        matching(tile_pixels(game, (0, at)), game.app.theme.crate, tolerance=1).mean() for at in columns
    ]
    return [at for at in columns if shares[at] > 0.08]


@pytest.mark.parametrize("theme", THEMES)
def test_a_crate_is_drawn_where_it_stands_through_undo_and_redo(game, theme):
    game.app.change(theme=theme)
    play(game, LANE)
    for key, columns in [("right", [2]), ("right", [3]), ("right", []), ("z", [3]), ("z", [2]), ("y", [3])]:
        game.press(key)
        assert crate_columns(game) == columns


def test_a_pit_is_black_until_it_is_filled(game):
    play(game, LANE)
    depths = []
    for key in ("right", "right", "right", "z"):
        game.press(key)
        depths.append(bool(matching(tile_pixels(game, (0, 4), part=0.5), BLACK).any()))
    assert depths == [True, True, False, True]


def test_a_crate_stays_one_tile_ahead_of_the_figure_that_pushes_it(game):
    game.play(run_of("S$....G"))
    game.walk("RRR")
    board, gaps = game.scene.board, set()
    for _ in range(40):
        game.app.tick(1 / 60)
        ((_, (_, column)),) = board.animations[0].places()
        gaps.add(round(column - board.walker.place[1], 6))
    assert (gaps, column) == ({1}, 4)


def test_a_sketch_shows_where_the_crate_would_end(game):
    play(game, "S$..... ......G")
    before = tile_pixels(game, (0, 3), part=0.5)
    game.drag((0, 0), (0, 1), (0, 2))
    assert (tile_pixels(game, (0, 3), part=0.5) != before).any(axis=-1).mean() > 0.9
    assert crate_columns(game) == [1]


def test_a_crate_on_the_goal_does_not_hide_it(game):
    play(game, "S$G. ....")
    game.walk("R")
    assert tiles_with(game, game.app.theme.cheese) == {(0, 2)}


def test_a_push_and_a_fill_have_sounds_of_their_own(game, monkeypatch):
    heard = []
    play(game, LANE)
    monkeypatch.setattr(game.app.sounds, "play", heard.append)
    game.press("right", "right", "right", "right")
    assert heard == ["step", "push", "fill", "step"]


@pytest.mark.usefixtures("small_budget")
class TestPastTheBudget:
    def test_the_editor_says_so_and_keeps_the_drawing(self, game, monkeypatch):
        written, text = [], type(game.app.canvas).text
        monkeypatch.setattr(
            type(game.app.canvas),
            "text",
            lambda *given, **named: written.append(given[1]) or text(*given, **named),
        )
        game.app.go.edit(maze_of(CROWDED), {})
        editor = game.scene
        for _ in range(10):
            game.send()
        assert "Par can't be proved" in written
        game.press("t")
        assert game.screen == "Play"
        game.app.back(to=editor)
        assert (game.scene, editor.draft.maze) == (editor, maze_of(CROWDED))

    def test_watch_stops_and_says_so(self, game):
        game.app.go.watch(maze_of(CROWDED))
        game.scene.seek_end()
        game.wait(0.2)
        assert "Par can't be proved" in sentence(game.scene.views[0].snapshot)
