"""The lessons in order. Each is guided on a fixed maze, and ends with a quiz on fresh ones."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from game.core.generate.dice import Dice
from game.core.lessons import guided
from game.core.lessons import quiz_outcomes as outcomes
from game.core.lessons import quiz_steps as steps
from game.core.lessons.fresh_mazes import divided, joined, muddy, perhaps_divided
from game.core.lessons.question import Question
from game.core.maze import Maze
from game.core.messages import N_

MazeMaker = Callable[[Dice], Maze]
QuestionMaker = Callable[[Maze, Dice], Iterator[Question]]


@dataclass(frozen=True)
class Lesson:
    title: str
    rows: str
    guide: Callable[[Maze], Iterator[Question]]
    takeaway: str
    quiz_plan: Sequence[tuple[MazeMaker, QuestionMaker]]

    def guided_questions(self) -> list[Question]:
        return list(self.guide(Maze.from_rows(self.rows.split())))

    def quiz(self, seed: int) -> list[Question]:
        """Each question has a maze of its own, so that showing one solution gives no other away."""
        dice = Dice(seed)
        return [_fresh_question(make_maze, ask, dice) for make_maze, ask in self.quiz_plan]


def _fresh_question(make_maze: MazeMaker, ask: QuestionMaker, dice: Dice) -> Question:
    while True:
        if questions := list(ask(make_maze(dice), dice)):
            return dice.pick(questions)


# Settings remember finished lessons and scores by these names, so a name must never change.
LESSONS = {
    "queue": Lesson(
        N_("First in, first out"),
        "####### #..S..# #.#.#.# #.....# #.###.# #...G.# #######",
        guided.queue,
        N_("The tile that has waited longest leaves first, so near tiles are all done before far ones."),
        [
            (joined, partial(steps.next_to_leave, "bfs")),
            (joined, partial(steps.leaving_before, "bfs")),
            (joined, outcomes.first_to_leave),
            (joined, outcomes.last_to_leave),
        ],
    ),
    "distances": Lesson(
        N_("Counting distances"),
        "####### #S....# #.##..# #...#.# #.#...# #...#G# #######",
        guided.distances,
        N_("A new tile is one further than the tile in hand. No later way to it can be shorter."),
        [
            (joined, partial(outcomes.distance_ahead, 1)),
            (joined, steps.met_again),
            (joined, partial(outcomes.distance_ahead, 3)),
            (joined, partial(outcomes.distance_ahead, None)),
        ],
    ),
    "order": Lesson(
        N_("The order of neighbours"),
        "####### #.....# #.#.#.# #..S..# #.#...# #...#G# #######",
        guided.order,
        N_("The order changes who joins first, and so the picture. It never changes a distance."),
        [
            (joined, partial(steps.joining, 0)),
            (joined, partial(steps.joining, 1)),
            (joined, partial(steps.joining, 2)),
            (joined, steps.goal_in_another_order),
        ],
    ),
    "back": Lesson(
        N_("Tracing back"),
        "####### #S..#.# #.#...# #.#.### #.#..G# #..#.## #######",
        guided.tracing_back,
        N_("Falling distances always lead to S. Read forwards, they are the shortest route."),
        [
            (joined, steps.back_at_a_fork),
            (joined, partial(steps.on_the_route, 5)),
            (joined, partial(steps.on_the_route, 3)),
            (joined, partial(steps.on_the_route, 1)),
        ],
    ),
    "stack": Lesson(
        N_("A stack goes wrong"),
        "####### #S....# #.###.# #.#...# #.#.#.# #G....# #######",
        guided.stack,
        N_("A stack dives down one way and keeps the first route it finds. A queue finds the shortest."),
        [
            (joined, partial(steps.next_to_leave, "dfs")),
            (joined, partial(steps.leaving_before, "dfs")),
            (joined, steps.end_of_dive),
            (joined, outcomes.queue_after_stack),
        ],
    ),
    "no route": Lesson(
        N_("When there is no route"),
        "######### #.S.....# #.#####.# #.#...#.# #.#.G.#.# #.#...#.# #.#####.# #.......# #########",
        guided.no_route,
        N_("An empty queue is an answer: every tile that can be reached has been, and G is not among them."),
        [
            (perhaps_divided, outcomes.ending),
            (divided, outcomes.never_reached),
            (divided, outcomes.tiles_taken),
            (divided, outcomes.wall_to_open),
        ],
    ),
    "mud": Lesson(
        N_("Mud: a queue is not enough"),
        "####### #S:::G# #.###.# #.....# #######",
        guided.mud,
        N_("When steps differ in cost, take the tile with the least distance. That is Dijkstra's search."),
        [
            (muddy, outcomes.distance_over_mud),
            (muddy, outcomes.first_from_queue_over_mud),
            (muddy, outcomes.first_from_priority_queue),
            (muddy, outcomes.dijkstra_after_queue),
        ],
    ),
}
