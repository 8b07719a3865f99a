"""The database's file: where it is, what can be wrong with it, and how it is opened."""

import errno
import os
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from enum import Enum
from functools import cache
from pathlib import Path

from platformdirs import user_data_path

from game.core.messages import N_, MeiroError
from game.storage import schema

# Where the player's data is kept.


PORTABLE_DATA = "meiro-data"


def database_path() -> Path:
    try:
        if home := os.environ.get("MEIRO_HOME"):
            return Path(home).expanduser() / "meiro.db"
        return (_portable_data() or user_data_path("meiro", appauthor=False)) / "meiro.db"
    except RuntimeError:
        raise MeiroError(
            "the home folder in {name} can't be found: set MEIRO_HOME to a full path", name=home or "~"
        ) from None


def _portable_data() -> Path | None:
    """The folder that the player has made beside a portable build's program, or else beside its folder."""
    if not getattr(sys, "frozen", False):
        return None
    folder = Path(sys.executable).parent  # PyInstaller has followed any link to it.
    if folder.match("*.app/Contents/MacOS"):
        folder = folder.parents[2]
    # Unlike Path.is_dir, this does not raise if the folder may not be read.
    return next(filter(os.path.isdir, (folder / PORTABLE_DATA, folder.parent / PORTABLE_DATA)), None)


# What can be wrong with the player's data, and what they are told.


class Trouble(Enum):
    """Why nothing can be saved just now. The value is what the player is told."""

    NEWER = N_("Your saved data is from a newer Meiro. It is left alone, and nothing will be saved.")
    LOCKED = N_("Meiro can't save: another program is using your saved data. It keeps trying.")
    FULL = N_("Meiro can't save: the disk is full. It keeps trying.")
    READ_ONLY = N_("Meiro can't save: the data folder is read-only. It keeps trying.")
    UNREACHABLE = N_("Meiro can't save: the data folder can't be used. It keeps trying.")


class DamagedError(Exception):
    pass


class NewerError(Exception):
    pass


FILE_ERRORS = (OSError, sqlite3.Error, DamagedError, NewerError)
BY_SQLITE_CODE = {
    sqlite3.SQLITE_BUSY: Trouble.LOCKED,
    sqlite3.SQLITE_LOCKED: Trouble.LOCKED,
    sqlite3.SQLITE_PROTOCOL: Trouble.LOCKED,
    sqlite3.SQLITE_FULL: Trouble.FULL,
    sqlite3.SQLITE_READONLY: Trouble.READ_ONLY,
    sqlite3.SQLITE_PERM: Trouble.READ_ONLY,
    sqlite3.SQLITE_CANTOPEN: Trouble.UNREACHABLE,
    sqlite3.SQLITE_IOERR: Trouble.UNREACHABLE,
}
BY_ERRNO: dict[int | None, Trouble] = {
    errno.ENOSPC: Trouble.FULL,
    errno.EROFS: Trouble.READ_ONLY,
    errno.EACCES: Trouble.READ_ONLY,
}


def sqlite_code(error: Exception) -> int:
    """The primary result code, which is the low byte of the extended one."""
    return int(getattr(error, "sqlite_errorcode", 0)) & 0xFF


def is_damage(error: Exception) -> bool:
    return isinstance(error, DamagedError) or sqlite_code(error) in (
        sqlite3.SQLITE_CORRUPT,
        sqlite3.SQLITE_NOTADB,
    )


def trouble_of(error: Exception) -> Trouble:
    if isinstance(error, NewerError):
        return Trouble.NEWER
    if isinstance(error, OSError):
        return BY_ERRNO.get(error.errno, Trouble.UNREACHABLE)
    return BY_SQLITE_CODE.get(sqlite_code(error), Trouble.UNREACHABLE)


# Opening and checking the database's file, and setting a damaged one aside.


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
