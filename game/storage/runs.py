"""Stored runs, finished or in progress. A stored run is a maze and a route."""

import math
import sqlite3
import struct
import time
import zlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict, dataclass
from datetime import date, datetime, timedelta, timezone
from functools import lru_cache
from uuid import uuid4
from weakref import WeakKeyDictionary

from game.core.generate.recipe import EDITIONS
from game.core.maze import Maze
from game.core.messages import Progress, no_progress
from game.core.rules import Rules, Step
from game.core.run import DAILY, Origin, Run, Score
from game.core.search.guide import Guide
from game.storage.database import Database, Statement
from game.storage.facts import Fact, FactStore

UNFINISHED_KEPT = 20  # of each sort, so that a run is only ever pushed out by its like
MIN_MOVES_KEPT = 10  # a run with fewer moves has had little work put into it
STRETCH = 500  # steps; a route is stored in stretches this long, so that a long run saves quickly
SAVE = """INSERT OR REPLACE INTO runs VALUES (:id, :level, :code, :name, :fog, :moves, :par, :seconds,
    :hinted, :undone, :practice, :finished, :saved_at, :utc_offset, :maze, :edition, :nudged, :attempt,
    :begun_on)"""
MARKS = ("hinted", "nudged", "undone", "practice")
SAVE_MAZE = "INSERT INTO mazes SELECT ?1, ?2 WHERE NOT EXISTS (SELECT 1 FROM mazes WHERE digest = ?1)"
MEND_MAZE = "UPDATE mazes SET grid = ?2 WHERE digest = ?1 AND grid IS NOT ?2"
NEWEST_FIRST = "ORDER BY rowid DESC"  # every save gives its row the highest rowid, whatever the clock says
HAS_FIRST_STRETCH = "SELECT 1 FROM stretches WHERE run = ? AND number = 0"
DELETE_UNFINISHED = "DELETE FROM runs WHERE id = ? AND finished = 0"
UNREADABLE = ValueError, zlib.error  # a move that can't be made raises a ValueError too
BEST_FIRST = "AND finished = 1 AND hinted = 0 AND nudged = 0 ORDER BY moves - par, seconds"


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
    nudged: bool
    undone: bool
    practice: bool


