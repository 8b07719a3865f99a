"""Taking a file, a code or the clipboard to the screen that suits it."""

import os
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from game.classroom.notebooks import is_notebook
from game.classroom.screens.check import CheckProgram, is_program
from game.classroom.screens.class_marks import Found, look_for_programs, offer_class
from game.core.messages import MeiroError, Progress
from game.core.replays import SharedReplay, find_replay, replayed
from game.core.run import Run
from game.editor.interpretation import Interpretation, interpret, remember_choices, remembered_choices
from game.editor.screens.preview import Preview
from game.editor.screens.preview_panels import Original, load_original
from game.formats import opening
from game.formats.archives import is_zip
from game.formats.grid import NO_OVERRIDES, NeedsChoicesError, Overrides
from game.formats.packs import is_pack
from game.formats.reading import Opened
from game.formats.source import Source
from game.i18n.phrases import title_fields
from game.i18n.translations import _
from game.play.screens.picker import open_pack
from game.play.screens.review import open_replay
from game.play.screens.starting import resume
from game.storage.files import is_database
from game.storage.merging import describe
from game.storage.runs import precomputed
from game.ui import clipboard
from game.ui.app import App
from game.ui.dialogs import Dialog, report_error
from game.ui.file_dialogs import remember_file
from game.ui.jobs import wait_for


def open_file(app: App, path: Path) -> None:
    if is_pack(path):
        open_pack(app, path)
    else:
        wait_for(app, lambda report: Source.of(path), partial(open_source, app))


def edit_file(app: App, path: Path) -> None:
    def begin(opened: Opened, run: Run) -> None:
        _edit(app, opened)

    wait_for(app, lambda report: Source.of(path), lambda source: read_source(app, source, _("Edit"), begin))


def open_source(app: App, source: Source, choices: Overrides = NO_OVERRIDES) -> None:
    read_source(app, source, _("Play this maze"), partial(_begin, app), choices)


def open_pasted(app: App) -> None:
    text = clipboard.paste()
    try:
        replay = find_replay(text)
    except MeiroError as error:
        report_error(app, _("This replay can't be opened"), error)
        return
    if replay:
        _open_shared(app, replay)
    else:
        _open_text(app, text)


def _open_shared(app: App, replay: SharedReplay) -> None:
    def job(report: Progress) -> Run:
        opened = opening.open_titled(replay.code, replay.title, report)
        return replayed(precomputed(opened.run(report)), replay.route)

    wait_for(app, job, partial(open_replay, app), _("This replay can't be opened"))


def _open_text(app: App, text: str) -> None:
    name = _("Pasted maze")

    def job(report: Progress) -> tuple[Opened, Run] | None:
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
    def job(report: Progress) -> tuple[Opened, Run]:
        opened = opening.open_code(text, report)
        return opened, precomputed(opened.run(report))

    wait_for(app, job, lambda code: _begin(app, *code))


def read_source(
    app: App,
    source: Source,
    verb: str,
    then: Callable[[Opened, Run], object],
    choices: Overrides = NO_OVERRIDES,
) -> None:
    """Pass on a source's maze, by way of the preview if it leaves doubt or was given choices before."""
    choices = remembered_choices(app.facts, source) if choices == NO_OVERRIDES else choices

    def job(report: Progress) -> tuple[Interpretation, Original | None, bool]:
        try:
            interpretation = interpret(source, choices, report)
        except MeiroError:
            if choices == NO_OVERRIDES:
                raise
            # The file has changed since the choices were made.
            interpretation = interpret(source, NO_OVERRIDES, report)
        asks = bool(interpretation.notes) or choices != NO_OVERRIDES or not interpretation.run
        return interpretation, load_original(interpretation.legend.picture) if asks else None, asks

    def accept(interpretation: Interpretation) -> None:
        assert interpretation.opened
        assert interpretation.run
        remember_choices(app.facts, source, interpretation.choices)
        then(interpretation.opened, interpretation.run)

    def show(result: tuple[Interpretation, Original | None, bool]) -> None:
        interpretation, original, asks = result
        if source.path:
            remember_file(app, source.path)
        if asks:
            app.open(Preview(app, interpretation, original, verb, accept))
        else:
            accept(interpretation)

    wait_for(app, job, show)


def _edit(app: App, opened: Opened) -> None:
    app.go.edit(opened.maze, {**title_fields(opened.origin), **opened.fields})


def _begin(app: App, opened: Opened, run: Run) -> None:
    if not run.stuck:
        app.home()
        if record := app.runs.unfinished_of(run.origin) if run.origin.code else None:
            resume(app, record)  # so that a code is no way to set the clock back
        else:
            app.go.play(run)
        return
    choices = {_("Watch the search"): lambda: app.go.watch(run.maze), _("Edit"): lambda: _edit(app, opened)}
    app.open(Dialog(app, _("No route"), _("There is no way from S to G in this maze."), choices))


def open_dropped(app: App, path: Path) -> None:
    """What is dropped may be a maze, a pack, a program, a class or saved data. Dropping it never runs it."""
    if is_database(path):
        _add_records(app, path)
    elif os.path.isdir(path) or is_zip(path):  # noqa: PTH112 (it never raises)
        failure = _("This folder or zip can't be opened")
        wait_for(
            app, lambda report: look_for_programs(path), partial(_open_class_or_pack, app, path), failure
        )
    elif not is_program(path):
        open_file(app, path)
    elif screens := [scene for scene in app.scenes if isinstance(scene, CheckProgram)]:
        screens[-1].offer(path)
    elif is_notebook(path):
        CheckProgram(app).offer(path)
    else:
        wait_for(app, lambda report: _contents(path), lambda found: _open_python(app, path, *found))


def _add_records(app: App, path: Path) -> None:
    def tell(merged: tuple[Counter[str], bool]) -> None:
        added, is_whole = merged
        records = describe(added)
        app.home()
        if records and is_whole:
            app.tell(_("Added to your records: {records}.").format(records=records))
        elif records:
            app.tell(
                _("That file is damaged, so some may be missing. Added: {records}.").format(records=records)
            )
        elif not is_whole:
            app.tell(_("That file is damaged, and no new record could be read from it."))
        else:
            app.tell(_("You already have every record in that file."))

    wait_for(app, lambda report: app.database.add_records_of(path), tell, _("These records can't be added"))


def _open_class_or_pack(app: App, path: Path, found: Found | None) -> None:
    if found is None:
        open_pack(app, path)
    else:
        offer_class(app, path, found)


def _contents(path: Path) -> tuple[bool, bool]:
    """Whether the file holds a maze as a list, and if so, whether it has a solve function too."""
    try:
        opening.open_file(path)
        return True, b"def solve(" in path.read_bytes()
    except (MeiroError, OSError):
        return False, False


def _open_python(app: App, path: Path, has_maze: bool, has_function: bool) -> None:
    as_maze, as_program = partial(open_file, app, path), partial(CheckProgram(app).offer, path)
    if has_maze and has_function:  # as the starter file has
        choices = {_("Play the maze"): as_maze, _("Check it"): as_program}
        app.open(
            Dialog(app, _("Maze or program?"), _("This file has both a maze and a search in it."), choices)
        )
    elif has_maze:
        as_maze()
    else:
        as_program()
