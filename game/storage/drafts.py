"""The editor's unsaved work."""

import json
import time
from contextlib import suppress
from typing import NamedTuple

from game.core.maze import Maze
from game.storage.database import Database, Statement

DELETE = "DELETE FROM drafts WHERE id = ?"


class StoredDraft(NamedTuple):
    id: str
    maze: Maze
    fields: dict[str, str]


def load_drafts(database: Database) -> list[StoredDraft]:
    """Return the stored drafts, newest first. Unreadable ones are skipped."""
    drafts = []
    for row in database.read("SELECT * FROM drafts ORDER BY saved_at DESC"):
        with suppress(ValueError, TypeError):
            drafts.append(
                StoredDraft(row["id"], Maze.from_rows(row["grid"].split()), dict(json.loads(row["fields"])))
            )
    return drafts


def store_draft(database: Database, draft: StoredDraft, instead_of: str = "") -> bool:
    values = [draft.id, time.time(), json.dumps(draft.fields), str(draft.maze)]
    store: Statement = "INSERT OR REPLACE INTO drafts VALUES (?, ?, ?, ?)", values
    return database.write((DELETE, [instead_of]), store)


def discard_drafts(database: Database, *ids: str) -> bool:
    return database.write(*((DELETE, [each]) for each in ids))
