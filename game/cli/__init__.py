"""The command line. Only the commands that open a window import pygame."""

import sys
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
        from game.cli.menu import open_menu

        return open_menu()

    from game.cli.arguments import parse_arguments

    arguments = parse_arguments(argv)
    status: int = arguments.run(arguments)
    return status
