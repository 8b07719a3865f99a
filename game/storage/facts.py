"""What accumulates about a player. Each fact is a row, so that no window overwrites another's."""

import json
from enum import StrEnum

from game.storage.database import Database

KEEP = "INSERT OR REPLACE INTO main.facts VALUES (?, ?, ?)"
KEEP_FIRST = "INSERT OR IGNORE INTO main.facts VALUES (?, ?, ?)"
KEEP_GREATEST = """INSERT INTO main.facts VALUES (?, ?, ?) ON CONFLICT (kind, name)
    DO UPDATE SET value = excluded.value WHERE CAST(excluded.value AS INTEGER) >= CAST(value AS INTEGER)"""
FORGET = "DELETE FROM main.facts WHERE kind = ? AND name = ?"
PRUNE = """DELETE FROM main.facts WHERE rowid IN (
    SELECT rowid FROM main.facts WHERE kind = ? ORDER BY rowid DESC LIMIT -1 OFFSET ?
)"""


class Fact(StrEnum):
    """The kinds of fact. They are stored under these values, so none may change once it is released.

    A kind that accumulates, and must survive a merge, needs a rule in `merging.py`.
    """

    LESSON = "lesson"  # a finished lesson, and the best score of its quiz if it had one
    RACE_STREAK = "race streak"  # a level, and the most races that were won on it in a row
    TIP = "tip"  # a tip or a tile's rule that was seen
    RECENT_FILE = "recent file"
    FILE_CHOICES = "file choices"  # a file, and how it is to be read
    KEY = "key"  # an action, and the key that the player gave it
    DAILY_EDITION = "daily edition"  # a day, and the edition that it was first played with
    KNOWN_ROUTE = "known route"  # a maze whose par can't be proved, and the best route that is known
    PACK = "pack"  # a folder or a zip that was opened as a pack
    PACK_PLACE = "pack place"  # a maze with its title, and where in which pack it was last chosen


MOST_KEPT = {
    Fact.RECENT_FILE: 12,
    Fact.FILE_CHOICES: 200,
    Fact.PACK: 50,
    Fact.PACK_PLACE: 500,
    Fact.KNOWN_ROUTE: 500,
}


class FactStore:
    """Names are stored as JSON, like values, because a file's name need not be valid Unicode."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def of(self, kind: Fact) -> dict[str, object]:
        """Each fact's value by its name, oldest first."""
        rows = self._database.read("SELECT name, value FROM facts WHERE kind = ? ORDER BY rowid", [kind])
        return {json.loads(name): json.loads(value) for name, value in rows}

    def get(self, kind: Fact, name: str) -> object:
        sql = "SELECT value FROM facts WHERE kind = ? AND name = ?"
        rows = self._database.read(sql, [kind, json.dumps(name)])
        return json.loads(rows[0]["value"]) if rows else None

    def keep(self, kind: Fact, name: str, value: object = True) -> None:
        self._database.write(KEEP, _row(kind, name, value))
        if kind in MOST_KEPT:
            self._database.write(PRUNE, [kind, MOST_KEPT[kind]])

    def keep_first(self, kind: Fact, name: str, value: object) -> None:
        self._database.write(KEEP_FIRST, _row(kind, name, value))

    def keep_greatest(self, kind: Fact, name: str, value: int) -> None:
        self._database.write(KEEP_GREATEST, _row(kind, name, value))

    def forget(self, kind: Fact, name: str) -> None:
        self._database.write(FORGET, [kind, json.dumps(name)])


def _row(kind: Fact, name: str, value: object) -> list[str]:
    return [kind, json.dumps(name), json.dumps(value)]
