"""The walls and floor, drawn once in chunks and kept while they are near the screen."""

from collections.abc import Iterable
from itertools import filterfalse, product

import numpy as np
import pygame

from game.core.maze import Maze, Tile
from game.core.tiles import FLOOR, ICE, SPECIAL, WALL
from game.look.themes import Theme, mix
from game.ui.art.ground import GROUNDS, ISLAND, RIM, VOID, fog_edge, grounds_for
from game.ui.board.camera import MIN_DRAWN_TILE, Camera

CHUNK_PIXELS = 256
SAMPLES_A_PIXEL = 2  # along each side
NEIGHBOUR_OFFSETS = list(product((-1, 0, 1), repeat=2))
SPECIALS_TO_FLOOR = str.maketrans({symbol: FLOOR for symbol in SPECIAL if symbol not in GROUNDS})
SPECIALS_TO_ISLANDS = str.maketrans({symbol: ISLAND for symbol in FLOOR + SPECIAL if symbol not in GROUNDS})
RINK_SHARE = 0.75  # of its open tiles; a maze with this much ice is a rink
WALLED_SHARE = 0.8  # a maze with less wall than this round its edge gets a rim


class Terrain:
    def __init__(self, maze: Maze, fog: bool = False) -> None:
        self.maze = maze
        self.flat = False  # Plain colours are faster for a large maze that changes in every frame.
        self._outside, self._grounds = _outside(maze), _grounds_of(maze)
        # The extra row and column stand for tiles outside the grid. Index -1 reaches them too.
        self._seen = np.zeros((maze.height + 1, maze.width + 1), bool) if fog else None
        self._drawn_as: tuple[Theme, int] | None = None  # the theme and the tile size of the chunks
        self._chunk_tiles = 1  # This is the side of a chunk, in tiles.
        self._chunks: dict[Tile, pygame.Surface] = {}
        self._pictures: dict[tuple[Theme, tuple[int, int]], pygame.Surface] = {}

    def shows(self, tile: Tile) -> bool:
        return self._seen is None or bool(self._seen[tile])

    def reveal(self, tiles: Iterable[Tile]) -> None:
        if self._seen is None:
            return
        for row, column in filterfalse(self.shows, tiles):
            self._seen[row, column] = True
            self._pictures.clear()
            for down, right in NEIGHBOUR_OFFSETS:
                self._chunks.pop(
                    ((row + down) // self._chunk_tiles, (column + right) // self._chunk_tiles), None
                )

    def change_to(self, maze: Maze) -> None:
        """Show another maze, and draw again only the chunks that differ."""
        old, outside = self.maze, _outside(maze)
        alike = (old.width, old.height, self._outside) == (maze.width, maze.height, outside)
        alike &= self._grounds is _grounds_of(maze)
        self._chunks = {
            place: chunk
            for place, chunk in self._chunks.items()
            if alike and self._patch(old, place) == self._patch(maze, place)
        }
        self.maze, self._outside, self._grounds = maze, outside, _grounds_of(maze)
        self._pictures.clear()

    def draw(self, surface: pygame.Surface, camera: Camera, theme: Theme) -> None:
        if camera.tile < MIN_DRAWN_TILE or (self.flat and camera.shows_all):
            surface.blit(self.picture(theme, camera.bounds.size), camera.origin)
            return
        size = int(camera.tile)
        if self._drawn_as != (theme, size):
            self._drawn_as, self._chunk_tiles = (theme, size), max(1, CHUNK_PIXELS // size)
            self._chunks = {}
        chunk_tiles, (left, top) = self._chunk_tiles, camera.origin
        rows, columns = (
            range(part.start // chunk_tiles, (part.stop - 1) // chunk_tiles + 1) for part in camera.visible()
        )
        for place in product(rows, columns):
            # Reinserting the chunk keeps the least recently used ones first, where they are evicted.
            self._chunks[place] = chunk = self._chunks.pop(place, None) or self._chunk(place, theme, size)
            surface.blit(chunk, (left + place[1] * chunk_tiles * size, top + place[0] * chunk_tiles * size))
        while len(self._chunks) > 3 * len(rows) * len(columns):
            del self._chunks[next(iter(self._chunks))]

    def _patch(self, maze: Maze, place: Tile) -> list[str]:
        """Return the symbols of a chunk, with a border of one tile around it."""
        top, left, outside = place[0] * self._chunk_tiles, place[1] * self._chunk_tiles, self._outside
        bottom, right = top + self._chunk_tiles, left + self._chunk_tiles
        before = outside if left == 0 else ""
        after = outside if right >= maze.width else ""
        rows = [
            before + row[max(0, left - 1) : right + 1].translate(self._grounds) + after
            for row in maze.rows[max(0, top - 1) : bottom + 1]
        ]
        edge = outside * len(rows[0])
        if top == 0:
            rows.insert(0, edge)
        if bottom >= maze.height:
            rows.append(edge)
        return rows

    def _chunk(self, place: Tile, theme: Theme, size: int) -> pygame.Surface:
        patch, grounds = self._patch(self.maze, place), grounds_for(theme, size)
        rows, columns = range(len(patch) - 2), range(len(patch[0]) - 2)
        chunk = pygame.Surface((len(columns) * size, len(rows) * size))
        for row in rows:
            above, level, below = patch[row : row + 3]
            first = sum(place) * self._chunk_tiles + row
            pieces = (
                grounds[(first + x) % 2][above[x : x + 3] + level[x : x + 3] + below[x : x + 3]]
                for x in columns
            )
            chunk.blits([(piece, (x * size, row * size)) for x, piece in enumerate(pieces)], False)
        if theme.place:  # The scenery shows round the outer wall.
            chunk.set_colorkey(theme.background, pygame.RLEACCEL)
        if self._seen is None:
            return chunk
        for row, column in product(rows, columns):
            y, x = place[0] * self._chunk_tiles + row, place[1] * self._chunk_tiles + column
            unseen = tuple(not self.shows((y + down, x + right)) for down, right in NEIGHBOUR_OFFSETS)
            if not self.shows((y, x)):
                chunk.fill(theme.background, (column * size, row * size, size, size))
            elif any(unseen):
                chunk.blit(fog_edge(theme, size, unseen), (column * size, row * size))
        return chunk

    def picture(self, theme: Theme, size: tuple[int, int]) -> pygame.Surface:
        """The whole maze in flat colour, for when tiles would be too small to draw."""
        if (theme, size) not in self._pictures:
            # A giant maze is sampled. An even stride would hit only wall corners, so the stride is odd.
            stride = self.maze.width // (SAMPLES_A_PIXEL * max(1, size[0])) | 1
            rows = [row[::stride] for row in self.maze.rows[::stride]]
            width, height = len(rows[0]), len(rows)
            kinds = (np.frombuffer("".join(rows).encode(), np.uint8) == ord(WALL)).astype(np.uint8)
            if self._seen is not None:
                kinds[~self._seen[:-1:stride, :-1:stride].ravel()] = 2
            indexed = pygame.image.frombytes(kinds.tobytes(), (width, height), "P")
            indexed.set_palette([theme.floor, mix(theme.floor, theme.wall, 0.6), theme.background])
            # Enlarging by a whole factor and then shrinking smoothly keeps all walls equally thick.
            whole = max(1, -(-size[0] // width))
            enlarged = pygame.transform.scale(indexed.convert(32), (width * whole, height * whole))
            if len(self._pictures) > 2:
                self._pictures.clear()
            self._pictures[theme, size] = pygame.transform.smoothscale(enlarged, size).convert()
        return self._pictures[theme, size]


def _grounds_of(maze: Maze) -> dict[int, str]:
    """The table that turns its symbols into what the terrain draws."""
    is_rink = ICE in maze.specials and "".join(maze.rows).count(ICE) >= RINK_SHARE * maze.open_tiles
    return SPECIALS_TO_ISLANDS if is_rink else SPECIALS_TO_FLOOR


def _outside(maze: Maze) -> str:
    edge = maze.rows[0] + maze.rows[-1] + "".join(row[0] + row[-1] for row in maze.rows)
    return VOID if edge.count(WALL) >= WALLED_SHARE * len(edge) else RIM
