"""The editor's brushes."""

from collections.abc import Callable
from functools import partial

from pygame import Rect

from game.core.maze import DOORS, FLOOR, GOAL, ICE, KEYS, ONE_WAYS, PORTALS, START, WALL
from game.core.messages import N_
from game.ui.art import sprites, tiles, walls
from game.ui.canvas import Canvas
from game.ui.widgets import Card, Widget, arranged, centred

BRUSHES = {  # and what each is called
    WALL: N_("Wall"),
    FLOOR: N_("Floor"),
    START: N_("Start tile"),
    GOAL: N_("Goal tile"),
    ICE: N_("Ice"),
    PORTALS[0]: N_("Portal, in pairs"),
    **dict.fromkeys(ONE_WAYS, N_("One-way")),
    **{
        symbol: name
        for pair in zip(KEYS, DOORS, strict=True)
        for symbol, name in zip(pair, (N_("Key"), N_("Door")), strict=True)
    },
}
SIDE, GAP = 42, 4
ALONE = (False,) * 4 + (True,) + (False,) * 4


def next_brush(brush: str, by: int) -> str:
    return list(BRUSHES)[(list(BRUSHES).index(brush) + by) % len(BRUSHES)]


def palette(area: Rect, chosen: str, choose: Callable[[str], object]) -> list[Widget]:
    cards = [
        Card(
            f"brush {brush}", partial(choose, brush), partial(_face, brush, brush == chosen), focusable=False
        )
        for brush in BRUSHES
    ]
    return arranged(cards, centred(area, len(cards) * (SIDE + GAP) - GAP, SIDE), len(cards), GAP)


def _face(brush: str, is_chosen: bool, canvas: Canvas, rect: Rect) -> None:
    theme, size = canvas.theme, canvas.px(26)
    canvas.panel(rect, theme.floor, theme.accent if is_chosen else theme.line, width=3 if is_chosen else 1)
    if brush == WALL:
        sprite = walls.wall(theme, canvas.px(36), ALONE)
    elif brush == ICE:
        sprite = walls.ice(theme, size, ALONE)
    elif brush == FLOOR:
        sprite = sprites.disc(canvas.px(5), theme.muted)
    else:
        sprite = tiles.special(theme, size, brush)
    canvas.stamp(sprite, rect.center)
