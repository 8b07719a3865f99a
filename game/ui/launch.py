"""Opening the window and running the loop."""

import math
import time
from collections.abc import Callable
from contextlib import closing, suppress

import pygame

from game.core.errors import MeiroError
from game.core.maze import Maze
from game.core.play.run import DAILY, Run
from game.formats.reading import NO_OVERRIDES
from game.formats.source import Reading
from game.storage.database import Database
from game.storage.paths import database_path
from game.ui.app import App
from game.ui.crash import crashes_logged
from game.ui.scenes.common.file_browser import remember_file
from game.ui.scenes.learn import watch as watching
from game.ui.scenes.menus.main_menu import Menu
from game.ui.scenes.play.screen import Play
from game.ui.scenes.play.starting import open_source, play_or_resume
from game.ui.scenes.preview.choices import remember_choices
from game.ui.window import connect_to_display, native_errors_hidden

FRAME = 1 / 60
MAX_FPS = 120
MAX_WAIT_SECONDS = 0.5  # Ticks also save the game, so they must keep coming while it is idle.
POLL_ACTIVE, POLL_IDLE, IDLE_AFTER_SECONDS = 0.001, 0.008, 2.0
MAX_TICK_SECONDS = 2.0  # A longer gap means that the machine was asleep, so it is not counted as play time.


def play(run: Run | None, language: str | None, reading: Reading | None = None) -> None:
    """Show the menu, or go straight into a run. `reading` is the file that the run came from."""

    def begin(app: App) -> None:
        if reading and reading.source.path:
            remember_file(app, reading.source.path)
            if reading.choices != NO_OVERRIDES:
                remember_choices(app, reading.source, reading.choices)
        if run and run.origin.level == DAILY:
            play_or_resume(app, run.origin, lambda report: run)
        elif run:
            app.open(Play(app, run))

    _launch(language, begin)


def has_display() -> bool:
    with suppress(MeiroError):
        connect_to_display()
        return True
    return False


def preview(reading: Reading, language: str | None) -> None:
    _launch(language, lambda app: open_source(app, reading.source, reading.choices))


def watch(maze: Maze, language: str | None) -> None:
    _launch(language, lambda app: watching.watch(app, maze))


def _launch(language: str | None, begin: Callable[[App], object]) -> None:
    connect_to_display()
    path = database_path()
    # Closing saves everything, and it comes before the log, so a crash loses no moves.
    with (
        crashes_logged(path.parent),
        closing(Database(path)) as database,
        closing(App(database, language)) as app,
    ):
        database.flush_in_background()
        app.open(Menu(app))
        begin(app)
        app.draw()
        pygame.display.flip()
        with native_errors_hidden():
            app.sounds.open()
        _loop(app)
    pygame.quit()


def _loop(app: App) -> None:
    clock, last, last_input = pygame.time.Clock(), time.monotonic(), time.monotonic()
    while app.running:
        rest, scene, notice = app.rest(), app.scene, app.notice
        poll = POLL_IDLE if last - last_input > IDLE_AFTER_SECONDS else POLL_ACTIVE
        with app.prefetcher.running():
            events = _wait_for_events(last + min(max(rest, FRAME), MAX_WAIT_SECONDS), poll)
        now = time.monotonic()
        app.tick(min(now - last, MAX_TICK_SECONDS), events)
        # The time spent opening a screen must not count towards a new run.
        last = now if app.scene is scene else time.monotonic()
        last_input = now if events else last_input
        if events or rest < math.inf or app.scene is not scene or app.notice != notice:
            app.draw()
            pygame.display.flip()
            clock.tick(MAX_FPS)


def _wait_for_events(deadline: float, poll: float) -> list[pygame.event.Event]:
    """Wait for events until the deadline. pygame.event.wait polls every millisecond even when idle."""
    while not (events := pygame.event.get()) and (left := deadline - time.monotonic()) > 0:
        time.sleep(min(poll, left))
    return events
