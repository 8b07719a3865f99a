"""Slow work runs on a thread of its own, behind a progress bar that Esc cancels."""

import sys
from collections.abc import Callable, Sequence
from concurrent.futures import CancelledError, Future, wait
from threading import Thread
from typing import Generic, TypeVar

from pygame import Rect

from game.core.messages import MeiroError, Progress, Stage
from game.i18n.phrases import STAGE_NAMES
from game.i18n.translations import _
from game.ui.app import App
from game.ui.art import figures
from game.ui.canvas import Canvas
from game.ui.dialogs import report_error
from game.ui.input import Action
from game.ui.layout import HEADING
from game.ui.scene import Scene
from game.ui.widgets import Widget, centred

T = TypeVar("T")


class Job(Generic[T]):
    """Cancelling takes effect when the work next reports its progress."""

    def __init__(self, work: Callable[[Progress], T], delays_exit: bool = False) -> None:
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

    def _run(self, work: Callable[[Progress], T]) -> None:
        try:
            self._future.set_result(work(self._report))
        except Exception as error:  # `result` raises it again
            self._future.set_exception(error)

    def _report(self, stage: Stage, share: float) -> None:
        if self.is_cancelled:
            raise CancelledError
        self.stage, self.share = stage, share


REDRAW_SECONDS = 1 / 20  # The frame rate is low because drawing takes time from the job.
SWEEP_SECONDS = 1.6
# Drawing a frame releases Python's global lock hundreds of times, and waits one switch interval to get it
# back each time. The usual 5 ms would freeze the progress bar, so it is shorter while that is on screen.
SWITCH_SECONDS = 0.0003


def wait_for(app: App, work: Callable[[Progress], T], then: Callable[[T], object], failure: str = "") -> None:
    """Run `work` on a thread, then pass its result to `then`. `failure` is the title of any error dialog.

    The work must not use the screen.
    """
    job = Job(work)
    job.start()
    waiting = Waiting(app, job, then, failure or _("This maze can't be opened"))
    if job.wait(app.progress_delay_seconds):
        waiting.deliver()
    else:
        app.open(waiting)


class SceneWithJobs(Scene):
    """A screen that keeps drawing while a job runs."""

    def enter(self) -> None:
        self._usual_switch_seconds = sys.getswitchinterval()
        sys.setswitchinterval(SWITCH_SECONDS)

    def leave(self) -> None:
        sys.setswitchinterval(self._usual_switch_seconds)


class Waiting(SceneWithJobs, Generic[T]):
    def __init__(self, app: App, job: Job[T], then: Callable[[T], object], failure: str) -> None:
        super().__init__(app)
        self.job = job
        self._then, self._failure = then, failure

    def leave(self) -> None:
        super().leave()
        self.job.cancel()

    def deliver(self) -> None:
        try:
            result = self.job.result()
        except MeiroError as error:
            report_error(self.app, self._failure, error)
        else:
            self._then(result)

    def update(self, seconds: float) -> None:
        if self.job.is_cancelled:  # it was covered by a maze that was dropped or pasted meanwhile
            self.app.back()
        elif self.job.is_done:
            self.app.back()
            self.deliver()

    def rest(self) -> float:
        return REDRAW_SECONDS

    def widgets(self, canvas: Canvas) -> Sequence[Widget]:
        return self.footer(canvas, self.button(Action.BACK, self.app.back, _("Cancel")))

    def paint(self, canvas: Canvas) -> None:
        bar, theme = centred(canvas.stage, 440, 10), canvas.theme
        stage, share = self.job.stage, self.job.share
        label = _(STAGE_NAMES[stage]) if stage else _("One moment")
        canvas.text(label, (bar.centerx, bar.top - 76), HEADING, anchor="center", bold=True)
        canvas.panel(bar, theme.line)
        if stage:
            canvas.panel(
                Rect(bar.topleft, (max(bar.height, round(bar.width * share)), bar.height)), theme.accent
            )
            canvas.text(f"{share:.0%}", (bar.centerx, bar.bottom + 24), colour=theme.muted, anchor="center")
        elif not self.app.settings.reduced_motion:
            share = self.app.now / SWEEP_SECONDS % 1
        canvas.stamp(
            figures.mouse(theme, canvas.px(32), "R"),
            (bar.left + bar.width * share, bar.top - 18),
        )
