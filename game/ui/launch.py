"""Opening the window and running the loop."""

import math
import time
from collections.abc import Callable
from contextlib import closing

import pygame

from game.storage.database import Database
from game.storage.paths import database_path
from game.ui.app import App
from game.ui.crash import crashes_logged
from game.ui.navigator import Navigator
from game.ui.scenes.menus.main_menu import Menu
from game.ui.window import connect_to_display, native_errors_hidden

FRAME = 1 / 60
MAX_FPS = 120
MAX_WAIT_SECONDS = 0.5  # Ticks also save the game, so they must keep coming while it is idle.
POLL_ACTIVE, POLL_IDLE, IDLE_AFTER_SECONDS = 0.001, 0.008, 2.0
MAX_TICK_SECONDS = 2.0  # A longer gap means that the machine was asleep, so it is not counted as play time.


def launch(language: str | None = None, begin: Callable[[App], object] = lambda app: None) -> None:
    """Show the menu, and whatever `begin` opens above it, until the player quits."""
    connect_to_display()
    path = database_path()
    # Closing saves everything, and it comes before the log, so a crash loses no moves.
    with (
        crashes_logged(path.parent),
        closing(Database(path, is_lazy=True)) as database,
        closing(App(database, _navigator, language)) as app,
    ):
        database.flush_in_background()
        app.open(Menu(app))
        begin(app)
        app.draw()
        app.window.flip()
        with native_errors_hidden():
            app.sounds.open()
        _ = app.go  # This imports the other screens now, so that the first key press does not wait for them.
        _loop(app)
    pygame.quit()


def _navigator(app: App) -> Navigator:
    from game.ui.scenes.destinations import Destinations  # The first frame does not wait for other screens.

    return Destinations(app)


def _loop(app: App) -> None:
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
