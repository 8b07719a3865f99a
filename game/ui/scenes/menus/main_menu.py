"""The first screen. It reaches the others through `app.go` alone, so that the window opens sooner."""

import math
from collections.abc import Sequence
from datetime import date
from functools import cache, partial

from pygame import Rect

from game.core.generate.edition1.generators import Plan
from game.core.generate.edition2.contest import ContestLevel
from game.core.generate.levels import LEVELS
from game.core.generate.recipe import CUSTOM, Recipe
from game.core.lessons.course import LESSONS
from game.core.maze import Maze
from game.core.play.daily import daily_recipe
from game.core.play.run import CLIMB, DAILY, FILE, PUZZLE, Origin
from game.i18n import phrases
from game.i18n.translations import _, explain, ngettext
from game.storage.drafts import load_drafts
from game.storage.runs import Record
from game.ui.art import sprites
from game.ui.board.miniatures import draw_preview
from game.ui.canvas import Canvas
from game.ui.input.actions import Action, Press
from game.ui.scene import Scene
from game.ui.scenes.learn.samples import sample
from game.ui.scenes.menus.custom_plan import custom_origin
from game.ui.scenes.menus.progress import (
    draw_calendar_page,
    draw_ladder,
    standing_text,
    stars_text,
    streak_text,
)
from game.ui.theme import DISPLAY, GAP, HEADING, LARGE, SMALL
from game.ui.widgets import Button, Card, Widget, arranged, centred

LEARN = "learn"
TITLE_HEIGHT, CLIMB_HEIGHT = 88, 84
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
PREVIEW_ENDS = {
    "easy": ((5, 1), (1, 7)),
    "normal": ((3, 11), (9, 3)),
    "hard": ((11, 17), (3, 3)),
    "expert": ((5, 5), (13, 25)),
}
DRAWN = {
    PUZZLE: "######### #S.~~~.a# #.#####.# #1..#.<.# ###A#.### #G..#..1# #########",
    FILE: "..###.###.. ###.###.### #S........# #.#####.#.# ###...#.### ..###G..#.. ....#####..",
}


@cache
def _preview_maze(level: str) -> Maze:
    if level in DRAWN:
        return Maze.from_rows(DRAWN[level].split())
    maze = Recipe(PREVIEWS[level], 3).build()
    start, goal = PREVIEW_ENDS.get(level, (maze.start, maze.goals[0]))
    return Maze(maze.rows, start, (goal,))


