"""The first screen. It reaches the others through `app.go` alone, so that the window opens sooner."""

import math
from collections.abc import Callable, Mapping, Sequence
from datetime import date
from functools import lru_cache, partial

import pygame
from pygame import Rect

from game.assets import puzzle_files
from game.core.generate.edition2.levels import ContestLevel
from game.core.generate.recipe import LEVELS, Recipe, daily_recipe
from game.core.maze import Maze
from game.core.run import CLIMB, DAILY, FILE, PUZZLE, RACE, Origin
from game.core.tiles import CRATE, KEYS
from game.i18n import phrases
from game.i18n.translations import _
from game.look.themes import Theme, mix
from game.play.climb import FIRST_MEETINGS, TOP, ClimbStore, Standing, run_title
from game.play.daily import daily_streak, stars_of_week
from game.play.race import FIRST_PACES, best_streaks
from game.storage.runs import Record, RunStore
from game.ui.app import App
from game.ui.art import figures, shapes, tiles
from game.ui.art.sheet import Point, Sheet
from game.ui.board.miniatures import draw_preview
from game.ui.canvas import Canvas
from game.ui.input import Action, Press
from game.ui.layout import DISPLAY, GAP, HEADING, LARGE, MARGIN, ROW, SMALL
from game.ui.scene import Scene
from game.ui.widgets import Button, Card, Widget, arranged, cells, centred

# The player's progress in words and pictures, as both the menu's cards and their screens show it.


def best_of_level(runs: RunStore, level: str) -> Record | None:
    return runs.best(Origin.of(Recipe.of(level)))


def start_level(app: App, name: str) -> None:
    """As a race if the switch is on and the level has one. Any other name opens what it stands for."""
    if name in FIRST_PACES and app.settings.race:
        app.go.race(name)
    else:
        app.go.to(name)


def level_text(name: str) -> str:
    level = LEVELS[name]
    size = f"{level.width}×{level.height}"
    if not isinstance(level, ContestLevel):
        return _("{size} tiles, and exactly one way through.").format(size=size)
    text = _("{size} tiles, par {least} to {most}, and at least {choices} real choices on the way.")
    return text.format(size=size, least=level.par[0], most=level.par[1], choices=level.choices)


def month_name(day: date) -> str:
    months = _("January February March April May June July August September October November December")
    return months.split()[day.month - 1]


