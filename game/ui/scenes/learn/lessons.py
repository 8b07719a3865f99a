"""The lessons. Every right answer, and every reason for a wrong one, is read off the real search."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial

from game.core.maze import Maze, Tile
from game.core.messages import N_
from game.core.rules import MOVES, beside
from game.core.search.grid_search import UNREACHED
from game.core.search.trace import Beat, Trace
from game.core.tiles import WALL
from game.i18n.phrases import tile_text
from game.i18n.translations import _
from game.ui.board.wave import Moment


@dataclass
class Question:
    """A question that is answered by picking a tile or one of `choices`.

    Both `judge` and `choices` give the reason why an answer is wrong, or "" if it is right.
    """

    moment: Moment
    prompt: str
    judge: Callable[[Tile], str] | None = None
    choices: dict[str, str] = field(default_factory=dict)
    asked: Tile | None = None  # This tile's distance is hidden, because it is the answer.


@dataclass(frozen=True)
class Lesson:
    title: str
    rows: str
    questions: Callable[[Trace], Iterator[Question]]
    takeaway: str

    @property
    def maze(self) -> Maze:
        return Maze.from_rows(self.rows.split())


def _before(trace: Trace, kind: Beat) -> list[Moment]:
    """The moments just before each beat of a kind."""
    return [Moment(trace, beat - 1) for beat in range(1, len(trace)) if trace[beat][0] is kind]


def _following(moment: Moment) -> Tile:
    return moment.tile_of(moment.trace[moment.beat + 1][1])


def _next_taken_questions(trace: Trace, count: int) -> Iterator[Question]:
    def judge(moment: Moment, tile: Tile) -> str:
        waiting = [moment.tile_of(entry) for entry in moment.frontier]
        if tile == waiting[0]:
            return ""
        if tile in waiting and trace.method == "bfs":
            reason = _("{tile} is waiting, but another joined before it. First in, first out.")
        elif tile in waiting:
            reason = _("{tile} is waiting, but another joined after it. A stack gives up its newest first.")
        elif moment.distances[tile] == UNREACHED:
            reason = _("{tile} has not been reached, so it is not waiting.")
        else:
            reason = _("{tile} has left already, and no tile joins twice.")
        return reason.format(tile=tile_text(tile))

    prompt = _("Pick the tile that leaves the queue next.")
    if trace.method == "dfs":
        prompt = _("Pick the tile that leaves the stack next.")
    for moment in [moment for moment in _before(trace, Beat.TAKE) if len(moment.frontier) > 1][
        : 2 * count : 2
    ]:
        yield Question(moment, prompt, partial(judge, moment))


def _queue(trace: Trace) -> Iterator[Question]:
    return _next_taken_questions(trace, 4)


def _distances(trace: Trace) -> Iterator[Question]:
    for before in _before(trace, Beat.ADD)[2:15:4]:
        moment = Moment(trace, before.beat + 1)
        right, parent = trace.distances[moment.subject], trace.parents[moment.subject]
        reason = _("It is one move beyond {tile}, the tile in hand, whose distance is {n}. Add one.").format(
            tile=tile_text(moment.tile_of(parent)), n=trace.distances[parent]
        )
        choices = {str(number): "" if number == right else reason for number in range(8)}
        prompt = _("{tile} has just been reached. What is its distance?").format(tile=tile_text(moment.place))
        yield Question(moment, prompt, choices=choices, asked=moment.place)


def _neighbours(tile: Tile) -> list[Tile]:
    return [beside(tile, move) for move in MOVES]


def _order(trace: Trace) -> Iterator[Question]:
    def judge(moment: Moment, tile: Tile) -> str:
        if tile == _following(moment):
            return ""
        if tile not in _neighbours(moment.tile_of(moment.current or 0)):
            reason = _("{tile} is not next to the tile in hand.")
        elif moment.distances[tile] != UNREACHED:
            reason = _("{tile} has its distance already, so it is passed over.")
        else:
            reason = _("{tile} will join too, but another comes earlier in the order down, up, right, left.")
        return reason.format(tile=tile_text(tile))

    prompt = _("Neighbours are tried down, up, right, left. Pick the tile that joins the queue next.")
    for moment in _before(trace, Beat.ADD)[:6]:
        yield Question(moment, prompt, partial(judge, moment))


def _trace_back(trace: Trace) -> Iterator[Question]:
    def judge(moment: Moment, tile: Tile) -> str:
        if tile == _following(moment):
            return ""
        if tile not in _neighbours(moment.place):
            reason = _("{tile} is not next to the tile in hand.")
        elif moment.distances[tile] == UNREACHED:
            reason = _("{tile} has no distance, so no route was found through it.")
        else:
            reason = _("The distance rises at {tile}. The way to S is where it falls by one.")
        return reason.format(tile=tile_text(tile))

    for moment in _before(trace, Beat.BACK):
        yield Question(
            moment, _("Trace the route back: pick the tile before the one in hand."), partial(judge, moment)
        )


def _stack(queued: Trace) -> Iterator[Question]:
    stacked = Trace(queued.maze, "dfs").advance()
    lengths = {"short": len(queued.route or ()), "long": len(stacked.route or ())}
    prompt = _("With a queue, the search finds a route of {short} moves. Now change just one thing.")
    yield Question(
        Moment(queued, len(queued)), prompt.format(**lengths), choices={_("Swap the queue for a stack"): ""}
    )
    yield from _next_taken_questions(stacked, 2)
    yield Question(
        Moment(stacked, len(stacked)),
        _("This route has {long} moves, not {short}. Why?").format(**lengths),
        choices={
            _("It counted wrongly"): _(
                "Each distance is still one more than the last. The route really is that long."
            ),
            _("It got to G the long way first"): "",
            _("The short way was blocked"): _(
                "The maze is the same. The short way was still waiting in the stack."
            ),
        },
    )


def _no_route(trace: Trace) -> Iterator[Question]:
    yield from _next_taken_questions(trace, 1)
    yield Question(
        _before(trace, Beat.NO_ROUTE)[0],
        _("The queue is empty, and G has no distance. What does that mean?"),
        choices={
            _("Try another order"): _("Another order reaches the very same tiles, only in another sequence."),
            _("It needs more steps"): _(
                "A step takes a tile from the queue, and there is none left to take."
            ),
            _("There is no route"): "",
        },
    )


def judge_tile(question: Question, tile: Tile) -> str:
    if question.moment.trace.maze[tile] == WALL:
        return _("{tile} is a wall.").format(tile=tile_text(tile))
    return question.judge(tile) if question.judge else ""


# Settings remember the finished lessons by these names.
LESSONS = {
    "queue": Lesson(
        N_("First in, first out"),
        "####### #..S..# #.#.#.# #.....# #.###.# #...G.# #######",
        _queue,
        N_("The tile that has waited longest leaves first, so near tiles are all done before far ones."),
    ),
    "distances": Lesson(
        N_("Counting distances"),
        "####### #S....# #.##..# #...#.# #.#...# #...#G# #######",
        _distances,
        N_("A new tile is one further than the tile in hand. No later way to it can be shorter."),
    ),
    "order": Lesson(
        N_("The order of neighbours"),
        "####### #.....# #.#.#.# #..S..# #.#...# #...#G# #######",
        _order,
        N_("The order changes who joins first, and so the picture. It never changes a distance."),
    ),
    "back": Lesson(
        N_("Tracing back"),
        "####### #S..#.# #.#...# #.#.### #.#..G# #..#.## #######",
        _trace_back,
        N_("Falling distances always lead to S. Read forwards, they are the shortest route."),
    ),
    "stack": Lesson(
        N_("A stack goes wrong"),
        "####### #S....# #.###.# #.#...# #.#.#.# #G....# #######",
        _stack,
        N_("A stack dives down one way and keeps the first route it finds. A queue finds the shortest."),
    ),
    "no route": Lesson(
        N_("When there is no route"),
        "####### #.S.#.# #.#.#.# #...#G# #.##..# #..#..# #######",
        _no_route,
        N_("An empty queue is an answer: every tile that can be reached has been, and G is not among them."),
    ),
}
