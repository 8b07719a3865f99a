"""Edition 3: puzzles that were searched for in advance, by `scripts/library`, and are kept as data.

A seed counts through the lines of a file, and then through them again in each mirror image. The counts below
are part of what a seed means, so lines that are appended to a file need an edition of their own.
"""

from game.assets import library_lines
from game.core.maze import Maze

LIBRARY_KINDS = ("chaser", "crates", "switches", "ice", "mixed")
GRADES = range(1, 6)
PUZZLES_PER_GRADE = 100
DAILY_PUZZLES = 105 * 7  # whole weeks, from a Monday
MIRROR_IMAGES = 4  # the cat goes sideways first, so a puzzle may be mirrored but not turned
LIBRARY_SEEDS = PUZZLES_PER_GRADE * MIRROR_IMAGES  # of each kind and grade


def library_puzzle(kind: str, grade: int, seed: int) -> Maze:
    image, line = divmod(seed, PUZZLES_PER_GRADE)
    return _mirrored(library_lines(f"{kind}-{grade}")[line], image)


def daily_puzzle(seed: int) -> Maze:
    """A daily's seed is the number of days since 1 January of the year 1, a Monday."""
    _kind, _grade, rows = _daily_line(seed)
    return _mirrored(rows, seed // DAILY_PUZZLES)


def daily_kind_and_grade(seed: int) -> tuple[str, int]:
    kind, grade, _rows = _daily_line(seed)
    return kind, int(grade)


def _daily_line(seed: int) -> list[str]:
    return library_lines("daily")[seed % DAILY_PUZZLES].split()


def _mirrored(line: str, image: int) -> Maze:
    rows = line.split("/")
    if image & 1:
        rows = [row[::-1].translate(str.maketrans("<>", "><")) for row in rows]
    if image & 2:
        rows = [row.translate(str.maketrans("^v", "v^")) for row in reversed(rows)]
    return Maze.from_rows(rows)