def draw_ladder(canvas: Canvas, rect: Rect, standing: Standing) -> None:
    """Rising steps, with the player on theirs and a star over the best."""
    theme, pitch, figure = canvas.theme, rect.width / TOP, min(34, max(22, rect.height // 4))

    def step(rung: int) -> Rect:
        height = round(5 + (rect.height - figure - 5) * (rung - 1) / (TOP - 1))
        return Rect(rect.left + round((rung - 1) * pitch), rect.bottom - height, round(pitch) - 3, height)

    for rung in range(1, TOP + 1):
        reached = theme.wall if rung <= standing.best else mix(theme.raised, theme.wall, 0.35)
        canvas.panel(step(rung), theme.accent if rung <= standing.rung else reached, radius=3)
        above = step(rung).centerx, step(rung).top - 13
        if rung == standing.best != standing.rung:
            canvas.stamp(shapes.star(canvas.px(15), theme.star, True), above)
        elif rung != standing.rung and (kind := FIRST_MEETINGS.get(rung)):
            canvas.stamp(tiles.icon(theme, canvas.px(20), tiles.SAMPLES[kind]), above)
    mine = step(standing.rung)
    canvas.stamp(figures.mouse(theme, canvas.px(figure), "R"), (mine.centerx, mine.top - figure * 0.47))


def rung_text(standing: Standing) -> str:
    return _("Rung {n} of {top}").format(n=standing.rung, top=TOP)


def standing_text(standing: Standing) -> str:
    if standing.best == standing.rung:
        return rung_text(standing)
    return _("Rung {n} of {top}, best {best}").format(n=standing.rung, top=TOP, best=standing.best)


def stars_text(stars: dict[str, int]) -> str:
    names = [path.stem for path in puzzle_files()]
    return _("{earned} of {all} stars").format(
        earned=sum(stars.get(name, 0) for name in names), all=3 * len(names)
    )


# The pictures on the menu's cards. Each is drawn in a square, at whatever size that has.


STEPS = 5
DISTANCES = ("0123", "1##4", "23#5", "3456")  # from the top left corner, as breadth-first search finds them
SKETCHED_WALLS = ((0, 0, 5, 0), (0, 0, 0, 5), (0, 5, 2, 5), (5, 0, 5, 1), (2, 0, 2, 2), (0, 3, 1, 3))
SKETCH_CELLS = 5


def _at(square: Rect, across: float, down: float) -> Point:
    return square.left + square.width * across, square.top + square.height * down


def draw_day(canvas: Canvas, square: Rect, day: date, week: Sequence[int]) -> None:
    """A page of a tear-off calendar, over a mark for each day of the week. `week` has each day's stars."""
    theme = canvas.theme
    page = Rect(square.left + 8, square.top, square.width - 16, square.height - 24)
    canvas.panel(page, theme.panel, theme.accent, width=2)
    canvas.panel(Rect(page.topleft, (page.width, 28)), theme.accent)
    canvas.text(
        month_name(day), (page.centerx, page.top + 14), SMALL, theme.on_accent, anchor="center", bold=True
    )
    canvas.text(str(day.day), (page.centerx, page.centery + 13), DISPLAY, anchor="center", bold=True)
    for weekday, stars in enumerate(week):
        if stars:
            mark = shapes.star(canvas.px(15), theme.star, True)
        elif weekday == day.weekday():
            mark = shapes.ring(canvas.px(11), theme.accent, 0.2)
        else:
            mark = shapes.disc(canvas.px(5), theme.muted)
        canvas.stamp(mark, (square.left + square.width * (weekday + 0.5) / len(week), square.bottom - 7))


def draw_pieces(canvas: Canvas, square: Rect) -> None:
    """The cat looks over a crate at a key."""
    theme, side = canvas.theme, canvas.px(square.width)
    canvas.stamp(figures.cat(theme, round(side * 0.56)), _at(square, 0.32, 0.27))
    canvas.stamp(tiles.icon(theme, round(side * 0.52), CRATE), _at(square, 0.3, 0.76))
    canvas.stamp(tiles.icon(theme, round(side * 0.44), KEYS[0]), _at(square, 0.8, 0.78))


def draw_stairs(canvas: Canvas, square: Rect, standing: Standing) -> None:
    """The mouse stands as far up the stairs as the player is up the ladder."""
    theme = canvas.theme
    reached = (standing.rung - 1) * (STEPS - 1) // (TOP - 1)
    for number, column in enumerate(cells(square, STEPS, 1, gap=3)):
        height = round(square.height * (0.14 + 0.15 * number))
        step = Rect(column.left, square.bottom - height, column.width, height)
        colour = theme.route if number <= reached else mix(theme.panel, theme.route, 0.5)
        canvas.panel(step, colour, radius=4)
        above = step.centerx, step.top - square.width * 0.14
        if number == reached:
            canvas.stamp(figures.mouse(theme, canvas.px(square.width * 0.28), "R"), above)
        elif number == STEPS - 1:
            canvas.stamp(shapes.star(canvas.px(square.width * 0.24), theme.star, True), above)


def draw_distances(canvas: Canvas, square: Rect) -> None:
    theme, side = canvas.theme, len(DISTANCES)
    for symbol, cell in zip("".join(DISTANCES), cells(square, side, side, gap=3), strict=True):
        if symbol.isdigit():
            canvas.panel(cell, theme.heat[int(symbol) // 2], radius=5)
            canvas.text(symbol, cell.center, anchor="center", bold=True)


def draw_sketch(canvas: Canvas, square: Rect) -> None:
    """A pencil has drawn half a maze on squared paper."""
    theme, pitch = canvas.theme, (square.width - 4) // SKETCH_CELLS
    for row in range(SKETCH_CELLS + 1):
        for column in range(SKETCH_CELLS + 1):
            at = square.left + column * pitch + 2, square.top + row * pitch + 2
            canvas.stamp(shapes.disc(canvas.px(3), theme.muted), at)
    for left, top, right, bottom in SKETCHED_WALLS:
        size = (right - left) * pitch + 4, (bottom - top) * pitch + 4
        canvas.panel(Rect((square.left + left * pitch, square.top + top * pitch), size), theme.text, radius=2)
    canvas.stamp(_pencil(theme, canvas.px(square.width * 0.66)), _at(square, 0.7, 0.66))


@lru_cache(maxsize=4)
def _pencil(theme: Theme, size: int) -> pygame.Surface:
    sheet = Sheet(size)
    along, across = (sheet.x - sheet.y) / 2**0.5, abs(sheet.x + sheet.y) / 2**0.5
    half_width = ((along + 0.62) * 0.42).clip(max=0.105)  # it narrows to the point
    for end, colour in (
        (0.52, theme.goal),
        (0.38, theme.cat),
        (0.32, theme.star),
        (-0.36, theme.trail),
        (-0.52, theme.text),
    ):
        sheet.paint((across - half_width).clip(min=along - end), colour)
    return sheet.surface()


# The menu itself.

MAZES, LEARN, CONTINUE, MORE = "mazes", "learn", "continue", "more"
DIFFICULTIES = ("easy", "normal", "hard", "expert")
CARDS = (DAILY, PUZZLE, CLIMB, LEARN, FILE)
HEIGHT, TITLE_HEIGHT, DIFFICULTY_HEIGHT, CAPTION_HEIGHT = 620, 96, 48, 56
CONTINUE_WIDTH, MAZES_TEXT_WIDTH, SWITCH_WIDTH = 310, 250, 128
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
    def __init__(self, app: App, other_captions: Mapping[str, Callable[[], str]]) -> None:
        super().__init__(app)
        self._other_captions = other_captions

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
        climbs = ClimbStore(app.database)
        self._standing, self._deal = climbs.standing(), climbs.open_deal()
        self._unfinished = runs.latest_unfinished()
        self._bests = {level: best_of_level(runs, level) for level in DIFFICULTIES}
        self._streaks = best_streaks(app.facts)
        self._daily = daily_recipe(self._today, runs.daily_edition(self._today))
        self._week = stars_of_week(runs.stars(DAILY), self._today)
        streak = daily_streak(runs, self._today)
        self._captions = {
            DAILY: phrases.streak_text(streak) if streak else _("New every day"),
            PUZZLE: stars_text(runs.stars(PUZZLE)),
            CLIMB: rung_text(self._standing),
            **{name: caption() for name, caption in self._other_captions.items()},
        }

    def rest(self) -> float:
        return math.inf if date.today() == self._today else 0  # the daily's card turns over at midnight

    def press(self, press: Press) -> None:
        if press.action is Action.BACK:
            self.app.go.to("quit")
        elif press.action is Action.HELP:
            self.app.go.help()
        else:
            super().press(press)

    def _choose(self, name: str) -> None:
        self.app.change(last_choice=name)
        start_level(self.app, name)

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
        switch = Rect(0, row.top, canvas.for_text(SWITCH_WIDTH), row.height)
        switch.right = row.right - GAP
        difficulties = [
            Card(level, partial(self._choose, level), partial(self._difficulty_face, level))
            for level in DIFFICULTIES
        ]
        cards = [Card(name, partial(self._choose, name), partial(self._card_face, name)) for name in CARDS]
        widgets = [
            CardHead(MAZES, partial(self._choose, MAZES), _mazes_face, rect=head),
            *arranged(
                difficulties,
                Rect(row.left + GAP, row.top, switch.left - row.left - 2 * GAP, row.height),
                len(DIFFICULTIES),
                gap=8,
            ),
            Card(RACE, lambda: app.change(race=not app.settings.race), self._switch_face, rect=switch),
            *arranged(cards, others, len(CARDS)),
            # Each lambda puts off the first use of `app.go`, which imports the other screens.
            *self.footer(canvas, Button(MORE, _("Records and settings"), lambda: app.go.to(MORE))),
        ]
        if record := self._unfinished:
            rect = Rect(title.right - CONTINUE_WIDTH, title.top + GAP, CONTINUE_WIDTH, 64)
            face = partial(self._continue_face, record)
            widgets.append(Card(CONTINUE, lambda: app.go.resume(record), face, rect=rect))
        return widgets

    def _difficulty_face(self, level: str, canvas: Canvas, rect: Rect) -> None:
        name, best, streak = phrases.level_name(level), self._bests[level], self._streaks[level]
        races, upper, lower = self.app.settings.race, rect.centery - 8, rect.centery + 11
        has_record = bool(streak if races else best)
        canvas = canvas.crowded(1.15) if has_record else canvas
        canvas.text(
            name, (rect.centerx, upper if has_record else rect.centery), LARGE, anchor="center", bold=True
        )
        if races and streak:
            text = _("Best streak {n}").format(n=streak)
            canvas.text(text, (rect.centerx, lower), SMALL, canvas.theme.accent, anchor="center")
        elif best and not races:
            canvas.stars(best.stars, rect.centerx - 21, lower, 13)

    def _switch_face(self, canvas: Canvas, rect: Rect) -> None:
        theme, is_on = canvas.theme, self.app.settings.race
        canvas.text(_("Race"), (rect.left + 14, rect.centery), bold=True)
        track = Rect(rect.right - 54, rect.centery - 11, 40, 22)
        canvas.panel(
            track, theme.accent if is_on else theme.background, None if is_on else theme.muted, radius=11
        )
        knob = shapes.disc(canvas.px(16), theme.on_accent if is_on else theme.muted)
        canvas.stamp(knob, (track.right - 11 if is_on else track.left + 11, track.centery))

    def _card_face(self, name: str, canvas: Canvas, rect: Rect) -> None:
        theme, inner = canvas.theme, rect.inflate(-12, -12)
        tints = {DAILY: theme.crate, PUZZLE: theme.goal, CLIMB: theme.route, LEARN: theme.wall}
        picture = Rect(inner.topleft, (inner.width, inner.height - CAPTION_HEIGHT))
        canvas.panel(picture, mix(theme.background, tints.get(name, theme.keys[0]), 0.2), radius=6)
        side = min(picture.size) * 5 // 6
        square = centred(picture, side, side)
        if name == DAILY:
            draw_day(canvas.crowded(1), square, self._today, self._week)
        elif name == PUZZLE:
            draw_pieces(canvas, square)
        elif name == CLIMB:
            draw_stairs(canvas, square, self._standing)
        elif name == LEARN:
            draw_distances(canvas.crowded(1), square)
        else:
            draw_sketch(canvas, square)
        label, width = _("Learn") if name == LEARN else phrases.level_name(name), inner.width - 4
        canvas.text(label, (inner.centerx, picture.bottom + 20), LARGE, anchor="center", bold=True)
        at = inner.centerx, picture.bottom + 42
        canvas.text(self._captions[name], at, SMALL, theme.muted, anchor="center", width=width)

    def continue_title(self, record: Record) -> str:
        is_at_stake = self._deal is not None and self._deal.code == record.origin.code
        return run_title(record.origin, is_at_stake)

    def _continue_face(self, record: Record, canvas: Canvas, rect: Rect) -> None:
        theme, left = canvas.theme, rect.left + 16
        taken = canvas.text(_("Continue"), (left, rect.top + 22), LARGE, bold=True)
        if record.practice:
            canvas.text(_("practice"), (left + 10 + taken, rect.top + 24), SMALL, theme.muted)
        details = f"{self.continue_title(record)}  ·  {phrases.moves_text(record.moves)}"
        canvas.text(details, (left, rect.top + 45), SMALL, theme.muted, width=rect.width - 32)
        canvas.stamp(shapes.chevron(canvas.px(22), theme.accent, "R"), (rect.right - 22, rect.top + 22))

    def status(self) -> str:
        if self.app.database.trouble:
            return self.app.database.notice()
        if self.focus == RACE or (self.focus in DIFFICULTIES and self.app.settings.race):
            return _("Reach G before breadth-first search does. After each win it is a little quicker.")
        if self.focus in DIFFICULTIES:
            return level_text(self.focus)
        if self.focus == DAILY:
            text = _("One puzzle a day, the same for everybody. Today: {kind}")
            return text.format(kind=phrases.kind_name(self._daily.shown_kind))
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
        canvas.stamp(figures.mouse(theme, canvas.px(62)), (title.left + 32, title.top + 46))
        canvas.text("Meiro", (title.left + 78, title.top + 34), DISPLAY, bold=True)
        canvas.text(_("Find the shortest way."), (title.left + 80, title.top + 68), colour=theme.muted)
        canvas.panel(mazes, edge=theme.line)


def _mazes_face(canvas: Canvas, rect: Rect) -> None:
    theme, left, width = canvas.theme, rect.left + MARGIN, MAZES_TEXT_WIDTH - MARGIN - GAP
    canvas.text(_("Mazes"), (left, rect.centery - 34), HEADING + 6, bold=True)
    canvas.text(_("A new one every time."), (left, rect.centery + 2), colour=theme.muted, width=width)
    taken = canvas.text(_("Classic and Custom"), (left, rect.centery + ROW), SMALL, theme.accent, bold=True)
    canvas.stamp(shapes.chevron(canvas.px(14), theme.accent, "R"), (left + taken + 10, rect.centery + ROW))
    room = Rect(rect.left + MAZES_TEXT_WIDTH, rect.top + GAP, rect.width - MAZES_TEXT_WIDTH - GAP, 0)
    room.height = rect.height - GAP - 8
    picture = centred(room, (room.height - 8) * BANNER.width // BANNER.height + 8, room.height)
    picture.right = room.right
    draw_preview(canvas, picture, BANNER, solved=True)
