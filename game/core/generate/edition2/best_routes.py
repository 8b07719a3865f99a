"""All the best routes of a maze, in a form that can be compared with those of a slightly different maze."""

from collections import Counter
from collections.abc import Callable
from itertools import pairwise

from game.core.generate.edition1.distances import Distances
from game.core.generate.edition2.kinds import without
from game.core.generate.edition2.search import ORDER, Estimate, FrozenSearch
from game.core.maze import Maze, Tile
from game.core.progress import Report, Stage, no_progress
from game.core.rules import Rules, State, Step
from game.core.tiles import CAT

HOPELESS = 10**9  # the estimate where no goal is in reach
STATES_PER_REPORT = 5000


def links_of(made: Step) -> list[tuple[Tile, Tile]]:
    """Each tile of a step with the next. A slide has the same links as a walk over the same tiles."""
    links = list(pairwise(made.path))
    if made.entered != made.tile:
        links.append((made.entered, made.tile))
    return links


def _estimate_without_cat(rules: Rules, report: Report) -> Estimate:
    """A cat never shortens a route. With this estimate, A* skips most of the states."""
    maze = without(rules.maze, CAT)
    if maze.specials:
        search = FrozenSearch(Rules(maze))
        for taken, _ in enumerate(search.states(), 1):
            if not taken % STATES_PER_REPORT:
                report(Stage.SEARCHING, 1)
        moves_left = search.finish()
        return lambda state: moves_left.get(rules.without_cat(state), HOPELESS)
    to_goal = Distances(maze, maze.goals)

    def estimate(state: State) -> int:
        left = to_goal[rules.tile_of(state)]
        return left if left >= 0 else HOPELESS

    return estimate


class BestRoutes:
    def __init__(self, maze: Maze, report: Report = no_progress, max_states: int | None = None) -> None:
        """Par is -1 if there is no route, or if finding them all would take more than `max_states`."""
        self.maze, self.rules = maze, Rules(maze)
        self.par, self.states_searched = -1, 0
        self.steps: list[tuple[int, State, Step]] = []  # each with the cost and the state before it
        estimate = _estimate_without_cat(self.rules, report) if self.rules.has_cat else None
        search = FrozenSearch(self.rules, estimate)
        ends: list[State] = []
        for state in search.states():
            if not self.states_searched % STATES_PER_REPORT:
                report(Stage.SEARCHING, 1)
            self.states_searched += 1
            least_cost = search.distances[state]
            if estimate:
                least_cost += estimate(state)
            if ends and least_cost > self.par:
                break
            if self.states_searched == max_states:
                self.par, ends = -1, []
                break
            if self.rules.is_goal(state):
                self.par = search.distances[state]
                ends.append(state)
        self._trace_back(search, ends)
        self.links = {link for _, _, made in self.steps for link in links_of(made)}
        self.tiles = {tile for link in self.links for tile in link}

    def _trace_back(self, search: FrozenSearch, waiting: list[State]) -> None:
        seen = set(waiting)
        for state in waiting:
            cost = search.distances[state] - self.rules.cost_of_reaching(state)
            for before in dict.fromkeys(search.predecessors[state]):
                if search.distances[before] == cost:
                    steps = self.rules.steps_from(before, ORDER)
                    self.steps += [(cost, before, made) for made in steps if made.state == state]
                    if before not in seen:
                        seen.add(before)
                        waiting.append(before)
        self.steps.sort(key=self._rank)

    def _rank(self, entry: tuple[int, State, Step]) -> tuple[int, Tile | None, bool, str, Tile, str]:
        """The proposals go through the steps in this order, so it decides where tiles are put."""
        cost, before, made = entry
        rules = self.rules
        keys = rules.keys_held(before)[::-1]  # a later key outranks all the earlier ones together
        return cost, rules.cat_tile_of(before), rules.is_switched(before), keys, made.origin, made.move

    def count(self) -> int:
        routes_to = Counter({self.rules.start: 1})
        for _, before, made in self.steps:
            routes_to[made.state] += routes_to[before]
        return sum(routes for state, routes in routes_to.items() if self.rules.is_goal(state))

    def one_route(self) -> list[Step]:
        onward = {before: made for _, before, made in self.steps}
        route, state = [], self.rules.start
        while state in onward:
            route.append(onward[state])
            state = route[-1].state
        return route

    def differ_from(self, other: "BestRoutes") -> bool:
        """Whether every one of these routes goes somewhere that none of the other's do."""
        return not self._any_route(lambda made: other.links.issuperset(links_of(made)))

    def tiles_matter(self) -> bool:
        """Whether the maze can be solved, and no shortest route of the bare maze makes par in it."""
        bare = Distances(self.maze, self.maze.goals)
        if self.par < 0 or self.par == bare[self.maze.start]:
            return False

        def keeps_to_bare(made: Step) -> bool:
            return made.tile == made.entered and all(bare[a] == bare[b] + 1 for a, b in pairwise(made.path))

        return not self._any_route(keeps_to_bare)

    def _any_route(self, allows: Callable[[Step], bool]) -> bool:
        """Whether one of these routes is made of allowed steps alone."""
        reached = {self.rules.start}
        for _, before, made in self.steps:
            if before in reached and allows(made):
                reached.add(made.state)
        return any(map(self.rules.is_goal, reached))
