"""Writes a maze in each export format. Every format reads back as the same maze."""

import os
import shutil
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from itertools import accumulate
from pathlib import Path
from uuid import uuid4

from game.core.maze import Maze, check_ends_apart
from game.core.messages import MeiroError
from game.core.rules import MOVES, Rules
from game.core.search.guide import route_to_keep
from game.core.tiles import FLOOR, GOAL, START, WALL, version_needed
from game.formats.export.drawing import TILE_PIXELS, as_svg
from game.formats.gaps import with_gaps
from game.formats.text.symbols import ROUTE

SUFFIXES = (".maze", ".txt", ".csv", ".png", ".svg")
PAGE_SUFFIX = ".html"  # `web/` writes it, and it is not read back
ALL_SUFFIXES = (*SUFFIXES, PAGE_SUFFIX)
PICTURE_SUFFIXES = (".png", ".svg")
SPECIAL_TILE_SUFFIXES = (".maze", ".svg")
AS_NUMBERS = str.maketrans(FLOOR + WALL + START + GOAL, "0123")


def check_format(maze: Maze, suffix: str) -> None:
    check_ends_apart(maze)
    if suffix not in SUFFIXES:
        raise MeiroError(
            "unknown format {suffix!r}: end the name with {names}",
            suffix=suffix,
            names=", ".join(ALL_SUFFIXES),
        )
    if maze.specials and suffix not in SPECIAL_TILE_SUFFIXES:
        raise MeiroError("{suffix} can't hold special tiles: use .maze or .svg", suffix=suffix)


def write_maze(
    maze: Maze, suffix: str, route: str = "", fields: Mapping[str, str] | None = None, has_gaps: bool = False
) -> bytes:
    """Return the file's bytes. If a route is given, the file shows it as the solution.

    With `has_gaps`, a picture has an entrance and an exit. An SVG still stores the maze without them.
    """
    drawn = with_gaps(maze) if has_gaps else maze
    check_format(maze, suffix)
    named = {plain_text(name): plain_text(value) for name, value in (fields or {}).items()}
    if suffix == ".maze":
        kept = route or route_to_keep(maze, named.get("route", ""))
        return _own_format(maze, named | {"route": kept}).encode()
    if suffix == ".svg":
        return as_svg(drawn, route, named.get("title", ""), _own_format(maze, named)).encode()
    if suffix == ".png":
        from game.formats.export.png import as_png

        return as_png(drawn, route)
    text = with_route(maze, route, {FLOOR: ROUTE})
    if suffix == ".csv":
        text = "\n".join(",".join(row) for row in text.translate(AS_NUMBERS).split("\n"))
    return f"{text}\n".encode()


def plain_text(text: str) -> str:
    """Keep only what a field may hold. Fields are one line, and XML bans control codes."""
    return "".join(char for char in text if char.isprintable() or char == "\u3000")


def _own_format(maze: Maze, fields: Mapping[str, str]) -> str:
    return "\n".join(
        [
            f"meiro {version_needed(maze.specials)}",
            *(f"{name}: {value}" for name, value in fields.items() if value),
            "",
            f"{maze}\n",
        ]
    )


def with_route(maze: Maze, route: str, marks: Mapping[str, str]) -> str:
    """Each symbol on the route is replaced by its mark, if it has one. The route must be walkable."""
    text, row = bytearray(str(maze).encode()), maze.width + 1
    if maze.specials:
        places: Iterable[int] = (y * row + x for made in Rules(maze).follow(route) for y, x in made.path)
    else:  # the same places, found quickly enough for a million moves
        strides = {move: down * row + right for move, (down, right) in MOVES.items()}
        places = accumulate(map(strides.__getitem__, route), initial=maze.start[0] * row + maze.start[1])
    codes = {ord(symbol): ord(mark) for symbol, mark in marks.items()}
    for place in places:
        text[place] = codes.get(text[place], text[place])
    return text.decode("latin-1")


# Writing a file atomically, so that a failure never leaves half of one.


def write_atomically(path: Path, data: bytes) -> None:
    """Write to a temporary file in the same folder, and rename it to `path` once it is safely on disk."""
    target = Path(os.path.realpath(path)) if os.path.islink(path) else path  # noqa: PTH114 (it never raises)
    temporary = target.parent / f".meiro-{uuid4().hex}"
    try:
        if target.exists() and not (target.is_file() and os.access(target, os.W_OK)):
            raise MeiroError("{name} is read-only or not a file: choose another name", name=path)
        with temporary.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        with suppress(OSError):
            shutil.copymode(target, temporary)
        temporary.replace(target)
    except OSError as error:
        raise MeiroError("{name}: cannot be written ({cause})", name=path, cause=error.strerror) from None
    finally:
        with suppress(OSError):
            temporary.unlink()


# A maze as a picture in a notebook such as Jupyter, which draws whatever has a `_repr_svg_` method.


# A browser is slow to draw more than this, and the notebook's file would hold all of it.
MAX_SIDE_DRAWN, MAX_MARKS_DRAWN = 301, 5000
LONGEST_SIDE_PIXELS = 720


@dataclass(frozen=True, repr=False)
class Picture:
    """A maze and a route on it. Outside a notebook it prints as text."""

    maze: Maze
    route: str = ""

    def __post_init__(self) -> None:
        if not self._is_too_large():  # a bad route must fail here, and not later inside the notebook
            list(Rules(self.maze).follow(self.route))

    def _repr_svg_(self) -> str:
        if self._is_too_large():
            return (
                '<svg xmlns="http://www.w3.org/2000/svg" width="720" height="30">'
                '<rect width="720" height="30" fill="#fff"/>'
                f'<text x="8" y="20" font-family="sans-serif" font-size="14">{self!r}</text></svg>'
            )
        tile = min(TILE_PIXELS, LONGEST_SIDE_PIXELS // (max(self.maze.width, self.maze.height) + 1))
        return as_svg(self.maze, self.route, "", "", tile)

    def __repr__(self) -> str:
        if self._is_too_large():
            return (
                f"A maze of {self.maze.width}x{self.maze.height}, too large to draw here. Use meiro export."
            )
        return with_route(self.maze, self.route, {FLOOR: ROUTE})

    def _is_too_large(self) -> bool:
        maze = self.maze
        return max(maze.width, maze.height) > MAX_SIDE_DRAWN or (
            sum(row.count(symbol) for row in maze.rows for symbol in maze.specials) > MAX_MARKS_DRAWN
        )
