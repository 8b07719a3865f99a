"""Placing special tiles in a second-edition custom maze, so that each kind changes the best route.

One kind after another, a change is proposed and then checked by searching. It is kept only if the maze can
still be solved, and every kind so far matters: the best routes would be different with that kind as floor.
Effort is counted in states searched, not in seconds, so that a seed gives the same maze on every machine.
"""

from game.core.generate.dice import Dice
from game.core.generate.edition2.best_routes import BestRoutes
from game.core.generate.edition2.decoys import with_barriers, with_patches
from game.core.generate.edition2.kinds import ALL_SYMBOLS, SYMBOLS, without
from game.core.generate.edition2.proposals import PROPOSALS
from game.core.maze import Maze
from game.core.progress import Report, Stage

TRIES, SPARE_TRIES, FRESH_STARTS = 100, 8, 16
TILES_PER_PLACE, MAX_PLACES = 150, 3  # for one kind; there are three keys
# After so many states, it stops adding second and third places, then stops starting afresh, then gives up.
SPARE_EFFORT, FRESH_START_EFFORT, MAX_EFFORT = 300_000, 1_000_000, 2_000_000
EFFORT_PER_TILE = 150  # on one kind, after which a fresh start is the better bet
# A cat that takes longer than this to outwit would be a slog, or can't be passed at all.
MAX_STATES_WITH_CAT = 1500
ESTIMATE_EFFORT = 5  # for each open tile, when a search with a cat first solves the maze without it


def place_tiles_that_matter(maze: Maze, dice: Dice, kinds: frozenset[str], report: Report) -> Maze:
    """Where there is no room for every kind to matter, give the attempt in which most of them do."""
    attempts = list[_Attempt]()
    while len(attempts) < FRESH_STARTS and sum(each.effort for each in attempts) < FRESH_START_EFFORT:
        attempts.append(attempt := _Attempt(maze, dice, kinds, report))
        attempt.place_all_but_cat()
        if attempt.lacks() == {"chaser"}:
            attempt.place("chaser")
        if not attempt.lacks():
            return attempt.best.maze
    attempt = min(attempts, key=lambda each: len(each.lacks()))
    if "chaser" in attempt.lacks():
        attempt.place("chaser")
    return attempt.best.maze


class _Attempt:
    def __init__(self, maze: Maze, dice: Dice, kinds: frozenset[str], report: Report) -> None:
        self.dice, self.kinds, self.report = dice, kinds, report
        self.effort = 0
        self.mattering: list[str] = []
        self.best = self._search(with_patches(maze, dice, kinds))
        self.rivals: list[BestRoutes] = []  # the best routes without each kind that matters, and without all

    def lacks(self) -> frozenset[str]:
        return self.kinds.difference(self.mattering)

    def place_all_but_cat(self) -> None:
        """Doors and gates steer the cat, so even the decoys must be there before it is."""
        places = min(MAX_PLACES, self.best.maze.open_tiles // (TILES_PER_PLACE * len(self.kinds)))
        for kind in PROPOSALS:
            if kind not in self.kinds or kind == "chaser":
                continue
            is_placed = self.place(kind)
            if is_placed and kind != "switches":
                for _ in range(places - 1):
                    self.place(kind, SPARE_TRIES, SPARE_EFFORT // len(self.kinds))
        # These barriers leave the best routes as they are, so there is no need to search again.
        self.best.maze = with_barriers(self.best.maze, self.dice, self.kinds, [self.best, *self.rivals])

    def place(self, kind: str, tries: int = TRIES, max_effort: int = MAX_EFFORT) -> bool:
        max_effort = min(max_effort, self.effort + EFFORT_PER_TILE * self.best.maze.open_tiles)
        for _ in range(tries):
            if self.effort > max_effort:
                break
            self.report(Stage.SEARCHING, 1)
            changes = PROPOSALS[kind](self.best, self.dice)
            if changes and self._keep_if_better(self.best.maze.painted(changes), kind):
                return True
        return False

    def _keep_if_better(self, maze: Maze, kind: str) -> bool:
        best = self._search(maze, MAX_STATES_WITH_CAT if kind == "chaser" else None)
        if best.par < 0:
            return False
        mattering, rivals = list(dict.fromkeys([kind, *self.mattering])), []
        if kind in self.mattering and not best.differ_from(self.best):
            return False
        removals = [SYMBOLS[each] for each in mattering]
        if len(self.kinds) > 1:
            removals.append(ALL_SYMBOLS)
        for symbols in removals:
            other = without(maze, symbols)
            rivals.append(self.best if other == self.best.maze else self._search(other))
            if not best.differ_from(rivals[-1]):
                return False
            if symbols == SYMBOLS["portals"] and not _is_fair_saving(best, rivals[-1]):
                return False
        self.best, self.mattering, self.rivals = best, mattering, rivals
        return True

    def _search(self, maze: Maze, max_states: int | None = None) -> BestRoutes:
        best = BestRoutes(maze, self.report, max_states)
        self.effort += best.states_searched
        if best.rules.has_cat:
            self.effort += ESTIMATE_EFFORT * maze.open_tiles
        return best


def _is_fair_saving(best: BestRoutes, on_foot: BestRoutes) -> bool:
    """Whether the portals shorten the route, but leave most of it to be walked."""
    return on_foot.par * 3 // 5 <= best.par < on_foot.par
