"""A run: one attempt at a maze, with where the maze came from, its score, and its undo and redo."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property

from game.core import codes
from game.core.codes import has_grid_code
from game.core.generate.edition1.generators import Plan
from game.core.generate.recipe import CUSTOM, LEVELS, MazeKind, Puzzle, Recipe, daily_recipe
from game.core.maze import Tile
from game.core.messages import MeiroError, Progress, no_progress
from game.core.rules import State, Step
from game.core.search.grid_search import UNREACHED
from game.core.search.guide import Guide

TWO_STARS_PERCENT = 15
# What `Origin.level` can be besides a recipe's level. PUZZLE is one of the campaign.
DAILY, CLIMB, RACE, PUZZLE, FILE = "daily", "climb", "race", "puzzle", "file"


class Score:
    """What a run in play and a stored record have in common."""

    moves: int
    par: int  # or, unless it is `proven`, the best known; below 0 if there is none
    proven: bool
    hinted: bool  # the shortest route was shown during the run
    nudged: bool
    undone: bool
    practice: bool  # it sets no record
    attempt: int  # counted from 1 on each maze

    @property
    def over(self) -> int:
        return self.moves - self.par

    @property
    def had_help(self) -> bool:
        return self.hinted or self.nudged

    @property
    def is_unaided(self) -> bool:
        return not (self.had_help or self.practice)

    @property
    def can_be_best(self) -> bool:
        """A later attempt may only be retyping."""
        return self.is_unaided and self.attempt <= 1

    @property
    def stars(self) -> int:
        if self.hinted or self.over * 100 > self.par * TWO_STARS_PERCENT:
            return 1
        return 2 if self.over or self.nudged else 3

    @property
    def is_first_try_par(self) -> bool:
        return self.proven and self.is_unaided and self.over == 0 and self.attempt == 1 and not self.undone


@dataclass(frozen=True)
class Origin:
    """Where a maze came from, and how it is played. Runs compete for a best if only their codes differ."""

    level: str
    code: str | None = None
    name: str = ""  # tells apart what shares a level: the settings, the day, the puzzle or the file
    fog: bool = False
    edition: int = 1

    @property
    def has_best(self) -> bool:
        """Mazes of one level or one size are alike enough to compare. Puzzles are not."""
        return self.level in (*LEVELS, CUSTOM)

    @cached_property
    def kind(self) -> MazeKind | None:
        """What sort of maze the code names, if it has a seed."""
        try:
            named = codes.decode(self.code) if self.code and self.level != FILE else None
        except MeiroError:  # a stored run with a spoilt code still has its maze
            return None
        return named.shown_kind if isinstance(named, Recipe) else None

    @classmethod
    def of(cls, recipe: Recipe) -> "Origin":
        plan = recipe.shown_kind
        name = ""
        if isinstance(plan, Plan):
            name = " ".join(
                [f"{plan.width}x{plan.height}", plan.method, f"{plan.loops:g}", *sorted(plan.tile_kinds)]
            )
        elif isinstance(plan, Puzzle):
            name = f"{plan.kind} {plan.grade}"
        return cls(recipe.level, codes.encode(recipe), name, recipe.fog, recipe.edition)


class Run(Score):
    """The steps come in *gestures*: all that one press or one click walks. Undo takes back a whole one."""

    def __init__(self, origin: Origin, guide: Guide, seconds: float = 0.0, practice: bool = False) -> None:
        self.origin, self.guide, self.seconds, self.practice = origin, guide, seconds, practice
        self.maze, self.rules = guide.maze, guide.rules
        self.update_par()
        self.hinted = self.nudged = self.undone = False
        self.begun_on: date | None = None  # a daily maze counts for the day on which it was begun
        self.attempt = 0  # it gets its number once it is an attempt
        self.moves = 0  # the costs of the steps, added up
        self.steps: list[Step] = []
        self.times: list[float] = []  # the clock at each step
        self.continues: list[bool] = []  # for each step, whether it is in the same gesture as the one before
        self._undone_gestures: list[str] = []

    @classmethod
    def of(cls, recipe: Recipe, report: Progress = no_progress) -> "Run":
        return cls(Origin.of(recipe), Guide(recipe.build(report), report))

    def update_par(self) -> None:
        """After the guide has learnt something."""
        self.par, self.proven = self.guide.par, self.guide.is_proven

    def offer_route(self, route: str) -> None:
        """Without a proof, the best route that anyone has found is the one to beat."""
        if self.guide.scout:
            self.guide.scout.offer(route)
            self.update_par()

    @property
    def has_code(self) -> bool:
        return bool(self.origin.code) or (self.origin.level in (FILE, PUZZLE) and has_grid_code(self.maze))

    @property
    def code(self) -> str | None:
        return self.origin.code or (codes.encode(self.maze) if self.has_code else None)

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
    def has_moved(self) -> bool:
        """Whether a move was ever made, even if it has been undone."""
        return bool(self.steps) or self.undone

    @property
    def is_attempt(self) -> bool:
        """Help counts even with no move, or a restart after it would pass for a first try."""
        return (self.has_moved or self.had_help) and not self.practice

    @property
    def can_redo(self) -> bool:
        return bool(self._undone_gestures)

    @property
    def finished(self) -> bool:
        return self.rules.is_goal(self.state)

    @property
    def stuck(self) -> bool:
        """No goal can be reached from here."""
        return self.guide.moves_left(self.state) == UNREACHED

    @property
    def caught(self) -> bool:
        return self.rules.is_caught(self.state)

    def move(self, move: str) -> Step | None:
        """Make one move, unless it is a bump or the run is over."""
        return next(iter(self.walk(move)), None)

    def walk(self, route: str) -> list[Step]:
        """Make some moves as one gesture, as far as they can be made."""
        first = len(self.steps)
        for move in route:
            if self.finished or not (made := self.rules.step(self.state, move)):
                break
            self.continues.append(len(self.steps) > first)
            self.steps.append(made)
            self.times.append(self.seconds)
            self.moves += made.cost
            self._undone_gestures = []
        return self.steps[first:]

    def undo(self) -> list[Step]:
        """Take the last gesture off the count. The run is marked."""
        first = len(self.steps) - 1
        while first > 0 and self.continues[first]:
            first -= 1
        return self.undo_to(max(0, first))

    def undo_to(self, steps: int) -> list[Step]:
        """Take back all but the first so many steps. One redo walks them again."""
        taken = [] if self.finished else self.steps[steps:]
        if taken:
            del self.steps[steps:], self.times[steps:], self.continues[steps:]
            self.moves -= sum(made.cost for made in taken)
            self.undone = True
            self._undone_gestures.append("".join(made.move for made in taken))
        return taken

    def redo(self) -> list[Step]:
        *earlier, latest = self._undone_gestures or [""]
        steps = self.walk(latest)
        self._undone_gestures = earlier
        return steps

    def replay(self, route: str, times: Sequence[float] = (), continues: Sequence[bool] = ()) -> "Run":
        """Give a new run the steps of a route. A move that can't be made raises an error that names it."""
        self.steps = list(self.rules.follow(route))
        self.times = list(times) or [0.0] * len(route)
        self.continues = list(continues) or [False] * len(route)
        self.moves = sum(made.cost for made in self.steps)
        return self

    def again(self) -> "Run":
        """A new run on the same maze. A restart keeps the clock running, and practice stays practice."""
        run = Run(self.origin, self.guide, practice=self.practice)
        if not self.finished:
            run.seconds, run.begun_on = self.seconds, self.begun_on
        return run

    def taken_over(self, steps: int) -> "Run":
        """Practice that starts after the first so many steps of this run."""
        times = self.times[:steps]
        practice = Run(self.origin, self.guide, max(times, default=0), practice=True)
        return practice.replay(self.route[:steps], times, self.continues[:steps])

    def nearest_shortest(self) -> list[Step]:
        """Of the shortest routes, one that keeps to this run's way wherever it can."""
        return list(self.guide.route_from(self.rules.start, like=set(self.steps)))


def daily_origin(day: date, edition: int | None = None) -> Origin:
    return replace(Origin.of(daily_recipe(day, edition)), level=DAILY, name=day.isoformat())


def daily_run(day: date, edition: int | None = None, report: Progress = no_progress) -> Run:
    return Run(daily_origin(day, edition), Guide(daily_recipe(day, edition).build(report)))
