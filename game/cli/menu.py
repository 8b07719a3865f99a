"""`meiro` with no arguments, which starts sooner for not importing the commands."""

import gc
import os
import sys
import warnings

from game.cli.exits import SUCCESS
from game.i18n.translations import set_language
from game.storage.paths import database_path
from game.storage.settings import stored_language


def prepare_for_pygame() -> None:
    """Call this before pygame is imported."""
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    warnings.filterwarnings("ignore", module="pygame")
    gc.set_threshold(20_000)  # Importing makes many objects and almost no garbage.
    # Drawing needs no linear algebra, for which numpy would start a thread on every core.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # None makes an import fail. pygame does well without pkg_resources, which is a third of its import time.
    sys.modules.setdefault("pkg_resources", None)  # type: ignore[arg-type]


def open_menu() -> int:
    set_language(stored_language(database_path()))  # for an error that comes before the window
    prepare_for_pygame()
    from game.ui.launch import launch

    launch()
    return SUCCESS
