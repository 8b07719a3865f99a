from contextlib import suppress

import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.core.maze import find
from game.core.messages import MeiroError
from game.core.rules import OPPOSITE, Rules
from game.core.search.guide import Guide
from game.core.search.solving import solve
from game.editor import survey as puzzle_survey
from game.editor.editing import blank, brushed, filled, grown, lone_portals, mirrored, shifted, trimmed
from game.editor.survey import PuzzleSurvey, Reachability
from tests.support import graph_of, maze_of, random_mazes

moves = st.sampled_from("UDLR")
tiles = st.tuples(st.integers(0, 8), st.integers(0, 8))
strokes = st.tuples(tiles, st.sampled_from("#.SG~1aA>"))
reshapings = st.tuples(st.sampled_from([grown, trimmed, shifted, mirrored]), moves)
ROOM = maze_of("##### #S.a# #>#.# #..G# #####")


@given(random_mazes("..#a1"), st.lists(strokes | reshapings, max_size=20))
def test_no_change_leaves_a_maze_unsound(maze, changes):
    for first, second in changes:
        if callable(first):
            goals = len(maze.goals)
            with suppress(MeiroError):
                maze = first(maze, second)
            assert len(maze.goals) == goals
        else:
            maze = brushed(maze, maze.clamp(first), second)
        assert maze_of(str(maze)) == maze
        assert maze.goals
        assert all(str(maze).count(portal) <= 2 for portal in "123456789")


@pytest.mark.parametrize(
    ("change", "move", "expected"),
    [
        (grown, "U", "##### #...# #S.a# #>#.# #..G# #####"),
        (grown, "R", "###### #S.a.# #>#..# #..G.# ######"),
        (trimmed, "D", "##### #S.a# #>#G# #####"),
        (trimmed, "L", "#### #Sa# ##.# #.G# ####"),
        (shifted, "R", "##### #aS.# #.>## #G..# #####"),
        (shifted, "U", "##### #>#.# #..G# #S.a# #####"),
        (mirrored, "L", "##### #a.S# #.#<# #G..# #####"),
        (mirrored, "D", "##### #..G# #>#.# #S.a# #####"),
    ],
)
def test_reshaping_keeps_the_outer_wall_and_the_ends(change, move, expected):
    assert change(ROOM, move) == maze_of(expected)


@given(random_mazes("..#a>"), moves)
def test_shifting_back_restores_a_walled_drawing(maze, move):
    rows = [f"#{row}#" for row in str(maze).split()]
    maze = maze_of(" ".join(["#" * len(rows[0]), *rows, "#" * len(rows[0])]))
    assert shifted(shifted(maze, move), OPPOSITE[move]) == maze
    assert trimmed(grown(maze, move), move) == maze


@given(random_mazes("....#<>^v~:"), tiles, moves)
def test_a_mirrored_puzzle_keeps_its_par(maze, cat, move):
    maze = brushed(maze, maze.clamp(cat), "M")
    assert Guide(mirrored(maze, move)).par == Guide(maze).par


@pytest.mark.parametrize(
    ("change", "maze", "said"),
    [
        (trimmed, maze_of("S.G"), "fewer than 3"),
        (trimmed, maze_of("S##G"), "no floor"),
        (grown, brushed(blank(50, 30), (2, 2), "M"), "too large for a cat"),
    ],
)
def test_a_change_that_would_lose_something_is_refused(change, maze, said):
    with pytest.raises(MeiroError, match=said):
        change(maze, "R")


def test_a_rectangle_is_filled_round_the_ends():
    assert filled(ROOM, (3, 3), (1, 2), "~") == maze_of("##### #S~~# #>~~# #.~G# #####")


def survey_of(maze):
    rules = Rules(maze)
    return PuzzleSurvey(rules, list(rules.follow(solve(maze))))


@given(random_mazes("....#aA~:>$O"))
def test_a_tile_is_idle_if_par_is_the_same_without_it(maze):
    if solve(maze):
        par, survey = Guide(maze).par, survey_of(maze).advance(10**6)
        special = [tile for symbol in maze.specials for tile in find(maze.rows, symbol)]
        idle = {tile for tile in special if Guide(maze.painted({tile: "."})).par == par}
        assert (set(survey.idle), survey.tried_every_tile) == (idle, True)


def test_a_survey_comes_a_little_at_a_time_and_takes_portals_in_pairs():
    survey = survey_of(maze_of("a.SAG"))
    assert not survey.advance(5).complete
    assert survey.advance(999).complete
    assert survey_of(maze_of("1.1S.G")).advance(999).idle == [(0, 0), (0, 2)]
    assert (survey.waypoints, survey.idle) == (1, [])


def test_a_survey_stops_at_its_budget(monkeypatch):
    monkeypatch.setattr(puzzle_survey, "STATES_WITH_CRATES", 60)
    survey = survey_of(maze_of("::::::S.G")).advance(10**6)
    assert (survey.complete, survey.tried_every_tile) == (True, False)
    assert 0 < len(survey.idle) < 6


def test_portals_are_laid_in_pairs():
    maze = maze_of("S....G")
    for column in (1, 2, 3):
        maze = brushed(maze, (0, column), "1")
    assert (str(maze), lone_portals(maze)) == ("S112.G", ["2"])


@given(random_mazes())
def test_unreachable_floor_is_what_networkx_says(maze):
    graph, reachability = graph_of(maze), Reachability(maze).advance(2)
    assert set(reachability.unreachable) == set(graph) - nx.node_connected_component(graph, maze.start)
    assert (reachability.complete, reachability.route) == (True, solve(maze))


def test_a_survey_over_states_comes_a_little_at_a_time():
    reachability = Reachability(maze_of("S~~~aAG #B##### #.#####"))
    assert not reachability.advance(1).complete
    assert (reachability.advance(99).route, reachability.unreachable) == ("RRR", [(1, 1), (2, 1)])
