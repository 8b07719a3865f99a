import pytest

from game.storage import files
from game.storage.database import Database
from game.storage.files import database_path
from game.storage.runs import RunStore


@pytest.fixture
def opened():
    """Opens the database as one more window would."""
    databases = []

    def open_one():
        databases.append(Database(database_path()))
        return databases[-1], RunStore(databases[-1])

    yield open_one
    for database in databases:
        database.close()


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(files, "LOCK_SECONDS", 0.01)
