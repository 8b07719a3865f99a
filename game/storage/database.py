"""The player's data. The game works on a copy in memory, and this keeps the copy and the file in step."""

import os
import sqlite3
import threading
import traceback
from collections.abc import Hashable, Mapping, Sequence
from contextlib import suppress
from itertools import chain
from pathlib import Path

from game.core.messages import Message
from game.storage import files, schema
from game.storage.rescue import rescue
from game.storage.rows import drop_unsound
from game.storage.trouble import DamagedError, NewerError, Trouble, is_damage, trouble_of

Statement = tuple[str, Sequence[object] | Mapping[str, object]]

SYNC_SECONDS = 1.0  # between retries, and between looks for what another window has written
FILE_ERRORS = (OSError, sqlite3.Error, DamagedError, NewerError)


class Database:
    """A write shows in the copy at once, and is pending until the file has it too. `trouble` says why not."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.trouble: Trouble | None = None
        self.set_aside_as: Path | None = None
        self.unsound_rows = 0
        self._pending: dict[Hashable, Sequence[Statement]] = {}
        self._copy = files.connect()
        schema.migrate(self._copy)
        self._file: sqlite3.Connection | None = None
        self._copied_version: object = None  # the file's `data_version` when it was last copied
        self._has_read_file = False
        # The window takes only the first lock, which is never held while waiting for the disk.
        self._copy_lock, self._file_lock = threading.Lock(), threading.Lock()
        self._writer: threading.Thread | None = None
        self._wake, self._is_closed = threading.Event(), False
        self.flush()

    @property
    def trouble_message(self) -> Message | None:
        """What to tell the player, if anything is wrong."""
        if self.trouble:
            return Message(self.trouble.value)
        if self.set_aside_as:
            return Message(
                "Your saved data was damaged. What could be read is kept, and the old file is {file}.",
                file=self.set_aside_as.name,
            )
        if self.unsound_rows:
            return Message(
                "Saved entries that can't be read: {n}. They are skipped, and stay in the file.",
                n=self.unsound_rows,
            )
        return None

    def read(self, sql: str, parameters: Sequence[object] = ()) -> list[sqlite3.Row]:
        with self._copy_lock:
            cursor = self._copy.execute(sql, parameters)
            return [sqlite3.Row(cursor, row) for row in cursor]

    def write(self, key: Hashable, *statements: Statement) -> None:
        """Make a change, in place of any that is pending under the same key. It must be safe to repeat."""
        with self._copy_lock:
            _execute(self._copy, statements)
            self._pending.pop(key, None)
            self._pending[key] = statements
        if self._writer:
            self._wake.set()
        else:
            self.flush()

    def flush_in_background(self) -> None:
        """From now on a write never waits for the file, and one that failed is retried by itself."""

        def keep_flushing() -> None:
            while not self._is_closed:
                self._wake.wait(SYNC_SECONDS)
                self._wake.clear()
                try:
                    self.flush()
                except Exception:  # if this thread ended, nothing would be saved and nobody would be told
                    if not self.trouble:
                        traceback.print_exc()
                    self.trouble = Trouble.UNREACHABLE

        self._writer = threading.Thread(target=keep_flushing, daemon=True)
        self._writer.start()

    def flush(self) -> bool:
        """Write what is pending, take in what other windows wrote, and say whether all is saved."""
        with self._file_lock:
            if self._is_closed:
                return not self._pending
            try:
                try:
                    self._synchronise()
                except FILE_ERRORS as error:
                    if not is_damage(error):
                        raise
                    self._replace_damaged_file()
                    self._synchronise()
                self.trouble = None
            except FILE_ERRORS as error:
                self.trouble = trouble_of(error)
                self._close_file()
                if not (self._has_read_file or self.trouble is Trouble.NEWER):
                    with suppress(*FILE_ERRORS):  # the player still gets to see their records
                        self._take_copy(rescue(self.path), are_rows_counted=False)
            return self.trouble is None

    def _synchronise(self) -> None:
        if not self.path.exists():
            self._close_file()  # opening it again brings everything back
        file = self._file or self._open_file()
        if schema.version_of(file) > schema.VERSION:
            raise NewerError
        with self._copy_lock:
            pending = dict(self._pending)
        if pending:
            _execute(file, [*chain.from_iterable(pending.values())])
            with self._copy_lock:
                self._pending = {
                    key: each for key, each in self._pending.items() if pending.get(key) is not each
                }
        self._copy_if_changed(file)

    def _open_file(self) -> sqlite3.Connection:
        file = self._file = files.open_checked(self.path)
        is_new = not schema.version_of(file)
        if not (is_new or self._has_read_file):
            self._copy_if_changed(file)  # first, since the rest fails in a read-only folder
        files.use_rollback_journal(file)
        schema.migrate(file, rows=self._all_rows() if is_new else {})
        return file

    def _all_rows(self) -> schema.Rows:
        return {table: self.read(f"SELECT * FROM {table} ORDER BY rowid") for table in schema.TABLES}

    def _copy_if_changed(self, file: sqlite3.Connection) -> None:
        with file:
            file.execute("BEGIN")
            schema.version_of(file)  # reading takes the lock, for which a backup would wait for ever
            (version,) = file.execute("PRAGMA data_version").fetchone()
            if version == self._copied_version:
                return
            copy = files.connect()
            file.backup(copy)
        self._take_copy(copy)
        self._copied_version = version

    def _take_copy(self, copy: sqlite3.Connection, are_rows_counted: bool = True) -> None:
        schema.migrate(copy)
        dropped = drop_unsound(copy)
        self.unsound_rows = dropped if are_rows_counted else 0
        with self._copy_lock:
            _execute(copy, [*chain.from_iterable(self._pending.values())])
            self._copy.close()
            self._copy, self._has_read_file = copy, True

    def _replace_damaged_file(self) -> None:
        self._close_file()
        if not self._has_read_file:
            self._take_copy(rescue(self.path), are_rows_counted=False)
        self.set_aside_as = files.replace_damaged(self.path, self._all_rows())

    def _close_file(self) -> None:
        if self._file:
            self._file.close()
        self._file = self._copied_version = None

    def close(self) -> None:
        if self._pending or not os.path.lexists(self.path):
            self.flush()
        with self._file_lock:
            self._is_closed = True
            self._close_file()
            self._copy.close()
        self._wake.set()


def _execute(connection: sqlite3.Connection, statements: Sequence[Statement]) -> None:
    with connection:
        connection.execute("BEGIN IMMEDIATE")
        for sql, parameters in statements:
            connection.execute(sql, parameters)
