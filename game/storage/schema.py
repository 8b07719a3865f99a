"""The database's tables. Entry N takes a database from version N to N + 1; released entries never change."""

import json
import sqlite3
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from game.core import codes
from game.core.generate.recipe import EDITIONS
from game.core.maze import Maze
from game.core.run import DAILY
from game.core.tiles import FLOOR, GOAL, SPECIAL, START, WALL


def _move_lists_to_facts(connection: sqlite3.Connection) -> None:
    """Version 2 kept each of these as one setting. One that makes no sense stays where it is."""
    for setting, kind in [
        ("lessons_done", "lesson"),
        ("lesson_scores", "lesson"),
        ("tips_seen", "tip"),
        ("recent_files", "recent file"),
        ("file_choices", "file choices"),
        ("keys", "key"),
    ]:
        row = connection.execute("SELECT value FROM settings WHERE name = ?", [setting]).fetchone()
        facts = None
        with suppress(TypeError, ValueError, RecursionError):
            facts = json.loads(row[0])
        if isinstance(facts, list):
            names = facts[::-1] if setting == "recent_files" else facts  # the newest must come last
            facts = {name: None for name in names if isinstance(name, str)}
        if isinstance(facts, dict):
            rows = [(kind, json.dumps(name), json.dumps(value)) for name, value in facts.items()]
            connection.executemany("INSERT OR REPLACE INTO facts VALUES (?, ?, ?)", rows)
            connection.execute("DELETE FROM settings WHERE name = ?", [setting])


MIGRATIONS: list[list[str | Callable[[sqlite3.Connection], None]]] = [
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
        """CREATE TABLE facts (
            kind TEXT NOT NULL,
            name TEXT NOT NULL,  -- a JSON string
            value TEXT NOT NULL,  -- JSON
            PRIMARY KEY (kind, name)
        )""",
        _move_lists_to_facts,
        # The first frame finds each level's best run in the file, without reading the others.
        "CREATE INDEX runs_by_level ON runs (level, finished, name, fog, edition, moves - par, seconds)",
    ],
    [
        "ALTER TABLE runs RENAME COLUMN checked TO nudged",
        """UPDATE OR IGNORE facts SET name = '"NUDGE"' WHERE kind = 'key' AND name = '"CHECK"'""",
        # Before version 3, only its runs told which edition a day was played with.
        """INSERT OR IGNORE INTO facts
            SELECT 'daily edition', '"' || name || '"', min(edition) FROM runs
            WHERE level = 'daily' AND name GLOB '[0-9][0-9][0-9][0-9]-[0-9][0-9]-[0-9][0-9]'
                AND edition IN (1, 2, 3)
            GROUP BY name""",
        # A streak goes by the day on which a run was begun. The day on which it ended used to count too.
        """UPDATE runs SET begun_on = date(saved_at + utc_offset, 'unixepoch')
            WHERE level = 'daily' AND finished = 1
                AND date(saved_at + utc_offset, 'unixepoch') IN (name, date(name, '+1 day'))
                AND (begun_on IN (name, date(name, '+1 day'))) IS NOT TRUE""",
        # Two computers number their climbs alike, and a merge keeps both.
        "ALTER TABLE climbs RENAME TO old_climbs",
        """CREATE TABLE climbs (
            number INTEGER NOT NULL,
            rung INTEGER NOT NULL,
            code TEXT NOT NULL,
            maze TEXT NOT NULL,  -- its digest
            outcome TEXT,  -- NULL while the maze is still to be played
            PRIMARY KEY (number, maze)
        )""",
        "INSERT OR IGNORE INTO climbs SELECT * FROM old_climbs",
        "DROP TABLE old_climbs",
        "ALTER TABLE drafts ADD COLUMN is_discarded INTEGER NOT NULL DEFAULT 0",
        "CREATE TABLE stamp (word TEXT NOT NULL)",  # see backups.py
    ],
    [
        "ALTER TABLE histories RENAME TO old_histories",
        """CREATE TABLE histories (
            maze TEXT PRIMARY KEY,  -- its digest
            attempts INTEGER NOT NULL,
            level TEXT NOT NULL,  -- these three are of its latest run; an unknown level is empty
            fog INTEGER NOT NULL,
            edition INTEGER NOT NULL
        )""",
        # Help counts as an attempt, even with no move.
        """INSERT OR IGNORE INTO histories
            SELECT old.maze, max(attempts, hinted_on > 0, nudged_on > 0),
                coalesce(level, ''), coalesce(fog, 0), coalesce(edition, 1)
            FROM old_histories AS old
            LEFT JOIN runs ON runs.rowid = (SELECT max(rowid) FROM runs WHERE maze = old.maze)""",
        "DROP TABLE old_histories",
        "ALTER TABLE runs ADD COLUMN proven INTEGER NOT NULL DEFAULT 1",  # if not, `par` is the best known
        """UPDATE OR IGNORE facts SET name = '"FILL"' WHERE kind = 'key' AND name = '"GHOST"'""",
    ],
]
VERSION = len(MIGRATIONS)
VERSIONS = range(1, VERSION + 1)
# Each table of the player's data, and its primary key.
KEYS = {
    "settings": ["name"],
    "mazes": ["digest"],
    "runs": ["id"],
    "stretches": ["run", "number"],
    "drafts": ["id"],
    "climbs": ["number", "maze"],
    "histories": ["maze"],
    "facts": ["kind", "name"],
}


def version_of(connection: sqlite3.Connection) -> int:
    return int(connection.execute("PRAGMA user_version").fetchone()[0])


def tables(connection: sqlite3.Connection) -> list[str]:
    """Those of our tables that a database has."""
    present = {name for (name,) in connection.execute("SELECT name FROM sqlite_master")}
    return [table for table in KEYS if table in present]


