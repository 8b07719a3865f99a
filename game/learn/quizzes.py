"""The questions of the quizzes, each on a maze that is new."""

import math
from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations, product

from game.core.generate.dice import Dice
from game.core.maze import Maze, Tile, find
from game.core.messages import N_, Message
from game.core.rules import USUAL_ORDER, beside
from game.core.search.bfs import neighbours
from game.core.search.grid_search import UNREACHED, DistanceTable
from game.core.tiles import FLOOR, MUD, WALL
from game.learn.questions import (
    Position,
    Question,
    always,
    end_of,
    number_question,
    positions,
    step_back,
    why_it_does_not_join,
)
from game.learn.trace import Beat, Trace

# Small random mazes for the quizzes.
#
# Every pillar is wall, so two walls never meet only at a corner, where they would seem to leave a gap.


SIDE = 9
CELLS = list(product(range(1, SIDE, 2), range(1, SIDE, 2)))
BETWEEN_CELLS = [(row, column) for row, column in product(range(1, SIDE - 1), repeat=2) if (row + column) % 2]
WALLS_WHEN_JOINED, WALLS_WHEN_DIVIDED, MUDDY_TILES = 6, 9, 7
SMALLEST_PART = 7  # tiles on each side of a dividing wall


def _with_walls(dice: Dice, walls: int) -> Maze:
    start, goal = dice.shuffled(CELLS)[:2]
    floor = CELLS + dice.shuffled(BETWEEN_CELLS)[walls:]
    return Maze((WALL * SIDE,) * SIDE, start, (goal,)).painted(dict.fromkeys(floor, FLOOR))


def joined(dice: Dice) -> Maze:
    """Every tile can be reached."""
    while True:
        maze = _with_walls(dice, WALLS_WHEN_JOINED)
        if DistanceTable(maze, [maze.start]).reaches_all_floor:
            return maze


def divided(dice: Dice) -> Maze:
    """A wall parts S from G, and neither is in so small a part that this is seen at a glance."""
    while True:
        maze = _with_walls(dice, WALLS_WHEN_DIVIDED)
        tables = [DistanceTable(maze, [end]) for end in (maze.start, *maze.goals)]
        sizes = [sum(table[tile] != UNREACHED for tile in find(maze.rows, FLOOR)) for table in tables]
        if tables[0][maze.goals[0]] == UNREACHED and min(sizes) >= SMALLEST_PART:
            return maze


def perhaps_divided(dice: Dice) -> Maze:
    """Half of these have a route. They have as many walls as the others, so counting walls tells nothing."""
    if dice.below(2):
        return divided(dice)
    while True:
        maze = _with_walls(dice, WALLS_WHEN_DIVIDED)
        if DistanceTable(maze, [maze.start])[maze.goals[0]] >= SIDE:
            return maze


def muddy(dice: Dice) -> Maze:
    maze = joined(dice)
    floor = [tile for tile in find(maze.rows, FLOOR) if tile not in (maze.start, *maze.goals)]
    return maze.painted(dict.fromkeys(dice.shuffled(floor)[:MUDDY_TILES], MUD))


# Quiz questions about the next few steps of a search that is under way.
#
# Each function gives every question of its kind that a maze allows, which may be none.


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


# Quiz questions about what a whole search will find.
#
# Each function gives some questions of its kind that a maze allows, which may be none.


MARKED, GROUPS_TRIED = 3, 60
NEAREST_ASKED, FURTHEST_ASKED = 3, 12  # distances that are worth counting, and not tedious
MOST_TILES_COUNTED = 15
REACHES_GOAL, RUNS_EMPTY = N_("It reaches G"), N_("The queue runs empty")


def _ignoring_walls(maze: Maze, tile: Tile) -> int:
    return abs(tile[0] - maze.start[0]) + abs(tile[1] - maze.start[1])


def _steps(take: Position) -> list[Tile]:
    return [made.tile for made in take.trace.steps_to(take.trace[take.beat][1])]


def _takes_in_range(trace: Trace) -> list[Position]:
    takes = positions(trace, Beat.TAKE)[:-1]
    return [take for take in takes if NEAREST_ASKED <= take.distance(take.tile) <= FURTHEST_ASKED]


