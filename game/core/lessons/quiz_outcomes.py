"""Quiz questions about what a whole search will find.

Each function gives some questions of its kind that a maze allows, which may be none.
"""

import math
from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations

from game.core.generate.dice import Dice
from game.core.lessons.fresh_mazes import BETWEEN_CELLS
from game.core.lessons.question import Position, Question, always, end_of, number_question, positions
from game.core.maze import Maze, Tile, find
from game.core.messages import N_, Message
from game.core.search.trace import Beat, Trace
from game.core.tiles import FLOOR, MUD, WALL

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
