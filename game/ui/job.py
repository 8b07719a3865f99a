"""Slow work on a thread of its own."""

from collections.abc import Callable
from concurrent.futures import CancelledError, Future, wait
from threading import Thread
from typing import Generic, TypeVar

from game.core.errors import MeiroError
from game.core.progress import Report, Stage

T = TypeVar("T")


class Job(Generic[T]):
    """Cancelling takes effect when the work next reports its progress."""

    def __init__(self, work: Callable[[Report], T], delays_exit: bool = False) -> None:
        """With `delays_exit`, Python waits for the work to end before it exits."""
        self.stage: Stage | None = None
        self.share = 0.0
        self.is_cancelled = False
        self._future: Future[T] = Future()
        self._thread = Thread(target=self._run, args=[work], daemon=not delays_exit)

    def start(self) -> None:
        self._thread.start()

    def cancel(self) -> None:
        self.is_cancelled = True

    @property
    def is_done(self) -> bool:
        return self._future.done()

    def wait(self, seconds: float) -> bool:
        """Return whether the work ended within this time."""
        wait([self._future], seconds)
        return self.is_done

    def result(self) -> T:
        """Wait for the work, and return what it returned or raise what it raised."""
        try:
            return self._future.result()
        except MemoryError:
            raise MeiroError("there is not enough memory for this maze") from None

    def _run(self, work: Callable[[Report], T]) -> None:
        try:
            self._future.set_result(work(self._report))
        except Exception as error:  # `result` raises it again
            self._future.set_exception(error)

    def _report(self, stage: Stage, share: float) -> None:
        if self.is_cancelled:
            raise CancelledError
        self.stage, self.share = stage, share
