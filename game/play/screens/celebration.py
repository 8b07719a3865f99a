"""How much is made of a finished run: its sound, its confetti and, for a milestone, a banner."""

import math
from random import Random
from typing import NamedTuple

from pygame import Rect

from game.core.run import Run
from game.ui.art import shapes
from game.ui.board.board import Board
from game.ui.canvas import Canvas
from game.ui.layout import HEADING
from game.ui.sound import Effect

CONFETTI_SECONDS = 2.6
DRAG, FALL = 2.2, 0.3  # per second, and stage heights per second


def draw_confetti(canvas: Canvas, age: float, pieces: int, seed: int) -> None:
    """Two bursts from the bottom corners. Each piece's flight follows from its age alone."""
    stage, theme, rng = canvas.stage, canvas.theme, Random(seed)
    colours = (theme.star, theme.route, theme.goal, theme.start)
    flown = 1 - math.exp(-DRAG * age)
    for piece in range(pieces):
        across, up, life = (
            rng.uniform(0.02, 0.6),
            rng.uniform(0.5, 1.35),
            rng.uniform(0.6, 1) * CONFETTI_SECONDS,
        )
        size = round(rng.choice((6, 9, 16)) * min(1, (life - age) * 3))
        if size > 1:
            x = across * flown + 0.008 * math.sin(age * 6 + piece)
            at = (
                stage.left + stage.width * (x if piece % 2 else 1 - x),
                stage.bottom - stage.height * (up * flown - FALL * age),
            )
            colour, pixels = colours[piece // 2 % len(colours)], canvas.px(size)
            canvas.stamp(shapes.star(pixels, colour, True) if size > 9 else shapes.disc(pixels, colour), at)


# The celebration.

FEWEST_PIECES, PIECES_A_MOVE, MOST_PIECES = 12, 3, 140
BURST_GAP, MILESTONE_BURSTS = 0.45, 3
STARS_SECONDS, BANNER_SECONDS, UNFOLD_SECONDS = 1.2, 2.8, 0.2


class Celebration(NamedTuple):
    sound: Effect
    pieces: int = 0  # in each burst of confetti
    bursts: int = 0
    milestone: str = ""

    @property
    def seconds(self) -> float:
        return CONFETTI_SECONDS + BURST_GAP * (self.bursts - 1) if self.bursts else STARS_SECONDS

    def draw(self, canvas: Canvas, board: Board, age: float) -> None:
        for burst in range(self.bursts):
            if 0 <= (burst_age := age - burst * BURST_GAP) < CONFETTI_SECONDS:
                draw_confetti(canvas, burst_age, self.pieces, seed=burst)
        if self.milestone and age < BANNER_SECONDS:
            unfolded = min(1, min(age, BANNER_SECONDS - age) / UNFOLD_SECONDS)
            draw_banner(canvas, board, self.milestone, unfolded, has_stars=True)


def celebration_of(run: Run, milestone: str) -> Celebration:
    pieces = min(MOST_PIECES, FEWEST_PIECES + PIECES_A_MOVE * run.par)
    if milestone:
        return Celebration("fanfare", MOST_PIECES, MILESTONE_BURSTS, milestone)
    if run.stars == 3:
        return Celebration("par", pieces, bursts=1)
    if run.hinted:
        return Celebration("finish")
    return Celebration("finish", pieces // 3, bursts=1)


def draw_banner(
    canvas: Canvas, board: Board, text: str, unfolded: float = 1, has_stars: bool = False
) -> None:
    """In the middle of the stage, or else higher or lower, so that it hides neither the mouse nor G."""
    theme, size, stage = canvas.theme, HEADING * 1.3, canvas.stage
    rect = Rect(0, 0, canvas.measure(text, size, bold=True) + (194 if has_stars else 56), 76)
    ends = [board.camera.pixel(place) for place in (board.walker.place, *board.maze.goals)]
    for height in (0.5, 0.25, 0.75):
        rect.center = stage.centerx, round(stage.top + stage.height * height)
        if not any(map(canvas.pixels(rect.inflate(80, 80)).collidepoint, ends)):
            break
    rect.inflate_ip(-round((rect.width - 24) * (1 - unfolded)), 0)
    canvas.panel(rect, theme.panel, theme.star, width=3, radius=20)
    if unfolded == 1:
        canvas.text(text, rect.center, size, anchor="center", bold=True)
        for x in (rect.left + 50, rect.right - 50) if has_stars else ():
            canvas.stamp(shapes.star(canvas.px(44), theme.star, True), (x, rect.centery))
