"""A pack: a folder or a zip of maze files, in the natural order of their names."""

import os
import tempfile
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from game.core.maze import Maze, check_ends_apart
from game.core.messages import N_, MeiroError, Progress, Stage, no_progress
from game.core.search.grid_search import UNREACHED
from game.core.search.guide import Guide
from game.formats.archives import Unpacker, composed, files_under, is_zip, natural_key
from game.formats.opening import open_bytes
from game.formats.reading import Opened
from game.formats.source import read_file

MAX_MAZES = 200
MAX_TILES = 50_000_000  # in all, because every maze is kept in memory


class PackMaze(NamedTuple):
    file: str  # its path inside the pack
    title: str
    opened: Opened
    data: bytes = b""  # the file, if it is in doubt, for the preview

    @property
    def maze(self) -> Maze:
        return self.opened.maze

    @property
    def is_in_doubt(self) -> bool:
        """Nobody chose this file, so any guess may have made a maze of something else."""
        return self.opened.is_guessed


class Pack(NamedTuple):
    path: Path
    title: str
    mazes: list[PackMaze]  # Each has a route.
    skipped: list[MeiroError]  # Each names its file.


class EmptyPackError(MeiroError):
    def __init__(self, name: str, skipped: list[MeiroError]) -> None:
        super().__init__(N_("{name} holds no maze that can be played"), name=name)
        self.skipped = skipped


def is_pack(path: Path) -> bool:
    """A maze that is merely named like a zip is still a maze."""
    with suppress(OSError, ValueError):
        if is_zip(path) and path.is_file():
            with path.open("rb") as file:
                return file.read(2) == b"PK"
        return path.is_dir()
    return False


def pack_title(path: Path) -> str:
    return _storable(path.stem if is_zip(path) else path.name or str(path))


def read_pack(path: Path, report: Progress = no_progress) -> Pack:
    path = Path(os.path.abspath(path))  # noqa: PTH100 (`resolve` would give a link its target's name)
    if not is_zip(path):
        return _read_folder(path, path, report)
    with tempfile.TemporaryDirectory(prefix="meiro-", ignore_cleanup_errors=True) as temporary:
        return _read_folder(path, Unpacker(Path(temporary)).unpack(path), report)


def _read_folder(path: Path, folder: Path, report: Progress) -> Pack:
    files = sorted((file.relative_to(folder) for file in files_under(folder)), key=_order)
    if len(files) > MAX_MAZES:
        raise MeiroError(
            "{name} has {n} files, and a pack may have {limit}: divide it",
            name=path.name,
            n=len(files),
            limit=MAX_MAZES,
        )
    pack, room = Pack(path, pack_title(path), [], []), MAX_TILES
    for index, file in enumerate(files):
        report_file = partial(_report_share, report, index / len(files))
        report_file(Stage.CHECKING, 0)
        try:
            entry = _read_maze(folder, file, room, report_file)
        except MeiroError as error:
            pack.skipped.append(error)
        else:
            pack.mazes.append(entry)
            room -= entry.maze.width * entry.maze.height
    if not pack.mazes:
        raise EmptyPackError(path.name, pack.skipped)
    return pack


def _report_share(report: Progress, share: float, stage: Stage, share_of_file: float) -> None:
    """The bar counts files. A search inside one still reports, so that it can be cancelled."""
    report(Stage.CHECKING, share)


def _read_maze(folder: Path, file: Path, room: int, report: Progress) -> PackMaze:
    name = _storable(file.as_posix())
    data = read_file(folder / file)
    opened = open_bytes(data, name)
    try:
        check_playable(opened.maze, room, report)
    except MeiroError as error:
        raise MeiroError("{name}: {cause}", name=name, cause=error) from None
    title = opened.fields.get("title") or _storable(file.stem)
    opened = opened._replace(origin=replace(opened.origin, name=title))
    return PackMaze(name, title, opened, data if opened.is_guessed else b"")


def check_playable(maze: Maze, room: int, report: Progress) -> None:
    if maze.width * maze.height > room:
        raise MeiroError("the mazes of a pack may have {n:,} tiles in all", n=MAX_TILES)
    check_ends_apart(maze)
    if Guide(maze, report).par == UNREACHED:
        raise MeiroError("this maze has no route from S to G")


def _order(file: Path) -> list[str]:
    """The extension counts last, so that "cave.maze" comes before "cave 2.maze"."""
    return [natural_key(part) for part in (*file.parent.parts, file.stem, file.suffix)]


def _storable(name: str) -> str:
    """A file's name need not be valid Unicode, but what we store must be."""
    return composed(name).encode(errors="replace").decode()
