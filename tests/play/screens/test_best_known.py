"""A maze with too many states is played at once, against the best route that is known."""

import json

import pytest

from game.cli import main
from game.core.run import FILE, Origin, Run
from game.core.search import state_search
from game.core.search.guide import Guide
from tests.core.search.test_scout import LONG_WAY, LONGER_WAY, ROOMY
from tests.support import maze_of

pytestmark = pytest.mark.usefixtures("small_budget")


def begin(game, known=""):
    game.play(Run(Origin(FILE, name="roomy"), Guide(maze_of(ROOMY), known_route=known)))


def think(game):
    while game.run.guide.is_thinking:
        game.send()


def test_a_move_never_waits_for_the_search(game, monkeypatch):
    monkeypatch.setattr(state_search, "STATES_WITH_CRATES", 500_000)
    begin(game)
    game.walk("D")
    assert (game.run.moves, game.run.guide.is_thinking) == (1, True)


def test_the_window_never_calls_it_par(game, written):
    begin(game, LONG_WAY)
    think(game)
    during = written()
    game.walk(LONG_WAY)
    game.wait(3)
    assert (game.screen, "Best known" in during, "best known 20" in written()) == ("Result", True, True)
    assert not {"par", "perfect!"} & set((during + written()).lower().split())


def test_beating_it_is_celebrated_and_sets_the_next_target(game, written, capsys):
    begin(game, LONGER_WAY)
    game.walk(LONG_WAY)
    game.wait(3)
    assert "A new best known route!" in written()
    begin(game, LONGER_WAY)
    assert game.run.par == 20
    main(["records", "--json"])
    assert [(each["par"], each["proven"]) for each in json.loads(capsys.readouterr().out)] == [(20, False)]


def test_a_hint_follows_the_known_route(game):
    begin(game, LONG_WAY)
    game.walk(LONG_WAY[:3])
    game.press("h")
    assert ("17 moves left" in game.status(), game.run.hinted) == (True, True)


@pytest.mark.parametrize("key", "hk")
def test_help_that_does_not_know_says_so_and_costs_nothing(game, key):
    begin(game, LONG_WAY)
    game.walk("R")
    game.press(key)
    think(game)
    assert ("No route from here is known:" in game.status(), game.run.had_help) == (True, False)


def test_a_hint_is_searched_for_from_where_the_player_stands(game):
    begin(game)
    game.walk(LONG_WAY[:15])
    game.press("h")
    think(game)
    assert (game.status(), game.run.hinted) == ("5 moves left", True)
