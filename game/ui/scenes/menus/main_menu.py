"""The first screen. It reaches the others through `app.go` alone, so that the window opens sooner."""

import math
from collections.abc import Sequence
from datetime import date
from functools import partial

from pygame import Rect

from game.core.lessons.course import LESSONS
from game.core.maze import Maze
from game.core.play.daily import daily_recipe, stars_of_week
from game.core.play.run import CLIMB, DAILY, FILE, PUZZLE
from game.i18n import phrases
from game.i18n.translations import _, explain, ngettext
from game.storage.drafts import load_drafts
from game.storage.facts import Fact
from game.storage.runs import Record
from game.ui.art import sprites
from game.ui.board.miniatures import draw_preview
from game.ui.canvas import Canvas
from game.ui.input.actions import Action, Press
from game.ui.scene import Scene
from game.ui.scenes.menus import card_pictures
from game.ui.scenes.menus.progress import best_of_level, level_text, rung_text, stars_text
from game.ui.theme import DISPLAY, GAP, HEADING, LARGE, MARGIN, ROW, SMALL, mix
from game.ui.widgets import Button, Card, Widget, arranged, centred

MAZES, LEARN, CONTINUE, MORE = "mazes", "learn", "continue", "more"
DIFFICULTIES = ("easy", "normal", "hard", "expert")
CARDS = (DAILY, PUZZLE, CLIMB, LEARN, FILE)
HEIGHT, TITLE_HEIGHT, DIFFICULTY_HEIGHT, CAPTION_HEIGHT = 620, 96, 48, 56
CONTINUE_WIDTH, MAZES_TEXT_WIDTH = 310, 250
BANNER = Maze.from_rows(
    [
        "#######################",
        "#S..#.......#.....#...#",
        "###.#.###.#.#.###.#.#.#",
        "#...#...#.#...#.....#.#",
        "#.#####.#.#####.#####.#",
        "#.......#.......#....G#",
        "#######################",
    ]
)


class CardHead(Card):
    """The upper part of a larger card. It has a frame of its own only while it has the focus."""

    def draw(self, canvas: Canvas, lit: bool) -> None:
        if lit:
            Widget.draw(self, canvas, lit)
        self.face(canvas, self.rect)


