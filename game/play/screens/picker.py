"""Choosing a maze by its picture, from the campaign or from a pack."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import NamedTuple

from pygame import Rect

from game.assets import CHAPTER_LENGTH
from game.core.maze import Maze
from game.core.messages import N_, MeiroError, Progress
from game.core.run import FILE, PUZZLE, Origin, Run
from game.core.tiles import CAT, CRATE, GOAL, KINDS, PIT
from game.formats.packs import EmptyPackError, Pack, read_pack
from game.i18n.phrases import printable, without_flags
from game.i18n.translations import _, explain
from game.play.campaign import puzzle_run, puzzle_title, puzzles
from game.play.screens.endless import Endless
from game.play.screens.scenery import OF_CHAPTER, Scenery, with_scenery
from game.play.screens.starting import play_or_resume, resume, start
from game.storage.facts import Fact, FactStore
from game.storage.runs import pack_maze
from game.ui.app import App
from game.ui.art import sprites, tiles
from game.ui.art.sheet import Point
from game.ui.board.miniatures import draw_preview
from game.ui.canvas import Canvas
from game.ui.input import Action, Press
from game.ui.jobs import wait_for
from game.ui.scene import Scene
from game.ui.theme import GAP, HEADING, LARGE, SMALL, mix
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


class Picker(Scene):
    """Pages of cards, each with a maze's picture and its stars. It opens on the first that is unsolved."""

    def __init__(self, app: App, names: list[str]) -> None:
        super().__init__(app)
        self.names = names  # of the cards
        self.pages = Pages(PAGE, lambda: range(len(names)))
        self.stars = [0] * len(names)

    # Subclasses override these methods.

    def stars_earned(self) -> list[int]:
        raise NotImplementedError

    def choice(self, index: int) -> Choice:
        raise NotImplementedError

    def play(self, index: int) -> None:
        raise NotImplementedError

    # Both pickers share these methods.

    def enter(self) -> None:
        is_on_card = self.focus in self.names
        here = self.names.index(self.focus) if is_on_card else self.pages.shown()[0]
        was_solved = is_on_card and self.stars[here] > 0
        self.stars = self.stars_earned()
        if not was_solved:  # a player who is back for more stars keeps their place
            self.focus_on_unsolved([*range(here, len(self.names)), *range(here)])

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
        maze, title, number, scenery = self.choice(index)
        picture = Rect(card.left + 7, card.top + 7, card.width - 14, card.height - CAPTION_HEIGHT - 7)
        if maze.width * maze.height <= MOST_TILES_PICTURED:
            draw_preview(canvas.with_theme(with_scenery(canvas.theme, scenery)), picture, maze)
        else:
            canvas.panel(picture, canvas.theme.background, radius=6)
            canvas.text(f"{maze.width}×{maze.height}", picture.center, anchor="center")
        left, top, room = card.left + GAP, card.bottom - CAPTION_HEIGHT, card.width - 2 * GAP
        canvas.text(canvas.shortened(title, room, SMALL, bold=True), (left, top + 15), bold=True, width=room)
        canvas.text(number, (left, top + 35), SMALL, canvas.theme.muted)
        canvas.stars(self.stars[index], card.right - GAP - 48, top + 35, 15)


# The campaign's puzzles, chosen by their pictures a chapter at a time. All are open from the start.


_KINDS = {kind.id: (kind.name, kind.rule) for kind in KINDS}
CHAPTERS = [  # each one's name, and the rule that it teaches
    (N_("Loops"), N_("There is more than one way. Which is the shortest?")),
    _KINDS["keys"],
    _KINDS["one-ways"],
    _KINDS["ice"],
    _KINDS["portals"],
    _KINDS["mud"],
    (N_("Switches"), _KINDS["switches"][1]),
    _KINDS["chaser"],
    (N_("All together"), N_("The tiles meet, and each changes what the others can do.")),
    (N_("Crates"), _KINDS["crates"][1]),
    (N_("Cat and crates"), N_("Crates and pits are walls for the cat, until you move or fill them.")),
]
_TAUGHT = [tiles.SAMPLES[kind] for kind in ("keys", "one-ways", "ice", "portals", "mud", "switches")]
EMBLEMS = [GOAL, *_TAUGHT, CAT, tiles.SAMPLES["keys"].upper(), CRATE, PIT]  # a tile for each chapter's tab
TABS_HEIGHT, TITLE_HEIGHT, MAX_HEIGHT = 54, 44, 600


