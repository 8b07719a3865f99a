"""Plays the game with SDL's own kinds of event and a clock of the test's."""

import pygame
from pygame.event import Event

from game.destinations import Destinations
from game.launch import main_menu
from game.play.climb import ClimbStore
from game.play.screens.play import Play
from game.ui.app import App
from game.ui.input import position_of
from game.ui.window import connect_to_display
from tests.support import PromptDatabase

MODIFIERS = {"shift": pygame.KMOD_LSHIFT, "ctrl": pygame.KMOD_LCTRL, "cmd": pygame.KMOD_LGUI}
ARROWS = {"U": "up", "D": "down", "L": "left", "R": "right"}
# What has to be clicked first, on the main menu, to reach each of these.
BEHIND = {"classic": "mazes", "custom": "mazes", "records": "more", "code": "more", "settings": "more"}


def key_event(kind, name):
    *modifiers, name = name.split("+")
    mod = sum(MODIFIERS[each] for each in modifiers)
    code = pygame.key.key_code(name)
    return Event(kind, key=code, scancode=position_of(code), mod=mod)


class Driver:
    def __init__(self, language=None, database=None):
        connect_to_display()
        self.app = App(database or PromptDatabase(), Destinations, language)
        self.app.progress_delay_seconds = 60  # so that nothing depends on how fast the machine is
        self.app.open(main_menu(self.app))
        self.send()

    @property
    def scene(self):
        return self.app.scene

    @property
    def screen(self):
        return type(self.scene).__name__

    @property
    def run(self):
        return self.scene.run

    @property
    def climbs(self):
        return ClimbStore(self.app.database)

    def play(self, run):
        self.app.open(Play(self.app, run))
        self.send()
        return run

    def send(self, *events, after=0.0):
        self.app.tick(after, events)
        self.app.draw()

    def wait(self, seconds, frame=1 / 60):
        for _ in range(round(seconds / frame)):
            self.app.tick(frame)
        self.app.draw()

    def hold(self, name):
        self.send(key_event(pygame.KEYDOWN, name))

    def release(self, name):
        self.send(key_event(pygame.KEYUP, name))

    def press(self, *names):
        for name in names:
            self.send(key_event(pygame.KEYDOWN, name), key_event(pygame.KEYUP, name))

    def walk(self, route):
        """All in one frame."""
        kinds = (pygame.KEYDOWN, pygame.KEYUP)
        self.send(*(key_event(kind, ARROWS[move]) for move in route for kind in kinds))

    def pad(self, *names):
        for name in names:
            button = getattr(pygame, f"CONTROLLER_BUTTON_{name}")
            self.send(
                Event(pygame.CONTROLLERBUTTONDOWN, button=button),
                Event(pygame.CONTROLLERBUTTONUP, button=button),
            )

    def drop(self, path):
        self.send(Event(pygame.DROPFILE, file=str(path)))

    def click_at(self, pixel):
        self.send(Event(pygame.MOUSEBUTTONDOWN, pos=pixel, button=1))

    def reveal(self, key):
        """Press a key that gives the route away in the Climb, and agree to that."""
        self.press(key)
        self.press("right", "return")

    def drag(self, first, *tiles):
        """Press on one tile, move over the others and let go."""
        pixel = self.scene.board.camera.pixel
        moves = [Event(pygame.MOUSEMOTION, pos=pixel(tile), rel=(1, 1), buttons=(1, 0, 0)) for tile in tiles]
        down = Event(pygame.MOUSEBUTTONDOWN, pos=pixel(first), button=1)
        self.send(down, *moves, Event(pygame.MOUSEBUTTONUP, pos=pixel([first, *tiles][-1]), button=1))

    def click_tile(self, tile):
        self.click_at(self.scene.board.camera.pixel(tile))

    def widgets(self):
        return {widget.name: widget for widget in self.scene.widgets(self.app.canvas)}

    def click(self, *names):
        for name in names:
            if self.screen == "Menu" and name in BEHIND:
                self.click(BEHIND[name])
            rect = self.widgets()[name].rect
            self.click_at(self.app.canvas.pixel((rect.right - 8, rect.centery)))

    def resize(self, size):
        self.app.window.resize(size)
        self.send(Event(pygame.WINDOWSIZECHANGED, x=size[0], y=size[1]))

    def focus(self, gained):
        self.send(Event(pygame.WINDOWFOCUSGAINED if gained else pygame.WINDOWFOCUSLOST))

    def status(self):
        return self.app.notice or self.scene.status()
