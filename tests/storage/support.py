import sqlite3
from contextlib import closing, contextmanager

import pytest

from game.storage.files import database_path
from tests.support import loaded


def sql(statement, path=None):
    with closing(sqlite3.connect(path or database_path())) as connection, connection:
        return connection.execute(statement).fetchall()


@contextmanager
def locked(how="EXCLUSIVE", path=None):
    with closing(sqlite3.connect(path or database_path())) as connection:
        connection.execute(f"BEGIN {how}")
        yield


def spoil(change, path=None):
    path = path or database_path()
    path.write_bytes(change(path.read_bytes()))


DAMAGES = {
    "zeroed": lambda data: bytes(len(data)),
    "halved": lambda data: data[: len(data) // 2],
    "emptied": lambda data: b"",
    "senseless version": lambda data: data[:60] + b"\1" + data[61:],
}
posix_only = pytest.mark.skipif(
    "sys.platform == 'win32'", reason="Windows can't rename or delete an open file"
)


def resume_latest(store):
    record = store.latest_unfinished()
    return record and store.resume(record, loaded(store, record))
