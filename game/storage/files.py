"""Opening and checking the database's file, and setting a damaged one aside."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from functools import cache
from pathlib import Path

from game.storage import schema
from game.storage.trouble import BY_SQLITE_CODE, DamagedError, NewerError, sqlite_code

LOCK_SECONDS = 1.0  # another window holds the lock for a few milliseconds
REPAIR_SECONDS = 20.0  # the longest wait for another window's repair
NEWER_VERSIONS = range(schema.VERSION + 1, 101)  # a higher number is a spoilt one

Definitions = set[tuple[object, ...]]


def connect(path: Path | str = ":memory:") -> sqlite3.Connection:
    """The path is given as it is, because SQLite's URIs can't name a Windows network folder's host."""
    connection = sqlite3.connect(path, timeout=LOCK_SECONDS, isolation_level=None, check_same_thread=False)
    connection.text_factory = lambda text: text.decode(errors="replace")
    return connection


def identity(path: Path) -> tuple[int, int] | None:
    """It changes when another file takes this name, and is None if there is none."""
    try:
        status = path.stat()
    except FileNotFoundError:
        return None
    return status.st_dev, status.st_ino


def open_checked(path: Path) -> sqlite3.Connection:
    """Open the file, or create it empty. One that is damaged or from a newer Meiro raises an error."""
    _check_header(path)
    connection = connect(path)
    try:
        check(connection)
    except Exception:
        connection.close()
        raise
    return connection


def _check_header(path: Path) -> None:
    """SQLite reads a file with a spoilt write version or text encoding, but never writes to it again."""
    with suppress(FileNotFoundError), path.open("rb") as file:
        header = file.read(60)
        if len(header) == 60 and (header[18] > 2 or int.from_bytes(header[56:]) > 1):
            raise DamagedError


def check(connection: sqlite3.Connection, every_page: bool = True) -> int:
    """Return the version of a sound database, which is 0 if it is empty. Any other raises an error."""
    try:
        with connection:
            connection.execute("BEGIN")  # another window may be creating the tables just now
            version = schema.version_of(connection)
            if version in NEWER_VERSIONS and "runs" in schema.tables(connection):
                raise NewerError
            if not _has_tables_of(version, definitions(connection)):
                raise DamagedError
            if every_page and connection.execute("PRAGMA integrity_check(1)").fetchone()[0] != "ok":
                raise DamagedError
            return version
    except (sqlite3.Error, UnicodeError) as error:
        if sqlite_code(error) in BY_SQLITE_CODE:
            raise
        # A spoilt schema gives many kinds of error, even one about decoding SQLite's own message.
        raise DamagedError from error


def _has_tables_of(version: int, found: Definitions) -> bool:
    if version == 0:
        return not found
    return version in schema.VERSIONS and found >= expected_definitions(version)


def definitions(connection: sqlite3.Connection) -> Definitions:
    """Spaces are dropped, because versions of SQLite may space an added column differently."""
    return set(connection.execute("SELECT type, name, tbl_name, replace(sql, ' ', '') FROM sqlite_master"))


@cache
def expected_definitions(version: int) -> Definitions:
    with closing(connect()) as blank:
        schema.migrate(blank, version)
        return definitions(blank)


def snapshot(path: Path, header: bytes = b"") -> sqlite3.Connection:
    """The file's bytes as a database in memory, whoever has it locked. It has yet to be checked."""
    data = bytearray(path.read_bytes())
    data[: len(header)] = header
    connection = connect()
    if data:
        data[18:20] = b"\1\1"  # A database in memory can't have the first release's write-ahead log.
        connection.deserialize(data)
    return connection


def use_rollback_journal(connection: sqlite3.Connection) -> None:
    """The first release used SQLite's write-ahead log, which does not work in a network folder."""
    try:
        connection.execute("PRAGMA journal_mode = DELETE")
    except sqlite3.OperationalError as error:
        if sqlite_code(error) != sqlite3.SQLITE_BUSY:  # while another program has it open, the log will do
            raise


@contextmanager
def folder_lock(path: Path) -> Iterator[None]:
    """One window at a time creates, replaces or backs up the file. SQLite's lock works on every system."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with closing(sqlite3.connect(f"{path}.lock", timeout=REPAIR_SECONDS)) as lock:
        lock.execute("PRAGMA journal_mode = OFF")
        lock.execute("BEGIN EXCLUSIVE")
        yield


@contextmanager
def scratch_file(path: Path) -> Iterator[Path]:
    """Where a file is built before it gets its name. Hold the folder's lock."""
    scratch = path.with_name(f"{path.name}.new")
    scratch.unlink(missing_ok=True)  # left by a window that was killed
    try:
        yield scratch
    finally:
        scratch.unlink(missing_ok=True)


def replace_damaged(path: Path, rows: schema.Rows) -> Path:
    """Say where the damaged file went. It stays until the new one is whole, since the disk may be full."""
    with scratch_file(path) as new:
        with closing(connect(new)) as connection:
            schema.migrate(connection, rows=rows)
        target = _set_aside(path)
        new.replace(path)
    return target


def _set_aside(path: Path) -> Path:
    number = 1
    while (target := path.with_name(f"{path.name}.damaged-{number}")).exists():
        number += 1
    for suffix in ("", "-journal", "-wal", "-shm"):
        with suppress(FileNotFoundError):
            Path(f"{path}{suffix}").rename(f"{target}{suffix}")
    return target
