"""One printed page. It is pure black and white at a printer's resolution, so that nothing is dithered."""

import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from functools import cache, lru_cache
from io import BytesIO
from itertools import product
from math import inf
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from game.core.maze import Maze, Tile, find
from game.core.tiles import FLOOR, GOAL, ICE, START, WALL
from game.formats.export.drawing import Stroke, route_strokes, wall_strokes
from game.formats.gaps import with_gaps
from game.look.sprites import as_png, coloured, markup, tile_sprite

# Lengths are in millimetres.
DPI = 600
MM_PER_DOT = 25.4 / DPI
MAX_MARK, MAX_TILE = 9, 14
SHADE_PITCH, SHADE_DOT = 12, 6  # dots; coarse enough to survive a photocopier
INKED = ("ink", "text", "on-tint")  # of the sprite sheet's colours; all others are white

Box = tuple[float, float, float, float]  # left, top, width, height


@cache
def _shade_pattern() -> Image.Image:
    """A mask that is larger than any tile."""
    side = round(2 * MAX_TILE / MM_PER_DOT)
    pattern = Image.new("1", (side, side))
    for x, y in product(range(0, side, SHADE_PITCH), repeat=2):
        pattern.paste(1, (x, y, x + SHADE_DOT, y + SHADE_DOT))
    return pattern


@lru_cache(maxsize=64)
def _printed(symbol: str, dots: int) -> tuple[Image.Image, Image.Image]:
    """A tile in black and white, and the mask of what it hides. Each is told by its shape or its letter."""
    palette = defaultdict(lambda: "#fff", dict.fromkeys(INKED, "#000"))
    shapes = coloured(markup(tile_sprite(symbol), group="paper"), palette)
    if symbol != ICE:  # It hides the route beneath it.
        shapes = f'<circle r=".5" fill="#fff"/>{shapes}'
    side = round(dots * 1.1)
    drawn = Image.open(BytesIO(as_png(shapes, (side, side), (-0.55, -0.55, 1.1, 1.1))))
    ink, covered = (
        band.convert("1", dither=Image.Dither.NONE) for band in (drawn.convert("L"), drawn.getchannel("A"))
    )
    return ink, covered


class Page:
    def __init__(self, paper: tuple[float, float], font: Path) -> None:
        self.image = Image.new("1", (round(paper[0] / MM_PER_DOT), round(paper[1] / MM_PER_DOT)), "white")
        self._draw, self._font = ImageDraw.Draw(self.image), font

    def text(
        self, text: str, x: float, y: float, size: float, anchor: str = "ls", width: float = inf
    ) -> None:
        """Text that would be wider than `width` is printed smaller."""
        font = ImageFont.truetype(self._font, size / MM_PER_DOT)
        if (
            not text.isascii()
        ):  # Our font draws nothing for a character that it lacks, or for a separate mark.
            text = "".join(
                char if char.isspace() or font.getmask(char).getbbox() else "□"
                for char in unicodedata.normalize("NFC", text)
            )
        if (length := font.getlength(text) * MM_PER_DOT) > width:
            font = font.font_variant(size=font.size * width / length)
        self._draw.text((x / MM_PER_DOT, y / MM_PER_DOT), text, "black", font, anchor)

    def centred(self, text: str, x: float, y: float, size: float, width: float = inf) -> None:
        self.text(text, x, y, size, "mm", width)

    def blank(self, label: str, right: float, y: float, length: float) -> None:
        """Draw a label and a line for the pupil to write on."""
        self.text(label, right - length - 2, y, 3.2, "rs")
        self.line((right - length, y + 0.6), (right, y + 0.6), 0.15)

    def line(self, one: tuple[float, float], other: tuple[float, float], width: float) -> None:
        (left, top), (right, bottom) = (
            (round(x / MM_PER_DOT), round(y / MM_PER_DOT)) for x, y in sorted((one, other))
        )
        half = max(1, round(width / MM_PER_DOT / 2))  # Rounding to whole dots keeps all lines equally thick.
        self._draw.rounded_rectangle((left - half, top - half, right + half, bottom + half), half, "black")

    def frame(self, box: Box, thickness: float) -> None:
        left, top, width, height = box
        corners = [(left, top), (left + width, top), (left + width, top + height), (left, top + height)]
        for one, other in zip(corners, [*corners[1:], corners[0]], strict=True):
            self.line(one, other, thickness)

    def ring(self, x: float, y: float, size: float) -> None:
        box = [(side + reach * size) / MM_PER_DOT for reach in (-0.5, 0.5) for side in (x, y)]
        self._draw.ellipse(box, None, "black", 4)

    def shade(self, box: Box) -> None:
        """Fill a box with grey, as a pattern of dots that lines up with that of the boxes beside it."""
        left, top, width, height = box
        edges = [round(side / MM_PER_DOT) for side in (left, top, left + width, top + height)]
        x, y = edges[0] % SHADE_PITCH, edges[1] % SHADE_PITCH
        dots = _shade_pattern().crop((x, y, x + edges[2] - edges[0], y + edges[3] - edges[1]))
        self.image.paste("black", (edges[0], edges[1]), dots)

    def special_tile(self, symbol: str, x: float, y: float, size: float) -> None:
        ink, covered = _printed(symbol, round(size / MM_PER_DOT))
        self.image.paste(
            ink, (round(x / MM_PER_DOT - ink.width / 2), round(y / MM_PER_DOT - ink.height / 2)), covered
        )

    def maze(self, maze: Maze, route: str, box: Box, has_gaps: bool = False) -> None:
        left, top, width, height = box
        tile = min(MAX_TILE, width / (maze.width - 1), height / (maze.height - 1))
        left += (width - tile * (maze.width - 1)) / 2

        def at(place: Tile) -> tuple[float, float]:
            return left + place[1] * tile, top + place[0] * tile

        def lines(strokes: Iterable[Stroke], thickness: float) -> None:
            for one, other in strokes:
                self.line(at(one), at(other), thickness)

        for row, column in find(maze.rows[:-1], WALL * 2):  # or a solid block would look like closed rooms
            if maze.rows[row + 1].startswith(WALL * 2, column):
                self.shade((*at((row, column)), tile, tile))
        walls = with_gaps(maze) if has_gaps else maze  # A gap gets no dot, as it is not a move.
        lines(wall_strokes(walls), 0.17 if route else min(0.6, 0.25 + tile * 0.04))
        lone_walls = (stroke for stroke in wall_strokes(walls) if stroke[0] == stroke[1])
        lines(lone_walls, tile * 0.4)  # or they would pass for the dots on the floor
        lines(route_strokes(maze, route), min(0.9, tile * 0.5))
        ends = {maze.start: START} | dict.fromkeys(maze.goals, GOAL)
        if not route:  # Put a dot on each floor tile, so that pupils can count their moves.
            lines(
                ((spot, spot) for spot in find(maze.rows, FLOOR) if spot not in ends), min(0.6, tile * 0.12)
            )
        for symbol in maze.specials:
            for spot in find(maze.rows, symbol):
                self.special_tile(symbol, *at(spot), min(MAX_MARK, tile * 0.85))
        for spot, symbol in ends.items():
            (x, y), size = at(spot), min(6, tile * (0.8 if maze.specials else 1.4))
            self._draw.ellipse(
                [(side + reach * size) / MM_PER_DOT for reach in (-0.55, 0.55) for side in (x, y)], "white"
            )
            self.text(symbol, x, y + size * 0.39, size, "ms")
