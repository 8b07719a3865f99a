"""Work on a thread: cancelling it and hearing how it failed."""

from concurrent.futures import CancelledError
from threading import Event

import pytest

from game.core.messages import MeiroError, Stage
from game.ui.jobs import Job


def test_a_cancelled_job_ends_at_its_next_report():
    is_cancelled = Event()

    def work(report):
        is_cancelled.wait(60)
        report(Stage.BUILDING, 1)

    job = Job(work)
    job.start()
    job.cancel()
    is_cancelled.set()
    with pytest.raises(CancelledError):
        job.result()


def test_running_out_of_memory_is_an_error_for_the_player():
    def work(report):
        raise MemoryError

    job = Job(work)
    job.start()
    with pytest.raises(MeiroError, match="not enough memory"):
        job.result()
