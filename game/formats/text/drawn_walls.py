"""Reading walls whose corners are not marked with `+` or `o`, so that the cells must be measured."""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import pairwise

from game.core.errors import MeiroError
from game.core.maze import Tile
from game.core.messages import Message
from game.core.tiles import WALL
from game.formats.cell_walls import OPEN, check_cell_size, grid_of_cells
from game.formats.grid import Grid, Overrides, check_sides, error_at, in_text
from game.formats.micromouse import mark_ends_if_micromouse
from game.formats.source import Source
from game.formats.text.drawings import (
    BOX,
    DASHES,
    DOWN_ARMS,
    LEFT_ARMS,
    RIGHT_ARMS,
    UNDERSCORES,
    UP_ARMS,
    Drawing,
    find_drawing,
)
from game.formats.text.line_walls import WITHOUT_ROUTE_MARKS, misaligned_error

POST_MARKS = " +.,:'`·•*o"

Spot = tuple[int, int]  # the index of a line of the drawing, and of a character in it


def read_drawn_walls(source: Source, overrides: Overrides) -> Grid | None:
    """Return None if the lines are no such drawing, or if `--wall` asks for its characters to be tiles."""
    drawing = find_drawing(source.lines)
    if not drawing or not set(overrides.wall).isdisjoint(drawing.style.level + drawing.style.upright):
        return None
    style, texts = drawing.style, [line.text for line in drawing.lines]
    upright = re.compile(f"[{style.upright}]")
    columns = sorted({found.start() for text in texts for found in upright.finditer(text)})
    rows = [at for at, text in enumerate(texts) if style.has_level(text) or re.search("[╵╷╹╻]", text)]
    if min(len(columns), len(rows)) < 2 or max(len(columns), len(rows)) == 2:  # It is at most a frame.
        return None
    down, across = _posts(rows), _posts(columns)
    least_down = 2 if style == DASHES else 1
    if style != BOX and (across.step < 2 or down.step < least_down):
        return None  # There is no room for cells, so each character is a tile.
    try:
        grid = _Reader(drawing, down, across).read()
    except MeiroError:
        if min(len(rows), len(columns)) > 2:
            raise
        # With no inner wall to measure one way, the cells may be of the smallest size.
        down = range(down.start, down.stop, least_down) if len(rows) == 2 else down
        across = range(across.start, across.stop, 2) if len(columns) == 2 else across
        grid = _Reader(drawing, down, across).read()
    check_cell_size(grid)
    mark_ends_if_micromouse(grid, overrides)
    return grid


def _posts(walls: list[int]) -> range:
    """Return evenly spaced posts from the first wall to the last.

    They are as close as the closest walls, unless that leaves most without a wall. Then a wall is out of
    place, and the commonest distance shows which.
    """
    distances = Counter(after - before for before, after in pairwise(walls))
    posts = range(walls[0], walls[-1] + 1, min(distances))
    if all(wall in posts for wall in walls) and 2 * len(walls) > len(posts):
        return posts
    return range(posts.start, posts.stop, max(distances, key=lambda step: (distances[step], step)))


