"""Opening the window and running the loop."""

import math
import time
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

import pygame

from game.core.maze import Maze
from game.core.play.run import Run
from game.storage.database import Database
from game.storage.paths import database_path
from game.ui.app import App
from game.ui.scenes.common.file_browser import remember_file
from game.ui.scenes.learn import watch as watching
from game.ui.scenes.menus.main_menu import Menu
from game.ui.scenes.play.screen import Play
from game.ui.window import connect_to_display, native_errors_hidden

FRAME = 1 / 60
MOST_FRAMES_A_SECOND = 120
LONGEST_WAIT = 0.5  # between two ticks, which also save
POLL_AWAKE, POLL_DOZING, DOZE_AFTER = 0.001, 0.008, 2.0
LONGEST_TICK = 2.0  # anything longer was the machine asleep, not the player thinking


def play(run: Run | None, language: str | None, file: Path | None) -> None:
    """Show the menu, or go straight into a run."""

    def begin(app: App) -> None:
        if file:
            remember_file(app, file)
        if run:
            app.open(Play(app, run))

    _launch(language, begin)


def watch(maze: Maze, language: str | None) -> None:
    _launch(language, lambda app: watching.watch(app, maze))


def _launch(language: str | None, begin: Callable[[App], object]) -> None:
    connect_to_display()
    with closing(Database(database_path())) as database, closing(App(database, language)) as app:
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
        rest, scene = app.rest(), app.scene
        poll = POLL_DOZING if last - last_input > DOZE_AFTER else POLL_AWAKE
        events = _events_by(last + min(max(rest, FRAME), LONGEST_WAIT), poll)
        now = time.monotonic()
        app.tick(min(now - last, LONGEST_TICK), events)
        last = now if app.scene is scene else time.monotonic()  # a new run's clock starts when it is there
        last_input = now if events else last_input
        if events or rest < math.inf or app.scene is not scene:
            app.draw()
            pygame.display.flip()
            clock.tick(MOST_FRAMES_A_SECOND)


def _events_by(deadline: float, poll: float) -> list[pygame.event.Event]:
    """pygame.event.wait would do, but it polls every millisecond however long nothing has happened."""
    while not (events := pygame.event.get()) and (left := deadline - time.monotonic()) > 0:
        time.sleep(min(poll, left))
    return events
