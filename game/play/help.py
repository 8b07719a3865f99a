"""What a hint and a nudge show of the shortest route, and what they cost."""

from collections.abc import Iterable
from itertools import islice
from typing import NamedTuple

from game.core.corridors import ways_on
from game.core.rules import Rules, State, Step
from game.core.run import Run, Score
from game.core.search.solving import waypoints
from game.core.tiles import CRATE
from game.i18n.translations import _

LOOKAHEAD = 1500  # steps; on a giant maze, following more would delay a frame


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


def star_limit_text(score: Score, hint_lasts: bool, nudge_lasts: bool) -> str:
    """How help limits a run's stars. Help that `lasts` limits every run on the maze until the day is over."""
    if score.practice:
        return ""
    if score.hinted:
        return _("one star at most until tomorrow") if hint_lasts else _("one star at most for this run")
    if score.nudged:
        return _("two stars at most until tomorrow") if nudge_lasts else _("two stars at most for this run")
    return ""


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