class _Reader:
    """Reads each wall and each cell from the characters that lie between the posts."""

    def __init__(self, drawing: Drawing, rows: range, columns: range) -> None:
        check_sides(2 * len(rows) - 1, 2 * len(columns) - 1)
        self._style, self._lines, self._rows, self._columns = drawing.style, drawing.lines, rows, columns
        self._texts = [line.text.ljust(columns[-1] + 1) for line in drawing.lines]
        self._notes = {note.template: note for note in drawing.notes}
        # An underscore lies at the foot of its line, so that line belongs to the cells above it too.
        self._foot = self._style == UNDERSCORES

    def read(self) -> Grid:
        self._check_outline()
        rows, columns = self._rows, self._columns
        level = ["".join(self._level(row, column) for column in columns[:-1]) for row in rows]
        upright = ["".join(self._upright(row, column) for column in columns) for row in rows[:-1]]
        cells = ["".join(self._cell(row, column) for column in columns[:-1]) for row in rows[:-1]]
        lines = self._lines

        def place(tile: Tile) -> Message:
            line = lines[rows[tile[0] // 2] + tile[0] % 2 * (rows.step + 1) // 2]
            return in_text(line.number, columns[tile[1] // 2] + tile[1] % 2 * columns.step // 2)

        grid = grid_of_cells(level, upright, cells, place)
        grid.notes += self._notes.values()
        return grid

    def _check_outline(self) -> None:
        """Check that the walls enclose the drawing, and that only labels lie outside them."""
        style, left, right = self._style, self._columns[0], self._columns[-1]
        if self._rows[0] or (self._foot and style.has_upright(self._texts[0])):
            raise self._error((0, left), Message("the top wall of the maze is missing"))
        if self._rows[-1] != len(self._texts) - 1:
            cause = Message("the bottom wall of the maze is missing, or the cells differ in height")
            raise self._error((len(self._texts) - 1, left), cause)
        for row, text in enumerate(self._texts):
            has_label_at_corner = self._foot and text[right].isalnum()
            end = right if has_label_at_corner else right + 1
            for column, label in ((0, text[:left]), (end, text[end:])):
                spot = (row, column + len(label) - len(label.lstrip()))
                if style.has_upright(label) or style.has_level(label.replace("->", "").replace("<-", "")):
                    raise self._misaligned(spot)
                if label.strip():
                    cause = Message(
                        "{text!r} beside the maze was skipped; --start and --goal choose the ends",
                        text=label.strip()[:20],
                    )
                    self._note(spot, cause)
        if self._foot:
            self._check_top_wall()
        else:
            self._check_posts()

    def _check_top_wall(self) -> None:
        for column in self._columns[1:-1]:
            if self._texts[0][column - 1 : column + 2] == " _ ":  # The top wall has slipped sideways.
                raise self._misaligned((0, column))

    def _check_posts(self) -> None:
        allowed = self._style.level + self._style.upright + POST_MARKS
        for row in self._rows:
            for column in self._columns:
                if self._texts[row][column] not in allowed:
                    raise self._misaligned((row, column))

    def _level(self, row: int, column: int) -> str:
        """Read the wall to the right of a post."""
        text = self._texts[row]
        if self._columns.step == 1:
            return self._joined((row, column), text[column : column + 2], RIGHT_ARMS, LEFT_ARMS)
        between = text[column + 1 : column + self._columns.step]
        if self._foot and row:  # Any mark here is the cell's.
            between = "".join(symbol for symbol in between if symbol in "_ ")
            if not between:
                cause = Message("this mark may hide a wall beneath it, and none is assumed")
                self._note((row, column + 1), cause)
        return self._wall((row, column + 1), between, self._style.level, self._style.upright)

    def _upright(self, row: int, column: int) -> str:
        """Read the wall below a post."""
        if self._rows.step == 1 and not self._foot:
            posts = self._texts[row][column] + self._texts[row + 1][column]
            return self._joined((row, column), posts, DOWN_ARMS, UP_ARMS)
        between = "".join(text[column] for text in self._cell_lines(row))
        if self._foot and between[-1] in "_.,":  # This is a post, or a level wall that runs past one.
            between = between[:-1]
        return self._wall((row + 1, column), between, self._style.upright, self._style.level)

    def _cell(self, row: int, column: int) -> str:
        pieces = [text[column + 1 : column + self._columns.step] for text in self._cell_lines(row)]
        if self._foot:
            pieces[-1] = pieces[-1].replace("_", "")
        return self._mark((row + 1, column + 1), pieces)

    def _cell_lines(self, row: int) -> list[str]:
        end = row + self._rows.step
        if self._foot:  # An underscore shares its line with the cell above it.
            end += 1
        return self._texts[row + 1 : end]

    def _wall(self, spot: Spot, between: str, along: str, across: str) -> str:
        """A wall must reach from post to post. A gap may hold a mark."""
        if not between or between.strip(along):
            return self._mark(spot, between)
        if any(symbol in across for symbol in between):
            raise self._misaligned(spot)
        return WALL

    def _mark(self, spot: Spot, pieces: Iterable[str]) -> str:
        mark = "".join(pieces).translate(WITHOUT_ROUTE_MARKS)
        if not mark:
            return OPEN
        if self._style.has_level(mark) or self._style.has_upright(mark):
            raise self._misaligned(spot)
        if len(set(mark)) > 1:
            raise self._error(
                spot, Message("a cell holds {text!r}; keep one symbol to a cell", text=mark[:20])
            )
        return mark[0]

    def _joined(self, spot: Spot, posts: str, first_arms: str, second_arms: str) -> str:
        """With no character between two posts, there is a wall where their arms meet."""
        first_reaches, second_reaches = posts[0] in first_arms, posts[1] in second_arms
        if first_reaches and second_reaches:
            return WALL
        if not first_reaches and not second_reaches:
            return OPEN
        if " " in posts:
            self._note(spot, Message("only half of this wall is drawn, and it is read as wall"))
            return WALL
        self._note(spot, Message("only half of this wall is drawn, and it is read as a gap"))
        return OPEN

    def _note(self, spot: Spot, cause: Message) -> None:
        """Only the first doubt of each kind is reported."""
        if cause.template not in self._notes:
            place = in_text(self._lines[spot[0]].number, spot[1])
            self._notes[cause.template] = Message("{place}: {cause}", place=place, cause=cause)

    def _error(self, spot: Spot, cause: Message) -> MeiroError:
        return error_at(in_text(self._lines[spot[0]].number, spot[1]), cause)

    def _misaligned(self, spot: Spot) -> MeiroError:
        return misaligned_error(self._lines[spot[0]], spot[1])
