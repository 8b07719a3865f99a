"""The window's size and the pointer's position, on simulated screens."""

from types import SimpleNamespace

import pygame
import pytest
from pygame import Rect
from pygame.event import Event

from game.play.screens.more import CodeEntry
from game.ui import window
from game.ui.window import display_numbered


@pytest.mark.parametrize(
    ("wanted", "desktop", "expected"),
    [
        ((0, 0), (1920, 1080), (1280, 720)),
        ((0, 0), (3840, 2160), (2560, 1440)),
        ((0, 0), (1366, 768), (1280, 688)),
        ((0, 0), (800, 600), (800, 600)),
        ((3000, 2000), (1920, 1080), (1888, 1000)),
        ((50, 50), (1920, 1080), (800, 600)),
    ],
)
def test_the_window_fits_the_desktop(monkeypatch, wanted, desktop, expected):
    monkeypatch.setattr(pygame.display, "get_driver", lambda: "x11")
    monkeypatch.setattr(pygame.display, "get_desktop_sizes", lambda: [desktop])
    assert display_numbered(0).fitted(wanted) == expected


@pytest.fixture
def windows(monkeypatch):
    def simulate(size, scale, usable):
        def get_dpi(index, diagonal, horizontal, vertical):
            horizontal[0] = 96 * scale

        def get_usable_bounds(index, bounds):
            bounds[:] = usable

        library = SimpleNamespace(
            SDL_GetDisplayBounds=get_usable_bounds,
            SDL_GetDisplayDPI=get_dpi,
            SDL_GetDisplayUsableBounds=get_usable_bounds,
        )
        monkeypatch.setattr(window, "sdl", lambda: library)
        monkeypatch.setattr(pygame.display, "get_driver", lambda: "windows")
        monkeypatch.setattr(pygame.display, "get_desktop_sizes", lambda: [size])

    return simulate


@pytest.mark.parametrize("wanted", [(0, 0), (50, 50), (1280, 720), (5000, 5000)])
@pytest.mark.parametrize(
    ("size", "scale", "usable"),
    [
        ((1366, 768), 1.25, (0, 0, 1366, 708)),
        ((1920, 1080), 1.5, (0, 0, 1920, 1008)),
        ((1920, 1080), 1.5, (93, 0, 1827, 1080)),  # a taskbar on the left
        ((1920, 1080), 1, (0, 40, 1920, 1040)),  # and at the top
    ],
)
def test_on_windows_the_whole_window_is_clear_of_the_taskbar(windows, size, scale, usable, wanted):
    windows(size, scale, usable)
    screen = display_numbered(0)
    inside = screen.fitted(wanted)
    left, top = screen.centred(inside)
    title_bar = round(31 * scale)
    assert Rect(usable).contains(left, top - title_bar, inside[0], inside[1] + title_bar)


def test_on_windows_the_scale_enlarges_the_window_and_its_text(windows, launch):
    windows((1920, 1200), 1, (0, 0, 1920, 1152))
    plain = launch()
    plain.app.window.resize((1280, 720))
    scale, area = plain.app.canvas.scale, plain.app.canvas.area
    windows((2560, 1440), 1.5, (0, 0, 2560, 1368))
    app = launch().app
    assert app.window.size == (1920, 1080)
    assert (app.canvas.scale, app.canvas.area) == (pytest.approx(1.5 * scale), area)


def test_on_windows_a_size_from_an_unscaled_screen_grows_until_text_has_its_full_size(windows, launch):
    launch().resize((800, 600))
    windows((1920, 1080), 1.5, (0, 0, 1920, 1008))
    assert launch().app.canvas.scale == 1.5


@pytest.fixture
def retina(game, monkeypatch):
    """A window of 1000×700 points, with two pixels to each."""
    game.app.window.resize((2000, 1400))
    monkeypatch.setattr(type(game.app.window), "size", (1000, 700))
    return game


def test_twice_the_pixels_give_the_same_layout(game, request):
    game.resize((1000, 700))
    before = game.app.canvas
    after = request.getfixturevalue("retina").app.canvas
    assert (after.scale, after.area) == (pytest.approx(2 * before.scale), before.area)


def test_clicks_and_motions_come_in_points(retina):
    def middle_of(name):
        x, y = retina.app.canvas.pixel(retina.widgets()[name].rect.center)
        return x // 2, y // 2

    retina.send(Event(pygame.MOUSEMOTION, pos=middle_of("hard"), rel=(1, 1), buttons=(0, 0, 0)))
    assert retina.scene.focus == "hard"
    retina.click_at(middle_of("easy"))
    assert retina.run.origin.level == "easy"


def test_the_size_is_remembered_in_points(retina):
    retina.send(Event(pygame.WINDOWSIZECHANGED))
    assert (retina.app.settings.window_width, retina.app.settings.window_height) == (1000, 700)


def test_an_ime_is_told_of_the_field_in_points(retina, monkeypatch):
    told = []
    monkeypatch.setattr(pygame.key, "set_text_input_rect", told.append)
    retina.app.open(CodeEntry(retina.app))
    retina.send()
    assert list(told[-1]) == pytest.approx([length / 2 for length in retina.scene.field.pixels], abs=0.5)
    assert told[-1].width > 400


@pytest.fixture
def projector(monkeypatch):
    """A laptop at 150%, and to its right a projector at 100%."""
    screens, scales = [(0, 0, 1920, 1200), (1920, 0, 1920, 1080)], [1.5, 1]

    def get_dpi(index, diagonal, horizontal, vertical):
        horizontal[0] = 96 * scales[index]

    def get_bounds(index, bounds):
        bounds[:] = screens[index]

    library = SimpleNamespace(
        SDL_GetDisplayDPI=get_dpi, SDL_GetDisplayBounds=get_bounds, SDL_GetDisplayUsableBounds=get_bounds
    )
    monkeypatch.setattr(window, "sdl", lambda: library)
    monkeypatch.setattr(pygame.display, "get_driver", lambda: "windows")
    monkeypatch.setattr(pygame.display, "get_num_displays", lambda: len(screens))
    monkeypatch.setattr(pygame.display, "get_desktop_sizes", lambda: [screen[2:] for screen in screens])
    return screens


def test_the_window_takes_the_scale_of_its_screen_and_reopens_there_while_that_is_plugged_in(
    projector, launch
):
    game = launch()
    assert game.app.window.magnification == 1.5
    game.app.window._handle.position = 2000, 50
    game.send(Event(pygame.WINDOWMOVED, x=0, y=0))
    assert game.app.window.magnification == 1
    again = launch().app.window
    assert (again.magnification, again.position) == (1, (2000, 50))
    projector.pop()
    again = launch().app.window
    assert (again.magnification, again.position[0] < 1920) == (1.5, True)


def test_the_largest_text_is_half_as_large_again(game):
    game.resize((1280, 720))
    usual = game.app.canvas.measure("Find the shortest way.") * game.app.canvas.scale
    game.click("settings", "text", "text")
    assert game.app.canvas.measure("Find the shortest way.") * game.app.canvas.scale == pytest.approx(
        1.5 * usual, rel=0.04
    )
