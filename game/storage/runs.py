"""Stored runs, finished or in progress. A stored run is a maze and a route."""

import sqlite3
import struct
import time
import zlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import asdict, dataclass
from datetime import date, datetime, timedelta, timezone
from uuid import uuid4
from weakref import WeakKeyDictionary

from game.core.play.run import Origin, Run, Score
from game.core.progress import Report, no_progress
from game.core.rules import Step
from game.core.search.guide import Guide
from game.storage.database import Database, Statement
from game.storage.packing import pack, unpack

UNFINISHED_KEPT = 20
STRETCH = 500  # steps; a route is stored in stretches this long, so that a long run saves quickly
SAVE = """INSERT OR REPLACE INTO runs VALUES (:id, :level, :code, :name, :fog, :moves, :par, :seconds,
    :hinted, :undone, :practice, :finished, :saved_at, :utc_offset, :maze, :edition, :checked, :attempt,
    :begun_on)"""
MARKS = ("hinted", "checked", "undone", "practice")
SAVE_MAZE = "INSERT INTO mazes SELECT ?1, ?2 WHERE NOT EXISTS (SELECT 1 FROM mazes WHERE digest = ?1)"
HAS_FIRST_STRETCH = "SELECT 1 FROM stretches WHERE run = ? AND number = 0"
DELETE_UNFINISHED = "DELETE FROM runs WHERE id = ? AND finished = 0"
PRUNE = """DELETE FROM runs WHERE id IN
    (SELECT id FROM runs WHERE finished = 0 ORDER BY saved_at DESC LIMIT -1 OFFSET ?)"""
PRUNE_MAZES = "DELETE FROM mazes WHERE NOT EXISTS (SELECT 1 FROM runs WHERE maze = digest)"
BEST_FIRST = "AND finished = 1 AND hinted = 0 AND checked = 0 ORDER BY moves - par, seconds"


@dataclass
class Record(Score):
    """What is known of a stored run without replaying it."""

    id: str
    origin: Origin
    moves: int
    par: int
    seconds: float
    attempt: int
    begun_on: date | None
    saved_at: datetime
    hinted: bool
    checked: bool
    undone: bool
    practice: bool


