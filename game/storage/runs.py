"""Stored runs, finished or in progress. A stored run is a maze and a route."""

import math
import sqlite3
import struct
import time
import zlib
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass
from datetime import date, datetime, timedelta, timezone
from functools import lru_cache, partial
from uuid import uuid4
from weakref import WeakKeyDictionary

from game.core.generate.recipe import EDITIONS
from game.core.maze import Maze
from game.core.messages import Progress
from game.core.rules import Rules, Step
from game.core.run import DAILY, Origin, Run, Score
from game.core.search.guide import Guide
from game.storage.database import Database
from game.storage.facts import Fact, FactStore

UNFINISHED_KEPT = 20  # of each sort, so that a run is only ever pushed out by its like
MIN_MOVES_KEPT = 10  # a run with fewer moves has had little work put into it
STRETCH = 500  # steps; a route is stored in stretches this long, so that a long run saves quickly
SAVE = """INSERT OR REPLACE INTO main.runs VALUES (:id, :level, :code, :name, :fog, :moves, :par, :seconds,
    :hinted, :undone, :practice, :finished, :saved_at, :utc_offset, :maze, :edition, :nudged, :attempt,
    :begun_on, :proven)"""
MARKS = ("hinted", "nudged", "undone", "practice", "proven")
# Runs on one maze share its row, which is mended if it has been spoilt.
SAVE_MAZE = """INSERT INTO main.mazes VALUES (?, ?)
    ON CONFLICT (digest) DO UPDATE SET grid = excluded.grid WHERE grid IS NOT excluded.grid"""
GRID = "SELECT grid FROM runs JOIN mazes ON maze = digest WHERE id = ?"
ROUTE = "SELECT route, times FROM stretches WHERE run = ? ORDER BY number"
NEWEST_FIRST = "ORDER BY rowid DESC"  # every save gives its row the highest rowid, whatever the clock says
DELETE_UNFINISHED = "DELETE FROM main.runs WHERE id = ? AND finished = 0"
MARK_HINTED = """UPDATE main.runs SET hinted = 1
    WHERE maze = ?1 AND finished = 0 AND attempt = (SELECT attempts FROM histories WHERE maze = ?1)"""
UNREADABLE = ValueError, zlib.error  # a move that can't be made raises a ValueError too
BEST_FIRST = """WHERE level = ? AND name = ? AND fog = ? AND edition = ? AND finished = 1
    AND attempt <= 1 AND hinted = 0 AND nudged = 0 ORDER BY moves - par, seconds LIMIT 2"""


Stretch = tuple[str, bytes]  # the moves, and the clock at each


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
    proven: bool


