"""Choosing a maze by its picture, from the campaign or from a pack."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import NamedTuple

from pygame import Rect

from game.assets import CHAPTER_LENGTH
from game.core.maze import Maze
from game.core.messages import MeiroError, Progress
from game.core.run import FILE, PUZZLE, Origin, Run
from game.core.tiles import CAT, CRATE, GOAL, PIT
from game.formats.grid import at_place
from game.formats.packs import EmptyPackError, Pack, read_pack
from game.i18n.phrases import printable, without_flags
from game.i18n.translations import _, explain
from game.look.scenery import OF_CHAPTER, Scenery, with_scenery
from game.look.themes import mix
from game.play.campaign import CHAPTERS, puzzle_run, puzzle_title, puzzles
from game.play.screens.endless import PLANS, Endless
from game.play.screens.starting import play_or_resume, resume, start
from game.storage.facts import Fact, FactStore
from game.storage.runs import pack_maze
from game.ui.app import App
from game.ui.art import shapes, tiles
from game.ui.art.sheet import Point
from game.ui.board.miniatures import draw_preview
from game.ui.canvas import Canvas
from game.ui.input import Action, Press
from game.ui.jobs import wait_for
from game.ui.layout import GAP, HEADING, LARGE, SMALL
from game.ui.scene import Scene
from game.ui.widgets import Button, Card, Chooser, Pages, Widget, cells, centred

COLUMNS, ROWS = 4, 2
PAGE = COLUMNS * ROWS  # which is one chapter of the campaign
CAPTION_HEIGHT = 50
MOST_TILES_PICTURED = 101 * 101  # A page of larger pictures would hold up the window.


class Choice(NamedTuple):
    """What one card shows."""

    maze: Maze
    title: str
    number: str
    scenery: Scenery | None = None
    is_in_doubt: bool = False


class Picker(Scene):
    """Pages of cards, each with a maze's picture and its stars."""

    def __init__(self, app: App, names: list[str]) -> None:
        super().__init__(app)
        self.names = names  # of the cards
        self.pages = Pages(PAGE, lambda: range(len(names)))
        self.stars = [0] * len(names)

    # Subclasses override these methods.

    def choice(self, index: int) -> Choice:
        raise NotImplementedError

    def play(self, index: int) -> None:
        raise NotImplementedError

    # Both pickers share these methods.

    def focus_on(self, index: int) -> None:
        self.focus, self.pages.number = self.names[index], index // PAGE

    def focus_on_unsolved(self, among: Sequence[int]) -> None:
        self.focus_on(next((index for index in among if not self.stars[index]), among[0]))

    def press(self, press: Press) -> None:
        if self.focus in self.names[:-1] and press.action is Action.RIGHT:
            self.focus_on(self.names.index(self.focus) + 1)
        elif self.focus in self.names[1:] and press.action is Action.LEFT:
            self.focus_on(self.names.index(self.focus) - 1)
        else:
            super().press(press)

    def wheel(self, notches: int, canvas: Canvas) -> None:
        self.pages.turn(-notches)
        self.focus_on_unsolved(self.pages.shown())

    def cards(self, area: Rect) -> list[Card]:
        return [
            Card(self.names[index], partial(self.play, index), partial(self._face, index), rect=rect)
            for index, rect in zip(self.pages.shown(), cells(area, COLUMNS, ROWS), strict=False)
        ]

    def score(self) -> str:
        return _("{earned} of {all} stars").format(earned=sum(self.stars), all=3 * len(self.stars))

    def _face(self, index: int, canvas: Canvas, card: Rect) -> None:
        maze, title, number, scenery, is_in_doubt = self.choice(index)
        picture = Rect(card.left + 7, card.top + 7, card.width - 14, card.height - CAPTION_HEIGHT - 7)
        if maze.width * maze.height <= MOST_TILES_PICTURED:
            draw_preview(canvas.with_theme(with_scenery(canvas.theme, scenery)), picture, maze)
        else:
            canvas.panel(picture, canvas.theme.background, radius=6)
            canvas.text(f"{maze.width}×{maze.height}", picture.center, anchor="center")
        left, top, room = card.left + GAP, card.bottom - CAPTION_HEIGHT, card.width - 2 * GAP
        canvas.text(
            canvas.crowded(1).shortened(title, room, SMALL, bold=True),
            (left, top + 15),
            bold=True,
            width=room,
        )
        if is_in_doubt:
            canvas.text(_("In doubt: take a look"), (left, top + 35), SMALL, canvas.theme.warning, width=room)
            return
        canvas.text(number, (left, top + 35), SMALL, canvas.theme.muted)
        canvas.stars(self.stars[index], card.right - GAP - 48, top + 35, 15)


