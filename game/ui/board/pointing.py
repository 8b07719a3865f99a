"""What the pointer means on the board."""

import math
from itertools import islice, product

from game.core.corridors import MAX_CORRIDOR, corridor
from game.core.maze import Tile
from game.core.rules import MOVES, State, Step
from game.core.tiles import WALL
from game.ui.art.sheet import Point
from game.ui.board.board import Board
from game.ui.canvas import Canvas

CLICK_REACH = 0.9  # tiles; walls are slimmer than their tiles, so what looks like floor reaches this far


def way_to(canvas: Canvas, board: Board, state: State, at: Point) -> list[Step]:
    """The steps to the tile under the pointer, if no fork lies between. Any tile of a slide will do."""
    if not canvas.stage.collidepoint(at):
        return []
    place = board.camera.place(canvas.pixel(at))
    options = [(math.dist(board.rules.tile_of(state), place), 0, list[Step]())]
    for move in MOVES:
        steps = list(islice(corridor(board.rules, state, move), MAX_CORRIDOR))
        options += [
            (math.dist(tile, place), count, steps)
            for count, made in enumerate(steps, 1)
            for tile in (*made.path[1:], made.tile)
            if board.terrain.shows(tile)
        ]
    distance, count, steps = min(options, key=lambda option: option[:2])
    return steps[:count] if distance <= CLICK_REACH else []


def floor_at(canvas: Canvas, board: Board, at: Point) -> Tile | None:
    """The nearest tile that is not a wall, if there is one within reach."""
    row, column = place = board.camera.place(canvas.pixel(at))
    around = product((math.floor(row), math.ceil(row)), (math.floor(column), math.ceil(column)))
    near = [tile for tile in around if board.maze[tile] != WALL and math.dist(tile, place) <= CLICK_REACH]
    return min(near, key=lambda tile: math.dist(tile, place), default=None)
