"""Exit codes, and which of them each kind of failure gets."""

import sys
from collections.abc import Callable

from game.cli.streams import guarded_streams
from game.core.errors import CrashError, MeiroError
from game.i18n.translations import explain

SUCCESS, NO_ROUTE, BAD_INPUT = 0, 1, 2
CHECK_FAILED = 1
CRASHED = 70  # EX_SOFTWARE. Python's own code for a traceback is 1, which would mean "no route".


def exit_code_of(command: Callable[[], int]) -> int:
    with guarded_streams():
        try:
            try:
                return command()
            finally:
                sys.stdout.flush()  # Python's own flush at exit is too late to report a failure.
        except CrashError as crash:
            from game.ui.crash import show_crash

            _report(crash)
            show_crash(crash)
            return BAD_INPUT if isinstance(crash.__cause__, MemoryError) else CRASHED
        except MeiroError as error:
            _report(error)
            return BAD_INPUT
        except OSError as error:
            cause = error.strerror or str(error)
            _report(MeiroError("{name}: {cause}", name=error.filename or type(error).__name__, cause=cause))
            return BAD_INPUT
        except MemoryError:
            pass  # It is reported below, once the traceback has let go of what filled the memory.
        except Exception as error:
            if isinstance(error.__cause__, KeyboardInterrupt):  # Python 3.11 wraps one that lands in a class
                raise KeyboardInterrupt from None
            sys.excepthook(type(error), error, error.__traceback__)
            return CRASHED
        _report(MeiroError("there is not enough memory for this maze"))
        return BAD_INPUT


def _report(error: MeiroError) -> None:
    from game.i18n.phrases import printable

    print(f"meiro: {printable(explain(error))}", file=sys.stderr)
