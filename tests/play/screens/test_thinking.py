"""Sketches, gestures, tips and the other help with finding par."""

import pytest

from game.core import codes
from game.core.generate.edition1.generators import Plan
from game.core.generate.recipe import Recipe
from game.core.run import Origin, Run
from game.core.search.guide import Guide
from game.play.campaign import puzzles
from game.ui import clipboard
from tests.support import run_of
from tests.ui.pixels import matching, play, tile_pixels

LADDER = "S....... .##.##.# .......G"


def sketched(game):
    return game.scene.sketching.route


def test_a_sketch_grows_shrinks_and_is_walked_as_one_gesture(game):
    run = game.play(run_of(LADDER))
    game.drag((0, 0), (0, 1), (0, 6), (1, 6), (0, 6), (0, 3), (2, 3))
    assert (sketched(game), run.moves) == ("RRRDD", 0)
    game.drag((2, 3), (2, 5))
    game.press("return")
    assert (run.route, sketched(game)) == ("RRRDDRR", "")
    game.press("right", "z")
    assert run.moves == 7
    game.press("z")
    assert run.moves == 0
    game.press("y")
    assert run.moves == 7


@pytest.mark.parametrize("tile", [(0, 0), (0, 3), (2, 7)])
def test_one_click_walks_the_sketch(game, tile):
    run = game.play(run_of(LADDER))
    game.drag((0, 0), (0, 3))
    game.drag(tile)
    assert run.route == "RRR"


def test_a_sketch_finds_no_way_by_itself_and_esc_rubs_it_out(game):
    game.play(run_of(LADDER))
    game.drag((0, 0), (2, 7))
    assert sketched(game) == ""
    game.drag((0, 0), (0, 2))
    game.press("escape")
    assert (game.screen, sketched(game)) == ("Play", "")


@pytest.mark.parametrize(
    ("maze", "columns", "route"),
    [("a.S.AG", [2, 1, 0, 1, 2, 3, 4, 5], "LLRRRRR"), ("S~~~..G", [0, 1, 2, 3, 4, 5], "RR")],
)
def test_a_sketch_follows_the_rules(game, maze, columns, route):
    game.play(run_of(maze))
    game.drag(*((0, column) for column in columns))
    assert sketched(game) == route


def test_gestures_are_still_whole_after_continuing(launch):
    first = launch()
    first.play(run_of(LADDER))
    first.press("shift+right", "right", "m")
    game = launch()
    game.press("return", "z")
    assert game.run.moves == 3
    game.press("z")
    assert game.run.moves == 0
    game.press("shift+z")
    assert game.run.moves == 3


@pytest.mark.parametrize(("moves_before", "expected"), [(1, "RRRD"), (2, "RRRD")])
def test_a_turn_tapped_just_before_a_fork_is_taken_there(game, moves_before, expected):
    run = game.play(run_of(LADDER))
    game.hold("right")
    while run.moves < moves_before:
        game.wait(0.02)
    game.press("down")
    game.wait(1)
    assert run.route == expected


def test_a_turn_tapped_long_before_a_fork_is_forgotten(game):
    run = game.play(run_of("S........G ########.#"))
    game.hold("right")
    game.press("down")
    game.wait(2)
    assert run.route == "R" * 8


def test_the_number_pad_walks(game):
    run = game.play(run_of("S.. ..# G.."))
    game.press("[6]", "[2]", "[4]", "[8]")
    assert run.route == "RDLU"


def tips_over(game, seconds):
    shown = []
    for _ in range(seconds):
        game.wait(1, frame=1)
        shown.append(game.scene.tips.text)
    return [text for text in dict.fromkeys(shown) if text]


def test_each_tip_comes_once_and_in_its_turn(launch):
    game, maze = launch(), "S" + "." * 14 + "G"
    game.play(run_of(maze))
    assert [tip[:6] for tip in tips_over(game, 30)] == ["Walk t"]
    game.walk("R" * 9 + "L")
    assert [tip[:6] for tip in tips_over(game, 30)] == ["Z take", "Hold S"]
    game.press("shift+right")
    game.play(run_of("S..G"))
    assert [tip[:6] for tip in tips_over(game, 30)] == ["Drag f", "Each m"]
    again = launch()
    again.play(run_of(maze))
    assert tips_over(again, 10) == []


