"""Printable PDF worksheets. Pages are pure black and white at printer resolution, to avoid dithering."""

from collections.abc import Iterable, Iterator, Sequence
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont

from game.core.maze import Maze, Tile, find
from game.core.tiles import FLOOR, GOAL, START
from game.formats.export.strokes import Stroke, route_strokes, wall_strokes

# Lengths are in millimetres.
PAPERS = {"a4": (210.0, 297.0), "letter": (215.9, 279.4)}
MARGIN, HEADER, CAPTION, GAP = 15, 17, 7, 8
DPI = 600
MM_PER_DOT = 25.4 / DPI
QUESTION_LAYOUT, ANSWER_LAYOUT = (1, 2), (2, 3)  # Each layout is the number of mazes across and down a page.

Box = tuple[float, float, float, float]  # left, top, width, height


class SheetMaze(NamedTuple):
    maze: Maze
    route: str
    caption: str


class SheetLabels(NamedTuple):
    """The translated text of a worksheet, and the font to print it in."""

    title: str
    task: str
    name: str
    moves: str
    answers: str
    font: Path


def as_pdf(items: Sequence[SheetMaze], paper: str, labels: SheetLabels) -> bytes:
    file = BytesIO()
    for number, page in enumerate(_pages(items, PAPERS[paper], labels)):
        # Pages are saved one at a time because each takes 35 MB. Dates are left out so that the same mazes
        # always give the same file.
        options = {"resolution": DPI, "title": labels.title, "creationDate": None, "modDate": None}
        page.image.save(file, "PDF", append=number > 0, **options)
    return file.getvalue()


def _pages(items: Sequence[SheetMaze], paper: tuple[float, float], labels: SheetLabels) -> Iterator["_Page"]:
    number, right = 0, paper[0] - MARGIN
    for solved, (across, down) in ((False, QUESTION_LAYOUT), (True, ANSWER_LAYOUT)):
        width = (paper[0] - 2 * MARGIN + GAP) / across
        height = (paper[1] - 2 * MARGIN - HEADER + GAP) / down
        for first in range(0, len(items), across * down):
            page, number = _Page(paper, labels.font), number + 1
            page.text(labels.answers if solved else labels.title, MARGIN, MARGIN + 5, 6)
            page.text(str(number), paper[0] / 2, paper[1] - MARGIN + 6, 2.8, "ms")
            if not solved:
                page.text(labels.task, MARGIN, MARGIN + 11.5, 3)
                page.blank(labels.name, right, MARGIN + 5, 50)
            for index, item in enumerate(items[first : first + across * down]):
                left, top = MARGIN + index % across * width, MARGIN + HEADER + index // across * height
                page.text(item.caption, left, top + 4, 2.8 if solved else 3.6)
                if not solved:
                    page.blank(labels.moves, right, top + 4, 20)
                box = left, top + CAPTION, width - GAP, height - GAP - CAPTION
                page.maze(item.maze, item.route if solved else "", box)
            yield page


class _Page:
    def __init__(self, paper: tuple[float, float], font: Path) -> None:
        self.image = Image.new("1", (round(paper[0] / MM_PER_DOT), round(paper[1] / MM_PER_DOT)), "white")
        self._draw, self._font = ImageDraw.Draw(self.image), font

    def text(self, text: str, x: float, y: float, size: float, anchor: str = "ls") -> None:
        self._draw.text(
            (x / MM_PER_DOT, y / MM_PER_DOT),
            text,
            "black",
            ImageFont.truetype(self._font, size / MM_PER_DOT),
            anchor,
        )

    def blank(self, label: str, right: float, y: float, length: float) -> None:
        """Draw a label and a line for the pupil to write on."""
        self.text(label, right - length - 2, y, 3.2, "rs")
        self._line((right - length, y + 0.6), (right, y + 0.6), 0.15)

    def _line(self, one: tuple[float, float], other: tuple[float, float], width: float) -> None:
        (left, top), (right, bottom) = (
            (round(x / MM_PER_DOT), round(y / MM_PER_DOT)) for x, y in sorted((one, other))
        )
        half = max(1, round(width / MM_PER_DOT / 2))  # Rounding to whole dots keeps all lines equally thick.
        self._draw.rounded_rectangle((left - half, top - half, right + half, bottom + half), half, "black")

    def maze(self, maze: Maze, route: str, box: Box) -> None:
        left, top, width, height = box
        tile = min(width / (maze.width - 1), height / (maze.height - 1))
        left += (width - tile * (maze.width - 1)) / 2

        def at(place: Tile) -> tuple[float, float]:
            return left + place[1] * tile, top + place[0] * tile

        def lines(strokes: Iterable[Stroke], thickness: float) -> None:
            for one, other in strokes:
                self._line(at(one), at(other), thickness)

        lines(wall_strokes(maze), 0.17 if route else min(0.6, 0.25 + tile * 0.04))
        lines(route_strokes(maze, route), min(0.9, tile * 0.5))
        ends = {maze.start: START} | dict.fromkeys(maze.goals, GOAL)
        if not route:  # Put a dot on each floor tile, so that pupils can count their moves.
            lines(
                ((spot, spot) for spot in find(maze.rows, FLOOR) if spot not in ends), min(0.6, tile * 0.12)
            )
        for spot, symbol in ends.items():
            (x, y), size = at(spot), min(6, tile * 1.4)
            self._draw.ellipse(
                [(side + reach * size) / MM_PER_DOT for reach in (-0.55, 0.55) for side in (x, y)], "white"
            )
            self.text(symbol, x, y + size * 0.39, size, "ms")
