"""The editor's unsaved work."""

import json
import time
from collections import deque
from collections.abc import Mapping
from typing import NamedTuple
from uuid import uuid4

from game.core.maze import Maze
from game.i18n.translations import _, ngettext
from game.storage.database import SAVE_SECONDS, Database

# In a merge the later save of a draft wins, so its time must rise even if the clock goes back.
LATER = "max(?2, coalesce((SELECT saved_at + 0.001 FROM drafts WHERE id = ?1), 0))"
STORE = f"INSERT OR REPLACE INTO main.drafts VALUES (?1, {LATER}, ?3, ?4, ?5, false)"
DISCARD = (
    f"UPDATE main.drafts SET saved_at = {LATER}, fields = '', grid = '', is_discarded = true WHERE id = ?1"
)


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
        for row in database.read("SELECT * FROM drafts WHERE NOT is_discarded ORDER BY rowid DESC")
    ]


def drafts_caption(database: Database) -> str:
    count = len(load_drafts(database))
    return ngettext("{n} draft", "{n} drafts", count) if count else _("Open or draw")


def store_draft(database: Database, draft: StoredDraft) -> None:
    values = [draft.id, time.time(), json.dumps(draft.fields), str(draft.maze), draft.is_open]
    database.write(STORE, values, key=draft.id)


def discard_draft(database: Database, draft_id: str) -> None:
    """An empty row stays, or a merge with an older copy would bring the draft back."""
    database.write(DISCARD, [draft_id, time.time()])


# A maze in the editor: its history, and its copy in the database for as long as it is unsaved.


UNDO_DEPTH = 1000


class Draft:
    def __init__(
        self, database: Database, maze: Maze, fields: Mapping[str, str], stored: StoredDraft | None = None
    ) -> None:
        self.maze = self._stored = maze
        self.fields = {name: value for name, value in fields.items() if name != "route"}
        self._saved = None if stored else maze
        self._database = database
        # A change goes under a new id, so that two windows never write to one row.
        self._id, self._earlier = uuid4().hex, stored
        self._is_changed = False
        self._undone: list[Maze] = []
        self._history: deque[Maze] = deque(maxlen=UNDO_DEPTH)
        self._in_stroke = False
        self._store_in = 0.0

    @property
    def is_unsaved(self) -> bool:
        return self.maze != self._saved

    def lift(self) -> None:
        """End a brush stroke. All the changes in one stroke are undone together."""
        self._in_stroke = False

    def change(self, maze: Maze) -> None:
        if maze != self.maze:
            if not self._in_stroke:
                self._history.append(self.maze)
            self.maze, self._undone, self._in_stroke = maze, [], True

    def undo(self) -> None:
        self.lift()
        if self._history:
            self._undone.append(self.maze)
            self.maze = self._history.pop()

    def redo(self) -> None:
        self.lift()
        if self._undone:
            self._history.append(self.maze)
            self.maze = self._undone.pop()

    def mark_saved(self) -> None:
        self._saved = self.maze
        for draft in load_drafts(self._database):
            if (draft.maze, draft.fields) == (self.maze, self.fields):  # the file now holds all of it
                discard_draft(self._database, draft.id)
        self._write(is_open=True)

    def update(self, seconds: float) -> None:
        self._store_in -= seconds
        if self._store_in <= 0:
            self.store()

    @property
    def is_stored(self) -> bool:
        return self.maze is self._stored

    def store(self) -> None:
        if not self.is_stored:
            self._write(is_open=True)

    def reaches_file(self) -> bool:
        """Wait until the file holds it, and say whether it does. Call this away from the window's thread."""
        database = self._database
        if database.trouble or not database.flush():
            return False
        if any((each.maze, each.fields) == (self.maze, self.fields) for each in load_drafts(database)):
            return True
        self._write(is_open=True)  # another window has discarded it
        return database.flush()

    def close(self) -> None:
        """Store it for the last time. One that was only looked at stays as it is, unless it has gone."""
        if (
            self._is_changed
            or not self.is_stored
            or self._earlier not in [None, *load_drafts(self._database)]
        ):
            self._write(is_open=False)

    def _write(self, is_open: bool) -> None:
        if self.is_unsaved:
            store_draft(self._database, StoredDraft(self._id, self.maze, self.fields, is_open))
        else:
            discard_draft(self._database, self._id)
        # It replaces the draft that it came from, unless another window was still working on that.
        if self._earlier and not self._earlier.is_open:
            discard_draft(self._database, self._earlier.id)
        self._earlier, self._is_changed = None, True
        self._stored, self._store_in = self.maze, SAVE_SECONDS