def columns(connection: sqlite3.Connection, table: str) -> list[str]:
    return [name for _, name, *_ in connection.execute(f"PRAGMA table_info({table})")]


def migrate(connection: sqlite3.Connection, version: int = VERSION) -> None:
    if version_of(connection) == version:
        return
    with connection:
        connection.execute("BEGIN IMMEDIATE")
        for migration in MIGRATIONS[version_of(connection) : version]:
            for step in migration:
                if isinstance(step, str):
                    connection.execute(step)
                else:
                    step(connection)
        connection.execute(f"PRAGMA user_version = {version}")


# What a sound row of each table looks like. No other row ever reaches the game.


DAY = 86_400
LAST_TIME = 32_000_000_000  # near the year 3000, where some systems' calendars end
MOST = 10**9  # of moves, seconds or attempts


def _typed(kind: str, *columns: str) -> list[str]:
    return [f"typeof({column}) = '{kind}'" for column in columns]


def _whole(column: str, least: int = 0, most: int = MOST) -> str:
    return f"typeof({column}) = 'integer' AND {column} BETWEEN {least} AND {most}"


def _flags(*columns: str) -> list[str]:
    return [f"{column} IN (0, 1)" for column in columns]


def _parses(parser: str, column: str) -> str:
    """The text is handed over as bytes, because it may not be UTF-8."""
    return f"typeof({column}) = 'text' AND parses_as_{parser}(CAST({column} AS BLOB))"


def _date(column: str) -> str:
    """Adding no days turns the 30th of February into a day of March."""
    return f"typeof({column}) = 'text' AND date({column}, '+0 days') = {column} AND {column} >= '0001'"


def _digest(column: str) -> str:
    return f"typeof({column}) = 'text' AND length({column}) = 64"


CONDITIONS = {
    "settings": [*_typed("text", "name"), _parses("json", "value")],
    "facts": [*_typed("text", "kind"), _parses("name", "name"), _parses("json", "value")],
    "mazes": [_digest("digest"), *_typed("blob", "grid")],
    "runs": [
        *_typed("text", "id", "level", "name"),
        "typeof(code) IN ('text', 'null')",
        *_flags("fog", "hinted", "undone", "practice", "finished", "nudged", "proven"),
        *map(_whole, ("moves", "par", "attempt")),
        "moves >= par OR NOT finished",
        _whole("edition", 1, max(EDITIONS)),
        _whole("utc_offset", 1 - DAY, DAY - 1),
        f"seconds BETWEEN 0 AND {MOST}",
        f"saved_at BETWEEN 0 AND {LAST_TIME}",
        f"begun_on IS NULL OR {_date('begun_on')}",
        f"level != '{DAILY}' OR {_date('name')}",
        _digest("maze"),
    ],
    # Spoilt timings leave a route whole, so they are not checked.
    "stretches": [*_typed("text", "run", "route"), _whole("number"), "route NOT GLOB '*[^UDLRudlr]*'"],
    "drafts": [
        *_typed("text", "id"),
        *_flags("is_discarded"),
        f"is_discarded OR {_parses('fields', 'fields')} AND {_parses('grid', 'grid')}",
    ],
    "histories": [
        _digest("maze"),
        _whole("attempts"),
        *_typed("text", "level"),
        *_flags("fog"),
        _whole("edition", 1, max(EDITIONS)),
    ],
    "climbs": [
        _whole("number"),
        _whole("rung", 1),
        _digest("maze"),
        "outcome IN ('par', 'restart', 'miss', 'help', 'skip') "
        f"OR outcome IS NULL AND {_parses('code', 'code')}",
    ],
}


def _are_fields(text: str) -> bool:
    fields = json.loads(text)
    return isinstance(fields, dict) and all(isinstance(value, str) for value in fields.values())


def _is_grid(text: str) -> bool:
    rows = text.split()
    is_even = len(set(map(len, rows))) == 1 and set("".join(rows)) <= set(
        WALL + FLOOR + START + GOAL + SPECIAL
    )
    return is_even and bool(Maze.from_rows(rows).goals)


# Each refuses a text by raising ValueError or by returning something false.
PARSERS: dict[str, Callable[[str], object]] = {
    "json": lambda text: [json.loads(text)],
    "name": lambda text: isinstance(json.loads(text), str),
    "code": codes.decode,
    "fields": _are_fields,
    "grid": _is_grid,
}


def _is_accepted(parser: Callable[[str], object], text: bytes | None) -> bool:
    try:
        return bool(parser((text or b"").decode()))
    except (ValueError, RecursionError):
        return False


def is_sound(table: str) -> str:
    """A condition in SQL. Without IS TRUE, SQLite would choose an index by it instead of by the query."""
    return "(" + " AND ".join(f"({condition})" for condition in CONDITIONS[table]) + ") IS TRUE"


def add_parsers(connection: sqlite3.Connection) -> None:
    for name, parser in PARSERS.items():
        connection.create_function(f"parses_as_{name}", 1, partial(_is_accepted, parser))


def count_unsound(file: sqlite3.Connection) -> int:
    counts = (f"SELECT count(*) FROM main.{table} WHERE NOT {is_sound(table)}" for table in KEYS)
    return sum(file.execute(sql).fetchone()[0] for sql in counts)


def hide_unsound(file: sqlite3.Connection) -> None:
    """Put a view of its sound rows in front of each table, for this connection alone."""
    file.execute("PRAGMA temp_store = MEMORY")
    for table in KEYS:
        rows = f"SELECT *, rowid AS rowid FROM main.{table} WHERE {is_sound(table)}"
        file.execute(f"CREATE TEMP VIEW {table} AS {rows}")
