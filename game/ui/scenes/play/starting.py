"""The ways into a run that may take a while or go wrong: a recipe, a file, the clipboard, a saved run."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from game.core.play.run import Origin, Run
from game.core.progress import Report
from game.formats import opening
from game.formats.opening import Opened
from game.i18n.phrases import printable, sentence
from game.i18n.translations import _, explain
from game.storage.runs import Record
from game.ui import clipboard
from game.ui.app import App
from game.ui.mazes import precomputed, title_fields
from game.ui.prefetch import Maker
from game.ui.scenes.common.dialog import Dialog, with_advice
from game.ui.scenes.common.file_browser import remember_file
from game.ui.scenes.common.spoilers import ask_before_showing
from game.ui.scenes.common.waiting import wait_for
from game.ui.scenes.editor.screen import edit
from game.ui.scenes.learn.watch import watch
from game.ui.scenes.play.screen import Play


def play(app: App, run: Run) -> None:
    app.open(Play(app, run))


def start(app: App, make: Maker) -> None:
    wait_for(app, lambda report: precomputed(make(report)), partial(play, app))


def load_run(app: App, record: Record, then: Callable[[Run | None], object]) -> None:
    load = app.runs.loader(record)
    wait_for(app, lambda report: (run := load(report)) and precomputed(run), then)


def resume(app: App, record: Record) -> None:
    def go_on(loaded: Run | None) -> None:
        if run := app.runs.resume(record, loaded):
            play(app, run)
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


def open_file(app: App, path: Path) -> None:
    _open(app, lambda report: opening.open_file(path), path)


def open_pasted(app: App) -> None:
    if (text := clipboard.paste()).strip():
        _open(app, partial(opening.open_pasted, text, _("Pasted maze")))
    else:
        app.tell(_("There is no maze or code on the clipboard."))


def open_typed(app: App, text: str) -> None:
    _open(app, partial(opening.open_code, text))


def edit_file(app: App, path: Path) -> None:
    def begin(opened: Opened) -> None:
        remember_file(app, path)
        ask_before_showing(app, opened.maze, partial(show, opened))

    def show(opened: Opened) -> None:
        if _edit(app, opened):
            _tell_notes(app, opened)

    wait_for(app, lambda report: opening.open_file(path), begin)


def _edit(app: App, opened: Opened) -> bool:
    return edit(
        app, opened.maze, {**title_fields(opened.origin), **(opened.fields or {})}, partial(play, app)
    )


def _open(app: App, read: Callable[[Report], Opened], path: Path | None = None) -> None:
    def job(report: Report) -> tuple[Opened, Run]:
        opened = read(report)
        return opened, precomputed(opened.run(report))

    def begin(result: tuple[Opened, Run]) -> None:
        opened, run = result
        if path:
            remember_file(app, path)
        if run.par > 0:
            app.home()
            if record := app.runs.unfinished_of(run.origin) if run.origin.code else None:
                resume(app, record)  # so that a code is no way to set the clock back
            else:
                play(app, run)
            _tell_notes(app, opened)
            return
        choices = {
            _("Watch the search"): lambda: watch(app, run.maze),
            _("Edit"): lambda: _edit(app, opened),
        }
        app.open(Dialog(app, _("No route"), _("There is no way from S to G in this maze."), choices))

    wait_for(app, job, begin)


def _tell_notes(app: App, opened: Opened) -> None:
    if opened.notes:
        text = " ".join(f"{sentence(printable(explain(note)))}." for note in opened.notes)
        app.open(Dialog(app, _("How this maze was read"), with_advice(text)))
