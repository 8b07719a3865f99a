"""A progress bar for slow work. It is shown only if stderr is a terminal."""

import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import cache

from game.core.progress import Report, Stage, no_progress
from game.i18n.phrases import STAGE_NAMES
from game.i18n.translations import _

QUIET_SECONDS = 0.5


@contextmanager
def progress_bar() -> Iterator[Report]:
    if not (sys.stderr and sys.stderr.isatty()):
        yield no_progress
        return
    shown_from = time.monotonic() + QUIET_SECONDS

    @cache
    def bar() -> Report:
        from rich.console import Console
        from rich.progress import Progress

        columns = Progress.get_default_columns()[:3]  # This leaves out the estimate of the time remaining.
        shown = stack.enter_context(Progress(*columns, console=Console(stderr=True), transient=True))
        task = shown.add_task("", total=1)
        return lambda stage, share: shown.update(task, description=_(STAGE_NAMES[stage]), completed=share)

    def report(stage: Stage, share: float) -> None:
        if time.monotonic() >= shown_from:
            bar()(stage, share)

    with ExitStack() as stack:
        yield report
