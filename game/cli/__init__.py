"""The command line. Only the commands that open a window import pygame."""

import gc
import os
import sys
import warnings
from collections.abc import Sequence


def main(argv: Sequence[str] | None = None) -> int:
    try:
        # Everything is imported in here, so that Ctrl-C is as quiet at the start as it is later.
        from game.classroom import child

        if sys.argv[1:] == [child.FLAG]:
            child.main()

        from game.cli.exits import exit_code_of

        return exit_code_of(lambda: _run(sys.argv[1:] if argv is None else argv))
    except KeyboardInterrupt:
        return 130  # as a shell reports it


def _run(argv: Sequence[str]) -> int:
    if not argv:
        return _open_menu()
    from game.cli.arguments import parse_arguments

    arguments = parse_arguments(argv)
    status: int = arguments.run(arguments)
    return status


def _open_menu() -> int:
    """It starts sooner for not importing the commands."""
    from game.cli.exits import SUCCESS
    from game.i18n.translations import set_language
    from game.storage.files import database_path
    from game.storage.settings import stored_language

    set_language(stored_language(database_path()))  # for an error that comes before the window
    prepare_for_pygame()
    from game.launch import launch

    launch()
    return SUCCESS


def prepare_for_pygame() -> None:
    """Call this before pygame is imported."""
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    warnings.filterwarnings("ignore", module="pygame")
    gc.set_threshold(20_000)  # Importing makes many objects and almost no garbage.
    # Drawing needs no linear algebra, for which numpy would start a thread on every core.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # None makes an import fail. pygame does well without pkg_resources, which is a third of its import time.
    sys.modules.setdefault("pkg_resources", None)  # type: ignore[arg-type]
