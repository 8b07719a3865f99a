"""What every screen shares: the window, the stack of screens, the player's data and the main loop."""

import math
import time
from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

import pygame

from game.core.maze import Maze
from game.core.messages import MeiroError
from game.core.run import Run
from game.i18n.phrases import printable, sentence
from game.i18n.translations import _, explain, set_language
from game.look.themes import DARK, THEMES, Theme
from game.storage.database import Database
from game.storage.facts import Fact, FactStore
from game.storage.histories import HistoryStore
from game.storage.runs import Record, RunStore
from game.storage.settings import change_settings, load_settings
from game.ui import clipboard
from game.ui.canvas import Canvas
from game.ui.input import Action, Controls, Keymap
from game.ui.sound import Sounds
from game.ui.window import open_window

if TYPE_CHECKING:
    from game.ui.scene import Scene


# The places that a screen can ask for, as `app.go`, without importing the screens that are there.


class Navigator(Protocol):
    """Each place opens above the top screen. `game/destinations.py` knows the way to them all."""

    def to(self, name: str) -> None:
        """Open what a card or a button of a menu stands for."""

    def play(self, run: Run) -> None: ...

    def test(self, run: Run) -> None:
        """Play the editor's maze, with a way back to the editor."""

    def race(self, level: str) -> None: ...

    def resume(self, record: Record) -> None: ...

    def watch(self, maze: Maze, on_change: Callable[[Maze], object] | None = None) -> None:
        """`on_change` is called with each edit to the maze."""

    def edit(self, maze: Maze, fields: Mapping[str, str]) -> None: ...

    def file(self, path: Path) -> None:
        """Play a maze's file, or show a folder or a zip as a pack."""

    def preview(self, name: str, data: bytes, then: Callable[[Run], object]) -> None:
        """Ask whether a file was read rightly. `then` gets a run on the maze that the player agrees to."""

    def edit_file(self, path: Path) -> None: ...

    def dropped_file(self, path: Path) -> None: ...

    def code(self, text: str) -> None: ...

    def clipboard(self) -> None:
        """Open the maze, the code or the replay that is on the clipboard."""

    def help(self) -> None: ...

    def settings(self) -> None: ...


# The app.

NOTICE_SECONDS = 6.0


