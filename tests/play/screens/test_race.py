import json
from contextlib import closing

import pytest

from game import destinations
from game.cli import main
from game.core.generate.recipe import Recipe
from game.core.rules import OPPOSITE
from game.play.race import best_streaks
from game.storage.facts import Fact, FactStore
from tests.support import PromptDatabase
from tests.ui.pixels import matching, pixels_in, tiles_with

COUNTDOWN = 2


def begin(game):
    game.click("race", "easy")
    game.wait(COUNTDOWN, frame=0.1)


def win(game):
    """And wait for the next race to start."""
    game.walk(game.run.guide.route)
    game.wait(1.5 + COUNTDOWN, frame=0.1)


def seconds_until_lost(game):
    while game.screen == "Play":
        game.app.tick(0.1)
    return game.run.seconds


def shows_walls(game):
    return matching(pixels_in(game, game.app.window.surface.get_rect()), game.app.theme.wall, 0).any()


def test_nothing_moves_during_the_countdown_and_a_held_key_counts_at_its_end(game):
    game.click("race", "easy")
    game.hold({"U": "up", "D": "down", "L": "left", "R": "right"}[first := game.run.guide.route[0]])
    game.click_tile(next(game.run.guide.route_from(game.run.state)).tile)
    game.wait(1.5)
    assert (game.run.moves, game.run.seconds) == (0, 0)
    game.wait(0.5)
    assert game.run.route[:1] == first


def test_the_first_easy_race_is_lost_after_about_25_seconds_and_shows_the_route(game):
    begin(game)
    game.walk(game.run.guide.route[0])
    game.press("z")
    assert 21 < seconds_until_lost(game) < 30
    game.wait(1, frame=0.5)
    route = {made.tile for made in game.run.nearest_shortest()[1:]}  # The mouse's glow tints the first.
    assert route - tiles_with(game, game.app.theme.route) <= {*game.run.maze.goals}
    game.press("m")
    assert (game.app.runs.finished(), game.app.runs.unfinished()) == ([], [])


def test_the_front_of_the_wave_is_where_the_clock_says(game):
    game.app.change(reduced_motion=True)
    begin(game)
    game.wait(9, frame=0.5)
    assert tiles_with(game, game.app.theme.crest) == set(game.scene.mode.wave.rings[10])


def test_each_win_is_a_record_and_leads_to_a_quicker_race(launch, capsys):
    game, mazes, paces = launch(), set(), []
    begin(game)
    for _ in range(3):
        mazes.add(game.run.maze)
        paces.append(game.scene.mode.pace)
        win(game)
    assert (len(mazes), paces[0] < paces[1] < paces[2] < 1.5 * paces[0]) == (3, True)
    assert seconds_until_lost(game) == pytest.approx(game.run.par / paces[2] / 1.08, abs=0.11)
    game.wait(1, frame=1)
    game.press("return")
    assert (game.scene.mode.wins, game.scene.mode.pace) == (0, paces[0])
    main(["records", "--json"])
    records = json.loads(capsys.readouterr().out)
    assert [(record["level"], record["name"]) for record in records] == [("race", "easy")] * 3
    assert best_streaks(launch().app.facts) == {"easy": 3, "normal": 0, "hard": 0, "expert": 0}


def test_the_card_shows_the_best_streak_and_a_shorter_one_leaves_it(game, written):
    game.app.facts.keep(Fact.RACE_STREAK, "easy", 7)
    begin(game)
    win(game)
    game.press("m")
    assert "Best streak 7" in written()


@pytest.mark.parametrize("keys", [["h"], ["k"], ["b", "escape"], ["r"], ["n"], ["h", "r"]])
def test_help_and_giving_up_end_the_streak(game, keys):
    begin(game)
    win(game)
    win(game)
    game.press(*keys)
    assert game.scene.mode.wins == 0
    game.wait(COUNTDOWN, frame=0.1)
    win(game)
    assert (game.scene.mode.wins, best_streaks(game.app.facts)["easy"]) == (int(keys[-1] in "rn"), 2)


def test_keys_after_a_win_spoil_nothing(game):
    begin(game)
    game.walk(game.run.guide.route)
    game.press("left", "h", "k", "z", "r", "n")
    (record,) = game.app.runs.finished()
    assert (record.stars, game.scene.mode.wins) == (3, 1)


@pytest.mark.parametrize(
    ("stop", "go_on"),
    [
        (lambda game: game.press("escape"), lambda game: game.press("escape")),
        (lambda game: game.focus(False), lambda game: game.focus(True)),
    ],
)
def test_a_pause_stops_the_wave_and_hides_the_maze(game, monkeypatch, stop, go_on):
    monkeypatch.setattr(type(game.app.canvas), "veil", lambda canvas: None)  # A veil only dims.
    begin(game)
    run, seconds = game.run, game.run.seconds
    stop(game)
    game.wait(60, frame=1)
    assert not shows_walls(game)
    go_on(game)
    assert (game.screen, run.seconds, shows_walls(game)) == ("Play", seconds, True)


def test_a_gamepad_can_turn_the_race_on_and_start_it(game):
    game.pad(*["DPAD_RIGHT"] * 4, "A", "DPAD_LEFT", "A")
    assert (game.run.origin.level, game.run.origin.name) == ("race", "expert")


def test_the_best_streak_survives_a_merge(game, tmp_path):
    with closing(PromptDatabase(tmp_path / "other.db")) as other:
        FactStore(other).keep(Fact.RACE_STREAK, "easy", 2)
        FactStore(other).keep(Fact.RACE_STREAK, "hard", 10)
    game.app.facts.keep(Fact.RACE_STREAK, "easy", 5)
    game.app.facts.keep(Fact.RACE_STREAK, "hard", 9)
    game.drop(tmp_path / "other.db")
    assert best_streaks(game.app.facts) == {"easy": 5, "normal": 0, "hard": 10, "expert": 0}


@pytest.mark.parametrize(("flags", "level"), [(["--level", "Hard"], "hard"), ([], "normal")])
def test_the_command_races_the_maze_that_level_and_seed_name(game, monkeypatch, flags, level):
    monkeypatch.setattr(destinations, "launch", lambda language, begin: begin(game.app))
    assert main(["--race", "--seed", "7", *flags]) == 0
    assert (game.run.maze, game.scene.mode.holds_player) == (Recipe.of(level, 7).build(), True)


@pytest.mark.parametrize(
    "rest", ["--level classic", "--daily", "--puzzle ice", "play 210-000-30E", "generate"]
)
def test_the_command_refuses_any_other_maze(capsys, rest):
    assert main(["--race", *rest.split()]) == 2
    assert "--race goes with --level" in capsys.readouterr().err


def test_a_press_that_was_meant_for_the_maze_leaves_the_loss_on_screen(game):
    begin(game)
    seconds_until_lost(game)
    game.pad("A", "DPAD_RIGHT")
    assert (game.screen, game.scene.focus) == ("LostRace", "")


def test_a_race_is_not_about_par(game):
    begin(game)
    game.walk((first := game.run.guide.route[0]) + OPPOSITE[first])
    game.press("k")
    assert game.screen == "Play"
    game.press("m")
    game.click("records")
    assert game.scene.summaries["all"] == ("", "–")


def test_no_route_can_be_sketched_during_the_countdown(game):
    game.click("race", "mazes", "easy")
    game.drag(game.run.tile, *(made.tile for made in game.run.nearest_shortest()))
    assert (game.run.origin.level, game.scene.sketching.route) == ("race", "")