class RunStore:
    def __init__(self, database: Database) -> None:
        self._database, self._facts = database, FactStore(database)
        self._ids: WeakKeyDictionary[Run, str] = WeakKeyDictionary()
        # For each run, every full stretch so far with its last step, so that a save need not pack it again.
        self._packed: WeakKeyDictionary[Run, list[tuple[Step, Stretch]]] = WeakKeyDictionary()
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
            "par": max(0, run.par),
            "seconds": run.seconds,
            "attempt": run.attempt,
            "begun_on": run.begun_on.isoformat() if run.begun_on else None,
            **{mark: getattr(run, mark) for mark in MARKS},
            "finished": run.finished,
            "saved_at": time.time(),
            "utc_offset": time.localtime().tm_gmtoff,
            "maze": digest,
        }
        if run not in self._packed and run.origin.level == DAILY:
            # It is a fact of its own, because a run that is given up is deleted.
            self._facts.keep_first(Fact.DAILY_EDITION, run.origin.name, run.origin.edition)
        self._database.change(partial(_store, row, grid, self._stretches(run)), key=row["id"])
        if not run.finished and self._sorts.get(run) != _sort_of(run):
            self._sorts[run] = _sort_of(run)
            self._database.change(partial(_prune, _sort_of(run)))

    def _stretches(self, run: Run) -> list[Stretch]:
        packed = self._packed.get(run, [])[: len(run.steps) // STRETCH]
        # A step that was undone and redone is a new Step object.
        while packed and packed[-1][0] is not run.steps[len(packed) * STRETCH - 1]:
            packed.pop()
        for first in range(len(packed) * STRETCH, len(run.steps), STRETCH):
            part = slice(first, first + STRETCH)
            steps = run.steps[part]
            # A move in lower case is in the same gesture as the one before it.
            pairs = zip(steps, run.continues[part], strict=True)
            route = "".join(made.move.lower() if continues else made.move for made, continues in pairs)
            packed.append((steps[-1], (route, struct.pack(f"<{len(route)}f", *run.times[part]))))
        self._packed[run] = packed[: len(run.steps) // STRETCH]
        return [stretch for _, stretch in packed]

    def discard(self, run: Run) -> None:
        """Forget a run that was given up."""
        self._delete(self._id(run))

    def mark_hinted(self, maze: Maze) -> None:
        """The latest attempt on a maze, if it is waiting to be continued."""
        self._database.write(MARK_HINTED, [pack_maze(maze)[0]])

    def _delete(self, run_id: str) -> None:
        self._database.write(DELETE_UNFINISHED, [run_id], key=run_id)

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
        return next(iter(self._two_best(origin)), None)

    def is_new_best(self, run: Run) -> bool:
        """Whether a run that has been saved beat an earlier best."""
        bests = self._two_best(run.origin) if run.origin.has_best else []
        return len(bests) == 2 and bests[0].id == self._id(run)

    def _two_best(self, origin: Origin) -> list[Record]:
        return self._records(BEST_FIRST, origin.level, origin.name, origin.fog, origin.edition)

    def known_routes(self, maze: Maze) -> list[str]:
        """For a maze without a proof: the route that was kept for it, and the player's own best."""
        digest = pack_maze(maze)[0]
        kept = self._facts.get(Fact.KNOWN_ROUTE, digest)
        routes = [kept] if isinstance(kept, str) else []
        for best in self._records("WHERE finished = 1 AND maze = ? ORDER BY moves LIMIT 1", digest):
            routes.append("".join(route for route, _ in self._database.read(ROUTE, [best.id])).upper())
        return routes

    def tell_of_known_routes(self, run: Run) -> None:
        if not run.proven:
            for route in self.known_routes(run.maze):
                run.offer_route(route)
            self.keep_known_route(run)

    def keep_known_route(self, run: Run) -> None:
        """It may have come from a file or from practice, and so be in no record."""
        if not run.proven and run.par > 0:
            self._facts.keep(Fact.KNOWN_ROUTE, pack_maze(run.maze)[0], run.guide.route)

    def loader(self, record: Record) -> Callable[[Progress], Run | None]:
        """Reads a stored run now, to be replayed on any thread. None if it is gone or makes no sense."""
        grids, stretches = self._database.read(GRID, [record.id]), self._database.read(ROUTE, [record.id])

        def replay(report: Progress) -> Run | None:
            route = "".join(route for route, _ in stretches)
            times = [seconds for each in stretches for seconds in _times(*each)]
            try:
                ((grid,),) = grids
                run = Run(record.origin, Guide(unpack_maze(grid), report), seconds=record.seconds)
                run.replay(route.upper(), times, [move.islower() for move in route])
            except UNREADABLE:
                return None
            run.attempt, run.begun_on = record.attempt, record.begun_on
            run.hinted, run.nudged = record.hinted, record.nudged
            run.undone, run.practice = record.undone, record.practice
            return run if run.moves == record.moves else None

        return replay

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


def _store(row: dict[str, object], grid: bytes, stretches: list[Stretch], file: sqlite3.Connection) -> None:
    """Only the stretches that have changed are written."""
    file.execute(SAVE_MAZE, [row["maze"], grid])
    file.execute(SAVE, row)
    stored = file.execute("SELECT number, route, times FROM main.stretches WHERE run = ?", [row["id"]])
    unchanged = {tuple(each) for each in stored}
    for number, stretch in enumerate(stretches):
        if (number, *stretch) not in unchanged:
            file.execute(
                "INSERT OR REPLACE INTO main.stretches VALUES (?, ?, ?, ?)", [row["id"], number, *stretch]
            )
    file.execute("DELETE FROM main.stretches WHERE run = ? AND number >= ?", [row["id"], len(stretches)])


def _prune(sort: tuple[bool, ...], file: sqlite3.Connection) -> None:
    unfinished = map(_record, file.execute(f"SELECT * FROM runs WHERE finished = 0 {NEWEST_FIRST}"))
    alike = [record for record in unfinished if _sort_of(record) == sort]
    for record in alike[UNFINISHED_KEPT:]:
        if _is_whole(record, file):
            file.execute(DELETE_UNFINISHED, [record.id])


def _is_whole(record: Record, file: sqlite3.Connection) -> bool:
    """Whether its maze and its route can be read. This does not search the maze, so it is quick."""
    route = "".join(route for route, _ in file.execute(ROUTE, [record.id]))
    try:
        ((grid,),) = file.execute(GRID, [record.id]).fetchall()
        return sum(made.cost for made in Rules(unpack_maze(grid)).follow(route.upper())) == record.moves
    except UNREADABLE:
        return False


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
