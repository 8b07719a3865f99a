"""`meiro.db.backup` holds every record that `meiro.db` ever had, and whichever is damaged is made anew.

Both carry a *stamp*, a random word that changes with the records. If the stamps are equal the two are level,
and that is all that a launch has to look at. If not, one may be an older copy, so each is merged into
the other.
"""

import os
import sqlite3
from collections import Counter
from collections.abc import Iterator, Sequence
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


# Keeping the two level. The game can do without a backup that is locked or full, so only damage is raised.


def stamp_of(file: sqlite3.Connection, name: str = "main") -> str | None:
    stamp: str | None = file.execute(f"SELECT max(word) FROM {name}.stamp").fetchone()[0]
    return stamp


def restamp(file: sqlite3.Connection, name: str = "main", word: str | None = None) -> None:
    file.execute(f"DELETE FROM {name}.stamp")
    file.execute(f"INSERT INTO {name}.stamp VALUES (coalesce(?, hex(randomblob(16))))", [word])


@contextmanager
def _unless_out_of_reach() -> Iterator[None]:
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


def is_level(file: sqlite3.Connection, path: Path) -> bool:
    with _unless_out_of_reach(), _with_backup(file, path):
        return stamp_of(file) is not None and stamp_of(file) == stamp_of(file, "backup")
    return True  # for all that can be known


def add_changes(file: sqlite3.Connection, path: Path, earlier_stamp: str | None) -> bool:
    """Give the backup what was just written, if that is all that it lacks. Say whether it was."""
    with _unless_out_of_reach(), _with_backup(file, path):
        file.execute("BEGIN IMMEDIATE")
        if earlier_stamp is not None and stamp_of(file, "backup") == earlier_stamp:
            _add_to_backup(file, only_new=True)
            return True
    return False


def restore(file: sqlite3.Connection, path: Path) -> Counter[str]:
    """Check every page of both, and give the file the records that only the backup has."""
    files.check_pages(file, "main")
    is_usable = False
    with _unless_out_of_reach(), _with_backup(file, path):
        files.check_pages(file, "backup")
        is_usable = True
    if not is_usable:
        return Counter()
    with _with_backup(file, path):
        files.begin_writing(file)
        return merging.add_records(file, "backup", "main")


def add_everything(file: sqlite3.Connection, path: Path) -> bool:
    """Say whether the backup could be written."""
    with _unless_out_of_reach(), _with_backup(file, path):
        file.execute("BEGIN IMMEDIATE")
        if stamp_of(file) is None or stamp_of(file) != stamp_of(file, "backup"):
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


def add_from_stand_in(stand_in: sqlite3.Connection, path: Path) -> None:
    """The backup is then ahead of the file, so it gets a stamp of its own."""
    if merging.has_new_records(stand_in):
        with _unless_out_of_reach(), _with_backup(stand_in, path):
            stand_in.execute("BEGIN IMMEDIATE")
            merging.add_records(stand_in, "main", "backup", only_new=True)
            merging.forget_new_records(stand_in)
            restamp(stand_in, "backup")


# Making a file anew.


class Repair(NamedTuple):
    brought_back: Counter[str]
    set_aside_as: Path | None


def repair(path: Path, every_page: bool, patience: float) -> Repair | None:
    """See that both files are there and sound. Say what was done for `meiro.db`, if anything."""
    repaired = _repair_one(path, path, every_page, patience)
    with suppress(*FILE_ERRORS):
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
            # These have no mark for a discarded draft. One was discarded if a later, whole file lacks it.
            known_until = max((_last_saved(copy.connection) for copy in copies if copy.is_whole), default=0)
            daily.connection.execute("DELETE FROM drafts WHERE saved_at <= ?", [known_until])
            copies.append(daily)
    everything = files.blank()
    for copy in reversed(copies):
        with closing(copy.connection), files.attached(everything, copy.connection, "other"), everything:
            everything.execute("BEGIN")
            merging.add_records(everything, "other", "main")
            merging.add_state(everything, "other", "main", drops_the_rest=copy.is_whole)
    return everything


def _last_saved(copy: sqlite3.Connection) -> float:
    times = "SELECT saved_at FROM runs UNION ALL SELECT saved_at FROM drafts"
    (last,) = copy.execute(f"SELECT coalesce(max(CAST(saved_at AS REAL)), 0) FROM ({times})").fetchone()
    return float(last)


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


def copy_to_merge(path: Path) -> sqlite3.Connection:
    """Another computer's file. It is read as bytes, so that SQLite has no chance to change it."""
    try:
        copy = _copy_of(path)
    except NewerError:
        raise MeiroError("{name} is from a newer Meiro: update to read it", name=path.name) from None
    except OSError as error:
        raise MeiroError("{name}: cannot be read ({cause})", name=path.name, cause=error.strerror) from None
    if not (copy.is_whole or merging.count_records(copy.connection).total()):
        copy.connection.close()
        raise MeiroError("{name} is not Meiro's saved data, or is too damaged to read", name=path.name)
    return copy.connection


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
