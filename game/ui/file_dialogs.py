"""Choosing a file to open, and saving a maze as one."""

import os
import re
import sys
import unicodedata
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from string import ascii_uppercase

from pygame import Rect

from game.core.maze import Maze
from game.core.messages import MeiroError, Progress, TooManyStatesError
from game.core.run import Origin
from game.core.search.guide import route_to_keep
from game.core.search.solving import solve
from game.core.tiles import CRATE
from game.formats.archives import natural_key
from game.formats.export.web.page import TitledMaze, write_page
from game.formats.export.writing import ALL_SUFFIXES, PAGE_SUFFIX, write_atomically, write_maze
from game.i18n.phrases import printable, title
from game.i18n.translations import _
from game.storage.facts import Fact
from game.ui.app import App
from game.ui.art import shapes
from game.ui.canvas import Canvas
from game.ui.dialogs import Dialog, report_error
from game.ui.jobs import wait_for
from game.ui.layout import GAP, HEADER, SMALL
from game.ui.text_field import TextField, Typing
from game.ui.widgets import Button, Card, Chooser, Pages, Widget, arranged, cells, centred, switch

# Choosing a file: from a folder's list, or by typing its name or path.


COLUMNS, FIELD_HEIGHT, ENTRY_HEIGHT = 2, 48, 42


def recent_files(app: App) -> list[Path]:
    return [Path(name) for name in reversed(app.facts.of(Fact.RECENT_FILE)) if os.path.lexists(name)]


def remember_file(app: App, path: Path) -> None:
    path = path.absolute()
    app.facts.keep(Fact.RECENT_FILE, str(path))
    app.change(folder=str(path.parent))


class Browser(Typing):
    rows = 8

    def __init__(self, app: App, on_choose: Callable[[Path], object], name: str = "") -> None:
        super().__init__(app, TextField(name, longest=1000), "choose")
        self._on_choose = on_choose
        self.entries: list[tuple[bool, str]] = []  # whether it is a file, and its name
        self._pages = Pages(COLUMNS * self.rows, self.listed)
        self.folder = Path()

    # Saver overrides these methods.

    def title(self) -> tuple[str, str]:
        """The heading, and the label of the button that chooses."""
        return _("Open a file"), _("Open")

    def pick(self, name: str) -> None:
        self._on_choose(self.folder / name)

    def options(self, area: Rect) -> list[Widget]:
        return []

    def listed(self) -> list[tuple[bool, str]]:
        typed = _folded(self.field.text)
        return [entry for entry in self.entries if typed in _folded(entry[1])]

    # Opening and saving share these methods.

    def enter(self) -> None:
        super().enter()
        if self.folder == Path() and not self.go_to(Path(self.app.settings.folder)):
            self.go_to(Path("~"))

    def go_to(self, folder: Path) -> bool:
        with (
            suppress(OSError, ValueError, RuntimeError),
            os.scandir(folder := folder.expanduser().resolve()) as found,
        ):
            entries = [(not _is_folder(entry), entry.name) for entry in found if entry.name[0] != "."]
            if folder == folder.parent:  # Windows has no folder above its drives, so each lists the others.
                entries += [(False, drive) for drive in drives() if Path(drive) != folder]
            self.folder, self.entries, self._pages.number = folder, sorted(entries, key=_order), 0
            return True
        return False

    def _enter_folder(self, name: str) -> None:
        if not self.go_to(self.folder / name):
            self.app.tell(_("That folder can't be opened."))
        elif not self.listed():
            self.field.text = ""

    def _choose(self) -> None:
        text = self.field.text.strip().strip("\"'")
        path = self.folder / os.path.expanduser(text)  # noqa: PTH111 (Path's raises at an unknown user)
        if text and self.go_to(path):
            self.field.text = ""
        elif text:
            self.choose_typed(path)

    def choose_typed(self, path: Path) -> None:
        listed = self.listed()
        if len(listed) == 1 and not os.path.lexists(path):
            is_file, name = listed[0]
            if is_file:
                self.pick(name)
            else:
                self._enter_folder(name)
        else:
            self._on_choose(path)

    def wheel(self, notches: int, canvas: Canvas) -> None:
        self._pages.turn(-notches)

    def _area(self, canvas: Canvas) -> Rect:
        return centred(canvas.content, 860, 440)

    def widgets(self, canvas: Canvas) -> Sequence[Widget]:
        area = self._area(canvas)
        grid = Rect(area.left, area.top + FIELD_HEIGHT + 3 * GAP, area.width, self.rows * ENTRY_HEIGHT)
        cards: list[Widget] = [
            Card(
                f"entry {index}",
                partial(self.pick if is_file else self._enter_folder, name),
                partial(_entry_face, name, is_file),
                rect=rect,
            )
            for index, ((is_file, name), rect) in enumerate(
                zip(self._pages.shown(), cells(grid, COLUMNS, self.rows, gap=4), strict=False)
            )
        ]
        buttons = [self.back_button(), Button("up", _("Parent folder"), lambda: self._enter_folder(".."))]
        buttons += self._pages.buttons({"earlier": "←", "later": "→"})
        options = self.options(Rect(area.left, grid.bottom + GAP, area.width, ENTRY_HEIGHT))
        return (
            cards + options + self.footer(canvas, *buttons, Button("choose", self.title()[1], self._choose))
        )

    def status(self) -> str:
        page, pages = self._pages.number + 1, self._pages.count
        return _("Page {page} of {pages}").format(page=page, pages=pages) if pages > 1 else ""

    def paint(self, canvas: Canvas) -> None:
        area = self._area(canvas)
        self.heading(canvas, self.title()[0])
        self.field.draw(
            canvas,
            Rect(area.left, max(HEADER, area.top), area.width, FIELD_HEIGHT),
            _("Type a name or a path"),
        )
        place = canvas.shortened(printable(str(self.folder)), area.width, SMALL)
        canvas.text(place, (area.left, area.top + FIELD_HEIGHT + 1.5 * GAP + 2), SMALL, canvas.theme.muted)


