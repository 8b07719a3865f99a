"""Opening and checking the database's file, and setting a damaged one aside."""

import sqlite3
from contextlib import closing, suppress
from functools import cache
from pathlib import Path
from uuid import uuid4

from game.storage import schema
from game.storage.trouble import BY_SQLITE_CODE, DamagedError, NewerError, sqlite_code

LOCK_SECONDS = 1.0  # another window holds the lock for a few milliseconds


def connect(path: Path | str = ":memory:") -> sqlite3.Connection:
    """The path is given as it is, because SQLite's URIs can't name a Windows network folder's host."""
    connection = sqlite3.connect(path, timeout=LOCK_SECONDS, isolation_level=None, check_same_thread=False)
    connection.text_factory = lambda text: text.decode(errors="replace")
    return connection


def open_checked(path: Path) -> sqlite3.Connection:
    """Open the file, or create it empty. One that is damaged or from a newer Meiro raises an error."""
    path.parent.mkdir(parents=True, exist_ok=True)
    _check_header(path)
    connection = connect(path)
    try:
        with connection:
            connection.execute("BEGIN")  # another window may be creating the tables just now
            _check(connection)
    except Exception as error:
        connection.close()
        # A spoilt schema gives many kinds of error, even one about decoding SQLite's own message.
        if isinstance(error, sqlite3.Error | UnicodeError) and sqlite_code(error) not in BY_SQLITE_CODE:
            raise DamagedError from error
        raise
    return connection


def _check_header(path: Path) -> None:
    """SQLite reads a file with a spoilt write version or text encoding, but never writes to it again."""
    with suppress(FileNotFoundError), path.open("rb") as file:
        header = file.read(60)
        if len(header) == 60 and (header[18] > 2 or int.from_bytes(header[56:]) > 1):
            raise DamagedError


def _check(connection: sqlite3.Connection) -> None:
    version = schema.version_of(connection)
    if version > schema.VERSION:
        raise NewerError
    found = _definitions(connection)
    if version < 0 or not (found >= _expected_definitions(version) if version else not found):
        raise DamagedError
    if connection.execute("PRAGMA integrity_check(1)").fetchone()[0] != "ok":
        raise DamagedError


def _definitions(connection: sqlite3.Connection) -> set[tuple[object, ...]]:
    """Spaces are dropped, because versions of SQLite may space an added column differently."""
    return set(connection.execute("SELECT type, name, tbl_name, replace(sql, ' ', '') FROM sqlite_master"))


@cache
def _expected_definitions(version: int) -> set[tuple[object, ...]]:
    with closing(connect()) as blank:
        schema.migrate(blank, version)
        return _definitions(blank)


def use_rollback_journal(connection: sqlite3.Connection) -> None:
    """The first release used SQLite's write-ahead log, which does not work in a network folder."""
    try:
        connection.execute("PRAGMA journal_mode = DELETE")
    except sqlite3.OperationalError as error:
        if sqlite_code(error) != sqlite3.SQLITE_BUSY:  # while another program has it open, the log will do
            raise


def replace_damaged(path: Path, rows: schema.Rows) -> Path:
    """Say where the damaged file went. It stays until the new one is whole, since the disk may be full."""
    new = path.with_name(f"{path.name}.new-{uuid4().hex}")
    try:
        with closing(connect(new)) as connection:
            schema.migrate(connection, rows=rows)
        target = _set_aside(path)
        new.replace(path)
    finally:
        new.unlink(missing_ok=True)
    return target


def _set_aside(path: Path) -> Path:
    number = 1
    while (target := path.with_name(f"{path.name}.damaged-{number}")).exists():
        number += 1
    for suffix in ("", "-journal", "-wal", "-shm"):
        with suppress(FileNotFoundError):
            Path(f"{path}{suffix}").rename(f"{target}{suffix}")
    return target
