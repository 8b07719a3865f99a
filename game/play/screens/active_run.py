"""The run that is being played, saved as it goes, and the earlier ones that R or N replaced."""

from collections import deque
from datetime import date

from game.core.run import Run
from game.play.climb import ClimbStore, Outcome
from game.play.help import star_limit_text
from game.play.screens.climb import settled_text
from game.play.screens.modes import Ending, ModeMaker
from game.storage.database import SAVE_SECONDS
from game.storage.runs import MIN_MOVES_KEPT
from game.ui.app import App

MAX_EARLIER_RUNS = 5  # each holds its maze's distance table


class ActiveRun:
    def __init__(self, app: App, run: Run, make_mode: ModeMaker) -> None:
        self.run, self._make_mode = run, make_mode
        self.earlier_runs: deque[Run] = deque(maxlen=MAX_EARLIER_RUNS)
        self.save_in = 0.0
        self._app, self._store = app, app.runs
        self._saved: object = None
        self.climb_outcome: Outcome | None = None  # if this run has settled a maze of the climb
        self._take_up(run)

    def _take_up(self, run: Run) -> None:
        self.run, run.begun_on = run, run.begun_on or date.today()
        self.mode = self._make_mode(self._app, run)
        self.mode.take_up()
        self._app.histories.apply_to(run)
        self._settle()

    def _settle(self) -> None:
        """After anything that can change what the run is worth."""
        history = self._app.histories.of(self.run.maze)
        self.star_limit_text = star_limit_text(self.run, history.is_hinted, history.is_nudged)
        if outcome := ClimbStore(self._app.database).settle(self.run):
            self.climb_outcome = outcome
        self.title = self.mode.title()

    def update(self, seconds: float) -> None:
        self.save_in -= seconds
        if self.save_in <= 0:
            self.save()

    def save(self) -> None:
        run = self.run
        now = (run, run.moves, run.state, run.seconds, run.hinted, run.nudged, run.undone)
        if run.has_moved and not (run.attempt or run.practice):
            self._app.histories.apply_to(run)
        if run.has_moved and now != self._saved:
            self._store.save(run)
        self._saved, self.save_in = now, SAVE_SECONDS

    def route_was_shown(self) -> None:
        self._app.histories.route_was_shown(self.run.maze)
        if not self.run.finished:
            self.run.hinted = True
        self._settle()

    def nudge_was_given(self) -> None:
        self._app.histories.nudge_was_given(self.run.maze)
        self.run.nudged = True
        self._settle()

    def replace_with(self, run: Run) -> None:
        """A long run stays on disk, where Continue can find it, until a later one is finished."""
        old = self.run
        self.save()
        if old.moves and not old.finished:
            self.earlier_runs.append(old)
        if not old.finished and old.moves < MIN_MOVES_KEPT:
            self._store.discard(old)
        self.climb_outcome = None
        self._take_up(run)

    def bring_back(self) -> None:
        """Return to the run that was last replaced. The present one takes its place, if it has moves."""
        earlier = self.earlier_runs.pop()
        if earlier.maze == self.run.maze:  # what was learnt since then still counts
            earlier.seconds = max(earlier.seconds, self.run.seconds)
            if self.run.has_moved:
                earlier.attempt = 0  # so it gets the next number
        self.replace_with(earlier)
        self._saved = None

    def finish(self) -> None:
        self._app.histories.apply_to(self.run)
        self._settle()
        self.save()
        while self.earlier_runs:
            self._store.discard(self.earlier_runs.pop())

    def ending(self) -> Ending:
        """What is to be made of the finished run."""
        ending = self.mode.finish(is_best=self._store.is_best(self.run))
        if self.climb_outcome:
            return ending._replace(news=settled_text(self._app, self.climb_outcome))
        return ending
