"""The search stays in proportion to the maze. These tests count work, so no clock is involved."""

import json
from array import array
from collections import defaultdict

import pytest

from game.cli import main
from game.core.maze import Maze
from game.core.messages import MeiroError
from game.core.rules import Rules
from game.core.search import state_search
from game.core.search import state_search as state_tables
from game.core.search.frontiers import FEW_GOALS, FRONTIERS, manhattan_estimate
from game.core.search.guide import Guide
from game.core.search.solving import solve
from game.core.search.state_search import Search
from tests.support import maze_of


def test_a_lane_of_ice_is_crossed_a_fixed_number_of_times(monkeypatch):
    looked_at, type_at = [], Rules._type_at
    monkeypatch.setattr(Rules, "_type_at", lambda *given: looked_at.append(1) or type_at(*given))

    def work(length):
        looked_at.clear()
        assert Guide(Maze.from_rows(["S" + "." * (length - 2) + "G", "~" * length])).par == 3
        return len(looked_at)

    assert work(1000) < 11 * work(100)


def test_the_estimate_for_many_goals_is_the_manhattan_distance_to_the_nearest():
    maze = maze_of("S..#....G .#.#G#G#G ...#.#G.G G#...#.GG #..G.#..G")
    rules = Rules(maze)
    assert len(maze.goals) > FEW_GOALS
    for state in Search.for_shortest(rules).states():
        row, column = rules.tile_of(state)
        assert manhattan_estimate(rules)(state) == min(abs(row - y) + abs(column - x) for y, x in maze.goals)


def test_special_tiles_past_the_limit_are_refused_before_any_search(capsys, tmp_path):
    maze = Maze.from_rows(["SaAG".ljust(1025, "."), *["." * 1025] * 1023])
    with pytest.raises(MeiroError, match="1024x1024"):
        solve(maze)
    (tmp_path / "large.maze").write_text(f"meiro 1\n\n{maze}")
    assert (main(["solve", "large.maze"]), "1024x1024" in capsys.readouterr().err) == (2, True)


def test_a_tile_that_is_reached_with_and_without_a_key_is_traced_with_its_least_distance(capsys, tmp_path):
    (tmp_path / "key.maze").write_text("meiro 1\n\na.SAG")
    main(["trace", "key.maze", "--json"])
    assert json.loads(capsys.readouterr().out)["distances"] == [[2, 1, 0, 5, 6]]


def test_a_search_that_reaches_few_states_keeps_no_table_of_them_all():
    rows = ["SabcG#".ljust(200, "."), *["#" * 200] * 199]
    search = Search.for_shortest(Rules(Maze.from_rows(rows)))
    reached = list(search.states())
    assert len(search.distances) == len(reached) < 20


@pytest.mark.parametrize("method", list(FRONTIERS))
def test_a_search_is_the_same_when_its_tables_become_arrays_on_the_way(monkeypatch, method):
    rules = Rules(maze_of("S.:.a.. .#.#.#. .!..b.= .#-#.#. ...A.BG"))

    def run():
        search = Search.named(rules, method)
        taken = [(here, added, search.distances[here]) for here, added in search.to_goal()]
        return taken, search.route_found(), type(search.distances)

    *in_dicts, form = run()
    monkeypatch.setattr(state_search, "BATCH", 3)
    monkeypatch.setattr(state_tables, "PLACES_PER_ENTRY", rules.state_limit // 5)
    *in_arrays, packed_form = run()
    assert (in_arrays, form, packed_form) == (in_dicts, defaultdict, array)
