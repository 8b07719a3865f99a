"""The numbers that a pupil reads off a finished search."""

import numpy as np
import pygame
import pytest

from game.look.themes import WHITE
from game.ui.art.fonts import rendered
from game.ui.canvas import Canvas
from tests.ui.pixels import matching, play, tile_pixels

SAMPLES = 16  # along each side of a digit


@pytest.fixture
def watch(game):
    play(game, "S....G .##### ...###")
    game.press("b")
    game.scene.seek(game.scene.length)
    game.send()
    return game.scene


def outline_of(ink):
    """The same for a digit of any size, wherever it stands."""
    rows, columns = (np.linspace(at.min(), at.max(), SAMPLES).round().astype(int) for at in ink.nonzero())
    return ink[np.ix_(rows, columns)]


def digit_on(game, tile, colour):
    ink = matching(tile_pixels(game, tile, game.scene.boards[0], 0.6), colour, tolerance=60)
    if not ink.any():
        return None
    glyphs = [
        pygame.surfarray.array_alpha(rendered(str(digit), 40, True, WHITE)).T > 160 for digit in range(10)
    ]
    return np.argmax([(outline_of(glyph) == outline_of(ink)).sum() for glyph in glyphs])


def test_each_tile_that_was_reached_shows_its_distance(game, watch):
    theme = game.app.theme
    assert [digit_on(game, (0, column), theme.on_route) for column in (1, 2, 3, 4)] == [1, 2, 3, 4]
    assert [digit_on(game, tile, theme.text) for tile in [(1, 0), (2, 0), (2, 1), (2, 2)]] == [1, 2, 3, 4]


def test_the_counts_are_of_tiles_visited_and_the_most_waiting(game, watch, monkeypatch):
    texts = []
    monkeypatch.setattr(Canvas, "place_text", lambda canvas, text, *where: texts.append(text))
    game.send()
    assert [texts[texts.index(label) - 1] for label in ("Tiles visited", "Most waiting")] == ["10", "2"]
