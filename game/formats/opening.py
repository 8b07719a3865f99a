"""Opens a maze from a file, a code or pasted text, and records where it came from."""

import errno
import os
from collections.abc import Mapping, Sequence
from contextlib import suppress
from datetime import date
from pathlib import Path
from typing import NamedTuple

from game.core import codes
from game.core.errors import MeiroError
from game.core.maze import Maze, check_ends_apart
from game.core.messages import Message
from game.core.play.daily import daily_origin, day_of
from game.core.play.run import FILE, Origin, Run
from game.core.progress import Report, no_progress
from game.core.search.guide import Guide
from game.core.tiles import version_needed
from game.formats.raw_grid import Legend, NeedsChoicesError, Overrides, check_bytes
from game.formats.reading import NO_OVERRIDES, read_maze, read_stream


class Opened(NamedTuple):
    maze: Maze
    origin: Origin
    notes: Sequence[Message] = ()
    has_cells: bool = False
    fields: Mapping[str, str] | None = None
    legend: Legend | None = None  # A maze from a code has none.

    def run(self, report: Report = no_progress) -> Run:
        check_ends_apart(self.maze)
        return Run(self.origin, Guide(self.maze, report))


def open_named(name: str, overrides: Overrides = NO_OVERRIDES, report: Report = no_progress) -> Opened:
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


def open_code(code: str, report: Report = no_progress) -> Opened:
    named = codes.decode(code)
    if isinstance(named, Maze):
        return Opened(named, Origin(FILE, codes.encode(named)))
    day = day_of(named, date.today())
    return Opened(named.build(report), daily_origin(day, named.edition) if day else Origin.of(named))


def open_file(path: Path, overrides: Overrides = NO_OVERRIDES) -> Opened:
    return open_bytes(read_file(path), path.name, overrides)


def read_file(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            check_bytes(os.fstat(file.fileno()).st_size)
            return read_stream(file)
    except OSError as error:
        # Windows gives EINVAL for a name that no file can have, such as *.txt.
        if error.errno == errno.ENOENT or (error.errno == errno.EINVAL and not os.path.lexists(path)):
            raise MeiroError("{name}: no such file", name=path) from None
        raise MeiroError("{name}: cannot be read ({cause})", name=path, cause=error.strerror) from None


def open_bytes(data: bytes, name: str, overrides: Overrides = NO_OVERRIDES) -> Opened:
    try:
        maze, fields, notes, has_cells, legend = read_maze(data, overrides)
    except NeedsChoicesError as error:
        cause = Message("{name}: {cause}", name=name, cause=error.cause)
        raise NeedsChoicesError(cause, error.legend, error.notes) from None
    except MeiroError as error:
        raise MeiroError("{name}: {cause}", name=name, cause=error) from None
    # A file's name need not be valid Unicode, but what we store must be.
    title = fields.get("title") or name.encode(errors="replace").decode()
    return Opened(maze, Origin(FILE, name=title), notes, has_cells, fields, legend)


def open_pasted(text: str, name: str, report: Report = no_progress) -> Opened:
    """Open pasted text, which may be a maze, a code, or a message that contains a code."""
    try:
        return open_bytes(text.encode(errors="replace"), name)
    except MeiroError:
        with suppress(MeiroError):
            return open_code(text, report)
        if "\n" in text.strip() and "-" not in codes.find(text).replace(text, ""):
            raise
    return open_code(codes.find(text), report)
