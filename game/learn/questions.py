"""A question about a search. Its answer, and every reason against another, is read off a real `Trace`."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeAlias

from game.core.generate.dice import Dice
from game.core.maze import Maze, Tile, find
from game.core.messages import N_, Message
from game.core.search.bfs import neighbours
from game.core.search.grid_search import UNREACHED
from game.core.tiles import FLOOR, MUD
from game.learn.trace import Beat, Trace

Answer: TypeAlias = Tile | int | str  # A str is the English text of a choice.
NUMBERS_OFFERED = 8


class Position(NamedTuple):
    """How a search stands after one of its beats."""

    trace: Trace
    beat: int

    def later(self, beats: int) -> "Position":
        return Position(self.trace, self.beat + beats)

    @property
    def kind(self) -> Beat:
        return self.trace[self.beat][0]

    @property
    def tile(self) -> Tile:
        """The tile that the beat is about."""
        return self.trace.tile_of(self.trace[self.beat][1])

    @property
    def in_hand(self) -> Tile:
        return self.trace.tile_of(self.trace.current(self.beat) or 0)

    @property
    def waiting(self) -> list[Tile]:
        """The frontier, the next to leave first."""
        return [self.trace.tile_of(entry) for entry in self.trace.frontier(self.beat)]

    @property
    def about_to_join(self) -> list[Tile]:
        """The tiles that join before another is taken."""
        following = self.later(1)
        return [following.tile, *following.about_to_join] if following.kind is Beat.ADD else []

    def distance(self, tile: Tile) -> int:
        return int(self.trace.table(self.beat)[1][tile])

    def has_reached(self, tile: Tile) -> bool:
        return self.distance(tile) != UNREACHED


def positions(trace: Trace, kind: Beat) -> list[Position]:
    return [Position(trace, beat) for beat in range(len(trace)) if trace[beat][0] is kind]


def end_of(trace: Trace) -> Position:
    return Position(trace, len(trace) - 1)


@dataclass(frozen=True)
class Question:
    """It is answered with one of `choices`, or else by picking a tile."""

    position: Position
    prompt: Message
    answer: Answer
    why_not: Callable[[Any], Message]  # It is given one of the wrong options.
    choices: Sequence[int | str] = ()
    marked: Sequence[Tile] = ()  # the tile that the question is about, or the only ones that can be picked
    solution: Position | None = None  # where the search shows the answer
    route_to: Tile | None = None  # The solution also shows the way to this tile.

    @property
    def options(self) -> Sequence[Answer]:
        if self.choices:
            return self.choices
        if self.marked:
            return self.marked
        rows = self.position.trace.maze.rows
        return [*find(rows, FLOOR), *find(rows, MUD)]


def multiple_choice(position: Position, prompt: Message, reasons: dict[str, str]) -> Question:
    """`reasons` says why each choice is wrong, and has "" for the right one."""
    (answer,) = (choice for choice, reason in reasons.items() if not reason)
    return Question(position, prompt, answer, lambda choice: Message(reasons[choice]), list(reasons))


def always(reason: Message) -> Callable[[Answer], Message]:
    return lambda wrong: reason


def number_question(
    position: Position, prompt: Message, answer: int, reason: Message, dice: Dice
) -> Question:
    """The numbers on offer begin at random, so that the answer has no usual place among them."""
    least = max(0, answer - dice.below(NUMBERS_OFFERED))
    return Question(position, prompt, answer, always(reason), range(least, least + NUMBERS_OFFERED))


# The guided part of each lesson, in which the search stops on a fixed maze to ask what happens next.


TAKE_PROMPTS = {
    "bfs": N_("Pick the tile that leaves the queue next."),
    "dfs": N_("Pick the tile that leaves the stack next."),
    "dijkstra": N_("The tile with the least distance now leaves first. Pick it."),
}
NOT_ITS_TURN = {
    "bfs": N_("{tile} is waiting, but another joined before it. First in, first out."),
    "dfs": N_("{tile} is waiting, but another joined after it. A stack gives up its newest first."),
    "dijkstra": N_("{tile} is waiting, but another has a smaller distance. Who came first does not matter."),
}


def _takes_with_a_choice(trace: Trace) -> list[Position]:
    return [take for take in positions(trace, Beat.TAKE)[1:] if take.waiting]


def _next_taken(take: Position) -> Question:
    before, method = take.later(-1), take.trace.method

    def why_not(tile: Tile) -> Message:
        if tile in before.waiting:
            return Message(NOT_ITS_TURN[method], tile=tile)
        if before.has_reached(tile):
            return Message("{tile} has left already, and no tile joins twice.", tile=tile)
        return Message("{tile} has not been reached, so it is not waiting.", tile=tile)

    return Question(before, Message(TAKE_PROMPTS[method]), take.tile, why_not)


def _new_distance(add: Position) -> Question:
    template = N_("It is one move beyond {tile}, the tile in hand, whose distance is {n}. Add one.")
    prompt = N_("{tile} has just been reached. What is its distance?")
    if add.trace.maze[add.tile] == MUD:
        template = N_("The tile in hand, {tile}, has distance {n}. Add three for the mud.")
        prompt = N_("A step onto mud counts as three moves. {tile} is mud. What is its distance?")
    reason = Message(template, tile=add.in_hand, n=add.distance(add.in_hand))
    return Question(
        add,
        Message(prompt, tile=add.tile),
        add.distance(add.tile),
        always(reason),
        range(NUMBERS_OFFERED),
        marked=[add.tile],
    )


def why_it_does_not_join(before: Position, tile: Tile) -> Message | None:
    if tile not in neighbours(before.in_hand):
        return Message("{tile} is not next to the tile in hand.", tile=tile)
    if before.has_reached(tile):
        return Message("{tile} has its distance already, so it is passed over.", tile=tile)
    return None


def _next_to_join(add: Position) -> Question:
    before = add.later(-1)
    too_late = N_("{tile} will join too, but another comes earlier in the order down, up, right, left.")
    return Question(
        before,
        Message("Neighbours are tried down, up, right, left. Pick the tile that joins the queue next."),
        add.tile,
        lambda tile: why_it_does_not_join(before, tile) or Message(too_late, tile=tile),
    )


def step_back(back: Position) -> Question:
    before = back.later(-1)

    def why_not(tile: Tile) -> Message:
        if tile not in neighbours(before.tile):
            return Message("{tile} is not next to the tile in hand.", tile=tile)
        if not before.has_reached(tile):
            return Message("{tile} has no distance, so no route was found through it.", tile=tile)
        return Message("The distance rises at {tile}. The way to S is where it falls by one.", tile=tile)

    prompt = Message("Trace the route back: pick the tile before the one in hand.")
    return Question(before, prompt, back.tile, why_not, solution=back)


def queue(maze: Maze) -> Iterator[Question]:
    return map(_next_taken, _takes_with_a_choice(Trace(maze).advance())[:8:2])


def distances(maze: Maze) -> Iterator[Question]:
    return map(_new_distance, positions(Trace(maze).advance(), Beat.ADD)[2:15:4])


def order(maze: Maze) -> Iterator[Question]:
    return map(_next_to_join, positions(Trace(maze).advance(), Beat.ADD)[:6])


def tracing_back(maze: Maze) -> Iterator[Question]:
    return map(step_back, positions(Trace(maze).advance(), Beat.BACK))


def stack(maze: Maze) -> Iterator[Question]:
    queued, stacked = Trace(maze).advance(), Trace(maze, "dfs").advance()
    short, long = queued.route_cost, stacked.route_cost
    yield multiple_choice(
        end_of(queued),
        Message(
            "With a queue, the search finds a route of {short} moves. Now change just one thing.", short=short
        ),
        {N_("Swap the queue for a stack"): ""},
    )
    yield from map(_next_taken, _takes_with_a_choice(stacked)[:4:2])
    yield multiple_choice(
        end_of(stacked),
        Message("This route has {long} moves, not {short}. Why?", short=short, long=long),
        {
            N_("It counted wrongly"): N_(
                "Each distance is still one more than the last. The route really is that long."
            ),
            N_("It got to G the long way first"): "",
            N_("The short way was blocked"): N_(
                "The maze is the same. The short way was still waiting in the stack."
            ),
        },
    )


def no_route(maze: Maze) -> Iterator[Question]:
    trace = Trace(maze).advance()
    yield _next_taken(_takes_with_a_choice(trace)[0])
    yield multiple_choice(
        end_of(trace),
        Message("The queue is empty, and G has no distance. What does that mean?"),
        {
            N_("Try another order"): N_(
                "Another order reaches the very same tiles, only in another sequence."
            ),
            N_("It needs more steps"): N_(
                "A step takes a tile from the queue, and there is none left to take."
            ),
            N_("There is no route"): "",
        },
    )


def mud(maze: Maze) -> Iterator[Question]:
    queued, ranked = Trace(maze).advance(), Trace(maze, "dijkstra").advance()
    yield _new_distance([add for add in positions(queued, Beat.ADD) if maze[add.tile] == MUD][1])
    yield multiple_choice(
        end_of(queued),
        Message(
            "This route counts as {long} moves, but the way round is only {short}. Why was it missed?",
            long=queued.route_cost,
            short=ranked.route_cost,
        ),
        {
            N_("It counted wrongly"): N_("Each tile of mud adds three. The route really is that long."),
            N_("The short way was blocked"): N_(
                "It is open, but it has more steps, so its turn came too late."
            ),
            N_("A queue goes by steps"): "",
        },
    )
    yield multiple_choice(
        end_of(queued),
        Message("A queue lets tiles out in the order they came, whatever their distance. So change that."),
        {N_("Use a priority queue"): ""},
    )
    yield from map(_next_taken, [take for take in _takes_with_a_choice(ranked) if _overtakes(take)][:4:2])


def _overtakes(take: Position) -> bool:
    """Whether the tile taken joined after one that still waits, and ties with none."""
    trace, beat = take
    joined_later = trace[beat][1] > min(trace.frontier(beat))
    return joined_later and take.distance(take.tile) < take.distance(take.waiting[0])
