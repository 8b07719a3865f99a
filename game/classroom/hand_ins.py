"""Finds who handed in what, in a folder or a zip as a learning platform or a teacher made it."""

import filecmp
import re
import tempfile
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from game.classroom.allowance import OwnFiles
from game.classroom.notebooks import is_python
from game.core.messages import N_, MeiroError
from game.formats.archives import Unpacker, children, composed, files_under, is_zip, natural_key

DOCUMENTS = re.compile(r"(?i)\.(pdf|docx?|xlsx?|pptx?|csv|txt|md|html|png|jpe?g|heic|zip)")
PROGRAM_ENDING = re.compile(r"(?i)\.(pyw?|ipynb|txt)\b")
# As made by Moodle's mod/assign/classes/downloader.php, and by Canvas's lib/content_zipper.rb.
MOODLE_NAME = re.compile(r"(?P<pupil>.+?)_(?P<number>\d+)_assignsubmission_[a-z]*_?(?P<name>.*)")
CANVAS_NAME = re.compile(
    r"(?:LATE_)?(?P<pupil>\w+?)_(?:LATE_)?(?P<number>\d+|(?<=anon_)[^\W_]+)_"
    r"(?:(?P<upload>\d+)_(?P<name>.+)|(?:text|link)\.html)"
)
SENT_AGAIN = re.compile(r"-\d+(?=\.\w+$)")  # Canvas calls the second helper.py helper-1.py.
SUBMITTED_FILES = "Submitted files"
TEAMS_VERSION = re.compile(r"(?:Version|バージョン) ?(\d+)")
MAX_ZIP_DEPTH = 3


class File(NamedTuple):
    path: Path  # on disk, which for a member of a zip is in the temporary folder
    name: str  # as the teacher knows it, such as class.zip/Sato/maze.py
    place: Path = Path()  # among the pupil's own files

    def at(self, path: Path) -> "File":
        """A file inside this folder."""
        inside = path.relative_to(self.path)
        return File(path, str(self.name / inside), self.place / inside)


@dataclass
class HandIn:
    name: str  # of the pupil's folder or file
    pupil: str | None  # None for a file that was named by itself
    programs: list[File] = field(default_factory=list)
    files: OwnFiles | None = None  # None for a file that was named by itself
    identifier: str = ""  # Moodle's number for the participant
    problem: MeiroError | None = None  # why a part of it could not be opened


class WhichAssignmentError(MeiroError):
    def __init__(self, names: list[str]) -> None:
        super().__init__(N_("choose an assignment with --assignment NAME: {names}"), names=", ".join(names))
        self.names = names


