"""Printable PDF worksheets: what is on one, and how it is split into pages.

`sheet_routes.py` and `sheet_tables.py` lay out the kinds of exercise as blocks, which know nothing of pages.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

from game.core.maze import Maze
from game.formats.export.page import DPI, Page

# Lengths are in millimetres.
PAPERS = {"a4": (210.0, 297.0), "letter": (215.9, 279.4)}
MARGIN, TITLE, TASK_LINE, CAPTION, GAP = 15, 10, 5, 8, 7


class SheetMaze(NamedTuple):
    maze: Maze
    route: str
    caption: str
    answer_caption: str
    legend: Sequence[tuple[str, str]] = ()  # the symbols of each kind of special tile in it, and their rule
    steps: Sequence[Sequence[str]] = ()  # the rows of the queue's table
    has_gaps: bool = False  # The outer wall is drawn with an entrance and an exit.


class SheetLabels(NamedTuple):
    """The translated text of a worksheet, and the font to print it in."""

    title: str
    task: Sequence[str]  # a line each
    name: str
    moves: str
    answers: str
    columns: Sequence[str]  # of the queue's table
    font: Path


class Area(NamedTuple):
    """The part of a page below its heading."""

    width: float
    height: float


class Block(NamedTuple):
    """A strip across the page that is never split."""

    height: float
    draw: Callable[[Page, float], None]  # it is given the top of the strip


class Section(NamedTuple):
    """Blocks that stay on one page if they can. If they can't, `continued` begins each further page."""

    blocks: Sequence[Block]
    continued: Sequence[Block] = ()


# Given the mazes, the labels, the room on a page and whether to show the answers.
SectionMaker = Callable[[Sequence[SheetMaze], SheetLabels, Area, bool], Iterable[Section]]


def as_pdf(items: Sequence[SheetMaze], layout: SectionMaker, paper: str, labels: SheetLabels) -> bytes:
    file = BytesIO()
    for number, page in enumerate(_pages(items, layout, PAPERS[paper], labels), 1):
        page.text(str(number), PAPERS[paper][0] / 2, PAPERS[paper][1] - MARGIN + 6, 2.8, "ms")
        # Pages are saved one at a time because each takes 35 MB. Dates are left out so that the same mazes
        # always give the same file.
        options = {"resolution": DPI, "title": labels.title, "creationDate": None, "modDate": None}
        page.image.save(file, "PDF", append=number > 1, **options)
    return file.getvalue()


def _pages(
    items: Sequence[SheetMaze], layout: SectionMaker, paper: tuple[float, float], labels: SheetLabels
) -> Iterator[Page]:
    for solved in (False, True):
        task = () if solved else labels.task
        heading = MARGIN + TITLE + TASK_LINE * len(task) + 2
        area = Area(paper[0] - 2 * MARGIN, paper[1] - MARGIN - heading)
        for placed in paginate(layout(items, labels, area, solved), area.height):
            page = Page(paper, labels.font)
            if solved:
                page.text(labels.answers, MARGIN, MARGIN + 5, 6, width=area.width)
            else:
                page.text(labels.title, MARGIN, MARGIN + 5, 6, width=area.width - 80)
                page.blank(labels.name, paper[0] - MARGIN, MARGIN + 5, 62)
            for line, text in enumerate(task):
                page.text(text, MARGIN, MARGIN + TITLE + 2.5 + TASK_LINE * line, 3.2, width=area.width)
            for block, top in placed:
                block.draw(page, heading + top)
            yield page


def paginate(sections: Iterable[Section], height: float) -> Iterator[list[tuple[Block, float]]]:
    """For each page, its blocks and the top of each."""
    placed: list[tuple[Block, float]] = []
    top, height = 0.0, height + 0.01  # blocks that fill the page exactly must survive rounding
    for section in sections:
        if placed and top + sum(block.height for block in section.blocks) > height:
            yield placed
            placed, top = [], 0
        for block in section.blocks:
            strips = [block]
            if placed and top + block.height > height:
                yield placed
                placed, top, strips = [], 0, [*section.continued, block]
            for strip in strips:
                placed.append((strip, top))
                top += strip.height
        top += GAP
    yield placed
