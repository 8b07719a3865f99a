"""The *first plan*, which is what a player does before having an idea.

It ignores the cat, and walks to the goal if it can. Otherwise it walks to the nearest key, switch or push
that gives a new position, and so on. A walk changes nothing on its way. Every tie is followed both ways.
"""

from collections.abc import Callable, Hashable, Iterator
from functools import cache

from game.core.maze import Maze, find
from game.core.rules import Rules, State
from game.core.tiles import CAT, FLOOR

MAX_WALKS = 20_000


class TooManyTies(Exception):
    pass


def pieces_of(rules: Rules, state: State) -> Hashable:
    """All but the player and the cat."""
    return rules.keys_held(state), rules.is_switched(state), rules.arrangement(state)


def first_plan_costs(maze: Maze) -> Iterator[int]:
    """The cost of each way in which the first plan can finish, however it breaks ties.

    A position can be taken to include the player's tile or not, and both readings are tried.
    """
    rules = Rules(maze)
    catless = Rules(maze.painted(dict.fromkeys(find(maze.rows, CAT), FLOOR)))
    yield from _finishes(rules, catless, lambda state: state)
    yield from _finishes(rules, catless, lambda state: pieces_of(catless, state))


def _finishes(rules: Rules, catless: Rules, position_of: Callable[[State], Hashable]) -> Iterator[int]:
    walks_from = cache(lambda state: _walks(catless, state))
    waiting = [(catless.start, {rules.start: 0}, frozenset([position_of(catless.start)]))]
    for _ in range(MAX_WALKS):
        if not waiting:
            return
        planned, costs, seen = waiting.pop()
        ends, last_moves = walks_from(planned)
        choices = [end for end in ends if catless.is_goal(end) and catless.have_same_ways(planned, end)]
        choices = choices or [end for end in ends if position_of(end) not in seen]
        for end in choices:
            if ends[end] > ends[choices[0]]:
                break
            survivors = _follow(rules, last_moves, planned, costs, end)
            if catless.is_goal(end):
                yield from survivors.values()
            elif survivors:
                waiting.append((end, survivors, seen | {position_of(end)}))
    raise TooManyTies


def _walks(rules: Rules, start: State) -> tuple[dict[State, int], dict[State, list[tuple[State, str]]]]:
    """The states at which a walk ends, nearest first, and the last moves of every shortest walk."""
    distances, ends = {start: 0}, {}
    last_moves: dict[State, list[tuple[State, str]]] = {}
    queue = [start]
    for state in queue:
        for made in rules.steps_from(state):
            if made.state not in distances:
                distances[made.state] = distances[state] + 1
                if rules.is_goal(made.state) or not rules.have_same_ways(start, made.state):
                    ends[made.state] = distances[made.state]
                else:
                    queue.append(made.state)
            if distances[made.state] == distances[state] + 1:
                last_moves.setdefault(made.state, []).append((state, made.move))
    return ends, last_moves


def _follow(
    rules: Rules,
    last_moves: dict[State, list[tuple[State, str]]],
    start: State,
    costs: dict[State, int],
    end: State,
) -> dict[State, int]:
    """Make every planned walk with the cat there. It gives the states that are reached, with their costs."""

    @cache
    def survivors_at(planned: State) -> dict[State, int]:
        if planned == start:
            return costs
        survivors: dict[State, int] = {}
        for before, move in last_moves[planned]:
            for state, cost in survivors_at(before).items():
                made = rules.step(state, move)
                if made and not rules.is_caught(made.state):
                    survivors[made.state] = min(cost + made.cost, survivors.get(made.state, cost + made.cost))
        return survivors

    return survivors_at(end)
