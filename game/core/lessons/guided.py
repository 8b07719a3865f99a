"""The guided part of each lesson, in which the search stops on a fixed maze to ask what happens next."""

from collections.abc import Iterator

from game.core.lessons.question import (
    NUMBERS_OFFERED,
    Position,
    Question,
    always,
    end_of,
    multiple_choice,
    neighbours,
    positions,
)
from game.core.maze import Maze, Tile
from game.core.messages import N_, Message
from game.core.search.trace import Beat, Trace
from game.core.tiles import MUD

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
