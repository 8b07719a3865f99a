"""A pack's mazes, chosen by their pictures like a chapter of the campaign."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from pygame import Rect

from game.core.errors import MeiroError
from game.core.play.run import FILE
from game.core.progress import Report
from game.formats.packs import EmptyPackError, Pack, read_pack
from game.i18n.phrases import printable, without_flags
from game.i18n.translations import _, explain
from game.storage import packing
from game.storage.packs import PackPlace, keep_place, remember_pack
from game.ui.app import App
from game.ui.board.miniatures import draw_preview
from game.ui.canvas import Canvas
from game.ui.input.actions import Action, Press
from game.ui.pages import Pages
from game.ui.scene import Scene
from game.ui.scenes.common.file_browser import Browser
from game.ui.scenes.common.waiting import wait_for
from game.ui.scenes.menus.puzzles import COLUMNS, draw_caption, picture_of_card
from game.ui.scenes.opening import open_file
from game.ui.scenes.play.starting import resume, start
from game.ui.theme import GAP, HEADING, SMALL
from game.ui.widgets import Button, Card, Widget, cells, centred

ROWS, MAX_HEIGHT, SCORE_WIDTH = 2, 500, 240
PAGE = COLUMNS * ROWS
SKIPPED_ON_A_PAGE, LONGEST_REASON = 5, 240
MOST_TILES_PICTURED = 101 * 101  # A page of larger pictures would hold up the window.
ARROWS = {"earlier": "←", "later": "→"}


def open_pack(app: App, path: Path) -> None:
    _read_then(app, path, lambda screen: None)


def show_pack(app: App, pack: Pack) -> None:
    wait_for(app, lambda report: _digests(pack), partial(_show, app, pack))


def go_on_in_pack(app: App, place: PackPlace) -> None:
    """A run that was continued from the menu has no pack beneath it, so that is read again."""
    for scene in app.scenes:
        if isinstance(scene, PackMap) and scene.pack.path == place.path:
            app.back(to=scene)
            scene.play_after(place.file)
            return
    _read_then(app, place.path, lambda screen: screen.play_after(place.file))


def _read_then(app: App, path: Path, then: Callable[["PackMap"], object]) -> None:
    def job(report: Report) -> tuple[Pack, list[str]] | EmptyPackError:
        try:
            pack = read_pack(path, report)
        except EmptyPackError as error:
            if not error.skipped:
                raise
            return error
        return pack, _digests(pack)

    def show(result: tuple[Pack, list[str]] | EmptyPackError) -> None:
        if isinstance(result, EmptyPackError):
            app.open(SkippedFiles(app, printable(explain(result)), result.skipped))
        else:
            then(_show(app, *result))

    wait_for(app, job, show, _("This folder or zip can't be opened"))


def _digests(pack: Pack) -> list[str]:
    return [packing.pack(entry.maze)[0] for entry in pack.mazes]


def _show(app: App, pack: Pack, digests: list[str]) -> "PackMap":
    remember_pack(app.facts, pack.path)
    app.change(folder=str(pack.path.parent))
    app.home()
    app.go.menu_choice(FILE)
    app.open(screen := PackMap(app, pack, digests))
    return screen


class PackMap(Scene):
    """Stars go by each maze's digest, so they outlast a change of name and never pass to a namesake."""

    def __init__(self, app: App, pack: Pack, digests: list[str]) -> None:
        super().__init__(app)
        self.pack, self._digests = pack, digests
        self._names = [f"maze {index}" for index in range(len(pack.mazes))]
        self._pages = Pages(PAGE, lambda: range(len(pack.mazes)))
        self.stars = [0] * len(pack.mazes)

    def enter(self) -> None:
        here = self._names.index(self.focus) if self.focus in self._names else 0
        was_solved = self.stars[here] > 0
        earned = self.app.runs.stars_by_maze(FILE)
        self.stars = [earned.get(digest, 0) for digest in self._digests]
        if not was_solved:  # a player who is back for more stars keeps their place
            onwards = [*range(here, len(self.stars)), *range(here)]
            self._focus_on(next((index for index in onwards if not self.stars[index]), here))

    def _focus_on(self, index: int) -> None:
        self.focus, self._pages.number = self._names[index], index // PAGE

    def play(self, index: int) -> None:
        app, entry, digest = self.app, self.pack.mazes[index], self._digests[index]
        self._focus_on(index)
        place = PackPlace(self.pack.path, entry.file, is_last=index == len(self.pack.mazes) - 1)
        keep_place(app.facts, digest, entry.title, place)
        if record := app.runs.unfinished_on(digest, entry.opened.origin):
            resume(app, record)
        else:
            start(app, entry.opened.run)

    def play_after(self, file: str) -> None:
        files = [entry.file for entry in self.pack.mazes]
        if file not in files:
            self.app.tell(_("That maze is no longer in this pack."))
        elif file != files[-1]:
            self.play(files.index(file) + 1)
        elif all(self.stars):
            self.app.tell(_("You have solved every maze in this pack. Well done!"))
        else:
            self._focus_on(self.stars.index(0))
            self.app.tell(_("That was the last maze. Some are still unsolved."))

    def press(self, press: Press) -> None:
        if self.focus in self._names[:-1] and press.action is Action.RIGHT:
            self._focus_on(self._names.index(self.focus) + 1)
        elif self.focus in self._names[1:] and press.action is Action.LEFT:
            self._focus_on(self._names.index(self.focus) - 1)
        else:
            super().press(press)

    def wheel(self, notches: int, canvas: Canvas) -> None:
        self._pages.turn(-notches)
        self._focus_on(self._pages.shown()[0])

    def widgets(self, canvas: Canvas) -> Sequence[Widget]:
        rects = cells(centred(canvas.content, canvas.content.width, MAX_HEIGHT), COLUMNS, ROWS)
        cards = [
            Card(self._names[index], partial(self.play, index), partial(self._face, index), rect=rect)
            for index, rect in zip(self._pages.shown(), rects, strict=False)
        ]
        buttons = [self.back_button(), *self._pages.buttons(ARROWS)]
        if self.pack.skipped:
            label = _("Skipped files: {n}").format(n=len(self.pack.skipped))
            buttons.append(Button("skipped", label, self._show_skipped))
        return [*cards, *self.footer(canvas, *buttons)]

    def _show_skipped(self) -> None:
        self.app.open(SkippedFiles(self.app, _("Skipped files"), self.pack.skipped))

    def _face(self, index: int, canvas: Canvas, rect: Rect) -> None:
        entry = self.pack.mazes[index]
        title = canvas.shortened(printable(entry.title), rect.width - 2 * GAP, bold=True)
        maze, picture = entry.maze, picture_of_card(rect)
        if maze.width * maze.height <= MOST_TILES_PICTURED:
            draw_preview(canvas, picture, maze)
        else:
            canvas.panel(picture, canvas.theme.background, radius=6)
            canvas.text(f"{maze.width}×{maze.height}", picture.center, anchor="center")
        draw_caption(canvas, rect, title, str(index + 1), self.stars[index])

    def status(self) -> str:
        parts = []
        if self._pages.count > 1:
            parts.append(_page_text(self._pages.number, self._pages.count))
        if self.pack.skipped:
            names = ", ".join(str(error.values["name"]) for error in self.pack.skipped)
            parts.append(_("Skipped: {names}").format(names=printable(names)))
        return self.app.canvas.shortened("  ·  ".join(parts), self.app.canvas.content.width, SMALL)

    def paint(self, canvas: Canvas) -> None:
        room = canvas.content.width - SCORE_WIDTH
        title = canvas.shortened(printable(self.pack.title), room, HEADING, bold=True)
        score = _("{earned} of {all} stars").format(earned=sum(self.stars), all=3 * len(self.stars))
        self.heading(canvas, title, score)


