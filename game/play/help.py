"""What a hint and a nudge show of the shortest route."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from game.core.corridors import ways_on
from game.core.maze import Maze
from game.core.rules import Rules, State, Step
from game.core.run import Run
from game.core.search.grid_search import DistanceTable
from game.core.search.solving import waypoints
from game.core.tiles import CAT, CRATE, WALL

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


class Nudge(NamedTuple):
    """One place on the way: a position to aim for, or else the step to take at a fork."""

    way: list[Step]  # from where the player stood. Only its last step is shown.
    is_position: bool

    @property
    def step(self) -> Step:
        return self.way[-1]

    def moves_from(self, run: Run) -> int:
        return run.guide.moves_left(run.state) - run.guide.moves_left(self.step.state)


def nudge_for(run: Run, shown: Nudge | None = None) -> Nudge | None:
    """In a puzzle, the last decisive position, or one about half as far ahead as the one that is `shown`.

    Where the rest is a plain walk it is the next fork, or None if there is nothing to decide.
    """
    rules, guide = run.rules, run.guide
    ahead = list(islice(guide.route_from(run.state), LOOKAHEAD))
    if ahead and run.maze.specials and not run.origin.fog:
        count = steps_that_decide(rules, ahead)
        if shown and shown.is_position:
            left = guide.moves_left(shown.step.state)
            count = _about_half(run.maze, [made for made in ahead if guide.moves_left(made.state) >= left])
        if count:
            return Nudge(ahead[:count], is_position=True)
    arrival = run.steps[-1] if run.steps else None
    for count, made in enumerate(ahead, 1):
        ways = ways_on(rules, arrival) if arrival else rules.steps_from(rules.start)
        if ways != [made]:
            return Nudge(ahead[:count], is_position=False)
        arrival = made
    return None


def steps_that_decide(rules: Rules, route: Sequence[Step]) -> int:
    """How many steps of a route come before the plain walk at its end.

    That walk pushes nothing, and takes a shortest way past the walls, crates and pits. It never goes out of
    its way for a key, a switch or the cat.
    """
    last = route[-1]
    to_end = DistanceTable(_as_it_stands(rules, last.state), [last.tile])
    for count in range(len(route), 0, -1):
        made = route[count - 1]
        nears_end = to_end[made.origin] - to_end[made.tile] == len(made.path) - 1
        if made.path_of(CRATE) or not nears_end:
            return min(count, len(route) - 1)  # G itself is no news
    return 0


def _as_it_stands(rules: Rules, state: State) -> Maze:
    """The maze with a wall for each crate and each open pit."""
    rows = list(rules.maze.rows)
    for symbol, (row, column) in rules.pieces(state):
        if symbol != CAT:
            rows[row] = rows[row][:column] + WALL + rows[row][column + 1 :]
    return replace(rules.maze, rows=tuple(rows))


def _about_half(maze: Maze, steps: Sequence[Step]) -> int:
    """A waypoint says more than the middle of a corridor, so one in the middle third is preferred."""
    half = max(1, len(steps) // 2)
    near = [count for count in waypoints(maze, steps) if len(steps) <= 3 * count <= 2 * len(steps)]
    return min(near, key=lambda count: abs(count - half), default=half)
