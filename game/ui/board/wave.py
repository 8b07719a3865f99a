"""Breadth-first search as a wave on the board, for the hint and for the race."""

import math

from game.core.maze import Tile
from game.core.rules import Rules, State
from game.look.themes import mix
from game.ui.art import shapes
from game.ui.board.camera import MIN_DRAWN_TILE, Camera
from game.ui.board.panes import SHADES, heat_shades
from game.ui.canvas import Canvas

MAX_TILES = 2000  # more than Expert's floor; finding many more would delay a frame
CREST = 3  # rings behind the front that still shine
WAKE_STRENGTH = 0.6  # the share of a distance's colour in the floor, once the crest has passed
LEVELS = 8  # of size and of strength, so that few pictures are needed


class Wave:
    """`rings[d]` has the tiles at distance d, up to the first ring with a goal. It is for plain mazes."""

    def __init__(self, rules: Rules, origin: State) -> None:
        self.rings: list[list[Tile]] = []
        successors, ring, seen = rules.successor_function(), [origin], {origin}
        while ring and len(seen) <= MAX_TILES:
            self.rings.append([rules.tile_of(state) for state in ring])
            if any(map(rules.is_goal, ring)):
                break
            ring = list({after for state in ring for after in successors(state)} - seen)
            seen.update(ring)

    @property
    def radius(self) -> int:
        return len(self.rings) - 1

    def draw(self, canvas: Canvas, camera: Camera, front: float, strength: float = 1) -> None:
        """The ring that the front is about to reach is drawn growing. At a `strength` of 0 it has faded."""
        if camera.tile < MIN_DRAWN_TILE:
            return
        theme, shades = canvas.theme, heat_shades(canvas.theme)
        for distance, ring in enumerate(self.rings[: math.ceil(front) + 1]):
            behind = front - distance
            grown, shine = _coarse(1 + behind), _coarse(1 - behind / CREST)
            wake = mix(theme.floor, shades[distance * SHADES // len(self.rings)], WAKE_STRENGTH)
            colour = mix(theme.floor, mix(wake, theme.crest, shine), _coarse(strength))
            if size := round(camera.tile * grown):
                square = shapes.square(size, colour)
                corners = ((x - size // 2, y - size // 2) for x, y in map(camera.pixel, ring))
                canvas.surface.blits([(square, corner) for corner in corners], False)


def _coarse(share: float) -> float:
    return round(min(1, max(0, share)) * LEVELS) / LEVELS
