"""The walls and floor, drawn once in chunks and kept while they are near the screen."""

from collections.abc import Iterable
from itertools import product

import numpy as np
import pygame
from pygame import Rect

from game.core.maze import ICE, WALL, Maze, Tile
from game.ui.art import sprites, walls
from game.ui.art.strokes import fill
from game.ui.board.camera import SMALLEST_DRAWN, Camera
from game.ui.theme import Theme, mix

CHUNK_PIXELS = 256
AROUND = list(product((-1, 0, 1), repeat=2))


class Terrain:
    def __init__(self, maze: Maze, fog: bool = False) -> None:
        self.maze = maze
        self._seen: set[Tile] | None = set() if fog else None
        self._look: tuple[Theme, int] | None = None
        self._span = 1  # tiles to a chunk's side
        self._chunks: dict[Tile, pygame.Surface] = {}
        self._pictures: dict[tuple[Theme, tuple[int, int]], pygame.Surface] = {}

    def shows(self, tile: Tile) -> bool:
        return self._seen is None or tile in self._seen

    def reveal(self, tiles: Iterable[Tile]) -> None:
        if self._seen is None:
            return
        for row, column in set(tiles) - self._seen:
            self._seen.add((row, column))
            self._pictures.clear()
            for down, right in AROUND:
                self._chunks.pop(((row + down) // self._span, (column + right) // self._span), None)

    def draw(self, surface: pygame.Surface, camera: Camera, theme: Theme) -> None:
        if camera.tile < SMALLEST_DRAWN:
            surface.blit(self.picture(theme, camera.bounds.size), camera.origin)
            return
        size = int(camera.tile)
        if self._look != (theme, size):
            self._look, self._span, self._chunks = (theme, size), max(1, CHUNK_PIXELS // size), {}
        span = self._span
        rows, columns = (range(part.start // span, (part.stop - 1) // span + 1) for part in camera.visible())
        for row, column in product(rows, columns):
            # Put back at the end, so that the front of the dictionary is what was needed longest ago.
            chunk = self._chunks.pop((row, column), None) or self._chunk(
                row * span, column * span, theme, size
            )
            self._chunks[row, column] = chunk
            surface.blit(
                chunk, (camera.origin[0] + column * span * size, camera.origin[1] + row * span * size)
            )
        while len(self._chunks) > 3 * len(rows) * len(columns):
            del self._chunks[next(iter(self._chunks))]

    def _chunk(self, top: int, left: int, theme: Theme, size: int) -> pygame.Surface:
        maze = self.maze
        rows = range(top, min(top + self._span, maze.height))
        columns = range(left, min(left + self._span, maze.width))
        chunk = pygame.Surface((len(columns) * size, len(rows) * size))
        chunk.fill(theme.background)
        # The floor ends under the middle of the outer wall.
        floor = Rect(-left * size, -top * size, maze.width * size, maze.height * size).inflate(-size, -size)
        fill(chunk, theme.floor, floor)
        dot = sprites.disc(max(2, size // 10), mix(theme.floor, theme.wall, 0.3))
        for row, column in product(rows, columns):
            square = Rect((column - left) * size, (row - top) * size, size, size)
            if not self.shows((row, column)):
                chunk.fill(theme.background, square)
                continue
            if maze.rows[row][column] == WALL:
                around = tuple(self._is_wall((row + down, column + right)) for down, right in AROUND)
                chunk.blit(walls.wall(theme, size, around), square)
            elif maze.rows[row][column] == ICE:
                around = tuple(maze[row + down, column + right] == ICE for down, right in AROUND)
                chunk.blit(walls.ice(theme, size, around), square)
            elif size >= 12:
                chunk.blit(dot, dot.get_rect(center=square.center))
            if self._seen is not None:
                unseen = tuple(not self.shows((row + down, column + right)) for down, right in AROUND)
                chunk.blit(walls.fog_edge(theme, size, unseen), square)
        return chunk

    def _is_wall(self, tile: Tile) -> bool:
        """Walls do not reach out to join what lies beyond the grid."""
        row, column = tile
        return (
            0 <= row < self.maze.height
            and 0 <= column < self.maze.width
            and self.maze.rows[row][column] == WALL
        )

    def picture(self, theme: Theme, size: tuple[int, int]) -> pygame.Surface:
        """The whole maze in flat colour, for when tiles would be too small to draw."""
        if (theme, size) not in self._pictures:
            maze = self.maze
            symbols = np.frombuffer("".join(maze.rows).encode("ascii"), np.uint8).reshape(
                maze.height, maze.width
            )
            kinds = (symbols == ord(WALL)).astype(np.uint8)
            if self._seen is not None:
                seen = np.zeros((maze.height + 1, maze.width + 1), dtype=bool)  # the spare edge takes -1 too
                seen[tuple(np.array(list(self._seen)).T)] = True
                kinds[~seen[:-1, :-1]] = 2
            colours = np.array(
                [theme.floor, mix(theme.floor, theme.wall, 0.6), theme.background], dtype=np.uint8
            )[kinds]
            exact = pygame.image.frombytes(colours.tobytes(), (maze.width, maze.height), "RGB")
            # Enlarged in whole pixels and then shrunk smoothly, every wall comes out equally thick.
            whole = max(1, -(-size[0] // maze.width))
            enlarged = pygame.transform.scale(exact, (maze.width * whole, maze.height * whole))
            if len(self._pictures) > 2:
                self._pictures.clear()
            self._pictures[theme, size] = pygame.transform.smoothscale(enlarged, size).convert()
        return self._pictures[theme, size]
