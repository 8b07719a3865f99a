"""Recursive depth-first search against a function that calls itself, and Dijkstra's against networkx."""

import random

import networkx as nx
import pytest

from game.core.maze import Maze
from game.core.rules import Rules, beside, route_cost
from game.core.search.state_search import Search
from game.learn.trace import Beat, Trace
from tests.support import graph_of, scattered_mazes


def recurse(maze, order):
    """The route, and the call stack after each call and each return that finds nothing."""
    graph, seen, events = graph_of(maze), set(), []

    def visit(tile, callers):
        seen.add(tile)
        events.append(("enter", tile, [tile, *callers]))
        if tile in maze.goals:
            return ""
        for move in order:
            there = beside(tile, move)
            if there in graph and there not in seen and (rest := visit(there, [tile, *callers])) is not None:
                return move + rest
        events.append(("return", tile, callers))
        return None

    return visit(maze.start, []), events


def test_recursive_search_does_what_a_recursive_function_does():
    routes = []
    for seed, maze in enumerate(scattered_mazes(100)):
        order = "".join(random.Random(seed).sample("DURL", 4))
        route, events = recurse(maze, order)
        search = Search.named(rules := Rules(maze), "recursive-dfs", order)
        entered = [(rules.tile_of(here), search.distances[here]) for here, _ in search.to_goal()]
        assert entered == [(tile, len(stack) - 1) for what, tile, stack in events if what == "enter"]
        assert search.route_found() == route
        trace = Trace(maze, "recursive-dfs", order).advance()
        for beat, (what, tile, stack) in enumerate(events):
            kind, entry = trace[beat]
            assert (kind is Beat.RETURN, trace.tile_of(entry)) == (what == "return", tile)
            assert [trace.tile_of(call) for call in trace.frontier(beat)] == stack
            assert trace.current(beat) == next(iter(trace.frontier(beat)), None)
        assert trace[len(events)][0] is (Beat.NO_ROUTE if route is None else Beat.FOUND)
        routes.append(route)
    assert 10 < routes.count(None) < 60


def test_recursive_search_goes_deeper_than_python_can():
    maze = Maze.from_rows(["S" + "." * 3000 + "G"])
    assert Search.named(Rules(maze), "recursive-dfs").route() == "R" * 3001


@pytest.mark.parametrize("symbols", [".....#", "...::#"])
def test_dijkstra_takes_tiles_by_the_distances_of_networkx(symbols):
    for maze in scattered_mazes(100, symbols):
        expected = nx.single_source_dijkstra_path_length(
            graph_of(maze), maze.start, weight=lambda _, there, __, maze=maze: 3 if maze[there] == ":" else 1
        )
        search = Search.named(rules := Rules(maze), "dijkstra")
        taken = {rules.tile_of(here): search.distances[here] for here, _ in search.to_goal()}
        assert taken.items() <= expected.items()
        assert list(taken.values()) == sorted(expected.values())[: len(taken)]
        route = search.route_found()
        assert (None if route is None else route_cost(maze, route)) == expected.get(maze.goals[0])
