"""The hint and the nudge on screen, and what is written round a run."""

import networkx
import pygame
import pytest
from pygame.event import Event

import game as meiro
from game.core import codes
from game.core.generate.recipe import Recipe
from game.core.rules import Rules
from game.core.run import Run
from game.play.campaign import puzzle_run, puzzles
from game.storage.facts import Fact
from game.ui import clipboard
from game.ui.board.wave import Wave
from tests.support import run_of
from tests.ui.pixels import play, tile_pixels, tiles_with

ERRAND, AT_PAR = "a..S.A.G", "LLLRRRRRRR"


def columns_marked(game):
    return sorted(column for _, column in tiles_with(game, game.app.theme.route))


def test_the_hint_goes_on_stretch_by_stretch(game):
    play(game, ERRAND)
    game.press("h")
    assert (game.scene.helping.ringed_tile, max(columns_marked(game))) == ((0, 0), 3)
    game.walk("L")
    assert game.scene.helping.ringed_tile == (0, 0)
    game.walk("LL")
    assert (game.scene.helping.ringed_tile, 6 in columns_marked(game)) == (None, True)


def test_the_hint_shows_where_the_crate_will_be(game):
    play(game, "S$.. #.## G.##")
    before = tile_pixels(game, (0, 2), part=0.4)
    game.press("h")
    assert (tile_pixels(game, (0, 2), part=0.4) != before).any(axis=-1).mean() > 0.9


@pytest.mark.parametrize("key", ["k", "shift+h"])
def test_a_nudge_marks_one_place_and_never_blocks_walking(game, key):
    run = play(game, ERRAND)
    game.press(key)
    assert (game.scene.helping.ringed_tile, {2, 4, 6} & set(columns_marked(game))) == ((0, 0), set())
    game.walk(AT_PAR[:3])
    assert game.scene.helping.ringed_tile is None
    game.walk(AT_PAR[3:])
    assert run.stars == 2


@pytest.mark.parametrize(("key", "mark"), [("k", "nudged"), ("h", "hinted")])
def test_help_leaves_one_mark_and_no_word_of_stars(game, written, key, mark):
    play(game, ERRAND)
    game.press(key)
    assert (game.screen, written().count(mark), "star " in written()) == ("Play", 1, False)
    game.press("r")
    assert mark not in written()


def test_a_nudge_shows_its_position_beside_the_board_and_a_second_one_a_nearer(game, written):
    run = game.play(Run.of(codes.decode("3F50-002B-87")))
    left = []
    for _ in range(2):
        game.press("k")
        left.append(run.guide.moves_left(game.scene.helping.nudge.step.state))
    assert (run.par, left[0] < 5, 15 < left[1] < 32, "Aim for this" in written()) == (47, True, True, True)


def tinted(game, before):
    return {
        tile for tile, pixels in before.items() if (tile_pixels(game, tile, part=0.6) != pixels).mean() > 0.9
    }


def test_the_hint_spreads_by_distance_and_is_then_traced_back_from_g(game):
    game.play(run_of("S" + "." * 14 + "G"))
    game.wait(2, frame=1)
    before = {(0, column): tile_pixels(game, (0, column), part=0.6) for column in range(5, 15)}
    game.press("h")
    fronts, route_ends = [], []
    for _ in range(9):
        game.wait(0.05, frame=0.05)
        fronts.append(max((column for _, column in tinted(game, before)), default=0))
        route_ends.append(min((column for column in columns_marked(game) if column > 3), default=99))
    assert fronts[:5] == sorted(set(fronts[:5]))
    assert (route_ends[4], route_ends[6] > route_ends[7] > route_ends[8]) == (99, True)
    game.wait(0.04, frame=0.04)
    assert game.scene.helping.hint.discovery is None


