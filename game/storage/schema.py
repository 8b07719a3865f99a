"""The database's tables. Entry N takes a database from version N to N + 1; released entries never change."""

import sqlite3
from collections.abc import Mapping, Sequence

MIGRATIONS = [
    [
        "CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL)",
        "CREATE TABLE mazes (digest TEXT PRIMARY KEY, grid BLOB NOT NULL)",  # SHA-256 and zlib of its rows
        """CREATE TABLE runs (
            id TEXT PRIMARY KEY,
            level TEXT NOT NULL,
            code TEXT,
            name TEXT NOT NULL,
            fog INTEGER NOT NULL,
            moves INTEGER NOT NULL,
            par INTEGER NOT NULL,
            seconds REAL NOT NULL,
            hinted INTEGER NOT NULL,
            undone INTEGER NOT NULL,
            practice INTEGER NOT NULL,
            finished INTEGER NOT NULL,
            saved_at REAL NOT NULL,
            utc_offset INTEGER NOT NULL,  -- seconds; keeps a run on the day it was played after a journey
            maze TEXT NOT NULL REFERENCES mazes
        )""",
        """CREATE TABLE stretches (  -- a run's moves in parts, so that a long run saves quickly
            run TEXT NOT NULL REFERENCES runs,
            number INTEGER NOT NULL,
            route TEXT NOT NULL,
            times BLOB NOT NULL,  -- the clock at each move, as little-endian 32-bit floats
            PRIMARY KEY (run, number)
        )""",
        "CREATE TRIGGER forget AFTER DELETE ON runs BEGIN DELETE FROM stretches WHERE run = old.id; END",
        """CREATE TABLE drafts (  -- the editor's unsaved work
            id TEXT PRIMARY KEY,
            saved_at REAL NOT NULL,
            fields TEXT NOT NULL,  -- a JSON object, with the title
            grid TEXT NOT NULL
        )""",
        "CREATE INDEX runs_by_time ON runs (finished, saved_at)",
        "CREATE INDEX runs_by_maze ON runs (maze)",
    ],
    [
        "ALTER TABLE runs ADD COLUMN edition INTEGER NOT NULL DEFAULT 1",
        "ALTER TABLE runs ADD COLUMN checked INTEGER NOT NULL DEFAULT 0",
        "ALTER TABLE runs ADD COLUMN attempt INTEGER NOT NULL DEFAULT 0",
        "ALTER TABLE runs ADD COLUMN begun_on TEXT",  # the local date, as YYYY-MM-DD
        "UPDATE runs SET begun_on = date(saved_at + utc_offset, 'unixepoch')",
        "ALTER TABLE drafts ADD COLUMN is_open INTEGER NOT NULL DEFAULT 0",  # in some window's editor
        """CREATE TRIGGER forget_maze AFTER DELETE ON runs BEGIN
            DELETE FROM mazes WHERE digest = old.maze
                AND NOT EXISTS (SELECT 1 FROM runs WHERE maze = old.maze);
        END""",
        """CREATE TABLE climbs (
            number INTEGER PRIMARY KEY,
            rung INTEGER NOT NULL,
            code TEXT NOT NULL,
            maze TEXT NOT NULL,  -- its digest
            outcome TEXT  -- NULL while the maze is still to be played
        )""",
        """UPDATE runs SET attempt = (
            SELECT count(*) FROM runs AS earlier
            WHERE earlier.maze = runs.maze AND NOT earlier.practice AND (earlier.moves OR earlier.undone)
                AND (earlier.saved_at, earlier.rowid) <= (runs.saved_at, runs.rowid)
        ) WHERE NOT practice AND (moves OR undone)""",
        """CREATE TABLE histories (  -- what has happened on a maze, which outlives its runs
            maze TEXT PRIMARY KEY,  -- its digest
            attempts INTEGER NOT NULL,
            route_shown INTEGER NOT NULL,
            par_checked INTEGER NOT NULL,
            solved_unaided INTEGER NOT NULL
        )""",
        # Version 1 showed the route after every run without asking, so only a hint counts against a maze.
        """INSERT OR IGNORE INTO histories
            SELECT maze, max(attempt), max(hinted), 0, max(finished AND moves = par AND NOT EXISTS (
                SELECT 1 FROM runs AS other
                WHERE other.maze = runs.maze AND other.hinted AND other.saved_at <= runs.saved_at
            ))
            FROM runs WHERE maze IS NOT NULL GROUP BY maze""",
    ],
    [
        # Each of these holds the local day on which it last happened, as `date.toordinal` gives it, or 0.
        "ALTER TABLE histories RENAME COLUMN route_shown TO hinted_on",
        "ALTER TABLE histories RENAME COLUMN par_checked TO nudged_on",
        "ALTER TABLE histories ADD COLUMN par_made_on INTEGER NOT NULL DEFAULT 0",
        # Earlier help has no date. It counts from the maze's last run or, if there was none, from today.
        *(
            f"""UPDATE histories SET {column} = julianday(coalesce(
                (SELECT max(date(saved_at + utc_offset, 'unixepoch')) FROM runs WHERE maze = histories.maze),
                date('now', 'localtime')
            )) - julianday('0000-12-31') WHERE {column} = 1"""
            for column in ("hinted_on", "nudged_on")
        ),
    ],
]
VERSION = len(MIGRATIONS)
TABLES = ("settings", "mazes", "runs", "stretches", "drafts", "climbs", "histories")
RUN_COLUMNS = {1: 15, 2: 19, 3: 19}  # by version, which they give away when a file's header is lost

Rows = Mapping[str, Sequence[Sequence[object]]]  # by table


def version_of(connection: sqlite3.Connection) -> int:
    return int(connection.execute("PRAGMA user_version").fetchone()[0])


def tables(connection: sqlite3.Connection) -> list[str]:
    """Those of our tables that a database has."""
    present = {name for (name,) in connection.execute("SELECT name FROM sqlite_master")}
    return [table for table in TABLES if table in present]


def migrate(connection: sqlite3.Connection, version: int = VERSION, rows: Rows | None = None) -> None:
    """Bring a database up to a version, and add rows to it in the same transaction."""
    if version_of(connection) == version:
        return
    with connection:
        connection.execute("BEGIN IMMEDIATE")
        for migration in MIGRATIONS[version_of(connection) : version]:
            for statement in migration:
                connection.execute(statement)
        for table, added in (rows or {}).items():
            for row in added:
                connection.execute(f"INSERT OR IGNORE INTO {table} VALUES ({', '.join('?' * len(row))})", row)
        connection.execute(f"PRAGMA user_version = {version}")
