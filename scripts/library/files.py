"""The library's files. A puzzle is a line, with its rows joined by "/", and a daily one begins KIND GRADE."""

from pathlib import Path
from typing import NamedTuple

from scripts.library.grades import GRADES, KINDS

FOLDER = Path(__file__).parents[2] / "assets" / "library"
DAILY = "daily.txt"
PUZZLES_IN_FILE = 100
WEEKS = 105
MAX_BYTES = 1_000_000
WEEKDAY_GRADES = ((1,), (2,), (2, 3), (3,), (3, 4), (4,), (5,))  # from Monday; a pair take turns by week


class Entry(NamedTuple):
    kind: str
    grade: int
    rows: str


def file_name(kind: str, grade: int) -> str:
    return f"{kind}-{grade}.txt"


def read_library(folder: Path) -> dict[str, list[Entry]]:
    """The entries of each file, by its name. A file that is missing has none."""

    def lines(name: str) -> list[str]:
        return (folder / name).read_text(encoding="ascii").splitlines() if (folder / name).exists() else []

    library = {
        file_name(kind, grade): [Entry(kind, grade, rows) for rows in lines(file_name(kind, grade))]
        for kind in KINDS
        for grade in GRADES
    }
    library[DAILY] = [Entry(kind, int(grade), rows) for kind, grade, rows in map(str.split, lines(DAILY))]
    return library


def append_entries(folder: Path, name: str, entries: list[Entry]) -> None:
    with (folder / name).open("a", encoding="ascii", newline="\n") as file:
        for kind, grade, rows in entries:
            file.write(f"{kind} {grade} {rows}\n" if name == DAILY else f"{rows}\n")


def daily_slot(day: int) -> tuple[str, int]:
    """The kind and grade of a line of the daily file. Seven days and five kinds never fall into step."""
    week, weekday = divmod(day, 7)
    grades = WEEKDAY_GRADES[weekday]
    return KINDS[day % len(KINDS)], grades[week % len(grades)]
