"""The player's data. One worker owns the connection, so a save never holds up the window.

A write is queued and returns at once. A read waits its turn behind the writes, so it sees them. The worker
commits a moment later, to the backup too if there are new records. If the file can't be used, play goes on
with a stand-in in memory, and the writes wait until the file can take them.
"""

import sqlite3
import time
import traceback
from collections import Counter
from collections.abc import Callable, Hashable, Mapping, Sequence
from concurrent.futures import Future
from contextlib import closing, suppress
from functools import partial
from pathlib import Path
from queue import Empty, SimpleQueue
from threading import Thread
from typing import Any, TypeVar

from game.core.messages import MeiroError
from game.i18n.translations import _
from game.storage import backups, files, merging, schema
from game.storage.files import FILE_ERRORS, Trouble, is_damage, trouble_of

T = TypeVar("T")
Change = Callable[[sqlite3.Connection], object]
Rows = Sequence[Sequence[Any]]
Parameters = Sequence[object] | Mapping[str, object]

SAVE_SECONDS = 0.4  # the pause between two saves of a run or a draft that keeps changing
COMMIT_SECONDS = 0.05  # A commit is put off this long, so that the reads which follow a write come first.
LOOK_SECONDS = 1.0  # between two looks at the file, for another window's writes or an accident


