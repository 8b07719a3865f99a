"""The editor's brushes."""

from collections.abc import Callable
from functools import partial
from itertools import chain

from pygame import Rect

from game.core.tiles import BASIC_TYPES, KINDS, TileKind, TileType
from game.ui.art import tiles
from game.ui.canvas import Canvas
from game.ui.widgets import Card, Widget, arranged, centred


def _brushes_of(kind: TileKind) -> list[TileType]:
    """Return a kind's brushes. Portals share one brush, and each key is listed next to its door."""
    if kind.types[0].teleports:
        return [kind.types[0]]
    return sorted(kind.types, key=lambda tile: tile.gives | tile.needs)


# Each brush's symbol and name. The kinds with the fewest brushes come first.
BRUSHES = {tile.symbol: tile.name for tile in chain(BASIC_TYPES, *sorted(map(_brushes_of, KINDS), key=len))}
SIDE, GAP = 42, 4


def next_brush(brush: str, by: int) -> str:
    return list(BRUSHES)[(list(BRUSHES).index(brush) + by) % len(BRUSHES)]


def palette(area: Rect, chosen: str, choose: Callable[[str], object]) -> list[Widget]:
    cards = [
        Card(
            f"brush {brush}", partial(choose, brush), partial(_face, brush, brush == chosen), focusable=False
        )
        for brush in BRUSHES
    ]
    # In a narrow window the cards narrow too.
    return arranged(
        cards, centred(area.inflate(-2 * GAP, 0), len(cards) * (SIDE + GAP) - GAP, SIDE), len(cards), GAP
    )


def _face(brush: str, is_chosen: bool, canvas: Canvas, rect: Rect) -> None:
    theme, size = canvas.theme, canvas.px(min(26, rect.width - 10))
    canvas.panel(rect, theme.floor, theme.accent if is_chosen else theme.line, width=3 if is_chosen else 1)
    canvas.stamp(tiles.icon(theme, size, brush), rect.center)
