from itertools import combinations, product

import pytest

from game.learn.screens.search_drawing import looks
from game.look.themes import THEMES
from game.ui.art.fonts import rendered
from game.ui.board.panes import heat_shades
from game.ui.canvas import Canvas
from tests.support import sampled
from tests.ui.screens import SCREENS

SMALLEST_TEXT = 11  # units


def contrast(one, other):
    """As WCAG 2 defines it."""

    def luminance(colour):
        linear = [
            c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in (v / 255 for v in colour)
        ]
        return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]

    darker, lighter = sorted((luminance(one), luminance(other)))
    return (lighter + 0.05) / (darker + 0.05)


@pytest.mark.parametrize("theme", THEMES.values(), ids=THEMES)
def test_contrast(theme):
    for ink in ("text", "muted", "accent", "warning"):
        for paper in ("background", "panel", "raised"):
            assert contrast(getattr(theme, ink), getattr(theme, paper)) >= 4.5, (ink, paper)
    for paper in ("start", "goal"):
        assert contrast(theme.on_mark, getattr(theme, paper)) >= 4.5, paper
    for fill, _, ink in [
        *looks(theme).values(),
        *((shade, None, theme.text) for shade in heat_shades(theme)),
    ]:
        assert contrast(ink, fill) >= 4.5, fill
    for figure in ("wall", "trail", "doubled", "route", "start", "goal"):
        assert contrast(getattr(theme, figure), theme.floor) >= 3, figure


@pytest.mark.parametrize(
    "windows",
    [
        pytest.param([((800, 600), 100), ((1280, 720), 150)], id="tightest"),
        pytest.param(
            list(product([(1024, 768), (1280, 720), (900, 1400), (2560, 1080), (3840, 2160)], (100, 150))),
            id="others",
            marks=pytest.mark.sweep,
        ),
    ],
)
@pytest.mark.parametrize(("name", "language"), sampled(product(SCREENS, ["en", "ja"]), every=5))
def test_nothing_is_cut_off_overlapping_or_squeezed(launch, monkeypatch, name, language, windows):
    game = launch(language)
    SCREENS[name](game)
    placed = []

    def record(canvas, text, size, line, rect):
        placed.append((text, size, line.get_bounding_rect().move(rect.topleft)))

    monkeypatch.setattr(Canvas, "place_text", record)
    monkeypatch.setattr(Canvas, "veil", lambda canvas: placed.clear())
    for size, text_size in windows:
        game.app.change(text_size=text_size)
        placed.clear()
        game.resize(size)
        canvas = game.app.canvas
        window = canvas.surface.get_rect()
        boxes = [canvas.pixels(widget.rect) for widget in game.widgets().values()]
        assert placed
        assert all(window.contains(box) for box in boxes), size
        assert not any(one.colliderect(other) for one, other in combinations(boxes, 2)), size
        for text, pixels, rect in placed:
            assert window.contains(rect), (size, text)
            assert pixels >= int(SMALLEST_TEXT * canvas.scale), (size, text)
            assert all(box.contains(rect) for box in boxes if box.colliderect(rect)), (size, text)
        for (text, _, rect), (other_text, _, other) in combinations(placed, 2):
            assert not rect.colliderect(other), (size, text, other_text)
    for size in [(60, 45), (900, 2), (1, 1)]:  # A tiling window manager may ignore the minimum size.
        game.resize(size)


@pytest.mark.parametrize("char", "_-–—pqgy")
def test_thin_and_low_characters_are_drawn_whole_at_every_size(game, char):
    for size, bold in product(range(11, 60), (False, True)):
        line = rendered(char, size, bold, (255, 255, 255))
        ink = line.get_bounding_rect(60)
        assert ink.width > 0, (size, bold)
        assert ink.bottom < line.get_height() == rendered("A", size, bold, (0, 0, 0)).get_height(), (
            size,
            bold,
        )
