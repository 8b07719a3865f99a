"""The first screen."""

from collections.abc import Sequence
from datetime import date
from functools import cache, partial
from pathlib import Path

import pygame
from pygame import Rect

from game.core.generate.contest import ContestLevel
from game.core.generate.generators import Plan
from game.core.generate.levels import LEVELS
from game.core.generate.recipe import CUSTOM, Recipe
from game.core.maze import Maze
from game.core.play.run import DAILY, FILE, PUZZLE, Origin
from game.i18n import phrases
from game.i18n.translations import _, explain, ngettext
from game.storage.drafts import load_drafts
from game.storage.runs import Record
from game.ui.art import sprites
from game.ui.board.miniatures import draw_preview
from game.ui.canvas import Canvas
from game.ui.input.actions import Action, Press
from game.ui.mazes import fresh_maker
from game.ui.scene import Scene
from game.ui.scenes.learn.lessons import LESSONS
from game.ui.scenes.learn.overview import Learn, sample
from game.ui.scenes.menus.calendar import Calendar, draw_calendar_page, streak_text
from game.ui.scenes.menus.code_entry import CodeEntry
from game.ui.scenes.menus.custom import Custom, custom_origin
from game.ui.scenes.menus.help import Help
from game.ui.scenes.menus.own_mazes import OwnMazes
from game.ui.scenes.menus.puzzles import PuzzleMap, stars_text
from game.ui.scenes.menus.records import Records
from game.ui.scenes.menus.settings import SettingsScreen
from game.ui.scenes.play.starting import open_file, open_pasted, resume, start
from game.ui.theme import DISPLAY, GAP, LARGE, SMALL
from game.ui.widgets import Button, Card, Widget, arranged, centred

LEARN = "learn"
TITLE_HEIGHT = 96
CONTINUE_WIDTH = 310
# A level's own maze would be a blur on a card, so each shows a smaller one of its kind.
PREVIEWS = {
    "easy": Plan(9, 7, "backtracker", 0.4),
    "normal": Plan(15, 11, "digging", 0.4),
    "hard": Plan(21, 15, "wilson", 0.15),
    "expert": Plan(29, 21, "kruskal", 0.1),
    "classic": Plan(15, 15),
    CUSTOM: Plan(19, 13, "prim", 0.8),
}
DRAWN = {
    PUZZLE: "######### #S.~~~.a# #.#####.# #1..#.<.# ###A#.### #G..#..1# #########",
    FILE: "..###.###.. ###.###.### #S........# #.#####.#.# ###...#.### ..###G..#.. ....#####..",
}


@cache
def _preview_maze(level: str) -> Maze:
    return Recipe(PREVIEWS[level], 3).build() if level in PREVIEWS else Maze.from_rows(DRAWN[level].split())


