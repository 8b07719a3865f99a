"""One half of a replay: the open tiles that a search has looked at so far, numbered in that order."""

from collections.abc import Iterable
from itertools import accumulate

from pygame import Rect

from game.classroom.answers import Answer
from game.core.maze import Maze, Tile
from game.core.search.bfs import distances_from
from game.core.tiles import WALL
from game.i18n.phrases import moves_text
from game.i18n.translations import _
from game.ui.art import sprites
from game.ui.art.fonts import rendered
from game.ui.art.strokes import stamp
from game.ui.board.search_drawing import SHADES, fitting_number_size, heat_shades
from game.ui.canvas import Canvas
from game.ui.scenes.learn import panel
from game.ui.scenes.learn.checking.answer_board import (
    draw_tiles_as_route,
    right_answer,
    short_answer,
    still_board,
)
from game.ui.theme import LARGE, mix

TAIL = 8  # so many of the latest tiles glow, which shows whether the search stays in one place or jumps about


class LookView:
    def __init__(self, maze: Maze, reads: Iterable[Tile], answer: Answer) -> None:
        self.board, self.answer = still_board(maze), answer
        self.tiles = list(dict.fromkeys([maze.start, *(tile for tile in reads if maze[tile] != WALL)]))
        distances = distances_from(maze, maze.start)
        self.furthest = list(accumulate((distances.get(tile, 0) for tile in self.tiles), max))
        self._is_right = answer.is_right(maze)

    @classmethod
    def of_bfs(cls, maze: Maze) -> "LookView":
        order, goal = list(distances_from(maze, maze.start)), maze.goals[0]
        return cls(maze, order[: order.index(goal) + 1] if goal in order else order, right_answer(maze))

    @property
    def length(self) -> int:
        """There is a step for each tile after S, and one more for the answer."""
        return len(self.tiles)

    def draw(self, canvas: Canvas, rect: Rect, title: str, position: int, longest: int) -> None:
        """Both halves are given the same `longest`, so that a colour means the same moment in each."""
        board, theme, is_over = self.board, canvas.theme, position >= self.length
        shown = self.tiles[: position + 1]
        canvas.text(title, (rect.centerx, rect.top + 11), LARGE, anchor="center", bold=True)
        counts = Rect(rect.left, rect.bottom - panel.COUNTS_HEIGHT, rect.width, panel.COUNTS_HEIGHT)
        with board.drawing(canvas, Rect(rect.left, rect.top + 28, rect.width, counts.top - rect.top - 36)):
            self._draw_tiles(canvas, shown, longest, is_over)
            if is_over:
                colour = theme.route if self._is_right else theme.warning
                draw_tiles_as_route(canvas, board.camera, self.answer.tiles, colour)
        if position and not is_over and board.camera.view.collidepoint(at := board.camera.pixel(shown[-1])):
            stamp(canvas.surface, sprites.player(theme, board.figure_size(canvas), "D"), at)
        answer = canvas.shortened(short_answer(self.answer), counts.width / 2, LARGE, bold=True)
        panel.draw_numbers(
            canvas,
            counts,
            [
                (_("Tiles looked at"), str(len(shown))),
                (_("Furthest from S"), moves_text(self.furthest[len(shown) - 1])),
                (_("Answer"), answer if is_over else "–"),
            ],
        )

    def _draw_tiles(self, canvas: Canvas, tiles: list[Tile], longest: int, is_over: bool) -> None:
        camera, theme = self.board.camera, canvas.theme
        shades, side = heat_shades(theme), max(2, int(camera.tile))
        digits = fitting_number_size(camera, longest)
        for number, tile in enumerate(tiles):
            fill, ink, age = shades[number * (SHADES - 1) // longest], theme.text, len(tiles) - 1 - number
            if is_over and self.answer.tiles:  # the tiles give way to the route
                fill, digits = mix(fill, theme.floor, 0.45), 0
            elif not is_over and age < TAIL:
                fill, ink = mix(theme.accent, fill, 0.45 * age / TAIL), theme.on_accent
            stamp(canvas.surface, sprites.square(side, fill), camera.pixel(tile))
            if digits and tile not in (camera.maze.start, *camera.maze.goals):
                stamp(canvas.surface, rendered(str(number), digits, True, ink), camera.pixel(tile))
