"""`meiro.db.backup` holds every record that `meiro.db` ever had, and whichever is damaged is made anew.

Both carry a *stamp*, a random word that changes with the records. If the stamps are equal the two are level,
and that is all that a launch has to look at. If not, one may be an older copy, so each is merged into
the other.
"""

import os
import sqlite3
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from game.core.messages import MeiroError
from game.storage import files, merging, schema
from game.storage.files import FILE_ERRORS, DamagedError, NewerError, is_damage

LAST_ROWID = 2**40
HEADER_SIZE, PAGE_COUNT = 100, slice(28, 32)  # see https://www.sqlite.org/fileformat.html


def backup_path(path: Path) -> Path:
    return path.with_name(f"{path.name}.backup")


def daily_backups(path: Path) -> list[Path]:
    """Release 0.3.0 kept two whole copies instead, of which the first is the newer."""
    return [path.with_name(f"{path.name}.backup-{number}") for number in (1, 2)]


def has_saved_data(path: Path) -> bool:
    return any(map(os.path.lexists, [path, backup_path(path), *daily_backups(path)]))


# Keeping the two level.


def stamp_of(file: sqlite3.Connection, name: str = "main") -> str | None:
    stamp: str | None = file.execute(f"SELECT max(word) FROM {name}.stamp").fetchone()[0]
    return stamp


def restamp(file: sqlite3.Connection, name: str = "main", word: str | None = None) -> None:
    file.execute(f"DELETE FROM {name}.stamp")
    file.execute(f"INSERT INTO {name}.stamp VALUES (coalesce(?, hex(randomblob(16))))", [word])


@contextmanager
def unless_out_of_reach() -> Iterator[None]:
    """The game can do without a backup that is locked, read-only or full. Damage is another matter."""
    try:
        yield
    except FILE_ERRORS as error:
        if is_damage(error) or files.sqlite_code(error) == sqlite3.SQLITE_INTERRUPT:
            raise


@contextmanager
def _with_backup(file: sqlite3.Connection, path: Path) -> Iterator[None]:
    """Attach it for one transaction."""
    with files.attached(file, backup_path(path), "backup"), file:
        yield


def _has_equal_stamps(file: sqlite3.Connection) -> bool:
    return stamp_of(file) is not None and stamp_of(file) == stamp_of(file, "backup")


def is_known_to_differ(file: sqlite3.Connection, path: Path) -> bool:
    with unless_out_of_reach(), _with_backup(file, path):
        file.execute("BEGIN")  # or another window's commit might fall between the two reads
        return not _has_equal_stamps(file)
    return False  # The backup is out of reach.


def can_be_written(path: Path) -> bool:
    """Whether the backup can, without waiting for it."""
    if not backup_path(path).exists():
        return False
    try:
        with closing(files.connect(backup_path(path))) as backup:
            files.check_writable(backup)
    except FILE_ERRORS as error:
        return is_damage(error)  # which writing will find, and have repaired
    return True


def commit_to_both(file: sqlite3.Connection, path: Path, write: Callable[[], None]) -> bool:
    """Write to the file and the backup in one commit, so that no record is ever in the file alone.

    Says whether the two are level. If it raises an error, nothing was written.
    """
    with _with_backup(file, path):
        file.execute("BEGIN IMMEDIATE")
        were_level = _has_equal_stamps(file)
        write()
        if merging.has_new_records(file):
            restamp(file)
        if were_level:
            _add_to_backup(file, only_new=True)
        else:
            _add_ahead(file)
    return were_level


def restore(file: sqlite3.Connection, path: Path) -> Counter[str]:
    """Check every page of both, and give the file the records that only the backup has."""
    files.check_pages(file, "main")
    is_usable = False
    with unless_out_of_reach(), _with_backup(file, path):
        files.check_pages(file, "backup")
        is_usable = True
    if not is_usable:
        return Counter()
    with _with_backup(file, path):
        files.begin_writing(file)
        return merging.add_records(file, "backup", "main")


def add_everything(file: sqlite3.Connection, path: Path) -> bool:
    """Say whether the backup could be written."""
    with unless_out_of_reach(), _with_backup(file, path):
        file.execute("BEGIN IMMEDIATE")
        if not _has_equal_stamps(file):
            restamp(file)  # Each may now hold more than an earlier copy with its stamp does.
        _add_to_backup(file, only_new=False)
        return True
    return False


def _add_to_backup(file: sqlite3.Connection, only_new: bool) -> None:
    merging.add_records(file, "main", "backup", only_new)
    merging.add_state(file, "main", "backup", drops_the_rest=True)
    merging.forget_new_records(file)
    if stamp_of(file, "backup") != stamp_of(file):
        restamp(file, "backup", stamp_of(file))


def _add_ahead(connection: sqlite3.Connection) -> Counter[str]:
    """Give new records to a backup that is not level with the file. It gets a stamp of its own."""
    added = merging.add_records(connection, "main", "backup", only_new=True)
    merging.forget_new_records(connection)
    restamp(connection, "backup")
    return added


