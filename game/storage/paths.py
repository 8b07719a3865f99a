"""Where the player's data is kept."""

import os
import sys
from pathlib import Path

from platformdirs import user_data_path

from game.core.errors import MeiroError

PORTABLE_DATA = "meiro-data"


def database_path() -> Path:
    try:
        if home := os.environ.get("MEIRO_HOME"):
            return Path(home).expanduser() / "meiro.db"
        return (_portable_data() or user_data_path("meiro", appauthor=False)) / "meiro.db"
    except RuntimeError:
        raise MeiroError(
            "the home folder in {name} can't be found: set MEIRO_HOME to a full path", name=home or "~"
        ) from None


def _portable_data() -> Path | None:
    """The folder that the player has made beside a portable build's program, or else beside its folder."""
    if not getattr(sys, "frozen", False):
        return None
    folder = Path(sys.executable).parent  # PyInstaller has followed any link to it.
    if folder.match("*.app/Contents/MacOS"):
        folder = folder.parents[2]
    # Unlike Path.is_dir, this does not raise if the folder may not be read.
    return next(filter(os.path.isdir, (folder / PORTABLE_DATA, folder.parent / PORTABLE_DATA)), None)
