"""From a file or a code to a maze that knows where it came from."""

import os
from datetime import date
from pathlib import Path
from typing import NamedTuple

from game.core import codes
from game.core.daily import daily_origin, day_of
from game.core.errors import MeiroError
from game.core.guide import Guide
from game.core.maze import Maze
from game.core.run import FILE, Origin, Run
from game.formats.grid import MAX_BYTES, read_maze


class Opened(NamedTuple):
    maze: Maze
    origin: Origin

    def run(self) -> Run:
        return Run(self.origin, Guide(self.maze))


def open_named(name: str) -> Opened:
    """A file or, where there is none of that name, a code."""
    if os.path.lexists(name) or not codes.looks_like_one(name):
        return open_file(Path(name))
    try:
        return open_code(name)
    except MeiroError as error:
        raise MeiroError("{name}: no such file, and {cause}", name=name, cause=error) from None


def open_code(code: str) -> Opened:
    recipe = codes.decode(code)
    day = day_of(recipe, date.today())
    return Opened(recipe.build(), daily_origin(day) if day else Origin.of(recipe))


def open_file(path: Path) -> Opened:
    try:
        with path.open("rb") as file:
            return open_bytes(file.read(MAX_BYTES + 1), path.name)
    except FileNotFoundError:
        raise MeiroError("{name}: no such file", name=path) from None
    except OSError as error:
        raise MeiroError("{name}: cannot be read ({cause})", name=path, cause=error.strerror) from None


def open_bytes(data: bytes, name: str) -> Opened:
    try:
        maze, fields = read_maze(data)
    except MeiroError as error:
        raise MeiroError("{name}: {cause}", name=name, cause=error) from None
    # A file's name need not be valid Unicode, but what we store must be.
    return Opened(maze, Origin(FILE, name=fields.get("title") or name.encode(errors="replace").decode()))
