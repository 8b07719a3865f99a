"""The screen, and the size and place at which a window fits it. Lengths are in the system's coordinates."""

import ctypes
import sys
from typing import NamedTuple

import pygame
from pygame import Rect

from game.ui.canvas import MIN_WINDOW_SIZE

Size = tuple[int, int]

USUAL_SIZE, USUAL_DESKTOP_HEIGHT = (1280, 720), 1080
DESKTOP_MARGIN = (32, 80)  # a guess at the frame, the title bar and a task bar
WINDOWS_BORDER, WINDOWS_TITLE_BAR, WINDOWS_DPI = 8, 32, 96  # at 100%


class Display(NamedTuple):
    size: Size
    room: Rect  # where the inside of a window can be seen
    scale: float = 1.0  # Only Windows needs this: it counts in pixels, and the other systems in points.

    def scaled(self, size: Size) -> Size:
        return round(size[0] * self.scale), round(size[1] * self.scale)

    def fitted(self, wanted: Size) -> Size:
        """The size to open at: the remembered one or else a usual one, and no larger than the room."""
        if min(wanted) <= 0:
            growth = max(self.scale, self.size[1] / USUAL_DESKTOP_HEIGHT)
            wanted = round(USUAL_SIZE[0] * growth), round(USUAL_SIZE[1] * growth)
        least = self.scaled(MIN_WINDOW_SIZE)
        width = min(max(wanted[0], least[0]), self.room.width)
        height = min(max(wanted[1], least[1]), self.room.height)
        return width, height

    def centred(self, size: Size) -> tuple[int, int]:
        """The top left corner of a window in the middle of the room."""
        rect = Rect((0, 0), size)
        rect.center = self.room.center
        return rect.topleft


def sdl() -> ctypes.CDLL:
    """The SDL that pygame loaded, for what pygame has no call for."""
    # Except on Windows, a library also gives the functions of the libraries that it links to.
    return ctypes.CDLL("SDL2.dll" if sys.platform == "win32" else pygame.display.__file__)


def primary_display() -> Display:
    size = pygame.display.get_desktop_sizes()[0]
    if pygame.display.get_driver() == "windows":
        return _windows_display(size)
    # On a very small desktop the layout needs the margin more than the frame does.
    width, height = (
        max(side - margin, min(side, least))
        for side, margin, least in zip(size, DESKTOP_MARGIN, MIN_WINDOW_SIZE, strict=True)
    )
    return Display(size, Rect(0, 0, width, height))


def _windows_display(size: Size) -> Display:
    # If a call fails, it leaves these values as they are.
    dpi, bounds = ctypes.c_float(WINDOWS_DPI), (ctypes.c_int * 4)(0, 0, *size)
    library = sdl()
    library.SDL_GetDisplayDPI(0, None, ctypes.pointer(dpi), None)  # On Windows this is the player's setting.
    library.SDL_GetDisplayUsableBounds(0, bounds)  # without the taskbar
    scale = dpi.value / WINDOWS_DPI
    border, title_bar = round(WINDOWS_BORDER * scale), round(WINDOWS_TITLE_BAR * scale)
    left, top, width, height = bounds
    room = Rect(left + border, top + title_bar, width - 2 * border, height - title_bar - border)
    return Display(size, room, scale)
