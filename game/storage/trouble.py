"""What can be wrong with the player's data, and what they are told."""

import errno
import sqlite3
from enum import Enum

from game.core.messages import N_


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
