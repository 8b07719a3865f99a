import pytest

from game.storage import files
from game.storage.runs import RunStore
from tests.support import PromptDatabase


@pytest.fixture
def opened():
    """Opens the database as one more window would."""
    databases = []

    def open_one():
        databases.append(PromptDatabase())
        return databases[-1], RunStore(databases[-1])

    yield open_one
    for database in databases:
        database.close()


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(files, "LOCK_SECONDS", 0.01)
