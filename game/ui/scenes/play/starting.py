"""The ways into a run that may take a while or go wrong: a recipe, a file, the clipboard, a saved run."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from game.core.errors import MeiroError
from game.core.play.run import Origin, Run
from game.core.progress import Report
from game.formats import opening
from game.formats.opening import Opened
from game.formats.raw_grid import NeedsChoicesError, Overrides
from game.formats.reading import NO_OVERRIDES
from game.formats.source import Source, read_source
from game.i18n.translations import _
from game.storage.runs import Record
from game.ui import clipboard
from game.ui.app import App
from game.ui.mazes import precomputed, title_fields
from game.ui.prefetch import Maker
from game.ui.scenes.common.dialog import Dialog
from game.ui.scenes.common.file_browser import remember_file
from game.ui.scenes.common.spoilers import ask_before_showing
from game.ui.scenes.common.waiting import wait_for
from game.ui.scenes.editor.screen import edit
from game.ui.scenes.learn.watch import watch
from game.ui.scenes.play.screen import Play
from game.ui.scenes.preview.choices import remember_choices, remembered_choices
from game.ui.scenes.preview.original import Original, load_original
from game.ui.scenes.preview.outcome import Outcome, outcome_of
from game.ui.scenes.preview.screen import Preview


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
    wait_for(app, lambda report: Source.of(path), partial(open_source, app))


def edit_file(app: App, path: Path) -> None:
    def begin(opened: Opened, run: Run) -> None:
        ask_before_showing(app, opened.maze, partial(_edit, app, opened))

    wait_for(app, lambda report: Source.of(path), lambda source: _read(app, source, _("Edit"), begin))


def open_source(app: App, source: Source, choices: Overrides = NO_OVERRIDES) -> None:
    _read(app, source, _("Play this maze"), partial(_begin, app), choices)


def open_pasted(app: App) -> None:
    text, name = clipboard.paste(), _("Pasted maze")

    def job(report: Report) -> tuple[Opened, Run] | None:
        """Open the text if it is a code. Return None if it is a grid, which may need the player's choices."""
        with suppress(NeedsChoicesError):
            if not (opened := opening.open_pasted(text, name, report)).legend:
                return opened, precomputed(opened.run(report))
        return None

    if text.strip():
        source = Source(text.encode(errors="replace"), name)
        wait_for(app, job, lambda code: _begin(app, *code) if code else open_source(app, source))
    else:
        app.tell(_("There is no maze or code on the clipboard."))


def open_typed(app: App, text: str) -> None:
    def job(report: Report) -> tuple[Opened, Run]:
        opened = opening.open_code(text, report)
        return opened, precomputed(opened.run(report))

    wait_for(app, job, lambda code: _begin(app, *code))


def _read(
    app: App,
    source: Source,
    verb: str,
    then: Callable[[Opened, Run], object],
    choices: Overrides = NO_OVERRIDES,
) -> None:
    """Pass on a source's maze, by way of the preview if it leaves doubt or was given choices before."""
    choices = remembered_choices(app, source) if choices == NO_OVERRIDES else choices

    def job(report: Report) -> tuple[Outcome, Original | None, bool]:
        try:
            reading = read_source(source, choices)
        except MeiroError:
            if choices == NO_OVERRIDES:
                raise
            reading = read_source(source, NO_OVERRIDES)  # The file has changed since the choices were made.
        outcome = outcome_of(reading, report)
        asks = reading.leaves_doubt or choices != NO_OVERRIDES or not outcome.run
        return outcome, load_original(source) if asks else None, asks

    def accept(outcome: Outcome) -> None:
        assert outcome.reading.opened
        assert outcome.run
        remember_choices(app, source, outcome.reading.choices)
        then(outcome.reading.opened, outcome.run)

    def show(result: tuple[Outcome, Original | None, bool]) -> None:
        outcome, original, asks = result
        if source.path:
            remember_file(app, source.path)
        if asks:
            app.open(Preview(app, outcome, original, verb, accept))
        else:
            accept(outcome)

    wait_for(app, job, show)


def _edit(app: App, opened: Opened) -> None:
    edit(app, opened.maze, {**title_fields(opened.origin), **(opened.fields or {})}, partial(play, app))


def _begin(app: App, opened: Opened, run: Run) -> None:
    if run.par > 0:
        app.home()
        if record := app.runs.unfinished_of(run.origin) if run.origin.code else None:
            resume(app, record)  # so that a code is no way to set the clock back
        else:
            play(app, run)
        return
    choices = {_("Watch the search"): lambda: watch(app, run.maze), _("Edit"): lambda: _edit(app, opened)}
    app.open(Dialog(app, _("No route"), _("There is no way from S to G in this maze."), choices))
