import networkx as nx
from hypothesis import assume, given
from hypothesis import strategies as st

from game.core.run import Origin, Run
from game.core.search.guide import Guide
from game.play.review import find_mistakes
from tests.support import graph_of, random_mazes, run_of


def marked(run):
    return [
        (mistake.move, mistake.cost, mistake.better.move) for mistake in find_mistakes(run.guide, run.steps)
    ]


def test_losing_moves_in_a_row_are_one_mistake_placed_at_the_first():
    assert marked(run_of("..S..G", "LLRRRLRRR")) == [(1, 4, "R"), (6, 2, "R")]


def test_any_shortest_route_has_no_mistake():
    assert marked(run_of("S. .G", "RD")) == marked(run_of("S. .G", "DR")) == []


def test_a_move_that_cuts_the_goal_off_has_no_cost_to_name():
    assert marked(run_of("..<S.G", "LLL")) == [(1, None, "R")]


@given(random_mazes() | random_mazes("......#~~aA<>^v11"), st.text("UDLR", max_size=40))
def test_the_costs_add_up_to_moves_minus_par(maze, wandering):
    run = Run(Origin("easy"), Guide(maze))
    assume(not run.stuck)
    for move in wandering:
        if run.move(move) and run.stuck:
            run.undo()
    for made in run.guide.route_from(run.state):
        run.move(made.move)
    costs = [mistake.cost for mistake in find_mistakes(run.guide, run.steps)]
    assert run.finished
    assert sum(costs) == run.moves - run.par
    assert all(cost > 0 for cost in costs)


@given(random_mazes())
def test_the_shortest_routes_are_counted_as_networkx_counts_them(maze):
    graph = graph_of(maze)
    graph.add_edges_from((goal, "end") for goal in maze.goals)
    routes = nx.all_shortest_paths(graph, maze.start, "end") if nx.has_path(graph, maze.start, "end") else []
    assert Guide(maze).count_routes() == len(list(routes))
