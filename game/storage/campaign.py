"""Where the puzzles are."""

from pathlib import Path

from game.storage.paths import ASSETS

CHAPTER_LENGTH = 8


def puzzle_files() -> list[Path]:
    """In the order of play. Records name a puzzle by its file's stem, so a released name never changes."""
    return sorted((ASSETS / "puzzles").glob("*.maze"))
