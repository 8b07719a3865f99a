"""The mazes of the climb. One is stored as soon as it is dealt, so closing the game is no way out of it."""

from typing import NamedTuple

from game.core.play.climb import Outcome, Standing, outcome_of, standings
from game.core.play.run import Run
from game.storage.database import Database
from game.storage.packing import pack

DEAL = """INSERT INTO climbs (rung, code, maze) SELECT ?1, ?2, ?3
    WHERE NOT EXISTS (SELECT 1 FROM climbs WHERE code = ?2 AND maze = ?3)"""
SETTLE = "UPDATE climbs SET outcome = ? WHERE maze = ? AND outcome IS NULL"


class Deal(NamedTuple):
    rung: int
    code: str
    digest: str


class ClimbStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    def outcomes(self) -> list[Outcome]:
        """Oldest first."""
        rows = self._database.read("SELECT outcome FROM climbs ORDER BY number")
        return [Outcome(outcome) for (outcome,) in rows if outcome]

    def standing(self) -> Standing:
        return standings(self.outcomes())[-1]

    def open_deal(self) -> Deal | None:
        """The maze that was dealt and is not yet settled."""
        rows = self._database.read("SELECT rung, code, maze FROM climbs WHERE outcome IS NULL")
        return Deal(*rows[0]) if rows else None

    def is_at_stake(self, run: Run) -> bool:
        """It goes by the maze, so that playing it by its code counts too."""
        deal = self.open_deal()
        return deal is not None and deal.digest == pack(run.maze)[0]

    def deal(self, run: Run) -> None:
        digest = pack(run.maze)[0]
        if not self.open_deal():
            self._database.write(("deal", digest), (DEAL, [int(run.origin.name), run.origin.code, digest]))

    def settle(self, run: Run, outcome: Outcome | None = None) -> Outcome | None:
        """Record how a run went, if its maze is at stake and that is known by now. Says what was recorded."""
        outcome, digest = outcome or outcome_of(run), pack(run.maze)[0]
        if not (outcome and self.is_at_stake(run)):
            return None
        self._database.write(("settle", digest), (SETTLE, [outcome.value, digest]))
        return outcome
