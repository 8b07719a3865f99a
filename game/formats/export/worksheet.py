"""Printable PDF worksheets."""

import textwrap
from collections.abc import Iterator, Sequence
from io import BytesIO
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from game.core.maze import Maze
from game.formats.export.page import DPI, Page

# Lengths are in millimetres.
PAPERS = {"a4": (210.0, 297.0), "letter": (215.9, 279.4)}
MARGIN, HEADER, CAPTION, GAP = 15, 17, 7, 8
LEGEND_LINE = 6
ROUTE_LINE_LENGTH = 50  # characters
ARROWS = dict(zip("UDLR", "↑↓←→", strict=True))
QUESTION_LAYOUT, ANSWER_LAYOUT = (1, 2), (2, 3)  # Each layout is the number of mazes across and down a page.


class SheetMaze(NamedTuple):
    maze: Maze
    route: str
    caption: str
    legend: Sequence[tuple[str, str]] = ()  # the symbols of each kind of special tile in it, and their rule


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


def _pages(items: Sequence[SheetMaze], paper: tuple[float, float], labels: SheetLabels) -> Iterator[Page]:
    number, right = 0, paper[0] - MARGIN
    for solved, (across, down) in ((False, QUESTION_LAYOUT), (True, ANSWER_LAYOUT)):
        width = (paper[0] - 2 * MARGIN + GAP) / across
        height = (paper[1] - 2 * MARGIN - HEADER + GAP) / down
        for first in range(0, len(items), across * down):
            page, number = Page(paper, labels.font), number + 1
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
                legend = () if solved else item.legend
                for line, (symbols, rule) in enumerate(legend):
                    y = top + CAPTION + LEGEND_LINE * (line + 0.5)
                    for place, symbol in enumerate(symbols):
                        page.special_tile(symbol, left + 2.5 + 5.5 * place, y, 4.5)
                    page.text(rule, left + 1.5 + 5.5 * len(symbols), y + 1.1, 3)
                above = CAPTION + LEGEND_LINE * len(legend) + 3 * bool(legend)
                box = (
                    left,
                    top + above,
                    width - GAP,
                    height - GAP - above - 5 * (solved and bool(item.legend)),
                )
                page.maze(item.maze, item.route if solved else "", box)
                if solved and item.maze.specials:  # such a route can cross itself, so it is written out too
                    moves = " ".join(f"{ARROWS[move]}{len(list(same))}" for move, same in groupby(item.route))
                    for line, text in enumerate(textwrap.wrap(moves, ROUTE_LINE_LENGTH)):
                        page.text(text, left, top + height - GAP + 3.2 * line, 2.4)
            yield page
