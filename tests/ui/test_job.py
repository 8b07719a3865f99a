"""Work on a thread: pausing it, cancelling it and hearing how it failed."""

from concurrent.futures import CancelledError
from threading import Event

import pytest

from game.core.errors import MeiroError
from game.core.progress import Stage
from game.ui.job import Job


@pytest.fixture
def paused_job():
    is_paused = Event()

    def work(report):
        is_paused.wait(60)
        report(Stage.BUILDING, 1)
        return "done"

    job = Job(work)
    job.start()
    job.pause()
    is_paused.set()
    return job


def test_a_paused_job_waits_until_it_is_started_again(paused_job):
    assert not paused_job.wait(0.1)
    paused_job.start()
    assert paused_job.result() == "done"


def test_a_paused_job_ends_when_it_is_cancelled(paused_job):
    paused_job.cancel()
    assert paused_job.wait(60)
    with pytest.raises(CancelledError):
        paused_job.result()


def test_running_out_of_memory_is_an_error_for_the_player():
    def work(report):
        raise MemoryError

    job = Job(work)
    job.start()
    with pytest.raises(MeiroError, match="not enough memory"):
        job.result()
