"""The maze as it was read, with the symbols that still need a role, and the picture that it came from."""

import re
from collections.abc import Collection, Iterator
from itertools import islice

import pygame
from pygame import Rect

from game.core.maze import Tile
from game.core.tiles import GOAL, START
from game.formats.grid import UNKNOWN
from game.ui.art import sprites, tiles
from game.ui.art.fonts import has_glyph, letter
from game.ui.art.strokes import stamp
from game.ui.board.board import MIN_MARK_SIZE, Board
from game.ui.board.camera import MIN_DRAWN_TILE
from game.ui.canvas import Canvas
from game.ui.scenes.preview.interpretation import Interpretation

MAX_MARKED = 4000  # More tiles than this would slow the drawing, and be too small to tell apart.
MAX_PICKED_OUT = 30  # A commoner symbol is plain to see, and frames would only hide the maze.
MIN_LETTER_SIZE = 9  # units
MAX_PICTURE_SIDE = 2000  # pixels; half of a large screen shows no more
BACKDROP = (150, 150, 150)  # Both black and white walls show on it, where the picture is transparent.
CRISP_FROM = 3  # A picture that is enlarged this many times keeps square pixels.


class MazeView:
    def __init__(self, interpretation: Interpretation, earlier: "MazeView | None" = None) -> None:
        self._interpretation, self.board = interpretation, Board(interpretation.rules)
        self.board.shows_player, self.board.camera.overview = False, True
        if earlier:  # The zoom and the position are kept.
            self.board.camera = earlier.board.camera
            self.board.camera.maze = self.board.maze

    def draw(self, canvas: Canvas, area: Rect, pointed_symbol: str) -> None:
        """The tiles of `pointed_symbol` are picked out, so that the player sees what a choice will change."""
        camera, theme = self.board.camera, canvas.theme
        with self.board.drawing(canvas, area):
            canvas.surface.set_clip(canvas.pixels(area))
            if not self._interpretation.run:
                self._draw_unsettled(canvas)
            frame = sprites.frame(max(MIN_DRAWN_TILE, round(camera.tile)), theme.accent)
            pointed = list(islice(self._visible(pointed_symbol), MAX_PICKED_OUT + 1))
            if len(pointed) <= MAX_PICKED_OUT:
                for tile, _symbol in pointed:
                    stamp(canvas.surface, frame, camera.pixel(tile))

    def _draw_unsettled(self, canvas: Canvas) -> None:
        """Draw the ends and the unknown symbols, which a grid that is not yet a maze has no place for."""
        camera, theme, choices = self.board.camera, canvas.theme, self._interpretation.choices
        roles, size = self._interpretation.legend.roles, round(camera.tile * 0.7)
        placed = {START: choices.start, GOAL: choices.goal}
        for tile, symbol in self._visible([symbol for symbol in roles if roles[symbol] == UNKNOWN]):
            if size < canvas.px(MIN_LETTER_SIZE):
                sprite = sprites.disc(max(2, size), theme.warning)
            else:
                sprite = letter(
                    symbol if has_glyph(symbol) and symbol.strip() else UNKNOWN, size, theme.warning
                )
            stamp(canvas.surface, sprite, camera.pixel(tile))
        for end, chosen in placed.items():
            if isinstance(chosen, tuple):
                marked = [chosen]
            else:
                symbols = [symbol for symbol in roles if roles[symbol] == end]
                marked = [tile for tile, _symbol in self._visible(symbols)]
            sprite = tiles.special(theme, max(round(camera.tile), canvas.px(MIN_MARK_SIZE)), end)
            for tile in marked:
                stamp(canvas.surface, sprite, camera.pixel(tile))

    def _visible(self, symbols: Collection[str]) -> Iterator[tuple[Tile, str]]:
        if not symbols or self.board.camera.tile < 1:
            return iter(())
        pattern, (rows, columns) = re.compile(f"[{re.escape(''.join(symbols))}]"), self.board.camera.visible()
        found = (
            ((row, match.start()), match[0])
            for row in rows
            for match in pattern.finditer(self._interpretation.legend.rows[row], columns.start, columns.stop)
        )
        return islice(found, MAX_MARKED)


class Original:
    def __init__(self, surface: pygame.Surface) -> None:
        self._surface = self._scaled = surface

    def draw(self, canvas: Canvas, area: Rect) -> None:
        box = self._surface.get_rect().fit(canvas.pixels(area))
        if self._scaled.get_size() != box.size:
            is_crisp = box.width >= CRISP_FROM * self._surface.get_width()
            scale = pygame.transform.scale if is_crisp else pygame.transform.smoothscale
            self._scaled = scale(self._surface, box.size)
        canvas.surface.fill(BACKDROP, box)
        canvas.surface.blit(self._scaled, box)


def load_original(picture: bytes) -> Original | None:
    """Return None if there is no picture. This may be slow, and is safe to call on a thread."""
    if not picture:
        return None
    from game.formats.image.reader import load_picture  # Only pictures need Pillow, which is slow to import.

    image = load_picture(picture).convert("RGBA")
    image.thumbnail((MAX_PICTURE_SIDE, MAX_PICTURE_SIDE))
    return Original(pygame.image.frombytes(image.tobytes(), image.size, "RGBA"))