class Menu(Scene):
    def enter(self) -> None:
        runs = self.app.runs
        self._unfinished = runs.latest_unfinished()
        self._summaries = {
            level: _best_summary(runs.best(Origin.of(Recipe.fresh(level)))) for level in LEVELS
        }
        self._summaries[CUSTOM] = _best_summary(runs.best(custom_origin(self.app.settings)))
        dailies, puzzles = runs.stars(DAILY), runs.stars(PUZZLE)
        self._summaries[DAILY] = dailies.get(date.today().isoformat(), 0), streak_text(runs)
        self._summaries[PUZZLE] = None, stars_text(puzzles)
        lessons = sum(name in self.app.settings.lessons_done for name in LESSONS)
        self._summaries[LEARN] = None, _("{done} of {all} lessons").format(done=lessons, all=len(LESSONS))
        drafts = len(load_drafts(self.app.database))
        unsaved = ngettext("{n} draft", "{n} drafts", drafts)
        self._summaries[FILE] = None, unsaved if drafts else _("Open or draw")
        if self.focus in ("", "continue", *self._summaries):
            self.focus = "continue" if self._unfinished else self.app.settings.last_choice

    def update(self, seconds: float) -> None:
        self.app.prefetcher.prepare({self.focus: fresh_maker(self.focus)} if self.focus in LEVELS else {})

    def handle(self, event: pygame.event.Event) -> bool:
        if event.type == pygame.DROPFILE:
            open_file(self.app, Path(event.file))
        return super().handle(event)

    def press(self, press: Press) -> None:
        if press.action is Action.BACK:
            self.focus = "quit"
        elif press.action is Action.PASTE:
            open_pasted(self.app)
        else:
            super().press(press)

    def _choose(self, level: str) -> None:
        self.app.change(last_choice=level)
        if level in LEVELS:
            start(self.app, self.app.prefetcher.take(level, fresh_maker(level)))
        else:
            screens = {CUSTOM: Custom, DAILY: Calendar, PUZZLE: PuzzleMap, LEARN: Learn, FILE: OwnMazes}
            self.app.open(screens[level](self.app))

    def _area(self, canvas: Canvas) -> Rect:
        """Return the area for the title and the cards."""
        return centred(
            Rect(canvas.content.left, GAP, canvas.content.width, canvas.stage.bottom - GAP), 9999, 520
        )

    def widgets(self, canvas: Canvas) -> Sequence[Widget]:
        app, area = self.app, self._area(canvas)
        cards = [
            Card(level, partial(self._choose, level), partial(self._level_face, level))
            for level in self._summaries
        ]
        widgets = arranged(
            cards, Rect(area.left, area.top + TITLE_HEIGHT, area.width, area.height - TITLE_HEIGHT), 5
        )
        if record := self._unfinished:
            rect = Rect(area.right - CONTINUE_WIDTH, area.top + 10, CONTINUE_WIDTH, 64)
            face = partial(_continue_face, record)
            widgets.append(Card("continue", partial(resume, app, record), face, rect=rect))
        return widgets + self.footer(
            canvas,
            Button("records", _("Records"), lambda: app.open(Records(app))),
            Button("code", _("Enter a code"), lambda: app.open(CodeEntry(app))),
            Button("settings", _("Settings"), lambda: app.open(SettingsScreen(app))),
            self.button(Action.HELP, lambda: app.open(Help(app))),
            Button("quit", _("Quit"), app.quit),
        )

    def _level_face(self, level: str, canvas: Canvas, rect: Rect) -> None:
        inner, theme = rect.inflate(-20, -20), canvas.theme
        picture = Rect(inner.topleft, (inner.width, inner.height - 52))
        if level == DAILY:
            draw_calendar_page(canvas, picture, date.today())
        elif level == LEARN:
            draw_preview(canvas, picture, sample("search"), search="bfs")
        else:
            draw_preview(canvas, picture, _preview_maze(level))
        left, upper, lower = inner.left + 2, inner.bottom - 31, inner.bottom - 8
        name = _("Learn") if level == LEARN else phrases.level_name(level)
        canvas.text(name, (left, upper), LARGE, bold=True, width=inner.width)
        stars, line = self._summaries[level]
        taken = canvas.stars(stars, inner.right - 39, lower, 12) + 4 if stars else 0
        canvas.text(line, (left, lower), SMALL, theme.muted, width=inner.width - 2 - taken)

    def status(self) -> str:
        if self.app.database.trouble:
            return explain(self.app.database.trouble_message)
        if level := LEVELS.get(self.focus):
            size = f"{level.width}×{level.height}"
            if not isinstance(level, ContestLevel):
                return _("{size} tiles, and exactly one way through.").format(size=size)
            text = _("{size} tiles, par {least} to {most}, and at least {choices} real choices on the way.")
            return text.format(size=size, least=level.par[0], most=level.par[1], choices=level.choices)
        return {
            CUSTOM: _("Your own size, generator, loops and special tiles."),
            LEARN: _("Watch the search step by step, and try it yourself."),
            FILE: _("Open a file or a picture, or draw a maze yourself."),
            DAILY: _("One maze a day, the same for everybody."),
            PUZZLE: _("Forty small mazes with keys, one-ways, ice and portals."),
        }.get(self.focus, "")

    def paint(self, canvas: Canvas) -> None:
        area = self._area(canvas)
        canvas.stamp(
            sprites.player(canvas.theme, canvas.px(58), "R", glow=False), (area.left + 32, area.top + 44)
        )
        canvas.text("Meiro", (area.left + 78, area.top + 32), DISPLAY, bold=True)
        room = area.width - CONTINUE_WIDTH - 90
        canvas.text(
            _("Find the shortest way."),
            (area.left + 80, area.top + 66),
            colour=canvas.theme.muted,
            width=room,
        )


def _best_summary(best: Record | None) -> tuple[int | None, str]:
    """Return the stars and the line of text for a level's card."""
    if best is None:
        return 0, _("No best yet")
    return best.stars, phrases.best_text(best.over, best.seconds)


def _continue_face(record: Record, canvas: Canvas, rect: Rect) -> None:
    details = [
        phrases.title(record.origin),
        phrases.moves_text(record.moves),
        phrases.clock_text(record.seconds),
    ]
    taken = canvas.text(_("Continue"), (rect.left + 16, rect.top + 22), LARGE, bold=True)
    if record.practice:
        canvas.text(_("practice"), (rect.left + 26 + taken, rect.top + 24), SMALL, canvas.theme.muted)
    canvas.text(
        "  ·  ".join(details),
        (rect.left + 16, rect.top + 45),
        SMALL,
        canvas.theme.muted,
        width=rect.width - 32,
    )
    canvas.stamp(sprites.chevron(canvas.px(22), canvas.theme.accent, "R"), (rect.right - 22, rect.top + 22))