class SkippedFiles(Scene):
    def __init__(self, app: App, title: str, errors: Sequence[MeiroError]) -> None:
        super().__init__(app)
        self.title = title
        self.reasons = [printable(without_flags(explain(error)))[:LONGEST_REASON] for error in errors]
        self._pages = Pages(SKIPPED_ON_A_PAGE, lambda: self.reasons)

    def wheel(self, notches: int, canvas: Canvas) -> None:
        self._pages.turn(-notches)

    def widgets(self, canvas: Canvas) -> Sequence[Widget]:
        return self.footer(canvas, self.back_button(), *self._pages.buttons(ARROWS))

    def status(self) -> str:
        return _page_text(self._pages.number, self._pages.count) if self._pages.count > 1 else ""

    def paint(self, canvas: Canvas) -> None:
        self.heading(canvas, canvas.shortened(self.title, canvas.content.width, HEADING, bold=True))
        area = canvas.content.copy()
        for reason in self._pages.shown():
            canvas.paragraph(reason, area)
            area.top += round(canvas.paragraph_height(reason, area.width)) + GAP


class PackBrowser(Browser):
    """Chooses a zip, or the folder that it is showing."""

    rows = 7

    def __init__(self, app: App) -> None:
        super().__init__(app, partial(open_file, app))

    def title(self) -> tuple[str, str]:
        return _("Open a pack"), _("Open")

    def options(self, area: Rect) -> list[Widget]:
        button = Button("folder", _("Play this folder as a pack"), lambda: open_pack(self.app, self.folder))
        button.rect = area
        return [button]


def _page_text(number: int, count: int) -> str:
    return _("Page {page} of {pages}").format(page=number + 1, pages=count)