def test_a_click_along_a_slide_takes_it(game):
    run = game.play(run_of("S~~~~~.G"))
    game.click_tile((0, 3))
    assert run.tile == (0, 6)


@pytest.mark.parametrize("moves", [0, 1])
def test_one_undo_too_many_stays_in_the_puzzle(game, moves):
    first, second = list(puzzles())[:2]
    game.click("puzzle", first)
    game.walk(game.run.guide.route[0])
    game.press("n")
    game.walk(game.run.guide.route[:moves])
    game.press("z", "z")
    assert game.run.origin.name == second


def test_a_code_keeps_the_fog(game, monkeypatch):
    monkeypatch.setattr(clipboard, "paste", lambda: codes.encode(Recipe.of(Plan(9, 9), 3, fog=True)))
    game.press("ctrl+v")
    assert (game.run.origin.fog, game.run.maze) == (True, Recipe.of(Plan(9, 9), 3).build())
    game.press("n")
    assert codes.decode(game.run.code).fog


def test_in_fog_the_hint_goes_one_step_past_what_has_been_seen(game):
    play(game, "S..#### ##.#### ##.#### ##....G", fog=True)
    game.press("h")
    assert "".join(made.move for made in game.scene.helping.hint.steps()) == "RRDD"


def test_f1_works_on_the_result(game):
    game.play(run_of("SG"))
    game.press("right", "f1")
    assert game.screen == "Help"


def test_the_list_of_keys_sends_the_mouse_to_the_pause_menu_only_for_what_is_there(game):
    recipe = Recipe.of(Plan(9, 7), 1)
    game.play(Run(Origin.of(recipe), Guide(recipe.build())))
    game.walk(game.run.guide.route[0])
    game.press("z", "f1")
    promised = {key for _, keys, _, mouse in game.scene._rows() if mouse == "Pause menu" for key in keys}
    game.press("escape", "escape")
    offered = {getattr(widget, "key", "") for widget in game.widgets().values()}
    game.click("more")
    offered |= {getattr(widget, "key", "") for widget in game.widgets().values()}
    assert promised - offered == {"Shift + H"}  # the other key for a nudge


def test_a_wall_on_ice_has_no_floor_round_it(game):
    play(game, "S~~~~ ~~~~~ ~~#~~ ~~~~~ ~~~~G")
    pixels = tile_pixels(game, (2, 2))
    assert matching(pixels, game.app.theme.ice).any()
    assert not matching(pixels, game.app.theme.floor).any()


def test_a_maze_opens_with_both_ends_pointed_out(game):
    run = game.play(Run.of(Recipe("expert", 1, 2)))
    game.wait(0.9)
    before = [tile_pixels(game, end, part=4) for end in (run.maze.start, *run.maze.goals)]
    game.wait(2)
    after = [tile_pixels(game, end, part=4) for end in (run.maze.start, *run.maze.goals)]
    assert all((one != other).any() for one, other in zip(before, after, strict=True))


def test_a_sketch_waits_at_a_portals_twin_and_can_go_through_again(game):
    game.play(run_of("S.1#1.G"))
    game.drag((0, 0), (0, 2), (0, 1), (0, 4), (0, 5))
    assert sketched(game) == "RRR"
    game.drag((0, 5), (0, 4))
    assert sketched(game) == "RRRL"
    game.press("z")
    assert sketched(game) == "RRR"


def test_a_drag_that_begins_beside_the_sketch_or_strays_onto_it_loses_nothing(game):
    run = game.play(run_of("S....... .######. ........ #######G"))
    game.drag((0, 0), (0, 7), (2, 7), (2, 0), (1, 0), (0, 0))
    game.drag((3, 7), (3, 6))
    assert (len(sketched(game)), run.moves) == (17, 0)


def test_rolling_from_one_key_to_the_next_takes_the_turn(game):
    run = game.play(run_of(LADDER))
    game.hold("right")
    game.hold("down")
    game.release("right")
    game.wait(0.5)
    assert run.route.startswith("RRRD")
