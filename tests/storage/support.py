import sqlite3
from contextlib import closing, contextmanager

from game.storage.files import database_path


def sql(statement, path=None):
    with closing(sqlite3.connect(path or database_path())) as connection, connection:
        return connection.execute(statement).fetchall()


@contextmanager
def locked(how="EXCLUSIVE"):
    with closing(sqlite3.connect(database_path())) as connection:
        connection.execute(f"BEGIN {how}")
        yield


def resume_latest(store):
    record = store.latest_unfinished()
    return record and store.resume(record, store.load(record))
