"""Printable PDF worksheets: what is on one, and how it is split into pages.

Each kind of exercise is laid out as blocks, which know nothing of pages.
"""

import textwrap
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from io import BytesIO
from itertools import accumulate, groupby, zip_longest
from math import ceil
from pathlib import Path
from typing import NamedTuple

from game.core.maze import Maze, find
from game.core.rules import Rules
from game.core.search.solving import all_distances
from game.core.tiles import GOAL, START, WALL
from game.learn.paper import DPI, Page

# Lengths are in millimetres.
PAPERS = {"a4": (210.0, 297.0), "letter": (215.9, 279.4)}
MARGIN, TITLE, TASK_LINE, CAPTION, GAP = 15, 10, 5, 8, 7


CLASS_BOX, NAME_BOX, BOX_HEIGHT = 12, 52, 10.5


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
    about_the_pupil: Sequence[str]  # the boxes for the class, and last the one for the name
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
                page.text(
                    labels.title,
                    MARGIN,
                    MARGIN + 5,
                    6,
                    width=area.width - _draw_boxes(page, labels, paper[0]) - 4,
                )
            for line, text in enumerate(task):
                page.text(text, MARGIN, MARGIN + TITLE + 2.5 + TASK_LINE * line, 3.2, width=area.width)
            for block, top in placed:
                block.draw(page, heading + top)
            yield page


def _draw_boxes(page: Page, labels: SheetLabels, paper_width: float) -> float:
    """At the top right. Returns how wide they are."""
    widths = [CLASS_BOX] * (len(labels.about_the_pupil) - 1) + [NAME_BOX]
    left = paper_width - MARGIN - sum(widths)
    for label, width in zip(labels.about_the_pupil, widths, strict=True):
        page.frame((left, MARGIN - 3, width, BOX_HEIGHT), 0.15)
        page.text(label, left + 1, MARGIN - 0.2, 2.3, width=width - 2)
        left += width
    return sum(widths)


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


# The worksheet on which a pupil draws a shortest route.


# Lengths are in millimetres.
LEGEND_LINE, ROUTE_LINE, ROUTE_CHARACTER = 6, 3.4, 1.75
SMALLEST_SHARED_TILE, SMALLEST_SHARED_SPECIAL_TILE = 2.3, 4  # a maze that needs less gets a page to itself
ARROWS = dict(zip("UDLR", "↑↓←→", strict=True))


def route_sections(
    items: Sequence[SheetMaze], labels: SheetLabels, area: Area, solved: bool
) -> Iterator[Section]:
    """Two mazes to a page, and six answers. A large maze takes more room."""
    items = [item._replace(maze=_walled(item.maze)) for item in items]
    half = (area.height - GAP) / 2
    is_large = not all(_fits(item.maze, area.width, half - CAPTION) for item in items)
    if not solved:
        height = area.height if is_large else half
        for item in items:
            yield Section([Block(height, partial(_draw_question, item, labels, area.width, height))])
        return
    across, down = (1, 2) if is_large or len(items) == 1 else (2, 3)
    pitch = (area.width + GAP) / across
    written = 3 * ROUTE_LINE if any(item.maze.specials for item in items) else 0
    height = (area.height + GAP) / down - GAP - written
    for first in range(0, len(items), across):
        row = items[first : first + across]
        lines = zip_longest(*(_written_route(item, pitch - GAP) for item in row), fillvalue="")
        yield Section(
            [
                Block(height, partial(_draw_answers, row, pitch, height)),
                *(Block(ROUTE_LINE, partial(_draw_lines, texts, pitch)) for texts in lines),
            ]
        )


def _walled(maze: Maze) -> Maze:
    """Walls are printed as thin lines, so a maze with an open edge needs one round it to show its end."""
    if set(maze.rows[0] + maze.rows[-1]).union(*(row[0] + row[-1] for row in maze.rows)) == {WALL}:
        return maze
    edge = WALL * (maze.width + 2)
    start, *goals = ((row + 1, column + 1) for row, column in (maze.start, *maze.goals))
    return Maze((edge, *(WALL + row + WALL for row in maze.rows), edge), start, tuple(goals))


def _fits(maze: Maze, width: float, height: float) -> bool:
    tile = SMALLEST_SHARED_SPECIAL_TILE if maze.specials else SMALLEST_SHARED_TILE
    return tile * (maze.width - 1) <= width and tile * (maze.height - 1) <= height


def _written_route(item: SheetMaze, width: float) -> list[str]:
    """With special tiles a route can cross itself, so it is written out too."""
    if not item.maze.specials:
        return []
    moves = " ".join(f"{ARROWS[move]}{len(list(same))}" for move, same in groupby(item.route))
    return textwrap.wrap(moves, int(width / ROUTE_CHARACTER))


