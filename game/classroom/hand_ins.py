"""Finds who handed in what, in a folder or a zip as a learning platform or a teacher made it."""

import re
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from game.classroom.checking import check_readable
from game.classroom.notebooks import code_cells, is_notebook
from game.core.messages import MeiroError
from game.formats.archives import Unpacker, children, composed, files_under, is_zip

PYTHON_SUFFIXES = (".py", ".pyw", ".ipynb")
DOCUMENTS = re.compile(r"(?i)\.(pdf|docx?|xlsx?|pptx?|csv|txt|md|html|png|jpe?g|heic|zip)")
MOODLE_NAME = re.compile(r"(.+)_(\d+)_assignsubmission_")
TEAMS_FOLDERS = ["Submitted files", "Working files"]
TEAMS_VERSION = re.compile(r"(?:Version|バージョン) ?(\d+)")
MAX_ZIP_DEPTH = 3
IMPORT = re.compile(r"(?m)(?:^|[;:])[ \t]*(?:from[ \t]+(\S+)[ \t]+)?import[ \t]+\(?([^#;\r\n]+)")


class File(NamedTuple):
    path: Path  # on disk, which for a member of a zip is in the temporary folder
    name: str  # as the teacher knows it, such as class.zip/Sato/maze.py

    def at(self, path: Path) -> "File":
        """A file inside this folder."""
        return File(path, str(self.name / path.relative_to(self.path)))


@dataclass
class HandIn:
    name: str  # of the pupil's folder or file
    pupil: str | None  # None for a file that was named by itself
    programs: list[File] = field(default_factory=list)
    problem: MeiroError | None = None  # why a part of it could not be opened