class Menu(Scene):
    def enter(self) -> None:
        self._load()
        if self.focus in ("", "continue", CLIMB, *self._summaries):
            self.focus = "continue" if self._unfinished else self.app.settings.last_choice

    def _load(self) -> None:
        runs, self._today, self._prepared = self.app.runs, date.today(), ""
        self._standing = self.app.climbs.standing()
        self._unfinished = runs.latest_unfinished()
        self._summaries = {
            level: _best_summary(runs.best(Origin.of(Recipe.fresh(level)))) for level in LEVELS
        }
        self._summaries[CUSTOM] = _best_summary(runs.best(custom_origin(self.app.settings)))
        dailies, puzzles = runs.stars(DAILY), runs.stars(PUZZLE)
        self._summaries[DAILY] = dailies.get(self._today.isoformat(), 0), streak_text(runs)
        self._summaries[PUZZLE] = None, stars_text(puzzles)
        lessons = sum(name in self.app.settings.lessons_done for name in LESSONS)
        self._summaries[LEARN] = None, _("{done} of {all} lessons").format(done=lessons, all=len(LESSONS))
        drafts = len(load_drafts(self.app.database))
        unsaved = ngettext("{n} draft", "{n} drafts", drafts)
        self._summaries[FILE] = None, unsaved if drafts else _("Open or draw")

    def update(self, seconds: float) -> None:
        """Make ahead the maze of the card that has the focus."""
        if self.focus != self._prepared:
            self._prepared = self.focus
            self.app.go.prepare_menu_choice(self.focus)

    def rest(self) -> float:
        return math.inf if date.today() == self._today else 0  # the daily's card turns over at midnight

    def press(self, press: Press) -> None:
        if press.action is Action.BACK:
            self.focus = "quit"
        else:
            super().press(press)

    def _choose(self, level: str) -> None:
        self.app.change(last_choice=level)
        self.app.go.menu_choice(level)

    def _area(self, canvas: Canvas) -> Rect:
        """Return the area for the title and the cards."""
        return centred(
            Rect(canvas.content.left, GAP, canvas.content.width, canvas.stage.bottom - GAP), 9999, 580
        )

    def widgets(self, canvas: Canvas) -> Sequence[Widget]:
        app, area = self.app, self._area(canvas)
        cards = [
            Card(level, partial(self._choose, level), partial(self._level_face, level))
            for level in self._summaries
        ]
        banner = Rect(area.left, area.top + TITLE_HEIGHT, area.width, CLIMB_HEIGHT)
        below = Rect(area.left, banner.bottom + GAP, area.width, area.bottom - banner.bottom - GAP)
        widgets = [
            Card(CLIMB, partial(self._choose, CLIMB), self._climb_face, rect=banner),
            *arranged(cards, below, 5),
        ]
        if record := self._unfinished:
            rect = Rect(area.right - CONTINUE_WIDTH, area.top + 10, CONTINUE_WIDTH, 64)
            face = partial(_continue_face, record)
            widgets.append(Card("continue", lambda: app.go.resume(record), face, rect=rect))
        # Each lambda puts off the first use of `app.go`, which imports the other screens.
        return widgets + self.footer(
            canvas,
            Button("records", _("Records"), lambda: app.go.menu_choice("records")),
            Button("code", _("Enter a code"), lambda: app.go.menu_choice("code")),
            Button("settings", _("Settings"), lambda: app.go.settings()),
            self.button(Action.HELP, lambda: app.go.help()),
            Button("quit", _("Quit"), app.quit),
        )

    def _climb_face(self, canvas: Canvas, rect: Rect) -> None:
        canvas.text(_("Climb"), (rect.left + 20, rect.centery - 13), HEADING, bold=True)
        canvas.text(
            standing_text(self._standing), (rect.left + 20, rect.centery + 17), colour=canvas.theme.muted
        )
        draw_ladder(
            canvas, Rect(rect.left + 250, rect.top + 8, rect.width - 268, rect.height - 20), self._standing
        )

    def _level_face(self, level: str, canvas: Canvas, rect: Rect) -> None:
        inner, theme = rect.inflate(-20, -20), canvas.theme
        picture = Rect(inner.topleft, (inner.width, inner.height - 52))
        if level == DAILY:
            draw_calendar_page(canvas, picture, self._today)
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
        if self.app.database.trouble or self.app.database.set_aside_as:
            return explain(self.app.database.trouble_message)
        if level := LEVELS.get(self.focus):
            size = f"{level.width}×{level.height}"
            if not isinstance(level, ContestLevel):
                return _("{size} tiles, and exactly one way through.").format(size=size)
            text = _("{size} tiles, par {least} to {most}, and at least {choices} real choices on the way.")
            return text.format(size=size, least=level.par[0], most=level.par[1], choices=level.choices)
        if self.focus == DAILY:
            recipe = daily_recipe(self._today, self.app.runs.daily_edition(self._today))
            text = _("One puzzle a day, the same for everybody. Today: {kind}")
            return text.format(kind=phrases.kind_name(recipe.shown_kind))
        return {
            CUSTOM: _("Your own size, generator, loops and special tiles."),
            LEARN: _("Watch the search step by step, and try it yourself."),
            FILE: _("Open a file or a picture, or draw a maze yourself."),
            CLIMB: _("One maze after another, always at the edge of what you can do."),
            PUZZLE: _("Eleven chapters of puzzles, and thousands more by kind and grade."),
        }.get(self.focus, "")

    def paint(self, canvas: Canvas) -> None:
        if date.today() != self._today:
            self._load()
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
