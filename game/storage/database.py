"""Opens the player's database, and keeps the game running when that fails."""

import sqlite3
import time
from collections.abc import Mapping, Sequence
from contextlib import closing, suppress
from enum import Enum, auto
from itertools import chain
from pathlib import Path

from game.core.messages import Message
from game.storage import schema

Statement = tuple[str, Sequence[object] | Mapping[str, object]]

LOCK_SECONDS = 1.0  # another window holds the lock for a millisecond or so
OPEN_ATTEMPTS = 5


class Trouble(Enum):
    DAMAGED = auto()  # The file was renamed, and a new one was created.
    NEWER = auto()  # A newer Meiro wrote the file, so nothing is saved to it.
    CANNOT_SAVE = auto()


class _DamagedError(Exception):
    pass


class _NewerError(Exception):
    pass


class Database:
    """A database that never raises. If the file is unusable it works in memory, and `trouble` says why."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.trouble: Trouble | None = None
        self.set_aside_as: Path | None = None
        self.in_memory = False
        self._pending: dict[str, list[Statement]] = {}
        try:
            try:
                self._connection = _connect(path)
            except _DamagedError:
                self.set_aside_as = _set_aside(path)
                self._connection = _connect(path)
                self.trouble = Trouble.DAMAGED
        except _NewerError:
            self._work_in_memory(Trouble.NEWER)
        except (OSError, sqlite3.Error, _DamagedError):
            self._work_in_memory(Trouble.CANNOT_SAVE)
        self._connection.row_factory = sqlite3.Row

    def _work_in_memory(self, trouble: Trouble) -> None:
        self.trouble, self.in_memory = trouble, True
        self._connection = sqlite3.connect(":memory:", isolation_level=None)
        # On a read-only disk the player still gets to see their records and settings.
        uri = self.path.absolute().as_uri() + "?mode=ro&immutable=1"
        with suppress(sqlite3.Error), closing(sqlite3.connect(uri, uri=True)) as stored:
            if trouble is Trouble.CANNOT_SAVE and _version(stored) <= schema.VERSION and _is_intact(stored):
                stored.backup(self._connection)
        _migrate(self._connection)

    @property
    def loses_data(self) -> bool:
        return self.trouble in (Trouble.NEWER, Trouble.CANNOT_SAVE)

    @property
    def trouble_message(self) -> Message | None:
        """What to tell the player, if anything is wrong."""
        if self.trouble is Trouble.DAMAGED and self.set_aside_as:
            name = self.set_aside_as.name
            return Message("Your saved data was damaged. It is set aside as {file}.", file=name)
        if self.trouble is Trouble.NEWER:
            return Message(
                "Your saved data is from a newer Meiro. It is left alone, and nothing will be saved."
            )
        if self.trouble is Trouble.CANNOT_SAVE:
            return Message("Meiro can't save: the data folder is read-only, full or in use.")
        return None

    def read(self, sql: str, parameters: Sequence[object] = ()) -> list[sqlite3.Row]:
        try:
            return self._connection.execute(sql, parameters).fetchall()
        except sqlite3.Error:
            self.trouble = Trouble.CANNOT_SAVE
            return []

    def write(self, *statements: Statement) -> bool:
        """Run the statements as one transaction, and say whether it went through."""
        try:
            with self._connection:
                self._connection.execute("BEGIN IMMEDIATE")
                for sql, parameters in statements:
                    self._connection.execute(sql, parameters)
        except sqlite3.Error:
            self.trouble = Trouble.CANNOT_SAVE
            return False
        if self.trouble is Trouble.CANNOT_SAVE and not self.in_memory:
            self.trouble = None
        return True

    def queue(self, key: str, *statements: Statement) -> None:
        """Keep statements for the next `flush`, in place of any that are waiting under the same key."""
        self._pending[key] = list(statements)

    def flush(self) -> bool:
        """Write what is waiting, and say whether that went through. If not, it goes on waiting."""
        if self._pending and self.write(*chain.from_iterable(self._pending.values())):
            self._pending.clear()
        return not self._pending

    def close(self) -> None:
        self._connection.close()


def _connect(path: Path, attempts: int = OPEN_ATTEMPTS) -> sqlite3.Connection:
    path.parent.mkdir(parents=True, exist_ok=True)
    connection = sqlite3.connect(path, timeout=LOCK_SECONDS, isolation_level=None)
    try:
        if _version(connection) > schema.VERSION:
            raise _NewerError
        if not _is_intact(connection):
            raise _DamagedError
        # With these settings a commit does not wait for the disk, but still survives a process crash.
        connection.execute("PRAGMA journal_mode = WAL")
        connection.execute("PRAGMA synchronous = NORMAL")
        _migrate(connection)
    except Exception as error:
        connection.close()
        cause = getattr(error, "sqlite_errorcode", 0) & 0xFF
        if cause in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
            raise _DamagedError from error
        if cause == sqlite3.SQLITE_BUSY and attempts > 1:
            time.sleep(0.05)  # the switch to WAL does not wait for another window's lock by itself
            return _connect(path, attempts - 1)
        raise
    return connection


def _version(connection: sqlite3.Connection) -> int:
    return int(connection.execute("PRAGMA user_version").fetchone()[0])


def _is_intact(connection: sqlite3.Connection) -> bool:
    with connection:
        connection.execute("BEGIN")  # another window may be creating the tables just now
        tables = {
            name for (name,) in connection.execute("SELECT name FROM sqlite_master WHERE type = 'table'")
        }
        has_our_tables = (
            tables >= schema.TABLES.get(version, set()) if (version := _version(connection)) else not tables
        )
        return has_our_tables and connection.execute("PRAGMA quick_check").fetchone()[0] == "ok"


def _migrate(connection: sqlite3.Connection) -> None:
    if _version(connection) == schema.VERSION:
        return
    with connection:
        connection.execute("BEGIN IMMEDIATE")
        for migration in schema.MIGRATIONS[_version(connection) :]:
            for statement in migration:
                connection.execute(statement)
        connection.execute(f"PRAGMA user_version = {schema.VERSION}")


def _set_aside(path: Path) -> Path:
    number = 1
    while (target := path.with_name(f"{path.name}.damaged-{number}")).exists():
        number += 1
    for suffix in ("", "-wal", "-shm"):
        with suppress(FileNotFoundError):
            Path(f"{path}{suffix}").rename(f"{target}{suffix}")
    return target
