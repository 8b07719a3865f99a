import pytest

from game.core.generate.edition1.generators import Plan
from game.core.generate.recipe import LEVELS, Recipe
from game.core.run import Origin, Run
from game.core.search.solving import solve
from tests.support import run_of

# A corridor with a bend, a fork at (1, 4), a dead end to its right and the goal below.
FORKED = """
S..#####
##......
####.###
####...G
"""
TO_GOAL = "RRDRRDDRRR"


def hinted_route(game):
    return "".join(made.move for made in game.scene.helping.hint.steps())


@pytest.mark.parametrize("level", LEVELS)
def test_from_the_menu_to_the_goal(game, level):
    game.click(level)
    game.walk(solve(game.run.maze))
    (record,) = game.app.runs.finished()
    assert (game.screen, record.origin.level, record.over, record.stars) == ("Result", level, 0, 3)


def test_the_state_changes_at_once_and_the_figure_catches_up(game):
    run = game.play(run_of(FORKED))
    game.walk("RRDRR")
    walker = game.scene.board.walker
    assert (run.moves, walker.place) == (5, (0, 0))
    game.wait(0.35)
    assert walker.place == (1, 4)


def test_one_step_takes_about_90_ms(game):
    game.play(run_of(FORKED))
    game.press("d")
    game.wait(0.08, frame=0.01)
    assert game.scene.board.walker.moving
    game.wait(0.02, frame=0.01)
    assert not game.scene.board.walker.moving


def test_a_slow_tap_is_one_move_even_after_a_long_wait(game):
    run = game.play(run_of(FORKED))
    game.wait(5, frame=1)
    game.hold("right")
    game.wait(0.2)
    game.release("right")
    game.wait(1)
    assert run.route == "R"


def test_a_held_key_walks_on_and_waits_at_the_fork(game):
    run = game.play(run_of(FORKED, "RRD"))
    game.hold("right")
    game.wait(3)
    assert run.tile == (1, 4)
    game.release("right")
    game.hold("right")
    game.wait(3)
    assert run.tile == (1, 7)


def test_two_held_keys_take_the_bends_but_never_turn_back(game):
    run = game.play(run_of(FORKED))
    for key in ("left", "down", "right"):
        game.hold(key)
    game.wait(3)
    assert run.route == "RRDRR"


def test_losing_the_focus_lets_go_of_a_held_key(game):
    run = game.play(run_of(FORKED))
    game.hold("right")
    game.focus(False)
    game.wait(1)
    assert run.moves == 1


def test_shift_runs_to_the_fork_counted_tile_by_tile(game):
    run = game.play(run_of(FORKED))
    game.press("shift+right")
    assert run.route == "RRDRR"


def test_the_hint_follows_the_player_and_hides_again(game):
    run = game.play(run_of(FORKED))
    game.press("h")
    assert hinted_route(game) == TO_GOAL
    game.walk("RRDRRR")
    assert hinted_route(game) == "LDDRRR"
    game.press("z")
    assert hinted_route(game) == "DDRRR"
    game.press("h")
    assert (hinted_route(game), run.hinted) == ("", True)


def test_a_hinted_run_gets_one_star_and_no_best(game):
    game.play(run_of(FORKED))
    game.press("h")
    game.walk(TO_GOAL)
    assert (game.run.stars, bool(game.scene.news), game.app.runs.best(Origin("easy"))) == (1, False, None)


def test_the_trail_counts_doubling_back_and_undo_takes_it_up(game):
    game.play(run_of(FORKED))
    game.walk("RRL")
    game.wait(1)
    trail = game.scene.board.walker.trail
    assert trail == {((0, 0), (0, 1)): 1, ((0, 1), (0, 2)): 2}
    game.press("z", "z", "left")
    game.wait(1)
    assert trail == {((0, 0), (0, 1)): 2}


def test_the_clock_stops_while_paused_unfocused_or_reading_the_keys(game):
    run = game.play(run_of(FORKED))
    for stop, go in [
        (lambda: game.press("escape"), lambda: game.press("escape")),
        (lambda: game.press("f1"), lambda: game.press("f1")),
        (lambda: game.focus(False), lambda: game.focus(True)),
    ]:
        stop()
        game.wait(5)
        go()
        game.wait(1)
    assert run.seconds == pytest.approx(3)