class Database:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.trouble: Trouble | None = None  # why nothing can be saved just now
        self.brought_back: Counter[str] = Counter()
        self.set_aside_as: Path | None = None
        self.unsound_rows = 0
        self.lacks_backup = False
        self._last_answer: Future[Any] | None = None
        self._answers: dict[Hashable, Rows | None] = {}

        # The rest belongs to the worker.
        self._connection: sqlite3.Connection | None = None
        self._is_stand_in = False
        self._unsaved: dict[Hashable, Change] = {}
        self._backed_up_early: Counter[str] = Counter()  # by the stand-in, and so not news when they return
        self._seen: dict[Path, object] = {}  # the file and the backup, as we last left them
        self._is_saving = False
        self._has_written = False
        self._needs_check = True
        self._save_at = time.monotonic() + LOOK_SECONDS
        self._is_closed = False
        self._requests: SimpleQueue[tuple[Callable[[], Any], Future[Any]]] = SimpleQueue()
        Thread(target=self._serve, daemon=True).start()

    @property
    def is_busy(self) -> bool:
        """Whether a read might now have to wait for the disk."""
        return self._is_saving or not (self._last_answer is None or self._last_answer.done())

    def read(self, sql: str, parameters: Parameters = ()) -> list[sqlite3.Row]:
        """A table's plain name is a view that leaves out unsound rows."""
        answer: Future[list[sqlite3.Row]]
        answer = self._ask(self._use, lambda connection: connection.execute(sql, parameters).fetchall())
        return answer.result()

    def recall(self, sql: str, *parameters: object) -> Rows:
        """A read that a run may need in any frame. The answer is kept until someone else writes."""
        rows = self._answers.get((sql, parameters))
        if rows is None:
            rows = self._answers[sql, parameters] = self.read(sql, parameters)
        return rows

    def expect(self, rows: Rows | None, sql: str, *parameters: object) -> None:
        """After a write, say what `recall` now gives, or with None that it must read again."""
        self._answers[sql, parameters] = rows

    def write(self, sql: str, parameters: Parameters = (), key: Hashable = None) -> None:
        """The table itself is called `main.name`."""
        self.change(lambda connection: connection.execute(sql, parameters), key)

    def change(self, change: Change, key: Hashable = None) -> None:
        """Queue a write. If one with the same key is still waiting for the file, this takes its place."""
        self._ask(self._change, change, key or object()).add_done_callback(self._report_bug)

    def flush(self) -> bool:
        """Wait until all that was written is in the file, and say whether it is."""
        self._ask(self._save).result()
        return self.trouble is None

    def check(self) -> None:
        """Look at every page and every record now. Otherwise that is done in the first quiet moment."""
        self._ask(self._save, self._check).result()

    def add_records_of(self, other: Path) -> tuple[Counter[str], bool]:
        """Merge in another file, which may be slow. Say what was new, and whether all of it could be read."""
        copy = self._ask(backups.copy_to_merge, other).result()
        return self._ask(self._merge, copy.connection).result(), copy.is_whole

    def close(self) -> None:
        if not self._is_closed:
            self._ask(self._close).result()

    def notice(self) -> str:
        """What to tell the player about their data, in one line. It is empty if all is well."""
        if self.trouble:
            return _(self.trouble.value)
        records = merging.describe(self.brought_back)
        if self.set_aside_as and records:
            text = _("Saved data was damaged, and is now {file}. Brought back: {records}.")
            return text.format(file=self.set_aside_as.name, records=records)
        if self.set_aside_as:
            text = _("Saved data was damaged, and is now {file}. It held no records that could be read.")
            return text.format(file=self.set_aside_as.name)
        if records:
            return _("Brought back from the backup: {records}.").format(records=records)
        if self.lacks_backup:
            text = _("Your records are saved, but their backup can't be written: {file}.")
            return text.format(file=backups.backup_path(self.path).name)
        if self.unsound_rows:
            text = _("Saved entries that can't be read: {n}. They are skipped, and stay in the file.")
            return text.format(n=self.unsound_rows)
        return ""

    def _ask(self, work: Callable[..., T], *arguments: object) -> "Future[T]":
        answer: Future[T] = Future()
        if self._is_closed:
            answer.set_exception(sqlite3.ProgrammingError("the database is closed"))
        else:
            self._last_answer = answer
            self._requests.put((partial(work, *arguments), answer))
        return answer

    def _report_bug(self, answer: "Future[Any]") -> None:
        """Nobody waits for a write or a look, so a bug in one would otherwise go unseen."""
        if error := answer.exception():
            if not self.trouble:
                traceback.print_exception(error)
            self.trouble = Trouble.UNREACHABLE

    # The worker runs all that follows.

    def _serve(self) -> None:
        while not self._is_closed:
            try:
                work, answer = self._requests.get(timeout=max(0, self._save_at - time.monotonic()))
            except Empty:
                work, answer = self._use_quiet_moment, Future()
                answer.add_done_callback(self._report_bug)
            try:
                answer.set_result(work())
            except Exception as error:
                answer.set_exception(error)

    def _use(self, work: Callable[[sqlite3.Connection], T]) -> T:
        """Do some work on the file as it now is, or else on the stand-in."""
        if not self._connection or (not self._is_stand_in and self._has_changed()):
            self._save()
        assert self._connection
        try:
            return work(self._connection)
        except FILE_ERRORS as error:
            self._recover(error)
        try:
            return work(self._connection)
        except FILE_ERRORS as error:
            self._stand_in(error)
        return work(self._connection)

    def _change(self, change: Change, key: Hashable) -> None:
        self._use(lambda connection: _apply(connection, change))
        self._unsaved.pop(key, None)
        self._unsaved[key] = change
        self._has_written = True
        self._save_at = min(self._save_at, time.monotonic() + COMMIT_SECONDS)

    def _merge(self, copy: sqlite3.Connection) -> Counter[str]:
        added: Counter[str] = Counter()

        def add(file: sqlite3.Connection) -> None:
            with files.attached(file, copy, "other"), file:
                files.begin_writing(file)
                added.update(merging.add_records(file, "other", "main"))
                backups.restamp(file)
            self._answers = {}
            self._check(file)

        with closing(copy):
            self._save(then=self._check)  # so that no damage is met halfway
            self._save(then=add)
        if self.trouble:
            raise MeiroError(self.trouble.value)
        return added

    def _use_quiet_moment(self) -> None:
        is_due = self._needs_check and not self._unsaved and self._is_backup_worth_trying()
        self._save(then=self._check_until_asked if is_due else None)

    def _is_backup_worth_trying(self) -> bool:
        """Reads must not wait behind the retries of a lock that lasts."""
        return not self.lacks_backup or backups.can_be_written(self.path)

    def _check_until_asked(self, file: sqlite3.Connection) -> None:
        """With many records the check is slow, so it gives way to any request and is tried again later."""
        file.set_progress_handler(lambda: not self._requests.empty(), 10_000)
        try:
            self._check(file)
        finally:
            file.set_progress_handler(None, 0)

    def _save(self, then: Change | None = None) -> None:
        self._is_saving = True
        try:
            if not self._connection or self._is_stand_in or self._has_changed():
                self._open()
            assert self._connection
            self._commit(self._connection)
            if then:
                then(self._connection)
            self.trouble = None
        except FILE_ERRORS as error:
            if files.sqlite_code(error) != sqlite3.SQLITE_INTERRUPT:
                self._recover(error)
        finally:
            self._is_saving = False
            self._save_at = time.monotonic() + LOOK_SECONDS

    def _has_changed(self) -> bool:
        return any(files.signature(path) != seen for path, seen in self._seen.items())

    def _note_state_of(self, path: Path) -> None:
        self._seen[path] = files.signature(path)

    def _open(self, every_page: bool = False) -> None:
        """Open the file anew, bring back what it lacks, and give it the unsaved writes."""
        if self._connection and not self._is_stand_in:
            self._connection.close()
            self._connection = None
        # Reads must not wait behind the retries of a lock that lasts.
        patience = 0 if self._is_stand_in and not self._is_closed else files.LOCK_SECONDS
        if repair := backups.repair(self.path, every_page, patience):
            self.brought_back, self.set_aside_as = repair
        self._note_state_of(self.path)
        self._note_state_of(backups.backup_path(self.path))
        file = _prepared(files.open_current(self.path, patience))
        try:
            if self._is_stand_in:
                files.check_writable(file)
            if self._is_backup_worth_trying() and backups.is_known_to_differ(file, self.path):
                self._check(file)
            self._apply_unsaved(file)
            self._commit(file)
        except Exception:
            file.close()
            raise
        file.execute(f"PRAGMA busy_timeout = {files.LOCK_SECONDS * 1000:.0f}")
        self._replace_connection(file, is_stand_in=False)

    def _apply_unsaved(self, connection: sqlite3.Connection) -> None:
        for change in self._unsaved.values():
            _apply(connection, change)

    def _commit(self, file: sqlite3.Connection, always_backs_up: bool = False) -> None:
        if always_backs_up or (file.in_transaction and merging.has_new_records(file)):
            file.rollback()  # The backup has to be attached before the writes begin.
            self._commit_records(file)
        elif file.in_transaction:
            file.commit()
        else:
            return
        self._note_state_of(self.path)
        self._unsaved.clear()

    def _commit_records(self, file: sqlite3.Connection) -> None:
        """To both files, or else to `meiro.db` alone."""
        if self._is_backup_worth_trying():
            with backups.unless_out_of_reach():
                if not backups.commit_to_both(file, self.path, partial(self._apply_unsaved, file)):
                    self._needs_check = True
                self._note_state_of(backups.backup_path(self.path))
                return
        files.begin_writing(file)
        self._apply_unsaved(file)
        backups.restamp(file)
        file.commit()
        self.lacks_backup = self._needs_check = True

    def _check(self, file: sqlite3.Connection) -> None:
        """Look for damage, and make the file and the backup level."""
        self.unsound_rows = schema.count_unsound(file)
        if (restored := backups.restore(file, self.path)).total():
            self._answers = {}
        if merging.describe(news := restored - self._backed_up_early):
            self.brought_back, self.set_aside_as = news, None
        self._backed_up_early.clear()
        self.lacks_backup = self._needs_check = not backups.add_everything(file, self.path)
        self._note_state_of(self.path)
        self._note_state_of(backups.backup_path(self.path))

    def _recover(self, error: Exception) -> None:
        try:
            if not is_damage(error):
                raise error
            self._open(every_page=True)
            self.trouble = None
        except FILE_ERRORS as lasting_error:
            self._stand_in(lasting_error)

    def _stand_in(self, error: Exception) -> None:
        self.trouble = trouble_of(error, self.path)
        if not self._is_stand_in:
            if self._connection:
                self._connection.close()
            stand_in = _prepared(backups.gather(self.path))
            self._replace_connection(stand_in, is_stand_in=True)
            self._apply_unsaved(stand_in)
        assert self._connection
        self._connection.commit()
        if self.trouble is not Trouble.NEWER:  # The backup may take what the file can't.
            with suppress(*FILE_ERRORS):
                self._backed_up_early += backups.add_from_stand_in(self._connection, self.path)

    def _replace_connection(self, connection: sqlite3.Connection, is_stand_in: bool) -> None:
        if self._connection:
            self._connection.close()
        self._connection, self._is_stand_in = connection, is_stand_in
        self._answers = {}

    def _close(self) -> None:
        self._is_closed = True
        if self._connection:
            self._save()
            if self._has_written and not self._is_stand_in:
                with suppress(*FILE_ERRORS):  # for the settings and the unfinished runs
                    self._commit(self._connection, always_backs_up=True)
            self._connection.close()


def _prepared(connection: sqlite3.Connection) -> sqlite3.Connection:
    connection.row_factory = sqlite3.Row
    schema.hide_unsound(connection)
    merging.watch_for_new_records(connection)
    return connection


def _apply(connection: sqlite3.Connection, change: Change) -> None:
    if not connection.in_transaction:
        files.begin_writing(connection)
    change(connection)
