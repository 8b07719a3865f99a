"""The run that is being played, saved as it goes, and the earlier ones that R or N replaced."""

from collections import deque
from datetime import date

from game.core.run import Run
from game.i18n.translations import _
from game.play.climb import ClimbStore, Outcome
from game.play.screens.climb import settled_text
from game.play.screens.modes import Ending, ModeMaker
from game.storage.database import SAVE_SECONDS
from game.storage.runs import MIN_MOVES_KEPT
from game.ui.app import App

MAX_EARLIER_RUNS = 5  # each holds its maze's distance table


class ActiveRun:
    def __init__(self, app: App, run: Run, make_mode: ModeMaker) -> None:
        self._make_mode = make_mode
        self.earlier_runs: deque[Run] = deque(maxlen=MAX_EARLIER_RUNS)
        self.save_in = 0.0
        self._app, self._store = app, app.runs
        self._saved: object = None
        self._take_up(run)

    def _take_up(self, run: Run, make_mode: ModeMaker | None = None) -> None:
        self.run, run.begun_on = run, run.begun_on or date.today()
        self.climb_outcome: Outcome | None = None  # if this run has settled a maze of the climb
        self.beaten_best: int | None = None  # the best known, if this run has bettered it
        run.update_par()
        self._store.tell_of_known_routes(run)
        self.mode = (make_mode or self._make_mode)(self._app, run)
        self.mode.take_up()
        self._settle()

    def _settle(self) -> None:
        """After anything that can change what the run is worth."""
        self._app.histories.number(self.run)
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
        if run.is_attempt and not run.attempt:
            self._app.histories.number(run)
        if run.has_moved and now != self._saved and (run.finished or self.mode.can_be_continued):
            self._store.save(run)
        self._saved, self.save_in = now, SAVE_SECONDS

    def take_hint(self) -> None:
        self.run.hinted = True
        self._take_help()

    def take_nudge(self) -> None:
        self.run.nudged = True
        self._take_help()

    def _take_help(self) -> None:
        self.mode.help_was_taken()
        self._settle()
        self.save()

    def replace_with(self, run: Run, make_mode: ModeMaker | None = None) -> None:
        """A long run stays on disk, where Continue can find it, until a later one is finished."""
        old = self.run
        self.save()
        if old.moves and not old.finished and self.mode.can_be_continued:
            self.earlier_runs.append(old)
        if not old.finished and old.moves < MIN_MOVES_KEPT:
            self._store.discard(old)
        self._take_up(run, make_mode)

    def bring_back(self) -> None:
        """Return to the run that was last replaced. The present one takes its place, if it has moves."""
        earlier = self.earlier_runs.pop()
        if earlier.maze == self.run.maze:  # the time spent on it since then still counts
            earlier.seconds = max(earlier.seconds, self.run.seconds)
        self.replace_with(earlier)
        self._saved = None

    def finish(self) -> None:
        run = self.run
        if not run.proven and run.moves < run.par:
            self.beaten_best = run.par
        if not run.proven:
            run.offer_route(run.route)
        self._store.keep_known_route(run)
        self._settle()
        self.save()
        while self.earlier_runs:
            self._store.discard(self.earlier_runs.pop())

    def ending(self) -> Ending:
        """What is to be made of the finished run."""
        if self.beaten_best:
            return Ending(
                _("The best known was {n}").format(n=self.beaten_best), _("A new best known route!")
            )
        ending = self.mode.ending()
        if self.climb_outcome:
            return ending._replace(news=settled_text(self._app, self.climb_outcome))
        return ending
