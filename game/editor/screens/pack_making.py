"""Making a pack: ticking some of the player's own mazes, and saving them as a zip or as one page."""

from collections.abc import Sequence
from functools import partial
from io import BytesIO
from pathlib import Path
from typing import NamedTuple
from zipfile import ZIP_DEFLATED, ZipFile

from pygame import Rect

from game.core.maze import Maze
from game.core.messages import MeiroError, Progress
from game.editor.drafts import StoredDraft, load_drafts
from game.editor.editing import lone_portals
from game.editor.interpretation import remembered_choices
from game.editor.screens.entries import draw_draft, draw_file
from game.formats.export.web.page import TitledMaze, write_page
from game.formats.export.writing import PAGE_SUFFIX, write_atomically, write_maze
from game.formats.grid import Overrides
from game.formats.opening import open_bytes
from game.formats.packs import MAX_MAZES, MAX_TILES, check_playable
from game.formats.source import Source
from game.i18n.phrases import printable
from game.i18n.translations import _, ngettext
from game.storage.facts import Fact
from game.ui.app import App
from game.ui.canvas import Canvas
from game.ui.dialogs import report_error
from game.ui.file_dialogs import Browser, Saver, file_name, recent_files
from game.ui.jobs import wait_for
from game.ui.layout import SMALL
from game.ui.scene import Scene
from game.ui.widgets import Button, Card, Pages, Widget, cells, centred

COLUMNS, ROWS, PITCH, BOX = 2, 7, 58, 30
MAX_NAME_LENGTH = 40

Entry = StoredDraft | Path


def entry_name(entry: Entry) -> str:
    return entry.name if isinstance(entry, Path) else entry.fields.get("title") or _("Untitled")


class Member(NamedTuple):
    title: str
    maze: Maze
    route: str  # the best known, as its file has it


class MakePack(Scene):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._entries: list[Entry] = [*load_drafts(app.database), *recent_files(app)]
        self.ticked: list[Entry] = []  # in the order of the pack
        self._pages = Pages(COLUMNS * ROWS, lambda: self._entries)

    def _toggle(self, entry: Entry) -> None:
        if entry in self.ticked:
            self.ticked.remove(entry)
        elif len(self.ticked) < MAX_MAZES:
            self.ticked.append(entry)

    def _add(self, path: Path) -> None:
        self.app.back(to=self)
        self.app.change(folder=str(path.absolute().parent))
        if path not in self._entries:
            self._entries.append(path)
        if path not in self.ticked:
            self._toggle(path)
        self._pages.number = self._entries.index(path) // (COLUMNS * ROWS)

    def takes_dropped(self, path: Path) -> bool:
        self._add(path)
        return True

    def _save(self) -> None:
        if self.ticked:
            self.app.open(SavePack(self.app, self.ticked))
        else:
            self.app.tell(_("Tick some mazes first."))

    def wheel(self, notches: int, canvas: Canvas) -> None:
        self._pages.turn(-notches)

    def widgets(self, canvas: Canvas) -> Sequence[Widget]:
        rects = cells(centred(canvas.content, canvas.content.width, ROWS * PITCH), COLUMNS, ROWS, gap=6)
        cards = [
            Card(f"entry {index}", partial(self._toggle, entry), partial(self._face, entry), rect=rect)
            for index, (entry, rect) in enumerate(zip(self._pages.shown(), rects, strict=False))
        ]
        add = Button("add", _("Add a file"), lambda: self.app.open(Browser(self.app, self._add)))
        turns = self._pages.buttons({"earlier": "←", "later": "→"})
        return [
            *cards,
            *self.footer(canvas, self.back_button(), add, *turns, Button("save", _("Save as"), self._save)),
        ]

    def _face(self, entry: Entry, canvas: Canvas, rect: Rect) -> None:
        theme, box = canvas.theme, Rect(rect.left + 12, rect.centery - BOX // 2, BOX, BOX)
        if entry in self.ticked:
            canvas.panel(box, theme.accent, radius=6)
            number = str(self.ticked.index(entry) + 1)
            canvas.text(number, box.center, SMALL, theme.on_accent, anchor="center", bold=True, width=BOX - 2)
        else:
            canvas.panel(box, theme.panel, theme.muted, radius=6)
        rest = Rect(box.right, rect.top, rect.right - box.right, rect.height)
        if isinstance(entry, Path):
            draw_file(entry, canvas, rest)
        else:
            draw_draft(entry, canvas, rest)

    def status(self) -> str:
        if not self._entries:
            return _("Nothing yet. Drop a maze here.")
        return _("Tick the mazes in the order in which they are to be played.")

    def paint(self, canvas: Canvas) -> None:
        self.heading(canvas, _("Make a pack"), ngettext("{n} maze", "{n} mazes", len(self.ticked)))


class SavePack(Saver):
    def __init__(self, app: App, entries: Sequence[Entry]) -> None:
        super().__init__(app, _("My mazes"), (".zip", PAGE_SUFFIX))
        self._entries = entries

    def save(self, path: Path) -> None:
        app, failure = self.app, _("This pack can't be saved")
        choices = {
            entry: remembered_choices(app.facts, Source(b"", entry.name, entry))
            for entry in self._entries
            if isinstance(entry, Path)
        }

        def job(report: Progress) -> bytes:
            mazes: list[Member] = []
            for entry in self._entries:
                room = MAX_TILES - sum(each.maze.width * each.maze.height for each in mazes)
                mazes.append(_playable(entry, choices, room, report))
            if path.suffix.lower() == PAGE_SUFFIX:
                return write_page(path.stem, [TitledMaze(each.title, each.maze) for each in mazes], report)
            return _zipped(mazes)

        def write(data: bytes) -> None:
            try:
                write_atomically(path, data)
            except MeiroError as error:
                report_error(app, failure, error)
                return
            app.change(folder=str(path.absolute().parent))
            if path.suffix.lower() != PAGE_SUFFIX:
                app.facts.keep(Fact.PACK, str(path.absolute()))
            app.tell(_("Saved as {name}").format(name=printable(path.name)[-60:]))

        app.back()  # A maze that is refused has to be unticked in the list.
        wait_for(app, job, write, failure)


def _playable(entry: Entry, choices: dict[Path, Overrides], room: int, report: Progress) -> Member:
    """A maze that the pack would skip is refused now, by name."""
    if isinstance(entry, Path):
        source = Source.of(entry)
        opened = open_bytes(source.data, source.name, choices[entry])
        member = Member(opened.fields.get("title") or entry.stem, opened.maze, opened.fields.get("route", ""))
    else:
        member = Member(entry_name(entry), entry.maze, entry.fields.get("route", ""))
    try:
        if lone_portals(member.maze):
            raise MeiroError("a portal has no twin")
        check_playable(member.maze, room, report)
    except MeiroError as error:
        raise MeiroError("{name}: {cause}", name=entry_name(entry), cause=error) from None
    return member


def _zipped(mazes: Sequence[Member]) -> bytes:
    buffer = BytesIO()
    with ZipFile(buffer, "w", ZIP_DEFLATED) as archive:
        for number, (title, maze, route) in enumerate(mazes, 1):
            name = f"{number:02} {file_name(title)[:MAX_NAME_LENGTH]}.maze"
            archive.writestr(name, write_maze(maze, ".maze", fields={"title": title, "route": route}))
    return buffer.getvalue()
