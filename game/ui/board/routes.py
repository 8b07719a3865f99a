"""Trails and routes. They differ in shape as well as colour: thin, doubled, or wide with arrows."""

import math
from functools import lru_cache
from itertools import product, repeat

import pygame

from game.core.rules import MOVES
from game.ui.art import sprites
from game.ui.art.strokes import Pixel, lines
from game.ui.board.camera import MIN_DRAWN_TILE, Camera
from game.ui.board.links import Links, Numbers
from game.ui.board.walker import Walker
from game.ui.theme import Colour, Theme

TWO_WAY_FLOW = 0.66  # on a link that is walked both ways, the two arrows stand back to back


def trail_strokes(theme: Theme, tile: float) -> list[tuple[int, Colour, int]]:
    """Return (times walked, colour, width) for each layer of the trail, in painting order."""
    width, rim = max(2, round(tile * 0.11)), max(1, round(tile * 0.07))
    return [(1, theme.trail, width), (2, theme.doubled, width + 2 * rim), (2, theme.floor, width)]


def draw_trail(
    surface: pygame.Surface, camera: Camera, theme: Theme, walker: Walker, aside: float = 0
) -> None:
    """Draw the trail. `aside` shifts it by a fraction of a tile, so that it can run beside a route."""
    if camera.tile < MIN_DRAWN_TILE:
        _draw_dots(surface, camera, walker.links, theme.trail)
        return
    strokes, links = trail_strokes(theme, camera.tile), list(walker.links.within(*camera.visible()))
    behind, here = (
        camera.pixel((row + aside, column + aside)) for row, column in (walker.last_tile, walker.place)
    )
    lines(surface, [(behind, here)], *strokes[0][1:])
    for (wanted, colour, width), (move, rows, columns, times) in product(strokes, links):
        _blit_on_tiles(
            surface,
            camera,
            *_link_sprite(int(camera.tile), move, colour, width),
            rows[times == wanted],
            columns[times == wanted],
            aside,
        )


def draw_route(
    surface: pygame.Surface, camera: Camera, theme: Theme, route: Links, flow: float = 0.5, aside: float = 0
) -> None:
    """Draw a route as a band of arrows. `flow`, from 0 to 1, places each arrow along its link."""
    if camera.tile < MIN_DRAWN_TILE:
        _draw_dots(surface, camera, route, theme.route)
        return
    links = list(route.within(*camera.visible()))
    width = max(2, round(camera.tile * 0.3))
    if camera.tile >= 8:
        width += 1
    for move, rows, columns, _ in links:
        _blit_on_tiles(
            surface, camera, *_link_sprite(int(camera.tile), move, theme.route, width), rows, columns, aside
        )
    if width < 4:  # too narrow for arrows
        return
    for move, rows, columns, _ in links:
        arrow, is_two_way = (
            sprites.chevron(width, theme.on_route, move),
            route.leads_back(move, rows, columns),
        )
        for along, chosen in ((flow, ~is_two_way), (TWO_WAY_FLOW, is_two_way)):
            down, right = (round(way * along * camera.tile) - width // 2 for way in MOVES[move])
            _blit_on_tiles(surface, camera, arrow, (right, down), rows[chosen], columns[chosen], aside)


@lru_cache(maxsize=32)
def _link_sprite(tile: int, move: str, colour: Colour, width: int) -> tuple[pygame.Surface, Pixel]:
    """Return the picture of one link, and its offset from the centre of the tile that it leaves."""
    down, right = (way * tile for way in MOVES[move])
    bar, half = pygame.Surface((abs(right) + width, abs(down) + width), pygame.SRCALPHA), width // 2
    bar.fill((*colour, 0))
    lines(bar, [((half, half), (half + abs(right), half + abs(down)))], colour, width)
    return bar, (min(0, right) - half, min(0, down) - half)


def _blit_on_tiles(
    surface: pygame.Surface,
    camera: Camera,
    sprite: pygame.Surface,
    offset: Pixel,
    rows: Numbers,
    columns: Numbers,
    aside: float,
) -> None:
    (left, top), tile = camera.pixel((aside, aside)), int(camera.tile)
    xs, ys = (columns * tile + left + offset[0]).tolist(), (rows * tile + top + offset[1]).tolist()
    surface.blits(list(zip(repeat(sprite), zip(xs, ys, strict=True), strict=False)), False)


def _draw_dots(surface: pygame.Surface, camera: Camera, links: Links, colour: Colour) -> None:
    """Draw a small square on each linked tile, for tiles that are too small for lines."""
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
