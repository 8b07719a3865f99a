"""A maze in the editor: its history, and its copy in the database for as long as it is unsaved."""

from collections import deque
from collections.abc import Mapping
from uuid import uuid4

from game.core.maze import Maze
from game.storage.database import Database
from game.storage.drafts import StoredDraft, discard_drafts, store_draft
from game.ui.scenes.play.active_run import RETRY_SECONDS, SAVE_SECONDS

UNDO_DEPTH = 1000


class Draft:
    def __init__(
        self, database: Database, maze: Maze, fields: Mapping[str, str], stored_as: str = ""
    ) -> None:
        self.maze = self._stored = maze
        self.fields = {name: value for name, value in fields.items() if name != "route"}
        self._saved = None if stored_as else maze
        self._database = database
        # A change goes under a new id, so that two windows never write to one row.
        self._id, self._earlier_id = uuid4().hex, stored_as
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
        discard_drafts(self._database, self._id, self._earlier_id)

    def update(self, seconds: float) -> None:
        self._store_in -= seconds
        if self._store_in <= 0:
            self.store()

    @property
    def is_stored(self) -> bool:
        return self.maze is self._stored

    def store(self) -> None:
        if self.is_stored:
            return
        if self.is_unsaved:
            written = store_draft(
                self._database, StoredDraft(self._id, self.maze, self.fields), self._earlier_id
            )
        else:
            written = discard_drafts(self._database, self._id)
        self._stored, self._store_in = (self.maze, SAVE_SECONDS) if written else (self._stored, RETRY_SECONDS)
