"""A maze with an answer drawn on it. A learner's route may cut corners, cross walls or leave the grid."""

from collections.abc import Sequence
from itertools import pairwise

import pygame

from game.classroom.answers import Answer, Kind
from game.core.maze import Maze, Tile
from game.core.rules import Rules
from game.core.search.bfs import distances_from, trace_back
from game.core.tiles import WALL
from game.i18n.phrases import moves_text, printable
from game.i18n.translations import _
from game.ui.art import sprites
from game.ui.art.strokes import lines, stamp
from game.ui.board.camera import Camera
from game.ui.board.panes import PanedBoard
from game.ui.canvas import Canvas
from game.ui.theme import Colour


def still_board(maze: Maze) -> PanedBoard:
    board = PanedBoard(Rules(maze))
    board.shows_player, board.camera.overview = False, True
    return board


def right_answer(maze: Maze) -> Answer:
    distances, goal = distances_from(maze, maze.start), maze.goals[0]
    if goal not in distances:
        return Answer(Kind.NO_ROUTE)
    return Answer(Kind.MOVES, distances[goal], tiles=tuple(trace_back(distances, goal)))


def short_answer(answer: Answer) -> str:
    """A few words, to be set beside another answer."""
    if answer.kind is Kind.MOVES and answer.moves is not None:
        return moves_text(answer.moves)
    if answer.kind is Kind.NO_ROUTE:
        return _("No route")
    if answer.kind is Kind.BAD_ROUTE:
        return _("A broken route")
    if answer.kind is Kind.ERROR:
        return _("An error")
    if answer.kind is Kind.OVER_LIMIT:
        return _("Did not finish")
    return printable(answer.text) or _("No answer")


def draw_tiles_as_route(canvas: Canvas, camera: Camera, tiles: Sequence[Tile], colour: Colour) -> None:
    maze, width = camera.maze, max(2, round(camera.tile * 0.22))
    # A tile outside the grid is drawn on the edge that the route left by.
    points = [
        camera.pixel((min(max(row, -0.5), maze.height - 0.5), min(max(column, -0.5), maze.width - 0.5)))
        for row, column in tiles
    ]
    for here, there in dict.fromkeys(pairwise(points)):
        if here[0] == there[0] or here[1] == there[1]:
            lines(canvas.surface, [(here, there)], colour, width)
        else:
            pygame.draw.line(canvas.surface, colour, here, there, width)
    for tile, point in dict(zip(tiles, points, strict=True)).items():
        if maze[tile] == WALL:
            stamp(canvas.surface, sprites.disc(3 * width, canvas.theme.background), point)
            stamp(canvas.surface, sprites.cross(round(2.2 * width), colour), point)
