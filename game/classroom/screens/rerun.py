"""Work on a learner's file that is done on a thread, and done again whenever the file is saved."""

import math
from collections.abc import Callable
from pathlib import Path
from typing import Generic, TypeVar

from game.core.messages import MeiroError, Progress
from game.i18n.translations import _
from game.ui.jobs import Job

T = TypeVar("T")
IsCancelled = Callable[[], bool]
REDRAW_SECONDS = 1 / 15
POLL_SECONDS = 0.1
# An editor may empty the file before it writes, or move it aside before it puts the new one in its place.
SETTLE_SECONDS, MISSING_SECONDS = 0.2, 1.0

Version = tuple[int, int, int]


class SavedFile:
    """Notices that a file has been saved, by asking the system about it each time the window wakes."""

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


class Rerun(Generic[T]):
    """The last result stays until there is a new one, so that the screen does not flicker at each save."""

    def __init__(self, path: Path, work: Callable[[Progress, IsCancelled], T]) -> None:
        self.file, self._work = SavedFile(path), work
        self.job: Job[T] | None = None
        self.result: T | None = None
        self.error: MeiroError | None = None
        self._started_on: object = None  # the version of the file that the job or the result is for

    @property
    def is_missing(self) -> bool:
        return self.file.version is None

    def stop(self) -> None:
        """End the job. The next update begins it again."""
        if self.job:
            self.again()

    def again(self) -> None:
        """Have the next update do the work afresh."""
        if self.job:
            self.job.cancel()
        self.job = self._started_on = None

    def update(self, now: float) -> bool:
        """Return True if a job has just ended."""
        self.file.poll(now)
        if self.file.is_changing or self.is_missing:
            self.again()
        elif self._started_on != self.file.version:
            self.again()
            self._started_on, self.job = self.file.version, self._start_job()
        elif self.job and self.job.is_done:
            job, self.job = self.job, None
            try:
                self.result, self.error = job.result(), None
            except MeiroError as error:
                self.result, self.error = None, error
            return True
        return False

    def _start_job(self) -> Job[T]:
        def work(progress: Progress) -> T:
            return self._work(progress, lambda: job.is_cancelled)

        job = Job(work, delays_exit=True)  # A cancelled job has yet to end the learner's program.
        job.start()
        return job

    def rest(self) -> float:
        is_due = self._started_on is None and not self.is_missing
        return REDRAW_SECONDS if self.job or is_due else self.file.rest()

    def status(self) -> str:
        if self.is_missing:
            return _("The file has gone. It will be run again when it is back.")
        return _("Running your program…") if self.job else ""
