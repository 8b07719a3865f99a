"""Small views of a maze: the minimap, and the previews in menus."""

from collections.abc import Callable
from functools import lru_cache

import pygame
from pygame import Rect

from game.core.maze import Maze
from game.core.rules import Rules
from game.core.search.guide import Guide
from game.core.tiles import GOAL
from game.look.themes import Theme
from game.ui.art import figures, tiles
from game.ui.art.shapes import stamp
from game.ui.board.board import MIN_MARK_SIZE, Board
from game.ui.board.routes import Links, draw_route
from game.ui.canvas import Canvas
from game.ui.layout import GAP

MINIMAP_SIDE = 140
# Small previews share this tile size in pixels, so that they can share cached wall pictures.
# Avoid a multiple of 4: SDL then copies in a way that is ten times slower for such small pictures.
SHARED_TILE = 21
MAX_MINIMAP_GOALS = 100

Overlay = Callable[[Canvas, Board], None]


def minimap_rect(canvas: Canvas, board: Board) -> Rect:
    """Place the minimap at the top right, or at the bottom left if it would hide the player."""
    maze, view = board.maze, board.camera.view
    longest = max(maze.width, maze.height)
    rect = Rect(0, 0, *(max(2, MINIMAP_SIDE * side // longest) for side in (maze.width, maze.height)))
    rect.topright = round(view.right / canvas.scale) - GAP, round(view.top / canvas.scale) + GAP
    if canvas.pixels(rect.inflate(160, 160)).collidepoint(board.camera.pixel(board.walker.place)):
        rect.bottomleft = round(view.left / canvas.scale) + GAP, round(view.bottom / canvas.scale) - GAP
    return rect


def draw_minimap(canvas: Canvas, board: Board) -> None:
    maze, camera, theme = board.maze, board.camera, canvas.theme
    rect = minimap_rect(canvas, board)
    canvas.panel(rect.inflate(12, 12), theme.background, theme.muted, radius=6)
    box = canvas.pixels(rect)
    canvas.surface.blit(board.terrain.picture(theme, (max(1, box.width), max(1, box.height))), box)

    def pixel(row: float, column: float) -> tuple[int, int]:
        x, y = (column + 0.5) / maze.width, (row + 0.5) / maze.height
        return box.left + round(x * box.width), box.top + round(y * box.height)

    (left, top), (right, bottom) = (
        pixel(*camera.place(at)) for at in (camera.view.topleft, camera.view.bottomright)
    )
    pygame.draw.rect(
        canvas.surface, theme.accent, Rect(left, top, right - left, bottom - top).clip(box), canvas.px(1.6)
    )
    for goal in filter(board.terrain.shows, maze.goals[:MAX_MINIMAP_GOALS]):
        stamp(canvas.surface, tiles.special(theme, canvas.px(13), GOAL), pixel(*goal))
    for animation in board.animations:
        for symbol, (row, column) in animation.places():
            if board.terrain.shows((round(row), round(column))):
                stamp(canvas.surface, tiles.special(theme, canvas.px(12), symbol), pixel(row, column))
    stamp(canvas.surface, figures.mouse(theme, canvas.px(10), "D"), pixel(*board.walker.place))


def draw_preview(
    canvas: Canvas,
    rect: Rect,
    maze: Maze,
    solved: bool = False,
    overlay: Overlay | None = None,
) -> None:
    """Draw a small picture of a maze. It is cached, so `overlay` must always draw the same."""
    theme = canvas.theme
    canvas.panel(rect, theme.background, radius=6)
    box = canvas.pixels(rect.inflate(-8, -8))
    canvas.surface.blit(_preview(maze, theme, (max(1, box.width), max(1, box.height)), solved, overlay), box)


@lru_cache(maxsize=32)
def _preview(
    maze: Maze, theme: Theme, size: tuple[int, int], solved: bool, overlay: Overlay | None
) -> pygame.Surface:
    # The maze is drawn large and then shrunk, so that it fills its frame at any size.
    fit = min(size[0] / maze.width, size[1] / maze.height)
    least = SHARED_TILE if max(maze.width, maze.height) * SHARED_TILE < 800 else 6
    tile = max(least, int(fit) + 1) if fit >= 2 else fit
    large = pygame.Surface((max(1, round(maze.width * tile)), max(1, round(maze.height * tile))))
    canvas, board = Canvas(large, theme, scale=tile / MIN_MARK_SIZE), Board(Rules(maze))
    board.camera.overview, board.walker.facing = True, "R"
    with board.drawing(canvas, None):
        if overlay:
            overlay(canvas, board)
        if solved:
            draw_route(large, board.camera, theme, Links(maze, Guide(maze).route_from(board.rules.start)))

    preview = pygame.Surface(size)
    preview.fill(theme.background)
    shrunk = pygame.transform.smoothscale(
        large, (max(1, int(maze.width * fit)), max(1, int(maze.height * fit)))
    )
    stamp(preview, shrunk, preview.get_rect().center)
    return preview
