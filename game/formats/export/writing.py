"""Writes a maze in each export format. Every format reads back as the same maze."""

from collections.abc import Mapping

from game.core.errors import MeiroError
from game.core.maze import Maze, check_ends_apart
from game.core.tiles import FLOOR, GOAL, START, WALL, version_needed
from game.formats.export.gaps import with_gaps
from game.formats.export.route_text import with_route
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
        return _own_format(maze, named | {"route": route}).encode()
    if suffix == ".svg":
        from game.formats.export.svg import as_svg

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
