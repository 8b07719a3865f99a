"""The two backups beside the file, and what can be had from them and from a damaged file."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, suppress
from datetime import date
from pathlib import Path
from typing import NamedTuple

from game.storage import files, schema
from game.storage.files import FILE_ERRORS
from game.storage.schema import all_rows, drop_unsound

LAST_ROWID = 2**40
HEADER_SIZE, PAGE_COUNT = 100, slice(28, 32)  # see https://www.sqlite.org/fileformat.html


class Backup(NamedTuple):
    day: date
    rows: schema.Rows


def paths(path: Path) -> list[Path]:
    """Newest first."""
    return [path.with_name(f"{path.name}.backup-{number}") for number in (1, 2)]


def back_up(path: Path, file: sqlite3.Connection) -> None:
    """Make a backup if one is due. An empty or damaged file never replaces one."""
    if not (_is_due(path, file) and _has_records(file)):
        return
    newer, older = paths(path)
    with files.folder_lock(path), files.scratch_file(path) as new:
        if not _is_due(path, file):  # another window has just made it
            return
        with closing(files.connect(new)) as backup:
            with file:
                file.execute("BEGIN")
                schema.version_of(file)  # reading takes the lock, for which a backup would wait for ever
                file.backup(backup)
            files.use_rollback_journal(backup)
            files.check(backup)
            if not _has_records(backup):
                return
        with suppress(FileNotFoundError):
            newer.replace(older)
        new.replace(newer)


def _is_due(path: Path, file: sqlite3.Connection) -> bool:
    """Once a day, and before a migration unless the last backup has everything."""
    newest = paths(path)[0]
    if not newest.exists() or _day_of(newest) != date.today():
        return True
    return schema.version_of(file) < schema.VERSION and newest.stat().st_mtime < path.stat().st_mtime


def _day_of(path: Path) -> date:
    return date.fromtimestamp(path.stat().st_mtime)


def _has_records(connection: sqlite3.Connection) -> bool:
    """Settings alone do not count, so that starting afresh does not push the backups out."""
    tables = [table for table in schema.tables(connection) if table != "settings"]
    return any(connection.execute(f"SELECT 1 FROM {table}").fetchone() for table in tables)


def latest_backup(path: Path) -> Backup | None:
    """The newest one that is sound."""
    for backup in paths(path):
        with suppress(*FILE_ERRORS), closing(files.snapshot(backup)) as copy:
            if files.check(copy):
                return Backup(_day_of(backup), _sound_rows(copy))
    return None


def salvage(path: Path) -> schema.Rows:
    """The sound rows that SQLite can still read in a damaged file."""
    with closing(files.snapshot(path, _sound_header())) as damaged, closing(files.connect()) as found:
        try:
            damaged.execute("PRAGMA writable_schema = ON")  # it then bears a spoilt schema
            present = files.definitions(damaged)
        except (sqlite3.Error, UnicodeError):
            present = set()
        version = max(schema.VERSIONS, key=lambda each: len(present & files.expected_definitions(each)))
        schema.migrate(found, version)
        for table in schema.tables(found):
            columns = ["rowid", *schema.columns(found, table)]
            marks = ", ".join("?" * len(columns))
            insert = f"INSERT OR IGNORE INTO {table} ({', '.join(columns)}) VALUES ({marks})"
            for row in _readable_rows(damaged, table):
                with suppress(sqlite3.Error):  # such as a row of the wrong width
                    found.execute(insert, row)
        return _sound_rows(found)


def _sound_header() -> bytes:
    """SQLite reads nothing behind a spoilt header, and that of any other database of ours will do."""
    with closing(files.connect()) as blank:
        schema.migrate(blank)
        header = bytearray(blank.serialize()[:HEADER_SIZE])
    header[PAGE_COUNT] = bytes(4)  # it then goes by the file's size
    return bytes(header)


def _readable_rows(damaged: sqlite3.Connection, table: str) -> Iterator[Sequence[object]]:
    """Each row after its rowid. Where SQLite fails, it tries further on, in ever longer strides."""
    sql = f"SELECT rowid, * FROM {table} WHERE rowid > ? ORDER BY rowid LIMIT 1"
    after, stride = 0, 1
    while after < LAST_ROWID:
        try:
            row = damaged.execute(sql, [after]).fetchone()
        except (sqlite3.Error, UnicodeError, MemoryError):
            after, stride = after + stride, stride + 1 + stride // 8
            continue
        if row is None:
            return
        yield row
        after, stride = max(after + 1, row[0]), 1


def _sound_rows(copy: sqlite3.Connection) -> schema.Rows:
    schema.migrate(copy)
    drop_unsound(copy)
    return all_rows(copy)
