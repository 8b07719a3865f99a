"""Where the player's data is kept."""

import os
from pathlib import Path

from platformdirs import user_data_path


def database_path() -> Path:
    home = os.environ.get("MEIRO_HOME")
    return (Path(home).expanduser() if home else user_data_path("meiro", appauthor=False)) / "meiro.db"
