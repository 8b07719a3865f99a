"""The climb: a ladder of mazes on which par moves a player up and anything else moves them down."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum
from typing import NamedTuple

from game.core.generate.recipe import MazeKind, Puzzle, Recipe
from game.core.run import CLIMB, Origin, Run
from game.i18n.phrases import kind_name, title
from game.storage.database import Database
from game.storage.runs import pack_maze

STREAK = 3  # from this many pars in a row, each is worth two rungs

# The rungs that bring in a tile, and which a streak never jumps the first time. A player's standing is found
# by replaying their outcomes, so a change to these numbers, to STREAK or to TOP would move every player.
FIRST_MEETINGS = {
    1: "keys",
    2: "one-ways",
    3: "chaser",
    5: "ice",
    7: "crates",
    9: "portals",
    11: "switches",
    13: "mud",
}


def _kind(name: str) -> MazeKind:
    """The name is a level, or a kind of puzzle and its grade."""
    if " " not in name:
        return name
    kind, grade = name.split()
    return Puzzle(kind, int(grade))


def _rung(*names: str) -> tuple[MazeKind, ...]:
    return tuple(map(_kind, names))


# What each rung may deal, from the bottom. A new tile has a rung to itself, at grade 1.
LADDER = (
    _rung("keys 1"),
    _rung("one-ways 1"),
    _rung("chaser 1"),
    _rung("easy"),
    _rung("ice 1"),
    _rung("chaser 1", "ice 1"),
    _rung("crates 1"),
    _rung("crates 1", "ice 2"),
    _rung("portals 1"),
    _rung("chaser 2", "ice 2"),
    _rung("switches 1"),
    _rung("crates 2", "switches 2"),
    _rung("mud 1"),
    _rung("mixed 1"),
    _rung("chaser 2", "crates 2", "normal"),
    _rung("mixed 2", "switches 2"),
    _rung("mixed 2", "ice 3"),
    # Ice and switches alone are easier than their grades suggest, so from here on they come only mixed.
    _rung("chaser 3", "mixed 2"),
    _rung("chaser 3", "crates 3"),
    _rung("crates 3", "chaser 3", "hard"),
    _rung("mixed 3", "crates 3"),
    _rung("mixed 3", "chaser 4"),
    _rung("mixed 3", "crates 4"),
    _rung("chaser 4", "crates 4"),
    _rung("crates 4", "chaser 4", "expert"),
    _rung("mixed 4", "crates 4"),
    _rung("mixed 4", "chaser 5"),
    _rung("mixed 4", "crates 5"),
    _rung("chaser 5", "crates 5"),
    _rung("mixed 5", "chaser 5"),
    _rung("mixed 5", "crates 5"),
    _rung("mixed 5", "chaser 5", "crates 5"),
)
TOP = len(LADDER)


class Outcome(Enum):
    """The values are stored, and listed in `storage/schema.py`, so they never change."""

    PAR = "par"
    PAR_AFTER_RESTART = "restart"
    MISS = "miss"
    HELP = "help"
    SKIP = "skip"

    @property
    def is_par(self) -> bool:
        return self in (Outcome.PAR, Outcome.PAR_AFTER_RESTART)


@dataclass(frozen=True)
class Standing:
    rung: int = 1
    best: int = 1
    streak: int = 0

    def after(self, outcome: Outcome) -> "Standing":
        if outcome is Outcome.PAR_AFTER_RESTART:  # it earns its rung, but ends the streak
            rung = min(self.rung + 1, TOP)
            return Standing(rung, max(self.best, rung))
        if outcome is not Outcome.PAR:
            return Standing(max(1, self.rung - 1), self.best)
        rung = self.rung + 1
        # A streak never jumps over the rung that brings in a tile which the player has yet to meet.
        if self.streak + 1 >= STREAK and not (rung > self.best and rung in FIRST_MEETINGS):
            rung += 1
        return Standing(min(rung, TOP), max(self.best, min(rung, TOP)), self.streak + 1)


def standings(outcomes: Sequence[Outcome]) -> list[Standing]:
    """Where a player stood at first, and after each maze."""
    found = [Standing()]
    for outcome in outcomes:
        found.append(found[-1].after(outcome))
    return found


def next_kind(rung: int, dealt: Sequence[MazeKind]) -> MazeKind:
    """The kinds of a rung take turns."""
    return min(LADDER[rung - 1], key=dealt.count)


def climb_origin(rung: int, recipe: Recipe) -> Origin:
    return replace(Origin.of(recipe), level=CLIMB, name=str(rung))


def run_title(origin: Origin, is_at_stake: bool) -> str:
    """For an unfinished run. A maze of the climb that help or a skip has settled is no longer a rung."""
    if origin.level == CLIMB and origin.kind and not is_at_stake:
        return kind_name(origin.kind)
    return title(origin)


def outcome_of(run: Run) -> Outcome | None:
    """Help settles a maze at once, without waiting for the run to end."""
    if run.had_help:
        return Outcome.HELP
    if not run.finished or run.practice:
        return None
    if run.over:
        return Outcome.MISS
    return Outcome.PAR if run.attempt <= 1 else Outcome.PAR_AFTER_RESTART


# The mazes of the climb. One is stored as soon as it is dealt, so closing the game is no way out of it.


# After a merge, two mazes may have one number. Only the very last row can be at stake.
IN_ORDER = "ORDER BY number, outcome IS NULL, maze"
LAST = (
    "SELECT number, rung, code, maze, outcome FROM climbs ORDER BY number DESC, outcome IS NULL DESC LIMIT 1"
)
# Another window may have been first.
DEAL = """INSERT OR REPLACE INTO main.climbs SELECT ?1, ?2, ?3, ?4, NULL
    WHERE NOT EXISTS (SELECT 1 FROM climbs WHERE number >= ?1)"""
# If the file was out of reach, it may have refused the deal on its return. The outcome still counts.
SETTLE = """INSERT INTO main.climbs VALUES (?, ?, ?, ?, ?)
    ON CONFLICT (number, maze) DO UPDATE SET outcome = coalesce(outcome, excluded.outcome)"""


class Deal(NamedTuple):
    number: int
    rung: int
    code: str
    digest: str


class ClimbStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    def outcomes(self) -> list[Outcome]:
        """Oldest first."""
        rows = self._database.read(f"SELECT outcome FROM climbs {IN_ORDER}")
        return [Outcome(outcome) for (outcome,) in rows if outcome]

    def standing(self) -> Standing:
        return standings(self.outcomes())[-1]

    def kinds_dealt(self) -> list[MazeKind]:
        rows = self._database.read("SELECT code FROM climbs WHERE typeof(code) = 'text'")
        return [kind for (code,) in rows if (kind := Origin(CLIMB, code).kind)]

    def open_deal(self) -> Deal | None:
        """The maze that was dealt and is not yet settled."""
        for number, rung, code, digest, outcome in self._database.recall(LAST):
            if outcome is None:
                return Deal(number, rung, code, digest)
        return None

    def is_at_stake(self, run: Run) -> bool:
        """It goes by the maze, so that playing it by its code counts too."""
        deal = self.open_deal()
        return deal is not None and deal.digest == pack_maze(run.maze)[0]

    def deal(self, run: Run) -> None:
        if not self.open_deal():
            number = 1 + max((last[0] for last in self._database.recall(LAST)), default=0)
            self._database.write(
                DEAL, [number, int(run.origin.name), run.origin.code, pack_maze(run.maze)[0]]
            )
            self._database.expect(None, LAST)

    def settle(self, run: Run, outcome: Outcome | None = None) -> Outcome | None:
        """Record how a run went, if its maze is at stake and that is known by now. Says what was recorded."""
        outcome, deal = outcome or outcome_of(run), self.open_deal()
        if not (outcome and deal and deal.digest == pack_maze(run.maze)[0]):
            return None
        settled = [*deal, outcome.value]
        self._database.write(SETTLE, settled)
        self._database.expect([settled], LAST)
        return outcome
