"""Cached pictures of wall, ice, mud and floor tiles, from which the terrain is assembled."""

from functools import lru_cache

import pygame
from pygame import Rect

from game.core.tiles import ICE, MUD, WALL
from game.ui.art import patterns, sprites, walls
from game.ui.art.strokes import fill, stamp
from game.ui.theme import Theme, mix

GROUNDS = ICE + MUD  # These special tiles are part of the terrain. The others are drawn on top of it.
# These stand for tiles outside the grid: nothing, or a thin rim if the maze has no outer wall.
VOID, RIM = " ", "|"
ISLAND = "*"  # floor on a rink, where a dark square would look like a pit
# This maps each side neighbour's index among the nine symbols to its (x, y) offset.
SIDES = {1: (0, -1), 3: (-1, 0), 5: (1, 0), 7: (0, 1)}


class Ground(dict[str, pygame.Surface]):
    """Maps a tile with its eight neighbours, as nine symbols in reading order, to its picture."""

    def __init__(self, theme: Theme, size: int) -> None:
        self.theme, self.size = theme, size

    def __missing__(self, symbols: str) -> pygame.Surface:
        theme, size, symbol = self.theme, self.size, symbols[4]
        piece = self[symbols] = patterns.floor(theme, size).copy()
        square, alike = piece.get_rect(), tuple(other == symbol for other in symbols)

        def margins(outside: str, width: int) -> list[Rect]:
            reach = size - width
            return [
                square.move(x * reach, y * reach) for at, (x, y) in SIDES.items() if symbols[at] == outside
            ]

        if symbol == WALL:
            for margin in margins(VOID, size // 2):
                fill(piece, theme.background, margin)  # the floor ends under the middle of the outer wall
            if ICE in symbols or ISLAND in symbols:
                piece.blit(walls.ice_under_wall(theme, size, alike, _icy(symbols)), square)
            piece.blit(walls.wall(theme, size, alike), square)
        elif symbol == ICE:
            piece.blit(
                walls.ice(theme, size, tuple(other in ICE + ISLAND + WALL for other in symbols)), square
            )
        elif symbol == MUD:
            piece.blit(walls.mud(theme, size, alike), square)
        elif symbol == ISLAND or _is_island(symbols):
            piece.fill(theme.ice)
            piece.blit(walls.island(theme, size), square)
        elif size >= 12:
            stamp(piece, sprites.disc(max(2, size // 10), mix(theme.floor, theme.wall, 0.3)), square.center)
        for margin in margins(RIM, max(1, size // 12)):
            fill(piece, theme.wall, margin)
        return piece


def _icy(symbols: str) -> tuple[bool, ...]:
    """The neighbours of a wall towards which ice is drawn. Where it prevails, it runs round the floor."""
    is_open = tuple(symbol not in (WALL, VOID, RIM) for symbol in symbols)
    if ISLAND in symbols or 3 * symbols.count(ICE) >= 2 * sum(is_open):
        return is_open
    return tuple(symbol == ICE for symbol in symbols)


def _is_island(symbols: str) -> bool:
    """Whether a floor tile lies alone in a patch of ice."""
    sides = [symbols[at] for at in SIDES]
    return symbols.count(ICE) >= 3 and set(sides) <= {ICE, WALL}


@lru_cache(maxsize=4)
def ground_for(theme: Theme, size: int) -> Ground:
    """Return a shared cache, so that previews and new mazes reuse tiles that are already drawn."""
    return Ground(theme, size)
