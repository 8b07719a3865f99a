"""Mazes written as rows of `#`, `.`, `S` and `G`."""

import re
import unicodedata
from itertools import takewhile
from typing import NamedTuple

from charset_normalizer import from_bytes

from game.core.errors import MeiroError
from game.core.maze import FLOOR, GOAL, MAX_SIDE, PORTALS, SPECIAL, START, Maze, find

MAX_BYTES = 256 * 2**20  # the largest grid at three bytes a tile, with room to spare
ENCODINGS = ["utf_8", "utf_16", "cp932"]
PLAIN = str.maketrans({" ": FLOOR, "s": START, "g": GOAL})
HEADER = re.compile(r"\s*meiro\s+(\d+)", re.IGNORECASE)

Line = tuple[int, str]  # its number in the file, and its text


class MazeFile(NamedTuple):
    maze: Maze
    fields: dict[str, str]  # such as "title"


def read_maze(data: bytes) -> MazeFile:
    if len(data) > MAX_BYTES:
        raise MeiroError("the file is too large: the limit is {size} MB", size=MAX_BYTES // 2**20)
    # A maze is no prose to guess a language from, so of the encodings that fit, the first is taken.
    fitting = from_bytes(data, cp_isolation=ENCODINGS, threshold=10)
    decoded = min(fitting, key=lambda match: ENCODINGS.index(match.encoding), default=None)
    if decoded is None or "\0" in (text := str(decoded)):
        raise MeiroError("this is not a text file")
    return parse_maze(text)


def parse_maze(text: str) -> MazeFile:
    numbered = enumerate(unicodedata.normalize("NFKC", text).splitlines(), 1)
    lines = [(number, line.rstrip()) for number, line in numbered if line.strip()]
    if not lines:
        raise MeiroError("the file is empty")
    if not (header := HEADER.fullmatch(lines[0][1])):
        return MazeFile(_parse_grid(lines, ""), {})
    if header[1] != "1":
        raise MeiroError("this file is from a newer Meiro: update to open it")
    named = list(takewhile(lambda line: ":" in line[1], lines[1:]))
    fields = {
        name.strip().lower(): value.strip() for name, value in (line.split(":", 1) for _, line in named)
    }
    if not (grid := lines[1 + len(named) :]):
        raise MeiroError("the file is empty")
    return MazeFile(_parse_grid(grid, SPECIAL), fields)


def _parse_grid(lines: list[Line], specials: str) -> Maze:
    indent = min(len(line) - len(line.lstrip()) for _, line in lines)
    if max(len(lines), *(len(line) - indent for _, line in lines)) > MAX_SIDE:
        raise MeiroError("the maze is too large: the limit is {n} tiles a side", n=MAX_SIDE)
    rows = tuple(line[indent:].translate(PLAIN) for _, line in lines)
    for (number, _), row in zip(lines, rows, strict=True):
        if unknown := re.search(f"[^#.SG{re.escape(specials)}]", row):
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
    for portal in PORTALS:
        if len(found := list(find(rows, portal))) not in (0, 2):
            raise MeiroError(
                "line {line}, column {column}: portal {symbol} is not one of a pair; use it exactly twice",
                line=lines[found[-1][0]][0],
                column=indent + found[-1][1] + 1,
                symbol=portal,
            )
    return Maze.from_rows(rows)
