"""All the best routes of a maze, in a form that can be compared with those of a slightly different maze."""

from itertools import pairwise

from game.core.generate.edition2.relevance import without
from game.core.maze import Maze, Tile
from game.core.progress import Report, Stage
from game.core.rules import Rules, State, Step
from game.core.search.frontiers import Estimate, PriorityQueue, frontier_for_shortest
from game.core.search.guide import Guide
from game.core.search.state_search import STATES_PER_REPORT, Search
from game.core.tiles import CAT

HOPELESS = 10**9  # the estimate where no goal is in reach


def links_of(made: Step) -> list[tuple[Tile, Tile]]:
    """Each tile of a step with the next. A slide has the same links as a walk over the same tiles."""
    return [*pairwise(made.path), *[(made.entered, made.tile)] * (made.entered != made.tile)]


def _estimate_without_cat(rules: Rules, report: Report) -> Estimate:
    """A cat never shortens a route. With this estimate, A* skips most of the states."""
    guide = Guide(without(rules.maze, CAT), report)
    return lambda state: left if (left := guide.moves_left(rules.without_cat(state))) >= 0 else HOPELESS


class BestRoutes:
    """It searches only as far as the goal, so it is several times quicker than a `Guide`."""

    def __init__(self, maze: Maze, report: Report, max_states: int | None = None) -> None:
        """Par is -1 if there is no route, or if finding them all would take more than `max_states`."""
        self.maze, self.rules = maze, Rules(maze)
        self.par, self.states_searched = -1, 0
        self.steps: list[tuple[int, State, Step]] = []  # each with the cost and the state before it
        estimate = _estimate_without_cat(self.rules, report) if self.rules.has_cat else None
        search = Search(
            self.rules, PriorityQueue(estimate) if estimate else frontier_for_shortest(self.rules)
        )
        ends: list[State] = []
        for state in search.states():
            if not self.states_searched % STATES_PER_REPORT:
                report(Stage.SEARCHING, 1)
            self.states_searched += 1
            if 0 <= self.par < search.distances[state] + (estimate(state) if estimate else 0):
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

    def _trace_back(self, search: Search, waiting: list[State]) -> None:
        seen = set(waiting)
        for state in waiting:
            cost = search.distances[state] - self.rules.cost_of_reaching(state)
            for before in dict.fromkeys(search.predecessors(state)):
                if search.distances[before] == cost:
                    steps = self.rules.steps_from(before)
                    self.steps += [(cost, before, made) for made in steps if made.state == state]
                    if before not in seen:
                        seen.add(before)
                        waiting.append(before)
        self.steps.sort()

    def one_route(self) -> list[Step]:
        onward = {before: made for _, before, made in self.steps}
        route, state = [], self.rules.start
        while state in onward:
            route.append(onward[state])
            state = route[-1].state
        return route

    def differ_from(self, other: "BestRoutes") -> bool:
        """Whether every one of these routes goes somewhere that none of the other's do."""
        alike = {self.rules.start}
        for _, before, made in self.steps:
            if before in alike and other.links.issuperset(links_of(made)):
                alike.add(made.state)
        return not any(map(self.rules.is_goal, alike))
