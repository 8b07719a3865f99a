"""Stored runs, finished or in progress. A stored run is a maze and a route."""

import sqlite3
import time
import zlib
from dataclasses import asdict, dataclass
from datetime import datetime
from functools import lru_cache
from uuid import uuid4
from weakref import WeakKeyDictionary

from game.core.guide import Guide
from game.core.maze import Maze
from game.core.rules import follow
from game.core.run import Origin, Run, stars
from game.storage.database import Database, Statement

UNFINISHED_KEPT = 20
SUMMARY = "SELECT id, level, code, name, fog, moves, par, seconds, hinted, undone, saved_at FROM runs"
SAVE = """INSERT OR REPLACE INTO runs VALUES (:id, :level, :code, :name, :fog, :moves, :par, :seconds,
    :hinted, :undone, :finished, :saved_at, :route, :maze)"""
DELETE_UNFINISHED = "DELETE FROM runs WHERE id = ? AND finished = 0"
PRUNE = """DELETE FROM runs WHERE id IN
    (SELECT id FROM runs WHERE finished = 0 ORDER BY saved_at DESC LIMIT -1 OFFSET ?)"""


@dataclass(frozen=True)
class Record:
    """What is known of a stored run without replaying it."""

    id: str
    origin: Origin
    moves: int
    par: int
    seconds: float
    hinted: bool
    undone: bool
    saved_at: datetime

    @property
    def over(self) -> int:
        return self.moves - self.par

    @property
    def stars(self) -> int:
        return stars(self.moves, self.par, self.hinted)


class RunStore:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._ids: WeakKeyDictionary[Run, str] = WeakKeyDictionary()
        self._unwritten: dict[str, Statement] = {}

    def save(self, run: Run) -> bool:
        """Store a run as it stands. What cannot be written is tried again with the next write."""
        row = asdict(run.origin) | {
            "id": self._id(run),
            "moves": run.moves,
            "par": run.par,
            "seconds": run.seconds,
            "hinted": run.hinted,
            "undone": run.undone,
            "finished": run.finished,
            "saved_at": time.time(),
            "route": run.route,
            "maze": _pack(run.maze),
        }
        self._unwritten[self._id(run)] = (SAVE, row)
        return self.flush()

    def discard(self, run: Run) -> None:
        """Forget a run that was given up."""
        self._unwritten[self._id(run)] = (DELETE_UNFINISHED, [self._id(run)])
        self.flush()

    def flush(self) -> bool:
        if self._unwritten and self._database.write(*self._unwritten.values(), (PRUNE, [UNFINISHED_KEPT])):
            self._unwritten.clear()
        return not self._unwritten

    def _id(self, run: Run) -> str:
        return self._ids.setdefault(run, uuid4().hex)

    def finished(self) -> list[Record]:
        """Newest first."""
        return self._records("WHERE finished = 1 ORDER BY saved_at DESC, rowid DESC")

    def any_finished(self) -> bool:
        return bool(self._database.read("SELECT 1 FROM runs WHERE finished = 1 LIMIT 1"))

    def latest_unfinished(self) -> Record | None:
        return self._first("WHERE finished = 0 ORDER BY saved_at DESC, rowid DESC")

    def best(self, origin: Origin) -> Record | None:
        """Of the unhinted runs on mazes of this kind: the fewest moves over par, then the quickest."""
        return self._first(
            "WHERE finished = 1 AND hinted = 0 AND level = ? AND name = ? AND fog = ?"
            " ORDER BY moves - par, seconds",
            origin.level,
            origin.name,
            origin.fog,
        )

    def load(self, record: Record) -> Run | None:
        """Replay a stored run. None if it is gone or no longer makes sense."""
        for row in self._database.read("SELECT * FROM runs WHERE id = ?", [record.id]):
            try:
                maze, stored = _unpack(row["maze"]), _record(row)
                steps = list(follow(maze, row["route"]))
                return Run(stored.origin, Guide(maze), steps, stored.seconds, stored.hinted, stored.undone)
            except (ValueError, TypeError, IndexError, zlib.error):
                return None
        return None

    def resume(self, record: Record) -> Run | None:
        """Take over a run in progress. It gets a new id, so that two windows never write to one row."""
        run = self.load(record)
        if run is None or run.finished:
            self._database.write((DELETE_UNFINISHED, [record.id]))
            return None
        self._unwritten[record.id] = (DELETE_UNFINISHED, [record.id])
        self.save(run)
        return run

    def _records(self, clauses: str, *parameters: object) -> list[Record]:
        return [_record(row) for row in self._database.read(f"{SUMMARY} {clauses}", parameters)]

    def _first(self, clauses: str, *parameters: object) -> Record | None:
        return next(iter(self._records(f"{clauses} LIMIT 1", *parameters)), None)


def _record(row: sqlite3.Row) -> Record:
    return Record(
        row["id"],
        Origin(row["level"], row["code"], row["name"], bool(row["fog"])),
        row["moves"],
        row["par"],
        row["seconds"],
        bool(row["hinted"]),
        bool(row["undone"]),
        datetime.fromtimestamp(row["saved_at"]).astimezone(),
    )


@lru_cache(maxsize=1)
def _pack(maze: Maze) -> bytes:
    return zlib.compress(str(maze).encode(), level=1)


def _unpack(packed: bytes) -> Maze:
    return Maze.from_rows(zlib.decompress(packed).decode().split("\n"))
