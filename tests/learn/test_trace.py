from collections import deque

import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.core.generate.edition1.generators import GENERATORS, Plan
from game.core.generate.recipe import Recipe
from game.core.rules import Rules
from game.core.search.frontiers import FRONTIERS
from game.core.search.solving import solve
from game.core.search.state_search import Search
from game.learn.screens.building import VISIT, BuildHistory
from game.learn.trace import Beat, Trace
from tests.support import graph_of, maze_of, random_mazes

any_mazes = random_mazes() | random_mazes(".......#") | random_mazes("......#~aA<>^v11")
methods = st.sampled_from(list(FRONTIERS))
orders = st.permutations("DURL").map("".join)


@given(random_mazes(), orders)
def test_breadth_first_takes_tiles_in_the_order_of_networkx(maze, order):
    def in_order(tile):
        ways = {"D": (1, 0), "U": (-1, 0), "R": (0, 1), "L": (0, -1)}
        around = [(tile[0] + ways[move][0], tile[1] + ways[move][1]) for move in order]
        return iter([other for other in around if other in graph])

    graph = graph_of(maze)
    expected = [maze.start, *(tile for _, tile in nx.generic_bfs_edges(graph, maze.start, in_order))]
    rules = Rules(maze)
    taken = [rules.tile_of(here) for here, _ in Search.named(rules, "bfs", order).to_goal()]
    end = next((index + 1 for index, tile in enumerate(expected) if tile in maze.goals), None)
    assert taken == expected[:end]


@given(any_mazes, methods, orders)
def test_every_search_finds_a_route_and_only_depth_first_a_longer_one(maze, method, order):
    shortest, route = solve(maze), Search.named(Rules(maze), method, order).route()
    if shortest is None:
        assert route is None
    else:
        assert deque(Rules(maze).follow(route))[-1].tile in maze.goals
        assert len(route) >= len(shortest) if "dfs" in method else len(route) == len(shortest)


def test_a_star_takes_a_shorter_way_to_a_tile_that_is_waiting():
    maze = maze_of(".##... #G#... ..#..S #...##")
    trace = Trace(maze, "astar").advance()
    assert Beat.SHORTEN in [trace[beat][0] for beat in range(len(trace))]
    assert len(trace.route) == nx.shortest_path_length(graph_of(maze), maze.start, maze.goals[0])


@given(any_mazes, methods.filter(lambda method: method != "recursive-dfs"), orders)
def test_any_moment_shows_the_frontier_and_distances_that_the_real_search_had(maze, method, order):
    trace, search = Trace(maze, method, order).advance(), Search.named(Rules(maze), method, order)
    beat = largest = 0
    for visited, (here, added) in enumerate(search.to_goal(), 1):
        beat += 1 + max(1, len(added))
        largest = max(1, largest, len(search.frontier))
        assert trace.states[trace.current(beat)] == here
        assert [trace.states[entry] for entry in trace.frontier(beat)] == list(search.frontier)
        assert (trace.visited(beat), trace.largest_frontier(beat)) == (visited, largest)
        assert all(
            trace.table(beat)[1][trace.rules.tile_of(state)] == search.distances[state] for state in added
        )
    assert trace.traced_back(len(trace) - 1) == (trace.route or [])


def test_a_tile_is_reached_again_with_a_key():
    trace = Trace(maze_of("aSAG")).advance()
    entries = trace.entries_on((0, 1), len(trace) - 1)
    assert [(trace.keys_of(entry), trace.distances[entry]) for entry in entries] == [("", 0), ("a", 2)]
    assert "".join(made.move for made in trace.steps_to(entries[-1])) == "LR"


@pytest.mark.parametrize("method", GENERATORS)
def test_a_watched_generator_builds_its_usual_maze_one_tile_at_a_time(method):
    plan = Plan(9, 7, method, 0.5)
    building = BuildHistory(plan, 5)
    maze = building.after(0)
    for beat in range(1, building.length + 1):
        tile, symbol = building.event(beat)
        maze = maze if symbol == VISIT else maze.painted({tile: chr(symbol)})
        assert building.after(beat) == maze
    assert maze == Recipe(plan, 5, edition=1).build()
