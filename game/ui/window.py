"""The desktop window."""

import ctypes
import os
import sys
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any, NamedTuple

import pygame
from pygame import Rect
from pygame._sdl2 import video
from pygame.event import Event

from game.core.messages import MeiroError
from game.ui.art import figures
from game.ui.canvas import MIN_WINDOW_SIZE

# The screen, and the size and place at which a window fits it. Lengths are in the system's coordinates.


Size = tuple[int, int]
Position = tuple[int, int]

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


def display_numbered(number: int) -> Display:
    size = pygame.display.get_desktop_sizes()[number]
    if pygame.display.get_driver() == "windows":
        return _windows_display(number, size)
    # On a very small desktop the layout needs the margin more than the frame does.
    width, height = (
        max(side - margin, min(side, least))
        for side, margin, least in zip(size, DESKTOP_MARGIN, MIN_WINDOW_SIZE, strict=True)
    )
    return Display(size, Rect(0, 0, width, height))


def display_number_at(point: tuple[int, int]) -> int | None:
    """None if no screen has that point, as when a monitor has been unplugged."""
    for number in range(pygame.display.get_num_displays()):
        bounds = (ctypes.c_int * 4)()
        with suppress(OSError, AttributeError):
            sdl().SDL_GetDisplayBounds(number, bounds)
        if Rect(*bounds).collidepoint(point):
            return number
    return None


def _windows_display(number: int, size: Size) -> Display:
    # If a call fails, it leaves these values as they are.
    dpi, bounds = ctypes.c_float(WINDOWS_DPI), (ctypes.c_int * 4)(0, 0, *size)
    library = sdl()
    # On Windows this is the player's setting.
    library.SDL_GetDisplayDPI(number, None, ctypes.pointer(dpi), None)
    library.SDL_GetDisplayUsableBounds(number, bounds)  # without the taskbar
    scale = dpi.value / WINDOWS_DPI
    border, title_bar = round(WINDOWS_BORDER * scale), round(WINDOWS_TITLE_BAR * scale)
    left, top, width, height = bounds
    room = Rect(left + border, top + title_bar, width - 2 * border, height - title_bar - border)
    return Display(size, room, scale)


# The window itself, which pygame and pygame-ce open in different ways.

TITLE, ICON_SIZE = "Meiro", 64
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


def disconnect_from_display() -> None:
    pygame.quit()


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

    def __init__(self, wanted: Size, position: Position | None) -> None:
        """It opens at `position` if the middle of its top edge would be on a screen there."""
        self.fullscreen = False
        width = max(wanted[0], MIN_WINDOW_SIZE[0])
        number = display_number_at((position[0] + width // 2, position[1])) if position else None
        self._display = display_numbered(number or 0)
        size = self._display.fitted(wanted)
        if number is None:
            position = None
        if not position and pygame.display.get_driver() == "windows":
            position = self._display.centred(size)  # SDL centres it as if there were no taskbar.
        width, height = map(min, self._display.scaled(SMALLEST_SIZE), size)
        pygame.display.set_allow_screensaver(True)
        self._open(size, (width, height))
        if position:
            self._handle.position = position
        self._handle.set_icon(figures.icon(ICON_SIZE))
        pygame.key.stop_text_input()  # Otherwise a Japanese IME swallows the letter keys.

    @property
    def position(self) -> Position:
        left, top = self._handle.position
        return left, top

    def was_moved(self) -> None:
        """On Windows each screen has a scale of its own."""
        number = display_number_at(Rect(self.position, self.size).center)
        if number is not None:
            self._display = display_numbered(number)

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


def open_window(wanted: Size, position: Position | None = None) -> Window:
    if getattr(pygame, "IS_CE", False):
        return HighDpiWindow(wanted, position)
    return PlainWindow(wanted, position)