def _groups_to_mark(trace: Trace, dice: Dice) -> Iterator[list[Position]]:
    """Groups of takes, each in order. Ties are left out, so that the order of neighbours plays no part."""
    # A mark would hide mud.
    takes = [take for take in _takes_in_range(trace) if trace.maze[take.tile] != MUD]
    distances = {take: take.distance(take.tile) for take in takes}
    steps = {take: len(_steps(take)) for take in takes}
    for group in dice.shuffled(combinations(takes, MARKED))[:GROUPS_TRIED]:
        distances_differ = len({distances[take] for take in group}) == MARKED
        steps_differ = len({steps[take] for take in group}) == MARKED
        if distances_differ and steps_differ:
            yield list(group)


def _by_distance(takes: list[Position], right: Position, prompt: Message) -> Question:
    last = takes[-1]
    reason = N_("{tile} has distance {n}, and {right} has distance {m}. The nearer tile leaves first.")
    return Question(
        Position(last.trace, 0),
        prompt,
        right.tile,
        lambda tile: Message(
            reason, tile=tile, n=last.distance(tile), right=right.tile, m=last.distance(right.tile)
        ),
        marked=sorted(take.tile for take in takes),
        solution=last,
        route_to=right.tile,
    )


def first_to_leave(maze: Maze, dice: Dice) -> Iterator[Question]:
    """The answer is not simply the tile that looks nearest."""
    for takes in _groups_to_mark(Trace(maze).advance(), dice):
        if _ignoring_walls(maze, takes[0].tile) >= _ignoring_walls(maze, takes[1].tile):
            yield _by_distance(
                takes, takes[0], Message("Pick the marked tile that will leave the queue first.")
            )


def last_to_leave(maze: Maze, dice: Dice) -> Iterator[Question]:
    for takes in _groups_to_mark(Trace(maze).advance(), dice):
        if _ignoring_walls(maze, takes[-1].tile) <= _ignoring_walls(maze, takes[-2].tile):
            yield _by_distance(
                takes, takes[-1], Message("Pick the marked tile that will leave the queue last.")
            )


def _distance_of(take: Position, shown: Position, prompt: Message, reason: str, dice: Dice) -> Question:
    distance = take.distance(take.tile)
    question = number_question(shown, prompt, distance, Message(reason, n=distance), dice)
    return replace(question, marked=[take.tile], solution=take, route_to=take.tile)


def distance_ahead(steps: int | None, maze: Maze, dice: Dice) -> Iterator[Question]:
    """The distance of a tile behind a wall, asked so many steps before it is reached, or at the start."""
    trace = Trace(maze).advance()
    prompt = Message("What distance will the marked tile get?")
    reason = N_("Count along the shortest way, round the walls. Each move adds one, which makes {n}.")
    takes = {take.tile: take for take in positions(trace, Beat.TAKE)}
    for take in _takes_in_range(trace):
        if take.distance(take.tile) > _ignoring_walls(maze, take.tile):
            shown = takes[_steps(take)[-1 - steps]] if steps else Position(trace, 0)
            yield _distance_of(take, shown, prompt, reason, dice)


def _shorter_route(worse: Trace, better: Trace, prompt: str, reason: str, dice: Dice) -> Iterator[Question]:
    long, short = worse.route_cost, better.route_cost
    if short < long and short <= FURTHEST_ASKED:
        question = number_question(
            end_of(worse), Message(prompt, n=long), short, Message(reason, n=short), dice
        )
        yield replace(question, solution=end_of(better))


def queue_after_stack(maze: Maze, dice: Dice) -> Iterator[Question]:
    return _shorter_route(
        Trace(maze, "dfs").advance(),
        Trace(maze).advance(),
        N_("A stack found this route of {n} moves. How many moves has the route that a queue finds?"),
        N_("A queue finds the shortest route, which has {n} moves. Here it is."),
        dice,
    )


def ending(maze: Maze, dice: Dice) -> Iterator[Question]:
    trace = Trace(maze).advance()
    if trace.route:
        answer, reason = (
            REACHES_GOAL,
            Message("There is a route, so G leaves the queue before it runs empty."),
        )
    else:
        answer, reason = (
            RUNS_EMPTY,
            Message("A wall parts S from G. The search fills its own side and stops."),
        )
    prompt, choices = Message("How will this search end?"), [REACHES_GOAL, RUNS_EMPTY]
    yield Question(Position(trace, 0), prompt, answer, always(reason), choices, solution=end_of(trace))


