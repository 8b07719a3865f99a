"""What makes a maze a puzzle: its shortest route, and the longer ones that compete with it."""

from itertools import pairwise
from typing import NamedTuple

from game.core.maze import Tile
from game.core.rules import State, Step, beside
from game.core.search.guide import Guide


class Rival(NamedTuple):
    """A way to leave the shortest route and reach the goal without merely coming back to the fork."""

    cost: int
    tiles: frozenset[Tile]  # those that the shortest route does not stop on
    lures: bool  # its first move looks better than the right one
    other_keys: bool  # it takes other keys, or the same in another order


def find_rivals(guide: Guide) -> list[Rival]:
    rules, steps = guide.rules, list(guide.route_from(guide.rules.start))
    route = [rules.start, *(made.state for made in steps)]
    tiles, place = list(map(rules.tile_of, route)), {state: index for index, state in enumerate(route)}
    key_rings, rivals = set(map(rules.keys_held, route)), []
    for index, ((here, _), right) in enumerate(zip(pairwise(route), steps, strict=True)):
        for wrong in rules.steps_from(here):
            turns_back = index and wrong.tile == tiles[index - 1]
            if guide.moves_left(wrong.state) < 0 or turns_back or wrong.state == right.state:
                continue
            detour = _press_on(guide, here, wrong, place)
            stops, end = frozenset(made.tile for made in detour), detour[-1].state
            rejoins = place.get(end, 0) > index or rules.is_goal(end)
            other_keys = any(rules.keys_held(made.state) not in key_rings for made in detour)
            if rejoins and (other_keys or tiles[index] not in stops):
                cost = sum(made.cost for made in detour) + guide.moves_left(end) - guide.moves_left(here)
                is_new = stops.union([beside(wrong.origin, wrong.move)]).isdisjoint(tiles[: index + 1])
                lures = is_new and _looks_better(wrong, right, guide.maze.goals[0])
                rivals.append(Rival(cost, stops.difference(tiles), lures, other_keys))
    return rivals


def _press_on(guide: Guide, fork: State, first: Step, route: dict[State, int]) -> list[Step]:
    """Go on as a player would who won't turn back, until the route, the goal or a dead end."""
    detour, seen = [first], {fork, first.state}
    while detour[-1].state not in route:
        onward = [
            made
            for made in guide.rules.steps_from(detour[-1].state)
            if guide.moves_left(made.state) >= 0 and made.state not in seen
        ]
        if not onward:
            break
        detour.append(min(onward, key=lambda made: guide.moves_left(made.state)))
        seen.add(detour[-1].state)
    return detour


def _looks_better(one: Step, other: Step, goal: Tile) -> bool:
    """Its first and last tiles are both nearer to the goal, in a straight line and by Manhattan distance."""

    def distances(made: Step) -> list[int]:
        return [
            abs(row - goal[0]) ** power + abs(column - goal[1]) ** power
            for row, column in (beside(made.origin, made.move), made.tile)
            for power in (1, 2)
        ]

    return all(a < b for a, b in zip(distances(one), distances(other), strict=True))
