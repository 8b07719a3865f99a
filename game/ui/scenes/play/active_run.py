"""The runs of one active_run: the one in hand, saved as it goes, and those that R or N put aside."""

from collections import deque

from game.core.play.run import Run
from game.storage.runs import RunStore

SAVE_SECONDS = 0.4
RETRY_SECONDS = 10.0  # a locked database makes each attempt wait
LONG_RUN = 10  # moves
MAX_EARLIER_RUNS = 5  # each holds its maze's distance table


class ActiveRun:
    def __init__(self, store: RunStore, run: Run) -> None:
        self.run = run
        self.earlier_runs: deque[Run] = deque(maxlen=MAX_EARLIER_RUNS)
        self.save_in = 0.0
        self._store = store
        self._saved: object = None

    def update(self, seconds: float) -> None:
        self.save_in -= seconds
        if self.save_in <= 0:
            self.save()

    def save(self) -> None:
        run = self.run
        now = (run, run.moves, run.state, run.seconds, run.hinted, run.undone)
        written = self._store.save(run) if run.begun and now != self._saved else self._store.flush()
        self._saved, self.save_in = now, SAVE_SECONDS if written else RETRY_SECONDS

    def replace_with(self, run: Run) -> None:
        """A long run stays on disk, where Continue can find it, until a later one is finished."""
        old = self.run
        if old.moves and not old.finished:
            self.earlier_runs.append(old)
        if old.finished or old.moves >= LONG_RUN:
            self.save()
        else:
            self._store.discard(old)
        self.run = run

    def bring_back(self) -> None:
        """Return to the run that was last put aside. The one in hand takes its place, if it has moves."""
        self.replace_with(self.earlier_runs.pop())
        self._saved = None

    def finish(self) -> bool:
        """Store the finished run, and say whether it is a new best."""
        run = self.run
        best = self._store.best(run.origin)
        self.save()
        while self.earlier_runs:
            self._store.discard(self.earlier_runs.pop())
        return not (run.hinted or run.practice) and (
            best is None or (run.moves - run.par, run.seconds) < (best.over, best.seconds)
        )
