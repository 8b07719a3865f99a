"""Opens a maze from a file, a code or pasted text, and records where it came from."""

import os
from contextlib import suppress
from datetime import date
from pathlib import Path

from game.core import codes
from game.core.errors import MeiroError
from game.core.maze import Maze
from game.core.messages import Message
from game.core.play.daily import daily_origin, day_of
from game.core.play.replays import split_title
from game.core.play.run import FILE, Origin
from game.core.progress import Report, no_progress
from game.core.tiles import version_needed
from game.formats.grid import NO_OVERRIDES, NeedsChoicesError, Overrides
from game.formats.reading import Opened, read_maze
from game.formats.source import read_file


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


def open_titled(code: str, title: str, report: Report = no_progress) -> Opened:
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


def open_pasted(text: str, name: str, report: Report = no_progress) -> Opened:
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
