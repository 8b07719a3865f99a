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


def is_database(path: Path) -> bool:
    with suppress(OSError, ValueError):
        if path.is_file():
            with path.open("rb") as file:
                return file.read(16) == b"SQLite format 3\0"
    return False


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
    READ_ONLY = N_("Meiro can't save: your saved data is read-only. It keeps trying.")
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


def trouble_of(error: Exception, path: Path) -> Trouble:
    if isinstance(error, NewerError):
        return Trouble.NEWER
    if isinstance(error, OSError):
        trouble = BY_ERRNO.get(error.errno, Trouble.UNREACHABLE)
    else:
        trouble = BY_SQLITE_CODE.get(sqlite_code(error), Trouble.UNREACHABLE)
    is_refusal = trouble is Trouble.READ_ONLY or sqlite_code(error) == sqlite3.SQLITE_CANTOPEN
    # Windows refuses a file that another program holds open with the same errors as a read-only one.
    if sys.platform == "win32" and is_refusal and _may_be_written(path):
        return Trouble.LOCKED
    return trouble


def _may_be_written(path: Path) -> bool:
    """On Windows `os.access` knows only the read-only attribute, so the folder has to be tried."""
    with suppress(OSError), Path(f"{path}.lock").open("ab"):
        return path.is_file() and os.access(path, os.W_OK)
    return False


# Opening and checking the database's file, and setting a damaged one aside.


LOCK_SECONDS = 1.0  # another window holds the lock for a few milliseconds
REPAIR_SECONDS = 20.0  # the longest wait for another window's repair
SYNCHRONOUS = "FULL"  # A commit waits for the disk, so that it survives a loss of power.
NEWER_VERSIONS = range(schema.VERSION + 1, 101)  # a higher number is a spoilt one

SUFFIXES = ("", "-journal", "-wal", "-shm")  # of a database, and of the files that SQLite keeps beside it

Definitions = set[tuple[object, ...]]


def connect(path: Path | str = ":memory:", patience: float = 0) -> sqlite3.Connection:
    """The path is given as it is, because SQLite's URIs can't name a Windows network folder's host."""
    connection = sqlite3.connect(path, timeout=patience, isolation_level=None)
    connection.text_factory = lambda text: text.decode(errors="replace")
    connection.execute("PRAGMA fullfsync = ON")  # Without it, macOS leaves a commit in the drive's cache.
    schema.add_parsers(connection)
    return connection


def blank(version: int = schema.VERSION) -> sqlite3.Connection:
    """A database in memory that has the tables and nothing in them."""
    connection = connect()
    schema.migrate(connection, version)
    return connection


def signature(path: Path) -> object:
    """It changes when the file is written, replaced or deleted."""
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns


def is_sound(path: Path, every_page: bool, patience: float) -> bool:
    """False if the file is missing, empty or damaged. One that is locked or too new raises an error."""
    try:
        _check_header(path)
        with closing(connect(path, patience)) as file:
            return check(file, every_page) > 0
    except (FileNotFoundError, DamagedError):
        return False


def open_current(path: Path, patience: float) -> sqlite3.Connection:
    """Open a sound file, and upgrade it if it is from an earlier Meiro."""
    file = connect(path, patience)
    try:
        file.execute(f"PRAGMA synchronous = {SYNCHRONOUS}")
        use_rollback_journal(file)
        schema.migrate(file)
    except Exception:
        file.close()
        raise
    return file


@contextmanager
def attached(connection: sqlite3.Connection, other: Path | sqlite3.Connection, name: str) -> Iterator[None]:
    """Give a connection a second database for a while: a file that exists, or a copy of one in memory."""
    if isinstance(other, Path):
        other.stat()  # SQLite would create it.
    connection.execute(f"ATTACH ? AS {name}", [str(other) if isinstance(other, Path) else ":memory:"])
    try:
        if isinstance(other, Path):
            connection.execute(f"PRAGMA {name}.synchronous = {SYNCHRONOUS}")
        else:
            connection.deserialize(other.serialize(), name=name)
        yield
    finally:
        connection.execute(f"DETACH {name}")


def begin_writing(connection: sqlite3.Connection) -> None:
    """Wait for the main file's lock. BEGIN IMMEDIATE would take that of an attached file too."""
    connection.execute("BEGIN")
    connection.execute("DELETE FROM main.stamp WHERE false")


def check_writable(connection: sqlite3.Connection) -> None:
    """Only a real write meets a read-only folder, where the journal can't be made."""
    connection.execute("BEGIN EXCLUSIVE")  # A program that only reads would stop a commit too.
    connection.execute("INSERT INTO main.stamp VALUES ('')")
    connection.rollback()


