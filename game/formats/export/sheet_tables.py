"""The worksheets on which a pupil follows breadth-first search: the table of distances, and the queue."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import accumulate
from math import ceil

from game.core.maze import Maze, find
from game.core.rules import Rules
from game.core.search.solving import all_distances
from game.core.tiles import GOAL, START, WALL
from game.formats.export.page import Page
from game.formats.export.worksheet import CAPTION, GAP, MARGIN, Area, Block, Section, SheetLabels, SheetMaze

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