class App:
    def __init__(
        self, database: Database, make_navigator: Callable[["App"], Navigator], language: str | None = None
    ) -> None:
        self._make_navigator = make_navigator
        self.database = database
        self.runs = RunStore(database)
        self.histories = HistoryStore(database)
        self.facts = FactStore(database)
        self.settings = load_settings(database)
        self.settings.language = language or self.settings.language  # --lang is not stored
        set_language(self.settings.language)
        self.window = open_window(
            (self.settings.window_width, self.settings.window_height), self.settings.position
        )
        self.controls = Controls(Keymap(self.facts.of(Fact.KEY)))
        self.sounds = Sounds(self.settings)
        self.scenes: list[Scene] = []
        self.trusted_programs: set[Path] = set()  # files that the player has let this window run
        self.now = 0.0
        # A job may block the window for this long before a progress bar appears.
        self.progress_delay_seconds = 0.15
        self.running = True
        self.focused = True
        self.notice = ""
        self._notice_until = math.inf
        self._data_notice = ""

    @cached_property
    def go(self) -> Navigator:
        """It is made when it is first needed, so that the menu can be drawn before that."""
        return self._make_navigator(self)

    @property
    def scene(self) -> "Scene":
        return self.scenes[-1]

    @property
    def theme(self) -> Theme:
        return THEMES.get(self.settings.theme, DARK)

    @property
    def canvas(self) -> Canvas:
        return Canvas(
            self.window.surface,
            self.theme,
            magnification=self.window.magnification,
            text_size=self.settings.text_size / 100,
        )

    def change(self, **changes: object) -> None:
        change_settings(self.database, self.settings, **changes)
        set_language(self.settings.language)

    def load_keys(self) -> None:
        """Another window may have changed them."""
        self.controls.keymap = Keymap(self.facts.of(Fact.KEY))

    def tell(self, notice: str) -> None:
        """Show a line for a few seconds, in place of the screen's own status."""
        self.notice = notice
        self._notice_until = self.now + NOTICE_SECONDS if notice else math.inf

    def dismiss_notice(self) -> None:
        """A warning about saving stays for its full time, so that a player who is walking can read it."""
        if self.notice != self._data_notice:
            self.tell("")

    def animated(self, seconds: float) -> float:
        """Return how far to advance animations. With reduced motion it is infinite, so they end at once."""
        return math.inf if self.settings.reduced_motion else seconds

    def tell_of(self, error: MeiroError) -> None:
        self.tell(sentence(printable(explain(error))))

    def open(self, scene: "Scene") -> None:
        if self.scenes:
            self.scene.leave()
        self.scenes.append(scene)
        self._enter_top_scene()

    def back(self, to: "Scene | None" = None) -> None:
        """Close the top screen, or every screen above `to`."""
        self.scene.leave()
        self._close_scenes(self.scenes.index(to) + 1 if to else len(self.scenes) - 1)
        self._enter_top_scene()

    def _close_scenes(self, kept: int) -> None:
        while len(self.scenes) > kept:
            self.scenes.pop().close()

    def home(self) -> None:
        self.back(to=self.scenes[0])

    def _enter_top_scene(self) -> None:
        self.controls.let_go()
        self.tell("")
        self.scene.enter()

    def route_was_shown(self, maze: Maze) -> None:
        """That is a hint for a run on the maze, whether it is on a screen below or put away."""
        for scene in self.scenes:
            scene.route_was_shown(maze)
        self.runs.mark_hinted(maze)

    def copy(self, text: str, notice: str) -> None:
        self.tell(notice if clipboard.copy(text) else _("The clipboard can't be used here."))

    def quit(self) -> None:
        self._leave_screens(self._stop)

    def _stop(self) -> None:
        self.running = False

    def _leave_screens(self, leave: Callable[[], object]) -> None:
        if not any(scene.delays_leaving(leave) for scene in self.scenes[::-1]):
            leave()

    def close(self) -> None:
        # After a crash one of these may fail too, and the others must still save their work.
        errors = []
        for step in [scene.leave for scene in self.scenes[-1:]] + [scene.close for scene in self.scenes]:
            try:
                step()
            except Exception as error:
                errors.append(error)
        if errors:
            raise errors[0]

    def tick(self, seconds: float, events: Iterable[pygame.event.Event] = ()) -> None:
        """Advance the clock, then handle the events that arrived in that time."""
        self.now += seconds
        self.scene.update(seconds)
        for event in events:
            self._handle(self.window.in_pixels(event))
        if held := self.controls.repeats(self.now):
            self.scene.repeat(held)
        if self.now >= self._notice_until:
            self.tell("")
        if (notice := self.database.notice()) != self._data_notice:
            self._data_notice = notice
            if len(self.scenes) == 1:  # The menu may have been read before records were brought back.
                self.scene.enter()
            self.tell(notice)

    def _handle(self, event: pygame.event.Event) -> None:
        match event.type:
            case pygame.QUIT:
                self.quit()
            case pygame.WINDOWFOCUSLOST | pygame.WINDOWFOCUSGAINED:
                self.focused = event.type == pygame.WINDOWFOCUSGAINED
                self.controls.let_go()
                self.load_keys()
            case pygame.WINDOWSIZECHANGED if not self.window.fullscreen:
                width, height = self.window.size
                self.change(window_width=width, window_height=height)
            case pygame.WINDOWMOVED:  # The event's own position may be out of date.
                self.window.was_moved()
                if not self.window.fullscreen:
                    self.change(window_position=list(self.window.position))
            case pygame.DROPFILE if self.scene.takes_dropped(Path(event.file)):
                pass
            case pygame.DROPFILE:  # a maze can be dropped or pasted on any screen
                self._leave_screens(lambda: self.go.dropped_file(Path(event.file)))
            case _ if self.scene.handle(event):
                pass
            case _ if press := self.controls.read(event, self.now):
                if press.action is Action.FULLSCREEN:
                    self.window.toggle_fullscreen()
                elif press.action is Action.PASTE:
                    self._leave_screens(self.go.clipboard)
                else:
                    self.scene.press(press)

    def rest(self) -> float:
        """Return the seconds until something changes without input, so that the loop can sleep."""
        return max(
            0.0, min(self.scene.rest(), self.controls.repeat_at - self.now, self._notice_until - self.now)
        )

    def draw(self) -> None:
        canvas = self.canvas
        canvas.surface.fill(canvas.theme.background)
        self.scene.draw(canvas)


# The main loop.

FRAME = 1 / 60
MAX_FPS = 120
MAX_WAIT_SECONDS = 0.5  # Ticks also save the game, so they must keep coming while it is idle.
POLL_ACTIVE, POLL_IDLE, IDLE_AFTER_SECONDS = 0.001, 0.008, 2.0
MAX_TICK_SECONDS = 2.0  # A longer gap means that the machine was asleep, so it is not counted as play time.


def main_loop(app: App) -> None:
    # On Windows before Python 3.13, time.monotonic ticks every 15.6 ms, which would halve the frame rate.
    clock, last, last_input = pygame.time.Clock(), time.perf_counter(), time.perf_counter()
    while app.running:
        rest, scene, notice = app.rest(), app.scene, app.notice
        poll = POLL_IDLE if last - last_input > IDLE_AFTER_SECONDS else POLL_ACTIVE
        events = _wait_for_events(last + min(max(rest, FRAME), MAX_WAIT_SECONDS), poll)
        now = time.perf_counter()
        app.tick(min(now - last, MAX_TICK_SECONDS), events)
        # The time spent opening a screen must not count towards a new run.
        last = now if app.scene is scene else time.perf_counter()
        last_input = now if events else last_input
        if events or rest < math.inf or app.scene is not scene or app.notice != notice:
            app.draw()
            app.window.flip()
            clock.tick(MAX_FPS)


def _wait_for_events(deadline: float, poll: float) -> list[pygame.event.Event]:
    """Wait for events until the deadline. pygame.event.wait polls every millisecond even when idle."""
    while not (events := pygame.event.get()) and (left := deadline - time.perf_counter()) > 0:
        time.sleep(min(poll, left))
    return events
