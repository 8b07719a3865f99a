"""The first code that a portable build runs, in place of main.py."""

import io
import os
import sys
from pathlib import Path

import game
from game.cli import main
from game.cli.exits import CRASHED

PARENT_PROCESS, ERROR_ICON = -1, 0x10


def restore_environment() -> None:
    """The programs that `check` starts must find the system's libraries, and not the build's."""
    os.environ["PYINSTALLER_RESET_ENVIRONMENT"] = "1"  # Another Meiro then sets its own search path.
    if sys.platform == "linux":
        os.environ.pop("LD_LIBRARY_PATH", None)
        if original := os.environ.pop("LD_LIBRARY_PATH_ORIG", None):
            os.environ["LD_LIBRARY_PATH"] = original


if sys.platform == "win32":
    import ctypes

    def run() -> int:
        """meiro.exe has no console, so it writes to that of the prompt, or shows its error in a box."""
        if sys.stdout and sys.stderr:
            return main()
        if ctypes.windll.kernel32.AttachConsole(PARENT_PROCESS):
            with open("CONOUT$", "w", encoding="utf-8", buffering=1) as console:  # noqa: PTH123
                return run_with(console)
        errors = io.StringIO()
        if sys.stderr is None:
            sys.stderr = errors
        status = run_with(io.StringIO())
        if status not in (0, CRASHED) and errors.getvalue():  # A crash has shown its own box.
            ctypes.windll.user32.MessageBoxW(None, errors.getvalue().strip(), "Meiro", ERROR_ICON)
        return status

    def run_with(stream: io.TextIOBase) -> int:
        """Run with the stream in place of each output that is missing."""
        before = sys.stdout, sys.stderr
        sys.stdout, sys.stderr = sys.stdout or stream, sys.stderr or stream
        try:
            return main()
        except SystemExit as ending:  # argparse's, after bad arguments
            return int(ending.code or 0)
        finally:
            sys.stdout, sys.stderr = before

else:
    run = main


if __name__ == "__main__":
    restore_environment()
    sys.modules["meiro"] = game  # for a learner's program, as after `pip install`
    # A file that is dropped on the program's icon comes as a whole path.
    if len(sys.argv) == 2 and Path(sys.argv[1]).is_absolute():
        sys.argv.insert(1, "play")
    sys.exit(run())
