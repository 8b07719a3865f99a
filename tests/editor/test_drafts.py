from contextlib import closing

import pytest

from game.editor.drafts import StoredDraft, load_drafts, store_draft
from game.storage.database import Database
from game.storage.files import database_path
from tests.support import maze_of

FIRST = StoredDraft("first", maze_of("S.G"), {"title": "迷路"})
SECOND = StoredDraft("second", maze_of("S. #G"), {})


@pytest.fixture
def database():
    with closing(Database(database_path())) as database:
        yield database


def test_drafts_come_back_whole_and_newest_first_whatever_the_clock_says(database, monkeypatch):
    for number, draft in enumerate([FIRST, SECOND]):
        monkeypatch.setattr("time.time", lambda now=1e9 - number: now)
        store_draft(database, draft)
    assert load_drafts(database) == [SECOND, FIRST]
