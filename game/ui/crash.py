"""What the player is left with when the window fails: a log, and a message that says where it is."""

import platform
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from pathlib import Path

import pygame
from pygame._sdl2 import video

from game.core.messages import CrashError
from game.i18n.phrases import printable, sentence
from game.i18n.translations import explain
from game.ui.window import TITLE, native_errors_hidden

LOG_NAME = "crash.log"


@contextmanager
def crashes_logged(folder: Path) -> Iterator[None]:
    """Add any exception to the log in this folder, and raise a CrashError in its place."""
    try:
        yield
    except Exception as error:
        log = folder.absolute() / LOG_NAME
        try:
            _append(log, error)
        except OSError as failure:
            raise CrashError(
                "the game stopped because of an error ({error}), and {name} cannot be written ({cause})",
                error=traceback.format_exception_only(error)[-1].strip()[:200],
                name=log,
                cause=failure.strerror,
            ) from error
        raise CrashError(
            "the game stopped because of an error, and the details are in {name}", name=log
        ) from error


def _append(log: Path, error: Exception) -> None:
    versions = f"Python {platform.python_version()}, pygame {pygame.version.ver}, {platform.platform()}"
    log.parent.mkdir(parents=True, exist_ok=True)
    with log.open("a", encoding="utf-8", errors="backslashreplace") as file:
        print(f"{datetime.now():%Y-%m-%d %H:%M:%S}  {versions}", file=file)
        traceback.print_exception(error, file=file)
        print(file=file)


def show_crash(crash: CrashError) -> None:
    """Use the system's own message box: there may be no console, and our drawing may be what failed."""
    # pygame._sdl2 has an error of its own, and both are RuntimeErrors.
    with native_errors_hidden(), suppress(RuntimeError):
        text = sentence(printable(explain(crash)))
        if hasattr(pygame.display, "message_box"):  # pygame and pygame-ce share no call for this
            pygame.display.message_box(TITLE, text, message_type="error")
        else:
            video.messagebox(TITLE, text, error=True, buttons=("OK",))
    pygame.quit()
