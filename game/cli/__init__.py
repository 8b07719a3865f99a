"""The command line. Only the commands that open a window import pygame."""

import io
import os
import sys
from collections.abc import Sequence

from game.classroom import child
from game.cli.arguments import parse_arguments
from game.cli.exits import BAD_INPUT, INTERRUPTED, SUCCESS
from game.core.errors import MeiroError
from game.i18n.phrases import printable
from game.i18n.translations import explain


def main(argv: Sequence[str] | None = None) -> int:
    if sys.argv[1:] == [child.FLAG]:
        child.main()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    try:
        arguments = parse_arguments(sys.argv[1:] if argv is None else argv)
        status: int = arguments.run(arguments)
        if sys.stdout:
            sys.stdout.flush()
    except MeiroError as error:
        print(f"meiro: {printable(explain(error))}", file=sys.stderr)
        return BAD_INPUT
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        # As after `| head`. Python flushes once more on its way out, so give it somewhere to write.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return SUCCESS
    return status
