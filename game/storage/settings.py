"""The player's settings. Each has its own row, so two windows only overwrite what they change."""

import json
import sqlite3
from contextlib import closing, suppress
from dataclasses import dataclass, field
from pathlib import Path

from game.storage.database import Database


@dataclass
class Settings:
    """Each field is stored under its name, so a field must not be renamed once it is released."""

    language: str = ""  # If this is empty, the system's language is used.
    theme: str = "dark"
    reduced_motion: bool = False
    volume: int = 7  # of 10
    muted: bool = False
    window_width: int = 0  # If this is 0, the size is chosen to suit the desktop.
    window_height: int = 0
    keys: dict[str, object] = field(default_factory=dict)
    last_choice: str = "climb"
    custom_width: int = 41
    custom_height: int = 25
    custom_method: str = "backtracker"
    custom_loops: int = 20  # percent
    custom_fog: bool = False
    custom_extras: list[object] = field(default_factory=list)  # ids of special tiles
    ghost: bool = True
    tips_seen: list[object] = field(default_factory=list)
    lessons_done: list[object] = field(default_factory=list)
    lesson_scores: dict[str, object] = field(default_factory=dict)  # the best of each lesson's quiz
    recent_files: list[object] = field(default_factory=list)
    folder: str = ""  # where a file was last opened or saved


def load_settings(database: Database) -> Settings:
    """Load the settings, skipping any value that has the wrong type or an unknown name."""
    settings = Settings()
    for name, text in database.read("SELECT name, value FROM settings"):
        with suppress(ValueError, KeyError, TypeError):
            value = json.loads(text)
            if type(value) is type(vars(settings)[name]):
                setattr(settings, name, value)
    return settings


def change_settings(database: Database, settings: Settings, **changes: object) -> None:
    vars(settings).update(changes)
    sql = "INSERT OR REPLACE INTO settings VALUES (?, ?)"
    database.write(*((sql, (name, json.dumps(value))) for name, value in changes.items()))


def stored_language(path: Path) -> str:
    """Read only the language setting, for commands that must not create or repair the database."""
    uri = path.absolute().as_uri() + "?mode=rw"
    with (
        suppress(sqlite3.Error, ValueError),
        closing(sqlite3.connect(uri, uri=True, timeout=0)) as connection,
    ):
        for (text,) in connection.execute("SELECT value FROM settings WHERE name = 'language'"):
            return str(json.loads(text))
    return ""
