"""The player's data. The game works on a copy in memory, and this keeps the copy and the file in step."""

import sqlite3
import threading
import traceback
from collections.abc import Hashable, Mapping, Sequence
from contextlib import closing, suppress
from datetime import date
from itertools import chain
from pathlib import Path

from game.core.messages import Message
from game.storage import backups, files, schema
from game.storage.files import FILE_ERRORS, DamagedError, Trouble, is_damage, trouble_of
from game.storage.schema import all_rows, drop_unsound, hide_unsound, merged_rows, missing_rows, select

Statement = tuple[str, Sequence[object] | Mapping[str, object]]

SYNC_SECONDS = 1.0  # between retries, and between looks for what another window has written
FIRST_SYNC_SECONDS = 0.25  # by then the first frame has been drawn

SAVE_SECONDS = 0.4  # the pause between two saves of a run or a draft that keeps changing


class Database:
    """A write shows in the copy at once, and is pending until the file has it too. `trouble` says why not.

    A lazy one puts off checking and copying the file. Until then it reads from the file itself, but a read
    that fails or follows a write waits for the copy.
    """

    def __init__(self, path: Path, is_lazy: bool = False) -> None:
        self.path = path
        self.trouble: Trouble | None = None
        self.set_aside_as: Path | None = None
        self.restored_from: date | None = None  # the day of the backup
        self.unsound_rows = 0
        self._pending: dict[Hashable, Sequence[Statement]] = {}
        self._copy = files.connect()
        schema.migrate(self._copy)
        self._file: sqlite3.Connection | None = None
        self._identity: object = None  # of the file that was last opened
        self._copied_version: object = None  # the file's `data_version` when it was last copied
        self._has_read_file = False
        # The window takes only the first lock, which the writer never holds while waiting for the disk.
        self._copy_lock, self._file_lock = threading.Lock(), threading.Lock()
        self._writer: threading.Thread | None = None
        self._wake, self._has_flushed, self._is_closed = threading.Event(), threading.Event(), False
        self._unchecked_file = _open_unchecked(path) if is_lazy else None
        if not self._unchecked_file:
            self.flush()

    @property
    def trouble_message(self) -> Message | None:
        """What to tell the player, if anything is wrong."""
        if self.trouble:
            return Message(self.trouble.value)
        if self.set_aside_as and self.restored_from:
            return Message(
                "Your saved data was damaged. The backup of {day} is restored, and the old file is {file}.",
                day=self.restored_from.isoformat(),
                file=self.set_aside_as.name,
            )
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
            if self._unchecked_file:
                with suppress(sqlite3.Error, UnicodeError):
                    return select(self._unchecked_file, sql, parameters)
        if not self._has_flushed.is_set():
            self._flush_soon()
            self._has_flushed.wait()
        with self._copy_lock:
            return select(self._copy, sql, parameters)

    def write(self, key: Hashable, *statements: Statement) -> None:
        """Make a change, in place of any that is pending under the same key. It must be safe to repeat."""
        self._close_unchecked_file()
        with self._copy_lock:
            _execute(self._copy, statements)
            self._pending.pop(key, None)
            self._pending[key] = statements
        self._flush_soon()

    def _flush_soon(self) -> None:
        if self._writer:
            self._wake.set()
        else:
            self.flush()

    def flush_in_background(self) -> None:
        """From now on a write never waits for the file, and one that failed is retried by itself."""

        def keep_flushing() -> None:
            self._wake.wait(FIRST_SYNC_SECONDS)
            needs_backup = True
            while not self._is_closed:
                self._wake.clear()
                try:
                    if self.flush() and needs_backup:
                        needs_backup = False
                        self._back_up()
                except Exception:  # if this thread ended, nothing would be saved and nobody would be told
                    if not self.trouble:
                        traceback.print_exc()
                    self.trouble = Trouble.UNREACHABLE
                self._wake.wait(SYNC_SECONDS)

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
                    self._repair()
                    self._synchronise()
                self.trouble = None
            except FILE_ERRORS as error:
                self.trouble = trouble_of(error)
                self._close_file()
                if not self._has_read_file:
                    with suppress(*FILE_ERRORS):  # the player still gets to see their records
                        self._take_snapshot()
            finally:
                self._close_unchecked_file()
                self._has_flushed.set()
            return self.trouble is None

    def _synchronise(self) -> None:
        if files.identity(self.path) != self._identity:
            self._close_file()
        file = self._file or self._open_file()
        if files.check(file, every_page=False) != schema.VERSION:
            raise DamagedError  # it has been emptied or overwritten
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
        if not self.path.exists():
            with files.folder_lock(self.path), closing(files.connect(self.path)) as new:
                if not schema.version_of(new):  # or else another window has just made it
                    schema.migrate(new, rows=self._all_rows())
        identity = files.identity(self.path)
        file = self._file = files.open_checked(self.path)
        version = schema.version_of(file)
        if not version and (self._has_read_file or backups.latest_backup(self.path)):
            raise DamagedError
        if version and not self._has_read_file:
            self._copy_if_changed(file)  # first, since the rest fails in a read-only folder
        if version < schema.VERSION:
            backups.back_up(self.path, file)
        files.use_rollback_journal(file)
        schema.migrate(file)
        if self._identity not in (None, identity):
            # Another file has taken its place, and gains whatever only the copy has.
            with file:
                file.execute("BEGIN IMMEDIATE")
                schema.add_rows(file, missing_rows(all_rows(file), self._all_rows()))
        self._identity = identity
        return file

    def _all_rows(self) -> schema.Rows:
        with closing(files.connect()) as copy:
            with self._copy_lock:
                self._copy.backup(copy)  # so that the window's reads wait only for this
            return all_rows(copy)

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

    def _take_snapshot(self) -> None:
        copy = files.snapshot(self.path)
        if files.check(copy):
            self._take_copy(copy)

    def _take_copy(self, copy: sqlite3.Connection) -> None:
        schema.migrate(copy)
        self.unsound_rows = drop_unsound(copy)
        with self._copy_lock:
            _execute(copy, [*chain.from_iterable(self._pending.values())])
            self._copy.close()
            self._copy, self._has_read_file = copy, True

    def _repair(self) -> None:
        self._close_file()
        self._close_unchecked_file()
        with files.folder_lock(self.path):
            if _is_sound(self.path):
                return  # another window has repaired it
            if self._has_read_file:
                self.restored_from = None  # the copy is newer than any backup
            else:
                self._restore()
            self.set_aside_as = files.replace_damaged(self.path, self._all_rows())

    def _restore(self) -> None:
        found = backups.salvage(self.path)
        if backup := backups.latest_backup(self.path):
            found, self.restored_from = merged_rows(found, backup.rows), backup.day
        copy = files.connect()
        schema.migrate(copy, rows=found)
        self._take_copy(copy)

    def _back_up(self) -> None:
        with self._file_lock, suppress(*FILE_ERRORS):  # the game can do without, and tries again on closing
            if self._file:
                backups.back_up(self.path, self._file)

    def _close_unchecked_file(self) -> None:
        with self._copy_lock:
            if self._unchecked_file:
                self._unchecked_file.close()
            self._unchecked_file = None

    def _close_file(self) -> None:
        if self._file:
            self._file.close()
        self._file = self._copied_version = None

    def close(self) -> None:
        if self._pending or self._has_read_file:
            self.flush()
        self._back_up()  # A file that was empty when it was opened has had none yet.
        self._close_unchecked_file()
        with self._file_lock:
            self._is_closed = True
            self._close_file()
            self._copy.close()
        self._has_flushed.set()
        self._wake.set()


def _open_unchecked(path: Path) -> sqlite3.Connection | None:
    """The file, if it has today's tables. Their rows are checked as they are read."""
    with suppress(*FILE_ERRORS):
        if path.exists():
            file = files.connect(path)
            with suppress(*FILE_ERRORS):
                file.execute("PRAGMA busy_timeout = 100")  # a longer wait is left to `flush`
                if files.check(file, every_page=False) == schema.VERSION:
                    hide_unsound(file)
                    return file
            file.close()
    return None


def _is_sound(path: Path) -> bool:
    try:
        with closing(files.open_checked(path)) as file:
            return schema.version_of(file) > 0
    except DamagedError:
        return False


def _execute(connection: sqlite3.Connection, statements: Sequence[Statement]) -> None:
    with connection:
        connection.execute("BEGIN IMMEDIATE")
        for sql, parameters in statements:
            connection.execute(sql, parameters)