@pytest.mark.parametrize("stray", ["r", "n", "nnn", "rnr"])
def test_undo_brings_back_a_run_that_a_stray_key_put_aside(game, stray):
    run = game.play(run_of(FORKED, "RRD"))
    game.press(*stray)
    assert game.run.moves == 0
    game.press("z")
    assert game.run is run
    assert (run.route, run.undone) == ("RRD", False)


def test_the_pause_menu_brings_it_back_after_stray_moves_too(game):
    run = game.play(run_of(FORKED, "RRD"))
    game.press("r", "right", "escape")
    game.click("bring back")
    assert game.run is run


def test_holding_undo_stops_at_the_start(game):
    game.play(run_of(FORKED, "RRD"))
    game.press("r")
    game.walk("RRDR")
    game.hold("z")
    game.wait(3)
    assert game.run.moves == 0


def test_after_the_goal_retry_next_and_menu_are_one_key_each(game):
    maze = game.play(Run.of(Recipe("easy", 1, edition=1))).maze
    game.walk(solve(maze) + "LLUU")
    game.press("r")
    assert (game.screen, game.run.maze, game.run.moves) == ("Play", maze, 0)
    game.walk(solve(maze))
    game.press("n")
    assert game.run.maze != maze
    game.walk(solve(game.run.maze))
    game.press("m")
    assert (game.screen, len(game.app.runs.finished())) == ("Menu", 3)


def test_a_click_walks_the_corridor_but_not_past_a_fork(game):
    run = game.play(run_of(FORKED))
    game.click_tile((3, 6))
    assert run.moves == 0
    assert "fork" in game.status()
    game.click_tile((1, 4))
    assert run.route == "RRDRR"
    game.click_tile((3, 7))
    assert run.route == TO_GOAL


@pytest.mark.parametrize("size", [(800, 600), (1280, 720), (3840, 2160)])
@pytest.mark.parametrize("level", LEVELS)
def test_the_levels_are_seen_whole(game, level, size):
    game.resize(size)
    game.play(Run.of(Recipe(level, 1, edition=1)))
    camera = game.scene.board.camera
    assert camera.view.contains(camera.bounds)


def test_a_large_maze_scrolls_zooms_and_can_be_seen_whole(game):
    run = game.play(Run.of(Recipe.of(Plan(201, 201, "prim"), 1)))
    camera = game.scene.board.camera
    game.walk(solve(run.maze)[:200])
    game.wait(3, frame=0.25)
    assert camera.pixel(run.tile) == pytest.approx(camera.view.center, abs=2)
    usual = camera.tile
    game.press("=")
    assert camera.tile > usual
    game.press("-", "-")
    assert camera.tile < usual
    game.press("f")
    assert camera.view.contains(camera.bounds)


def test_fog_draws_only_what_has_been_seen(game):
    run = run_of(FORKED)
    run.origin = Origin("custom", fog=True)
    game.play(run)

    def goal_is_drawn():
        return (
            game.app.window.surface.get_at(game.scene.board.camera.pixel((3, 7)))[:3]
            != game.app.theme.background
        )

    game.walk("RRDRR")
    assert not goal_is_drawn()
    game.walk("DD")
    assert goal_is_drawn()


def test_with_reduced_motion_nothing_moves_by_itself(game):
    game.app.change(reduced_motion=True)
    game.play(run_of(FORKED))
    game.press("shift+right", "h", "up")
    assert game.scene.board.walker.place == (1, 4)
    assert game.app.rest() > 0.5


def test_left_alone_the_game_stops_drawing_frames(game):
    assert game.app.rest() > 60
    game.play(run_of(FORKED))
    game.press("h")
    assert game.app.rest() == 0
    game.wait(6.25)
    assert game.app.rest() > 0.5


def test_each_event_has_its_sound(game, monkeypatch):
    heard = []
    monkeypatch.setattr(game.app.sounds, "play", heard.append)
    game.play(run_of("S.G"))
    game.press("up", "h", "right", "right")
    game.wait(1)
    game.play(run_of("S..G"))
    game.press("shift+right")
    game.wait(1)
    assert heard == ["bump", "hint", "step", "step", "finish", "step", "par"]
