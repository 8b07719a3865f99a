"""Trails and routes. They differ in shape as well as colour: thin, doubled, or wide with arrows."""

from collections.abc import Iterable
from itertools import pairwise

import pygame

from game.core.rules import MOVES, Step
from game.ui.art import sprites
from game.ui.art.strokes import Pixel, lines, stamp
from game.ui.board.camera import Camera, Place
from game.ui.board.walker import Walker
from game.ui.theme import Theme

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
    rows, columns = camera.visible()
    once = [_segment(camera, walker.last_tile, walker.place, aside)]
    twice: list[Segment] = []
    for (first, second), times in walker.trail.items():
        if first[0] in rows and first[1] in columns:
            (once if times == 1 else twice).append(_segment(camera, first, second, aside))
    trail_lines(surface, theme, camera.tile, once, twice)


def draw_route(
    surface: pygame.Surface,
    camera: Camera,
    theme: Theme,
    steps: Iterable[Step],
    flow: float = 0.5,
    aside: float = 0,
) -> None:
    """A band with an arrow on each link, `flow` of the way along it."""
    rows, columns = camera.visible()
    links = [
        (here, there, made.move)
        for made in steps
        for here, there in pairwise(made.path)
        if here[0] in rows and here[1] in columns
    ]
    width = max(2, round(camera.tile * 0.3)) + (camera.tile >= 8)
    lines(surface, (_segment(camera, here, there, aside) for here, there, _ in links), theme.route, width)
    if width >= 4:
        for (row, column), _, move in links:
            down, right = MOVES[move]
            at = camera.pixel((row + down * flow + aside, column + right * flow + aside))
            stamp(surface, sprites.chevron(width, theme.on_route, move), at)


def _segment(camera: Camera, here: Place, there: Place, aside: float) -> Segment:
    return camera.pixel((here[0] + aside, here[1] + aside)), camera.pixel(
        (there[0] + aside, there[1] + aside)
    )
