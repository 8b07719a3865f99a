import pytest

from game.core import codes
from game.core.generate.recipe import Puzzle
from game.core.rules import OPPOSITE
from game.core.run import Run
from game.play.climb import Outcome, Standing
from game.play.screens.review import open_replay
from tests.storage.support import sql
from tests.support import released_database


def begin(game):
    game.click("climb", "climb")
    return game.run


def miss(game):
    route = game.run.guide.route
    game.walk(route[0] + OPPOSITE[route[0]] + route)


def test_enter_starts_the_first_rung_and_par_leads_on(launch):
    game = launch()
    game.click("climb")
    game.press("return")
    for rung in (2, 3):
        game.walk(game.run.guide.route)
        assert game.scene.news == f"On to rung {rung}!"
        game.press("return")
    assert (game.run.origin.name, game.run.origin.kind) == ("3", Puzzle("chaser", 1))
    assert launch().climbs.standing().rung == 3


@pytest.mark.parametrize(
    ("outcome", "act"),
    [
        (Outcome.MISS, miss),
        (Outcome.HELP, lambda game: game.reveal("h")),
        (Outcome.HELP, lambda game: game.reveal("k")),
        (Outcome.HELP, lambda game: game.reveal("b")),
        (Outcome.SKIP, lambda game: (game.press("n"), game.click("Skip"))),
    ],
)
def test_what_moves_a_player_down_counts_at_once(launch, outcome, act):
    game = launch()
    begin(game)
    act(game)
    assert launch().climbs.outcomes() == [outcome]


def test_two_windows_that_deal_at_once_play_the_same_maze(launch):
    first, second = launch(), launch()
    for game in (first, second):
        game.click("climb")
    for game in (first, second):
        game.click("climb")  # the second has not yet heard of the first one's deal
    assert first.run.maze == second.run.maze
    assert sql("SELECT count(*) FROM climbs") == [(1,)]


def test_trying_again_after_a_miss_does_not_count(game):
    begin(game)
    miss(game)
    game.press("r")
    game.walk(game.run.guide.route)
    assert game.climbs.outcomes() == [Outcome.MISS]


@pytest.mark.parametrize("moves", [0, 3])
def test_closing_the_game_is_no_way_out_of_a_maze(launch, moves):
    first = launch()
    run = begin(first)
    first.walk(run.guide.route[:moves])
    first.wait(1)
    game = launch()
    assert game.scene.focus == ("continue" if moves else "climb")
    assert (begin(game).maze, game.run.moves) == (run.maze, moves)


def test_nor_is_trying_it_first_by_its_code(game):
    game.play(Run.of(codes.decode(begin(game).code)))
    miss(game)
    assert game.climbs.outcomes() == [Outcome.MISS]


def test_the_second_releases_open_maze_is_continued_and_leads_onto_the_new_ladder(launch):
    with released_database("database.sql", "release2"):
        game = launch()
    assert game.climbs.standing() == Standing(rung=2, best=5, streak=0)
    run = begin(game)
    assert (run.code, run.origin.kind, run.moves) == ("2810-0007-JF", Puzzle("keys", 1), 4)
    game.press("r")
    game.walk(game.run.guide.route)
    game.press("return")
    assert game.climbs.standing() == Standing(rung=3, best=5, streak=0)
    assert game.run.origin.kind == Puzzle("chaser", 1)


@pytest.mark.parametrize("key", ["h", "k", "shift+h"])
def test_help_asks_first_and_costs_nothing_if_refused(game, key):
    begin(game)
    run = game.run
    game.press(key)
    assert game.scene.text == "Help moves you down a rung."
    game.press("return")
    assert (game.screen, run.is_unaided, game.climbs.outcomes()) == ("Play", True, [])


@pytest.mark.parametrize(("moves_first", "streak"), [(1, 0), (0, 1)])
def test_a_restart_after_moving_ends_the_streak_but_earns_the_rung(game, moves_first, streak):
    begin(game)
    route = game.run.guide.route
    game.walk(route[:moves_first])
    game.press("r")
    game.walk(route)
    standing = game.climbs.standing()
    assert (standing.rung, standing.streak) == (2, streak)


def test_saving_the_solution_asks_first(game):
    game.click("climb", "climb")
    game.press("x")
    game.click("solution")
    assert (game.screen, game.climbs.outcomes()) == ("Dialog", [])
    game.click("Show me", "choose")
    assert game.climbs.outcomes() == [Outcome.HELP]


def test_a_replay_of_the_maze_at_stake_costs_the_rung_even_from_the_menu(game):
    game.click("climb", "climb")
    replay = game.run.again().replay(game.run.guide.route)
    game.press("m")
    open_replay(game.app, replay)
    game.click("Show me")
    assert (game.screen, game.climbs.outcomes()) == ("Review", [Outcome.HELP])