def test_the_wave_has_the_distances_that_networkx_finds():
    maze = Recipe.of("normal", 1).build()
    graph = networkx.grid_2d_graph(maze.height, maze.width)
    graph.remove_nodes_from([tile for tile in list(graph) if maze[tile] == "#"])
    par = networkx.shortest_path_length(graph, maze.start, maze.goals[0])
    rings = Wave(rules := Rules(maze), rules.start).rings
    found = {tile: distance for distance, ring in enumerate(rings) for tile in ring}
    assert found == networkx.single_source_shortest_path_length(graph, maze.start, cutoff=par)


def test_a_move_during_the_wave_counts_at_once_and_brings_the_whole_route(game):
    run = game.play(run_of("S" + "." * 14 + "G"))
    game.press("h", "right")
    assert (run.moves, {5, 10} <= set(columns_marked(game))) == (1, True)


def test_with_reduced_motion_the_route_comes_at_once(game):
    play(game, "S" + "." * 14 + "G")
    game.press("h")
    assert {5, 10} <= set(columns_marked(game))


@pytest.mark.parametrize(("keys", "is_first_try"), [([], True), (["right", "z"], False)])
def test_first_try_needs_a_run_with_no_undo(game, written, keys, is_first_try):
    game.play(run_of(ERRAND))
    game.press(*keys)
    game.walk(AT_PAR)
    assert ("First try!" in written()) == is_first_try


def test_every_new_kind_of_tile_is_explained_at_once_and_only_the_first_time(game, written):
    game.play(run_of("S!=1#1G#M"))
    rules = ("Stepping on a switch", "A portal puts", "The cat takes")
    assert [rule in written() for rule in rules] == [True, True, True]
    game.wait(5, frame=1)
    game.play(run_of("S!=1#1G#:"))
    assert [rule in written() for rule in (*rules, "ends on mud")] == [False, False, False, True]


def test_no_tip_doubts_a_par_route_that_turns_back(game):
    for name in ("walk", "keys"):
        game.app.facts.keep(Fact.TIP, name)
    game.play(run_of(ERRAND))
    game.walk("LLLR")
    game.wait(1)
    assert game.scene.tips.text == ""


def test_holding_the_undo_button_repeats_until_it_is_let_go(game):
    run = game.play(run_of("S" + "." * 30 + "G", "R" * 25))
    at = game.app.canvas.pixel(game.widgets()["UNDO"].rect.center)
    game.click_at(at)
    game.wait(0.6)
    game.send(Event(pygame.MOUSEBUTTONUP, pos=at, button=1))
    held = run.moves
    game.wait(1)
    assert (held <= 21, run.moves) == (True, held)


def test_the_clock_is_off_until_it_is_turned_on(game, written):
    game.play(run_of(ERRAND))
    before = written()
    game.app.change(clock=True)
    assert ("0:00" in before, "0:00" in written()) == (False, True)


def test_the_code_is_in_the_pause_menu_and_not_over_the_board(game, written):
    run = game.play(Run.of(Recipe.of("easy", 1)))
    assert run.code not in written()
    game.press("escape")
    assert run.code in written()


@pytest.mark.parametrize(("name", "moves"), [("REDO", 1), ("NEW", 0), ("NUDGE", 0)])
def test_what_is_not_in_the_bar_can_be_clicked_in_the_pause_menu(game, name, moves):
    run = game.play(run_of(".S..G"))
    game.press("right", "z")
    game.click("BACK", name)
    assert (game.screen, game.run.moves) == ("Play", moves)
    assert (game.run is run, run.nudged) == (name != "NEW", name == "NUDGE")


def test_c_copies_the_code_of_a_campaign_puzzle(game, monkeypatch):
    copied = []
    monkeypatch.setattr(clipboard, "copy", copied.append)
    run = game.play(puzzle_run(next(iter(puzzles()))))
    game.press("c")
    assert meiro.load(copied[0]) == run.maze


def test_the_first_page_of_the_pause_menu_leaves_out_what_few_need(game):
    game.play(run_of(ERRAND))
    game.press("escape")
    first = set(game.widgets())
    game.click("more")
    rare = {"EDIT", "SAVE", "WATCH"}
    assert (first & rare, set(game.widgets()) & rare) == (set(), rare)