# The campaign's puzzles, chosen by their pictures a chapter at a time. All are open from the start.


ENDLESS = len(CHAPTERS)  # the tab after them
_TAUGHT = [tiles.SAMPLES[kind] for kind in ("keys", "one-ways", "ice", "portals", "mud", "switches")]
EMBLEMS = [GOAL, *_TAUGHT, CAT, tiles.SAMPLES["keys"].upper(), CRATE, PIT]  # a tile for each chapter's tab
TABS_HEIGHT, TITLE_HEIGHT, MAX_HEIGHT, ENDLESS_WIDTH = 54, 44, 600, 96


@dataclass
class ChapterTabs(Chooser[int]):
    """One widget for all the tabs, so that moving the focus past them turns no page."""

    solved: Sequence[int] = ()  # how many puzzles of each chapter

    def _tabs(self) -> list[Rect]:
        endless = Rect(self.rect.right - ENDLESS_WIDTH, self.rect.top, ENDLESS_WIDTH, self.rect.height)
        chapters = Rect(self.rect.topleft, (self.rect.width - ENDLESS_WIDTH - 4, self.rect.height))
        return [*cells(chapters, ENDLESS, 1, gap=4), endless]

    def click(self, at: Point) -> None:
        tabs = self._tabs()
        self.on_change(sum(tab.right < at[0] for tab in tabs[:-1]))

    def draw(self, canvas: Canvas, lit: bool) -> None:
        for chapter, tab in enumerate(self._tabs()):
            theme = canvas.theme if chapter == ENDLESS else with_scenery(canvas.theme, OF_CHAPTER[chapter])
            if chapter == self.value:
                edge = theme.accent if lit else theme.text
                canvas.panel(tab, mix(theme.floor, theme.wall, 0.3), edge, width=3 if lit else 2)
            else:
                canvas.panel(tab, theme.floor, mix(theme.floor, theme.wall, 0.6))
            if chapter == ENDLESS:
                canvas.text(
                    "∞", (tab.centerx, tab.top + 17), HEADING, theme.accent, anchor="center", bold=True
                )
                canvas.text(
                    _("Endless"), (tab.centerx, tab.bottom - 15), SMALL, anchor="center", width=tab.width - 8
                )
                continue
            y = tab.top + 21
            canvas.text(
                str(chapter + 1),
                (tab.centerx - 14, y),
                SMALL,
                anchor="center",
                bold=True,
                width=tab.width / 2 - 6,
            )
            canvas.stamp(tiles.icon(theme, canvas.px(24), EMBLEMS[chapter]), (tab.centerx + 12, y))
            bar = Rect(tab.left + 9, tab.bottom - 14, tab.width - 18, 5)
            canvas.panel(bar, mix(theme.floor, theme.wall, 0.55))
            if self.solved[chapter]:
                bar.width = bar.width * self.solved[chapter] // CHAPTER_LENGTH
                canvas.panel(bar, theme.star)