def _check_header(path: Path) -> None:
    """SQLite reads a file with a spoilt write version or text encoding, but never writes to it again."""
    with path.open("rb") as file:
        header = file.read(60)
        if len(header) == 60 and (header[18] > 2 or int.from_bytes(header[56:]) > 1):
            raise DamagedError


def check(connection: sqlite3.Connection, every_page: bool) -> int:
    """Return the version of a sound database, which is 0 if it is empty. Any other raises an error."""
    try:
        with connection:
            connection.execute("BEGIN")  # another window may be creating the tables just now
            version = schema.version_of(connection)
            if version in NEWER_VERSIONS and "runs" in schema.tables(connection):
                raise NewerError
            if not _has_tables_of(version, definitions(connection)):
                raise DamagedError
            if every_page:
                check_pages(connection, "main")
            return version
    except (sqlite3.Error, UnicodeError) as error:
        if sqlite_code(error) in BY_SQLITE_CODE:
            raise
        # A spoilt schema gives many kinds of error, even one about decoding SQLite's own message.
        raise DamagedError from error


def check_pages(connection: sqlite3.Connection, name: str) -> None:
    if connection.execute(f"PRAGMA {name}.integrity_check(1)").fetchone()[0] != "ok":
        raise DamagedError


def _has_tables_of(version: int, found: Definitions) -> bool:
    if version == 0:
        return not found
    return version in schema.VERSIONS and found >= expected_definitions(version)


def definitions(connection: sqlite3.Connection) -> Definitions:
    """Spaces are dropped, because versions of SQLite may space an added column differently."""
    return set(connection.execute("SELECT type, name, tbl_name, replace(sql, ' ', '') FROM sqlite_master"))


@cache
def expected_definitions(version: int) -> Definitions:
    with closing(blank(version)) as connection:
        return definitions(connection)


def snapshot(path: Path, header: bytes = b"") -> sqlite3.Connection:
    """The file's bytes as a database in memory, whoever has it locked. It has yet to be checked."""
    data = bytearray(path.read_bytes())
    data[: len(header)] = header
    connection = connect()
    if data:
        data[18:20] = b"\1\1"  # A database in memory can't have the first release's write-ahead log.
        connection.deserialize(data)
    return connection


@contextmanager
def scratch_copy(path: Path) -> Iterator[Path]:
    """A copy of a file with its journal played in. After a kill, the last records may be only there."""
    import shutil  # These would delay the menu.
    import tempfile

    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(shutil.copyfile(path, Path(folder, "copy")))
        for suffix in ("-journal", "-wal"):
            with suppress(FileNotFoundError):
                shutil.copyfile(f"{path}{suffix}", f"{scratch}{suffix}")
        with suppress(sqlite3.Error, UnicodeError), closing(connect(scratch)) as connection:
            use_rollback_journal(connection)
        yield scratch


def use_rollback_journal(connection: sqlite3.Connection) -> None:
    """The first release used SQLite's write-ahead log, which does not work in a network folder."""
    try:
        connection.execute("PRAGMA journal_mode = DELETE")
    except sqlite3.OperationalError as error:
        if sqlite_code(error) != sqlite3.SQLITE_BUSY:  # while another program has it open, the log will do
            raise


@contextmanager
def folder_lock(path: Path) -> Iterator[None]:
    """One window at a time makes a file anew. SQLite's lock works on every system."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with closing(sqlite3.connect(f"{path}.lock", timeout=REPAIR_SECONDS)) as lock:
        lock.execute("PRAGMA journal_mode = OFF")
        lock.execute("BEGIN EXCLUSIVE")
        yield


def replace(path: Path, contents: sqlite3.Connection) -> Path | None:
    """Make a file anew, and say where the old one was set aside, if it held anything. Hold the folder's lock.

    The old one stays until the new one is whole, since the disk may be full.
    """
    new = path.with_name(f"{path.name}.new")
    try:
        _remove(new)  # left by a window that was killed
        with closing(connect(new)) as connection:
            connection.execute(f"PRAGMA synchronous = {SYNCHRONOUS}")
            contents.backup(connection)
        set_aside_as = _set_aside(path) if path.exists() and path.stat().st_size else None
        _remove(path)  # SQLite would play the old file's journal into the new one.
        new.replace(path)
    finally:
        _remove(new)
    return set_aside_as


def _remove(path: Path) -> None:
    for suffix in SUFFIXES:
        Path(f"{path}{suffix}").unlink(missing_ok=True)


def _set_aside(path: Path) -> Path:
    number = 1
    while (target := path.with_name(f"{path.name}.damaged-{number}")).exists():
        number += 1
    for suffix in SUFFIXES:
        with suppress(FileNotFoundError):
            Path(f"{path}{suffix}").rename(f"{target}{suffix}")
    return target
