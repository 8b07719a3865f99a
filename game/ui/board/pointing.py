"""Where a click would walk to."""

import math
from itertools import islice

from game.core.corridors import corridor
from game.core.rules import MOVES, State, Step
from game.ui.art.sheet import Point
from game.ui.board.board import Board
from game.ui.canvas import Canvas

CLICK_REACH = 0.9  # tiles: walls are slimmer than their tiles, so what looks like floor reaches this far
LONGEST_WALK = 400  # moves for one click or one Shift; only a labyrinth with no forks has longer corridors


def way_to(canvas: Canvas, board: Board, state: State, at: Point) -> list[Step]:
    """The steps to the tile under the pointer, if no fork lies between."""
    if not canvas.stage.collidepoint(at):
        return []
    place = board.camera.place(canvas.pixel(at))
    options = [(math.dist(board.rules.tile_of(state), place), 0, list[Step]())]
    for move in MOVES:
        steps = list(islice(corridor(board.rules, state, move), LONGEST_WALK))
        options += [
            (math.dist(made.tile, place), count, steps)
            for count, made in enumerate(steps, 1)
            if board.terrain.shows(made.tile)
        ]
    distance, count, steps = min(options, key=lambda option: option[:2])
    return steps[:count] if distance <= CLICK_REACH else []