class PuzzleMap(Picker):
    """It opens on the puzzle that was played last."""

    def __init__(self, app: App) -> None:
        super().__init__(app, list(puzzles()))
        self.endless: Endless | None = None  # while its tab is open

    @property
    def chapter(self) -> int:
        return ENDLESS if self.endless else self.pages.number

    def enter(self) -> None:
        earned, last = self.app.runs.stars(PUZZLE), self.app.settings.last_puzzle
        self.stars = [earned.get(name, 0) for name in self.names]
        if last in PLANS:
            self._turn_to(ENDLESS)
            self.focus = last
        elif last in self.names:
            self.focus_on(self.names.index(last))
        else:
            self.focus_on_unsolved(range(len(self.names)))

    def focus_on(self, index: int) -> None:
        self.endless = None
        super().focus_on(index)

    def choice(self, index: int) -> Choice:
        name = self.names[index]
        number = "-".join(name.split("-")[:2])
        return Choice(puzzles()[name].maze, puzzle_title(name), number, OF_CHAPTER[self.chapter])

    def play(self, index: int) -> None:
        name = self.names[index]
        play_or_resume(self.app, Origin(PUZZLE, name=name), lambda report: puzzle_run(name))

    def _stars_in(self, chapter: int) -> list[int]:
        return self.stars[chapter * PAGE : (chapter + 1) * PAGE]

    def _turn_to(self, chapter: int) -> None:
        self.endless = Endless(self.app) if chapter == ENDLESS else None
        self.pages.number = min(chapter, ENDLESS - 1)

    def _enter_tab(self) -> None:
        if self.endless:
            self.focus = next(iter(PLANS))
        else:
            self.focus_on_unsolved(self.pages.shown())

    def press(self, press: Press) -> None:
        is_past_last = self.focus == self.names[-1] and press.action is Action.RIGHT
        if press.action is Action.NEW or is_past_last:
            self._turn_to(ENDLESS)
            self._enter_tab()
        elif self.focus == "chapters" and press.action in (Action.DOWN, Action.CONFIRM):
            self._enter_tab()
        else:
            super().press(press)

    def wheel(self, notches: int, canvas: Canvas) -> None:
        self._turn_to(min(max(self.chapter - notches, 0), ENDLESS))
        self._enter_tab()

    def _areas(self, canvas: Canvas) -> tuple[Rect, Rect]:
        """Return the areas for the tabs and for the cards."""
        area, above = centred(canvas.content, canvas.content.width, MAX_HEIGHT), TABS_HEIGHT + TITLE_HEIGHT
        cards = Rect(area.left, area.top + above, area.width, area.height - above - 2)
        return Rect(area.topleft, (area.width, TABS_HEIGHT)), cards

    def widgets(self, canvas: Canvas) -> Sequence[Widget]:
        top, area = self._areas(canvas)
        solved = [PAGE - self._stars_in(chapter).count(0) for chapter in range(ENDLESS)]
        options = dict.fromkeys(range(ENDLESS + 1), "")
        tabs = ChapterTabs("chapters", "", options, self.chapter, self._turn_to, solved=solved, rect=top)
        cards = self.endless.cards(canvas, area) if self.endless else self.cards(area)
        return [tabs, *cards, *self.footer(canvas, self.back_button())]

    def status(self) -> str:
        return self.endless.status(self.focus) if self.endless else _(CHAPTERS[self.chapter][1])

    def paint(self, canvas: Canvas) -> None:
        self.heading(canvas, _("Puzzles"), self.score())
        (top, area), theme = self._areas(canvas), canvas.theme
        y = top.bottom + TITLE_HEIGHT / 2 + 1
        if self.endless:
            canvas.text(_("Endless puzzles"), (area.left, y), LARGE, bold=True)
            if plan := PLANS.get(self.focus):
                canvas.text(
                    self.endless.progress_text(plan), (area.right, y), colour=theme.muted, anchor="midright"
                )
            self.endless.draw(canvas, area)
            return
        canvas.text(f"{self.chapter + 1}  {_(CHAPTERS[self.chapter][0])}", (area.left, y), LARGE, bold=True)
        score = f"{sum(self._stars_in(self.chapter))} / {3 * PAGE}"
        width = canvas.text(score, (area.right, y), colour=theme.muted, anchor="midright", bold=True)
        canvas.stamp(shapes.star(canvas.px(17), theme.star, True), (area.right - width - 15, y))


def back_to_puzzles(app: App) -> None:
    """However the run was begun, such as with Continue."""
    app.home()
    app.open(PuzzleMap(app))


# A pack's mazes, chosen by their pictures like a chapter of the campaign.


PACK_HEIGHT, SCORE_WIDTH = 500, 240
SKIPPED_ON_A_PAGE, LONGEST_REASON = 5, 240
ARROWS = {"earlier": "←", "later": "→"}


class PackPlace(NamedTuple):
    """Where a maze was last chosen. It is stored, so that Next works in a run continued from the menu."""

    path: Path
    file: str  # the maze's path inside the pack
    is_last: bool


def keep_place(facts: FactStore, digest: str, title: str, place: PackPlace) -> None:
    facts.keep(Fact.PACK_PLACE, f"{digest} {title}", [str(place.path), place.file, place.is_last])


def place_of(facts: FactStore, run: Run) -> PackPlace | None:
    if run.origin.level != FILE:
        return None
    match facts.get(Fact.PACK_PLACE, f"{pack_maze(run.maze)[0]} {run.origin.name}"):
        case [str(path), str(file), bool(is_last)]:
            return PackPlace(Path(path), file, is_last)
    return None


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
    def job(report: Progress) -> tuple[Pack, list[str]] | EmptyPackError:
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
    return [pack_maze(entry.maze)[0] for entry in pack.mazes]


def _show(app: App, pack: Pack, digests: list[str]) -> "PackMap":
    app.facts.keep(Fact.PACK, str(pack.path))
    app.change(folder=str(pack.path.parent))
    app.home()
    app.go.to(FILE)
    app.open(screen := PackMap(app, pack, digests))
    return screen


