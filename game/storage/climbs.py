"""The mazes of the climb. One is stored as soon as it is dealt, so closing the game is no way out of it."""

from typing import NamedTuple

from game.core.generate.recipe import MazeKind
from game.core.play.climb import Outcome, Standing, outcome_of, standings
from game.core.play.run import CLIMB, Origin, Run
from game.storage.database import Database
from game.storage.packing import pack

# A maze may be dealt again, and a write may be repeated. So each says how often the maze was settled before.
TIMES_SETTLED = "SELECT count(outcome) FROM climbs WHERE maze = ?1"
ADD = """INSERT INTO climbs (rung, code, maze) SELECT ?3, ?4, ?1
    WHERE (SELECT count(*) FROM climbs WHERE maze = ?1) <= ?2"""
DEAL = f"{ADD} AND NOT EXISTS (SELECT 1 FROM climbs WHERE outcome IS NULL)"  # another window may be first
SETTLE = f"UPDATE climbs SET outcome = ?3 WHERE maze = ?1 AND outcome IS NULL AND ({TIMES_SETTLED}) <= ?2"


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

    def kinds_dealt(self) -> list[MazeKind]:
        rows = self._database.read("SELECT code FROM climbs WHERE typeof(code) = 'text'")
        return [kind for (code,) in rows if (kind := Origin(CLIMB, code).kind)]

    def open_deal(self) -> Deal | None:
        """The maze that was dealt and is not yet settled."""
        rows = self._database.read("SELECT rung, code, maze FROM climbs WHERE outcome IS NULL")
        return Deal(*rows[0]) if rows else None

    def is_at_stake(self, run: Run) -> bool:
        """It goes by the maze, so that playing it by its code counts too."""
        deal = self.open_deal()
        return deal is not None and deal.digest == pack(run.maze)[0]

    def deal(self, run: Run) -> None:
        if not self.open_deal():
            digest = pack(run.maze)[0]
            times = self._times_settled(digest)
            values = [digest, times, int(run.origin.name), run.origin.code]
            self._database.write((DEAL, digest, times), (DEAL, values))

    def settle(self, run: Run, outcome: Outcome | None = None) -> Outcome | None:
        """Record how a run went, if its maze is at stake and that is known by now. Says what was recorded."""
        outcome = outcome or outcome_of(run)
        deal = self.open_deal() if outcome else None
        if not (outcome and deal and deal.digest == pack(run.maze)[0]):
            return None
        times = self._times_settled(deal.digest)
        # If the file was out of reach, it may refuse the deal when it is back. The outcome still counts.
        self._database.write(
            (SETTLE, deal.digest, times),
            (ADD, [deal.digest, times, deal.rung, deal.code]),
            (SETTLE, [deal.digest, times, outcome.value]),
        )
        return outcome

    def _times_settled(self, digest: str) -> int:
        return int(self._database.read(TIMES_SETTLED, [digest])[0][0])
