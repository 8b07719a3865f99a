"""What has happened on each maze: how often it was tried, and what help was given on which day."""

from dataclasses import astuple, dataclass
from datetime import date

from game.core.maze import Maze
from game.core.run import Run
from game.storage.database import Database
from game.storage.runs import pack_maze
from game.storage.schema import HISTORY_LIMITS, KEEP_GREATEST_HISTORY

LOAD = f"SELECT {', '.join(HISTORY_LIMITS)} FROM histories WHERE maze = ?"
SAVE = f"INSERT INTO main.histories VALUES (?, ?, ?, ?, ?, ?) {KEEP_GREATEST_HISTORY}"


def _today() -> int:
    return date.today().toordinal()


@dataclass(frozen=True)
class History:
    """A day is the ordinal of a local date, or 0 for never. Help is forgotten on any later day."""

    attempts: int = 0  # runs in which a move was made
    hinted_on: int = 0
    nudged_on: int = 0
    solved_unaided: bool = False  # after that, help limits only the run in which it is taken
    par_made_on: int = 0

    @property
    def is_hinted(self) -> bool:
        return self.hinted_on >= _today() and not self.solved_unaided

    @property
    def is_nudged(self) -> bool:
        return self.nudged_on >= _today() and not self.solved_unaided

    @property
    def route_is_known(self) -> bool:
        """A route that the player has just walked is no hint."""
        return self.solved_unaided or self.par_made_on >= _today()

    @property
    def is_secret(self) -> bool:
        """Whether showing the route now would cost the player anything."""
        return not (self.is_hinted or self.route_is_known)

    def merged(self, other: "History") -> "History":
        return History(*map(max, astuple(self), astuple(other)))


class HistoryStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    def of(self, maze: Maze) -> History:
        rows = self._database.recall(LOAD, pack_maze(maze)[0])
        return History(*rows[0]) if rows else History()

    def route_was_shown(self, maze: Maze) -> None:
        if not self.of(maze).route_is_known:
            self._add(maze, History(hinted_on=_today()))

    def nudge_was_given(self, maze: Maze) -> None:
        self._add(maze, History(nudged_on=_today()))

    def apply_to(self, run: Run) -> None:
        """Mark a run with the help that its maze has had today, and number it once a move has been made."""
        history = self.of(run.maze)
        run.hinted |= history.is_hinted
        run.nudged |= history.is_nudged
        if run.has_moved and not (run.attempt or run.practice):
            run.attempt = history.attempts + 1
            self._add(run.maze, History(attempts=run.attempt))
        if run.finished and run.over == 0 and not run.practice:
            self._add(run.maze, History(solved_unaided=run.is_unaided, par_made_on=_today()))

    def _add(self, maze: Maze, news: History) -> None:
        digest, known = pack_maze(maze)[0], self.of(maze)
        if (history := known.merged(news)) != known:
            self._database.write(SAVE, [digest, *astuple(history)])
            self._database.expect([astuple(history)], LOAD, digest)
