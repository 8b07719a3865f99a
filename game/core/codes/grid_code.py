"""The code of a maze that was drawn or opened, which has no seed. It holds the whole grid.

First come the width and the height, two digits each, and one digit that says whether the maze is regular.
Then comes a bit for each tile that may be wall. Last, each start, goal and special tile has one digit for
its symbol and four for its place.

A *regular* maze has its cells, pillars and border where a generator puts them, so only the tiles between
those need a bit.
"""

from game.core.codes import base32
from game.core.errors import MeiroError
from game.core.maze import Maze, check_size_for_cat
from game.core.tiles import CAT, FLOOR, GOAL, KINDS, START, WALL

MAX_GRID_CODE_SIDE = 201  # tiles a side
# The symbol that each digit stands for.
MARKS = dict(enumerate(START + GOAL)) | {
    digit: symbol for kind in KINDS for digit, symbol in enumerate(kind.symbols, kind.first_digit)
}
DIGIT_OF_MARK = {symbol: digit for digit, symbol in MARKS.items()}
MARK_DIGITS = 5


def has_grid_code(maze: Maze) -> bool:
    return max(maze.width, maze.height) <= MAX_GRID_CODE_SIDE


def _fixed_tiles(width: int, height: int, is_regular: bool) -> list[str]:
    """The tiles in reading order. Each is wall or floor if its place decides that, and "" if a bit does."""

    def fixed(row: int, column: int) -> str:
        if row in (0, height - 1) or column in (0, width - 1):
            return WALL
        if row % 2 != column % 2:
            return ""
        return FLOOR if row % 2 else WALL

    return [fixed(row, column) if is_regular else "" for row in range(height) for column in range(width)]


def encode_grid(maze: Maze) -> str:
    tiles = str(maze).replace("\n", "")
    pairs = zip(tiles, _fixed_tiles(maze.width, maze.height, True), strict=True)
    is_regular = all((tile == WALL) == (fixed == WALL) for tile, fixed in pairs if fixed)
    pairs = zip(tiles, _fixed_tiles(maze.width, maze.height, is_regular), strict=True)
    bits = "".join("1" if tile == WALL else "0" for tile, fixed in pairs if not fixed)
    marks = (
        base32.write(DIGIT_OF_MARK[tile], 1) + base32.write(at, 4)
        for at, tile in enumerate(tiles)
        if tile in DIGIT_OF_MARK
    )
    size = base32.write(maze.width, 2) + base32.write(maze.height, 2) + base32.write(is_regular, 1)
    return size + base32.write(int("0" + bits, 2), base32.digits_for(len(bits))) + "".join(marks)


def decode_grid(text: str) -> Maze:
    width, height = base32.read(text[:2]), base32.read(text[2:4])
    if max(width, height) > MAX_GRID_CODE_SIDE:
        raise MeiroError("that code is too large: the limit is {n} tiles a side", n=MAX_GRID_CODE_SIDE)
    tiles = _fixed_tiles(width, height, text[4:5] == "1")
    count = tiles.count("")
    end = 5 + base32.digits_for(count)
    bits = iter(f"{base32.read(text[5:end]):0{count}b}")
    for at, tile in enumerate(tiles):
        if not tile:
            tiles[at] = WALL if next(bits) == "1" else FLOOR
    marks = [
        (base32.read(text[at]), base32.read(text[at + 1 : at + MARK_DIGITS]))
        for at in range(end, len(text), MARK_DIGITS)
    ]
    is_sound = (len(text) - end) % MARK_DIGITS == 0 and all(
        mark in MARKS and at < len(tiles) for mark, at in marks
    )
    if is_sound:
        for mark, at in marks:
            tiles[at] = MARKS[mark]
    if tiles.count(START) != 1 or tiles.count(CAT) > 1 or GOAL not in tiles:
        raise MeiroError("that code has a typo: check each character")
    if CAT in tiles:
        check_size_for_cat(width, height)
    return Maze.from_rows(["".join(tiles[at : at + width]) for at in range(0, len(tiles), width)])