class Finder:
    """What it unpacks lasts until it is closed. Finding runs nothing."""

    def __init__(self, any_language: bool = False, assignment: str | None = None) -> None:
        self._any_language, self._assignment = any_language, assignment
        self._temporary = tempfile.TemporaryDirectory(prefix="meiro-", ignore_cleanup_errors=True)
        self._unpacker = Unpacker(Path(self._temporary.name))
        self.passed_over: list[str] = []  # what is neither checked nor a part of something that is
        self.has_assignments = False

    def close(self) -> None:
        self._temporary.cleanup()

    def find(self, path: Path) -> list[HandIn]:
        """The hand-ins in a folder or a zip. There are none unless somebody sent a program."""
        hand_ins = self._in_class(self._opened(File(path, str(path))))
        return hand_ins if any(hand_in.programs for hand_in in hand_ins) else []

    def _opened(self, folder: File) -> File:
        return folder._replace(path=self._unpacker.unpack(folder.path)) if is_zip(folder.path) else folder

    def _pass_over(self, files: list[File]) -> None:
        self.passed_over += [file.name for file in files]

    def _in_class(self, folder: File, depth: int = 0) -> list[HandIn]:
        inside = [folder.at(path)._replace(place=Path()) for path in children(folder.path)]
        folders = [each for each in inside if each.path.is_dir() or is_zip(each.path)]
        files = [each for each in inside if each not in folders]
        if named := _matching(MOODLE_NAME, inside) or _named_by_canvas(inside):
            others = [each for each in inside if each not in named]
            hand_ins = self._by_prefix(named) + [self._of_pupil(each) for each in others if each in folders]
            return hand_ins + self._side_by_side([each for each in others if each in files])
        if submitted := _submitted_files(folders):
            self._pass_over([each for each in inside if each != submitted])
            return self._in_class(submitted, depth + 1)
        if folder.path.name == SUBMITTED_FILES or _are_from_teams(folders):
            self._pass_over(files)
            return self._from_teams(folders)
        if any(self._is_program(each.path) for each in files) or (self._any_language and not folders):
            return self._side_by_side(inside)
        self._pass_over(files)
        if len(folders) == 1 and depth <= MAX_ZIP_DEPTH and not self._holds_one_program(folders[0]):
            return self._in_class(self._opened(folders[0]), depth + 1)
        return [self._of_pupil(each) for each in folders]

    def _holds_one_program(self, folder: File) -> bool:
        """Then it is no wrapper around a class, but the only pupil."""
        if is_zip(folder.path):
            return False
        inside = children(folder.path)
        is_flat = not any(path.is_dir() or is_zip(path) or MOODLE_NAME.match(path.name) for path in inside)
        return is_flat and sum(map(self._is_program, inside)) == 1

    def _is_program(self, path: Path) -> bool:
        """A link could lead to one of the teacher's files."""
        if path.is_symlink() or not path.is_file():
            return False
        return not DOCUMENTS.fullmatch(path.suffix) if self._any_language else is_python(path)

    def _side_by_side(self, inside: list[File]) -> list[HandIn]:
        """As from Google Classroom. Each file is a pupil of its own, and can't import another."""
        hand_ins, loose = [], {each.path.name: each.path for each in inside}
        for each in inside:
            path = each.path
            if is_zip(path):
                hand_in = self._of_pupil(each)
                twins = [
                    (file.path, loose[file.path.name]) for file in hand_in.programs if file.path.name in loose
                ]
                is_backup = sum(filecmp.cmp(*pair, shallow=False) for pair in twins) > 1
                if hand_in.problem or (hand_in.programs and not is_backup):
                    hand_ins.append(hand_in)
                    continue
            elif self._is_program(path) or (self._any_language and path.is_file() and not path.is_symlink()):
                pupil = path.stem if self._any_language else PROGRAM_ENDING.sub("", path.name)
                hand_ins.append(HandIn(each.name, composed(pupil), [each], {Path(path.name): path}))
                continue
            self._pass_over([each])
        return hand_ins

    def _by_prefix(self, named: dict[File, re.Match[str]]) -> list[HandIn]:
        """A pupil may have several files or folders, which get their own names back."""
        sent: dict[tuple[str, str], list[File]] = {}
        for each, match in named.items():
            name = match["name"] or ""
            if match.re is CANVAS_NAME:
                name = SENT_AGAIN.sub("", name)
            place = Path() if each.path.is_dir() else Path(name if name.strip(".") else each.path.name)
            sent.setdefault((match["pupil"], match["number"]), []).append(each._replace(place=place))
        is_moodle = any(match.re is MOODLE_NAME for match in named.values())
        namesakes, hand_ins = Counter(pupil for pupil, _number in sent), []
        for (pupil, number), places in sent.items():
            hand_ins.append(self._hand_in(pupil if namesakes[pupil] == 1 else f"{pupil} ({number})", places))
            hand_ins[-1].identifier = number if is_moodle else ""
        return hand_ins

    def _from_teams(self, pupils: list[File]) -> list[HandIn]:
        """Each pupil has a folder for every assignment, and in it one for each time that it was handed in."""
        folders = {pupil: _assignments_of(pupil) for pupil in pupils}
        names = sorted({name for own in folders.values() for name in own}, key=natural_key)
        self.has_assignments = bool(names)
        chosen = composed(self._assignment) if self._assignment is not None else None
        if not names or (chosen is None and len(names) == 1):
            return [self._of_pupil(pupil) for pupil in pupils]
        if chosen not in names:
            raise WhichAssignmentError(names)
        return [
            self._hand_in(composed(pupil.path.name), [pupil.at(own[chosen])])
            if chosen in own
            else HandIn(pupil.name, composed(pupil.path.name))
            for pupil, own in folders.items()
        ]

    def _of_pupil(self, folder: File) -> HandIn:
        name = folder.path.stem if is_zip(folder.path) else folder.path.name
        return self._hand_in(composed(name), [folder])

    def _hand_in(self, pupil: str, places: list[File]) -> HandIn:
        hand_in = HandIn(places[0].name, pupil)
        files = [file for place in places for file in self._files_in(place, hand_in)]
        programs = [file for file in files if self._is_program(file.path)]
        data = set(files) - set(programs)
        latest = max(map(_version, programs), default=0)
        hand_in.programs = [file for file in programs if _version(file) == latest]
        # Where two have one place, a program keeps it.
        own: dict[Path, Path] = {}
        for file in hand_in.programs + [file for file in files if file in data]:
            if not file.path.is_symlink():
                own[file.place if file.place not in own else Path(str(len(own)), file.place)] = file.path
        hand_in.files = own
        if not programs:
            self._pass_over(files)
        return hand_in

    def _files_in(self, place: File, hand_in: HandIn, zips: int = 0) -> list[File]:
        is_closed = zips == MAX_ZIP_DEPTH or place.path.is_symlink()
        if place.path.is_file() and (is_closed or not is_zip(place.path)):
            return [place]
        zips += is_zip(place.path)
        try:
            folder = self._opened(place)
            paths = files_under(folder.path)
        except MeiroError as error:  # One pupil's broken zip must not stop the class.
            hand_in.problem = error
            return []
        return [file for path in paths for file in self._files_in(folder.at(path), hand_in, zips)]


