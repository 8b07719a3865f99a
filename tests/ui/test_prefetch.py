"""A maze that is made ahead must never take time from a frame."""

from threading import Event

from game.core.progress import Stage
from game.ui.prefetch import Prefetcher


def test_the_making_stops_while_the_window_is_busy_and_goes_on_when_it_is_idle():
    window_is_busy, went_on = Event(), Event()

    def make(report):
        window_is_busy.wait(60)
        report(Stage.BUILDING, 0.5)
        went_on.set()

    prefetcher = Prefetcher()
    prefetcher.prepare({"easy": make})
    with prefetcher.running():
        pass
    window_is_busy.set()
    assert not went_on.wait(0.1)
    with prefetcher.running():
        assert went_on.wait(60)
