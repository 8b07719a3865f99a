"""The lessons in order. Each is guided on a fixed maze, and ends with a quiz on fresh ones."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from game.core.generate.dice import Dice
from game.core.maze import Maze
from game.core.messages import N_
from game.i18n.translations import _
from game.learn import questions, quizzes
from game.learn.questions import Question
from game.learn.quizzes import divided, joined, muddy, perhaps_divided
from game.storage.facts import Fact, FactStore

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
        if asked := list(ask(make_maze(dice), dice)):
            return dice.pick(asked)


# Finished lessons and their scores are stored under these names, so a name must never change.
LESSONS = {
    "queue": Lesson(
        N_("First in, first out"),
        "####### #..S..# #.#.#.# #.....# #.###.# #...G.# #######",
        questions.queue,
        N_("The tile that has waited longest leaves first, so near tiles are all done before far ones."),
        [
            (joined, partial(quizzes.next_to_leave, "bfs")),
            (joined, partial(quizzes.leaving_before, "bfs")),
            (joined, quizzes.first_to_leave),
            (joined, quizzes.last_to_leave),
        ],
    ),
    "distances": Lesson(
        N_("Counting distances"),
        "####### #S....# #.##..# #...#.# #.#...# #...#G# #######",
        questions.distances,
        N_("A new tile is one further than the tile in hand. No later way to it can be shorter."),
        [
            (joined, partial(quizzes.distance_ahead, 1)),
            (joined, quizzes.met_again),
            (joined, partial(quizzes.distance_ahead, 3)),
            (joined, partial(quizzes.distance_ahead, None)),
        ],
    ),
    "order": Lesson(
        N_("The order of neighbours"),
        "####### #.....# #.#.#.# #..S..# #.#...# #...#G# #######",
        questions.order,
        N_("The order changes who joins first, and so the picture. It never changes a distance."),
        [
            (joined, partial(quizzes.joining, 0)),
            (joined, partial(quizzes.joining, 1)),
            (joined, partial(quizzes.joining, 2)),
            (joined, quizzes.goal_in_another_order),
        ],
    ),
    "back": Lesson(
        N_("Tracing back"),
        "####### #S..#.# #.#...# #.#.### #.#..G# #..#.## #######",
        questions.tracing_back,
        N_("Falling distances always lead to S. Read forwards, they are the shortest route."),
        [
            (joined, quizzes.back_at_a_fork),
            (joined, partial(quizzes.on_the_route, 5)),
            (joined, partial(quizzes.on_the_route, 3)),
            (joined, partial(quizzes.on_the_route, 1)),
        ],
    ),
    "stack": Lesson(
        N_("A stack goes wrong"),
        "####### #S....# #.###.# #.#...# #.#.#.# #G....# #######",
        questions.stack,
        N_("A stack dives down one way and keeps the first route it finds. A queue finds the shortest."),
        [
            (joined, partial(quizzes.next_to_leave, "dfs")),
            (joined, partial(quizzes.leaving_before, "dfs")),
            (joined, quizzes.end_of_dive),
            (joined, quizzes.queue_after_stack),
        ],
    ),
    "no route": Lesson(
        N_("When there is no route"),
        "######### #.S.....# #.#####.# #.#...#.# #.#.G.#.# #.#...#.# #.#####.# #.......# #########",
        questions.no_route,
        N_("An empty queue is an answer: every tile that can be reached has been, and G is not among them."),
        [
            (perhaps_divided, quizzes.ending),
            (divided, quizzes.never_reached),
            (divided, quizzes.tiles_taken),
            (divided, quizzes.wall_to_open),
        ],
    ),
    "mud": Lesson(
        N_("Mud: a queue is not enough"),
        "####### #S:::G# #.###.# #.....# #######",
        questions.mud,
        N_("When steps differ in cost, take the tile with the least distance. That is Dijkstra's search."),
        [
            (muddy, quizzes.distance_over_mud),
            (muddy, quizzes.first_from_queue_over_mud),
            (muddy, quizzes.first_from_priority_queue),
            (muddy, quizzes.dijkstra_after_queue),
        ],
    ),
}


def lessons_caption(facts: FactStore) -> str:
    done = LESSONS.keys() & facts.of(Fact.LESSON)
    return _("{done} of {all} lessons").format(done=len(done), all=len(LESSONS))
