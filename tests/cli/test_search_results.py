"""A* finds a shortest route only while its estimate is never too high."""

import json
from pathlib import Path

import pytest

from game.cli import main


@pytest.fixture
def astar(capsys):
    def trace(text):
        Path("maze.txt").write_text("\n".join(["meiro 1", *text.split()]))
        assert main(["trace", "maze.txt", "--json", "--search", "astar"]) == 0
        return json.loads(capsys.readouterr().out)

    return trace


def test_astar_walks_away_from_the_goal_to_a_portal(astar):
    assert astar("1.S......G1")["route"] == "LLL"


def test_astar_walks_away_from_the_goal_to_a_slide(astar):
    assert astar("S......G .######. .~~~~~~.")["route"] == "DDRUU"


def test_astar_heads_straight_for_the_nearest_goal(astar):
    assert astar("G......S..G")["expanded"] == [[0, 7], [0, 8], [0, 9], [0, 10]]
