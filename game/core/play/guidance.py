"""What a hint and a nudge show of the shortest route."""

from collections.abc import Iterable
from itertools import islice
from typing import NamedTuple

from game.core.corridors import ways_on
from game.core.play.run import Run
from game.core.rules import Rules, State, Step
from game.core.search.waypoints import waypoints
from game.core.tiles import CRATE, ICE, KEYS, PIECES, SWITCH

LOOKAHEAD = 1500  # steps; on a giant maze, following more would delay a frame


def can_tangle(rules: Rules) -> bool:
    """Whether a shortest route through a maze can cross itself or change the board."""
    return any(symbol in rules.maze.specials for symbol in ICE + KEYS + SWITCH + PIECES)


def first_stretch(rules: Rules, state: State, route: Iterable[Step]) -> list[Step]:
    """As much of a route from a state as can be drawn plainly on the board as it stands.

    It stops before it would cross itself, and after a key, a switch or a push. Pushes in a row are as one.
    """
    steps: list[Step] = []
    crossed = {rules.tile_of(state)}
    for made in islice(route, LOOKAHEAD):
        tiles = {*made.path[1:], made.tile}
        if steps and not crossed.isdisjoint(tiles):
            break
        if steps and not rules.have_same_ways(state, steps[-1].state):
            pushes_on = made.move == steps[-1].move and made.path_of(CRATE) and steps[-1].path_of(CRATE)
            if not pushes_on:
                break
        steps.append(made)
        crossed |= tiles
    return steps


class Nudge(NamedTuple):
    """One place on the way: a waypoint to reach, or else the step to take at a fork."""

    step: Step
    is_waypoint: bool


def nudge_for(run: Run) -> Nudge | None:
    """None where there is nothing to decide on the way ahead."""
    rules = run.rules
    ahead = list(islice(run.guide.route_from(run.state), LOOKAHEAD))
    if run.maze.specials and (count := next(waypoints(run.maze, ahead), 0)):
        return Nudge(ahead[count - 1], is_waypoint=True)
    arrival = run.steps[-1] if run.steps else None
    for made in ahead:
        ways = ways_on(rules, arrival) if arrival else rules.steps_from(rules.start)
        if ways != [made]:
            return Nudge(made, is_waypoint=False)
        arrival = made
    return None
