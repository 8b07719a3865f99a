"""The screens that show stored data open whatever one column holds."""

import sqlite3
from contextlib import closing

import pytest

from game.storage.files import database_path
from tests.support import ROOT, sampled


@pytest.mark.parametrize(
    "change",
    sampled(
        [
            "runs SET code = 'x'",
            "runs SET name = 'x'",
            "runs SET level = 'x'",
            "runs SET level = 'generated-puzzle'",
            "runs SET level = 'climb'",
            "runs SET level = 'puzzle'",
            "runs SET par = 0",
            "runs SET seconds = 1e9, saved_at = 0, utc_offset = -86399",
            "drafts SET fields = '{\"title\": 1}'",
            "settings SET value = '[[], {}]'",
            "settings SET value = '{\"HINT\": 1}'",
            "settings SET value = '\"x\"'",
        ],
        every=3,
    ),
)
def test_the_screens_open(launch, home, change):
    home.mkdir()
    with closing(sqlite3.connect(database_path())) as connection:
        connection.executescript((ROOT / "tests/released/release1/database.sql").read_text(encoding="utf-8"))
        connection.executescript(f"UPDATE {change}")
    game = launch()
    entries = [name for name in game.widgets() if name not in ("quit", "race")]
    for entry in entries:
        game.click(entry)
        assert game.screen != "Menu" or game.app.notice, entry
        game.app.home()