def _matching(pattern: re.Pattern[str], files: list[File]) -> dict[File, re.Match[str]]:
    return {file: match for file in files if (match := pattern.fullmatch(composed(file.path.name)))}


def _named_by_canvas(inside: list[File]) -> dict[File, re.Match[str]]:
    """Pupils number their own files too, as in maze_2_15_sato.py, and those must not become one pupil."""
    named = _matching(CANVAS_NAME, [each for each in inside if each.path.is_file()])
    pupils = {(match["pupil"], match["number"]) for match in named.values()}
    uploads = [match["upload"] for match in named.values() if match["upload"]]
    are_distinct = len(pupils) == len({number for _, number in pupils}) and len(uploads) == len(set(uploads))
    are_several = len({name for name, _ in pupils if not name.isdigit()}) > 1
    return named if 2 * len(named) > len(inside) and are_distinct and are_several else {}


def _assignments_of(pupil: File) -> dict[str, Path]:
    inside = children(pupil.path) if pupil.path.is_dir() else []
    folders = [path for path in inside if path.is_dir() and not TEAMS_VERSION.fullmatch(composed(path.name))]
    return {composed(path.name): path for path in folders}


def _submitted_files(folders: list[File]) -> File | None:
    """Teams puts it beside `Working files`. Under another name, it is known by what it holds."""
    for folder in folders:
        if folder.path.name == SUBMITTED_FILES:
            return folder
    for folder in folders if len(folders) == 2 else []:
        with suppress(MeiroError):
            if _are_from_teams([folder.at(path) for path in children(folder.path)]):
                return folder
    return None


def _are_from_teams(pupils: list[File]) -> bool:
    """One pupil may keep versions of their own."""
    return sum(map(_has_versions, pupils)) >= max(2, len(pupils) / 2)


def _has_versions(pupil: File) -> bool:
    try:
        inside = [path for folder in _assignments_of(pupil).values() for path in children(folder)]
    except MeiroError:
        return False
    return any(TEAMS_VERSION.fullmatch(composed(path.name)) for path in inside)


def _version(file: File) -> int:
    matches = map(TEAMS_VERSION.fullmatch, Path(composed(str(file.place))).parts)
    return max((int(match[1]) for match in matches if match), default=0)
