"""Reading a zip or a folder that somebody else made, within limits and without its clutter."""

import os
import re
import shutil
import stat
import sys
import unicodedata
import zlib
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from game.core.messages import MeiroError
from game.formats.source import decoded

MAX_MEGABYTES, MAX_FILES = 200, 10_000
MAX_NAME_BYTES, MAX_DEPTH = 240, 20
CLUTTER = {"__macosx", "__pycache__", "thumbs.db", "desktop.ini", "venv", "site-packages", "node_modules"}
IS_ENCRYPTED, IS_UTF8 = 0x1, 0x800  # flags of a zip's member
NOT_ON_WINDOWS = re.compile(r'(?i)[:*?"<>|\x00-\x1f]|[. ]$|^(?=(con|prn|aux|nul|com\d|lpt\d) *(\.|$))')


class Place(NamedTuple):
    """Where a member of a zip goes."""

    folder: Path
    file: str  # empty if only the folder is made


def is_zip(path: Path) -> bool:
    return path.suffix.lower() == ".zip" and not os.path.isdir(path)  # noqa: PTH112 (it never raises)


def is_clutter(name: str) -> bool:
    """Whether a system or a tool made this file or folder, and not a person."""
    return name.startswith(".") or name.lower() in CLUTTER


def composed(name: str) -> str:
    """macOS stores が as か and a mark, which a spreadsheet would not match with the class register."""
    return unicodedata.normalize("NFC", name)


def natural_key(name: str) -> str:
    """Sorts numbers by value, in digits of either width, so that "maze 2" comes before "maze 10"."""
    folded = unicodedata.normalize("NFKC", name).casefold()
    return re.sub(r"\d+", lambda number: number[0].zfill(20), folded)


def children(folder: Path) -> list[Path]:
    """The files and folders directly inside a folder, in order."""
    try:
        paths = [path for path in folder.iterdir() if not is_clutter(path.name)]
        return sorted(path for path in paths if path.is_file() or path.is_dir())
    except OSError as error:
        raise MeiroError("{name}: cannot be read ({cause})", name=folder, cause=error.strerror) from None


def files_under(folder: Path) -> list[Path]:
    """The files at any depth, the shallowest first. A link to a folder is not followed."""
    paths = children(folder)
    for path in paths:  # The list grows as folders are opened.
        if path.is_dir() and not path.is_symlink():
            paths += children(path)
        if len(paths) > MAX_FILES:
            raise MeiroError("{name} holds more than {limit} files", name=folder.name, limit=MAX_FILES)
    return [path for path in paths if path.is_file()]


class Unpacker:
    """Unpacks zips into a folder of the caller's. They share one limit, so zips in a zip gain nothing."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._zips = self._files = self._bytes = 0

    def unpack(self, path: Path) -> Path:
        """Return a new folder with the zip's contents."""
        self._zips += 1
        target = self._folder / str(self._zips)
        try:
            if not stat.S_ISREG(path.stat().st_mode):
                raise MeiroError("{name} is not a file", name=path)
            self._check_size(path, path.stat().st_size, 0)
            with ZipFile(path) as archive:
                places = [(member, _place(member)) for member in archive.infolist()]
                folders = {place.folder for _, place in places}
                self._admit(path, [member for member, place in places if place.file], len(folders))
                target.mkdir()
                for folder in folders:
                    (target / folder).mkdir(parents=True, exist_ok=True)
                for member, place in places:
                    if place.file:
                        _extract(archive, member, target / place.folder / place.file)
        except MeiroError:
            raise
        except (BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError):
            raise MeiroError("{name} is damaged, or is not a zip", name=path.name) from None
        except OSError as error:
            raise MeiroError(
                "{name}: cannot be read ({cause})", name=path.name, cause=error.strerror
            ) from None
        return target

    def _admit(self, path: Path, members: list[ZipInfo], folders: int) -> None:
        """`zipfile` reads no more than a member's stated size, but only for the two usual methods."""
        size = sum(member.file_size for member in members)
        self._check_size(path, size, len(members) + folders)
        for member in members:
            if member.flag_bits & IS_ENCRYPTED or member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
                raise MeiroError(
                    "{name} has a password or an unusual compression: unpack it yourself", name=path.name
                )
        self._bytes += size
        self._files += len(members) + folders

    def _check_size(self, path: Path, size: int, files: int) -> None:
        if self._bytes + size > MAX_MEGABYTES * 2**20 or self._files + files > MAX_FILES:
            raise MeiroError(
                "{name} is too large: the limit is {megabytes} MB and {files} files, once unpacked",
                name=path.name,
                megabytes=MAX_MEGABYTES,
                files=MAX_FILES,
            )


def _name(member: ZipInfo) -> str:
    """Without the flag, macOS still writes UTF-8, and Japanese Windows writes Shift_JIS."""
    name = member.orig_filename  # `filename` has lost the second byte of 表 on Windows, which is a backslash.
    if member.flag_bits & IS_UTF8:
        return name
    return decoded(name.encode("cp437")) or name


def _place(member: ZipInfo) -> Place:
    """Clutter and links are left out, but the folder that they are in stays, because it may be a pupil's."""
    *folders, file = re.split(r"[/\\]", composed(_name(member)))
    folders = [name for name in folders if name not in ("", ".")]
    if ".." in folders or len(folders) > MAX_DEPTH:
        return Place(Path(), "")
    kept = list(takewhile(lambda name: not is_clutter(name), folders))
    if kept != folders or is_clutter(file) or stat.S_ISLNK(member.external_attr >> 16):
        file = ""
    return Place(Path(*map(_storable, kept)), _storable(file))


def _storable(name: str) -> str:
    if len(name.encode()) > MAX_NAME_BYTES:  # The end is kept, because it tells the kind of file.
        name = name[:40] + "…" + name[-15:]
    if sys.platform == "win32":
        return NOT_ON_WINDOWS.sub("_", name)
    return name.replace("\0", "_")


def _extract(archive: ZipFile, member: ZipInfo, path: Path) -> None:
    free, copies = path, 1
    while free.exists():  # A zip may hold one name twice, and some disks ignore case.
        copies += 1
        free = path.with_stem(f"{path.stem} ({copies})")
    with archive.open(member) as source, free.open("xb") as file:
        shutil.copyfileobj(source, file)
    if member.external_attr >> 16 & stat.S_IXUSR:
        free.chmod(0o700)
