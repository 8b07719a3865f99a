"""Making the next maze ahead of time, so that asking for it is instant.

Python runs one thread at a time, so a busy thread would make the window stutter. These jobs therefore run
only while the main loop waits for events. Each stops at its next `report` when the window needs the time.
"""

from collections.abc import Callable, Hashable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial

from game.core.play.run import Run
from game.core.progress import Report, Stage
from game.ui.job import Job

Maker = Callable[[Report], Run]
POLL_SECONDS = 0.02


class Prefetcher:
    def __init__(self) -> None:
        self._jobs: dict[Hashable, Job[Run]] = {}

    def prepare(self, makers: Mapping[Hashable, Maker]) -> None:
        """Name the mazes that may be wanted next. Any others that were being made are given up."""
        for key in self._jobs.keys() - makers.keys():
            self._jobs.pop(key).cancel()
        self._jobs = {key: self._jobs.get(key) or Job(make) for key, make in makers.items()}

    def take(self, key: Hashable, make: Maker) -> Maker:
        """A maker that gives the maze prepared under a key, or `make` if there is none."""
        if key in self._jobs:
            return partial(_finish, self._jobs.pop(key))
        return make

    @contextmanager
    def running(self) -> Iterator[None]:
        for job in self._jobs.values():
            job.start()
        yield
        for job in self._jobs.values():
            job.pause()


def _finish(job: Job[Run], report: Report) -> Run:
    job.start()
    try:
        while not job.wait(POLL_SECONDS):
            report(Stage.BUILDING, 0)
    finally:
        job.cancel()  # `report` raises if the player gives up waiting
    return job.result()
