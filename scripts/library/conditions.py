"""The conditions that every puzzle of the library meets, judged by the game's own rules."""

from collections.abc import Iterator
from functools import cache, cached_property
from itertools import pairwise, product

from game.core.maze import Maze, Tile
from game.core.rules import Rules, State, Step
from game.core.search.bfs import distances_from
from game.core.search.guide import Guide
from game.core.search.solving import waypoint_tiles
from game.core.tiles import CAT, CRATE, FLOOR, ICE, OPEN_GATE, PIT, SHUT_GATE, SWITCH, WALL
from scripts.library.first_plan import TooManyTies, first_plan_costs
from scripts.library.grades import MAX_HEIGHT, MAX_ROUTES, MAX_STATES, MAX_WIDTH, demands_of

# A puzzle of each kind has one of the first symbols, and may have the second.
SYMBOLS = {
    "chaser": (CAT, ""),
    "crates": (CRATE, PIT),
    "switches": (SWITCH, SHUT_GATE + OPEN_GATE),
    "ice": (ICE, ""),
}


class Puzzle:
    def __init__(self, rows: str) -> None:
        self.maze = Maze.from_rows(rows.split("/"))
        self.guide = Guide(self.maze)
        self._wall_distances = cache(lambda tile: distances_from(self.maze, tile))

    @cached_property
    def states(self) -> list[State]:
        return _reachable_states(self.guide.rules)

    @cached_property
    def waypoints(self) -> int:
        """The fewest on any shortest route."""
        return min(len(waypoint_tiles(self.maze, steps)) for steps in self._routes(self.guide.rules.start))

    @cached_property
    def track(self) -> str:
        """A shortest route, with a letter for every tile that a slide crosses."""
        steps = self.guide.route_from(self.guide.rules.start)
        return "".join(made.move * (len(made.path) - 1) for made in steps)

    @cached_property
    def detours(self) -> int:
        """The states nearer to G than S is that are neither on a shortest route nor one move from one."""
        guide, successors = self.guide, self.guide.rules.successor_function()
        on_route = {guide.rules.start, *(made.state for group in guide.shortest_steps() for _, made in group)}
        return sum(
            0 <= guide.moves_left(state) < guide.par and on_route.isdisjoint([state, *successors(state)])
            for state in self.states
        )

    def faults(self, kind: str, grade: int) -> Iterator[str]:
        """The conditions that it misses, with those that are quick to judge first."""
        maze, par, demands = self.maze, self.guide.par, demands_of(kind, grade)
        if maze.width > MAX_WIDTH or maze.height > MAX_HEIGHT:
            yield "it is too large"
        if not _is_trimmed(maze):
            yield "its outer wall is broken or too thick"
        if _has_corner_gap(maze):
            yield "two walls touch only at a corner"
        if not _is_of_kind(maze, kind):
            yield "its tiles belong to another kind"
        if not demands.least_par <= par <= demands.most_par:
            yield "its par is out of range"
            return
        if len(self.states) > MAX_STATES:
            yield "it has too many states"
        if (self.guide.count_routes() or MAX_ROUTES + 1) > MAX_ROUTES:
            yield "it has too many shortest routes"
        elif min(self.waypoints, *self._waypoints_by_other_readings()) < demands.least_waypoints:
            yield "it has too few waypoints"
        if demands.least_detours and self.detours < demands.least_detours:
            yield "it is too easy to trace back from G"
        if demands.first_plan_misses_par:
            yield from self._faults_of_first_plan(demands.first_plan_fails)
        if any(Guide(changed).par == par for changed in self._with_unreached_tile_walled()):
            yield "it has floor that can't be reached"
        if any(Guide(changed).par == par for changed in self._without_one_piece()):
            yield "a piece does not matter"

    def _routes(self, state: State) -> Iterator[list[Step]]:
        if self.guide.rules.is_goal(state):
            yield []
        for made in self.guide.best_steps(state):
            for rest in self._routes(made.state):
                yield [made, *rest]

    def _waypoints_by_other_readings(self) -> Iterator[int]:
        """A slide can be judged tile by tile, and the waypoint can be put *late*, after the break."""
        for steps in self._routes(self.guide.rules.start):
            for by_tile, is_late in product((False, True), repeat=2):
                found, anchor, walked = set[Tile](), self.maze.start, 0
                for made in steps:
                    for tile, ahead in pairwise(made.path if by_tile else (made.origin, made.entered)):
                        length = abs(tile[0] - ahead[0]) + abs(tile[1] - ahead[1])
                        walked += length
                        if walked > self._wall_distances(anchor)[ahead]:
                            anchor, walked = (ahead, 0) if is_late else (tile, length)
                            found.add(anchor)
                    if made.tile != made.entered:
                        anchor, walked = made.tile, 0
                yield len(found - set(self.maze.goals))

    def _faults_of_first_plan(self, must_fail: bool) -> Iterator[str]:
        try:
            if any(must_fail or cost == self.guide.par for cost in first_plan_costs(self.maze)):
                yield "the first plan does too well"
        except TooManyTies:
            yield "the first plan has too many ties to follow"

    def _tiles(self) -> Iterator[Tile]:
        return product(range(self.maze.height), range(self.maze.width))

    def _with_unreached_tile_walled(self) -> Iterator[Maze]:
        """Floor that only the cat or a crate can reach may stay if it changes par."""
        maze, rules = self.maze, self.guide.rules
        reached = set(map(rules.tile_of, self.states)) | maze.twins.keys()
        if ICE in maze.specials:
            steps = (made for state in self.states for made in rules.steps_from(state))
            reached.update(tile for made in steps for tile in made.path)
        for tile in self._tiles():
            if maze[tile] in FLOOR + ICE and tile not in reached:
                yield maze.painted({tile: WALL})

    def _without_one_piece(self) -> Iterator[Maze]:
        """Ice is the ground of its puzzles, so there the pieces are the tiles of floor, which become ice."""
        maze = self.maze
        ground = ICE if ICE in maze.specials else FLOOR
        for tile in self._tiles():
            if maze[tile] not in WALL + ground and tile not in (maze.start, *maze.goals):
                yield maze.painted({tile: ground})
        if ground == ICE:
            yield maze.painted({tile: FLOOR for tile in self._tiles() if maze[tile] == ICE})


def _reachable_states(rules: Rules) -> list[State]:
    successors, states, seen = rules.successor_function(), [rules.start], {rules.start}
    for state in states:
        for after in successors(state):
            if after not in seen:
                seen.add(after)
                states.append(after)
    return states


def _is_trimmed(maze: Maze) -> bool:
    rows = str(maze).split("\n")
    for lines in (rows, ["".join(column) for column in zip(*rows, strict=True)]):
        is_wall = [set(line) == {WALL} for line in lines]
        if is_wall[:2] != [True, False] or is_wall[-2:] != [False, True]:
            return False
    return True


def _has_corner_gap(maze: Maze) -> bool:
    for row, column in product(range(maze.height - 1), range(maze.width - 1)):
        block = [maze[row + down, column + right] == WALL for down in (0, 1) for right in (0, 1)]
        if block in ([True, False, False, True], [False, True, True, False]):
            return True
    return False


def _is_of_kind(maze: Maze, kind: str) -> bool:
    specials = set(maze.specials)
    if kind == "mixed":
        is_pure = any(_is_of_kind(maze, other) for other in SYMBOLS)
        return not is_pure and bool(specials & {CAT, CRATE, SWITCH})
    needed, allowed = SYMBOLS[kind]
    return needed in specials and specials <= set(needed + allowed)