def add_from_stand_in(stand_in: sqlite3.Connection, path: Path) -> Counter[str]:
    if not merging.has_new_records(stand_in):
        return Counter()
    with _with_backup(stand_in, path):
        stand_in.execute("BEGIN IMMEDIATE")
        return _add_ahead(stand_in)


# Making a file anew.


class Repair(NamedTuple):
    brought_back: Counter[str]
    set_aside_as: Path | None


def repair(path: Path, every_page: bool, patience: float) -> Repair | None:
    """See that both files are there and sound. Say what was done for `meiro.db`, if anything."""
    repaired = _repair_one(path, path, every_page, patience)
    with suppress(OSError, sqlite3.Error):  # A newer Meiro's backup is raised, to be left alone.
        _repair_one(backup_path(path), path, every_page, patience)
        files.open_current(backup_path(path), patience).close()
    return repaired


def _repair_one(broken: Path, path: Path, every_page: bool, patience: float) -> Repair | None:
    if files.is_sound(broken, every_page, patience):
        return None
    with files.folder_lock(path):
        if files.is_sound(broken, every_page, patience):  # Another window has just repaired it.
            return None
        with closing(gather(path)) as everything:
            return Repair(merging.count_records(everything), files.replace(broken, everything))


class Copy(NamedTuple):
    """What could be read of one file, in memory and in today's tables."""

    connection: sqlite3.Connection
    is_whole: bool


def gather(path: Path) -> sqlite3.Connection:
    """A database in memory with all that can be read from the file and from its backups."""
    own, backup = _copy_if_any(path), _copy_if_any(backup_path(path))
    copies = [copy for copy in (own, backup) if copy]  # the newest first
    if not (backup and backup.is_whole):
        for daily in filter(None, map(_copy_if_any, daily_backups(path))):
            # These have no mark for a discarded draft. One was discarded if a whole file lacks it
            # that was in use both before and after it was saved.
            spans = [_time_in_use(copy.connection) for copy in copies if copy.is_whole]
            daily.connection.executemany("DELETE FROM drafts WHERE saved_at BETWEEN ? AND ?", spans)
            copies.append(daily)
    everything = files.blank()
    for copy in reversed(copies):
        with closing(copy.connection), files.attached(everything, copy.connection, "other"), everything:
            everything.execute("BEGIN")
            merging.add_records(everything, "other", "main")
            merging.add_state(everything, "other", "main", drops_the_rest=copy.is_whole)
    return everything


def _time_in_use(copy: sqlite3.Connection) -> tuple[float | None, float | None]:
    times = (
        "SELECT CAST(saved_at AS REAL) AS at FROM runs UNION ALL SELECT CAST(saved_at AS REAL) FROM drafts"
    )
    first, last = copy.execute(f"SELECT min(at), max(at) FROM ({times})").fetchone()
    return first, last


def _copy_if_any(path: Path) -> Copy | None:
    with suppress(*FILE_ERRORS):
        return _copy_of(path)
    return None


def _copy_of(path: Path) -> Copy:
    copy = files.snapshot(path)
    try:
        if files.check(copy, every_page=True):
            schema.migrate(copy)
            return Copy(copy, is_whole=True)
    except DamagedError:
        pass
    copy.close()
    return Copy(_salvage(path), is_whole=False)


def copy_to_merge(path: Path) -> Copy:
    """Another computer's file, which is left as it is."""
    try:
        with files.scratch_copy(path) as scratch:
            copy = _copy_of(scratch)
    except NewerError:
        raise MeiroError("{name} is from a newer Meiro: update to read it", name=path.name) from None
    except OSError as error:
        raise MeiroError("{name}: cannot be read ({cause})", name=path.name, cause=error.strerror) from None
    if not (copy.is_whole or merging.count_records(copy.connection).total()):
        copy.connection.close()
        raise MeiroError("{name} is not Meiro's saved data, or is too damaged to read", name=path.name)
    return copy


def _salvage(path: Path) -> sqlite3.Connection:
    """The rows that SQLite can still read in a damaged file."""
    with closing(files.snapshot(path, _sound_header())) as damaged:
        try:
            damaged.execute("PRAGMA writable_schema = ON")  # it then bears a spoilt schema
            present = files.definitions(damaged)
        except (sqlite3.Error, UnicodeError):
            present = set()
        found = files.blank(
            max(schema.VERSIONS, key=lambda each: len(present & files.expected_definitions(each)))
        )
        for table in schema.tables(found):
            columns = ["rowid", *schema.columns(found, table)]
            marks = ", ".join("?" * len(columns))
            insert = f"INSERT OR IGNORE INTO {table} ({', '.join(columns)}) VALUES ({marks})"
            for row in _readable_rows(damaged, table):
                with suppress(sqlite3.Error):  # such as a row of the wrong width
                    found.execute(insert, row)
    schema.migrate(found)
    return found


def _sound_header() -> bytes:
    """SQLite reads nothing behind a spoilt header, and that of any other database of ours will do."""
    with closing(files.blank()) as blank:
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
