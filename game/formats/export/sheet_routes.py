"""The worksheet on which a pupil draws a shortest route."""

import textwrap
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import groupby, zip_longest

from game.core.maze import Maze
from game.core.tiles import WALL
from game.formats.export.page import Page
from game.formats.export.worksheet import CAPTION, GAP, MARGIN, Area, Block, Section, SheetLabels, SheetMaze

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
