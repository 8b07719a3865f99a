from dataclasses import replace

import networkx as nx
from hypothesis import given

from game.core.rules import Rules
from game.core.search.grid_search import DistanceTable
from game.core.search.guide import Guide
from game.core.search.solving import solve
from tests.support import graph_of, maze_of, random_mazes


@given(random_mazes())
def test_distances_agree_with_networkx(maze):
    expected = nx.single_source_shortest_path_length(graph_of(maze), maze.start)
    table = DistanceTable(maze, [maze.start])
    for row in range(maze.height):
        for column in range(maze.width):
            assert table[row, column] == expected.get((row, column), -1)


@given(random_mazes())
def test_the_route_is_shortest_and_the_rules_let_it_be_walked(maze):
    lengths = nx.single_source_shortest_path_length(graph_of(maze), maze.start)
    par = min((lengths[goal] for goal in maze.goals if goal in lengths), default=-1)
    route = solve(maze)
    assert Guide(maze).par == par
    if par == -1:
        assert route is None
    else:
        assert len(route) == par
        assert list(Rules(maze).follow(route))[-1].tile in maze.goals


@given(random_mazes())
def test_the_hint_is_shortest_from_every_tile(maze):
    for tile, length in nx.multi_source_dijkstra_path_length(graph_of(maze), set(maze.goals)).items():
        guide = Guide(replace(maze, start=tile))
        assert len(list(guide.route_from(guide.rules.start))) == length


def test_tracing_back_tries_down_up_right_left():
    assert solve(maze_of("S.. ... ..G")) == "RRDD"
    assert solve(maze_of("G.. ... ..S")) == "LLUU"


def test_rows_do_not_wrap_round():
    assert solve(maze_of(".#S G#.")) is None


def test_of_equal_routes_the_one_like_the_players_is_shown():
    guide = Guide(maze_of("S.. .#. ..G"))
    for route in ("RRDD", "DDRR"):
        walked = set(Rules(guide.maze).follow(route))
        assert "".join(made.move for made in guide.route_from(guide.rules.start, like=walked)) == route
