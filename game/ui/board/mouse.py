"""How the mouse moves and feels. Where it is, is the `Walker`'s business."""

import math

import pygame

from game.core.rules import MOVES
from game.core.tiles import CRATE, ICE
from game.look.sprites import Feeling, Sprite
from game.ui.art import figures, shapes
from game.ui.art.shapes import stamp
from game.ui.art.sprites import picture
from game.ui.board.camera import Camera
from game.ui.board.routes import Walker
from game.ui.canvas import Canvas

BUMP_SECONDS, DAZE_SECONDS, LANDING_SECONDS, FEAST_SECONDS = 0.16, 0.5, 0.14, 0.9
HOP, FEAST_HOP, LEAN = 0.07, 0.16, 0.22  # tiles
SQUASH = 0.13  # the share of its height that it loses as it lands
CAT_IS_NEAR = 3  # steps
MAX_GLOWING_TILE = 20  # units


def needs_glow(canvas: Canvas, camera: Camera) -> bool:
    """Among small tiles, the mouse and the cheese are hard to find without one."""
    return camera.tile <= canvas.px(MAX_GLOWING_TILE)


class Mouse:
    def __init__(self, walker: Walker) -> None:
        self._walker = walker
        self._since_bump = self._since_landing = math.inf

    def bump(self, move: str) -> None:
        if not self._walker.moving:
            self._walker.facing, self._since_bump = move, 0.0

    def update(self, seconds: float) -> None:
        """Call it before the walker's."""
        if self._walker.moving:
            self._since_bump, self._since_landing = math.inf, 0.0
        self._since_bump += seconds
        self._since_landing += seconds

    @property
    def moving(self) -> bool:
        settles_in = FEAST_SECONDS if self._is_feasting else LANDING_SECONDS
        return self._since_bump < DAZE_SECONDS or self._since_landing < settles_in

    @property
    def _is_feasting(self) -> bool:
        return not self._walker.moving and self._walker.rules.is_goal(self._walker.state)

    @property
    def feeling(self) -> Feeling:
        walker = self._walker
        if self._is_feasting:
            return Feeling.HAPPY
        if self._since_bump < DAZE_SECONDS:
            return Feeling.DAZED
        if any(motion.symbol == CRATE for motion in walker.under_way[0]):
            return Feeling.STRAINING
        cat, (row, column) = walker.rules.cat_tile_of(walker.state), walker.last_tile
        if cat and abs(cat[0] - row) + abs(cat[1] - column) <= CAT_IS_NEAR:
            return Feeling.SCARED
        return Feeling.CALM

    def draw(self, canvas: Canvas, camera: Camera, size: int, held: float) -> None:
        """`held` is how far the cat has got hold of it. It then ducks, so that the cat shows behind it."""
        walker, surface, theme = self._walker, canvas.surface, canvas.theme
        row, column = walker.place
        if needs_glow(canvas, camera):
            stamp(surface, shapes.glow(2 * size, theme.scarf), camera.pixel((row, column)))
        if held == 1:
            figure = figures.mouse(theme, round(size * 0.66), "D", Feeling.SCARED)
            stamp(surface, figure, camera.pixel((row + 0.2, column)))
            return
        if self._is_feasting and theme.cheese:
            stamp(surface, picture(Sprite("crumbs"), theme, size), camera.pixel((row, column)))

        walks = walker.moving and walker.rules.maze[walker.last_tile] != ICE
        facing = "D" if self._is_feasting else walker.facing
        figure = figures.mouse(theme, size, facing, self.feeling, int(walker.progress) if walks else None)
        bump, landing = _arc(self._since_bump / BUMP_SECONDS), _arc(self._since_landing / LANDING_SECONDS)
        hop = HOP * _arc(walker.progress % 1) if walks else 0
        if self._is_feasting and self._since_landing < FEAST_SECONDS:
            hop = FEAST_HOP * _arc(3 * self._since_landing / FEAST_SECONDS % 1)
        down, right = MOVES[facing]
        squash = -SQUASH * bump if right else SQUASH * bump
        if not walker.moving:
            squash += SQUASH * landing
        place = row + down * LEAN * bump - hop + squash / 2, column + right * LEAN * bump
        stamp(surface, squashed(figure, squash), camera.pixel(place))


def _arc(share: float) -> float:
    """It rises from 0 and is back there when the share is 1."""
    return math.sin(math.pi * share) if share < 1 else 0


def squashed(figure: pygame.Surface, share: float) -> pygame.Surface:
    """Lower and wider, or with a negative share taller and thinner."""
    if not share:
        return figure
    width, height = figure.get_size()
    return pygame.transform.smoothscale(figure, (round(width * (1 + share)), round(height * (1 - share))))
