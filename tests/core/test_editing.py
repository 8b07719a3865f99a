import networkx as nx
from hypothesis import given
from hypothesis import strategies as st

from game.core.editing import blank, brushed, lone_portals, resized
from game.core.search.reachability import Reachability
from game.core.search.solving import solve
from tests.support import graph_of, maze_of, random_mazes

sides = st.integers(5, 9)
strokes = st.tuples(st.tuples(st.integers(0, 8), st.integers(0, 8)), st.sampled_from("#.SG~1aA>"))


@given(random_mazes("..#a1"), st.lists(strokes | st.tuples(sides, sides), max_size=20))
def test_no_change_leaves_a_maze_unsound(maze, changes):
    for first, second in changes:
        maze = (
            resized(maze, first, second)
            if isinstance(first, int)
            else brushed(maze, maze.clamp(first), second)
        )
        assert maze_of(str(maze)) == maze
        assert maze.goals
        assert all(str(maze).count(portal) <= 2 for portal in "123456789")


def test_resizing_takes_the_outer_wall_and_the_goal_along():
    assert resized(blank(9, 7), 5, 6) == blank(5, 6)
    assert resized(blank(5, 5), 7, 6) == maze_of("####### #S....# #.....# #..G..# #.....# #######")
    assert resized(maze_of("S# .G"), 5, 5) == maze_of("S#... .G... ..... ..... .....")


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
