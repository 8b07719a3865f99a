"""Reading walls drawn like `+--+` or `o---o`. The cell (r, c) becomes the tile (2r + 1, 2c + 1)."""

import re

from game.core.errors import MeiroError
from game.core.maze import Tile
from game.core.messages import Message
from game.core.tiles import WALL
from game.formats.grid import Grid, Overrides, check_sides, error_at, in_text
from game.formats.micromouse import mark_ends_if_micromouse
from game.formats.source import Line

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
            cause = Message("no cells are drawn above this line of walls, so an open row is assumed")
            notes.append(Message("{place}: {cause}", place=in_text(line.number, left), cause=cause))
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
