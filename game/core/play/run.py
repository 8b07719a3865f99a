"""A run: one attempt at a maze."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from game.core import codes
from game.core.codes.grid_code import has_grid_code
from game.core.generate.generators import Plan
from game.core.generate.recipe import Recipe
from game.core.maze import Maze, Tile
from game.core.progress import Report, no_progress
from game.core.rules import Rules, State, Step
from game.core.search.grid_search import UNREACHED
from game.core.search.guide import Guide

TWO_STARS_PERCENT = 15
DAILY, PUZZLE, FILE = "daily", "puzzle", "file"  # what `Origin.level` can be besides a recipe's level


def stars(moves: int, par: int, hinted: bool) -> int:
    if hinted or moves * 100 > par * (100 + TWO_STARS_PERCENT):
        return 1
    return 3 if moves == par else 2


@dataclass(frozen=True)
class Origin:
    """Where a maze came from, and how it is played."""

    level: str
    code: str | None = None
    name: str = ""  # tells apart what shares a level: the settings, the day, the puzzle or the file
    fog: bool = False

    @classmethod
    def of(cls, recipe: Recipe, fog: bool = False) -> "Origin":
        plan = recipe.kind
        name = ""
        if isinstance(plan, Plan):
            name = " ".join(
                [f"{plan.width}x{plan.height}", plan.method, f"{plan.loops:g}", *sorted(plan.tile_kinds)]
            )
        return cls(recipe.level, codes.encode(recipe), name, fog)


@dataclass(eq=False)
class Run:
    origin: Origin
    guide: Guide
    seconds: float = 0.0
    hinted: bool = False
    undone: bool = False
    practice: bool = False  # sets no record
    steps: list[Step] = field(default_factory=list, init=False)
    times: list[float] = field(default_factory=list, init=False)  # the clock at each step
    moves: int = field(default=0, init=False)  # the costs of the steps, added up

    @classmethod
    def of(cls, recipe: Recipe, fog: bool = False, report: Report = no_progress) -> "Run":
        return cls(Origin.of(recipe, fog), Guide(recipe.build(report), report))

    @property
    def maze(self) -> Maze:
        return self.guide.maze

    @property
    def rules(self) -> Rules:
        return self.guide.rules

    @property
    def has_code(self) -> bool:
        return bool(self.origin.code) or (self.origin.level == FILE and has_grid_code(self.maze))

    @property
    def code(self) -> str | None:
        return self.origin.code or (codes.encode(self.maze) if self.has_code else None)

    @property
    def par(self) -> int:
        return self.guide.par

    @property
    def route(self) -> str:
        return "".join(made.move for made in self.steps)

    @property
    def state(self) -> State:
        return self.steps[-1].state if self.steps else self.rules.start

    @property
    def tile(self) -> Tile:
        return self.rules.tile_of(self.state)

    @property
    def begun(self) -> bool:
        return bool(self.steps) or self.hinted or self.undone

    @property
    def finished(self) -> bool:
        return self.rules.is_goal(self.state)

    @property
    def stuck(self) -> bool:
        """No goal can be reached from here."""
        return self.guide.moves_left(self.state) == UNREACHED

    @property
    def stars(self) -> int:
        return stars(self.moves, self.par, self.hinted)

    def move(self, move: str) -> Step | None:
        """Make a move, unless it is a bump or the run is over."""
        made = None if self.finished else self.rules.step(self.state, move)
        if made:
            self.steps.append(made)
            self.times.append(self.seconds)
            self.moves += made.cost
        return made

    def replay(self, route: str, times: Sequence[float] = ()) -> "Run":
        """Give a new run the steps of a route. A move that can't be made raises an error that names it."""
        self.steps = list(self.rules.follow(route))
        self.times = list(times) or [0.0] * len(self.steps)
        self.moves = sum(made.cost for made in self.steps)
        return self

    def undo(self) -> Step | None:
        """Take the last move off the count. The run is marked."""
        if not self.steps or self.finished:
            return None
        self.undone = True
        self.times.pop()
        self.moves -= self.steps[-1].cost
        return self.steps.pop()

    def again(self) -> "Run":
        """A fresh run on the same maze. Starting again part way through keeps the hinted mark."""
        return Run(self.origin, self.guide, hinted=self.hinted and not self.finished)

    def taken_over(self, steps: int) -> "Run":
        """Practice that starts after the first so many steps of this run."""
        times = self.times[:steps]
        practice = Run(self.origin, self.guide, max(times, default=0), practice=True)
        return practice.replay(self.route[:steps], times)

    def nearest_shortest(self) -> list[Step]:
        """Of the shortest routes, one that keeps to this run's way wherever it can."""
        made = set(self.steps)
        return list(self.guide.route_from(self.rules.start, like=made))