class RunStore:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._ids: WeakKeyDictionary[Run, str] = WeakKeyDictionary()
        # For each run, the last step of every full stretch that has been written.
        self._stored: WeakKeyDictionary[Run, list[Step]] = WeakKeyDictionary()

    def save(self, run: Run) -> bool:
        """Store a run as it stands. What cannot be written is tried again with the next write."""
        if run.practice and run.finished:
            return self.discard(run)
        digest, grid = pack(run.maze)
        row = asdict(run.origin) | {
            "id": self._id(run),
            "moves": run.moves,
            "par": run.par,
            "seconds": run.seconds,
            "attempt": run.attempt,
            "begun_on": run.begun_on and run.begun_on.isoformat(),
            **{mark: getattr(run, mark) for mark in MARKS},
            "finished": run.finished,
            "saved_at": time.time(),
            "utc_offset": time.localtime().tm_gmtoff,
            "maze": digest,
        }
        statements: list[Statement] = [
            (SAVE_MAZE, [digest, grid]),
            (SAVE, row),
            *self._stretches(run),
            (PRUNE, [UNFINISHED_KEPT]),
        ]
        self._database.queue(self._id(run), *statements, *[(PRUNE_MAZES, [])] * run.finished)
        if written := self._database.flush():
            ends = self._stored[run]
            ends += run.steps[(len(ends) + 1) * STRETCH - 1 :: STRETCH]
        return written

    def _stretches(self, run: Run) -> Iterator[Statement]:
        """Write the stretches that changed. A step that was undone and made again is a new Step object."""
        ends = self._stored.setdefault(run, [])
        del ends[len(run.steps) // STRETCH :]
        while ends and ends[-1] is not run.steps[len(ends) * STRETCH - 1]:
            ends.pop()
        if ends and not self._database.read(HAS_FIRST_STRETCH, [self._id(run)]):
            ends.clear()  # it was discarded, or another window took it over
        kept = len(ends)
        yield "DELETE FROM stretches WHERE run = ? AND number >= ?", [self._id(run), kept]
        for number, first in enumerate(range(kept * STRETCH, len(run.steps), STRETCH), kept):
            # A move in lower case is in the same gesture as the one before it.
            steps = zip(
                run.steps[first : first + STRETCH], run.continues[first : first + STRETCH], strict=True
            )
            route = "".join(made.move.lower() if continues else made.move for made, continues in steps)
            times = struct.pack(f"<{len(route)}f", *run.times[first : first + STRETCH])
            yield "INSERT INTO stretches VALUES (?, ?, ?, ?)", [self._id(run), number, route, times]

    def discard(self, run: Run) -> bool:
        """Forget a run that was given up."""
        self._database.queue(self._id(run), (DELETE_UNFINISHED, [self._id(run)]))
        return self._database.flush()

    def _id(self, run: Run) -> str:
        return self._ids.setdefault(run, uuid4().hex)

    def of_level(self, level: str) -> list[Record]:
        return self._records("WHERE finished = 1 AND level = ?", level)

    def stars(self, level: str) -> dict[str, int]:
        """The most stars earned on each day or puzzle, by its name."""
        return {
            record.origin.name: record.stars for record in sorted(self.of_level(level), key=lambda r: r.stars)
        }

    def finished(self) -> list[Record]:
        """Newest first."""
        return self._records("WHERE finished = 1 ORDER BY saved_at DESC, rowid DESC")

    def any_finished(self) -> bool:
        return bool(self._database.read("SELECT 1 FROM runs WHERE finished = 1 LIMIT 1"))

    def unfinished(self) -> list[Record]:
        """Newest first."""
        return self._records("WHERE finished = 0 ORDER BY saved_at DESC, rowid DESC")

    def latest_unfinished(self) -> Record | None:
        """The one to continue. A run without a move does not hide one that has some."""
        unfinished = self.unfinished()
        return next((record for record in unfinished if record.moves), next(iter(unfinished), None))

    def unfinished_of(self, origin: Origin) -> Record | None:
        """The latest run to continue on one day's maze, one puzzle or one code."""
        return next((each for each in self.unfinished() if each.origin == origin and not each.practice), None)

    def editions_played(self, level: str) -> dict[str, int]:
        """The earliest edition in which each day's maze has been played, by the day."""
        sql = "SELECT name, min(edition) FROM runs WHERE level = ? GROUP BY name"
        return {row[0]: row[1] for row in self._database.read(sql, [level])}

    def best(self, origin: Origin) -> Record | None:
        """Of the unaided runs on mazes of this kind: the fewest moves over par, then the quickest."""
        clauses = f"WHERE level = ? AND name = ? AND fog = ? AND edition = ? {BEST_FIRST}"
        return self._first(clauses, origin.level, origin.name, origin.fog, origin.edition)

    def best_on_same_maze(self, run: Run) -> Run | None:
        record = self._first(f"WHERE maze = ? AND fog = ? {BEST_FIRST}", pack(run.maze)[0], run.origin.fog)
        return self.load(record, run.guide) if record else None

    def load(self, record: Record, guide: Guide | None = None) -> Run | None:
        return self.loader(record, guide)(no_progress)

    def loader(self, record: Record, guide: Guide | None = None) -> Callable[[Report], Run | None]:
        """Reads a stored run now, to be replayed on any thread. None if it is gone or makes no sense."""
        rows = self._database.read("SELECT * FROM runs JOIN mazes ON maze = digest WHERE id = ?", [record.id])
        parts = self._database.read("SELECT * FROM stretches WHERE run = ? ORDER BY number", [record.id])

        def replay(report: Report) -> Run | None:
            with suppress(ValueError, TypeError, IndexError, zlib.error, struct.error):
                (row,) = rows
                run = Run(record.origin, guide or Guide(unpack(row["grid"]), report), seconds=row["seconds"])
                run.attempt, run.begun_on = row["attempt"], record.begun_on
                vars(run).update({mark: bool(row[mark]) for mark in MARKS})
                route = "".join(part["route"] for part in parts)
                times = struct.unpack(f"<{len(route)}f", b"".join(part["times"] for part in parts))
                run.replay(route.upper(), times, [move.islower() for move in route])
                return run if run.moves == row["moves"] else None
            return None

        return replay

    def resume(self, record: Record, run: Run | None) -> Run | None:
        """Take over a run that was loaded. It gets a new id, so that two windows never write to one row."""
        if run is None or run.finished:
            self._database.write((DELETE_UNFINISHED, [record.id]))
            return None
        self._database.queue(record.id, (DELETE_UNFINISHED, [record.id]))
        self.save(run)
        return run

    def _records(self, clauses: str, *parameters: object) -> list[Record]:
        return [_record(row) for row in self._database.read(f"SELECT * FROM runs {clauses}", parameters)]

    def _first(self, clauses: str, *parameters: object) -> Record | None:
        return next(iter(self._records(f"{clauses} LIMIT 1", *parameters)), None)


def _record(row: sqlite3.Row) -> Record:
    return Record(
        row["id"],
        Origin(row["level"], row["code"], row["name"], bool(row["fog"]), row["edition"]),
        row["moves"],
        row["par"],
        row["seconds"],
        row["attempt"],
        date.fromisoformat(row["begun_on"]) if row["begun_on"] else None,
        datetime.fromtimestamp(row["saved_at"], timezone(timedelta(seconds=row["utc_offset"]))),
        *(bool(row[mark]) for mark in MARKS),
    )
