"""Routes on the board: where they go, the figure that walks one, and how they are drawn."""

import math
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import pairwise, product, repeat
from typing import NamedTuple

import numpy as np
import pygame
from numpy.typing import NDArray

from game.core.maze import Maze, Tile
from game.core.rules import MOVES, Motion, Rules, State, Step
from game.core.tiles import CRATE
from game.look.themes import Colour, Theme
from game.ui.art import shapes
from game.ui.art.shapes import Pixel, lines
from game.ui.board.camera import MIN_DRAWN_TILE, Camera, Place

# Counts the steps between neighbouring tiles in a grid, so that drawing reads only the part in view.


WAYS = "".join(MOVES)
Numbers = NDArray[np.intp]


class Links:
    def __init__(self, maze: Maze, steps: Iterable[Step] = ()) -> None:
        # Each tile has a count for each direction. The system does not allocate pages that stay zero.
        self.counts = np.zeros((maze.height, maze.width, len(WAYS)), np.uint8)
        for made in steps:
            self.add(made)

    def add(self, made: Step) -> None:
        for here, _ in pairwise(made.path):
            self.counts[here][WAYS.index(made.move)] += 1

    def remove(self, made: Step) -> None:
        for here, _ in pairwise(made.path):
            self.counts[here][WAYS.index(made.move)] -= 1

    def leads_back(self, move: str, rows: Numbers, columns: Numbers) -> NDArray[np.bool_]:
        """For each of these tiles, whether its link that way is also walked in the other direction."""
        down, right = MOVES[move]
        back = list(MOVES.values()).index((-down, -right))
        return np.asarray(self.counts[rows + down, columns + right, back] > 0)

    def tiles(self, rows: range, columns: range) -> tuple[Numbers, Numbers]:
        """Return the rows and columns of the tiles in this area that have a link."""
        part = self.counts.view(np.uint32)[rows.start : rows.stop, columns.start : columns.stop, 0]
        down, across = np.divmod(np.flatnonzero(part != 0), max(1, part.shape[1]))
        return down + rows.start, across + columns.start

    def within(self, rows: range, columns: range) -> Iterator[tuple[str, Numbers, Numbers, Numbers]]:
        """Yield each move with the rows, columns and counts of the tiles that have a link that way."""
        down, across = self.tiles(rows, columns)
        for move, counts in zip(WAYS, self.counts[down, across].T, strict=True):
            if (has := counts > 0).any():
                yield move, down[has], across[has], counts[has]


# Animates a figure and its trail along a route. It lags behind the game, so it never delays input.


Link = tuple[Tile, Tile]  # two tiles side by side, the lesser first

STEP_SECONDS = 0.09
CATCH_UP_SECONDS = 0.13  # A figure that is far behind speeds up to arrive in about this time.
MUD_STEP_SECONDS, PUSH_SECONDS = 0.2, 0.19
FACING = {offset: move for move, offset in MOVES.items()}


class Stop(NamedTuple):
    tile: Tile
    state: State
    jumped: bool  # The figure got here through a portal.
    seconds: float = STEP_SECONDS  # how long the way here takes
    motions: tuple[Motion, ...] = ()  # of the step that ends here


class Walker:
    def __init__(self, rules: Rules, steps: Iterable[Step] = ()) -> None:
        self.rules, self.facing = rules, "D"
        self.trail: Counter[Link] = Counter()  # how often each link has been walked
        self.links = Links(rules.maze)  # These are the same counts, capped at 2 for drawing.
        self._stops = [Stop(rules.maze.start, rules.start, jumped=False)]
        self._ends = [0]  # where in `_stops` each move ends
        self._move = 0
        self._at = 0.0
        self._trail_end = 0
        for made in steps:
            self.walk(made)
        self.arrive()

    def walk(self, made: Step) -> None:
        """Add a move after the current one, and discard any moves that were undone."""
        self._go_to(min(self._at, self._target))
        del self._stops[self._target + 1 :], self._ends[self._move + 1 :]
        self._stops += [Stop(tile, self._stops[-1].state, jumped=False) for tile in made.path[1:-1]]
        seconds = STEP_SECONDS
        if made.cost > 1:
            seconds = MUD_STEP_SECONDS
        elif made.path_of(CRATE):
            seconds = PUSH_SECONDS
        self._stops.append(Stop(made.entered, made.state, False, seconds, made.motions))
        if made.tile != made.entered:
            self._stops.append(Stop(made.tile, made.state, jumped=True))
        self._ends.append(len(self._stops) - 1)
        self._move += 1

    def seek(self, move: int) -> None:
        """Start moving, forwards or back, to the position after this many moves."""
        self._move = min(move, len(self._ends) - 1)

    def arrive(self) -> None:
        self._go_to(self._target)

    def update(self, seconds: float) -> None:
        behind = self._target - self._at
        pace = self._stops[int(self._at) + 1].seconds if behind > 0 else STEP_SECONDS
        reach = max(seconds / pace, abs(behind) * (1 - math.exp(-seconds / CATCH_UP_SECONDS)))
        self._go_to(self._target if reach >= abs(behind) else self._at + math.copysign(reach, behind))

    def _go_to(self, at: float) -> None:
        if at != self._at and (ahead := math.ceil(at)):
            (row, column), (next_row, next_column) = (
                stop.tile for stop in self._stops[ahead - 1 : ahead + 1]
            )
            self.facing = FACING.get((next_row - row, next_column - column), self.facing)
        self._at = at
        while self._trail_end != int(at):
            change = 1 if self._trail_end < int(at) else -1
            later = max(self._trail_end, self._trail_end + change)
            before, after = self._stops[later - 1 : later + 1]
            if not after.jumped:
                link = min(before.tile, after.tile), max(before.tile, after.tile)
                self.trail[link] += change
                way = WAYS.index("R" if before.tile[0] == after.tile[0] else "D")
                self.links.counts[link[0]][way] = min(2, self.trail[link])
                if not self.trail[link]:
                    del self.trail[link]
            self._trail_end += change

    @property
    def _target(self) -> int:
        return self._ends[self._move]

    @property
    def moves_made(self) -> int:
        return self._move

    @property
    def moves_shown(self) -> int:
        """How many of those moves the figure has finished."""
        return min(self._move, bisect_right(self._ends, self._at) - 1)

    @property
    def moving(self) -> bool:
        return self._at != self._target

    @property
    def progress(self) -> float:
        """How many tiles the figure has crossed."""
        return self._at

    @property
    def last_tile(self) -> Tile:
        return self._stops[int(self._at)].tile

    @property
    def state(self) -> State:
        """The state that the board should show, which lags behind play as the figure does."""
        return self._stops[int(self._at)].state

    @property
    def under_way(self) -> tuple[tuple[Motion, ...], float]:
        """Between two tiles: the motions of the step that the figure is making, and how far it has got."""
        part = self._at % 1
        return self._stops[math.ceil(self._at)].motions if part else (), part

    @property
    def place(self) -> Place:
        (row, column), ahead = self.last_tile, self._stops[math.ceil(self._at)]
        part = 0 if ahead.jumped else self._at % 1
        return row + (ahead.tile[0] - row) * part, column + (ahead.tile[1] - column) * part


# Trails and routes. They differ in shape as well as colour: thin, doubled, or wide with arrows.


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
    if walker.rules.maze.specials:  # In a puzzle, walking a tile twice is no mistake.
        strokes = [strokes[0], (2, *strokes[0][1:])]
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
            shapes.chevron(width, theme.on_route, move),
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