class PackMap(Picker):
    """Stars go by each maze's digest, so they outlast a change of name and never pass to a namesake."""

    def __init__(self, app: App, pack: Pack, digests: list[str]) -> None:
        super().__init__(app, [f"maze {index}" for index in range(len(pack.mazes))])
        # Files in doubt come last, and count for nothing until they have been played.
        order = sorted(range(len(digests)), key=lambda index: pack.mazes[index].is_in_doubt)
        self.pack = pack._replace(mazes=[pack.mazes[index] for index in order])
        self._digests = [digests[index] for index in order]

    def _is_in_doubt(self, index: int) -> bool:
        return self.pack.mazes[index].is_in_doubt and not self.stars[index]

    def _levels(self) -> list[int]:
        return [index for index in range(len(self.names)) if not self._is_in_doubt(index)]

    def score(self) -> str:
        return _("{earned} of {all} stars").format(earned=sum(self.stars), all=3 * len(self._levels()))

    def enter(self) -> None:
        """It opens on the first maze that is unsolved."""
        is_on_card = self.focus in self.names
        here = self.names.index(self.focus) if is_on_card else self.pages.shown()[0]
        was_solved = is_on_card and self.stars[here] > 0
        earned = self.app.runs.stars_by_maze(FILE)
        self.stars = [earned.get(digest, 0) for digest in self._digests]
        if not was_solved:  # a player who is back for more stars keeps their place
            self.focus_on_unsolved([*range(here, len(self.names)), *range(here)])

    def choice(self, index: int) -> Choice:
        entry = self.pack.mazes[index]
        return Choice(
            entry.maze, printable(entry.title), str(index + 1), is_in_doubt=self._is_in_doubt(index)
        )

    def play(self, index: int) -> None:
        entry = self.pack.mazes[index]
        self.focus_on(index)
        if self._is_in_doubt(index):
            self.app.go.preview(entry.file, entry.data, partial(self._accept, index))
        else:
            self._begin(index)

    def _accept(self, index: int, run: Run) -> None:
        entry = self.pack.mazes[index]
        self.pack.mazes[index] = entry._replace(opened=entry.opened._replace(maze=run.maze, notes=()))
        self._digests[index] = pack_maze(run.maze)[0]
        self.app.back(to=self)
        self._begin(index)

    def _begin(self, index: int) -> None:
        app, entry, digest = self.app, self.pack.mazes[index], self._digests[index]
        place = PackPlace(self.pack.path, entry.file, is_last=index == self._levels()[-1])
        keep_place(app.facts, digest, entry.title, place)
        if record := app.runs.unfinished_on(digest, entry.opened.origin):
            resume(app, record)
        else:
            start(app, entry.opened.run)

    def play_after(self, file: str) -> None:
        files, levels = [entry.file for entry in self.pack.mazes], self._levels()
        unsolved = [index for index in levels if not self.stars[index]]
        if file not in files:
            self.app.tell(_("That maze is no longer in this pack."))
        elif later := [index for index in levels if index > files.index(file)]:
            self.play(later[0])
        elif unsolved:
            self.focus_on(unsolved[0])
            self.app.tell(_("That was the last maze. Some are still unsolved."))
        else:
            self.app.tell(_("You have solved every maze in this pack. Well done!"))

    def widgets(self, canvas: Canvas) -> Sequence[Widget]:
        cards = self.cards(centred(canvas.content, canvas.content.width, PACK_HEIGHT))
        buttons = [self.back_button(), *self.pages.buttons(ARROWS)]
        if self.pack.skipped:
            label = _("Skipped files: {n}").format(n=len(self.pack.skipped))
            buttons.append(Button("skipped", label, self._show_skipped))
        return [*cards, *self.footer(canvas, *buttons)]

    def _show_skipped(self) -> None:
        self.app.open(SkippedFiles(self.app, _("Skipped files"), self.pack.skipped))

    def status(self) -> str:
        parts = []
        if self.pages.count > 1:
            parts.append(_page_text(self.pages.number, self.pages.count))
        if self.focus in self.names and self._is_in_doubt(index := self.names.index(self.focus)):
            entry = self.pack.mazes[index]
            parts.append(printable(without_flags(explain(at_place(entry.file, entry.opened.notes[0])))))
        elif self.pack.skipped:
            names = ", ".join(str(error.values["name"]) for error in self.pack.skipped)
            parts.append(_("Skipped: {names}").format(names=printable(names)))
        return self.app.canvas.shortened("  ·  ".join(parts), self.app.canvas.content.width, SMALL)

    def paint(self, canvas: Canvas) -> None:
        room = canvas.content.width - SCORE_WIDTH
        title = canvas.shortened(printable(self.pack.title), room, HEADING, bold=True)
        self.heading(canvas, title, self.score())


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
        area, canvas = canvas.content.copy(), canvas.crowded()
        for reason in self._pages.shown():
            canvas.paragraph(reason, area)
            area.top += round(canvas.paragraph_height(reason, area.width)) + GAP


def _page_text(number: int, count: int) -> str:
    return _("Page {page} of {pages}").format(page=number + 1, pages=count)
