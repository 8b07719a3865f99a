"""Trails and routes. They differ in shape as well as colour: thin, doubled, or wide with arrows."""

import math
from itertools import product

import pygame

from game.core.rules import MOVES, beside
from game.ui.art import sprites
from game.ui.art.strokes import Pixel, lines, stamp
from game.ui.board.camera import SMALLEST_DRAWN, Camera, Place
from game.ui.board.links import Links
from game.ui.board.walker import Walker
from game.ui.theme import Colour, Theme

Segment = tuple[Pixel, Pixel]


def trail_lines(
    surface: pygame.Surface, theme: Theme, tile: float, once: list[Segment], twice: list[Segment]
) -> None:
    width = max(2, round(tile * 0.11))
    rim = max(1, round(tile * 0.07))
    lines(surface, once, theme.trail, width)
    lines(surface, twice, theme.doubled, width + 2 * rim)
    lines(surface, twice, theme.floor, width)


def draw_trail(
    surface: pygame.Surface, camera: Camera, theme: Theme, walker: Walker, aside: float = 0
) -> None:
    """`aside` shifts it by a part of a tile, to run next to a route."""
    if camera.tile < SMALLEST_DRAWN:
        _dot(surface, camera, walker.links, theme.trail)
        return
    once = [_segment(camera, walker.last_tile, walker.place, aside)]
    twice: list[Segment] = []
    for tile, move, times in walker.links.within(*camera.visible()):
        (once if times == 1 else twice).append(_segment(camera, tile, beside(tile, move), aside))
    trail_lines(surface, theme, camera.tile, once, twice)


def draw_route(
    surface: pygame.Surface, camera: Camera, theme: Theme, route: Links, flow: float = 0.5, aside: float = 0
) -> None:
    """A band with an arrow on each link, `flow` of the way along it."""
    if camera.tile < SMALLEST_DRAWN:
        _dot(surface, camera, route, theme.route)
        return
    links = route.within(*camera.visible())
    width = max(2, round(camera.tile * 0.3)) + (camera.tile >= 8)
    lines(
        surface,
        (_segment(camera, tile, beside(tile, move), aside) for tile, move, _ in links),
        theme.route,
        width,
    )
    for (row, column), move, _ in links if width >= 4 else ():
        down, right = MOVES[move]
        at = camera.pixel((row + down * flow + aside, column + right * flow + aside))
        stamp(surface, sprites.chevron(width, theme.on_route, move), at)


def _dot(surface: pygame.Surface, camera: Camera, links: Links, colour: Colour) -> None:
    """On tiles too small for lines, a small square on each is a line."""
    rows, columns = links.tiles(*camera.visible())
    size, clip = max(2, math.ceil(camera.tile)), surface.get_clip()
    x, y = (
        edge + (along * camera.tile).astype(int)
        for edge, along in zip(camera.origin, (columns, rows), strict=True)
    )
    inside = (x >= clip.left) & (x <= clip.right - size) & (y >= clip.top) & (y <= clip.bottom - size)
    x, y, pixels = x[inside], y[inside], pygame.surfarray.pixels2d(surface)
    for right, down in product(range(size), repeat=2):
        pixels[x + right, y + down] = surface.map_rgb(colour) % 2**32


def _segment(camera: Camera, here: Place, there: Place, aside: float) -> Segment:
    return camera.pixel((here[0] + aside, here[1] + aside)), camera.pixel(
        (there[0] + aside, there[1] + aside)
    )