def tiles_taken(maze: Maze, dice: Dice) -> Iterator[Question]:
    trace = Trace(maze).advance()
    if (count := len(positions(trace, Beat.TAKE))) <= MOST_TILES_COUNTED:
        prompt = Message("There is no route. How many tiles will leave the queue, counting S?")
        reason = Message("Each tile that can be reached leaves exactly once. There are {n} of them.", n=count)
        yield replace(
            number_question(Position(trace, 0), prompt, count, reason, dice), solution=end_of(trace)
        )


def never_reached(maze: Maze, dice: Dice) -> Iterator[Question]:
    end = end_of(Trace(maze).advance())
    tiles = [tile for tile in dice.shuffled(find(maze.rows, FLOOR)) if tile not in (maze.start, *maze.goals)]
    reached = sorted(filter(end.has_reached, tiles), key=end.distance)
    answer = next(tile for tile in tiles if tile not in reached)
    reason = N_("{tile} gets distance {n}. It is {right} that is cut off from S.")
    yield Question(
        Position(end.trace, 0),
        Message("Pick the marked tile that will never get a distance."),
        answer,
        lambda tile: Message(reason, tile=tile, n=end.distance(tile), right=answer),
        marked=sorted([answer, reached[-1], reached[len(reached) // 2]]),
        solution=end,
    )


def wall_to_open(maze: Maze, dice: Dice) -> Iterator[Question]:
    walls = sorted(dice.shuffled(tile for tile in BETWEEN_CELLS if maze[tile] == WALL)[:MARKED])
    opened = {wall: Trace(maze.painted({wall: FLOOR})).advance() for wall in walls}
    if len(useful := [wall for wall in walls if opened[wall].route]) == 1:
        reason = N_("Opening {tile} does not join the tiles that were reached to G. Opening {right} does.")
        yield Question(
            end_of(Trace(maze).advance()),
            Message("The queue ran empty. Pick the marked wall that would open a route to G."),
            useful[0],
            lambda tile: Message(reason, tile=tile, right=useful[0]),
            marked=walls,
            solution=end_of(opened[useful[0]]),
        )


def distance_over_mud(maze: Maze, dice: Dice) -> Iterator[Question]:
    trace = Trace(maze, "dijkstra").advance()
    prompt = Message("A step onto mud adds three. What is the least distance to the marked tile?")
    reason = N_("Along the best way, floor adds one and mud adds three, which makes {n}.")
    for take in _takes_in_range(trace):
        if maze[take.tile] == MUD:
            continue
        steps = len(_steps(take))
        crosses_mud = take.distance(take.tile) > steps
        if crosses_mud and steps > 2:
            yield _distance_of(take, Position(trace, 0), prompt, reason, dice)


def _disputed_groups(maze: Maze, method: str, rival: str, dice: Dice) -> Iterator[list[Position]]:
    """Groups of which the rival search would take another tile first."""
    turns = {take.tile: take.beat for take in positions(Trace(maze, rival).advance(), Beat.TAKE)}
    for takes in _groups_to_mark(Trace(maze, method).advance(), dice):
        first, *others = (turns.get(take.tile, math.inf) for take in takes)
        is_taken_by_rival = first != math.inf
        if is_taken_by_rival and min(others) < first:
            yield takes


def first_from_priority_queue(maze: Maze, dice: Dice) -> Iterator[Question]:
    for takes in _disputed_groups(maze, "dijkstra", "bfs", dice):
        yield _by_distance(
            takes, takes[0], Message("Pick the marked tile that leaves a priority queue first.")
        )


def first_from_queue_over_mud(maze: Maze, dice: Dice) -> Iterator[Question]:
    def ask(takes: list[Position]) -> Question:
        steps, right = {take.tile: len(_steps(take)) for take in takes}, takes[0].tile
        reason = N_(
            "A plain queue goes by steps, mud or not. {tile} is {n} steps away, and {right} only {m}."
        )
        return replace(
            _by_distance(takes, takes[0], Message("Pick the marked tile that leaves a plain queue first.")),
            why_not=lambda tile: Message(reason, tile=tile, n=steps[tile], right=right, m=steps[right]),
        )

    return map(ask, _disputed_groups(maze, "bfs", "dijkstra", dice))


def dijkstra_after_queue(maze: Maze, dice: Dice) -> Iterator[Question]:
    return _shorter_route(
        Trace(maze).advance(),
        Trace(maze, "dijkstra").advance(),
        N_("A plain queue gave G distance {n}. What distance does a priority queue give it?"),
        N_("This route meets less mud, and counts as only {n} moves."),
        dice,
    )
