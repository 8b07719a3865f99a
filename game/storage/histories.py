"""How often each maze was tried. That outlives the runs on it, since one that is given up is deleted."""

from game.core.maze import Maze
from game.core.run import Origin, Run
from game.storage.database import Database
from game.storage.runs import pack_maze

ATTEMPTS = "SELECT attempts FROM histories WHERE maze = ?"
# Another window may have counted further. The view hides a spoilt row, so that gives way.
COUNT = """INSERT OR REPLACE INTO main.histories SELECT ?1, ?2, ?3, ?4, ?5
    WHERE NOT EXISTS (SELECT 1 FROM histories WHERE maze = ?1 AND attempts >= ?2)"""
MARK_SEEN = "INSERT OR IGNORE INTO main.histories VALUES (?, 0, '', 0, 1)"
GIVEN_UP = """SELECT level, fog, edition FROM histories WHERE attempts > 0 AND NOT EXISTS (
    SELECT 1 FROM runs WHERE runs.maze = histories.maze AND attempt = 1
        AND (finished OR attempts = 1 AND NOT hinted AND NOT nudged)
) AND maze NOT IN (SELECT maze FROM runs WHERE NOT proven)"""


class HistoryStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    def attempts_on(self, maze: Maze) -> int:
        rows = self._database.recall(ATTEMPTS, pack_maze(maze)[0])
        return int(rows[0][0]) if rows else 0

    def number(self, run: Run) -> None:
        """Count an attempt. One that goes on after a later attempt knows more, and so is counted again."""
        attempts = self.attempts_on(run.maze)
        if not run.is_attempt or run.attempt >= max(1, attempts):
            return
        run.attempt = attempts + 1
        digest, origin = pack_maze(run.maze)[0], run.origin
        self._database.write(COUNT, [digest, run.attempt, origin.level, origin.fog, origin.edition])
        self._database.expect([(run.attempt,)], ATTEMPTS, digest)

    def mark_seen(self, maze: Maze) -> None:
        self._database.write(MARK_SEEN, [pack_maze(maze)[0]])

    def seen(self) -> set[str]:
        """The digests of the mazes that were tried, or dealt from the library."""
        return {digest for (digest,) in self._database.read("SELECT maze FROM histories")}

    def given_up(self) -> list[Origin]:
        """One for each maze whose first attempt did not reach G, and can no longer do so without help."""
        rows = self._database.read(GIVEN_UP)
        return [Origin(level, fog=bool(fog), edition=edition) for level, fog, edition in rows]