def _draw_question(
    item: SheetMaze, labels: SheetLabels, width: float, height: float, page: Page, top: float
) -> None:
    page.text(item.caption, MARGIN, top + 4, 3.6, width=width - 45)
    page.blank(labels.moves, MARGIN + width, top + 4, 20)
    for line, (symbols, rule) in enumerate(item.legend):
        y = top + CAPTION + LEGEND_LINE * (line + 0.5)
        for place, symbol in enumerate(symbols):
            page.special_tile(symbol, MARGIN + 2.5 + 5.5 * place, y, 4.5)
        page.text(rule, MARGIN + 1.5 + 5.5 * len(symbols), y + 1.1, 3)
    above = CAPTION
    if item.legend:
        above += LEGEND_LINE * len(item.legend) + 3
    page.maze(item.maze, "", (MARGIN, top + above, width, height - above), item.has_gaps)


def _draw_answers(row: Sequence[SheetMaze], pitch: float, height: float, page: Page, top: float) -> None:
    for index, item in enumerate(row):
        left = MARGIN + index * pitch
        page.text(item.answer_caption, left, top + 4, 2.8, width=pitch - GAP)
        page.maze(
            item.maze, item.route, (left, top + CAPTION - 1, pitch - GAP, height - CAPTION), item.has_gaps
        )


def _draw_lines(texts: Sequence[str], pitch: float, page: Page, top: float) -> None:
    for index, text in enumerate(texts):
        page.text(text, MARGIN + index * pitch, top + ROUTE_LINE, 2.4, width=pitch - GAP)


# The worksheets on which a pupil follows breadth-first search: the table of distances, and the queue.


# Lengths are in millimetres.
NUMBERS = 5  # the room beside a grid for the numbers of its rows and columns
PENCIL_CELL, LARGEST_CELL, LARGEST_ANSWER_CELL = 7, 13, 8
QUEUE_GRID, QUEUE_ANSWER_GRID = 49, 25  # the height that a grid aims for above the queue's table
COLUMN_WIDTHS = (12, 24, 20)  # the last column takes the rest
HEADER_ROW, PENCIL_ROW, ANSWER_ROW = 6, 7.2, 3.5
ENTRIES_PER_LINE = 8  # of a queue; each then has 15 mm
RULE = 0.15


def distance_sections(
    items: Sequence[SheetMaze], labels: SheetLabels, area: Area, solved: bool
) -> Iterator[Section]:
    """Two mazes to a page if their cells can still be written in. Small answers stand two abreast."""
    columns, rows = max(item.maze.width for item in items), max(item.maze.height for item in items)

    def cell_within(width: float, height: float) -> float:
        largest = LARGEST_ANSWER_CELL if solved else LARGEST_CELL
        return min(largest, (width - NUMBERS) / columns, (height - CAPTION - NUMBERS) / rows)

    across = 2 if solved and len(items) > 1 and cell_within((area.width - GAP) / 2, area.height) >= 5 else 1
    pitch = (area.width + GAP) / across
    cell = cell_within(pitch - GAP, (area.height - GAP) / 2)
    if cell < PENCIL_CELL or len(items) == 1:
        cell = cell_within(pitch - GAP, area.height)

    def draw(row: Sequence[SheetMaze], page: Page, top: float) -> None:
        for index, item in enumerate(row):
            left = MARGIN + index * pitch
            _draw_caption(item, solved, left, pitch - GAP, page, top)
            left += (pitch - GAP + NUMBERS - cell * item.maze.width) / 2
            _dgrid(item.maze, left, cell, page, top + CAPTION + NUMBERS, ends_in_corner=True)
            _draw_distances(item, solved, left, cell, page, top + CAPTION + NUMBERS)

    for first in range(0, len(items), across):
        yield Section([Block(CAPTION + NUMBERS + cell * rows, partial(draw, items[first : first + across]))])


def queue_sections(
    items: Sequence[SheetMaze], labels: SheetLabels, area: Area, solved: bool
) -> Iterator[Section]:
    """Each maze above its table. The first row is filled in, to show how a row is written."""
    for item in items:
        maze = item.maze
        cell = min(
            (area.width - NUMBERS) / maze.width,
            max(3.5, QUEUE_ANSWER_GRID / maze.height)
            if solved
            else max(PENCIL_CELL, QUEUE_GRID / maze.height),
            LARGEST_ANSWER_CELL if solved else LARGEST_CELL,
        )
        caption = Block(CAPTION - 2, partial(_draw_caption, item, solved, MARGIN, area.width))
        grid = Block(NUMBERS + cell * maze.height + 3, partial(_draw_queue_grid, maze, area.width, cell))
        header = Block(HEADER_ROW, partial(_draw_header, labels.columns, area.width))
        # Every row is as tall as the tallest, or its height would give the answer away.
        lines = max(ceil(len(step[-1].split()) / ENTRIES_PER_LINE) for step in item.steps)
        line = ANSWER_ROW if solved else PENCIL_ROW
        shown = [step if solved or not number else step[:1] for number, step in enumerate(item.steps)]
        rows = [Block(line * lines, partial(_draw_step, step, area.width, line, lines)) for step in shown]
        yield Section([caption, grid, header, *rows], continued=[caption, header])


