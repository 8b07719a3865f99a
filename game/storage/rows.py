"""What a sound row of each table looks like. No other row ever reaches the game."""

import json
import sqlite3
from collections.abc import Callable, Sequence
from datetime import date
from functools import partial

from game.core import codes
from game.core.generate.recipe import EDITIONS
from game.core.maze import Maze
from game.core.play.climb import Outcome
from game.core.play.run import DAILY
from game.core.tiles import FLOOR, GOAL, SPECIAL, START, WALL
from game.storage import schema

DAY = 86_400
LAST_TIME = 32_000_000_000  # near the year 3000, where some systems' calendars end
MOST = 10**9  # of moves, seconds or attempts
LAST_DAY = date.max.toordinal()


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
        *_flags("fog", "hinted", "undone", "practice", "finished", "checked"),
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
    "drafts": [*_typed("text", "id"), _parses("fields", "fields"), _parses("grid", "grid")],
    "histories": [
        _digest("maze"),
        _whole("attempts"),
        *(_whole(column, 0, LAST_DAY) for column in ("hinted_on", "nudged_on", "par_made_on")),
        *_flags("solved_unaided"),
    ],
    "climbs": [
        _whole("rung", 1),
        _digest("maze"),
        f"outcome IN {tuple(outcome.value for outcome in Outcome)} "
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


def _is_sound(table: str) -> str:
    return " AND ".join(f"({condition})" for condition in CONDITIONS[table])


def _add_parsers(connection: sqlite3.Connection) -> None:
    for name, parser in PARSERS.items():
        connection.create_function(f"parses_as_{name}", 1, partial(_is_accepted, parser))


def drop_unsound(copy: sqlite3.Connection) -> int:
    """Take the unsound rows out of a copy of the database, and count them. The file keeps its own."""
    _add_parsers(copy)
    dropped = 0
    for table in schema.TABLES:
        dropped += copy.execute(f"DELETE FROM {table} WHERE ({_is_sound(table)}) IS NOT TRUE").rowcount
    return dropped


def hide_unsound(file: sqlite3.Connection) -> None:
    """Put a view of its sound rows in front of each table, for this connection alone."""
    _add_parsers(file)
    file.execute("PRAGMA temp_store = MEMORY")
    for table in schema.TABLES:
        # Without IS TRUE, SQLite would choose an index by these conditions instead of by the query's.
        rows = f"SELECT *, rowid AS rowid FROM main.{table} WHERE ({_is_sound(table)}) IS TRUE"
        file.execute(f"CREATE TEMP VIEW {table} AS {rows}")


def select(connection: sqlite3.Connection, sql: str, parameters: Sequence[object] = ()) -> list[sqlite3.Row]:
    cursor = connection.execute(sql, parameters)
    return [sqlite3.Row(cursor, row) for row in cursor]


def all_rows(connection: sqlite3.Connection) -> schema.Rows:
    return {
        table: select(connection, f"SELECT *, rowid FROM {table} ORDER BY rowid") for table in schema.TABLES
    }


def missing_rows(newer: schema.Rows, older: schema.Rows) -> schema.Rows:
    """Those of the older rows that have no newer one."""
    missing = {}
    for table, width in schema.TABLES.items():
        keys = {row[:width] for row in newer[table]}
        missing[table] = [row for row in older[table] if row[:width] not in keys]
    # A run that has been saved since may have become shorter, and must not get its old end back.
    times = {run["id"]: run["saved_at"] for run in newer["runs"]}
    changed = {run["id"] for run in older["runs"] if times.get(run["id"]) not in (None, run["saved_at"])}
    missing["stretches"] = [row for row in missing["stretches"] if row["run"] not in changed]
    return missing


def merged_rows(newer: schema.Rows, older: schema.Rows) -> schema.Rows:
    """The rows of both, in the order of their rowids."""
    missing = missing_rows(newer, older)
    return {table: sorted([*missing[table], *newer[table]], key=lambda row: row[-1]) for table in missing}
