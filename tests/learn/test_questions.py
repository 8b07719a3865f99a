"""Each quiz answer is worked out again from what the pupil sees, by networkx and the rule of the lesson."""

from functools import cache

import networkx as nx
import pytest

from game.core.maze import Maze
from game.learn.lessons import LESSONS
from game.learn.quizzes import REACHES_GOAL, RUNS_EMPTY
from tests.support import sampled

SEEDS = range(60)
ARROWS = {"↓": (1, 0), "↑": (-1, 0), "→": (0, 1), "←": (0, -1)}


@cache
def quizzes(name):
    return [LESSONS[name].quiz(seed) for seed in SEEDS]


class Pupil:
    """Each method gives every answer that could be defended."""

    def __init__(self, question):
        self.question, self.shown = question, question.position
        self.values, self.marked = question.prompt.values, question.marked
        self.maze = maze = self.shown.trace.maze
        self.goal, self.graph = maze.goals[0], graph_of(maze)
        self.steps = nx.shortest_path_length(self.graph, maze.start)
        self.costs = nx.shortest_path_length(
            self.graph, maze.start, weight=lambda here, there, edge: 3 if maze[there] == ":" else 1
        )

    def new_beside(self, tile):
        return [other for other in self.graph[tile] if not self.shown.has_reached(other)]

    def marked_with(self, pick, table):
        return [tile for tile in self.marked if table[tile] == pick(table[other] for other in self.marked)]

    def joining(self, place):
        row, column = self.shown.in_hand
        tried = [(row + ARROWS[way][0], column + ARROWS[way][1]) for way in self.values["order"].split()]
        return [[tile for tile in tried if tile in self.new_beside((row, column))][place]]

    def on_route(self, distance):
        return {route[distance] for route in nx.all_shortest_paths(self.graph, self.maze.start, self.goal)}

    def dive(self):
        routes = [[self.shown.in_hand]]
        for _ in range(3):
            routes = [[*way, tile] for way in routes for tile in self.new_beside(way[-1]) if tile not in way]
        return [route[-1] for route in routes]

    def opens_route(self, wall):
        return nx.has_path(graph_of(self.maze.painted({wall: "."})), self.maze.start, self.goal)


def graph_of(maze):
    graph = nx.grid_2d_graph(maze.height, maze.width)
    graph.remove_nodes_from([tile for tile in graph if maze[tile] == "#"])
    return graph


WORKINGS = {
    "queue": [
        lambda p: p.shown.waiting[:1],
        lambda p: [len(p.shown.waiting)],
        lambda p: p.marked_with(min, p.steps),
        lambda p: p.marked_with(max, p.steps),
    ],
    "distances": [
        lambda p: [p.steps[tile] for tile in p.marked],
        lambda p: [p.steps[p.values["tile"]]],
        lambda p: [p.steps[tile] for tile in p.marked],
        lambda p: [p.steps[tile] for tile in p.marked],
    ],
    "order": [
        lambda p: p.joining(0),
        lambda p: p.joining(1),
        lambda p: p.joining(2),
        lambda p: [p.steps[p.goal]],
    ],
    "back": [
        lambda p: p.on_route(p.steps[p.shown.in_hand] - 1),
        *[lambda p: p.on_route(p.values["n"])] * 3,
    ],
    "stack": [
        lambda p: p.new_beside(p.shown.in_hand),
        lambda p: [0] * len(p.new_beside(p.shown.in_hand)),
        lambda p: p.dive(),
        lambda p: [p.steps[p.goal]],
    ],
    "no route": [
        lambda p: [REACHES_GOAL if p.goal in p.steps else RUNS_EMPTY],
        lambda p: [tile for tile in p.marked if tile not in p.steps],
        lambda p: [len(p.steps)],
        lambda p: [wall for wall in p.marked if p.opens_route(wall)],
    ],
    "mud": [
        lambda p: [p.costs[tile] for tile in p.marked],
        lambda p: p.marked_with(min, p.steps),
        lambda p: p.marked_with(min, p.costs),
        lambda p: [p.costs[p.goal]],
    ],
}


@pytest.mark.parametrize("name", sampled(LESSONS, every=3))
def test_a_quiz_question_has_exactly_one_right_answer(name):
    for quiz in quizzes(name):
        for question, working in zip(quiz, WORKINGS[name], strict=True):
            assert list(working(Pupil(question))) == [question.answer], question.position.trace.maze


@pytest.mark.parametrize("name", LESSONS)
def test_the_answer_is_on_offer_and_every_other_option_has_a_reason(name):
    for quiz in [LESSONS[name].guided_questions(), *quizzes(name)]:
        for question in quiz:
            wrong = [option for option in question.options if option != question.answer]
            assert len(wrong) == len(question.options) - 1
            assert all(str(question.why_not(option)) for option in wrong)


@pytest.mark.parametrize("name", LESSONS)
def test_quizzes_are_on_fresh_mazes_and_each_has_a_solution_to_show(name):
    questions = [question for quiz in quizzes(name) for question in quiz]
    assert len({question.position.trace.maze for question in questions}) == len(questions)
    assert all(question.solution not in (None, question.position) for question in questions)


def test_the_mud_quiz_cannot_be_passed_by_treating_both_searches_alike():
    for distance, plain, priority, goal in (map(Pupil, quiz) for quiz in quizzes("mud")):
        assert distance.steps[distance.marked[0]] != distance.question.answer
        assert plain.marked_with(min, plain.costs) != [plain.question.answer]
        assert priority.marked_with(min, priority.steps) != [priority.question.answer]
        assert goal.values["n"] > goal.question.answer


def test_a_search_may_end_either_way():
    assert {quiz[0].answer for quiz in quizzes("no route")} == {REACHES_GOAL, RUNS_EMPTY}


def test_a_goal_without_a_route_cannot_be_reached_across_a_corner_either():
    fixed = Maze.from_rows(LESSONS["no route"].rows.split())
    for maze in [fixed, *(quiz[1].position.trace.maze for quiz in quizzes("no route"))]:
        graph = graph_of(maze)
        corners = [((row, column), (row + 1, column + side)) for row, column in graph for side in (-1, 1)]
        graph.add_edges_from([(tile, other) for tile, other in corners if other in graph])
        assert not nx.has_path(graph, maze.start, maze.goals[0])
