"""Noticing that a file has been saved, by asking the system about it each time the window wakes."""

import math
from pathlib import Path

POLL_SECONDS = 0.1
# An editor may empty the file before it writes, or move it aside before it puts the new one in its place.
SETTLE_SECONDS, MISSING_SECONDS = 0.2, 1.0

Version = tuple[int, int, int]


class SavedFile:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.version = self._latest = self._look()  # None while the file is missing
        self._next_poll = self._settled_at = 0.0

    def _look(self) -> Version | None:
        try:
            found = self.path.stat()
        except OSError:
            return None
        return found.st_ino, found.st_mtime_ns, found.st_size

    def poll(self, now: float) -> None:
        """Bring `version` up to date, once the file has stopped changing."""
        if now < self._next_poll:
            return
        self._next_poll = now + POLL_SECONDS
        if (found := self._look()) != self._latest:
            self._latest, self._settled_at = found, now + (SETTLE_SECONDS if found else MISSING_SECONDS)
        elif now >= self._settled_at:
            self.version = found

    @property
    def is_changing(self) -> bool:
        return self._latest != self.version

    def rest(self) -> float:
        """An idle window wakes often enough to notice a save, so it needs to hurry only after one."""
        return POLL_SECONDS if self.is_changing else math.inf
