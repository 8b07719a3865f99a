"""Each level against its definition, measured with networkx alone."""

import math

import networkx as nx
import pytest

from game.core.generate.edition1.generators import Plan
from game.core.generate.edition1.levels import count_traps, has_near_miss
from game.core.generate.edition1.placement import Distances
from game.core.generate.recipe import Recipe
from tests.support import graph_of, maze_of


def fewest_traps(maze):
    graph, goal = graph_of(maze), maze.goals[0]
    routes = list(nx.all_shortest_paths(graph, maze.start, goal))
    on_a_route = {tile for route in routes for tile in route}

    def is_trap(before, tile):
        ways = [way for way in graph[tile] if way != before]
        nearest = min(math.dist(way, goal) for way in ways)
        return len(ways) > 1 and not on_a_route & {way for way in ways if math.dist(way, goal) == nearest}

    return min(sum(map(is_trap, route, route[1:-1])) for route in routes)


def near_miss(maze):
    graph, goal = graph_of(maze), maze.goals[0]
    route = nx.shortest_path(graph, maze.start, goal)
    par = len(route) - 1
    walled = (nx.restricted_view(graph, [tile], []) for tile in route[1:-1])
    return any(
        nx.has_path(view, maze.start, goal)
        and par * 100 < nx.shortest_path_length(view, maze.start, goal) * 100 <= par * 115
        for view in walled
    )


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize(
    ("level", "size", "least", "most", "traps"),
    [("normal", (31, 19), 64, 84, 3), ("hard", (47, 27), 104, 136, 6), ("expert", (71, 41), 160, 208, 10)],
)
def test_levels_are_as_hard_as_their_names(level, size, least, most, traps, seed):
    maze = Recipe(level, seed, edition=1).build()
    assert (maze.width, maze.height) == size
    assert least <= nx.shortest_path_length(graph_of(maze), maze.start, maze.goals[0]) <= most
    assert fewest_traps(maze) >= traps
    assert near_miss(maze)


@pytest.mark.parametrize("seed", range(30))
def test_easy_has_a_few_loops(seed):
    maze = Recipe("easy", seed, edition=1).build()
    graph = graph_of(maze)
    assert (maze.width, maze.height) == (21, 13)
    assert 36 <= nx.shortest_path_length(graph, maze.start, maze.goals[0]) <= 48
    assert 1 <= len(nx.cycle_basis(graph)) <= 6


def test_classic_is_plain_wall_extending():
    assert Recipe("classic", 5, edition=1).build() == Recipe.of(Plan(29, 29, "wall-extending"), 5).build()


def test_the_measures_agree_with_networkx_on_mazes_that_pass_and_fail():
    mazes = [Recipe.of(Plan(21, 15, "kruskal", 0.3), seed).build() for seed in range(40)]
    assert [count_traps(maze, Distances(maze, maze.goals)) for maze in mazes] == list(
        map(fewest_traps, mazes)
    )
    verdicts = [has_near_miss(maze, Distances(maze, maze.goals)) for maze in mazes]
    assert verdicts == list(map(near_miss, mazes))
    assert set(verdicts) == {True, False}


def test_a_dead_end_that_points_at_the_goal_is_a_trap():
    maze = maze_of("S...#G #.###. #.....")
    assert count_traps(maze, Distances(maze, maze.goals)) == 1
