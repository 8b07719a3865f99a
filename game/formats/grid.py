"""Mazes written as rows of `#`, `.`, `S` and `G`."""

import re
import unicodedata

from charset_normalizer import from_bytes

from game.core.errors import MeiroError
from game.core.maze import FLOOR, GOAL, MAX_SIDE, START, Maze, find

MAX_BYTES = 256 * 2**20  # the largest grid at three bytes a tile, with room to spare
PLAIN = str.maketrans({" ": FLOOR, "s": START, "g": GOAL})
UNKNOWN_SYMBOL = re.compile(r"[^#.SG]")

Line = tuple[int, str]  # its number in the file, and its text


def read_maze(data: bytes) -> Maze:
    if len(data) > MAX_BYTES:
        raise MeiroError("the file is too large: the limit is {size} MB", size=MAX_BYTES // 2**20)
    decoded = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp932"], threshold=10).best()
    if decoded is None or "\0" in (text := str(decoded)):
        raise MeiroError("this is not a text file")
    return parse_maze(text)


def parse_maze(text: str) -> Maze:
    numbered = enumerate(unicodedata.normalize("NFKC", text).splitlines(), 1)
    lines = [(number, line.rstrip()) for number, line in numbered if line.strip()]
    if not lines:
        raise MeiroError("the file is empty")
    return _parse_grid(lines)


def _parse_grid(lines: list[Line]) -> Maze:
    indent = min(len(line) - len(line.lstrip()) for _, line in lines)
    if max(len(lines), *(len(line) - indent for _, line in lines)) > MAX_SIDE:
        raise MeiroError("the maze is too large: the limit is {n} tiles a side", n=MAX_SIDE)
    rows = tuple(line[indent:].translate(PLAIN) for _, line in lines)
    for (number, _), row in zip(lines, rows, strict=True):
        if unknown := UNKNOWN_SYMBOL.search(row):
            raise MeiroError(
                "line {line}, column {column}: unknown symbol {symbol!r}; use # for wall and . for floor",
                line=number,
                column=indent + unknown.start() + 1,
                symbol=unknown[0],
            )
        if len(row) != len(rows[0]):
            raise MeiroError(
                "line {line} has {found} tiles but line {first} has {expected}: make the rows equally long",
                line=number,
                found=len(row),
                first=lines[0][0],
                expected=len(rows[0]),
            )

    starts = find(rows, START)
    if not next(starts, None):
        raise MeiroError("there is no S: mark the start with S")
    if second := next(starts, None):
        raise MeiroError(
            "line {line}, column {column}: a second S; keep only one start",
            line=lines[second[0]][0],
            column=indent + second[1] + 1,
        )
    if not any(GOAL in row for row in rows):
        raise MeiroError("there is no G: mark the goal with G")
    return Maze.from_rows(rows)
