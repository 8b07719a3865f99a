"""The campaign's puzzles, chosen by their pictures a chapter at a time. All are open from the start."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from pygame import Rect

from game.assets import CHAPTER_LENGTH
from game.core.messages import N_
from game.core.play.run import PUZZLE, Origin
from game.core.tiles import CAT, CRATE, GOAL, KINDS, PIT
from game.i18n.translations import _
from game.ui.app import App
from game.ui.art import sprites, tiles
from game.ui.art.sheet import Point
from game.ui.board.miniatures import draw_preview
from game.ui.canvas import Canvas
from game.ui.input.actions import Action, Press
from game.ui.mazes import puzzle_run, puzzle_title, puzzles
from game.ui.scene import Scene
from game.ui.scenery import OF_CHAPTER, with_scenery
from game.ui.scenes.menus.endless import Endless
from game.ui.scenes.menus.progress import stars_text
from game.ui.scenes.play.starting import play_or_resume
from game.ui.theme import GAP, LARGE, SMALL, mix
from game.ui.widgets import Button, Card, Chooser, Widget, cells, centred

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
TABS_HEIGHT, TITLE_HEIGHT, CAPTION_HEIGHT, MAX_HEIGHT = 54, 44, 50, 600
COLUMNS = 4


def _names_in(chapter: int) -> list[str]:
    return list(puzzles())[chapter * CHAPTER_LENGTH : (chapter + 1) * CHAPTER_LENGTH]


def picture_of_card(card: Rect) -> Rect:
    return Rect(card.left + 7, card.top + 7, card.width - 14, card.height - CAPTION_HEIGHT - 7)


def draw_caption(canvas: Canvas, card: Rect, title: str, number: str, stars: int) -> None:
    left, top = card.left + GAP, card.bottom - CAPTION_HEIGHT
    canvas.text(title, (left, top + 15), bold=True, width=card.width - 2 * GAP)
    canvas.text(number, (left, top + 35), SMALL, canvas.theme.muted)
    canvas.stars(stars, card.right - GAP - 48, top + 35, 15)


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


class PuzzleMap(Scene):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.chapter = 0
        self._stars: dict[str, int] = {}

    def enter(self) -> None:
        was_solved = self.focus in self._stars
        self._stars = self.app.runs.stars(PUZZLE)
        self._score = stars_text(self._stars)
        self._solved = [
            sum(name in self._stars for name in _names_in(chapter)) for chapter in range(len(CHAPTERS))
        ]
        if was_solved:  # a player who is back for more stars keeps their place
            return
        names = list(puzzles())
        first = names.index(self.focus) if self.focus in names else self.chapter * CHAPTER_LENGTH
        unsolved = (name for name in names[first:] + names[:first] if name not in self._stars)
        self._focus_on(next(unsolved, names[first]))

    def _focus_on(self, name: str) -> None:
        self.focus, self.chapter = name, list(puzzles()).index(name) // CHAPTER_LENGTH

    def _turn_to(self, chapter: int) -> None:
        self.chapter = chapter

    def _focus_in_chapter(self) -> None:
        names = _names_in(self.chapter)
        self.focus = next((name for name in names if name not in self._stars), names[0])

    def press(self, press: Press) -> None:
        names = list(puzzles())
        if self.focus == "chapters" and press.action in (Action.DOWN, Action.CONFIRM):
            self._focus_in_chapter()
        elif self.focus in names[:-1] and press.action is Action.RIGHT:
            self._focus_on(names[names.index(self.focus) + 1])
        elif self.focus in names[1:] and press.action is Action.LEFT:
            self._focus_on(names[names.index(self.focus) - 1])
        else:
            super().press(press)

    def wheel(self, notches: int, canvas: Canvas) -> None:
        self.chapter = min(max(self.chapter - notches, 0), len(CHAPTERS) - 1)
        self._focus_in_chapter()

    def _area(self, canvas: Canvas) -> Rect:
        return centred(canvas.content, canvas.content.width, MAX_HEIGHT)

    def widgets(self, canvas: Canvas) -> Sequence[Widget]:
        area, above = self._area(canvas), TABS_HEIGHT + TITLE_HEIGHT
        options = {chapter: _(name) for chapter, (name, _rule) in enumerate(CHAPTERS)}
        tabs = ChapterTabs("chapters", "", options, self.chapter, self._turn_to, solved=self._solved)
        tabs.rect = Rect(area.topleft, (area.width, TABS_HEIGHT))
        grid = Rect(area.left, area.top + above, area.width, area.height - above - 2)
        rects = cells(grid, COLUMNS, CHAPTER_LENGTH // COLUMNS)
        cards = [
            Card(name, partial(self._play, name), partial(self._face, name), rect=rect)
            for name, rect in zip(_names_in(self.chapter), rects, strict=True)
        ]
        endless = Button("endless", _("Endless puzzles"), lambda: self.app.open(Endless(self.app)))
        endless.key, endless.shortcut = self.app.controls.label(Action.NEW), Action.NEW
        return [tabs, *cards, *self.footer(canvas, self.back_button(), endless)]

    def _play(self, name: str) -> None:
        play_or_resume(self.app, Origin(PUZZLE, name=name), lambda report: puzzle_run(name))

    def _face(self, name: str, canvas: Canvas, rect: Rect) -> None:
        themed = canvas.with_theme(with_scenery(canvas.theme, OF_CHAPTER[self.chapter]))
        number, stars = "-".join(name.split("-")[:2]), self._stars.get(name, 0)
        draw_preview(themed, picture_of_card(rect), puzzles()[name].maze)
        draw_caption(canvas, rect, puzzle_title(name), number, stars)

    def status(self) -> str:
        return _(CHAPTERS[self.chapter][1])

    def paint(self, canvas: Canvas) -> None:
        self.heading(canvas, _("Puzzles"), self._score)
        area, theme = self._area(canvas), canvas.theme
        y = area.top + TABS_HEIGHT + TITLE_HEIGHT / 2 + 1
        canvas.text(f"{self.chapter + 1}  {_(CHAPTERS[self.chapter][0])}", (area.left, y), LARGE, bold=True)
        earned = sum(self._stars.get(name, 0) for name in _names_in(self.chapter))
        score = f"{earned} / {3 * CHAPTER_LENGTH}"
        width = canvas.text(score, (area.right, y), colour=theme.muted, anchor="midright", bold=True)
        canvas.stamp(sprites.star(canvas.px(17), theme.star, True), (area.right - width - 15, y))
