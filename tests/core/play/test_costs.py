"""Par, hints and the review add up the costs of steps. A one-way is made to cost 4 here, to show that."""

from dataclasses import replace

import pytest

from game.core.play.review import find_mistakes
from game.core.rules import route_cost
from game.core.search.solving import solve
from game.core.tiles import TYPES
from tests.support import run_of

DEAR_ROAD = "S>>G .##. ...."


@pytest.fixture(autouse=True)
def dear_arrows(monkeypatch):
    monkeypatch.setitem(TYPES, ">", replace(TYPES[">"], cost=4))


def test_the_shortest_route_is_the_cheapest():
    run = run_of(DEAR_ROAD)
    assert (run.par, run.guide.route, solve(run.maze)) == (7, "DDRRRUU", "DDRRRUU")
    assert route_cost(run.maze, "RRR") == 9


def test_a_run_and_its_review_count_costs():
    run = run_of(DEAR_ROAD, "RR")
    run.undo()
    assert (run.moves, run.guide.moves_left(run.state)) == (4, 5)
    run = run_of(DEAR_ROAD, "RRR")
    assert (run.moves, [(each.move, each.cost) for each in find_mistakes(run.guide, run.steps)]) == (
        9,
        [(1, 2)],
    )