def _draw_caption(item: SheetMaze, solved: bool, left: float, width: float, page: Page, top: float) -> None:
    text, size = (item.answer_caption, 2.8) if solved else (item.caption, 3.6)
    page.text(text, left, top + 4, size, width=width)


def _dgrid(maze: Maze, left: float, cell: float, page: Page, top: float, ends_in_corner: bool) -> None:
    right, bottom, size = left + cell * maze.width, top + cell * maze.height, min(2.8, cell * 0.55)
    for row, column in find(maze.rows, WALL):
        page.shade((left + column * cell, top + row * cell, cell, cell))
    for row in range(maze.height + 1):
        page.line((left, top + row * cell), (right, top + row * cell), 0.25)
    for column in range(maze.width + 1):
        page.line((left + column * cell, top), (left + column * cell, bottom), 0.25)
    for row in range(maze.height):
        page.centred(str(row), left - NUMBERS / 2, top + (row + 0.5) * cell, size)
    for column in range(maze.width):
        page.centred(str(column), left + (column + 0.5) * cell, top - NUMBERS / 2 + 0.3, size)
    inset, letter = (0.19, 0.3) if ends_in_corner else (0.5, 0.6)
    for (row, column), symbol in ({maze.start: START} | dict.fromkeys(maze.goals, GOAL)).items():
        x, y = left + column * cell, top + row * cell
        page.frame((x, y, cell, cell), 0.7 if ends_in_corner else 0.25)
        page.centred(symbol, x + inset * cell, y + (inset + 0.02) * cell, letter * cell)


def _draw_distances(item: SheetMaze, solved: bool, left: float, cell: float, page: Page, top: float) -> None:
    """The question has only the 0 of the start. The answer has every distance, with the route circled."""
    maze, distances = item.maze, all_distances(item.maze)
    on_route = {made.tile for made in Rules(maze).follow(item.route)} - set(maze.goals)
    for row, line in enumerate(maze.rows):
        for column, symbol in enumerate(line):
            if symbol == WALL or not (solved or (row, column) == maze.start):
                continue
            shift = 0.6 if (row, column) in (maze.start, *maze.goals) else 0.5  # clear of the letter
            x, y, distance = (
                left + (column + shift) * cell,
                top + (row + shift) * cell,
                distances[row][column],
            )
            page.centred(str(distance) if distance >= 0 else "×", x, y, cell * 0.42, width=cell * 0.66)
            if (row, column) in on_route:
                page.ring(x, y, cell * 0.86)


def _draw_queue_grid(maze: Maze, width: float, cell: float, page: Page, top: float) -> None:
    left = MARGIN + (width + NUMBERS - cell * maze.width) / 2
    _dgrid(maze, left, cell, page, top + NUMBERS, ends_in_corner=False)


def _draw_cells(width: float, height: float, page: Page, top: float) -> list[tuple[float, float]]:
    """Rule one row of the table, and give the left and the width of each cell."""
    widths = [*COLUMN_WIDTHS, width - sum(COLUMN_WIDTHS)]
    cells = list(zip(accumulate(widths, initial=MARGIN), widths, strict=False))
    for left, cell_width in cells:
        page.frame((left, top, cell_width, height), RULE)
    return cells


def _draw_header(columns: Sequence[str], width: float, page: Page, top: float) -> None:
    for (left, cell_width), text in zip(_draw_cells(width, HEADER_ROW, page, top), columns, strict=True):
        page.centred(text, left + cell_width / 2, top + HEADER_ROW / 2, 3, width=cell_width - 2)
    page.line((MARGIN, top + HEADER_ROW), (MARGIN + width, top + HEADER_ROW), 0.4)


def _draw_step(step: Sequence[str], width: float, line: float, lines: int, page: Page, top: float) -> None:
    *cells, (queue_left, queue_width) = _draw_cells(width, line * lines, page, top)
    size, pitch = min(3.6, line * 0.74), queue_width / ENTRIES_PER_LINE
    for (left, cell_width), text in zip(cells, step, strict=False):
        page.centred(text, left + cell_width / 2, top + line / 2, size)
    for index, entry in enumerate("".join(step[len(cells) :]).split()):
        down, along = divmod(index, ENTRIES_PER_LINE)
        page.centred(entry, queue_left + (along + 0.5) * pitch, top + (down + 0.5) * line, size, pitch - 1)
