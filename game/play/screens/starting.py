"""Starting a new run or resuming a saved one, either of which may take a while."""

from collections.abc import Callable

from game.core.messages import Progress
from game.core.run import Origin, Run
from game.i18n.translations import _
from game.play.dealing import Maker
from game.storage.runs import Record, precomputed
from game.ui.app import App
from game.ui.jobs import wait_for


def start(app: App, make: Maker) -> None:
    wait_for(app, lambda report: precomputed(make(report)), app.go.play)


def load_run(app: App, record: Record, then: Callable[[Run | None], object]) -> None:
    load = app.runs.loader(record)

    def job(report: Progress) -> Run | None:
        run = load(report)
        return precomputed(run) if run else None

    wait_for(app, job, then)


def resume(app: App, record: Record) -> None:
    def go_on(loaded: Run | None) -> None:
        if run := app.runs.resume(record, loaded):
            app.go.play(run)
        else:
            app.scene.enter()
            app.tell(_("That run can no longer be continued."))

    load_run(app, record, go_on)


def play_or_resume(app: App, origin: Origin, make: Maker) -> None:
    """For a day's maze or a puzzle: continue the run that was left unfinished, if there is one."""
    if record := app.runs.unfinished_of(origin):
        resume(app, record)
    else:
        start(app, make)