class Finder:
    """What it unpacks lasts until it is closed. Finding runs nothing."""

    def __init__(self, any_language: bool = False) -> None:
        self._any_language = any_language
        self._temporary = tempfile.TemporaryDirectory(prefix="meiro-", ignore_cleanup_errors=True)
        self._unpacker = Unpacker(Path(self._temporary.name))
        self.left_out: list[str] = []  # folders that lie beside programs, and so are not taken for pupils

    def close(self) -> None:
        self._temporary.cleanup()

    def find(self, path: Path) -> list[HandIn]:
        """The hand-ins in a folder or a zip. There are none unless somebody sent a program."""
        hand_ins = self._in_class(self._opened(File(path, str(path))))
        return hand_ins if any(hand_in.programs for hand_in in hand_ins) else []

    def _opened(self, folder: File) -> File:
        return File(self._unpacker.unpack(folder.path), folder.name) if is_zip(folder.path) else folder

    def _in_class(self, folder: File, depth: int = 0) -> list[HandIn]:
        inside = [folder.at(path) for path in children(folder.path)]
        folders = [each for each in inside if each.path.is_dir() or is_zip(each.path)]
        if from_moodle := [each for each in inside if MOODLE_NAME.match(each.path.name)]:
            others = [each for each in folders if each not in from_moodle]
            return self._from_moodle(from_moodle) + [self._of_pupil(each) for each in others]
        if any(self._is_program(each.path) for each in inside):
            return self._one_for_each_program(inside)
        if self._any_language and not folders:
            return self._one_for_each_program(inside)
        if [each.path.name for each in folders] == TEAMS_FOLDERS:
            del folders[1]
        if len(folders) == 1 and depth <= MAX_ZIP_DEPTH:
            wrapped = self._in_class(self._opened(folders[0]), depth + 1)
            holds_one_program = len(wrapped) == 1 and Path(wrapped[0].name).suffix.lower() in PYTHON_SUFFIXES
            if not holds_one_program:  # Otherwise it is no wrapper, but the only pupil.
                return wrapped
        return [self._of_pupil(each) for each in folders]

    def _is_program(self, path: Path) -> bool:
        if self._any_language:
            return path.is_file() and not DOCUMENTS.fullmatch(path.suffix)
        return path.is_file() and path.suffix.lower() in PYTHON_SUFFIXES

    def _one_for_each_program(self, inside: list[File]) -> list[HandIn]:
        """Google Classroom puts all the files side by side, and so may a teacher."""
        files = [each for each in inside if each.path.is_file() and not is_zip(each.path)]
        if not self._any_language:
            files = _without_modules([each for each in files if self._is_program(each.path)])
        hand_ins = [HandIn(file.name, composed(file.path.stem), [file]) for file in files]
        names = {each.path.name for each in files}
        for each in inside:
            if is_zip(each.path):
                hand_in = self._of_pupil(each)
                is_backup = len(names & {program.path.name for program in hand_in.programs}) > 1
                if hand_in.programs and not is_backup:
                    hand_ins.append(hand_in)
            elif each.path.is_dir():
                self.left_out.append(each.name)
        return hand_ins

    def _from_moodle(self, inside: list[File]) -> list[HandIn]:
        """Moodle begins each folder or file with a pupil's name and number. A pupil may have several."""
        sent: dict[tuple[str, str], list[File]] = {}
        for each in inside:
            if match := MOODLE_NAME.match(composed(each.path.name)):
                sent.setdefault((match[1], match[2]), []).append(each)
        namesakes = Counter(name for name, _number in sent)
        return [
            self._hand_in(name if namesakes[name] == 1 else f"{name} ({number})", places)
            for (name, number), places in sent.items()
        ]

    def _of_pupil(self, folder: File) -> HandIn:
        name = folder.path.stem if is_zip(folder.path) else folder.path.name
        return self._hand_in(composed(name), [folder])

    def _hand_in(self, pupil: str, places: list[File]) -> HandIn:
        hand_in = HandIn(places[0].name, pupil)
        files = [file for place in places for file in self._files_in(place, hand_in)]
        programs = _latest_version([file for file in files if self._is_program(file.path)])
        hand_in.programs = programs if self._any_language else _without_modules(programs)
        return hand_in

    def _files_in(self, place: File, hand_in: HandIn, zips: int = 0) -> list[File]:
        if place.path.is_file() and (not is_zip(place.path) or zips == MAX_ZIP_DEPTH):
            return [place]
        zips += is_zip(place.path)
        try:
            folder = self._opened(place)
            paths = files_under(folder.path)
        except MeiroError as error:  # One pupil's broken zip must not stop the class.
            hand_in.problem = error
            return []
        return [file for path in paths for file in self._files_in(folder.at(path), hand_in, zips)]


def _latest_version(programs: list[File]) -> list[File]:
    """Teams keeps a folder for each time that the work was handed in."""

    def version(file: File) -> int:
        matches = map(TEAMS_VERSION.fullmatch, Path(composed(file.name)).parts)
        return max((int(match[1]) for match in matches if match), default=0)

    latest = max(map(version, programs), default=0)
    return [file for file in programs if version(file) == latest]


def _without_modules(files: list[File]) -> list[File]:
    """In a class, `import queue` means Python's own, even if one pupil's program is called queue.py."""
    modules = {
        composed(str(module))
        for file in files
        for module in _imported_by(file.path)
        if module != file.path and module.stem not in sys.stdlib_module_names
    }
    return [file for file in files if composed(str(file.path)) not in modules] or files


def _imported_by(path: Path) -> Iterator[Path]:
    """The files that a program would import, if they were there. It may have syntax errors."""
    try:
        check_readable(path)
        source = code_cells(path) if is_notebook(path) else path.read_bytes()
    except (MeiroError, OSError):
        return
    for package, names in IMPORT.findall(source.decode("utf-8-sig", "replace")):
        for name in names.split(","):
            place = path.parent
            for part in re.findall(r"\w+", package) + re.findall(r"\w+", name.split(" as ")[0]):
                yield place / f"{part}.py"
                place /= part
                yield place / "__init__.py"
