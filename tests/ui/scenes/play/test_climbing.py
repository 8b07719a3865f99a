import pytest

from game.core import codes
from game.core.play.climb import Outcome
from game.core.play.run import Run
from game.core.rules import OPPOSITE


def begin(game):
    game.click("climb", "climb")
    return game.run


def miss(game):
    route = game.run.guide.route
    game.walk(route[0] + OPPOSITE[route[0]] + route)


def test_a_new_player_is_two_presses_from_the_first_rung_and_par_leads_on(launch):
    game = launch()
    game.press("return", "return")
    for rung in (2, 3):
        game.walk(game.run.guide.route)
        assert game.scene.news == f"On to rung {rung}!"
        game.press("return")
    assert (game.run.origin.name, set(game.run.maze.specials) <= set("^v<>")) == ("3", True)
    assert launch().app.climbs.standing().rung == 3


@pytest.mark.parametrize(
    ("outcome", "act"),
    [
        (Outcome.MISS, miss),
        (Outcome.HELP, lambda game: game.press("h")),
        (Outcome.HELP, lambda game: game.press("k")),
        (Outcome.HELP, lambda game: game.reveal("b")),
        (Outcome.SKIP, lambda game: (game.press("n"), game.click("Skip"))),
    ],
)
def test_what_moves_a_player_down_counts_at_once(launch, outcome, act):
    game = launch()
    begin(game)
    act(game)
    assert launch().app.climbs.outcomes() == [outcome]


def test_trying_again_after_a_miss_does_not_count(game):
    begin(game)
    miss(game)
    game.press("r")
    game.walk(game.run.guide.route)
    assert game.app.climbs.outcomes() == [Outcome.MISS]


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
    assert game.app.climbs.outcomes() == [Outcome.MISS]


def test_endless_puzzles_follow_each_other_in_their_kind_and_grade(game):
    game.click("puzzle", "endless", "ice 1")
    first = game.run.code
    game.walk(game.run.guide.route)
    game.press("n")
    assert (game.run.origin.name, game.run.code != first, game.run.maze.specials) == ("ice 1", True, "~")
