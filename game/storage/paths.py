"""Where things are."""

import os
from pathlib import Path

from platformdirs import user_data_path

_PACKAGE = Path(__file__).resolve().parent.parent
# A wheel carries the assets inside the package; a checkout has them beside it.
ASSETS = _PACKAGE / "_assets" if (_PACKAGE / "_assets").is_dir() else _PACKAGE.parent / "assets"


def database_path() -> Path:
    home = os.environ.get("MEIRO_HOME")
    return (Path(home).expanduser() if home else user_data_path("meiro", appauthor=False)) / "meiro.db"


def font_path(bold: bool) -> Path:
    return ASSETS / "font" / f"BIZUDPGothic-{'Bold' if bold else 'Regular'}.ttf"
