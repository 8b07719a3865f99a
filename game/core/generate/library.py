"""Edition 3: puzzles that were searched for in advance, by `scripts/library`, and are kept as data.

A seed counts through the lines of a file, and then through them again in each mirror image. The counts below
are part of what a seed means, so lines that are appended to a file need an edition of their own.
"""

from dataclasses import dataclass

from game.assets import library_lines
from game.core.errors import MeiroError
from game.core.maze import Maze

LIBRARY_EDITION = 3
LIBRARY_KINDS = ("chaser", "crates", "switches", "ice", "mixed")
GRADES = range(1, 6)
PUZZLES_PER_GRADE = 100
DAILY_PUZZLES = 105 * 7  # whole weeks, from a Monday
MIRROR_IMAGES = 4  # the cat goes sideways first, so a puzzle may be mirrored but not turned


@dataclass(frozen=True)
class LibraryPlan:
    kind: str
    grade: int

    def __post_init__(self) -> None:
        if self.kind not in LIBRARY_KINDS:
            names = ", ".join(LIBRARY_KINDS)
            raise MeiroError(
                "edition 3 has no puzzle {name!r}: choose from {names}", name=self.kind, names=names
            )
        if self.grade not in GRADES:
            raise MeiroError("the grade must be from 1 to 5")

    def build(self, seed: int) -> Maze:
        image, line = divmod(seed, PUZZLES_PER_GRADE)
        return _mirrored(library_lines(f"{self.kind}-{self.grade}")[line], image)


@dataclass(frozen=True)
class DailyPlan:
    """The puzzles of the daily. A seed is the number of days since 1 January of the year 1, a Monday."""

    def plan_of(self, seed: int) -> LibraryPlan:
        kind, grade, _rows = self._line(seed)
        return LibraryPlan(kind, int(grade))

    def build(self, seed: int) -> Maze:
        return _mirrored(self._line(seed)[-1], seed // DAILY_PUZZLES)

    def _line(self, seed: int) -> list[str]:
        return library_lines("daily")[seed % DAILY_PUZZLES].split()


def _mirrored(line: str, image: int) -> Maze:
    rows = line.split("/")
    if image & 1:
        rows = [row[::-1].translate(str.maketrans("<>", "><")) for row in rows]
    if image & 2:
        rows = [row.translate(str.maketrans("^v", "v^")) for row in reversed(rows)]
    return Maze.from_rows(rows)
