"""Mud, switches and the cat, as a player sees and hears them."""

import pygame
import pytest
from pygame.event import Event

from game.core.tiles import KINDS, kinds_among
from game.look.sprites import Feeling, Mood
from game.look.themes import THEMES
from game.ui.board.demo import Demo
from tests.support import run_of
from tests.ui.pixels import matching, play, tile_pixels, tiles_with

LANE = "G.S......M"


def cat_tiles(game):
    """A stray pixel of the mouse's eye may have the cat's colour."""
    found = tiles_with(game, game.app.theme.cat)
    return {tile for tile in found if matching(tile_pixels(game, tile), game.app.theme.cat).sum() > 9}


def point_at(game, tile):
    game.send(
        Event(pygame.MOUSEMOTION, pos=game.scene.board.camera.pixel(tile), rel=(1, 1), buttons=(0,) * 3)
    )


@pytest.mark.parametrize("theme", THEMES)
def test_each_tile_is_drawn_where_it_lies(game, theme):
    game.app.change(theme=theme)
    play(game, "S.::.! ...... G.=..M")
    assert tiles_with(game, game.app.theme.bubble) == {(0, 2), (0, 3)}
    assert tiles_with(game, game.app.theme.gate) == {(0, 5), (2, 2)}
    assert cat_tiles(game) == {(2, 5)}


def test_a_switch_swaps_the_gates_on_screen_and_undo_swaps_them_back(game):
    def shut():
        bars = {at: matching(tile_pixels(game, (0, at)), game.app.theme.gate).mean() for at in (4, 6)}
        return [at for at, share in bars.items() if share > 0.2]

    play(game, "GS!.=.-")
    before = shut()
    game.walk("R")
    after = shut()
    game.press("z")
    assert (before, after, shut()) == ([4], [6], [4])


def test_the_cat_is_drawn_where_it_stands_through_undo_and_redo(game):
    play(game, LANE)
    for key, column in [("right", 7), ("left", 5), ("z", 7), ("z", 9), ("y", 7)]:
        game.press(key)
        assert cat_tiles(game) == {(0, column)}


def test_the_cat_waits_for_the_figure_and_then_takes_one_step_after_the_other(game):
    game.play(run_of(LANE))
    game.walk("R")
    board, seen = game.scene.board, []
    for _ in range(60):
        seen.append((board.walker.moving, board.animations[0].tile[1]))
        game.app.tick(1 / 60)
    assert list(dict.fromkeys(seen)) == [(True, 9), (False, 9), (False, 8), (False, 7)]


def test_fast_keys_are_all_taken_and_the_cat_catches_up(game):
    run = game.play(run_of("G.S.#M ....#. ....#."))
    game.walk("DDUU" * 10)
    game.press("z", "z", "right")
    assert len(run.steps) == 39
    game.wait(1.5)
    assert (game.scene.board.animations[0].place, game.scene.board.moving) == ((2, 5), False)


@pytest.mark.parametrize(
    ("rows", "moods"),
    [
        (LANE, [Mood.WATCHING, Mood.STALKING]),
        ("GS.#.M", [Mood.WATCHING, Mood.STALKING, Mood.SULKING]),
        ("GS..M", [Mood.WATCHING, Mood.STALKING, Mood.POUNCING, Mood.PLEASED]),
    ],
)
def test_the_cat_stalks_sulks_and_pounces(game, rows, moods):
    game.play(run_of(rows))
    game.walk("R")
    seen = []
    for _ in range(60):
        seen.append(game.scene.board.animations[0].mood)
        game.app.tick(1 / 60)
    assert list(dict.fromkeys(seen)) == moods


def test_pointing_at_a_move_shows_where_the_cat_would_go(game):
    play(game, LANE)
    before = tile_pixels(game, (0, 7))
    point_at(game, (0, 3))
    assert (0, 8) in tiles_with(game, game.app.theme.accent)
    assert (tile_pixels(game, (0, 7)) != before).mean() > 0.3


def test_fog_hides_the_cat(game):
    play(game, "GS.#..M", fog=True)
    point_at(game, (0, 2))
    assert not cat_tiles(game)
    assert (0, 5) not in tiles_with(game, game.app.theme.accent)


@pytest.mark.parametrize(
    ("rows", "sound"), [("GS.", "step"), ("GS:", "mud"), ("GS!", "switch"), ("GS:.M", "caught")]
)
def test_each_has_its_sound(game, monkeypatch, rows, sound):
    play(game, rows)
    heard = []
    monkeypatch.setattr(game.app.sounds, "play", heard.append)
    game.walk("R")
    assert heard == [sound]


