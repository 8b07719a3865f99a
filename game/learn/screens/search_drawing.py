"""A snapshot of a search on the board: distances as heat and as numbers, the frontier, and the route."""

from collections.abc import Sequence
from copy import copy
from functools import lru_cache
from itertools import pairwise

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import Rect

from game.core.maze import Tile
from game.core.rules import Step
from game.core.search.grid_search import UNREACHED
from game.learn.trace import Beat, Trace
from game.look.themes import Colour, Theme
from game.ui.art import shapes
from game.ui.art.fonts import rendered
from game.ui.art.shapes import lines, stamp
from game.ui.board.camera import MIN_DRAWN_TILE, Camera
from game.ui.board.panes import SHADES, fitting_number_size, heat_shades
from game.ui.board.routes import Links, draw_route
from game.ui.canvas import Canvas

SMALLEST_SQUARE = 9  # units


def looks(theme: Theme) -> dict[str, tuple[Colour, Colour | None, Colour]]:
    """The fill, edge and ink of each kind of tile."""
    return {
        "current": (theme.accent, theme.text, theme.on_accent),
        "waiting": (theme.floor, theme.text, theme.text),
        "finished": (theme.heat[1], None, theme.text),
        "route": (theme.route, None, theme.on_route),
    }


@lru_cache(maxsize=8)
def switched_pip(theme: Theme, size: int) -> pygame.Surface:
    """The mark of a state whose gates are swapped."""
    pip = shapes.disc(size, theme.gate).copy()
    pip.blit(shapes.ring(size, theme.floor, 0.14), (0, 0))
    return pip


class Snapshot:
    """The state of a search after one beat, which is one step of its trace."""

    def __init__(self, trace: Trace, beat: int) -> None:
        self.trace, self.beat = trace, min(beat, len(trace) - 1)
        self.layer: int | None = None  # the only one that the tables hold, if any
        self.kind, self.subject = trace[self.beat]
        self.current = trace.current(self.beat)
        self.frontier = trace.frontier(self.beat)
        self.entries, self.distances = trace.table(self.beat)
        self.route = trace.traced_back(self.beat)
        self.furthest = max(8, max(trace.distances))

    def in_layer(self, layer: int) -> "Snapshot":
        part = copy(self)
        part.layer = layer
        part.entries, part.distances = self.trace.table(self.beat, layer)
        return part

    def shows(self, entry: int) -> bool:
        return self.layer in (None, self.trace.layer_of(entry))

    def tile_of(self, entry: int) -> Tile:
        return self.trace.tile_of(entry)

    @property
    def place(self) -> Tile:
        return self.tile_of(self.subject)

    @property
    def is_over(self) -> bool:
        return self.kind in (Beat.NO_ROUTE, Beat.GIVE_UP) or (self.kind is Beat.BACK and self.subject == 0)


def number_size(camera: Camera, snapshot: Snapshot) -> int:
    """Return the font size for distances in pixels, or 0 if they would not fit their tiles."""
    return fitting_number_size(camera, snapshot.furthest)


def draw_search(
    canvas: Canvas, camera: Camera, snapshot: Snapshot, route: Sequence[Step] = (), asked: Tile | None = None
) -> None:
    """Draw the search's progress. The distance of the `asked` tile is hidden, for a lesson's question."""
    theme, surface = canvas.theme, canvas.surface
    trace, waiting = snapshot.trace, snapshot.trace.placed(snapshot.frontier, snapshot.layer)
    current = snapshot.current if snapshot.current is not None and snapshot.shows(snapshot.current) else None
    passed = _entries_along(snapshot, route)
    # A step from one layer to another is drawn in the layer that it leaves.
    steps = [made for made, entry in zip(route, passed, strict=False) if snapshot.shows(entry)]
    if camera.tile < max(MIN_DRAWN_TILE, SMALLEST_SQUARE * canvas.scale):
        _draw_small(canvas, camera, snapshot, waiting)
        draw_route(surface, camera, theme, Links(camera.maze, steps))
        if current is not None:
            dot = shapes.square(canvas.px(11), *looks(theme)["current"][:2])
            stamp(surface, dot, camera.pixel(snapshot.tile_of(current)))
        return

    # Where the route crosses a tile twice, the earlier distance shows.
    special = {snapshot.tile_of(entry): ("route", entry) for entry in passed[::-1] if snapshot.shows(entry)}
    if current is not None:
        special[snapshot.tile_of(current)] = "route" if snapshot.is_over else "current", current
    links = [
        (camera.pixel(here), camera.pixel(there)) for made in steps for here, there in pairwise(made.path)
    ]
    lines(surface, links, theme.route, round(camera.tile * 0.4))
    rows, columns = camera.visible()
    corner, entries = (
        (rows.start, columns.start),
        snapshot.entries[rows.start : rows.stop, columns.start : columns.stop],
    )
    size, digits, shades, look = (
        int(camera.tile),
        number_size(camera, snapshot),
        heat_shades(theme),
        looks(theme),
    )
    for row, column in (np.argwhere(entries != UNREACHED) + corner).tolist():
        kind, entry = special.get((row, column), ("waiting", int(waiting[row, column])))
        if entry == UNREACHED:
            kind, entry = "finished", int(snapshot.entries[row, column])
        distance, at = trace.distances[entry], camera.pixel((row, column))
        fill, edge, ink = look[kind]
        fill = shades[distance * (SHADES - 1) // snapshot.furthest] if kind == "finished" else fill
        stamp(surface, shapes.square(size, fill, edge), at)
        if digits:
            stamp(surface, rendered("?" if (row, column) == asked else str(distance), digits, True, ink), at)


def _entries_along(snapshot: Snapshot, route: Sequence[Step]) -> list[int]:
    """The entries of a route, which begins either at S or as far back as it has been traced."""
    if not route:
        return []
    rules = snapshot.trace.rules
    first = 0 if route[0] == rules.step(rules.start, route[0].move) else snapshot.subject
    return [first, *(snapshot.trace.latest[made.state] for made in route)]


def _draw_small(canvas: Canvas, camera: Camera, snapshot: Snapshot, waiting: NDArray[np.int32]) -> None:
    """Draw the search at one pixel per tile and scale it up, for tiles too small for squares."""
    shades = np.where(
        snapshot.distances < 0, SHADES + 1, snapshot.distances * (SHADES - 1) // snapshot.furthest
    )
    shades[waiting != UNREACHED] = SHADES
    rows, columns = camera.visible()
    part = shades[rows.start : rows.stop, columns.start : columns.stop].astype(np.uint8)
    picture = pygame.image.frombytes(part.tobytes(), (len(columns), len(rows)), "P")
    picture.set_palette([*heat_shades(canvas.theme), canvas.theme.text])
    picture.set_colorkey(SHADES + 1)
    box = Rect(
        *(round(tiles * camera.tile) for tiles in (columns.start, rows.start, len(columns), len(rows)))
    )
    canvas.surface.blit(pygame.transform.scale(picture, box.size), box.move(camera.origin))
