"""Quiz questions about the next few steps of a search that is under way.

Each function gives every question of its kind that a maze allows, which may be none.
"""

from collections.abc import Iterator
from dataclasses import replace

from game.core.generate.dice import Dice
from game.core.lessons.guided import step_back, why_it_does_not_join
from game.core.lessons.question import (
    Position,
    Question,
    always,
    end_of,
    neighbours,
    number_question,
    positions,
)
from game.core.maze import Maze, Tile
from game.core.messages import N_, Message
from game.core.rules import USUAL_ORDER, beside
from game.core.search.trace import Beat, Trace
from game.core.tiles import WALL

ARROWS = {"U": "↑", "D": "↓", "L": "←", "R": "→"}
WHERE_IT_JOINS = {
    "bfs": N_("{tile} joins at the back, behind every tile that was waiting. First in, first out."),
    "dfs": N_("{tile} goes on top, so it leaves before every tile that was waiting. Last in, first out."),
}
JOIN_PROMPTS = (
    N_("Neighbours are now tried in the order {order}. Pick the one that joins the queue first."),
    N_("Neighbours are now tried in the order {order}. Pick the one that joins the queue second."),
    N_("Neighbours are now tried in the order {order}. Pick the one that joins the queue third."),
)


def _single_joins(trace: Trace) -> Iterator[tuple[Position, Tile, dict[Tile, Position]]]:
    """Each take that adds just one tile while others wait, that tile, and the takes before G."""
    takes = positions(trace, Beat.TAKE)
    for index, take in enumerate(takes[:-1]):
        later = {each.tile: each for each in takes[index + 1 : -1]}
        if len(take.waiting) >= 2 and len(new := take.about_to_join) == 1 and new[0] in later:
            yield take, new[0], later


def next_to_leave(method: str, maze: Maze, dice: Dice) -> Iterator[Question]:
    prompt = Message(
        "The new neighbour of the tile in hand is about to join. Pick the tile that leaves next."
    )
    for take, new, later in _single_joins(Trace(maze, method).advance()):
        reason = Message(WHERE_IT_JOINS[method], tile=new)
        yield Question(take, prompt, next(iter(later)), always(reason), solution=take.later(1))


def leaving_before(method: str, maze: Maze, dice: Dice) -> Iterator[Question]:
    prompt = Message("The marked tile is about to join. How many tiles will leave before it does?")
    for take, new, later in _single_joins(Trace(maze, method).advance()):
        reason = Message(WHERE_IT_JOINS[method], tile=new)
        question = number_question(take, prompt, list(later).index(new), reason, dice)
        yield replace(question, marked=[new], solution=take.later(1))


def end_of_dive(maze: Maze, dice: Dice) -> Iterator[Question]:
    """A stack follows a corridor for three steps, with no fork at which the order would matter."""
    takes = positions(Trace(maze, "dfs").advance(), Beat.TAKE)
    prompt = Message("Three more tiles leave the stack. Pick the third.")
    reason = N_("Each new tile goes on top and leaves at once, so the search dives: {tiles}.")
    for index, take in enumerate(takes[:-3]):
        if take.waiting and all(len(each.about_to_join) == 1 for each in takes[index : index + 3]):
            dive = [each.tile for each in takes[index + 1 : index + 4]]
            yield Question(
                take, prompt, dive[-1], always(Message(reason, tiles=dive)), solution=takes[index + 3]
            )


def met_again(maze: Maze, dice: Dice) -> Iterator[Question]:
    """The tile in hand has a neighbour that is finished."""
    trace = Trace(maze).advance()
    for take in positions(trace, Beat.TAKE)[4:-1]:
        for tile in neighbours(take.tile):
            if take.has_reached(tile) and tile not in take.waiting:
                prompt = Message(
                    "The search now tries the neighbour {tile}. What is its distance after that?",
                    tile=tile,
                )
                reason = Message("{tile} has its distance already, so it is passed over.", tile=tile)
                after = take.later(max(1, len(take.about_to_join)))
                question = number_question(take, prompt, after.distance(tile), reason, dice)
                yield replace(question, solution=after, route_to=tile)


def _another_order(dice: Dice) -> tuple[str, str]:
    """An order that is not the usual one, in letters and in arrows."""
    while (order := "".join(dice.shuffled(USUAL_ORDER))) == USUAL_ORDER:
        pass
    return order, " ".join(ARROWS[move] for move in order)


def joining(place: int, maze: Maze, dice: Dice) -> Iterator[Question]:
    """Which neighbour joins at a place in the order, counted from 0."""
    order, arrows = _another_order(dice)

    def ask(take: Position, new: list[Tile]) -> Question:
        reason = N_("Walls and tiles that have a distance are passed over, so these join: {tiles}.")
        return Question(
            take,
            Message(JOIN_PROMPTS[place], order=arrows),
            new[place],
            lambda tile: why_it_does_not_join(take, tile) or Message(reason, tiles=new),
            solution=take.later(len(new)),
        )

    for take in positions(Trace(maze, "bfs", order).advance(), Beat.TAKE)[1:-1]:
        new = take.about_to_join
        usual = [tile for tile in neighbours(take.tile) if tile in new]
        # Neither the usual order nor simply following one arrow gives the answer.
        if len(new) > max(1, place) and new[place] not in (usual[place], beside(take.tile, order[place])):
            yield ask(take, new)


def goal_in_another_order(maze: Maze, dice: Dice) -> Iterator[Question]:
    order, arrows = _another_order(dice)
    usual, other = Trace(maze).advance(), Trace(maze, "bfs", order).advance()
    if usual.route != other.route:
        prompt = Message(
            "The search runs again, in the order {order}. What distance does G get?", order=arrows
        )
        reason = Message("The order can change which route is found, but never a distance.")
        question = number_question(end_of(usual), prompt, other.route_cost, reason, dice)
        yield replace(question, solution=end_of(other))


def _steps_back(maze: Maze) -> list[Position]:
    """The steps of tracing back, or none if there are several shortest routes or the route is very short."""
    backs = positions(Trace(maze).advance(), Beat.BACK)
    for back in backs:
        nearer = back.distance(back.tile)
        if sum(back.distance(tile) == nearer for tile in neighbours(back.later(-1).tile)) > 1:
            return []
    return backs if len(backs) >= 6 else []


def back_at_a_fork(maze: Maze, dice: Dice) -> Iterator[Question]:
    for back in _steps_back(maze):
        if sum(maze[tile] != WALL for tile in neighbours(back.later(-1).tile)) > 2:
            yield step_back(back)


def on_the_route(distance: int, maze: Maze, dice: Dice) -> Iterator[Question]:
    if not (backs := _steps_back(maze)):
        return
    found, answer = backs[0].later(-1), backs[-1 - distance].tile
    rivals = [take.tile for take in positions(found.trace, Beat.TAKE) if take.distance(take.tile) == distance]
    reason = N_("From G, the falling distances lead through {right}, and never through {tile}.")
    if len(rivals) > 2:
        yield Question(
            found,
            Message("Trace back from G. Pick the tile at distance {n} that is on the route.", n=distance),
            answer,
            lambda tile: Message(reason, right=answer, tile=tile),
            solution=end_of(found.trace),
        )
