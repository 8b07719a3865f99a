"""Confetti, for making par and for milestones."""

import math
from random import Random

from game.ui.art import sprites
from game.ui.canvas import Canvas

SECONDS = 2.6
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
            rng.uniform(0.6, 1) * SECONDS,
        )
        size = round(rng.choice((6, 9, 16)) * min(1, (life - age) * 3))
        if size > 1:
            x = across * flown + 0.008 * math.sin(age * 6 + piece)
            at = (
                stage.left + stage.width * (x if piece % 2 else 1 - x),
                stage.bottom - stage.height * (up * flown - FALL * age),
            )
            colour, pixels = colours[piece // 2 % len(colours)], canvas.px(size)
            canvas.stamp(sprites.star(pixels, colour, True) if size > 9 else sprites.disc(pixels, colour), at)
