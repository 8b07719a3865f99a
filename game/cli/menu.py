"""`meiro` with no arguments, which starts sooner for not importing the commands."""

import os
import warnings

from game.cli.exits import SUCCESS
from game.i18n.translations import set_language
from game.storage.paths import database_path
from game.storage.settings import stored_language


def silence_pygame() -> None:
    """Call this before pygame is imported."""
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    warnings.filterwarnings("ignore", module="pygame")  # it uses pkg_resources, which announces its end


def open_menu() -> int:
    set_language(stored_language(database_path()))  # for an error that comes before the window
    silence_pygame()
    from game.ui.launch import launch

    launch()
    return SUCCESS
