"""Reading what a Python program hands over: a maze as a string or a list of rows, and a list of tiles."""

import os
import re
from collections.abc import Iterable, Sequence
from contextlib import suppress

from game.core import codes
from game.core.errors import MeiroError
from game.core.maze import Maze
from game.core.rules import MOVES, Rules
from game.core.tiles import CRATE, FLOOR, PIT, SPECIAL, START, WALL, version_needed
from game.formats.grid import check_sides
from game.formats.opening import open_bytes, open_named

# On one line, only these are unlike any file's name: a row with both ends, and a list of rows.
ONE_LINE_MAZE = re.compile(r"""(?=.*S)(?=.*G)[#.SG]+|\[\s*[\["'].*\]""")


def maze_from_string(text: str) -> Maze:
    """A path comes first, then a code, and then the text of a maze."""
    bare = text.strip()
    if os.path.lexists(text) or not (len(bare.splitlines()) > 1 or ONE_LINE_MAZE.fullmatch(bare)):
        return open_named(text).maze
    if codes.looks_like_a_code(text):  # a code may be broken over lines, but rows of 0 and 1 look the same
        with suppress(MeiroError):
            return open_named(text).maze
    return _read(text, "text")


def maze_from_rows(rows: Iterable[Iterable[object]]) -> Maze:
    """Rows are written out as text, so that they mean what they would mean in a file."""
    try:
        listed = [row if isinstance(row, str) else list(row) for row in rows]
    except TypeError:
        raise MeiroError("a maze is a path, a code, text, bytes or a list of rows") from None
    check_sides(max([len(listed), *map(len, listed)]))
    if strings := [row.rstrip("\r\n") for row in listed if isinstance(row, str)]:
        if len(strings) < len(listed):
            raise MeiroError("make every row a string, or every row a list")
        return _read("\n".join(strings), "list")
    tiles = [[_symbol(entry) for entry in row] for row in listed]
    texts = {entry for row in listed for entry in row if isinstance(entry, str)}
    specials = texts & set(SPECIAL)
    if not any(0 in row for row in tiles) and CRATE not in specials:  # then O is this list's floor
        specials.discard(PIT)
    # This is how `Maze.to_list` writes special tiles. In a list of nothing but strings, "1" is a wall.
    if specials and START in texts and not all(isinstance(entry, str) for row in listed for entry in row):
        numbers: dict[object, str] = {0: FLOOR, 1: WALL}
        grid = "\n".join("".join(numbers.get(entry, str(entry)) for entry in row) for row in tiles)
        return _read(f"meiro {version_needed(''.join(specials))}\n{grid}", "list")
    return _read("[" + ",\n".join(map(repr, tiles)) + "]", "list")


def route_from_tiles(rules: Rules, tiles: Iterable[Sequence[int]]) -> str:
    """The moves that lead from the start to each tile in turn."""
    try:
        listed = [(row, column) for row, column in tiles]
    except (TypeError, ValueError):
        raise MeiroError("a route is a string of U, D, L and R, or a list of (row, column)") from None
    if listed and listed[0] != rules.maze.start:
        raise MeiroError("a list of tiles must begin with the start, {tile}", tile=rules.maze.start)
    moves, state = [], rules.start
    for tile in listed[1:]:
        steps = () if rules.is_goal(state) else (rules.step(state, move) for move in MOVES)
        if not (made := next((made for made in steps if made and made.tile == tile), None)):
            raise MeiroError("no move leads from {here} to {there}", here=rules.tile_of(state), there=tile)
        moves.append(made.move)
        state = made.state
    return "".join(moves)


def _symbol(entry: object) -> int | str:
    """True, 1.0 and numpy's numbers all equal 1, but each prints in its own way."""
    if isinstance(entry, str):
        return str(entry)
    if isinstance(entry, Iterable):
        raise MeiroError("the brackets are nested too deeply; a maze is a list of rows")
    return int(entry == 1) if entry in (0, 1) else str(entry)


def _read(text: str, name: str) -> Maze:
    return open_bytes(text.encode(errors="replace"), name).maze
