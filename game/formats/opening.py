"""Opens a maze from a file, a code or pasted text, and records where it came from."""

import os
import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from datetime import date
from pathlib import Path

from game.core import codes
from game.core.generate.recipe import day_of
from game.core.maze import Maze
from game.core.messages import MeiroError, Message, Progress, no_progress
from game.core.replays import split_title
from game.core.rules import MOVES, Rules
from game.core.run import FILE, Origin, daily_origin
from game.core.tiles import CRATE, FLOOR, PIT, SPECIAL, START, WALL, version_needed
from game.formats.grid import NO_OVERRIDES, NeedsChoicesError, Overrides, check_sides
from game.formats.reading import Opened, read_maze
from game.formats.source import read_file


def open_named(name: str, overrides: Overrides = NO_OVERRIDES, report: Progress = no_progress) -> Opened:
    """Open the file with this name. If there is none, try the name as a maze code."""
    if os.path.lexists(name) or not codes.looks_like_a_code(name):
        return open_file(Path(name), overrides)
    try:
        opened = open_code(name, report)
    except MeiroError as error:
        raise MeiroError("{name}: no such file, and {cause}", name=name[:40], cause=error) from None
    if overrides == NO_OVERRIDES:
        return opened
    return open_bytes(
        f"meiro {version_needed(opened.maze.specials)}\n{opened.maze}".encode(), name[:40], overrides
    )  # The overrides change the maze, so it must not keep the code.


def open_code(code: str, report: Progress = no_progress) -> Opened:
    named = codes.decode(code)
    if isinstance(named, Maze):
        return Opened(named, Origin(FILE, codes.encode(named)))
    day = day_of(named, date.today())
    return Opened(named.build(report), daily_origin(day, named.edition) if day else Origin.of(named))


def open_titled(code: str, title: str, report: Progress = no_progress) -> Opened:
    """Open the code from a message. Only an own maze takes the title: any other is named by its code."""
    opened = open_code(code, report)
    if opened.origin.level != FILE:
        return opened
    return opened._replace(origin=Origin(FILE, opened.origin.code, title))


def open_file(path: Path, overrides: Overrides = NO_OVERRIDES) -> Opened:
    return open_bytes(read_file(path), path.name, overrides)


def open_bytes(data: bytes, name: str, overrides: Overrides = NO_OVERRIDES) -> Opened:
    """Read a maze, and put the file's name on it or on its refusal."""
    try:
        opened = read_maze(data, overrides)
    except NeedsChoicesError as error:
        cause = Message("{name}: {cause}", name=name, cause=error.cause)
        raise NeedsChoicesError(cause, error.legend, error.notes) from None
    except MeiroError as error:
        raise MeiroError("{name}: {cause}", name=name, cause=error) from None
    # A file's name need not be valid Unicode, but what we store must be.
    title = opened.fields.get("title") or name.encode(errors="replace").decode()
    return opened._replace(origin=Origin(FILE, name=title))


def open_pasted(text: str, name: str, report: Progress = no_progress) -> Opened:
    """Open pasted text, which may be a maze, a code, or a message that contains a code."""
    title, rest = split_title(text)
    if title:
        with suppress(MeiroError):
            return open_titled(codes.find(rest), title, report)
    try:
        return open_bytes(text.encode(errors="replace"), name)
    except MeiroError:
        with suppress(MeiroError):
            return open_code(text, report)
        if "\n" in text.strip() and "-" not in codes.find(text).replace(text, ""):
            raise
    return open_code(codes.find(text), report)


# Reading what a Python program hands over: a maze as a string or a list of rows, and a list of tiles.


# On one line, only these are unlike any file's name: a row with both ends, and a list of rows.
ONE_LINE_MAZE = re.compile(r"""(?=.*S)(?=.*G)[#.SG]+|\[\s*[\["'].*\]""")


def beyond_doubt(opened: Opened) -> Maze:
    """A program can't be asked which maze is meant."""
    if opened.doubts:
        raise MeiroError("{name}: {cause}", name=opened.origin.name, cause=opened.doubts[0])
    return opened.maze


def maze_from_string(text: str) -> Maze:
    """A path comes first, then a code, and then the text of a maze."""
    bare = text.strip()
    if os.path.lexists(text) or not (len(bare.splitlines()) > 1 or ONE_LINE_MAZE.fullmatch(bare)):
        return beyond_doubt(open_named(text))
    if codes.looks_like_a_code(text):  # a code may be broken over lines, but rows of 0 and 1 look the same
        with suppress(MeiroError):
            return beyond_doubt(open_named(text))
    return beyond_doubt(_read(text, "text"))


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
        return beyond_doubt(_read("\n".join(strings), "list"))
    tiles = [[_symbol(entry) for entry in row] for row in listed]
    texts = {entry for row in listed for entry in row if isinstance(entry, str)}
    specials = texts & set(SPECIAL)
    if not any(0 in row for row in tiles) and CRATE not in specials:  # then O is this list's floor
        specials.discard(PIT)
    # This is how `Maze.to_list` writes special tiles. In a list of nothing but strings, "1" is a wall.
    if specials and START in texts and not all(isinstance(entry, str) for row in listed for entry in row):
        numbers: dict[object, str] = {0: FLOOR, 1: WALL}
        grid = "\n".join("".join(numbers.get(entry, str(entry)) for entry in row) for row in tiles)
        return _read(f"meiro {version_needed(''.join(specials))}\n{grid}", "list").maze
    return _read("[" + ",\n".join(map(repr, tiles)) + "]", "list").maze  # In a list, 1 is always wall.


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


def _read(text: str, name: str) -> Opened:
    return open_bytes(text.encode(errors="replace"), name)
