"""Walls that are drawn with lines between cells."""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import pairwise
from math import gcd
from typing import NamedTuple

from game.core.maze import Tile
from game.core.messages import MeiroError, Message
from game.core.tiles import WALL
from game.formats.cells import OPEN, check_cell_size, grid_of_cells, mark_ends_if_micromouse
from game.formats.grid import Doubt, Grid, Overrides, at_place, check_sides, error_at, in_text
from game.formats.source import Line, Source

# Reading walls drawn like `+--+` or `o---o`. The cell (r, c) becomes the tile (2r + 1, 2c + 1).


POSTS = "+o"
SAMPLED_LINES = 20
HORIZONTAL_WALL = re.compile(rf"(?<=[{POSTS}])-++(?=[{POSTS}])")
WITHOUT_ROUTE_MARKS = str.maketrans("", "", " *.^v<>")


def has_line_walls(lines: list[Line]) -> bool:
    filled = [line.text for line in lines if line.text.strip()]
    return len(filled) > 2 and bool(HORIZONTAL_WALL.search(filled[0]) or HORIZONTAL_WALL.search(filled[-1]))


def read_line_walls(lines: list[Line], overrides: Overrides) -> Grid:
    lines = [line._replace(text=text) for line in lines if (text := line.text.rstrip())]
    # The pitch is the distance between posts. A long wall may be drawn without the posts along it, so the
    # shortest wall is the one to measure.
    sample = (
        found for line in [*lines[:SAMPLED_LINES], lines[-1]] for found in HORIZONTAL_WALL.findall(line.text)
    )
    pitch, left = min(map(len, sample)) + 1, len(lines[0].text) - len(lines[0].text.lstrip())
    right = max(len(line.text) for line in (lines[0], lines[-1])) - 1
    check_sides((right - left) // pitch * 2 + 1, len(lines))
    if (right - left) % pitch:
        raise misaligned_error(lines[0], len(lines[0].text) - 1)
    posts = range(left, right + 1, pitch)

    rows: list[str] = []
    sources: list[Line] = []
    notes = []
    for line in lines:
        has_posts = line.text[left : left + 1] in tuple(POSTS)
        row = _row(line, posts, has_posts)
        if has_posts and len(rows) % 2:
            # Two lines of posts in a row mean that the blank line of cells between them was dropped.
            cause = Doubt("no cells are drawn above this line of walls, so an open row is assumed")
            notes.append(at_place(in_text(line.number, left), cause))
            rows.append(" " * len(row))
            sources.append(line)
        if has_posts or len(rows) % 2:
            rows.append(row)
            sources.append(line)
        elif rows:  # The cells are several lines tall, so merge this line into their row.
            rows[-1] = "".join(new if old == " " else old for old, new in zip(rows[-1], row, strict=True))
        else:
            raise misaligned_error(line, left)
    if len(rows) % 2 == 0:
        raise misaligned_error(lines[-1], left)

    def place(tile: Tile) -> Message:
        line, post = sources[tile[0]], posts[tile[1] // 2]
        inside = line.text[post + 1 : post + pitch]
        return in_text(line.number, post + tile[1] % 2 * (1 + len(inside) - len(inside.lstrip())))

    grid = Grid(rows, place, notes=notes[:1], has_cells=True)
    mark_ends_if_micromouse(grid, overrides, has_round_posts=lines[0].text[left] == "o")
    return grid


def _row(line: Line, posts: range, has_posts: bool) -> str:
    """Convert one line of the drawing to a row of tiles: one at each post and one between each two."""
    text = line.text.ljust(posts[-1] + 1)
    if text[: posts[0]].strip() or len(text) > posts[-1] + 1:
        raise misaligned_error(line, len(text) - 1 if len(text) > posts[-1] + 1 else 0)
    tiles = []
    for post in posts:
        if has_posts and text[post] not in POSTS + "- ":
            raise misaligned_error(line, post)
        if has_posts or text[post] == "|":
            tiles.append(WALL)
        else:
            tiles.append(text[post].translate(WITHOUT_ROUTE_MARKS) or " ")
        between = text[post + 1 : post + posts.step]
        mark = between.translate(WITHOUT_ROUTE_MARKS)
        if has_posts and set(between) == {"-"}:
            mark = WALL
        elif len(mark) > 1 or mark in ("|", "-", "+"):
            raise misaligned_error(line, post + 1 + between.index(mark[0]))
        tiles.append(mark or " ")
    return "".join(tiles[:-1])


def misaligned_error(line: Line, index: int) -> MeiroError:
    cause = Message("this does not line up with the other walls; make every cell the same width")
    return error_at(in_text(line.number, index), cause)


# Finding the lines of a text that draw walls with box-drawing characters, `_` and `|`, or `-` and `|`.


# These are the box-drawing characters that have an arm in each direction, in every weight.
_CROSSES = "┼┽┾┿╀╁╂╃╄╅╆╇╈╉╊╋╪╫╬"
_LEVEL, _UPRIGHT = "─━═┄┅┈┉╌╍╼╾", "│┃║┆┇┊┋╎╏╽╿"
_DOWN_RIGHT, _DOWN_LEFT, _UP_RIGHT, _UP_LEFT = "┌┍┎┏╒╓╔╭", "┐┑┒┓╕╖╗╮", "└┕┖┗╘╙╚╰", "┘┙┚┛╛╜╝╯"
_ALL_BUT_LEFT, _ALL_BUT_RIGHT = "├┝┞┟┠┡┢┣╞╟╠", "┤┥┦┧┨┩┪┫╡╢╣"
_ALL_BUT_UP, _ALL_BUT_DOWN = "┬┭┮┯┰┱┲┳╤╥╦", "┴┵┶┷┸┹┺┻╧╨╩"
_BOTH_LEVEL = _CROSSES + _LEVEL + _ALL_BUT_UP + _ALL_BUT_DOWN
_BOTH_UPRIGHT = _CROSSES + _UPRIGHT + _ALL_BUT_LEFT + _ALL_BUT_RIGHT
LEFT_ARMS = _BOTH_LEVEL + _ALL_BUT_RIGHT + _DOWN_LEFT + _UP_LEFT + "╴╸"
RIGHT_ARMS = _BOTH_LEVEL + _ALL_BUT_LEFT + _DOWN_RIGHT + _UP_RIGHT + "╶╺"
UP_ARMS = _BOTH_UPRIGHT + _ALL_BUT_DOWN + _UP_LEFT + _UP_RIGHT + "╵╹"
DOWN_ARMS = _BOTH_UPRIGHT + _ALL_BUT_UP + _DOWN_LEFT + _DOWN_RIGHT + "╷╻"
# Two such lines together are a grid of tiles, and any drawing near them is only decoration.
ROW_OF_TILES = re.compile(r"(?=(?:\s*+\S){3})[#%█■.01SG*,\s]+")


class WallStyle(NamedTuple):
    """The characters that draw walls."""

    level: str
    upright: str

    def has_level(self, text: str) -> bool:
        return not set(self.level).isdisjoint(text)

    def has_upright(self, text: str) -> bool:
        return not set(self.upright).isdisjoint(text)

    def draws(self, text: str) -> bool:
        """Tell whether a line has walls, and is more drawing than words."""
        if not self.has_level(text) and not self.has_upright(text):
            return False
        return 2 * len("".join(re.findall(r"[^\W_]{2,}", text))) < len(text.strip())


BOX = WallStyle(LEFT_ARMS + RIGHT_ARMS, UP_ARMS + DOWN_ARMS)
UNDERSCORES, DASHES = WallStyle("_", "|"), WallStyle("-", "|")


class Drawing(NamedTuple):
    style: WallStyle
    lines: list[Line]
    notes: list[Message]


def find_drawing(lines: list[Line]) -> Drawing | None:
    """Return the longest stretch of lines that draw walls. Other lines that draw walls get a note."""
    style = _style("".join(line.text for line in lines if _may_have_upright(line.text)))
    drawn = [line for line in lines if style.draws(line.text)] if style else []
    if not style or len(drawn) < 2:
        return None
    # Some files have an empty line after every line.
    spacing = gcd(*(line.number - drawn[0].number for line in drawn))
    stretches = [[drawn[0]]]
    by_number = {line.number: line for line in lines}
    for upper, lower in pairwise(drawn):
        between = upper.number + spacing
        if lower.number == between:
            stretches[-1].append(lower)
        elif lower.number == between + spacing and not style.has_level(upper.text + lower.text):
            # Between two rows of cells there may be no wall at all.
            stretches[-1] += [by_number.get(between, Line(between, "")), lower]
        else:
            stretches.append([lower])
    kept = _without_underlines(max(stretches, key=len), style)
    if len(kept) < 2 or (style == DASHES and HORIZONTAL_WALL.search(kept[0].text + " " + kept[-1].text)):
        return None
    others = [line for line in lines if not kept[0].number <= line.number <= kept[-1].number]
    if any(all(ROW_OF_TILES.fullmatch(line.text) for line in pair) for pair in pairwise(others)):
        return None
    notes: list[Message] = [
        Doubt("line {line} looks like walls but lies outside the maze, and was skipped", line=line.number)
        for line in others
        if style.draws(line.text)
    ]
    return Drawing(style, kept, notes[:1])


def _may_have_upright(text: str) -> bool:
    """This is quick, because every line of every grid passes through it."""
    return "|" in text or (not text.isascii() and bool(re.search("[─-╿]", text)))


def _style(text: str) -> WallStyle | None:
    counts = {style: sum(map(text.count, set(style.upright))) for style in (BOX, DASHES)}
    if not any(counts.values()):
        return None
    if counts[BOX] > counts[DASHES]:
        return BOX if sum(symbol in text for symbol in set(BOX.level + BOX.upright)) > 1 else None
    return UNDERSCORES if text.count("_") > text.count("-") else DASHES


def _without_underlines(lines: list[Line], style: WallStyle) -> list[Line]:
    """Keep the lines that have upright walls, and the top and bottom walls where those stand alone."""
    with_uprights = [at for at, line in enumerate(lines) if style.has_upright(line.text)]
    if not with_uprights:
        return []
    first, last = with_uprights[0], with_uprights[-1]
    includes_top_wall = style == BOX and style.has_level(lines[first].text)
    includes_bottom_wall = style != DASHES and style.has_level(lines[last].text)
    if first > 0 and not includes_top_wall:
        first -= 1
    if not includes_bottom_wall:
        last += 1
    return lines[first : last + 1]


# Reading walls whose corners are not marked with `+` or `o`, so that the cells must be measured.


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
        self._has_labels = False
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
        grid.has_unread_marks = self._has_labels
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
                    self._has_labels = True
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
                cause = Doubt("this mark may hide a wall beneath it, and none is assumed")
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
            self._note(spot, Doubt("only half of this wall is drawn, and it is read as wall"))
            return WALL
        self._note(spot, Doubt("only half of this wall is drawn, and it is read as a gap"))
        return OPEN

    def _note(self, spot: Spot, cause: Message) -> None:
        """Only the first doubt of each kind is reported."""
        if cause.template not in self._notes:
            place = in_text(self._lines[spot[0]].number, spot[1])
            self._notes[cause.template] = at_place(place, cause)

    def _error(self, spot: Spot, cause: Message) -> MeiroError:
        return error_at(in_text(self._lines[spot[0]].number, spot[1]), cause)

    def _misaligned(self, spot: Spot) -> MeiroError:
        return misaligned_error(self._lines[spot[0]], spot[1])
