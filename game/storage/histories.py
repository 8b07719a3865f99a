"""What has happened on each maze: how often it was tried, and what help was given."""

from dataclasses import astuple, dataclass

from game.core.maze import Maze
from game.core.play.run import Run
from game.storage.database import Database
from game.storage.packing import pack
from game.storage.rows import MOST

COLUMNS = {"attempts": MOST, "route_shown": 1, "par_checked": 1, "solved_unaided": 1}  # and the most of each
LOAD = f"SELECT {', '.join(COLUMNS)} FROM histories WHERE maze = ?"
# Taking the greater value keeps what another window has stored meanwhile, and a spoilt one gives way.
SAVE = "INSERT INTO histories VALUES (?, ?, ?, ?, ?) ON CONFLICT (maze) DO UPDATE SET " + ", ".join(
    f"{column} = max(excluded.{column},"
    f" CASE WHEN {column} BETWEEN 0 AND {most} THEN CAST({column} AS INTEGER) ELSE 0 END)"
    for column, most in COLUMNS.items()
)


@dataclass(frozen=True)
class History:
    attempts: int = 0  # runs in which a move was made
    route_shown: bool = False
    par_checked: bool = False
    solved_unaided: bool = False  # after that, seeing the route spoils nothing

    @property
    def is_secret(self) -> bool:
        """Whether showing the route now would cost the player anything."""
        return not (self.route_shown or self.solved_unaided)

    def merged(self, other: "History") -> "History":
        return History(*map(max, astuple(self), astuple(other)))


class HistoryStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    def of(self, maze: Maze) -> History:
        for attempts, *marks in self._database.read(LOAD, [pack(maze)[0]]):
            return History(attempts, *map(bool, marks))
        return History()

    def route_was_shown(self, maze: Maze) -> None:
        self._add(maze, History(route_shown=True))

    def par_was_checked(self, maze: Maze) -> None:
        self._add(maze, History(par_checked=True))

    def apply_to(self, run: Run) -> None:
        """Mark a run with the help that its maze has had, and number it once a move has been made."""
        history = self.of(run.maze)
        if not history.solved_unaided:
            run.hinted |= history.route_shown
            run.checked |= history.par_checked
        if run.has_moved and not (run.attempt or run.practice):
            run.attempt = history.attempts + 1
            self._add(run.maze, History(attempts=run.attempt))
        if run.finished and run.is_unaided and run.over == 0:
            self._add(run.maze, History(solved_unaided=True))

    def _add(self, maze: Maze, news: History) -> None:
        digest, known = pack(maze)[0], self.of(maze)
        if (history := known.merged(news)) != known:
            self._database.write(digest, (SAVE, [digest, *astuple(history)]))
