"""The player's settings. Each has its own row, so two windows only overwrite what they change.

A setting is replaced whole. Anything that accumulates belongs in `facts.py`.
"""

import json
import os
import sqlite3
from collections.abc import Container
from contextlib import closing, suppress
from dataclasses import dataclass, field
from pathlib import Path

from game.core.generate.edition1.generators import GENERATORS, MIN_SIDE
from game.core.maze import MAX_SIDE
from game.storage.database import Database


@dataclass
class Settings:
    """Each field is stored under its name, so a field must not be renamed once it is released."""

    language: str = ""  # If this is empty, the system's language is used.
    theme: str = "dark"
    reduced_motion: bool = False
    volume: int = 7  # of 10
    clock: bool = False
    muted: bool = False
    window_width: int = 0  # If this is 0, the size is chosen to suit the desktop.
    window_height: int = 0
    window_position: list[object] = field(default_factory=list)  # its left and top, once it has been moved
    text_size: int = 100  # percent
    last_puzzle: str = ""  # the name of a puzzle, or a kind and a grade of the library
    last_choice: str = "easy"
    custom_width: int = 41
    custom_height: int = 25
    custom_method: str = "backtracker"
    custom_loops: int = 20  # percent
    custom_fog: bool = False
    custom_extras: list[object] = field(default_factory=list)  # ids of special tiles
    race: bool = False  # the switch on the Mazes card
    folder: str = ""  # where a file was last opened or saved

    @property
    def position(self) -> tuple[int, int] | None:
        match self.window_position:
            case [int(left), int(top)] if max(abs(left), abs(top)) < 2**20:
                return left, top
        return None


TEXT_SIZES = (100, 125, 150)
WINDOW_SIDES, MAZE_SIDES = range(16_385), range(MIN_SIDE, MAX_SIDE + 1, 2)
ALLOWED: dict[str, Container[object]] = {
    "volume": range(11),
    "text_size": TEXT_SIZES,
    "window_width": WINDOW_SIDES,
    "window_height": WINDOW_SIDES,
    "custom_width": MAZE_SIDES,
    "custom_height": MAZE_SIDES,
    "custom_method": GENERATORS,
    "custom_loops": range(101),
}


def load_settings(database: Database) -> Settings:
    """Load the settings, skipping any value that has an unknown name, or the wrong type or size."""
    settings = Settings()
    for name, text in database.read("SELECT name, value FROM settings"):
        value = json.loads(text)
        if (
            name in vars(settings)
            and type(value) is type(vars(settings)[name])
            and value in ALLOWED.get(name, [value])
        ):
            setattr(settings, name, value)
    return settings


def change_settings(database: Database, settings: Settings, **changes: object) -> None:
    for name, value in changes.items():
        setattr(settings, name, value)
        database.write(
            "INSERT OR REPLACE INTO main.settings VALUES (?, ?)", [name, json.dumps(value)], key=name
        )


def stored_language(path: Path) -> str:
    """Read only the language setting, for commands that must not create or repair the database."""
    if not os.path.lexists(path):
        return ""
    with (
        suppress(sqlite3.Error, ValueError, TypeError, RecursionError),
        closing(sqlite3.connect(path, timeout=0)) as connection,
    ):
        for (text,) in connection.execute("SELECT value FROM settings WHERE name = 'language'"):
            return str(json.loads(text))
    return ""
