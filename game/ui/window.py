"""The desktop window."""

import ctypes
import os
import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import pygame
from pygame._sdl2 import video

from game.core.errors import MeiroError
from game.ui.art import sprites
from game.ui.canvas import MIN_WINDOW_SIZE

TITLE = "Meiro"
USUAL_SIZE = (1280, 720)
SMALLEST_SIZE = (640, 480)  # Text is still legible, and it fits half of a small screen.
DESKTOP_MARGIN = (32, 80)  # for the frame, the title bar and a task bar

# SDL keeps a raw pointer to the latest Window object, so it must not be garbage collected.
_handles: list[video.Window] = []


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
    # Without this, Windows blurs the picture.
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


def fitted(wanted: tuple[int, int], desktop: tuple[int, int]) -> tuple[int, int]:
    """The size to open at: the remembered one or else a usual one, and no larger than the desktop."""
    if min(wanted) <= 0:
        growth = max(1.0, desktop[1] / 1080)
        wanted = round(USUAL_SIZE[0] * growth), round(USUAL_SIZE[1] * growth)
    width, height = (
        min(max(want, least), max(room - margin, min(room, least)))
        for want, least, room, margin in zip(wanted, MIN_WINDOW_SIZE, desktop, DESKTOP_MARGIN, strict=True)
    )
    return width, height


def _handle() -> video.Window:
    with warnings.catch_warnings(action="ignore"):  # pygame-ce deprecates this, but pygame has no other
        _handles[:] = [video.Window.from_display_module()]
    return _handles[0]


def _set_minimum_size(size: tuple[int, int]) -> None:
    """pygame has no call for this, so ask the SDL that it loaded. Every screen survives without it."""
    with suppress(OSError, AttributeError):
        # Except on Windows, a library also gives the functions of the libraries that it links to.
        sdl = ctypes.CDLL("SDL2.dll" if sys.platform == "win32" else video.__file__)
        sdl.SDL_GetWindowFromID.restype = ctypes.c_void_p
        sdl.SDL_SetWindowMinimumSize(ctypes.c_void_p(sdl.SDL_GetWindowFromID(_handle().id)), *size)


class Window:
    def __init__(self, wanted: tuple[int, int]) -> None:
        self.fullscreen = False
        pygame.display.set_caption(TITLE)
        pygame.display.set_allow_screensaver(True)
        pygame.display.set_mode(fitted(wanted, pygame.display.get_desktop_sizes()[0]), pygame.RESIZABLE)
        width, height = map(min, SMALLEST_SIZE, self.surface.get_size())
        _set_minimum_size((width, height))
        pygame.display.set_icon(sprites.icon(128))
        pygame.key.stop_text_input()  # Otherwise a Japanese IME swallows the letter keys.

    def toggle_fullscreen(self) -> None:
        # set_mode would resize the window first, and the desktop would then restore the wrong size.
        self.fullscreen = not self.fullscreen
        if self.fullscreen:
            _handle().set_fullscreen(True)
        else:
            _handle().set_windowed()

    @property
    def surface(self) -> pygame.Surface:
        surface = pygame.display.get_surface()
        assert surface is not None
        return surface
