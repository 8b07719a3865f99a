"""The editor's unsaved work."""

import json
import time
from typing import NamedTuple

from game.core.maze import Maze
from game.storage.database import Database


class StoredDraft(NamedTuple):
    id: str
    maze: Maze
    fields: dict[str, str]
    is_open: bool = False  # in some window's editor, or it was when that window was killed


def load_drafts(database: Database) -> list[StoredDraft]:
    """Newest first."""
    return [
        StoredDraft(
            row["id"], Maze.from_rows(row["grid"].split()), json.loads(row["fields"]), bool(row["is_open"])
        )
        for row in database.read("SELECT * FROM drafts ORDER BY rowid DESC")
    ]


def store_draft(database: Database, draft: StoredDraft) -> None:
    values = [draft.id, time.time(), json.dumps(draft.fields), str(draft.maze), draft.is_open]
    database.write(draft.id, ("INSERT OR REPLACE INTO drafts VALUES (?, ?, ?, ?, ?)", values))


def discard_draft(database: Database, draft_id: str) -> None:
    database.write(draft_id, ("DELETE FROM drafts WHERE id = ?", [draft_id]))