def test_once_caught_directions_do_nothing_and_one_undo_frees_the_player(game, monkeypatch):
    run = play(game, "GS..M")
    game.walk("R")
    heard = []
    monkeypatch.setattr(game.app.sounds, "play", heard.append)
    game.walk("LRUD")
    assert (run.route, heard, "stuck" in game.widgets()) == ("R", [], True)
    game.press("z")
    assert (run.route, "stuck" in game.widgets()) == ("", False)


def test_with_a_cat_a_lost_position_is_told_only_on_request(game):
    run = play(game, "GS>.#M")
    game.walk("RR")
    assert (run.stuck, "stuck" in game.widgets(), run.nudged) == (True, False, False)
    game.press("h")
    assert ("stuck" in game.widgets(), run.nudged) == (True, True)


def test_the_review_moves_the_cat_and_lets_the_ghost_gain_on_mud(game):
    play(game, "S:..G#M .....#.")
    game.walk("DURRRR")
    game.wait(1, frame=0.5)
    game.press("v")
    for position, cat, ghost in [(1, (1, 6), 0), (3, (0, 6), 3)]:
        game.scene.seek(position)
        game.wait(0.1)
        assert (cat_tiles(game), game.scene.ghost.last_tile[1] >= ghost) == ({cat}, True)
    assert game.scene.ghost.state == game.run.nearest_shortest()[-2].state


def test_the_editor_says_when_a_maze_is_too_large_for_a_cat(game):
    play(game, " ".join(["SG" + "." * 38, *["." * 40] * 39]))
    game.press("e")
    game.click("brush M")
    game.press("down", "return")
    assert (game.scene.draft.maze.specials, "too large for a cat" in game.status()) == ("", True)


@pytest.mark.parametrize(
    ("rows", "route", "sounds"),
    [
        ("Sa.A.G", "RRRLL", ["key", "step", "door", "step", "step"]),
        ("S1#1.G", "RR", ["portal", "step"]),
        ("S~~..G", "RR", ["ice", "step"]),
        ("M..#S..G", "RR", ["step", "cat", "step"]),  # Then it is stuck.
    ],
)
def test_the_other_tiles_and_the_cats_step_have_sounds_too(game, monkeypatch, rows, route, sounds):
    play(game, rows)
    heard = []
    monkeypatch.setattr(game.app.sounds, "play", heard.append)
    game.walk(route)
    assert heard == sounds


@pytest.mark.parametrize(
    ("rows", "key", "seconds", "feeling"),
    [
        ("S..G", "right", 1, Feeling.CALM),
        ("S..G", "up", 0.1, Feeling.DAZED),
        ("S..G", "up", 1, Feeling.CALM),
        ("S$..G", "right", 0.1, Feeling.STRAINING),
        ("M#S..G", "right", 1, Feeling.SCARED),
        ("SG", "right", 1, Feeling.HAPPY),
    ],
)
def test_the_mouse_reacts(game, rows, key, seconds, feeling):
    game.play(run_of(rows))
    game.press(key)
    game.wait(seconds)
    assert game.scene.board.mouse.feeling is feeling


def test_the_mouse_faces_the_way_that_it_walks(game):
    play(game, "..S.. ....G")
    sides = []
    for key, tile in (("right", (0, 3)), ("left", (0, 2))):
        game.press(key)
        scarf = matching(tile_pixels(game, tile), game.app.theme.scarf).any(axis=0).nonzero()[0]
        sides.append(scarf.mean() > game.scene.board.camera.tile / 2)
    assert sides == [True, False]


def test_the_cat_on_the_goal_does_not_hide_it(game):
    play(game, "M.G#.S ###...")
    game.walk("D")
    assert cat_tiles(game) == tiles_with(game, game.app.theme.cheese) == {(0, 2)}


@pytest.mark.parametrize("kind", KINDS, ids=lambda kind: kind.id)
def test_a_demo_comes_to_its_end_again_and_again_and_then_rests(game, kind):
    demo, finishes, was_at_end = Demo(kind), 0, False
    assert kinds_among(demo.board.maze.specials) == [kind]
    for _ in range(450):
        demo.update(0.1)
        rules, state = demo.board.rules, demo.board.walker.state
        is_at_end = rules.is_goal(state) or rules.is_caught(state)
        finishes, was_at_end = finishes + (is_at_end and not was_at_end), is_at_end
    assert (finishes >= 3, demo.is_playing, demo.board.walker.state) == (True, False, demo.board.rules.start)
