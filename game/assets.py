"""Where the files that ship with the game are: the font, sounds, translations and puzzles."""

from functools import cache
from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
# A wheel carries the assets inside the package. A checkout has them beside it.
ASSETS = _PACKAGE / "_assets" if (_PACKAGE / "_assets").is_dir() else _PACKAGE.parent / "assets"
CHAPTER_LENGTH = 8  # puzzles


def font_path(bold: bool) -> Path:
    return ASSETS / "font" / f"BIZUDPGothic-{'Bold' if bold else 'Regular'}.ttf"


def puzzle_files() -> list[Path]:
    """In the order of play. Records name a puzzle by its file's stem, so a released name never changes."""
    files = (ASSETS / "puzzles").glob("*.maze")
    return sorted(files, key=lambda path: [int(number) for number in path.stem.split("-")[:2]])


@cache
def library_lines(name: str) -> list[str]:
    """The puzzles in one file of the library."""
    return (ASSETS / "library" / f"{name}.txt").read_text("ascii").splitlines()