class Menu(Scene):
    def enter(self) -> None:
        self._load()
        choice = self.app.settings.last_choice
        if self._unfinished:
            self.focus = CONTINUE
        elif choice in (*DIFFICULTIES, *CARDS):
            self.focus = choice
        else:
            self.focus = MAZES

    def _load(self) -> None:
        app, runs = self.app, self.app.runs
        self._today = date.today()
        self._standing, self._deal = app.climbs.standing(), app.climbs.open_deal()
        self._unfinished = runs.latest_unfinished()
        self._bests = {level: best_of_level(runs, level) for level in DIFFICULTIES}
        self._week = stars_of_week(runs.stars(DAILY), self._today)
        streak = runs.daily_streak(self._today)
        lessons = len(LESSONS.keys() & app.facts.of(Fact.LESSON))
        drafts = len(load_drafts(app.database))
        self._captions = {
            DAILY: phrases.streak_text(streak) if streak else _("New every day"),
            PUZZLE: stars_text(runs.stars(PUZZLE)),
            CLIMB: rung_text(self._standing),
            LEARN: _("{done} of {all} lessons").format(done=lessons, all=len(LESSONS)),
            FILE: ngettext("{n} draft", "{n} drafts", drafts) if drafts else _("Open or draw"),
        }

    def rest(self) -> float:
        return math.inf if date.today() == self._today else 0  # the daily's card turns over at midnight

    def press(self, press: Press) -> None:
        if press.action is Action.BACK:
            self.app.go.menu_choice("quit")
        elif press.action is Action.HELP:
            self.app.go.help()
        else:
            super().press(press)

    def _choose(self, name: str) -> None:
        self.app.change(last_choice=name)
        self.app.go.menu_choice(name)

    def _areas(self, canvas: Canvas) -> tuple[Rect, Rect, Rect]:
        """Return the areas for the title, the Mazes card and the other cards."""
        room = Rect(canvas.content.left, GAP, canvas.content.width, canvas.stage.bottom - GAP - 6)
        whole = centred(room, room.width, HEIGHT)
        title = Rect(whole.topleft, (whole.width, TITLE_HEIGHT))
        mazes = Rect(title.bottomleft, (whole.width, (whole.height - TITLE_HEIGHT) // 2))
        return title, mazes, Rect(whole.left, mazes.bottom + GAP, whole.width, mazes.height - GAP)

    def widgets(self, canvas: Canvas) -> Sequence[Widget]:
        app, (title, mazes, others) = self.app, self._areas(canvas)
        row = Rect(mazes.left, mazes.bottom - DIFFICULTY_HEIGHT - GAP, mazes.width, DIFFICULTY_HEIGHT)
        head = Rect(mazes.topleft, (mazes.width, row.top - mazes.top - 4))
        difficulties = [
            Card(level, partial(self._choose, level), partial(self._difficulty_face, level))
            for level in DIFFICULTIES
        ]
        cards = [Card(name, partial(self._choose, name), partial(self._card_face, name)) for name in CARDS]
        widgets = [
            CardHead(MAZES, partial(self._choose, MAZES), _mazes_face, rect=head),
            *arranged(difficulties, row.inflate(-2 * GAP, 0), len(DIFFICULTIES), gap=8),
            *arranged(cards, others, len(CARDS)),
            # Each lambda puts off the first use of `app.go`, which imports the other screens.
            *self.footer(canvas, Button(MORE, _("Records and settings"), lambda: app.go.menu_choice(MORE))),
        ]
        if record := self._unfinished:
            rect = Rect(title.right - CONTINUE_WIDTH, title.top + GAP, CONTINUE_WIDTH, 64)
            face = partial(self._continue_face, record)
            widgets.append(Card(CONTINUE, lambda: app.go.resume(record), face, rect=rect))
        return widgets

    def _difficulty_face(self, level: str, canvas: Canvas, rect: Rect) -> None:
        name, best = phrases.level_name(level), self._bests[level]
        if best:
            canvas.text(name, (rect.left + 14, rect.centery), LARGE, bold=True, width=rect.width - 68)
            canvas.stars(best.stars, rect.right - 51, rect.centery, 13)
        else:
            canvas.text(name, rect.center, LARGE, anchor="center", bold=True)

    def _card_face(self, name: str, canvas: Canvas, rect: Rect) -> None:
        theme, inner = canvas.theme, rect.inflate(-12, -12)
        tints = {DAILY: theme.crate, PUZZLE: theme.goal, CLIMB: theme.route, LEARN: theme.wall}
        picture = Rect(inner.topleft, (inner.width, inner.height - CAPTION_HEIGHT))
        canvas.panel(picture, mix(theme.background, tints.get(name, theme.keys[1]), 0.2), radius=6)
        side = min(picture.size) * 5 // 6
        square = centred(picture, side, side)
        if name == DAILY:
            card_pictures.draw_day(canvas, square, self._today, self._week)
        elif name == PUZZLE:
            card_pictures.draw_pieces(canvas, square)
        elif name == CLIMB:
            card_pictures.draw_stairs(canvas, square, self._standing)
        elif name == LEARN:
            card_pictures.draw_distances(canvas, square)
        else:
            card_pictures.draw_sketch(canvas, square)
        label, width = _("Learn") if name == LEARN else phrases.level_name(name), inner.width - 4
        canvas.text(label, (inner.centerx, picture.bottom + 20), LARGE, anchor="center", bold=True)
        at = inner.centerx, picture.bottom + 42
        canvas.text(self._captions[name], at, SMALL, theme.muted, anchor="center", width=width)

    def continue_title(self, record: Record) -> str:
        is_at_stake = self._deal is not None and self._deal.code == record.origin.code
        return phrases.run_title(record.origin, is_at_stake)

    def _continue_face(self, record: Record, canvas: Canvas, rect: Rect) -> None:
        theme, left = canvas.theme, rect.left + 16
        taken = canvas.text(_("Continue"), (left, rect.top + 22), LARGE, bold=True)
        if record.practice:
            canvas.text(_("practice"), (left + 10 + taken, rect.top + 24), SMALL, theme.muted)
        details = f"{self.continue_title(record)}  ·  {phrases.moves_text(record.moves)}"
        canvas.text(details, (left, rect.top + 45), SMALL, theme.muted, width=rect.width - 32)
        canvas.stamp(sprites.chevron(canvas.px(22), theme.accent, "R"), (rect.right - 22, rect.top + 22))

    def status(self) -> str:
        if self.app.database.trouble or self.app.database.set_aside_as:
            return explain(self.app.database.trouble_message)
        if self.focus in DIFFICULTIES:
            return level_text(self.focus)
        if self.focus == DAILY:
            recipe = daily_recipe(self._today, self.app.runs.daily_edition(self._today))
            text = _("One puzzle a day, the same for everybody. Today: {kind}")
            return text.format(kind=phrases.kind_name(recipe.shown_kind))
        return {
            MAZES: _("Your best on each level, the Classic maze, and mazes made to order."),
            LEARN: _("Watch the search step by step, and try it yourself."),
            FILE: _("Open a file or a picture, or draw a maze yourself."),
            CLIMB: _("One maze after another, always at the edge of what you can do."),
            PUZZLE: _("Eleven chapters of puzzles, and thousands more by kind and grade."),
            MORE: _("Also a friend's code, the keys and Quit."),
        }.get(self.focus, "")

    def paint(self, canvas: Canvas) -> None:
        if date.today() != self._today:
            self._load()
        theme, (title, mazes, _others) = canvas.theme, self._areas(canvas)
        canvas.stamp(sprites.player(theme, canvas.px(58), "R", glow=False), (title.left + 32, title.top + 46))
        canvas.text("Meiro", (title.left + 78, title.top + 34), DISPLAY, bold=True)
        canvas.text(_("Find the shortest way."), (title.left + 80, title.top + 68), colour=theme.muted)
        canvas.panel(mazes, edge=theme.line)


def _mazes_face(canvas: Canvas, rect: Rect) -> None:
    theme, left, width = canvas.theme, rect.left + MARGIN, MAZES_TEXT_WIDTH - MARGIN - GAP
    canvas.text(_("Mazes"), (left, rect.centery - 34), HEADING + 6, bold=True)
    canvas.text(_("A new one every time."), (left, rect.centery + 2), colour=theme.muted, width=width)
    taken = canvas.text(_("Classic and Custom"), (left, rect.centery + ROW), SMALL, theme.accent, bold=True)
    canvas.stamp(sprites.chevron(canvas.px(14), theme.accent, "R"), (left + taken + 10, rect.centery + ROW))
    room = Rect(rect.left + MAZES_TEXT_WIDTH, rect.top + GAP, rect.width - MAZES_TEXT_WIDTH - GAP, 0)
    room.height = rect.height - GAP - 8
    picture = centred(room, (room.height - 8) * BANNER.width // BANNER.height + 8, room.height)
    picture.right = room.right
    draw_preview(canvas, picture, BANNER, solved=True)
