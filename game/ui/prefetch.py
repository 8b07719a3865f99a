"""Making the next maze ahead of time, so that asking for it is instant.

Python runs one thread at a time, so a busy thread would make the window stutter. These jobs therefore run
only while the main loop waits for events. Each stops at its next `report` when the window needs the time.
"""

from collections.abc import Callable, Hashable, Iterator, Mapping
from concurrent.futures import CancelledError, Future, wait
from contextlib import contextmanager
from threading import Event, Thread

from game.core.play.run import Run
from game.core.progress import Report, Stage

Maker = Callable[[Report], Run]
POLL_SECONDS = 0.02


class _Job:
    def __init__(self, make: Maker) -> None:
        self.outcome: Future[Run] = Future()
        self.may_run, self.is_cancelled = Event(), False
        self._thread = Thread(target=self._work, args=[make], daemon=True)

    def resume(self) -> None:
        self.may_run.set()
        if self._thread.ident is None:
            self._thread.start()

    def cancel(self) -> None:
        self.is_cancelled = True
        self.may_run.set()

    def finish(self, report: Report) -> Run:
        self.resume()
        try:
            while not wait([self.outcome], POLL_SECONDS).done:
                report(Stage.BUILDING, 0)
        finally:
            self.cancel()
        return self.outcome.result()

    def _work(self, make: Maker) -> None:
        try:
            self.outcome.set_result(make(self._give_way))
        except Exception as error:  # it is raised again by whoever takes the result
            self.outcome.set_exception(error)

    def _give_way(self, stage: Stage, share: float) -> None:
        self.may_run.wait()
        if self.is_cancelled:
            raise CancelledError


class Prefetcher:
    def __init__(self) -> None:
        self._jobs: dict[Hashable, _Job] = {}

    def prepare(self, makers: Mapping[Hashable, Maker]) -> None:
        """Name the mazes that may be wanted next. Any others that were being made are given up."""
        for key in self._jobs.keys() - makers.keys():
            self._jobs.pop(key).cancel()
        self._jobs = {key: self._jobs.get(key) or _Job(make) for key, make in makers.items()}

    def take(self, key: Hashable, make: Maker) -> Maker:
        """A maker that gives the maze prepared under a key, or `make` if there is none."""
        return self._jobs.pop(key).finish if key in self._jobs else make

    @contextmanager
    def running(self) -> Iterator[None]:
        for job in self._jobs.values():
            job.resume()
        yield
        for job in self._jobs.values():
            job.may_run.clear()
