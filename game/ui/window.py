"""The desktop window.

The system gives its size and the pointer's position in *points*, and the game draws in the *pixels* of its
surface. A Retina or scaled Wayland screen has more pixels than points, but only pygame-ce can ask for them.
"""

import ctypes
import os
import sys
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

import pygame
from pygame import Rect
from pygame.event import Event

from game.core.errors import MeiroError
from game.ui.art import sprites
from game.ui.display import Size, primary_display, sdl

TITLE = "Meiro"
SMALLEST_SIZE = (640, 480)  # Text is still legible, and it fits half of a small screen.
POINTER_EVENTS = (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP)


@contextmanager
def native_errors_hidden() -> Iterator[None]:
    """Silence stderr, because ALSA and Wayland print errors there while SDL looks for a device."""
    if sys.__stderr__ is None:
        yield
        return
    saved, sink = os.dup(2), os.open(os.devnull, os.O_WRONLY)
    os.dup2(sink, 2)
    try:
        yield
    finally:
        os.dup2(saved, 2)
        os.close(saved)
        os.close(sink)


def connect_to_display() -> None:
    # Without this, Windows blurs the picture. With it, a point there is one pixel.
    os.environ.setdefault("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2")
    # Without this, Windows hides the list of candidates while Japanese is typed.
    os.environ.setdefault("SDL_IME_SHOW_UI", "1")
    with native_errors_hidden(), suppress(pygame.error):
        pygame.display.init()
    # With no screen SDL falls back to a driver that shows nothing, which is only right if it was asked for.
    unseen = {"offscreen", "dummy"} - {os.environ.get("SDL_VIDEODRIVER")}
    if not pygame.display.get_init() or pygame.display.get_driver() in unseen:
        raise MeiroError("no display: the game needs a desktop to open its window")
    if pygame.display.get_driver() == "x11":
        # Otherwise SDL loads OpenGL and opens the window a second time, only to show pixels that we drew.
        os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
    pygame.font.init()


class Window(ABC):
    _handle: Any  # the library's own window object

    def __init__(self, wanted: Size) -> None:
        self.fullscreen = False
        self._display = primary_display()
        size = self._display.fitted(wanted)
        width, height = map(min, self._display.scaled(SMALLEST_SIZE), size)
        pygame.display.set_allow_screensaver(True)
        self._open(size, (width, height))
        if pygame.display.get_driver() == "windows":  # SDL centres it as if there were no taskbar.
            self._handle.position = self._display.centred(size)
        self._handle.set_icon(sprites.icon(128))
        pygame.key.stop_text_input()  # Otherwise a Japanese IME swallows the letter keys.

    @abstractmethod
    def _open(self, size: Size, smallest: Size) -> None: ...

    @property
    @abstractmethod
    def surface(self) -> pygame.Surface: ...

    @abstractmethod
    def resize(self, size: Size) -> None: ...

    @abstractmethod
    def flip(self) -> None:
        """Show what has been drawn on the surface."""

    @property
    def size(self) -> Size:
        """In points."""
        width, height = self._handle.size
        return width, height

    @property
    def density(self) -> float:
        """Pixels to a point."""
        return self.surface.get_width() / self.size[0]

    @property
    def magnification(self) -> float:
        """How many pixels look as long as one does on an unscaled screen."""
        return self.density * self._display.scale

    def in_pixels(self, event: Event) -> Event:
        """Return the event with the pointer's position, if it has one, on the surface."""
        if event.type not in POINTER_EVENTS or self.density == 1:
            return event
        x, y = event.pos
        return Event(event.type, event.dict | {"pos": (round(x * self.density), round(y * self.density))})

    def set_typing_area(self, pixels: Rect) -> None:
        """Tell an IME where to show its candidates."""
        pygame.key.set_text_input_rect(Rect([round(length / self.density) for length in pixels]))

    def toggle_fullscreen(self) -> None:
        # set_mode would resize the window first, and the desktop would then restore the wrong size.
        self.fullscreen = not self.fullscreen
        if self.fullscreen:
            self._handle.set_fullscreen(True)
        else:
            self._handle.set_windowed()


class HighDpiWindow(Window):
    """pygame-ce's window."""

    def _open(self, size: Size, smallest: Size) -> None:
        window_class = vars(pygame)["Window"]  # pygame's type stubs lack it
        self._handle = window_class(TITLE, size, resizable=True, allow_high_dpi=True)
        self._handle.minimum_size = smallest
        self._handle.get_surface()  # Sprites can't be converted until there is a surface.

    @property
    def surface(self) -> pygame.Surface:
        surface: pygame.Surface = self._handle.get_surface()
        return surface

    def resize(self, size: Size) -> None:
        self._handle.minimum_size = tuple(map(min, self._handle.minimum_size, size))
        self._handle.size = size

    def flip(self) -> None:
        self._handle.flip()


# SDL keeps a raw pointer to pygame's latest window object, so it must not be garbage collected.
_handles: list[object] = []


class PlainWindow(Window):
    """pygame's window, which has one pixel to a point."""

    def _open(self, size: Size, smallest: Size) -> None:
        from pygame._sdl2 import video

        pygame.display.set_caption(TITLE)
        pygame.display.set_mode(size, pygame.RESIZABLE)
        self._handle = video.Window.from_display_module()
        _handles[:] = [self._handle]
        with suppress(OSError, AttributeError):  # Every screen survives without a minimum size.
            library = sdl()
            library.SDL_GetWindowFromID.restype = ctypes.c_void_p
            window = ctypes.c_void_p(library.SDL_GetWindowFromID(self._handle.id))
            library.SDL_SetWindowMinimumSize(window, *smallest)

    @property
    def surface(self) -> pygame.Surface:
        surface = pygame.display.get_surface()
        assert surface is not None
        return surface

    @property
    def size(self) -> Size:
        return self.surface.get_size()

    def resize(self, size: Size) -> None:
        pygame.display.set_mode(size, pygame.RESIZABLE)

    def flip(self) -> None:
        pygame.display.flip()


def open_window(wanted: Size) -> Window:
    if getattr(pygame, "IS_CE", False):
        return HighDpiWindow(wanted)
    return PlainWindow(wanted)
