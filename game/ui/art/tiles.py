"""The picture of each tile, on the board and in menus."""

import pygame

from game.core.tiles import FLOOR, GOAL, KINDS, WALL
from game.look.sprites import Sprite, tile_sprite
from game.look.themes import Theme
from game.ui.art.ground import wall
from game.ui.art.shapes import disc
from game.ui.art.sprites import picture

ALONE = (False,) * 4 + (True,) + (False,) * 4
SAMPLES = {kind.id: kind.types[0].symbol for kind in KINDS}  # the tile that stands for each kind in menus
MIXED_SAMPLES = [SAMPLES["crates"], SAMPLES["keys"]]


def samples_of(puzzle_kind: str) -> list[str]:
    return [SAMPLES[puzzle_kind]] if puzzle_kind in SAMPLES else MIXED_SAMPLES


def special(
    theme: Theme, size: int, symbol: str, is_open: bool = False, swapped: float = 0
) -> pygame.Surface:
    """The picture of a special tile, or of S or G. `tile_sprite` explains the last two arguments."""
    if symbol == GOAL and not theme.cheese:
        return picture(Sprite("goal"), theme, size)
    return picture(tile_sprite(symbol, is_open, swapped), theme, size)


def icon(theme: Theme, size: int, symbol: str) -> pygame.Surface:
    """Any tile without its neighbours, for the editor's palette and the help."""
    if symbol == WALL:
        return wall(theme, size, ALONE)
    return disc(max(1, round(size * 0.2)), theme.muted) if symbol == FLOOR else special(theme, size, symbol)
