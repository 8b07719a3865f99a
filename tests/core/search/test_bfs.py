"""The textbook search against networkx, and the two faster searches against the textbook one."""

from dataclasses import replace
from itertools import pairwise, product

import networkx as nx
import pytest
from hypothesis import given

from game.core.rules import Rules
from game.core.search import bfs, solving
from game.core.search.grid_search import DistanceTable
from game.core.search.state_search import Search
from tests.support import graph_of, random_mazes


@given(random_mazes())
def test_it_agrees_with_networkx(maze):
    graph, distances = graph_of(maze), bfs.distances_from(maze, maze.start)
    assert distances == nx.single_source_shortest_path_length(graph, maze.start)
    for tile, distance in distances.items():
        route = bfs.trace_back(distances, tile)
        assert (route[0], route[-1], len(route)) == (maze.start, tile, distance + 1)
        assert all(graph.has_edge(*pair) for pair in pairwise(route))


@given(random_mazes())
def test_the_tuned_search_finds_the_same_distances_and_route(maze):
    table, distances = DistanceTable(maze, [maze.start]), bfs.distances_from(maze, maze.start)
    for tile in product(range(maze.height), range(maze.width)):
        assert table[tile] == distances.get(tile, -1)
    route = solving.solve(maze)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(solving, "SMALL_MAZE", 0)
        assert solving.solve(maze) == route


@given(random_mazes())
def test_the_search_over_states_takes_the_same_tiles_in_the_same_order(maze):
    rules = Rules(replace(maze, goals=()))
    search = Search.for_shortest(rules)
    found = [(rules.tile_of(state), search.distances[state]) for state in search.states()]
    assert found == list(bfs.distances_from(maze, maze.start).items())