class RunStore:
    def __init__(self, database: Database) -> None:
        self._database, self._facts = database, FactStore(database)
        self._ids: WeakKeyDictionary[Run, str] = WeakKeyDictionary()
        # For each run, the last step of every full stretch that has been written.
        self._stored: WeakKeyDictionary[Run, list[Step]] = WeakKeyDictionary()
        self._sorts: WeakKeyDictionary[Run, object] = WeakKeyDictionary()
        self._unreadable: set[str] = set()  # ids of runs that failed to replay, which are left in the file

    def save(self, run: Run) -> None:
        if run.practice and run.finished:
            self.discard(run)
            return
        digest, grid = pack_maze(run.maze)
        row = asdict(run.origin) | {
            "id": self._id(run),
            "moves": run.moves,
            "par": run.par,
            "seconds": run.seconds,
            "attempt": run.attempt,
            "begun_on": run.begun_on.isoformat() if run.begun_on else None,
            **{mark: getattr(run, mark) for mark in MARKS},
            "finished": run.finished,
            "saved_at": time.time(),
            "utc_offset": time.localtime().tm_gmtoff,
            "maze": digest,
        }
        if run not in self._stored:  # runs on one maze share its row, which may have been spoilt
            self._database.write(("maze", digest), (MEND_MAZE, [digest, grid]))
            if (
                run.origin.level == DAILY
            ):  # It is a fact of its own, because a run that is given up is deleted.
                self._facts.keep_first(Fact.DAILY_EDITION, run.origin.name, run.origin.edition)
        kept = self._stretches_kept(run)
        # A save replaces a pending one only if it rewrites the same stretches.
        self._database.write(
            (self._id(run), kept), (SAVE_MAZE, [digest, grid]), (SAVE, row), *self._stretches(run, kept)
        )
        self._stored[run] = run.steps[STRETCH - 1 :: STRETCH]
        if not run.finished and self._sorts.get(run) != _sort_of(run):
            self._sorts[run] = _sort_of(run)
            self._prune(like=run)

    def _prune(self, like: Run) -> None:
        alike = [record for record in self.unfinished() if _sort_of(record) == _sort_of(like)]
        for record in alike[UNFINISHED_KEPT:]:
            if self._is_whole(record):
                self._delete(record.id)

    def _is_whole(self, record: Record) -> bool:
        """Whether its maze and its route can be read. This does not search the maze, so it is quick."""
        grids, stretches = self._parts(record)
        try:
            (grid,) = grids
            steps = Rules(unpack_maze(grid)).follow("".join(route for route, _ in stretches).upper())
            return sum(made.cost for made in steps) == record.moves
        except UNREADABLE:
            return False

    def _stretches_kept(self, run: Run) -> int:
        """How many stretches are stored already. A step that was undone and redone is a new Step object."""
        ends = self._stored.get(run, [])[: len(run.steps) // STRETCH]
        while ends and ends[-1] is not run.steps[len(ends) * STRETCH - 1]:
            ends.pop()
        # The run may have been discarded, or taken over by another window, perhaps a moment ago.
        if run.finished or (ends and not self._database.read(HAS_FIRST_STRETCH, [self._id(run)])):
            return 0
        return len(ends)

    def _stretches(self, run: Run, kept: int) -> Iterator[Statement]:
        yield "DELETE FROM stretches WHERE run = ? AND number >= ?", [self._id(run), kept]
        for number, first in enumerate(range(kept * STRETCH, len(run.steps), STRETCH), kept):
            # A move in lower case is in the same gesture as the one before it.
            steps = zip(
                run.steps[first : first + STRETCH], run.continues[first : first + STRETCH], strict=True
            )
            route = "".join(made.move.lower() if continues else made.move for made, continues in steps)
            times = struct.pack(f"<{len(route)}f", *run.times[first : first + STRETCH])
            yield "INSERT INTO stretches VALUES (?, ?, ?, ?)", [self._id(run), number, route, times]

    def discard(self, run: Run) -> None:
        """Forget a run that was given up."""
        self._delete(self._id(run))

    def _delete(self, run_id: str) -> None:
        self._database.write(run_id, (DELETE_UNFINISHED, [run_id]))

    def _id(self, run: Run) -> str:
        return self._ids.setdefault(run, uuid4().hex)

    def of_level(self, level: str) -> list[Record]:
        """Oldest first."""
        return self._records("WHERE finished = 1 AND level = ? ORDER BY rowid", level)

    def stars(self, level: str) -> dict[str, int]:
        """The most stars earned on each day or puzzle, by its name."""
        return {
            record.origin.name: record.stars for record in sorted(self.of_level(level), key=lambda r: r.stars)
        }

    def stars_by_maze(self, level: str) -> dict[str, int]:
        """The most stars earned on each maze, by its digest."""
        stars: dict[str, int] = {}
        for row in self._database.read("SELECT * FROM runs WHERE finished = 1 AND level = ?", [level]):
            stars[row["maze"]] = max(stars.get(row["maze"], 0), _record(row).stars)
        return stars

    def finished(self) -> list[Record]:
        """Newest first."""
        return self._records(f"WHERE finished = 1 {NEWEST_FIRST}")

    def any_finished(self) -> bool:
        return bool(self._database.read("SELECT 1 FROM runs WHERE finished = 1 LIMIT 1"))

    def unfinished(self) -> list[Record]:
        """Newest first."""
        records = self._records(f"WHERE finished = 0 {NEWEST_FIRST}")
        return [record for record in records if record.id not in self._unreadable]

    def latest_unfinished(self) -> Record | None:
        """The one to continue. A run without a move does not hide one that has some."""
        unfinished = self.unfinished()
        return next((record for record in unfinished if record.moves), next(iter(unfinished), None))

    def unfinished_of(self, origin: Origin) -> Record | None:
        """The latest run to continue on one day's maze, one puzzle or one code."""
        return next((each for each in self.unfinished() if each.origin == origin and not each.practice), None)

    def unfinished_on(self, digest: str, origin: Origin) -> Record | None:
        """The same for a maze from a file, whose name other mazes may have too."""
        records = self._records(f"WHERE finished = 0 AND practice = 0 AND maze = ? {NEWEST_FIRST}", digest)
        readable = (each for each in records if each.id not in self._unreadable)
        return next((each for each in readable if each.origin == origin), None)

    def daily_edition(self, day: date) -> int | None:
        """The edition that a day was first played with, and keeps. None if it has not been played."""
        kept = self._facts.get(Fact.DAILY_EDITION, day.isoformat())
        return kept if isinstance(kept, int) and kept in EDITIONS else None

    def best(self, origin: Origin) -> Record | None:
        """Of the unaided first attempts on mazes of this kind: the fewest over par, then the quickest."""
        clauses = f"WHERE level = ? AND name = ? AND fog = ? AND edition = ? AND attempt <= 1 {BEST_FIRST}"
        return self._first(clauses, origin.level, origin.name, origin.fog, origin.edition)

    def best_on_same_maze(self, run: Run) -> Run | None:
        record = self._first(
            f"WHERE maze = ? AND fog = ? {BEST_FIRST}", pack_maze(run.maze)[0], run.origin.fog
        )
        return self.load(record, run.guide) if record else None

    def load(self, record: Record, guide: Guide | None = None) -> Run | None:
        return self.loader(record, guide)(no_progress)

    def loader(self, record: Record, guide: Guide | None = None) -> Callable[[Progress], Run | None]:
        """Reads a stored run now, to be replayed on any thread. None if it is gone or makes no sense."""
        grids, stretches = self._parts(record)

        def replay(report: Progress) -> Run | None:
            route = "".join(route for route, _ in stretches)
            times = [seconds for each in stretches for seconds in _times(*each)]
            try:
                (grid,) = grids
                run = Run(record.origin, guide or Guide(unpack_maze(grid), report), seconds=record.seconds)
                run.replay(route.upper(), times, [move.islower() for move in route])
            except UNREADABLE:
                return None
            run.attempt, run.begun_on = record.attempt, record.begun_on
            run.hinted, run.nudged = record.hinted, record.nudged
            run.undone, run.practice = record.undone, record.practice
            return run if run.moves == record.moves else None

        return replay

    def _parts(self, record: Record) -> tuple[list[bytes], list[tuple[str, object]]]:
        """Its packed maze, if it has one, and the route and times of each stretch."""
        grids = self._database.read(
            "SELECT grid FROM runs JOIN mazes ON maze = digest WHERE id = ?", [record.id]
        )
        sql = "SELECT route, times FROM stretches WHERE run = ? ORDER BY number"
        return [grid for (grid,) in grids], [
            (route, times) for route, times in self._database.read(sql, [record.id])
        ]

    def resume(self, record: Record, run: Run | None) -> Run | None:
        """Take over a run that was loaded. It gets a new id, so that two windows never write to one row."""
        if run is None or run.finished:
            self._unreadable.add(record.id)
            return None
        self._sorts[run] = _sort_of(run)  # it takes the old row's place, and pushes no other out
        self.save(run)
        self._delete(record.id)
        return run

    def _records(self, clauses: str, *parameters: object) -> list[Record]:
        return [_record(row) for row in self._database.read(f"SELECT * FROM runs {clauses}", parameters)]

    def _first(self, clauses: str, *parameters: object) -> Record | None:
        return next(iter(self._records(f"{clauses} LIMIT 1", *parameters)), None)


def _sort_of(score: Score) -> tuple[bool, ...]:
    return score.practice, score.moves > 0, score.moves >= MIN_MOVES_KEPT


def _times(route: str, packed: object) -> Sequence[float]:
    """The clock at each move of a stretch. If that is spoilt, only the pace of a replay is lost."""
    if isinstance(packed, bytes) and len(packed) == 4 * len(route):
        times = struct.unpack(f"<{len(route)}f", packed)
        if all(0 <= seconds < math.inf for seconds in times):
            return times
    return [0.0] * len(route)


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


# A maze as the database holds it.


@lru_cache(maxsize=2)
def pack_maze(maze: Maze) -> tuple[str, bytes]:
    """Its digest and its compressed rows. Pack a giant maze ahead of time, away from the window's thread."""
    from hashlib import sha256  # Loading OpenSSL would delay the menu.

    text = str(maze).encode()
    return sha256(text).hexdigest(), zlib.compress(text, level=1)


def unpack_maze(packed: bytes) -> Maze:
    return Maze.from_rows(zlib.decompress(packed).decode().split("\n"))


STRETCHES = "SELECT run, route FROM stretches JOIN runs ON run = id WHERE finished = 1 ORDER BY run, number"


def finished_routes(database: Database) -> dict[str, str]:
    """By the id of each run."""
    routes: dict[str, str] = {}
    for run, stretch in database.read(STRETCHES):
        routes[run] = routes.get(run, "") + stretch.upper()  # lower case only marks a gesture
    return routes


def precomputed(run: Run) -> Run:
    """Fill the caches that are slow on a giant maze. Call this on a worker thread."""
    pack_maze(run.maze)
    if not run.maze.specials:
        _ = run.guide.route
    return run
