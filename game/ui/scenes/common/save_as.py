"""Saving a maze as a file, in any format that can hold it."""

import os
import re
from collections.abc import Callable
from functools import partial
from pathlib import Path

from pygame import Rect

from game.core.errors import MeiroError
from game.core.maze import Maze
from game.core.play.run import FILE, Run
from game.core.progress import Report
from game.core.search.solving import solve
from game.formats.export.files import write_atomically
from game.formats.export.web.document import TitledMaze, write_page
from game.formats.export.writing import ALL_SUFFIXES, PAGE_SUFFIX, write_maze
from game.i18n.page_words import page_words
from game.i18n.phrases import printable, title
from game.i18n.translations import _
from game.ui.app import App
from game.ui.mazes import title_of
from game.ui.scenes.common.dialog import Dialog, ask_before_showing, report_error
from game.ui.scenes.common.file_browser import Browser, remember_file
from game.ui.scenes.common.waiting import wait_for
from game.ui.widgets import Chooser, Widget, arranged, switch

NOT_IN_NAMES = r'[\\/:*?"<>|]'  # Each of these is forbidden on at least one system.
FORMATS = {suffix: suffix for suffix in ALL_SUFFIXES}


class SaveAs(Browser):
    rows = 7

    def __init__(
        self,
        app: App,
        maze: Maze,
        fields: dict[str, str],
        name: str,
        on_saved: Callable[[Path, bool], object] = lambda path, solved: None,
        own_file: Path | None = None,
        page_title: str = "",
    ) -> None:
        """`on_saved` also learns whether the file shows the solution. `own_file` is replaced unasked.

        A maze that has a title takes on the name that it is saved under.
        """
        super().__init__(
            app, self._ask, re.sub(NOT_IN_NAMES, "-", printable(own_file.stem if own_file else name))
        )
        self._maze, self._fields, self._on_saved, self._own_file = maze, fields, on_saved, own_file
        self._suggested, self._page_title = self.field.text, page_title or name
        self._suffix, self._solved = ALL_SUFFIXES[0], False
        if own_file:
            self._suffix = own_file.suffix.lower()
            self.go_to(own_file.parent)

    @classmethod
    def of_run(cls, app: App, run: Run, on_solved: Callable[[], object] = lambda: None) -> "SaveAs":
        def saved(path: Path, solved: bool) -> None:
            if solved:
                on_solved()

        if run.origin.level != FILE and run.origin.code:
            name = run.origin.code
        else:
            name = title_of(run.origin) or "maze"
        page_title = name if run.origin.level == FILE else title(run.origin)
        return cls(app, run.maze, {}, name, saved, page_title=page_title)

    def title(self) -> tuple[str, str]:
        return _("Save as"), _("Save")

    def listed(self) -> list[tuple[bool, str]]:
        return [entry for entry in self.entries if not entry[0] or entry[1].lower().endswith(ALL_SUFFIXES)]

    def pick(self, name: str) -> None:
        self.field.text, self._suffix, self.focus = (
            printable(Path(name).stem),
            Path(name).suffix.lower(),
            "choose",
        )

    def choose_typed(self, path: Path) -> None:
        self._ask(path if path.suffix.lower() in ALL_SUFFIXES else Path(f"{path}{self._suffix}"))

    def _change_format(self, suffix: str) -> None:
        if self.field.text.lower().endswith(ALL_SUFFIXES):
            self.field.text = self.field.text.rpartition(".")[0]
        self._suffix = suffix

    def options(self, area: Rect) -> list[Widget]:
        row: list[Widget] = [Chooser("format", _("Format"), FORMATS, self._suffix, self._change_format)]
        if self._suffix != PAGE_SUFFIX:
            row.append(switch("solution", _("Solution"), self._solved, self._include_solution))
        return arranged(row, area, columns=2, gap=4)

    def _include_solution(self, wanted: bool) -> None:
        def include() -> None:
            self._solved = True

        if wanted:
            ask_before_showing(self.app, self._maze, include)
        else:
            self._solved = False

    def _ask(self, path: Path) -> None:
        if os.path.lexists(path) and path != self._own_file:
            text = _("{name} is there already. What is in it now would be lost.").format(
                name=printable(path.name)
            )
            self.app.open(
                Dialog(self.app, _("Replace the file?"), text, {_("Replace"): partial(self._save, path)})
            )
        else:
            self._save(path)

    def _save(self, path: Path) -> None:
        app, failure = self.app, _("This maze can't be saved")
        is_page = path.suffix.lower() == PAGE_SUFFIX
        fields = dict(self._fields)
        if fields and path.stem != self._suggested:
            fields["title"] = printable(path.stem)

        def job(report: Report) -> tuple[bytes, bool]:
            if is_page:
                name = self._page_title if path.stem == self._suggested else path.stem
                return write_page(name, [TitledMaze(name, self._maze)], page_words(), report), False
            route = solve(self._maze, report) if self._solved else ""
            return write_maze(self._maze, path.suffix.lower(), route or "", fields), route is None

        def write(made: tuple[bytes, bool]) -> None:
            """Write the file outside the job, so that cancelling the job leaves the disk unchanged."""
            data, has_no_route = made
            try:
                write_atomically(path, data)
            except MeiroError as error:
                report_error(app, failure, error)
                return
            if is_page:  # Meiro can't open it again, so it is no recent file, and a draft stays unsaved.
                app.change(folder=str(path.absolute().parent))
            else:
                remember_file(app, path)
                self._fields.update(fields)
                if self._solved:
                    app.histories.route_was_shown(self._maze)
                self._on_saved(path, self._solved)
            app.back()
            text = (
                _("Saved as {name}, but there is no route to show.") if has_no_route else _("Saved as {name}")
            )
            app.tell(text.format(name=printable(path.name)[-60:]))

        wait_for(app, job, write, failure)