def drives() -> list[str]:
    if sys.platform == "win32":
        import ctypes  # os.listdrives needs Python 3.12, and trying each letter would wait for lost servers.

        present = ctypes.windll.kernel32.GetLogicalDrives()
        return [f"{letter}:\\" for bit, letter in enumerate(ascii_uppercase) if present >> bit & 1]
    return []


def _is_folder(entry: os.DirEntry[str]) -> bool:
    """A link that can't be followed is listed as a file, and choosing it says what is wrong."""
    with suppress(OSError):
        return entry.is_dir()
    return False


def _folded(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()


def _order(entry: tuple[bool, str]) -> tuple[bool, str]:
    """Folders come first."""
    return entry[0], natural_key(entry[1])


def _entry_face(name: str, is_file: bool, canvas: Canvas, rect: Rect) -> None:
    text = canvas.shortened(printable(name), rect.width - 52, bold=not is_file)
    canvas.text(text, (rect.left + 14, rect.centery), bold=not is_file)
    if not is_file:
        canvas.stamp(shapes.chevron(canvas.px(16), canvas.theme.muted, "R"), (rect.right - 18, rect.centery))


# Saving a maze as a file, in any format that can hold it.


NOT_IN_NAMES = r'[\\/:*?"<>|]'  # Each of these is forbidden on at least one system.


class Saver(Browser):
    """Chooses a name and a format, and asks before it replaces a file."""

    rows = 7

    def __init__(self, app: App, name: str, suffixes: Sequence[str], own_file: Path | None = None) -> None:
        """`own_file` is replaced unasked."""
        super().__init__(app, self._ask, file_name(own_file.stem if own_file else name))
        self._suffixes, self._own_file = tuple(suffixes), own_file
        self.suffix = own_file.suffix.lower() if own_file else suffixes[0]
        if own_file:
            self.go_to(own_file.parent)

    def save(self, path: Path) -> None:
        raise NotImplementedError

    def title(self) -> tuple[str, str]:
        return _("Save as"), _("Save")

    def listed(self) -> list[tuple[bool, str]]:
        return [entry for entry in self.entries if not entry[0] or entry[1].lower().endswith(self._suffixes)]

    def pick(self, name: str) -> None:
        self.field.text, self.suffix, self.focus = (
            printable(Path(name).stem),
            Path(name).suffix.lower(),
            "choose",
        )

    def choose_typed(self, path: Path) -> None:
        self._ask(path if path.suffix.lower() in self._suffixes else Path(f"{path}{self.suffix}"))

    def _change_format(self, suffix: str) -> None:
        if self.field.text.lower().endswith(self._suffixes):
            self.field.text = self.field.text.rpartition(".")[0]
        self.suffix = suffix

    def _ask(self, path: Path) -> None:
        if os.path.lexists(path) and path != self._own_file:
            text = _("{name} is there already. What is in it now would be lost.").format(
                name=printable(path.name)
            )
            self.app.open(
                Dialog(self.app, _("Replace the file?"), text, {_("Replace"): partial(self.save, path)})
            )
        else:
            self.save(path)

    def options(self, area: Rect) -> list[Widget]:
        formats = {suffix: suffix for suffix in self._suffixes}
        return arranged(
            [Chooser("format", _("Format"), formats, self.suffix, self._change_format)], area, 2, gap=4
        )


def file_name(title: str) -> str:
    return re.sub(NOT_IN_NAMES, "-", printable(title))


class SaveAs(Saver):
    def __init__(
        self,
        app: App,
        maze: Maze,
        fields: dict[str, str],
        name: str,
        on_saved: Callable[[Path], object] = lambda path: None,
        own_file: Path | None = None,
        origin: Origin | None = None,
    ) -> None:
        """A maze that has a title takes on the name that it is saved under."""
        super().__init__(app, name, ALL_SUFFIXES, own_file)
        self._maze, self._fields, self._on_saved = maze, fields, on_saved
        self._suggested, self._page_title = self.field.text, title(origin) if origin else name
        self._origin = origin
        self._solved = False
        self.ask_for_solution: Callable[[Callable[[], None]], None] = lambda include: include()

    def options(self, area: Rect) -> list[Widget]:
        row = super().options(area)
        if self.suffix != PAGE_SUFFIX:
            row.append(switch("solution", _("Solution"), self._solved, self._include_solution))
        return arranged(row, area, columns=2, gap=4)

    def _include_solution(self, wanted: bool) -> None:
        def include() -> None:
            self._solved = True

        if wanted:
            self.ask_for_solution(include)
        else:
            self._solved = False

    def save(self, path: Path) -> None:
        app, failure = self.app, _("This maze can't be saved")
        is_page = path.suffix.lower() == PAGE_SUFFIX
        fields = dict(self._fields)
        known = app.runs.known_routes(self._maze) if CRATE in self._maze.specials else []
        if fields and path.stem != self._suggested:
            fields["title"] = printable(path.stem)

        def job(report: Progress) -> tuple[bytes, bool]:
            if is_page:
                name = self._page_title if path.stem == self._suggested else path.stem
                return write_page(name, [TitledMaze(name, self._maze, self._origin)], report), False
            kept = route_to_keep(self._maze, fields.get("route", ""), *known)
            route = _solution(self._maze, kept, report) if self._solved else ""
            data = write_maze(self._maze, path.suffix.lower(), route or "", fields | {"route": kept})
            return data, route is None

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
                    app.route_was_shown(self._maze)
                self._on_saved(path)
            app.back()
            text = (
                _("Saved as {name}, but there is no route to show.") if has_no_route else _("Saved as {name}")
            )
            app.tell(text.format(name=printable(path.name)[-60:]))

        wait_for(app, job, write, failure)


def _solution(maze: Maze, best_known: str, report: Progress) -> str | None:
    try:
        return solve(maze, report)
    except TooManyStatesError:
        if not best_known:
            raise
    return best_known