@dataclass
class ChapterTabs(Chooser[int]):
    """One widget for all the tabs, so that moving the focus past them turns no page."""

    solved: Sequence[int] = ()  # how many puzzles of each chapter

    def _tabs(self) -> list[Rect]:
        return cells(self.rect, len(self.options), 1, gap=5)

    def click(self, at: Point) -> None:
        tabs = self._tabs()
        self.on_change(min(self.options, key=lambda chapter: abs(tabs[chapter].centerx - at[0])))

    def draw(self, canvas: Canvas, lit: bool) -> None:
        for chapter, tab in enumerate(self._tabs()):
            theme = with_scenery(canvas.theme, OF_CHAPTER[chapter])
            if chapter == self.value:
                edge = theme.accent if lit else theme.text
                canvas.panel(tab, mix(theme.floor, theme.wall, 0.3), edge, width=3 if lit else 2)
            else:
                canvas.panel(tab, theme.floor, mix(theme.floor, theme.wall, 0.6))
            y = tab.top + 21
            canvas.text(str(chapter + 1), (tab.centerx - 14, y), SMALL, anchor="center", bold=True)
            canvas.stamp(tiles.icon(theme, canvas.px(24), EMBLEMS[chapter]), (tab.centerx + 11, y))
            bar = Rect(tab.left + 9, tab.bottom - 14, tab.width - 18, 5)
            canvas.panel(bar, mix(theme.floor, theme.wall, 0.55))
            if self.solved[chapter]:
                bar.width = bar.width * self.solved[chapter] // CHAPTER_LENGTH
                canvas.panel(bar, theme.star)


class PuzzleMap(Picker):
    def __init__(self, app: App) -> None:
        super().__init__(app, list(puzzles()))

    @property
    def chapter(self) -> int:
        return self.pages.number

    def stars_earned(self) -> list[int]:
        earned = self.app.runs.stars(PUZZLE)
        return [earned.get(name, 0) for name in self.names]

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
        self.pages.number = chapter

    def press(self, press: Press) -> None:
        if self.focus == "chapters" and press.action in (Action.DOWN, Action.CONFIRM):
            self.focus_on_unsolved(self.pages.shown())
        else:
            super().press(press)

    def _area(self, canvas: Canvas) -> Rect:
        return centred(canvas.content, canvas.content.width, MAX_HEIGHT)

    def widgets(self, canvas: Canvas) -> Sequence[Widget]:
        area, above = self._area(canvas), TABS_HEIGHT + TITLE_HEIGHT
        options = {chapter: _(name) for chapter, (name, _rule) in enumerate(CHAPTERS)}
        solved = [PAGE - self._stars_in(chapter).count(0) for chapter in options]
        tabs = ChapterTabs("chapters", "", options, self.chapter, self._turn_to, solved=solved)
        tabs.rect = Rect(area.topleft, (area.width, TABS_HEIGHT))
        cards = self.cards(Rect(area.left, area.top + above, area.width, area.height - above - 2))
        endless = Button("endless", _("Endless puzzles"), lambda: self.app.open(Endless(self.app)))
        endless.key, endless.shortcut = self.app.controls.label(Action.NEW), Action.NEW
        return [tabs, *cards, *self.footer(canvas, self.back_button(), endless)]

    def status(self) -> str:
        return _(CHAPTERS[self.chapter][1])

    def paint(self, canvas: Canvas) -> None:
        self.heading(canvas, _("Puzzles"), self.score())
        area, theme = self._area(canvas), canvas.theme
        y = area.top + TABS_HEIGHT + TITLE_HEIGHT / 2 + 1
        canvas.text(f"{self.chapter + 1}  {_(CHAPTERS[self.chapter][0])}", (area.left, y), LARGE, bold=True)
        score = f"{sum(self._stars_in(self.chapter))} / {3 * PAGE}"
        width = canvas.text(score, (area.right, y), colour=theme.muted, anchor="midright", bold=True)
        canvas.stamp(sprites.star(canvas.px(17), theme.star, True), (area.right - width - 15, y))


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
        self.pack, self._digests = pack, digests

    def stars_earned(self) -> list[int]:
        earned = self.app.runs.stars_by_maze(FILE)
        return [earned.get(digest, 0) for digest in self._digests]

    def choice(self, index: int) -> Choice:
        entry = self.pack.mazes[index]
        return Choice(entry.maze, printable(entry.title), str(index + 1))

    def play(self, index: int) -> None:
        app, entry, digest = self.app, self.pack.mazes[index], self._digests[index]
        self.focus_on(index)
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
            self.focus_on(self.stars.index(0))
            self.app.tell(_("That was the last maze. Some are still unsolved."))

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
        if self.pack.skipped:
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
        area = canvas.content.copy()
        for reason in self._pages.shown():
            canvas.paragraph(reason, area)
            area.top += round(canvas.paragraph_height(reason, area.width)) + GAP


def _page_text(number: int, count: int) -> str:
    return _("Page {page} of {pages}").format(page=number + 1, pages=count)
