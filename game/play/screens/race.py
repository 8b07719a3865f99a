"""The mode of the race, and the screen that a lost one ends on."""

import math
from collections.abc import Sequence
from functools import partial

from game.core.generate.recipe import Recipe
from game.core.run import Run
from game.i18n import phrases
from game.i18n.translations import _, ngettext
from game.play.race import best_streaks, pace, race_run
from game.play.screens.celebration import draw_banner
from game.play.screens.modes import Mode, Onward, RunScreen, Stat
from game.storage.facts import Fact
from game.ui.app import App
from game.ui.board.board import Board
from game.ui.board.routes import Links, draw_route, draw_trail
from game.ui.board.wave import Wave
from game.ui.canvas import Canvas
from game.ui.input import Action, Press
from game.ui.jobs import wait_for
from game.ui.layout import HEADING, LOWER, MARGIN, SMALL, UPPER
from game.ui.scene import Scene
from game.ui.widgets import Widget

COUNTS, COUNT_SECONDS = 3, 0.6
WON_SECONDS = 1.3  # between a win and the next maze
TRACE_SECONDS = 0.7


class RaceMode(Mode):
    """Only a win hands its streak on, so a restart, a new maze or leaving ends it."""

    can_be_continued = False
    is_timed = True

    def __init__(self, app: App, run: Run, wins: int = 0) -> None:
        super().__init__(app, run)
        self.wins, self.best = wins, best_streaks(app.facts)[run.origin.name]
        self.pace, self.wave = pace(run.origin.name, wins), Wave(run.rules, run.rules.start)
        self._countdown, self._count_heard = COUNTS * COUNT_SECONDS, -1
        self._ring_heard = 0
        self._since_win = 0.0

    def take_up(self) -> None:
        self.run.seconds = 0

    @property
    def holds_player(self) -> bool:
        return self._countdown > 0

    @property
    def _count(self) -> int:
        return math.ceil(self._countdown / COUNT_SECONDS)

    @property
    def seconds_left(self) -> float:
        return self.run.par / self.pace - self.run.seconds

    def update(self, screen: RunScreen, seconds: float) -> None:
        self._countdown = max(0.0, self._countdown - seconds)
        if self._count != self._count_heard:
            self._count_heard = self._count
            self.app.sounds.play("count" if self._count else "go")
        if (ring := int(self.pace * self.run.seconds)) > self._ring_heard:
            self._ring_heard = ring
            self.app.sounds.play("wave")
        if self.run.finished:
            self._since_win += seconds
            if self._since_win >= WON_SECONDS:
                self.next_maze(screen)
        elif self.seconds_left <= 0:
            self.app.open(LostRace(self.app, screen, self))

    def help_was_taken(self) -> None:
        self.wins = 0

    def finish(self) -> bool:
        if not self.run.had_help:
            self.wins += 1
            self.best = max(self.best, self.wins)
            self.app.facts.keep_greatest(Fact.RACE_STREAK, self.origin.name, self.wins)
        self.app.sounds.play("finish")
        return False

    def onward(self, screen: RunScreen) -> Onward:
        return Onward(_("New race"), partial(self.next_maze, screen))

    def next_maze(self, screen: RunScreen) -> None:
        make_mode = partial(RaceMode, wins=self.wins if self.run.finished else 0)
        make_run = partial(race_run, Recipe.of(self.origin.name))
        wait_for(self.app, make_run, lambda run: screen.begin(run, make_mode))

    def stats(self) -> list[Stat]:
        time_left = phrases.clock_text(math.ceil(max(0, self.seconds_left)))
        return [
            Stat(_("Streak"), str(self.wins)),
            Stat(_("Best"), str(self.best)),
            Stat(_("Time left"), time_left),
        ]

    def status(self) -> str:
        if self.run.steps:
            return ""
        if self.wins:
            return _("The search is a little quicker this time.")
        return _("Reach G before the search does. You can walk through its wave.")

    def draw_on_floor(self, canvas: Canvas, board: Board) -> None:
        front = self.pace * self.run.seconds
        self.wave.draw(canvas, board.camera, math.floor(front) if self.app.settings.reduced_motion else front)

    def draw_over_board(self, canvas: Canvas, board: Board) -> None:
        if self.holds_player:
            draw_banner(canvas, board, str(self._count))
        elif self.run.finished:
            draw_banner(canvas, board, _("Won by {seconds} s").format(seconds=f"{self.seconds_left:.1f}"))


class LostRace(Scene):
    def __init__(self, app: App, screen: RunScreen, race: RaceMode) -> None:
        super().__init__(app)
        self.run, self._screen, self._race = race.run, screen, race
        self.board = Board(self.run.rules, self.run.steps)
        self._untraced, self._traced = self.run.nearest_shortest(), Links(self.run.maze)
        self._age = 0.0
        app.sounds.play("lost")

    def update(self, seconds: float) -> None:
        self._age += seconds
        share = min(1, self.app.animated(self._age) / TRACE_SECONDS)
        while len(self._untraced) > self.run.par * (1 - share):
            self._traced.add(self._untraced.pop())

    def rest(self) -> float:
        return 0 if self._untraced else math.inf

    def press(self, press: Press) -> None:
        if press.action is Action.BACK:
            self._screen.go_back()
        elif self._age >= TRACE_SECONDS:  # Until then, a press is meant for the maze.
            super().press(press)

    def widgets(self, canvas: Canvas) -> Sequence[Widget]:
        onward = self._race.onward(self._screen)
        return self.footer(
            canvas,
            self.button(onward.action, onward.go, onward.label),
            self.button(Action.RESTART, lambda: self._screen.begin(self.run.again()), _("Try again")),
            self.button(Action.MENU, self.app.home),
        )

    def status(self) -> str:
        return _("This is the route that the search found.")

    def paint(self, canvas: Canvas) -> None:
        board, race, theme = self.board, self._race, canvas.theme
        with board.drawing(canvas, canvas.stage):
            race.wave.draw(canvas, board.camera, race.wave.radius, strength=0.6)
            draw_trail(canvas.surface, board.camera, theme, board.walker)
            draw_route(canvas.surface, board.camera, theme, self._traced)
        canvas.text(_("The search got there first"), (MARGIN, UPPER), HEADING, bold=True)
        left = self.run.guide.moves_left(self.run.state)
        details = [
            ngettext("You were {n} move from G", "You were {n} moves from G", left),
            _("streak {wins}, best {best}").format(wins=race.wins, best=race.best),
        ]
        canvas.text("  ·  ".join(details), (MARGIN, LOWER), SMALL, theme.muted)
